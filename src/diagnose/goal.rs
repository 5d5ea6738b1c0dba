//! What a program is checked against.

use super::report::{Mark, Row};
use crate::sim::Features;
use crate::stage::{Catalogue, CheckWords, Stage};

#[derive(Clone)]
pub struct Goal {
    /// What the program must have. With None, only what it attempts is judged.
    pub(super) features: Option<Features>,
    /// False when only the verdict is wanted, and not the line.
    pub(super) searches: bool,
    /// With the id of the stage whose file they are in.
    words: Vec<(String, CheckWords)>,
}

impl Goal {
    pub fn new(catalogue: &Catalogue, stage: Option<&Stage>) -> Self {
        let stages = stage
            .into_iter()
            .chain(catalogue.stages.iter().map(|stage| &**stage));
        let words = stages.flat_map(|stage| {
            stage
                .checks
                .iter()
                .map(|words| (stage.id.clone(), words.clone()))
        });
        Self {
            features: stage.map(|stage| stage.setup.features),
            searches: true,
            words: words.collect(),
        }
    }

    /// The same verdicts on a stage, much sooner, but a failed checkpoint gets only "look near".
    pub fn without_search(&self) -> Self {
        Self {
            searches: false,
            ..self.clone()
        }
    }

    pub(super) fn row(&self, id: &'static str, mark: Mark) -> Row {
        let found = self.words.iter().find(|(_, words)| words.id == id);
        let (stage, title) = found
            .map(|(stage, words)| (stage.clone(), words.title.clone()))
            .unwrap_or_default();
        Row {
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
