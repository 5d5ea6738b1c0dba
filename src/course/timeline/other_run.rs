//! Runs shown beside the main one.

use serde::{Deserialize, Serialize};

use super::{AnyGame, Game, LineRun, Run};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The run as it was before a change made while paused.
    Earlier,
    /// Kept as it was, keys and all.
    Pinned,
    /// Another setup on the same keys.
    Versus,
    /// A row of the feel table, on the same keys.
    Racer,
}

pub struct OtherRun {
    pub label: String,
    pub role: Role,
    pub run: Run,
    /// Its frames for each frame of the main run.
    pub pace: f64,
    /// At the main run's moment, line for line.
    pub(super) game: AnyGame,
    pub(super) frame: usize,
    /// How many of that frame's lines have run. None at its end.
    pub(super) lines_run: Option<usize>,
}

impl OtherRun {
    pub fn new(label: impl Into<String>, role: Role, run: Run) -> Self {
        Self {
            label: label.into(),
            role,
            game: run.game_at(0),
            run,
            pace: 1.0,
            frame: 0,
            lines_run: None,
        }
    }

    pub fn at_pace(self, pace: f64) -> Self {
        Self { pace, ..self }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The frame of its own that `game` is in.
    pub fn frame(&self) -> usize {
        self.frame
    }

    pub fn lines_so_far(&self) -> Vec<LineRun> {
        if !self.run.has_played(self.frame) {
            return Vec::new();
        }
        let mut lines = self.run.lines(self.frame);
        lines.truncate(self.lines_run.unwrap_or(usize::MAX));
        lines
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
