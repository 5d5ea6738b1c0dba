//! The app, driven by commands with no window.

mod class;
mod comparing;
mod learning;
mod lessons;
mod lost_work;
mod monkey;
mod my_game;
mod released;
mod your_turn;

use super::{App, Command, Incoming, Memory, Outgoing};
use crate::work::Document;
use base::input::{Input, Key};
use bundle::Bundle;
use course::sim::Series;
use course::stage::Catalogue;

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

    fn saves_as(&mut self) -> String {
        self.does([Command::SaveAs]);
        let Some(Outgoing::File(_, bytes)) = self.memory.computer.borrow_mut().delivered.take()
        else {
            panic!("no file was saved")
        };
        String::from_utf8(bytes).unwrap()
    }

    fn mine(&self) -> &Document {
        self.app.desk.work.mine.document()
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
        self.app.alerts().iter().map(ToString::to_string).collect()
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
