//! Putting faults, suspects and failed checkpoints into words.

use super::explain::plain_words;
use super::goal::Goal;
use super::repair::Repair;
use super::report::{Finding, Kind};
use super::suspects::Suspect;
use crate::checks::{Checkpoint, Symptom};
use crate::lab::Experiment;
use python::{Fault, FaultKind};

const LINES_TO_LOOK_AT: usize = 4;

/// The line among a few others, so that the second step of help does not give away the third.
fn near(line: usize, others: &[usize], source: &str) -> Vec<usize> {
    let has_code = |&line: &usize| {
        let text = line
            .checked_sub(1)
            .and_then(|index| source.lines().nth(index));
        text.is_some_and(|text| !text.trim().is_empty() && !text.trim().starts_with('#'))
    };
    // Vary which neighbours come, or the answer would always be in the middle.
    let offsets: [isize; 5] = [
        [-1, 1, 2, -2, 3],
        [-1, -2, 1, -3, 2],
        [1, 2, 3, -1, -2],
        [-1, -2, -3, 1, 2],
    ][line % 4];
    let neighbours = offsets
        .into_iter()
        .filter_map(|offset| line.checked_add_signed(offset));
    let lines: indexmap::IndexSet<usize> = [line]
        .into_iter()
        .chain(others.iter().copied().chain(neighbours).filter(has_code))
        .collect();
    let mut lines: Vec<usize> = lines.into_iter().take(LINES_TO_LOOK_AT).collect();
    lines.sort_unstable();
    lines
}

impl Finding {
    pub(super) fn of_fault(fault: &Fault, experiment: Experiment, is_ignored: bool) -> Self {
        let (kind, slip, what) = match &fault.kind {
            FaultKind::Syntax => (
                Kind::SyntaxError,
                "syntax-error",
                "Python cannot read the program.",
            ),
            FaultKind::Crash if is_ignored => (
                Kind::Crash,
                "crash",
                "Something that the clock runs crashes. The game goes on without it.",
            ),
            FaultKind::Crash => (Kind::Crash, "crash", "The game crashes."),
            FaultKind::Limit(_) => (Kind::Endless, "endless", "The game freezes."),
            FaultKind::Unsupported => (
                Kind::Unsupported,
                "unsupported",
                "platlab cannot finish checking this game.",
            ),
        };
        let guess = fault
            .suggestion
            .as_ref()
            .map(|name| format!(" Did you mean {name}?"))
            .unwrap_or_default();
        let headline = fault.headline();
        let stop = if headline.ends_with(['.', '?']) {
            ""
        } else {
            "."
        };
        Self {
            kind,
            slip: slip.into(),
            what: what.into(),
            file: fault.file.clone(),
            near: vec![fault.line],
            line: fault.line,
            why: format!(
                "Line {}: {headline}{stop} {}{guess}",
                fault.line,
                plain_words(fault)
            ),
            exception: (fault.kind == FaultKind::Crash).then(|| fault.class.clone()),
            is_sure: true,
            experiment,
            mended: None,
        }
    }

    pub(super) fn of_suspect(suspect: Suspect, (file, source): (&str, &str)) -> Self {
        Self {
            kind: Kind::Suspect,
            slip: suspect.slip.into(),
            what: suspect.what,
            file: file.into(),
            near: near(suspect.line, &[], source),
            line: suspect.line,
            why: suspect.why,
            exception: None,
            is_sure: true,
            experiment: suspect.experiment,
            mended: None,
        }
    }
}

/// A failed checkpoint, with what the search for its cause came to.
pub struct Placed {
    pub checkpoint: usize,
    pub symptom: Symptom,
    /// Neither it nor any later feature shows a sign, as in work that stops here.
    pub seems_unwritten: bool,
    pub repair: Option<Repair>,
    pub likely_lines: Vec<usize>,
}

impl Placed {
    pub fn into_finding(
        self,
        goal: &Goal,
        check: &Checkpoint,
        (file, source): (&str, &str),
    ) -> Finding {
        let what = goal.sentence(check, &self.symptom);
        let last_line = source.lines().count().max(1);
        let line = self
            .repair
            .as_ref()
            .map(|repair| repair.line)
            .or(self.likely_lines.first().copied())
            .unwrap_or(last_line);
        let proof = self.repair.as_ref().filter(|repair| repair.is_complete);
        let why = match (proof, &self.repair) {
            (Some(repair), _) => repair.hint.clone(),
            (None, _) if self.seems_unwritten => format!(
                "This may not be written yet. If you have written it, look near line {line}."
            ),
            (None, Some(_)) => {
                format!("Look near line {line}. A change there helps, but there is more to mend.")
            }
            (None, None) => format!(
                "platlab is not sure which line causes this, or whether it is written yet. Look near line {line}."
            ),
        };
        let others = if self.repair.is_some() {
            &[][..]
        } else {
            &self.likely_lines
        };
        Finding {
            kind: Kind::Checkpoint,
            slip: format!("{}/{}", check.id, self.symptom.kind),
            what,
            file: file.into(),
            near: near(line, others, source),
            line,
            why,
            exception: None,
            is_sure: proof.is_some(),
            experiment: self.symptom.experiment,
            mended: self
                .repair
                .map(|repair| (repair.program, repair.experiment)),
        }
    }
}
