//! One frame slowed down to a snapshot for each line.

use crate::sim::{Game, Observer, Report};

pub struct Moment {
    pub report: Report,
    /// The game just after the line.
    pub game: Game,
}

pub struct Moments {
    pub before: Game,
    pub lines: Vec<Moment>,
}

impl Moments {
    /// The game just before line `index` ran.
    pub fn game_before(&self, index: usize) -> &Game {
        index
            .checked_sub(1)
            .map_or(&self.before, |previous| &self.lines[previous].game)
    }

    pub fn reports(&self) -> Vec<Report> {
        self.lines.iter().map(|moment| moment.report).collect()
    }
}

impl Observer for Moments {
    fn see(&mut self, report: Report, snapshot: impl FnOnce() -> Game) {
        self.lines.push(Moment {
            report,
            game: snapshot(),
        });
    }
}
