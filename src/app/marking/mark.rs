//! One pupil's mark, as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::class::Choice;
use super::hand_in::Piece;
use crate::work::Id;
use base::input::Input;
use course::timeline::MOST_FRAMES;
use inspect::debugger::controls::{self, Stretch};

/// The first check of any program.
pub const RUNS: &str = "It runs";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkCell {
    pub check: String,
    /// None is "not sure".
    pub passed: Option<bool>,
    /// If not, it is only advice, and leaves the result as it is.
    pub is_required: bool,
    /// The remark that explains it.
    pub remark: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    /// The one that it explains, if any.
    pub check: String,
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
    /// Of the run that shows it, in its last frame.
    pub keys: Vec<Stretch>,
    /// That run picks the player up, so its keys alone do not repeat it.
    pub lifts: bool,
    /// The teacher has overruled it.
    #[serde(skip)]
    pub is_withdrawn: bool,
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

    pub fn inputs(&self) -> Vec<Input> {
        controls::unpacked(&self.keys, MOST_FRAMES).unwrap_or_default()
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// What was marked, if anything could be.
    pub piece: Option<Piece>,
    /// Which of their hand-ins it is in.
    pub hand_in: usize,
    /// Other files of theirs that might have been the one.
    pub passed_over: Vec<Choice>,
    /// The mark comes of running their program, and not of a table or a bare level.
    pub is_program: bool,
    pub cells: Vec<MarkCell>,
    /// Extras that are not there, and checks that an earlier slip hides. The teacher's say may make them count.
    pub unjudged: Vec<MarkCell>,
    /// The likeliest cause comes first.
    pub remarks: Vec<Remark>,
    /// What platlab assumed.
    pub notes: Vec<String>,
    /// A small PNG of the game, until it is put in the store.
    #[serde(skip)]
    pub png: Option<Arc<[u8]>>,
    pub picture: Option<Id>,
    /// The same for two pupils whose work is the same.
    pub fingerprint: Option<Id>,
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
        let first = |is_it: fn(&Remark) -> bool| {
            self.remarks
                .iter()
                .position(|remark| !remark.is_withdrawn && is_it(remark))
        };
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
        let check = check.to_string();
        self.remarks
            .extend(remarks.into_iter().map(|remark| Remark {
                check: check.clone(),
                ..remark
            }));
        let remark = (first < self.remarks.len()).then_some(first);
        self.cells.push(MarkCell {
            check,
            passed,
            is_required: true,
            remark,
        });
    }

    pub(super) fn set_fingerprint(&mut self, work: impl Serialize) {
        self.fingerprint = Some(Id::of(&work));
    }

    /// Those that still stand.
    pub fn standing_remarks(&self) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(|remark| !remark.is_withdrawn)
    }

    pub fn remark_on(&self, cell: &MarkCell) -> Option<&Remark> {
        self.remarks
            .get(cell.remark?)
            .filter(|remark| !remark.is_withdrawn)
    }
}
