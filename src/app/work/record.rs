//! What has been seen and answered in the lessons. Like the place, it is saved outside the history.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::merge::merged;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The steps' keys.
    pub seen: BTreeSet<String>,
    /// One pupil's choice, counting from 0, by the question's id.
    pub chosen: BTreeMap<String, usize>,
    /// A class's show of hands for each choice, by the question's id.
    pub hands: BTreeMap<String, [u32; 4]>,
}

impl Record {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Both sides' changes since `base`.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let is_kept = |step: &&String| {
            !base.seen.contains(*step) || ours.seen.contains(*step) && theirs.seen.contains(*step)
        };
        let seen = ours.seen.union(&theirs.seen).filter(is_kept);
        Self {
            seen: seen.cloned().collect(),
            chosen: merged(&base.chosen, &ours.chosen, &theirs.chosen),
            hands: merged(&base.hands, &ours.hands, &theirs.hands),
        }
    }

    /// Takes in all that the other has and this lacks.
    pub fn add(&mut self, other: &Self) {
        *self = Self::merged(&Self::default(), self, other);
    }
}
