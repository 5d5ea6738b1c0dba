//! The app, driven by commands with no window.

mod class;
mod comparing;
mod courses;
mod leaks;
mod learning;
mod lessons;
mod lost_work;
mod making;
mod monkey;
mod my_game;
mod my_work;
mod released;
mod your_turn;

use super::{App, Command, Incoming, Memory, Outgoing};
use crate::work::{Basics, Id, Parcel, Place, Thing, ThingKind};
use base::input::{Input, Key};
use bundle::Bundle;
use course::feel::Table;
use course::level::Draft;
use course::sim::Series;
use course::stage::Catalogue;
use std::collections::BTreeMap;

struct User {
    app: App,
    memory: Memory,
}

impl User {
    fn on(memory: Memory) -> Self {
        Self {
            app: App::new(Box::new(memory.clone()), Catalogue::built_in()),
            memory,
        }
    }

    fn new() -> Self {
        Self::on(Memory::default())
    }

    /// Another window on this computer, after time enough to save.
    fn reopened(&mut self) -> Self {
        self.wait(30);
        Self::on(self.memory.clone())
    }

    fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.rest();
            self.app.update(self.app.desk.now + 1.0 / 60.0);
        }
    }

    /// Each is a whole click or key press.
    fn does(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.app.apply(command);
            self.app.apply(Command::Release);
        }
    }

    fn sets(&mut self, name: &str, value: f64) {
        self.does([Command::SetConstants(vec![(name.into(), value)])]);
    }

    fn holds(&mut self, key: Key, frames: usize) {
        self.does([
            Command::Press(key),
            Command::Hold(Input {
                keys: key.into(),
                pointer: None,
            }),
        ]);
        self.wait(frames);
        self.does([Command::Hold(Input::default())]);
    }

    fn receives(&mut self, name: &str, text: &str, again: bool) {
        let files = Bundle::from_iter([(name, text)]);
        let file = if again {
            Incoming::SavedAgain(name.into(), files)
        } else {
            Incoming::Chosen(files, None)
        };
        self.memory.computer.borrow_mut().arriving.push(file);
        self.wait(1);
    }

    fn drops(&mut self, name: &str, text: &str) {
        self.receives(name, text, false);
    }

    fn drops_all(&mut self, files: Bundle) {
        self.memory
            .computer
            .borrow_mut()
            .arriving
            .push(Incoming::Chosen(files, None));
        self.wait(2);
        self.waits_for_marks();
    }

    fn drops_zip(&mut self, zip: &[u8]) {
        self.drops_all(Bundle::from_iter([("work.zip", zip)]));
    }

    fn waits_for_marks(&mut self) {
        while self.app.classes.is_busy() {
            self.wait(1);
        }
    }

    fn pupil(&self, name: &str) -> Id {
        self.app
            .class()
            .book
            .rows
            .iter()
            .find(|row| row.name == name)
            .expect(name)
            .pupil
    }

    /// The name and the bytes of the file that the command saves.
    fn saves(&mut self, command: Command) -> (String, Vec<u8>) {
        self.does([command]);
        self.wait(1);
        let Some(Outgoing::File(name, bytes)) = self.memory.computer.borrow_mut().delivered.take()
        else {
            panic!("no file was saved: {}", self.notice())
        };
        (name, bytes)
    }

    fn saves_everything(&mut self) -> Vec<u8> {
        self.saves(Command::SaveEverything).1
    }

    /// All that is in the storage, as text.
    fn stored(&mut self) -> String {
        self.wait(30);
        let computer = self.memory.computer.borrow();
        computer
            .files
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes))
            .collect()
    }

    /// Of the things in the list, in order of name.
    fn names(&self) -> Vec<&str> {
        let all = self
            .app
            .work()
            .all()
            .into_iter()
            .filter(|listed| !listed.thing.in_bin);
        let mut names: Vec<_> = all.map(|listed| listed.thing.name.as_str()).collect();
        names.sort_unstable();
        names
    }

    fn id_of(&self, name: &str) -> Id {
        self.app
            .work()
            .all()
            .iter()
            .find(|listed| listed.thing.name == name)
            .expect(name)
            .id
    }

    fn open(&self, kind: ThingKind) -> Id {
        self.app.desk.id_of(kind).unwrap()
    }

    fn table(&self) -> &Table {
        self.app.desk.table()
    }

    fn draft(&self) -> &Draft {
        &self.app.desk.level().draft
    }

    fn code(&self) -> &str {
        let game = self.app.editor().and_then(|editor| editor.program).unwrap();
        game.text(&game.main)
    }

    /// All the work, apart from the place.
    fn mine(&self) -> (Basics, BTreeMap<Id, Thing>) {
        let work = self.app.work();
        let things = work
            .all()
            .into_iter()
            .map(|listed| (listed.id, Thing::clone(listed.thing)));
        (
            Basics {
                place: Place::default(),
                ..work.basics().clone()
            },
            things.collect(),
        )
    }

    /// On the slider, and in the game at this moment.
    fn gravity(&self) -> [f64; 2] {
        [
            self.app.run().playback().latest(),
            self.app.run().playback().game(),
        ]
        .map(|game| game.setup().unwrap().tuning.gravity)
    }

    fn value(&self, series: Series) -> f64 {
        self.app.run().playback().game().value(series).unwrap()
    }

    fn notice(&self) -> &str {
        self.app.notice().map_or("", |notice| &notice.text)
    }

    fn alerts(&self) -> String {
        self.app
            .work()
            .alerts()
            .iter()
            .map(ToString::to_string)
            .collect()
    }
}

fn stage(id: &str) -> Command {
    Command::PickStage(id.into())
}

fn link(text: &str) -> Command {
    Command::OpenLink(text.into())
}

pub fn setup_of(stage: &str) -> course::sim::Setup {
    Catalogue::built_in().stage(stage).unwrap().setup.clone()
}

fn unzipped(zip: &[u8]) -> Bundle {
    Bundle::from_iter([("work.zip", zip)]).within("work.zip")
}

fn parcel_in(zip: &[u8]) -> Parcel {
    Parcel::read(&unzipped(zip), "platlab.toml").unwrap()
}

/// Every name and every byte in it.
fn text_in(zip: &[u8]) -> String {
    unzipped(zip)
        .files()
        .map(|(name, bytes)| format!("{name}\n{}", String::from_utf8_lossy(bytes)))
        .collect()
}
