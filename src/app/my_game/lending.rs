//! What the checklist and the challenges need of this screen.

use std::rc::Rc;

use super::command::Start;
use super::state::{Kit, MyGame};
use crate::App;
use crate::work::OwnCode;
use pgzero::Files;
use python::{Folder, NoFolder};

impl MyGame {
    /// The text is still being typed.
    pub(crate) fn awaits_replay(&self) -> bool {
        self.replay_at.is_some()
    }
}

impl App {
    /// What the program with this id may read.
    pub(crate) fn folder_of(&self, id: u32) -> Rc<dyn Folder> {
        let program = self.program().filter(|program| program.id == id);
        match (program.map(OwnCode::images), self.my_game.kits.get(&id)) {
            (Some(images @ [_, ..]), _) => Rc::new(Files::from_iter(images.iter().cloned())),
            (_, Some(kit)) => kit.folder.clone(),
            (_, None) => Rc::new(NoFolder),
        }
    }

    /// Readies the screen for a program that comes from no file.
    pub(crate) fn lend_folder(&mut self, program: &OwnCode, folder: Rc<dyn Folder>, start: Start) {
        let kit = Kit {
            opened: Default::default(),
            opened_home: None,
            main: program.main.clone(),
            folder,
            on_disk: program.sources().files,
        };
        self.my_game.kits.insert(program.id, kit);
        self.my_game.start = Some((program.id, start));
    }
}
