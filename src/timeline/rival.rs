//! Other runs shown beside the main one.

use super::Run;
use crate::sim::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The run as it was before a change made while paused.
    Ghost,
    /// Kept as it was, keys and all.
    Pinned,
    /// Another setup on the same keys.
    Versus,
    /// A row of the feel table, on the same keys.
    Racer,
}

pub struct Rival {
    pub label: String,
    pub role: Role,
    pub run: Run,
    /// Its frames for each frame of the main run.
    pub pace: f64,
    /// The game at the main run's current frame.
    pub game: Game,
}

impl Rival {
    pub fn new(label: impl Into<String>, role: Role, run: Run) -> Self {
        Self {
            label: label.into(),
            role,
            game: run.game_at(0),
            run,
            pace: 1.0,
        }
    }

    pub fn shares_keys(&self) -> bool {
        self.role != Role::Pinned && self.pace == 1.0
    }

    pub fn frame_for(&self, frame: usize) -> usize {
        let own = (frame as f64 * self.pace) as usize;
        if self.shares_keys() {
            own
        } else {
            own.min(self.run.last_frame())
        }
    }
}
