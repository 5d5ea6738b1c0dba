//! Playing a suite's checks on one program, one at a time and in slices.

use std::rc::Rc;

use super::library::{variable, workshop};
use super::roles;
use super::suite::{Suite, described};
use super::trial::CheckedRun;
use crate::lab::{Experiment, Figure, Lab, Trial};
use python::{Fault, FaultKind, Limit, Machine, Progress, Value};

pub const OUT_OF_TIME: &str =
    "The game does so much in each frame that platlab ran out of time. Play it yourself.";

#[derive(Clone)]
pub struct Symptom {
    /// A stage file can reword it under this name.
    pub kind: String,
    pub words: String,
    /// What stands for `{n}` in the words.
    pub amount: f64,
    /// There is no sign of the feature, which may only mean that it is not written yet.
    pub is_missing: bool,
    pub experiment: Experiment,
    /// Numbers in the program that would be right as the second.
    pub wrong_numbers: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub enum Verdict {
    /// With a run that shows what should happen.
    Passed(Experiment),
    Failed(Symptom),
    Crashed(Box<Fault>, Experiment),
    /// Why, and what would settle it.
    NotSure(String),
}

impl Verdict {
    pub fn is_passed(&self) -> bool {
        matches!(self, Self::Passed(_))
    }

    pub fn is_out_of_time(&self) -> bool {
        matches!(self, Self::NotSure(why) if why == OUT_OF_TIME)
    }

    pub fn passing_run(&self) -> Option<&Experiment> {
        match self {
            Self::Passed(run) => Some(run),
            _ => None,
        }
    }

    pub fn symptom(&self) -> Option<&Symptom> {
        match self {
            Self::Failed(symptom) => Some(symptom),
            _ => None,
        }
    }
}

pub struct Examiner {
    pub lab: Rc<Lab>,
    machine: Machine,
}

impl Examiner {
    /// A frame of more steps than `patience` is given up.
    pub fn new(suite: &Suite, lab: Rc<Lab>, patience: u64) -> Self {
        let mut machine = suite.machine.clone();
        machine.refill();
        let shared = workshop(&mut machine);
        (shared.lab, shared.patience) = (Some(lab.clone()), patience);
        // Without its roles a check stops at a name that is missing, and is not sure.
        roles::fill(&mut machine, &lab).ok();
        Self { lab, machine }
    }

    /// The check and the game together may take `most_steps`.
    pub fn begin(&mut self, check: usize, most_steps: u64) {
        self.machine.refill_with(most_steps as i64);
        let run = variable(&self.machine, "platlab", "_run");
        self.machine.start_call(run, &[check.into()]).ok();
    }

    /// Works for about this many steps.
    pub fn advance(&mut self, slice: u64) -> Option<Verdict> {
        let meter = &self.lab.scene.meter;
        let (left, used) = (self.machine.steps_left(), meter.used());
        let progress = self.machine.run(slice.min(i64::MAX as u64) as i64);
        let spent = (left - self.machine.steps_left()).max(0) as u64;
        meter.add(spent.saturating_sub(meter.used() - used));
        self.machine.take_printed();
        match progress {
            Ok(Progress::Done(outcome)) => self
                .verdict(outcome)
                .or_else(|| Some(Verdict::NotSure("This check gave no answer.".into()))),
            Ok(_) => None,
            Err(fault) if fault.kind == FaultKind::Limit(Limit::Steps) => {
                Some(Verdict::NotSure(OUT_OF_TIME.into()))
            }
            Err(fault) => Some(Verdict::NotSure(format!(
                "The check itself stops, at {}",
                described(&fault)
            ))),
        }
    }

    /// A whole check at once.
    pub fn play(&mut self, check: usize, most_steps: u64) -> Verdict {
        self.begin(check, most_steps);
        loop {
            if let Some(verdict) = self.advance(u64::MAX) {
                return verdict;
            }
        }
    }

    fn trial(&self, game: Value) -> Option<&Trial> {
        self.machine.native(game).map(|run: &CheckedRun| &run.trial)
    }

    /// `outcome` is what `_run` in `lib/platlab.py` gives.
    fn verdict(&mut self, outcome: Value) -> Option<Verdict> {
        if let Some(trial) = self.trial(outcome) {
            return Some(Verdict::Passed(trial.experiment.clone()));
        }
        let machine = &self.machine;
        let part = |name| machine.peek_attribute(outcome, name);
        let Some(trial) = part("game").and_then(|game| self.trial(game)) else {
            let words = self.machine.aside(|machine| machine.str(outcome));
            return words.ok().map(Verdict::NotSure);
        };
        let Some(kind) = part("kind") else {
            let fault = Box::new(trial.game.fault()?.clone());
            return Some(Verdict::Crashed(fault, trial.experiment.clone()));
        };
        let mut experiment = trial
            .experiment
            .clone()
            .until(part("frame")?.as_number()? as u64);
        if let Some(subject) = machine.native::<Figure>(part("about")?) {
            experiment.subject = subject.value_in(&trial.game);
        }
        let pair = |&pair: &Value| match machine.sequence(pair)? {
            [wrong, right] => wrong.as_number().zip(right.as_number()),
            _ => None,
        };
        Some(Verdict::Failed(Symptom {
            kind: machine.text(kind)?.into(),
            words: machine.text(part("words")?)?.into(),
            amount: part("n")?.as_number()?,
            is_missing: part("is_missing")? == Value::True,
            experiment,
            wrong_numbers: machine
                .sequence(part("wrong_numbers")?)?
                .iter()
                .filter_map(pair)
                .collect(),
        }))
    }
}
