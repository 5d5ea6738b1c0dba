//! Looking for the line behind each failure that stands.

use std::collections::VecDeque;

use super::cure::{RepairSearch, TrialOutcome, WantedCure};
use super::findings::Placed;
use super::judge::{Judge, Standing, is_platformer};
use crate::checks::{Checkpoint, Focus, Symptom};
use crate::lab::Lab;
use crate::search::{Hints, Recording, Search, Seed};
use pgzero::Program;
use python::Target;

/// For all the searches together, and then for the first and for each of the others.
const MOST_STEPS: u64 = 220_000_000;
const STEPS_FOR_THE_FIRST: u64 = 150_000_000;
const STEPS_FOR_ANOTHER: u64 = 40_000_000;
const MOST_UNWRITTEN_TRIED: usize = 3;
const FRAMES_TO_BEGIN: u64 = 20;

enum PlacingPhase {
    Recording(Box<Recording>),
    Searching(Box<RepairSearch>),
}

pub struct Placing {
    pub judge: Judge,
    /// Lines that look wrong for another reason.
    suspects: Vec<(String, usize)>,
    waiting: VecDeque<usize>,
    search: Option<(usize, PlacingPhase)>,
    stop_at: u64,
    pub placed: Vec<Placed>,
    /// The failures that go when an earlier one is mended.
    pub cured: Vec<usize>,
}

impl Placing {
    pub fn new(judge: Judge, suspects: Vec<(String, usize)>) -> Self {
        Self {
            waiting: failures(&judge),
            stop_at: judge.lab.scene.meter.used()
                + if judge.goal.features.is_some() {
                    MOST_STEPS
                } else {
                    STEPS_FOR_THE_FIRST
                },
            judge,
            suspects,
            search: None,
            placed: Vec::new(),
            cured: Vec::new(),
        }
    }

    /// Tries one edit, and says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        match self.search.take() {
            Some((failed, PlacingPhase::Searching(mut search))) => match search.advance() {
                true => self.search = Some((failed, PlacingPhase::Searching(search))),
                false => self.conclude(failed, Some(*search)),
            },
            Some((failed, PlacingPhase::Recording(mut recording))) => {
                let phase = match recording.advance() {
                    true => PlacingPhase::Recording(recording),
                    false => PlacingPhase::Searching(Box::new(self.search_for(failed, *recording))),
                };
                self.search = Some((failed, phase));
            }
            None => {
                let Some(failed) = self.waiting.pop_front() else {
                    return false;
                };
                match self.recording_of(failed) {
                    Some(it) => self.search = Some((failed, PlacingPhase::Recording(Box::new(it)))),
                    None => self.conclude(failed, None),
                }
            }
        }
        true
    }

    fn symptom(&self, index: usize) -> Option<&Symptom> {
        self.judge.verdicts[index].as_ref()?.symptom()
    }

    fn may_be_unwritten(&self, index: usize) -> bool {
        let judge = &self.judge;
        judge.outcome(index) == TrialOutcome::Absent
            && !judge.goal.is_required(&judge.suite.checks[index])
    }

    /// Neither it nor any later feature shows a sign, as in work that stops here.
    fn is_where_the_work_stops(&self, index: usize) -> bool {
        let mut later = self
            .judge
            .outcomes()
            .into_iter()
            .zip(&self.judge.suite.checks)
            .skip(index);
        self.judge.outcome(index) == TrialOutcome::Absent
            && later.all(|(outcome, check)| {
                check.is_extra || matches!(outcome, TrialOutcome::Absent | TrialOutcome::NotSure)
            })
    }

    fn steps_for(&self, failed: usize) -> u64 {
        let judge = &self.judge;
        let is_likely = judge.is_the_courses() && !self.may_be_unwritten(failed);
        let steps = match () {
            () if judge.goal.skips_search => 0,
            () if !self.placed.is_empty() && self.is_where_the_work_stops(failed) => 0,
            () if self.placed.is_empty() && is_likely => STEPS_FOR_THE_FIRST,
            () => STEPS_FOR_ANOTHER,
        };
        steps.min(self.stop_at.saturating_sub(judge.lab.scene.meter.used()))
    }

    fn recording_of(&self, failed: usize) -> Option<Recording> {
        let (scene, run) = (&self.judge.lab.scene, &self.symptom(failed)?.experiment);
        let program = Program {
            computer: scene.game.computer(),
            ..(*scene.program).clone()
        };
        // With no stage, only an edit makes a failure a finding.
        (self.steps_for(failed) > 0 || self.judge.goal.features.is_some()).then_some(())?;
        Recording::new(&program, run.clone(), &scene.meter).ok()
    }

    fn search_for(&self, failed: usize, recording: Recording) -> RepairSearch {
        let judge = &self.judge;
        let checks = judge.suite.checks.iter();
        let wanted = WantedCure {
            suite: judge.suite.clone(),
            failed,
            before: judge.outcomes(),
            is_played: judge.verdicts.iter().map(Option::is_some).collect(),
            passed_runs: judge
                .verdicts
                .iter()
                .map(|it| it.as_ref()?.passing_run().cloned())
                .collect(),
            required: checks.map(|check| judge.goal.is_required(check)).collect(),
            may_be_unwritten: self.may_be_unwritten(failed),
            began_well: self.symptom(failed).is_some_and(|it| {
                !it.is_missing
                    && it.experiment.frame > judge.lab.scene.game.frame() + FRAMES_TO_BEGIN
            }),
            patience: judge.patience(),
            most_steps: self.steps_for(failed),
        };
        let symptom = self.symptom(failed);
        let hints = Hints {
            suspects: self.suspects.clone(),
            wrong_numbers: symptom.map_or(Vec::new(), |it| it.wrong_numbers.clone()),
            first_frame: None,
            skips_edits: wanted.most_steps == 0,
        };
        let seeds = seeds(&recording, &judge.suite.checks[failed], &judge.lab);
        let search = Search::new(recording, &seeds, &hints);
        RepairSearch::new(search, wanted, judge.lab.clone())
    }

    /// In a game that may be somebody's own design, or unfinished, only a repair proves a slip.
    fn conclude(&mut self, failed: usize, search: Option<RepairSearch>) {
        let judge = &self.judge;
        let (repair, likely_lines) = search
            .map(|it| (it.best, it.search.likely_lines()))
            .unwrap_or_default();
        let is_proved = repair.as_ref().is_some_and(|repair| {
            repair.is_natural()
                && (repair.is_complete || !self.may_be_unwritten(failed) && judge.is_bare())
                && (judge.is_bare() || is_platformer(&judge.suite, &repair.outcomes))
        });
        let symptom = self
            .symptom(failed)
            .filter(|_| is_proved || judge.goal.features.is_some());
        let Some(symptom) = symptom.cloned() else {
            return;
        };
        let is_cured = |index: usize| {
            repair
                .as_ref()
                .is_some_and(|it| it.outcomes[index] == TrialOutcome::Passed)
        };
        let (cured, left): (Vec<_>, Vec<_>) = self.waiting.iter().partition(|&&it| is_cured(it));
        let seems_unwritten = self.is_where_the_work_stops(failed);
        self.cured.extend(cured);
        self.waiting = left.into();
        self.placed.push(Placed {
            checkpoint: failed,
            symptom,
            seems_unwritten,
            repair,
            likely_lines,
        });
    }
}

