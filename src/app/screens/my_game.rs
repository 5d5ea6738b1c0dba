//! My game: the user's own program, in the editor.

use course::sim::Knob;

use super::AnyScreen;
use crate::desk::Desk;
use crate::work::Topic;
use crate::{Showing, Workbench};

#[derive(Default)]
pub struct MyGameScreen {
    pub bench: Workbench,
}

impl AnyScreen for MyGameScreen {
    fn enter(&mut self, desk: &mut Desk) {
        self.bench.enter(desk);
    }

    fn leave(&mut self, desk: &mut Desk) {
        self.bench.leave(desk);
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        self.bench.showing(desk)
    }

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        self.bench.topics(desk)
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        self.bench.follow_work(desk);
    }

    fn restart(&mut self, desk: &mut Desk) {
        self.bench.restart(desk);
    }

    fn may_have_box_for(&self, _: &Desk, _: Knob) -> bool {
        true
    }

    fn workbench(&mut self) -> Option<&mut Workbench> {
        Some(&mut self.bench)
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        self.bench.update(desk, seconds);
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        self.bench.due(desk)
    }
}
