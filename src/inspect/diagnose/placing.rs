//! Looking for the line behind each failure that stands.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::findings::Placed;
use super::judge::{Judge, Standing, is_platformer};
use super::repair::{RepairSearch, Spectrum, TrialOutcome, WantedCure};
use crate::checks::{Examiner, Party, Symptom};
use crate::lab::{Experiment, FRAME_SLICE, Lab};
use crate::outline::Outline;
use pgzero::{Program, Status};
use python::Value;

/// For all the searches together, and then for the first and for each of the others.
const MOST_STEPS: u64 = 150_000_000;
const STEPS_FOR_THE_FIRST: u64 = 100_000_000;
const STEPS_FOR_ANOTHER: u64 = 40_000_000;
/// An observer makes a run several times slower.
const STEPS_WATCHED: u64 = 4_000_000;
const MOST_UNWRITTEN_TRIED: usize = 3;
/// The checks that show which lines he needs for each thing that he does. The first two are his routine.
const TELLING: [&str; 12] = [
    "walk", "fall", "player", "stop", "land", "jump", "air", "head", "walls", "edges", "pit",
    "hurt",
];

pub struct Placing {
    pub judge: Judge,
    /// Lines that look wrong for another reason.
    suspects: Vec<usize>,
    waiting: VecDeque<usize>,
    search: Option<(usize, RepairSearch)>,
    stop_at: u64,
    pub placed: Vec<Placed>,
    /// The failures that go when an earlier one is mended.
    pub cured: Vec<usize>,
}

impl Placing {
    pub fn new(judge: Judge, suspects: Vec<usize>) -> Self {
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
            Some((failed, mut search)) => match search.advance() {
                true => self.search = Some((failed, search)),
                false => self.conclude(failed, Some(search)),
            },
            None => {
                let Some(failed) = self.waiting.pop_front() else {
                    return false;
                };
                match self.search_for(failed) {
                    Some(search) => self.search = Some((failed, search)),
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

    fn search_for(&self, failed: usize) -> Option<RepairSearch> {
        let (judge, symptom) = (&self.judge, self.symptom(failed)?);
        let program = Program {
            computer: judge.lab.scene.game.computer(),
            ..(*judge.lab.scene.program).clone()
        };
        let checks = judge.suite.checks.iter();
        let wanted = WantedCure {
            suite: judge.suite.clone(),
            failed,
            before: judge.outcomes(),
            is_played: judge.verdicts.iter().map(Option::is_some).collect(),
            required: checks.map(|check| judge.goal.is_required(check)).collect(),
            may_be_unwritten: self.may_be_unwritten(failed),
            wrong_numbers: symptom.wrong_numbers.clone(),
            suspects: self.suspects.clone(),
            patience: judge.patience(),
            most_steps: self.steps_for(failed),
        };
        // With no stage, only an edit makes a failure a finding.
        (wanted.most_steps > 0 || judge.goal.features.is_some()).then_some(())?;
        let (spectrum, watched) = self.watch_lines(&program, failed, &symptom.experiment)?;
        let tree = python::parse(&program.source).ok()?;
        let outline = Outline::new(&program.source, &tree.body);
        RepairSearch::new(&program, &outline, wanted, &spectrum.borrow(), watched)
    }

    /// Plays the player's checks again, to see which lines each needs. The failed one has an examiner of its
    /// own, so that it takes nothing ready-made from the others.
    fn watch_lines(
        &self,
        program: &Program,
        failed: usize,
        run: &Experiment,
    ) -> Option<(Rc<RefCell<Spectrum>>, Rc<Lab>)> {
        let (judge, suite) = (&self.judge, &self.judge.suite);
        let telling = Vec::from_iter(TELLING.iter().filter_map(|id| suite.place_of(id)));
        let is_about_skeletons = suite.checks[failed].party == Party::Skeletons;
        let spectrum = Spectrum::new(
            suite.checks.len(),
            [telling[0], telling[1]],
            is_about_skeletons,
        );
        let spectrum = Rc::new(RefCell::new(spectrum));
        let scene = judge
            .lab
            .scene
            .of_another(program, u64::MAX, Some(spectrum.clone()))?;
        spectrum.borrow_mut().is_paused = true;
        let lab = Lab::open(scene, judge.goal.pointers.player.as_deref());
        spectrum.borrow_mut().resume(skeletons_and_holders(&lab));

        let examiner = || Examiner::new(suite, lab.clone(), judge.patience());
        let mut shared = examiner();
        for (place, &index) in telling.iter().enumerate() {
            let is_played = judge.verdicts[index].is_some();
            let tells = place < 2
                || is_played && (index < failed || judge.outcome(index) == TrialOutcome::Passed);
            if tells && index != failed {
                spectrum.borrow_mut().playing = Some(index);
                shared.play(index, STEPS_WATCHED);
            }
        }
        spectrum.borrow_mut().playing = Some(failed);
        examiner().play(failed, 4 * STEPS_WATCHED);
        let mut game = lab.scene.game.clone();
        let stop_at = lab.scene.meter.used() + 4 * STEPS_WATCHED;
        for frame in game.frame() + 1..=run.frame {
            spectrum.borrow_mut().frames_left = Some(run.frame - frame);
            let inputs = run.prepare(&mut game, frame);
            game.begin_frame(&inputs);
            if lab.scene.meter.run(&mut game, FRAME_SLICE) != Ok(Status::Done)
                || lab.scene.meter.used() > stop_at
            {
                break;
            }
        }
        Some((spectrum, lab))
    }

    /// In a game that may be somebody's own design, or unfinished, only a repair proves a slip.
    fn conclude(&mut self, failed: usize, search: Option<RepairSearch>) {
        let judge = &self.judge;
        let (repair, likely_lines) = search
            .map(|it| (it.best, it.likely_lines))
            .unwrap_or_default();
        let is_proved = repair.as_ref().is_some_and(|repair| {
            (repair.is_complete || !self.may_be_unwritten(failed) && judge.is_bare())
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

/// Each skeleton's Actor, and the objects that have one as an attribute.
fn skeletons_and_holders(lab: &Lab) -> Vec<Value> {
    let machine = lab.scene.game.machine();
    let skeletons = lab.cast.iter().flat_map(|cast| &cast.skeletons);
    let is_one = |value: Value| skeletons.clone().any(|it| it.value() == Some(value));
    let holds_one = |it: Value| machine.own_attributes(it).iter().any(|part| is_one(part.1));
    let mut objects = machine.live_objects();
    objects.retain(|&object| is_one(object) || holds_one(object));
    objects
}
