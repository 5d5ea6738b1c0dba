//! What a class can be marked on.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::arrival::Arrival;
use super::owners::Form;
use super::roll::Roll;
use crate::work::LEVEL_STAGE;
use base::names;
use course::level::LevelTask;
use course::stage::Catalogue;
use inspect::checks::ChecksFile;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Homework {
    /// The program, up to the stage with this id.
    Stage(String),
    /// The program, on a teacher's own file of checks.
    Checks(ChecksFile),
    Feel,
    Level(LevelTask),
}

impl Homework {
    /// In the order in which the course sets them, stages first.
    pub fn all(catalogue: &Catalogue) -> Vec<Self> {
        let is_course = |id: &&String| id.starts_with(|c: char| c.is_ascii_digit());
        let stages = catalogue
            .stages
            .iter()
            .map(|stage| &stage.id)
            .filter(is_course);
        let others = [
            Self::Feel,
            Self::Level(LevelTask::Level),
            Self::Level(LevelTask::Monsters),
        ];
        stages
            .cloned()
            .map(Self::Stage)
            .chain(catalogue.homeworks.iter().cloned().map(Self::Checks))
            .chain(others)
            .collect()
    }

    /// `6` and `06` are the same stage.
    pub fn named(id: &str, catalogue: &Catalogue) -> Result<Self, String> {
        let stage = catalogue
            .stage(id)
            .ok()
            .filter(|_| id.starts_with(|c: char| c.is_ascii_digit()));
        names::pick(
            "homework",
            stage.as_ref().map_or(id, |stage| &stage.id),
            Self::all(catalogue),
        )
    }

    /// A first choice for the teacher to change: the last one, if it suits what was handed in.
    pub fn likeliest(roll: &Roll, last: Option<&Self>) -> Self {
        let with = |form| {
            let holds =
                |arrival: &&Arrival| arrival.pieces().iter().any(|piece| piece.form == form);
            roll.arrivals.iter().filter(holds).count()
        };
        let [programs, tables, works] = [Form::Program, Form::Table, Form::Work].map(with);
        match last {
            Some(last) if works > programs + tables => last.clone(),
            _ if tables + works > programs => Self::Feel,
            Some(Self::Feel) | None => Self::default(),
            Some(last) => last.clone(),
        }
    }

    /// An error is for the teacher, and has its line.
    pub fn check(&self, catalogue: &Catalogue) -> Result<(), String> {
        match self {
            Self::Checks(file) => catalogue.goal_of(file).map(drop),
            _ => Ok(()),
        }
    }

    /// Whether it is the whole program that is checked.
    pub fn is_program(&self) -> bool {
        matches!(self, Self::Stage(_) | Self::Checks(_))
    }

    pub fn title(&self, catalogue: &Catalogue) -> String {
        match self {
            Self::Stage(id) => format!("Stage {}", catalogue.stage_or_first(id).label()),
            Self::Checks(file) => file.title(),
            Self::Feel => "Feel table".into(),
            Self::Level(task) => task.to_string(),
        }
    }
}

impl Default for Homework {
    fn default() -> Self {
        Self::Stage(LEVEL_STAGE.into())
    }
}

/// The id that the command line takes.
impl fmt::Display for Homework {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Stage(id) => id,
            Self::Checks(file) => bundle::path::stem(&file.name),
            Self::Feel => "feel",
            Self::Level(LevelTask::Level) => "level",
            Self::Level(LevelTask::Monsters) => "monsters",
        })
    }
}
