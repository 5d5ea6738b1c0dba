//! The player and the skeletons.

use super::Rect;
use super::brain::Mood;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub body: Rect,
    pub vx: f64,
    pub vy: f64,
    pub on_ground: bool,
    pub faces_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monster {
    pub body: Rect,
    pub vx: f64,
    pub mood: Mood,
    pub(super) faces_left: bool,
    /// What its probe last found. The Python does not keep it.
    pub(super) found_floor: Option<bool>,
}

impl Monster {
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }
}
