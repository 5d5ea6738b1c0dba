//! Playing the checkpoints on a program, and deciding which failure, if any, is a slip.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::checkpoints::{CHECKPOINTS, index_of, is_thrown_about};
use super::experiment::Experiment;
use super::findings::Placed;
use super::goal::Goal;
use super::lab::Lab;
use super::lab::area::Way;
use super::meter::{FRAME_SLICE, Meter};
use super::repair::{RepairSearch, Spectrum, TrialOutcome, WantedCure};
use super::report::{CheckMark, CheckRow};
use super::verdict::{Shortfall, Symptom, Verdict};
use crate::outline::Outline;
use pgzero::{Program, Status, ZeroGame};
use python::{Fault, FaultKind};

/// For the whole of a check that places a failure. It keeps that under three seconds.
const CHECK_STEPS: u64 = 82_000_000;
/// For finding out whether a feature with no sign is only unwritten.
const UNWRITTEN_STEPS: u64 = 40_000_000;
/// In lines. A longer game that does not play like the course's is somebody's own.
const LONGEST_LESSON: usize = 250;
/// Long experiments that use only what those before them did.
const NEED_NO_NEW_LINES: [&str; 3] = ["cap", "platforms", "ledge"];
const COURSE_WORDS: [&str; 7] = [
    "MOVE_SPEED",
    "MAX_FALL",
    "START_POS",
    "TILE_W",
    "platform1",
    "def overlaps",
    "def ground_at",
];

pub struct Judge {
    program: Program,
    goal: Goal,
    meter: Meter,
    /// None if the program has nothing to experiment on.
    lab: Option<Lab>,
    spectrum: Rc<RefCell<Spectrum>>,
    /// Lines that look wrong for another reason.
    suspects: Vec<usize>,
    verdicts: Vec<Verdict>,
    /// A long frame, which is played on to see whether it ever ends.
    stalled: Option<(ZeroGame, Experiment)>,
    /// The failures still to be looked into.
    waiting: VecDeque<usize>,
    search: Option<(usize, RepairSearch)>,
    pub placed: Option<Placed>,
    pub crash: Option<(Fault, Experiment)>,
}

fn is_platformer(outcomes: &[TrialOutcome]) -> bool {
    let is_there = |id| {
        matches!(
            outcomes.get(index_of(id)),
            Some(TrialOutcome::Passed | TrialOutcome::Broken)
        )
    };
    is_there("walk")
        && is_there("fall")
        && outcomes.get(index_of("land")) == Some(&TrialOutcome::Passed)
}

impl Judge {
    pub fn new(program: &Program, goal: &Goal, meter: &Meter, suspects: Vec<usize>) -> Self {
        Self {
            lab: Lab::open(program, meter, None),
            program: program.clone(),
            goal: goal.clone(),
            meter: meter.clone(),
            spectrum: Rc::default(),
            suspects,
            verdicts: Vec::new(),
            stalled: None,
            waiting: VecDeque::new(),
            search: None,
            placed: None,
            crash: None,
        }
    }

    fn outcomes(&self) -> Vec<TrialOutcome> {
        self.verdicts.iter().map(TrialOutcome::of).collect()
    }

    fn is_asked(&self, index: usize) -> bool {
        self.goal
            .asked
            .as_ref()
            .is_none_or(|ids| ids.contains(&CHECKPOINTS[index].id))
    }

    fn is_required(&self, index: usize) -> bool {
        self.goal.asked.is_some() && self.is_asked(index) && !CHECKPOINTS[index].is_optional
    }

    /// It was asked for as a stage, has the course's names, or is one walker in an empty window.
    fn is_a_lessons(&self) -> bool {
        let has_names = COURSE_WORDS
            .iter()
            .filter(|word| self.program.source.contains(**word))
            .count()
            >= 3;
        let is_bare = self.lab.as_ref().is_some_and(|lab| {
            let cast = lab.cast();
            let has_keys = Way::BOTH.iter().all(|&way| cast.key(way).is_some());
            let is_alone =
                cast.tiles.is_empty() && cast.others.is_empty() && cast.player.image.is_some();
            has_keys
                && is_alone
                && lab.trial().game.window().strokes().len() <= 1
                && cast.spare_keys.len() <= 1
        });
        self.goal.asked.is_some() || has_names || is_bare
    }

    pub fn is_the_courses(&self) -> bool {
        self.is_a_lessons() || is_platformer(&self.outcomes()) || self.placed.is_some()
    }

