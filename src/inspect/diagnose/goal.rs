//! What a program is checked against.

use std::collections::BTreeMap;

use super::report::{CheckMark, CheckRow};

#[derive(Clone, Debug, PartialEq)]
pub struct CheckWords {
    pub id: String,
    pub title: String,
    /// What to say for each way of failing. `{n}` stands for the measured amount.
    pub wrong: BTreeMap<String, String>,
}

#[derive(Clone)]
pub struct Goal {
    /// The ids of the checkpoints that it must pass. With None, only what it attempts is judged.
    pub(super) asked: Option<Vec<&'static str>>,
    /// False when only the verdict is wanted, and not the line.
    pub(super) searches: bool,
    /// With the id of the stage whose file they are in.
    words: Vec<(String, CheckWords)>,
}

impl Goal {
    pub fn new(asked: Option<Vec<&'static str>>, words: Vec<(String, CheckWords)>) -> Self {
        Self {
            asked,
            searches: true,
            words,
        }
    }

    /// The same verdicts on a stage, much sooner, but a failed checkpoint gets only "look near".
    pub fn without_search(&self) -> Self {
        Self {
            searches: false,
            ..self.clone()
        }
    }

    pub(super) fn row(&self, id: &'static str, mark: CheckMark) -> CheckRow {
        let found = self.words.iter().find(|(_, words)| words.id == id);
        let (stage, title) = found
            .map(|(stage, words)| (stage.clone(), words.title.clone()))
            .unwrap_or_default();
        CheckRow {
            id,
            stage,
            title,
            mark,
        }
    }

    pub(super) fn symptom(&self, checkpoint: &str, symptom: &str) -> Option<&str> {
        let mut tables = self
            .words
            .iter()
            .filter(|(_, words)| words.id == checkpoint);
        tables
            .find_map(|(_, words)| words.wrong.get(symptom))
            .map(String::as_str)
    }
}
