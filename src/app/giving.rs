//! A copy of the HTML file that opens straight into one game.

use std::collections::BTreeSet;

use bundle::path;
use python::tokens;
use serde::{Deserialize, Serialize};

use crate::work::link::LinkedProgram;
use crate::work::{GameFolder, Screen, ThingKind, file_stem};
use crate::{App, Start};

const VERSION: u32 = 1;

/// What a copy of the page carries. Each copy has the platlab that wrote it, which is the only one to read it.
#[derive(Serialize, Deserialize)]
struct Cargo {
    version: u32,
    name: String,
    game: LinkedProgram,
}

impl GameFolder {
    /// The main file, Pygame Zero's folders, and whatever the code names. The folder may hold other work too.
    pub fn paths_to_give(&self) -> BTreeSet<&str> {
        let mut given = BTreeSet::from([self.main.as_str()]);
        let mut unread = vec![self.text(&self.main)];
        while let Some(text) = unread.pop() {
            let imports = tokens::imports(text);
            let strings = Vec::from_iter(
                tokens::prose(text)
                    .map(|bytes| &text[bytes])
                    .filter(|it| !it.starts_with('#')),
            );
            let is_named = |file: &&str| {
                let top = path::ancestors(file).last().unwrap_or_default();
                // `level1.txt` may be named as f"level{number}.txt".
                let start =
                    path::stem(top).trim_end_matches(|letter: char| !letter.is_alphabetic());
                let is_quoted = |it: &&str| {
                    it.contains(top)
                        || !start.is_empty()
                            && it[1..].starts_with(start)
                            && it[1 + start.len()..].starts_with(['{', '%', '_', '"', '\''])
                };
                match path::is_program(file) {
                    true => imports.iter().any(|import| {
                        import.name == path::stem(file) || import.name == path::parent(file)
                    }),
                    false => {
                        top != *file && path::is_asset_folder(top) || strings.iter().any(is_quoted)
                    }
                }
            };
            for file in self
                .paths()
                .filter(is_named)
                .filter(|file| given.insert(file))
            {
                unread.extend(self.code.get(file).map(String::as_str));
            }
        }
        given
    }
}

impl App {
    pub(crate) fn give_away(&mut self) -> Result<(), String> {
        self.desk.dialog = None;
        let Some((thing, game)) = self.desk.thing(ThingKind::Game).zip(self.desk.game()) else {
            return Ok(());
        };
        let mut given = LinkedProgram {
            main: game.main.clone(),
            ..LinkedProgram::default()
        };
        for name in game.paths_to_give() {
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
        let cargo = Cargo {
            version: VERSION,
            name: thing.name.clone(),
            game: given,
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

    pub(crate) fn open_cargo(&mut self) {
        let opened = self
            .desk
            .host
            .cargo()
            .map_or(Ok(()), |json| self.play_cargo(&json));
        self.desk.report(opened);
    }

    /// It joins My work only if it is changed.
    fn play_cargo(&mut self, json: &str) -> Result<(), String> {
        let cargo: Cargo = serde_json::from_str(json)
            .map_err(|_| "The game in this file is damaged. Ask for a new copy.")?;
        let game = self
            .desk
            .game_in(&cargo.game.folder()?, &cargo.game.main, None)?;
        let id = self.desk.show_new(game.copy(&cargo.name));
        self.enter(Screen::Work);
        self.show_game(id, Start::default());
        self.desk.layout.game_only = true;
        Ok(())
    }
}