    /// Does one checkpoint or tries one edit, and says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let Some(lab) = &self.lab else {
            return false;
        };
        if let Some(checkpoint) = CHECKPOINTS.get(self.verdicts.len()) {
            self.verdicts.push((checkpoint.play)(lab));
            if self.verdicts.len() == CHECKPOINTS.len() {
                self.waiting = self.failures();
                self.stalled = lab.stalled().filter(|_| self.is_the_courses());
            }
            return true;
        }
        if let Some((mut game, experiment)) = self.stalled.take() {
            match self.meter.run(&mut game, FRAME_SLICE) {
                Ok(Status::Paused) => self.stalled = Some((game, experiment)),
                Err(fault) if matches!(fault.kind, FaultKind::Limit(_)) => {
                    self.crash = Some((*fault, experiment));
                }
                _ => {}
            }
            return self.crash.is_none();
        }
        if let Some((_, search)) = &mut self.search {
            if !search.advance() {
                self.conclude();
            }
            return true;
        }
        let next = self.waiting.pop_front();
        next.inspect(|&failed| self.look_into(failed)).is_some()
    }

    /// Up to the first that is surely a failure, with the missing features before it that may be slips.
    fn failures(&self) -> VecDeque<usize> {
        let outcomes = self.outcomes();
        let could_be = |lab: &Lab| {
            self.program.source.lines().count() <= LONGEST_LESSON
                && !lab.cast().tiles.is_empty()
                && Way::BOTH.iter().any(|&way| lab.cast().key(way).is_some())
        };
        let has_menu = |lab: &Lab| lab.trial().game.hooks().contains(&"on_mouse_down");
        if !self.is_the_courses()
            && !self
                .lab
                .as_ref()
                .is_some_and(|lab| could_be(lab) && !has_menu(lab))
        {
            return VecDeque::new();
        }
        let last_sign = outcomes
            .iter()
            .rposition(|outcome| matches!(outcome, TrialOutcome::Passed | TrialOutcome::Broken))
            .unwrap_or(0);
        let mut failures = VecDeque::new();
        for index in (0..outcomes.len()).filter(|&index| self.is_asked(index)) {
            let is_next_step = failures.back().is_none_or(|&last| last < last_sign);
            match outcomes[index] {
                TrialOutcome::Absent if !self.is_required(index) => {
                    let may_be_a_slip = self.goal.asked.is_none()
                        && !CHECKPOINTS[index].is_optional
                        && is_next_step;
                    failures.extend(Some(index).filter(|_| may_be_a_slip && failures.len() < 3));
                }
                TrialOutcome::Absent | TrialOutcome::Broken => {
                    failures.push_back(index);
                    break;
                }
                TrialOutcome::NotSure if index == index_of("walk") && self.is_a_lessons() => {
                    failures.push_back(index)
                }
                TrialOutcome::Passed | TrialOutcome::NotSure => {}
            }
        }
        failures
    }

    /// If he cannot even be watched walking, something may be throwing him about.
    fn symptom(&self, index: usize) -> Option<Symptom> {
        match &**self.verdicts[index].as_ref().err()? {
            Shortfall::Absent(symptom) | Shortfall::Broken(symptom) => Some(symptom.clone()),
            Shortfall::NotSure => Some(is_thrown_about(self.lab.as_ref()?)),
            Shortfall::Crash(..) => None,
        }
    }

    fn may_be_unwritten(&self, index: usize) -> bool {
        match TrialOutcome::of(&self.verdicts[index]) {
            TrialOutcome::Absent => !self.is_required(index),
            outcome => outcome == TrialOutcome::NotSure,
        }
    }

    fn is_where_the_work_stops(&self, index: usize) -> bool {
        let outcomes = self.outcomes();
        let mut later = outcomes.iter().zip(&CHECKPOINTS).skip(index);
        outcomes[index] == TrialOutcome::Absent
            && later.all(|(outcome, checkpoint)| {
                checkpoint.is_optional
                    || matches!(outcome, TrialOutcome::Absent | TrialOutcome::NotSure)
            })
    }

    fn look_into(&mut self, failed: usize) {
        if let Some(Shortfall::Crash(fault, experiment)) = self.verdicts[failed]
            .as_ref()
            .err()
            .map(|failure| &**failure)
        {
            self.crash = Some((fault.clone(), experiment.clone()));
            return;
        }
        let (Some(symptom), Ok(tree)) = (self.symptom(failed), python::parse(&self.program.source))
        else {
            return;
        };
        let may_be_unwritten = self.may_be_unwritten(failed);
        let has_later_signs = self.outcomes()[failed..].contains(&TrialOutcome::Passed);
        let is_likely = self.is_the_courses()
            && (!may_be_unwritten || has_later_signs && self.waiting.is_empty());
        let wanted = WantedCure {
            failed,
            before: self.outcomes(),
            required: (0..CHECKPOINTS.len())
                .map(|index| self.is_required(index))
                .collect(),
            may_be_unwritten,
            wrong_numbers: symptom.wrong_numbers,
            suspects: self.suspects.clone(),
            most_steps: match (self.goal.searches, is_likely) {
                (false, _) => 0,
                (true, true) => {
                    (CHECK_STEPS.saturating_sub(self.meter.used())).max(CHECK_STEPS / 2)
                }
                (true, false) => UNWRITTEN_STEPS,
            },
        };
        let Some(watched) = self.watch_lines(failed, &symptom.experiment) else {
            return;
        };
        let outline = Outline::new(&self.program.source, &tree.body);
        let search = RepairSearch::new(
            &self.program,
            &outline,
            wanted,
            &self.spectrum.borrow(),
            &watched,
            &self.meter,
        );
        self.search = Some((failed, search));
    }

    /// Plays the player's checkpoints again, to see which lines each needs. The failed one has a lab of
    /// its own, so that it takes nothing ready-made from the others.
    fn watch_lines(&self, failed: usize, experiment: &Experiment) -> Option<Lab> {
        let skeletons = self.lab.as_ref()?.skeletons_and_holders();
        self.spectrum.replace(Spectrum::new(failed, skeletons));
        let open = || {
            self.spectrum.borrow_mut().playing = None;
            Lab::open(&self.program, &self.meter, Some(self.spectrum.clone()))
        };
        let (shared, own) = (open()?, open()?);
        for (index, checkpoint) in CHECKPOINTS.iter().enumerate() {
            let is_telling = !checkpoint.is_about_skeletons()
                && !NEED_NO_NEW_LINES.contains(&checkpoint.id)
                && (index < failed || self.verdicts[index].is_ok() || checkpoint.id == "fall");
            if index == failed || is_telling {
                self.spectrum.borrow_mut().playing = Some(index);
                (checkpoint.play)(if index == failed { &own } else { &shared }).ok();
            }
        }
        self.spectrum.borrow_mut().playing = Some(failed);
        let mut game = own.trial().game;
        for frame in 2..=experiment.frame {
            self.spectrum.borrow_mut().frames_left = Some(experiment.frame - frame);
            let inputs = experiment.prepare(&mut game, frame);
            game.begin_frame(&inputs);
            if self.meter.run(&mut game, FRAME_SLICE) != Ok(Status::Done) {
                break;
            }
        }
        Some(own)
    }

    /// In a game that may be somebody's own design, or unfinished, only a repair proves a slip.
    fn conclude(&mut self) {
        let Some((checkpoint, search)) = self.search.take() else {
            return;
        };
        let is_proved = search.best.as_ref().is_some_and(|repair| {
            let is_enough = repair.is_complete || !self.may_be_unwritten(checkpoint);
            is_enough && (self.is_a_lessons() || is_platformer(&repair.outcomes))
        });
        let is_plain = self.is_a_lessons() && !self.may_be_unwritten(checkpoint);
        if let Some(symptom) = self.symptom(checkpoint).filter(|_| is_proved || is_plain) {
            self.placed = Some(Placed {
                checkpoint,
                symptom,
                seems_unwritten: self.is_where_the_work_stops(checkpoint),
                repair: search.best,
                likely_lines: search.likely_lines,
            });
            self.waiting.clear();
        }
    }

    /// `is_done` is false while the check goes on.
    pub fn rows(&self, is_done: bool) -> Vec<CheckRow> {
        let failed = self.placed.as_ref().map(|placed| placed.checkpoint);
        let outcomes = self.outcomes();
        let mark = |index: usize| match outcomes.get(index) {
            _ if failed == Some(index) => CheckMark::Failed,
            Some(TrialOutcome::Passed) => CheckMark::Passed,
            _ if !is_done
                || self.crash.is_some()
                || failed.is_some_and(|failed| failed < index) =>
            {
                CheckMark::Waiting
            }
            Some(TrialOutcome::Absent) => CheckMark::NotYet,
            Some(TrialOutcome::NotSure)
                if outcomes[..index].contains(&TrialOutcome::Absent)
                    && !outcomes[index..].contains(&TrialOutcome::Passed) =>
            {
                CheckMark::NotYet
            }
            _ => CheckMark::NotSure,
        };
        let shown =
            (0..CHECKPOINTS.len()).filter(|&index| self.is_the_courses() && self.is_asked(index));
        shown
            .map(|index| self.goal.row(CHECKPOINTS[index].id, mark(index)))
            .collect()
    }
}
