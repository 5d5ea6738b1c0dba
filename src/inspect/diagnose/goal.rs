//! What a program is checked against.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::checks::{Checkpoint, ChecksFile, Suite, Symptom};
use crate::lab::Pointers;
use base::numbers;

/// A stage file's own words for one of the course's checks.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckWords {
    pub id: String,
    pub title: String,
    /// What to say for each way of failing. `{n}` stands for the measured amount.
    pub wrong: BTreeMap<String, String>,
}

#[derive(Clone, Default)]
pub struct Goal {
    /// The features whose checks it must pass. With None, only what it attempts is judged.
    pub features: Option<Vec<String>>,
    /// The ids of more checks that it must pass, which may be extras.
    pub required: Vec<String>,
    /// It must pass all that are in this file too.
    pub homework: Option<ChecksFile>,
    pub words: Vec<CheckWords>,
    pub pointers: Pointers,
    /// The same verdicts come much sooner, but a failure gets only "look near".
    pub skips_search: bool,
}

impl Goal {
    /// No crash and no freeze, and nothing more.
    pub fn to_run() -> Self {
        Self {
            features: Some(Vec::new()),
            ..Self::default()
        }
    }

    pub fn with_extras_of(mut self, features: &[String]) -> Self {
        let suite = Suite::course();
        let extras = suite
            .checks
            .iter()
            .filter(|it| it.is_extra && features.contains(&it.feature));
        self.required.extend(extras.map(|check| check.id.clone()));
        self
    }

    /// A homework's file has been tried before it gets here.
    pub(super) fn suite(&self) -> Rc<Suite> {
        let own = self
            .homework
            .as_ref()
            .and_then(|file| Suite::with(file).ok());
        own.unwrap_or_else(Suite::course)
    }

    pub fn asks_for(&self, feature: &str) -> bool {
        let mut features = self.features.iter().flatten();
        self.features.is_none() || features.any(|it| it == feature)
    }

    pub(super) fn is_asked(&self, check: &Checkpoint) -> bool {
        check.is_own || self.required.contains(&check.id) || self.asks_for(&check.feature)
    }

    pub(super) fn is_required(&self, check: &Checkpoint) -> bool {
        check.is_own
            || self.required.contains(&check.id)
            || self.features.is_some() && self.is_asked(check) && !check.is_extra
    }

    fn words_of(&self, check: &Checkpoint) -> Option<&CheckWords> {
        self.words.iter().find(|words| words.id == check.id)
    }

    pub(super) fn title(&self, check: &Checkpoint) -> String {
        self.words_of(check)
            .map_or(&check.title, |words| &words.title)
            .clone()
    }

    pub(super) fn sentence(&self, check: &Checkpoint, symptom: &Symptom) -> String {
        let amount = symptom.amount;
        let amount = numbers::tidy(if amount >= 3.0 {
            amount.round()
        } else {
            amount
        });
        let own = self
            .words_of(check)
            .and_then(|it| it.wrong.get(&symptom.kind));
        own.unwrap_or(&symptom.words).replace("{n}", &amount)
    }
}
