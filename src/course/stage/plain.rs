//! A stage: one setup to play, and how it is shown.

use inspect::diagnose::CheckWords;

use super::Overlays;
use crate::sim::{Feature, Features, Series, Setup};

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub id: String,
    pub title: String,
    /// Has a button of its own in the top bar.
    pub featured: bool,
    /// What the class should see.
    pub checkpoint: String,
    /// The words of its checkpoints, for checking a pupil's own program.
    pub checks: Vec<CheckWords>,
    /// The features that this stage adds.
    pub new: Features,
    pub setup: Setup,
    pub show: Overlays,
    pub plot: Vec<Series>,
}

impl Stage {
    /// Its skeletons learn from the user's own examples, since it brings none.
    pub fn is_teachable(&self, changed: &Setup) -> bool {
        let learns = self.setup.has(Feature::Learn) || changed.has(Feature::Learn);
        learns && self.setup.teaching.examples.is_empty()
    }

    pub fn label(&self) -> String {
        if self.id.starts_with(|c: char| c.is_ascii_digit()) {
            format!("{} {}", self.id, self.title)
        } else {
            self.title.clone()
        }
    }
}
