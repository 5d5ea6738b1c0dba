//! Everything that a user has made. A new field is saved, undone and merged with no further code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::merge::merged;
use super::{Attempt, Changes, OwnCode};
use course::feel::{Feel, Table};
use course::learn::Examples;
use course::level::{Draft, Field};
use course::sim::{Setup, Tuning};
use course::stage::{Catalogue, Stage};

/// The stage whose features a level is played with, and whose level it starts as.
pub const LEVEL_STAGE: &str = "11";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    /// By the stage's id.
    pub stages: BTreeMap<String, Changes>,
    /// The dungeon maps painted in lessons, by lesson and step.
    pub lesson_maps: BTreeMap<String, Changes>,
    /// The sliders of the feel lab.
    pub feel: Changes,
    pub table: Table,
    pub draft: Draft,
    pub draft_tuning: Tuning,
    /// The program of the "My game" screen.
    pub program: Option<OwnCode>,
    /// By the challenge's id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub challenges: BTreeMap<String, Attempt>,
    /// What the skeletons have been shown.
    pub examples: Examples,
}

impl Default for Document {
    fn default() -> Self {
        let course = Catalogue::built_in().stage_or_first(LEVEL_STAGE);
        Self {
            stages: BTreeMap::new(),
            lesson_maps: BTreeMap::new(),
            feel: Changes::default(),
            table: Table::default(),
            draft: Draft::of(&course.setup),
            draft_tuning: course.setup.tuning,
            program: None,
            challenges: BTreeMap::new(),
            examples: Examples::default(),
        }
    }
}

/// An entry with no changes in it is no entry.
fn put(entries: &mut BTreeMap<String, Changes>, key: &str, changes: Changes) {
    if changes.is_empty() {
        entries.remove(key);
    } else {
        entries.insert(key.into(), changes);
    }
}

impl Document {
    pub fn stage_setup(&self, stage: &Stage) -> Setup {
        let mut setup = self.stages.get(&stage.id).map_or_else(
            || stage.setup.clone(),
            |changes| changes.applied_to(&stage.setup),
        );
        if stage.is_teachable(&setup) {
            setup.teaching = setup.teaching.with_examples(&self.examples);
        }
        setup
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

    pub fn set_attempt(&mut self, challenge: &str, attempt: Attempt) {
        if attempt == Attempt::default() {
            self.challenges.remove(challenge);
        } else {
            self.challenges.insert(challenge.into(), attempt);
        }
    }

    pub fn level_setup(&self, course: &Setup) -> Setup {
        Setup {
            tuning: self.draft_tuning,
            ..self.draft.applied_to(course)
        }
    }

    /// `tuning`, with the numbers of the feel table's keeper if there is one.
    pub fn with_keeper(&self, mut tuning: Tuning) -> Tuning {
        if let Some(keeper) = self.table.keeper() {
            Feel::KNOBS
                .into_iter()
                .for_each(|knob| tuning.set(knob, keeper.tuning().get(knob)));
        }
        tuning
    }

    /// The levels that the class was given, which are nobody's own.
    pub fn given_levels() -> [Field; 2] {
        [Self::default().draft, Draft::staircase()]
            .map(|draft| Field::of(&draft.applied_to(&Setup::default())))
    }

    pub fn set_level_setup(&mut self, setup: &Setup) {
        self.draft = Draft::of(setup);
        self.draft_tuning = setup.tuning;
    }

    pub fn check(&self) -> Result<(), String> {
        self.stages
            .values()
            .chain(self.lesson_maps.values())
            .chain([&self.feel])
            .try_for_each(Changes::check)?;
        self.table.check()?;
        self.examples.check()?;
        self.program.iter().try_for_each(OwnCode::check)?;
        self.level_setup(&Setup::default()).check()
    }

    /// Both sides' changes since `base`. If together they would pass a limit, ours.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut both = merged(base, ours, theirs);
        // Each side may have starred a row of its own.
        if both.table.rows.iter().filter(|row| row.keep).count() > 1
            && both != *ours
            && both != *theirs
        {
            let keeper = ours.table.keeper().map(|row| row.id);
            for row in &mut both.table.rows {
                row.keep = Some(row.id) == keeper;
            }
        }
        if both.check().is_ok() {
            both
        } else {
            ours.clone()
        }
    }
}
