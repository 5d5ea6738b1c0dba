//! What has been seen and answered in the lessons. Like the place, it is saved outside the history.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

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
    /// Takes in all that the other has and this lacks.
    pub fn add(&mut self, other: Self) {
        let own = std::mem::replace(self, other);
        self.seen.extend(own.seen);
        self.chosen.extend(own.chosen);
        self.hands.extend(own.hands);
    }
}
