//! What a check finds.

use indexmap::IndexMap;
use strum::Display;

use super::explain::generalised;
use super::goal::Goal;
use crate::checks::Checkpoint;
use crate::lab::Experiment;
use pgzero::Program;

/// `check --run` prints these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    SyntaxError,
    Crash,
    Endless,
    Suspect,
    Checkpoint,
    /// platlab's own gap, so no verdict on the program.
    Unsupported,
}

impl Kind {
    pub fn stops_the_game(self) -> bool {
        !matches!(self, Self::Suspect | Self::Checkpoint)
    }
}

/// Help comes in three steps: `what`, `near`, and then `line` with `why`.
#[derive(Clone)]
pub struct Finding {
    pub kind: Kind,
    /// The same for the same slip in any program, such as `ledge/plummets` or `no-effect`.
    pub slip: String,
    /// What goes wrong. It names no line.
    pub what: String,
    pub file: String,
    /// A few lines to look at, in order. `line` is one.
    pub near: Vec<usize>,
    pub line: usize,
    /// It names `line`.
    pub why: String,
    /// The class of the exception, for a crash.
    pub exception: Option<String>,
    /// False if `line` is only the likeliest of `near`.
    pub is_sure: bool,
    /// A run that shows it, in its last frame.
    pub experiment: Experiment,
    /// The program as it should be, and the same experiment on that. Play it, but never show its text.
    pub mended: Option<(Program, Experiment)>,
}

impl Finding {
    pub fn message(&self) -> String {
        let is_news = |sentence: &&str| !generalised(&self.why).contains(sentence.trim_end());
        let what = String::from_iter(self.what.split_inclusive(". ").filter(is_news));
        format!("{} {}", what.trim_end(), self.why)
            .trim_start()
            .into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum CheckMark {
    Passed,
    Failed,
    /// The program does not try this yet, and was not asked to.
    NotYet,
    /// The experiment could not be set up, or something got in its way.
    NotSure,
    /// It has not been played yet, or cannot be judged until an earlier slip is mended.
    Waiting,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckRow {
    pub id: String,
    pub title: String,
    pub mark: CheckMark,
    pub is_required: bool,
    /// For "not sure": why, and what would settle it.
    pub doubt: String,
}

impl CheckRow {
    pub(super) fn waiting(goal: &Goal, check: &Checkpoint) -> Self {
        Self {
            id: check.id.clone(),
            title: goal.title(check),
            mark: CheckMark::Waiting,
            is_required: goal.is_required(check),
            doubt: String::new(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Report {
    /// The checks. There are none for a game of another kind, unless some were asked for.
    pub rows: Vec<CheckRow>,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// Why a game that has no rows could not be looked over properly.
    pub doubt: Option<String>,
    /// The path of the thing that was taken for the player.
    pub player: Option<String>,
    /// platlab may not have got past a title or a menu.
    pub wants_a_way_in: bool,
    /// What platlab had to assume, and what depends on the pupil's own computer.
    pub notes: Vec<String>,
}

impl Report {
    /// The row that a finding is about, if it is about one.
    pub fn row_of(&self, finding: &Finding) -> Option<&CheckRow> {
        let id = finding
            .slip
            .split('/')
            .next()
            .filter(|_| finding.kind == Kind::Checkpoint)?;
        self.rows.iter().find(|row| row.id == id)
    }

    /// Whether it is only worth a look, and leaves a mark as it is.
    pub fn is_advice(&self, finding: &Finding) -> bool {
        let has_demands = self.rows.iter().any(|row| row.is_required);
        finding.kind == Kind::Suspect
            || has_demands && self.row_of(finding).is_some_and(|row| !row.is_required)
    }

    /// A sentence for each reason why a required check is not sure.
    pub fn doubts(&self) -> Vec<String> {
        let mut reasons: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for row in self
            .rows
            .iter()
            .filter(|row| row.mark == CheckMark::NotSure && row.is_required)
        {
            reasons.entry(&row.doubt).or_default().push(&row.title);
        }
        let sentences = reasons.into_iter().map(|(why, titles)| match titles[..] {
            [only] => format!("platlab is not sure of \"{only}\". {why}"),
            _ => format!("platlab is not sure of {} checks. {why}", titles.len()),
        });
        self.doubt.iter().cloned().chain(sentences).collect()
    }
}
