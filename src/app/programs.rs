//! Opening a program: from files, or from the course's code.

use bundle::{Bundle, path};
use course::art::Sprite;
use course::listing::export;
use course::sim::Setup;

use crate::work::{Id, Screen, Thing};
use crate::{App, Opening, Start};

/// Of the other folders that came with a game, this many become games too.
const MOST_OTHER_GAMES: usize = 20;

impl Opening {
    /// A file that comes with nothing else.
    pub fn of_text(name: &str, text: &str) -> Self {
        Self {
            bundle: Bundle::from_iter([(name, text.as_bytes().to_vec())]),
            ..Self::default()
        }
    }
}

impl App {
    pub(crate) fn open_program(&mut self, opening: Opening) -> Result<(), String> {
        let Opening {
            bundle,
            main,
            home,
            start,
        } = opening;
        let programs = bundle.main_programs();
        let main = main
            .as_deref()
            .or(programs.first().copied())
            .ok_or("There is no .py file in it.")?;
        let game = self.desk.game_in(&bundle, main, home.as_deref())?;
        let mut folders = vec![path::parent(main)];
        for other in programs {
            let is_apart = folders
                .iter()
                .all(|folder| path::inside(folder, other).is_none());
            if is_apart
                && folders.len() <= MOST_OTHER_GAMES
                && path::inside(path::parent(other), main).is_none()
            {
                folders.push(path::parent(other));
                // One that cannot be read must not keep the wanted one from opening.
                if let Ok(other) = self.desk.game_in(&bundle, other, home.as_deref()) {
                    self.add_thing(other).ok();
                }
            }
        }
        let id = self.add_thing(game)?;
        self.show_game(id, start);
        Ok(())
    }

    /// What a file holds joins the list at once.
    pub(crate) fn add_thing(&mut self, thing: Thing) -> Result<Id, String> {
        let id = self.desk.work.open(thing)?;
        self.desk.work.join(id);
        Ok(id)
    }

    pub(crate) fn show_game(&mut self, id: Id, start: Start) {
        self.desk.recordings.insert(id, start);
        self.open_thing(id);
    }

    pub(crate) fn edit_listing(&mut self) -> Result<(), String> {
        let setup = self
            .desk
            .viewer
            .playback
            .latest()
            .setup()
            .filter(|_| self.run().has_run || self.lesson().is_some() || self.level.is_drawing);
        let setup = setup.unwrap_or_else(|| {
            let stage = self.desk.catalogue.stage_or_first(&self.play.stage);
            self.desk
                .taught(&stage, self.desk.basics().stage_setup(&stage))
        });
        self.desk
            .show_new_game("platformer.py", export::files(&setup, false))?;
        self.enter_editor();
        Ok(())
    }

    pub(crate) fn new_game(&mut self, stage: Option<&str>) -> Result<(), String> {
        let (main, files) = match stage {
            Some(id) => (
                "platformer.py",
                export::files(&self.desk.catalogue.stage(id)?.setup, false),
            ),
            None => {
                let code = (
                    "game.py".into(),
                    base::built_in::bytes("assets/examples/new-game.py").to_vec(),
                );
                (
                    "game.py",
                    vec![code, export::picture(Sprite::Player, &Setup::default())],
                )
            }
        };
        self.desk.show_new_game(main, files)?;
        self.enter_editor();
        Ok(())
    }

    /// They go to the game in My game, or to a new one.
    pub(crate) fn open_media(&mut self, files: &Bundle) -> Result<(), String> {
        if self.desk.game().is_none() {
            self.new_game(None)?;
        } else if self
            .editor()
            .is_none_or(|editor| editor.state.is_challenge())
        {
            self.enter(Screen::Game);
        }
        self.in_editor(|editor, desk| editor.add_media(desk, files))
            .unwrap_or(Ok(()))
    }

    /// It becomes a game of its own.
    pub(crate) fn run_file(&mut self, main: String) -> Result<(), String> {
        let Some((game, folder)) = self.desk.game().zip(self.desk.game_folder()) else {
            return Ok(());
        };
        let home = game.home.clone();
        let game = self.desk.game_in(&folder, &main, home.as_deref())?;
        let id = self.add_thing(game)?;
        self.show_game(id, Start::default());
        Ok(())
    }
}
