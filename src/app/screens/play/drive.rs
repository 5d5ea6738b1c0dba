//! What is remembered while a skeleton is driven.

use course::learn::{Action, Moments, Teaching};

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
    /// The game stops at edges and walls.
    pub(super) asks_at_edges: bool,
    /// The driven run has no examples, so the model that the panels show is kept here.
    pub(super) taught: Teaching,
}
