//! What the app remembers while a skeleton is taught.

use course::learn::{Action, Moments, Senses, Teaching};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Teach,
    LetGo,
    /// Let go, beside the written patrol.
    Race,
}

/// The teacher has the first skeleton.
#[derive(Default)]
pub struct Drive {
    pub(super) moments: Moments,
    /// The frame that `moments` has reached. At any other, the playhead has been moved.
    pub(super) frame: usize,
    /// Frames of real time that are yet to be played.
    pub(super) owed: f64,
    /// What was asked for and is not done yet.
    pub(super) order: Option<Action>,
    /// Frames that a wait has left.
    pub(super) waiting: usize,
    /// Frames in which a second turn is taken as a bounce of the first.
    pub(super) settling: usize,
    /// Nothing was in its way when it last moved on.
    pub(super) was_clear: bool,
    /// The game has stopped to ask what it should do.
    pub(super) is_asking: bool,
}

#[derive(Default)]
pub struct Learning {
    pub(super) drive: Option<Drive>,
    /// The game does not stop at edges and walls.
    pub(super) never_asks: bool,
    /// During a drive the run has no examples, so the model that the panels show is kept here.
    pub(super) taught: Teaching,
    /// Senses that lead to the picked leaf. They still name one after the tree has changed.
    pub(super) picked: Option<Senses>,
    pub(super) shows_table: bool,
}

impl Learning {
    /// For a new screen.
    pub(crate) fn start_again(&mut self) {
        *self = Self {
            never_asks: self.never_asks,
            ..Self::default()
        };
    }
}
