//! One pupil's mark, as plain data.

use std::hash::{DefaultHasher, Hash, Hasher};

use strum::Display;

use super::hand_in::Piece;
use inspect::diagnose::Experiment;

/// The first check of any program.
pub const RUNS: &str = "It runs";

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum MarkResult {
    #[strum(to_string = "done")]
    Done,
    #[strum(to_string = "not yet")]
    NotYet,
    /// Nothing failed, but platlab could not tell for every check.
    #[strum(to_string = "not sure")]
    NotSure,
    #[strum(to_string = "nothing to mark")]
    Nothing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkCell {
    pub check: String,
    /// None is "not sure".
    pub passed: Option<bool>,
    /// If not, it is only advice, and leaves the result as it is.
    pub is_required: bool,
    /// The remark that explains it.
    pub remark: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remark {
    /// What to reteach for it. It is empty for a remark that is not about a fault of the pupil's.
    pub slip: String,
    /// Empty for the main file.
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
    /// It is worth a look, and leaves the result as it is.
    pub is_advice: bool,
    /// The message itself says which line.
    pub names_line: bool,
    /// The run that shows it.
    pub experiment: Experiment,
}

impl Remark {
    pub fn aside(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            ..Self::default()
        }
    }

    pub fn of_slip(slip: &str, message: impl Into<String>) -> Self {
        Self {
            slip: slip.to_owned(),
            ..Self::aside(message)
        }
    }

    pub fn sentence(&self) -> String {
        let message = &self.message;
        match (self.line, self.file.as_str()) {
            (Some(line), "") if !self.names_line => {
                format!("Line {line}: {message}")
            }
            (Some(line), file) if !file.is_empty() => format!("{file}, line {line}: {message}"),
            _ => message.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// What was marked, if anything could be.
    pub piece: Option<Piece>,
    /// Other files of theirs that might have been the one.
    pub passed_over: Vec<String>,
    /// The mark comes of running their program, and not of a table or a bare level.
    pub is_program: bool,
    pub cells: Vec<MarkCell>,
    /// The likeliest cause comes first.
    pub remarks: Vec<Remark>,
    /// What platlab assumed.
    pub notes: Vec<String>,
    /// A small PNG of the game.
    pub picture: Option<Vec<u8>>,
    /// The same for two pupils whose work is the same.
    pub fingerprint: Option<u64>,
    /// It is a level that the class was given.
    pub is_given: bool,
}

impl Mark {
    pub fn nothing(why: impl Into<String>) -> Self {
        Self {
            remarks: vec![Remark::aside(why)],
            ..Self::default()
        }
    }

    pub fn outcome(&self) -> MarkResult {
        let has = |verdict| {
            self.cells
                .iter()
                .any(|cell| cell.is_required && cell.passed == verdict)
        };
        if self.cells.is_empty() {
            MarkResult::Nothing
        } else if has(Some(false)) {
            MarkResult::NotYet
        } else if has(None) {
            MarkResult::NotSure
        } else {
            MarkResult::Done
        }
    }

    /// The first fault, or else the first thing that platlab has to say.
    pub fn first_remark_index(&self) -> Option<usize> {
        let first = |is_it: fn(&Remark) -> bool| self.remarks.iter().position(is_it);
        match self.outcome() {
            MarkResult::NotYet => first(|remark| !remark.slip.is_empty()),
            _ => first(|remark| !remark.is_advice),
        }
        .or(first(|_| true))
    }

    pub fn first_remark(&self) -> Option<&Remark> {
        self.remarks.get(self.first_remark_index()?)
    }

    pub fn cell(&self, check: &str) -> Option<&MarkCell> {
        self.cells.iter().find(|cell| cell.check == check)
    }

    /// Adds a check, with the remarks that explain it.
    pub(super) fn add(
        &mut self,
        check: impl ToString,
        passed: Option<bool>,
        remarks: impl IntoIterator<Item = Remark>,
    ) {
        let first = self.remarks.len();
        self.remarks.extend(remarks);
        let remark = (first < self.remarks.len()).then_some(first);
        self.cells.push(MarkCell {
            check: check.to_string(),
            passed,
            is_required: true,
            remark,
        });
    }

    pub(super) fn set_fingerprint(&mut self, work: impl Hash) {
        let mut hasher = DefaultHasher::new();
        work.hash(&mut hasher);
        self.fingerprint = Some(hasher.finish());
    }
}
