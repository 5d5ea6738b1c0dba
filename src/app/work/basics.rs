//! What is kept beside the things: each stage's tuning, the lessons' record, the settings and the place.

use std::collections::BTreeMap;

use course::sim::Setup;
use course::stage::Stage;
use serde::{Deserialize, Serialize};

use super::{Changes, Id, Place, Record, Screen, Settings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Basics {
    /// The pupil's.
    pub name: String,
    /// The name under which each thing was made, where that is known. It never leaves the computer.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub authors: BTreeMap<Id, String>,
    pub settings: Settings,
    /// That of the window that moved last.
    pub place: Place,
    pub record: Record,
    /// By the stage's id.
    pub stages: BTreeMap<String, Changes>,
    /// The dungeon maps painted in lessons, by lesson and step.
    pub lesson_maps: BTreeMap<String, Changes>,
    /// The sliders of the feel lab.
    pub feel: Changes,
    /// By the challenge's id.
    pub challenges: BTreeMap<String, Attempt>,
    /// The contents of an earlier release's work files that have been taken in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub old_files: Vec<Id>,
    /// When everything was last saved as a file, in seconds since 1970.
    pub copied: Option<u64>,
}

/// How far a pupil has got with one challenge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    /// None while the code is as the challenge gives it.
    #[serde(deserialize_with = "in_todays_code")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub solved: bool,
    /// The answer was shown before it was solved.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub saw_answer: bool,
}

/// An entry with nothing in it is no entry.
fn put<T: Default + PartialEq>(entries: &mut BTreeMap<String, T>, key: &str, entry: T) {
    if entry == T::default() {
        entries.remove(key);
    } else {
        entries.insert(key.into(), entry);
    }
}

impl Basics {
    /// Nothing but a screen to open on.
    pub fn at(screen: Screen) -> Self {
        Self {
            place: Place {
                screen,
                ..Place::default()
            },
            ..Self::default()
        }
    }

    pub fn stage_setup(&self, stage: &Stage) -> Setup {
        let changes = self.stages.get(&stage.id);
        changes.map_or_else(
            || stage.setup.clone(),
            |changes| changes.applied_to(&stage.setup),
        )
    }

    pub fn set_stage_setup(&mut self, stage: &Stage, setup: &Setup) {
        put(
            &mut self.stages,
            &stage.id,
            Changes::between(&stage.setup, setup),
        );
    }

    pub fn set_lesson_map(&mut self, step: &str, changes: Changes) {
        put(&mut self.lesson_maps, step, changes);
    }

    pub fn attempt(&self, challenge: &str) -> Attempt {
        self.challenges.get(challenge).cloned().unwrap_or_default()
    }

    pub fn set_attempt(&mut self, challenge: &str, attempt: Attempt) {
        put(&mut self.challenges, challenge, attempt);
    }

    pub fn check(&self) -> Result<(), String> {
        let mut all = self
            .stages
            .values()
            .chain(self.lesson_maps.values())
            .chain([&self.feel]);
        all.try_for_each(Changes::check)
    }
}

fn in_todays_code<'a, D: serde::Deserializer<'a>>(saved: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(saved)?.map(|text| course::listing::upgraded(&text)))
}
