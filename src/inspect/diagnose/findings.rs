//! Putting faults, suspects and failed checkpoints into words.

use super::cure::Repair;
use super::explain::{gist, plain_words};
use super::goal::Goal;
use super::report::{Finding, Kind};
use super::suspects::Suspect;
use crate::checks::{Checkpoint, Symptom};
use crate::lab::Experiment;
use crate::search::{Place, Slip};
use crate::why::Oddity;
use base::prose::counted;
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

/// When a run's last frame comes, in words.
fn occasion(run: &Experiment) -> String {
    let held = run
        .script
        .holds
        .iter()
        .filter(|hold| hold.last + 1 >= run.frame);
    let keys = Vec::from_iter(held.map(|hold| hold.key.to_string().to_uppercase()));
    let seconds = counted((run.frame as usize).div_ceil(60), "second");
    match () {
        () if run.frame <= 1 => "as it starts".into(),
        () if run
            .script
            .clicks
            .iter()
            .any(|click| click.frame == run.frame) =>
        {
            "at a click".into()
        }
        () if keys.is_empty() => format!("within {seconds}"),
        () => format!("within {seconds}, with {} held", keys.join(" and ")),
    }
}

impl Suspect {
    /// `file` is its place among the program's files.
    pub(super) fn of_oddity(oddity: Oddity, file: usize) -> Self {
        Self {
            file,
            why: oddity.place.words,
            is_often_harmless: oddity.may_be_an_effect,
            experiment: oddity.run,
            ..Self::new(oddity.slip, oddity.place.line, oddity.what, String::new())
        }
    }
}

impl Finding {
    pub(super) fn of_fault(
        fault: &Fault,
        source: &str,
        experiment: Experiment,
        is_ignored: bool,
    ) -> Self {
        let crashes = format!(
            "The game crashes {}. {}",
            occasion(&experiment),
            gist(fault, source)
        );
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
            FaultKind::Crash => (Kind::Crash, "crash", &*crashes),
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
                plain_words(fault, source)
            ),
            exception: (fault.kind == FaultKind::Crash).then(|| fault.class.clone()),
            is_sure: true,
            experiment,
            mended: None,
        }
    }

    /// Adds the lines that made what a crash stumbled on.
    pub(super) fn caused_by(mut self, causes: &[Place]) -> Self {
        for cause in causes {
            self.why = format!("{} {}", self.why, cause.words);
            self.near
                .extend((cause.file == self.file).then_some(cause.line));
        }
        self.near.sort_unstable();
        self.near.dedup();
        self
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
    /// Each with its file.
    pub likely_lines: Vec<(String, usize)>,
}

impl Placed {
    /// `files` has the main one first. `has_more` says that another failure is left once this is mended.
    pub fn into_finding(
        self,
        goal: &Goal,
        check: &Checkpoint,
        files: &[(String, String)],
        has_more: bool,
    ) -> Finding {
        let what = goal.sentence(check, &self.symptom);
        let mended_at = self.repair.as_ref().map(|it| match it.edit.slip {
            Slip::NeverCalled(Some(defined)) => (it.file.clone(), defined),
            _ => (it.file.clone(), it.edit.spot.line),
        });
        let last_line = (files[0].0.clone(), files[0].1.lines().count().max(1));
        let (file, line) = (mended_at.or(self.likely_lines.first().cloned())).unwrap_or(last_line);
        let source = files.iter().find(|it| it.0 == file).map_or("", |it| &it.1);
        let natural = self.repair.as_ref().filter(|it| it.is_natural());
        // Many a wrong edit gets past one teacher's few checks.
        let proof = natural.filter(|it| it.is_proof() && !check.is_own);
        let why = match (natural, &self.repair) {
            (Some(repair), _) if proof.is_some() => repair.edit.hint(),
            (Some(repair), _) if has_more && !repair.is_complete => {
                format!("Look near line {line}. A change there helps, but there is more to mend.")
            }
            (_, Some(_)) => format!("Look near line {line}. A change there helps."),
            _ if self.seems_unwritten => format!(
                "This may not be written yet. If you have written it, look near line {line}."
            ),
            _ => format!(
                "platlab is not sure which line causes this, or whether it is written yet. Look near line {line}."
            ),
        };
        let others = self
            .likely_lines
            .iter()
            .filter(|it| it.0 == file && proof.is_none());
        let others = &Vec::from_iter(others.map(|it| it.1));
        Finding {
            kind: Kind::Checkpoint,
            slip: format!("{}/{}", check.id, self.symptom.kind),
            what,
            file,
            near: near(line, others, source),
            line,
            why,
            exception: None,
            is_sure: proof.is_some(),
            experiment: self.symptom.experiment,
            mended: self
                .repair
                .filter(|repair| repair.is_natural() && !check.is_own)
                .map(|repair| (repair.program, repair.experiment)),
        }
    }
}