/// Those worth a search. With no stage, a feature with no sign may still be a slip.
fn failures(judge: &Judge) -> VecDeque<usize> {
    let could_be = judge
        .lab
        .cast
        .as_ref()
        .is_some_and(|it| !it.tiles.is_empty() && it.keys != [None; 2]);
    if judge.goal.features.is_none() && !judge.is_the_courses() && !could_be {
        return VecDeque::new();
    }
    let outcomes = judge.outcomes();
    let last_sign = outcomes
        .iter()
        .rposition(|it| matches!(it, TrialOutcome::Passed | TrialOutcome::Broken));
    let mut failures: Vec<usize> = Vec::new();
    for (index, check) in judge.suite.checks.iter().enumerate() {
        let Standing::Failed(symptom) = judge.standing(index) else {
            continue;
        };
        let is_next_step = failures.last().is_none_or(|&last| Some(last) < last_sign);
        let may_be_a_slip =
            judge.goal.features.is_none() && is_next_step && failures.len() < MOST_UNWRITTEN_TRIED;
        if !symptom.is_missing || judge.goal.is_required(check) || may_be_a_slip && !check.is_extra
        {
            failures.push(index);
        }
    }
    // An extra waits until the rest is mended.
    let is_an_extra = |&index: &usize| {
        judge.suite.checks[index].is_extra && !judge.goal.is_required(&judge.suite.checks[index])
    };
    if judge.goal.features.is_some() && !failures.iter().all(is_an_extra) {
        failures.retain(|index| !is_an_extra(index));
    }
    failures.into()
}

/// What the check looked at, of whom it is about.
fn seeds(recording: &Recording, check: &Checkpoint, lab: &Lab) -> Vec<Seed> {
    let (game, subject) = (&recording.game, recording.run.subject);
    let figures = lab.cast.iter().flat_map(|cast| check.party.of(cast));
    let things = subject
        .into_iter()
        .chain(figures.filter_map(|it| it.value_in(game)));
    let parts: &[&str] = match check.focus {
        Focus::Across => &["x"],
        Focus::Down => &["y"],
        Focus::Both | Focus::Drawing => &["x", "y"],
        Focus::Looks => &["flip_x", "image"],
    };
    let mut seeds = Vec::new();
    for thing in things {
        let names = parts
            .iter()
            .filter_map(|&it| Some((it, game.machine().find_name(it)?)));
        seeds.extend(
            names.map(|(text, name)| Seed::Held(Target::Attribute(thing, name), text.into())),
        );
    }
    if check.focus == Focus::Drawing || seeds.is_empty() {
        seeds.extend(["Actor", "draw", "blit"].map(Seed::Uses));
    }
    seeds
}
