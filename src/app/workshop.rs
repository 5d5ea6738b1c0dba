//! What the level workshop shows beside the user's level.

use super::view::Typed;
use crate::work::Document;
use course::level::{Draft, Field, Place, Review, Task};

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

pub struct Workshop {
    pub activity: Activity,
    pub tool: Tool,
    pub task: Task,
    pub given: [Field; 2],
    pub selected: Option<Place>,
    pub review: Option<Review>,
    pub typed: Option<Typed<Draft>>,
}

impl Default for Workshop {
    fn default() -> Self {
        Self {
            activity: Activity::default(),
            tool: Tool::default(),
            task: Task::default(),
            given: Document::given_levels(),
            selected: None,
            review: None,
            typed: None,
        }
    }
}
