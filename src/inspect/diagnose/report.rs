//! What a check finds.

use strum::Display;

use super::experiment::Experiment;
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
        format!("{} {}", self.what, self.why)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub id: &'static str,
    /// The id of the stage that promises it.
    pub stage: String,
    pub title: String,
    pub mark: CheckMark,
}

#[derive(Clone, Default)]
pub struct Report {
    /// The checkpoints. There are none for a game that is not the course's.
    pub rows: Vec<CheckRow>,
    /// The likeliest cause first. At most one is a checkpoint, and it is the failed row's.
    pub findings: Vec<Finding>,
    /// What platlab had to assume, such as the sizes of missing images.
    pub assumed: Vec<String>,
}
