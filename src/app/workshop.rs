//! What the level workshop shows beside the user's level.

use super::view::Typed;
use crate::level::{Draft, Place, Review};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Platform,
    Skeleton,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Drawing,
    Playing,
}

#[derive(Default)]
pub struct Workshop {
    pub activity: Activity,
    pub tool: Tool,
    pub selected: Option<Place>,
    pub review: Option<Review>,
    pub typed: Option<Typed<Draft>>,
}
