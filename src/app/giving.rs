//! A copy of the HTML file that opens straight into one game, or that holds a course.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::courses::{Arrived, Change};
use crate::work::link::LinkedProgram;
use crate::work::{FileStore, GameFolder, Id, Screen, Standing, ThingKind, file_stem};
use crate::{App, Start};

const VERSION: u32 = 1;

/// What a copy of the page carries. Each copy has the platlab that wrote it, which is the only one to read it.
#[derive(Serialize, Deserialize)]
struct Cargo {
    version: u32,
    name: String,
    /// A course has no main file.
    folder: LinkedProgram,
}

impl GameFolder {
    /// All that it could be using, and nothing else.
    pub fn paths_to_give(&self, store: &FileStore) -> BTreeSet<&str> {
        let mut given = bundle::used_by(
            self.text(&self.main),
            &Vec::from_iter(self.paths()),
            |file| self.code.get(file).map(String::as_str),
        );
        given.insert(&self.main);
        bundle::within_reach(&given, |file| match self.code.get(file) {
            Some(text) => Some(text.as_bytes()),
            None => Some(store.get(*self.files.get(file)?)?),
        })
    }
}

impl App {
    pub(crate) fn give_away(&mut self) -> Result<(), String> {
        self.desk.dialog = None;
        let Some((thing, game)) = self.desk.thing(ThingKind::Game).zip(self.desk.game()) else {
            return Ok(());
        };
        if let Some(mistake) = self
            .editor()
            .and_then(|editor| editor.state.mistake.as_ref())
        {
            return Err(format!(
                "Python cannot read line {} of {}, so the game would not start. Mend that first.",
                mistake.line, mistake.file
            ));
        }
        let mut given = LinkedProgram {
            main: game.main.clone(),
            ..LinkedProgram::default()
        };
        for name in game.paths_to_give(&self.desk.work.files) {
            let file = game
                .files
                .get(name)
                .and_then(|&id| self.desk.work.files.get(id));
            match (game.code.get(name), file) {
                (Some(text), _) => _ = given.files.insert(name.into(), text.clone()),
                (None, Some(bytes)) => given.carry(name, bytes),
                (None, None) => {
                    return Err(format!(
                        "platlab could not read its copy of {name}. Add it again."
                    ));
                }
            }
        }
        self.save_page(thing.name.clone(), given)
    }

    pub(crate) fn hand_out(&mut self, id: Id) -> Result<(), String> {
        self.desk.dialog = None;
        let Some((name, course)) = self
            .desk
            .work
            .thing(id)
            .and_then(|thing| Some((thing.name.clone(), thing.course()?)))
        else {
            return Ok(());
        };
        if let Some(mistake) = course.mistakes.first() {
            return Err(format!("Mend this first. {mistake}"));
        }
        let mut folder = LinkedProgram::default();
        course
            .folder(|id| self.desk.work.files.get(id))
            .files()
            .for_each(|(name, bytes)| folder.carry(name, bytes));
        self.save_page(name, folder)
    }

    fn save_page(&mut self, name: String, folder: LinkedProgram) -> Result<(), String> {
        let cargo = Cargo {
            version: VERSION,
            name,
            folder,
        };
        let json = serde_json::to_string(&cargo).expect("all that is saved has a JSON form");
        let page = self
            .desk
            .host
            .page_with(&cargo.name, &json)
            .ok_or("Only platlab.html can write a web page.")?;
        self.desk
            .save_file(&format!("{}.html", file_stem(&cargo.name)), page)
    }

    /// What the user made of this page's game last time, while the game is on show as it was given.
    pub fn changed_copy(&self) -> Option<Id> {
        let is_as_given = self.desk.status_of(ThingKind::Game) == Some(Standing::Guest);
        self.changed_copy
            .filter(|&id| is_as_given && self.desk.work.is_in_list(id))
    }

    pub(crate) fn open_cargo(&mut self) {
        let opened = self
            .desk
            .host
            .cargo()
            .map_or(Ok(()), |json| self.unload(&json));
        self.desk.report(opened);
    }

    /// A game joins My work only if it is changed. A course does at once, and a reload stays on its step.
    fn unload(&mut self, json: &str) -> Result<(), String> {
        let cargo: Cargo = serde_json::from_str(json)
            .map_err(|_| "What this file carries is damaged. Ask for a new copy.")?;
        let files = cargo.folder.folder()?;
        if cargo.folder.main.is_empty() {
            let arrived = Arrived {
                name: cargo.name,
                home: None,
                files,
            };
            if self.keep_course(arrived, true)?.change != Change::None {
                (self.courses.awaited, self.lessons.guide) = (None, None);
                self.enter(Screen::Lesson);
            }
            self.follow_work();
            return Ok(());
        }
        self.courses.awaited = None;
        let game = self.desk.game_in(&files, &cargo.folder.main, None)?;
        let (id, changed) = self.desk.work.show_as_given(game.copy(&cargo.name));
        self.changed_copy = changed;
        self.enter(Screen::Work);
        self.show_game(id, Start::default());
        self.desk.layout.game_only = true;
        Ok(())
    }
}
