//! Playing the checks on a program, and deciding which failures stand.

use std::collections::VecDeque;
use std::rc::Rc;

use super::cure::TrialOutcome;
use super::goal::Goal;
use super::report::{CheckMark, CheckRow};
use crate::checks::{Checkpoint, Examiner, OUT_OF_TIME, Suite, Symptom, Verdict};
use crate::lab::{Experiment, FRAME_SLICE, Lab};
use pgzero::paint::StandInSizes;
use pgzero::{Computer, Program};
use python::Fault;

/// For getting in, exploring and all the checks together.
const MOST_STEPS: u64 = 260_000_000;
/// More than a frame may take, so that a freeze is seen for what it is.
const STEPS_FOR_A_CHECK: u64 = 64_000_000;
const STEPS_FOR_A_RETRIAL: u64 = 12_000_000;

pub const OUTSIDE: &str =
    "platlab could not make him walk, and may not have got past a title or a menu.";
const DEPENDS_ON_SIZES: &str = "It depends on the sizes of the pictures. Add the images folder.";
const MAY_BE_MEANT: &str = "If that is not meant, choose a stage to check against.";
const CUTS: &str = "It passes where a Rect cuts fractions, as in Mu and pygame-ce. pygame 2.6 rounds them, and plays it differently.";

pub struct Judge {
    pub goal: Goal,
    pub suite: Rc<Suite>,
    pub lab: Rc<Lab>,
    examiner: Examiner,
    /// One for each of the suite's checks.
    pub verdicts: Vec<Option<Verdict>>,
    waiting: VecDeque<usize>,
    is_playing: bool,
    /// The other computers on which the failures are still to be tried, once they are known.
    retrials: Option<Vec<Computer>>,
    /// The failures that have been seen with other sizes too.
    repeated: Vec<usize>,
    pub notes: Vec<String>,
}

/// Where a check stands, once those that it needs are taken into account.
pub enum Standing<'a> {
    Passed,
    Failed(&'a Symptom),
    NotSure(&'a str),
    /// It is not played, one that it needs has failed, or it has nothing new to say.
    Hidden,
}

pub fn is_platformer(suite: &Suite, outcomes: &[TrialOutcome]) -> bool {
    let of = |id| suite.place_of(id).map(|place| outcomes[place]);
    matches!(
        of("walk"),
        Some(TrialOutcome::Passed | TrialOutcome::Broken)
    ) && [of("fall"), of("land")].contains(&Some(TrialOutcome::Passed))
}

impl Judge {
    pub fn new(goal: &Goal, suite: Rc<Suite>, lab: Rc<Lab>) -> Self {
        let asked = (0..suite.checks.len()).filter(|&it| goal.is_asked(&suite.checks[it]));
        Self {
            goal: goal.clone(),
            examiner: Examiner::new(&suite, lab.clone(), u64::MAX),
            verdicts: vec![None; suite.checks.len()],
            waiting: asked.collect(),
            is_playing: false,
            retrials: None,
            repeated: Vec::new(),
            notes: Vec::new(),
            suite,
            lab,
        }
    }

    /// Does a slice, and says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if let Some(&index) = self.waiting.front() {
            self.play(index);
            return true;
        }
        let mut retrials = self
            .retrials
            .take()
            .unwrap_or_else(|| self.other_computers());
        let next = retrials.pop();
        self.retrials = Some(retrials);
        match next {
            Some(computer) => self.try_failures_on(computer),
            None => self.doubt_what_was_not_repeated(),
        }
        next.is_some()
    }

    fn play(&mut self, index: usize) {
        let (lab, is_own) = (&self.lab, self.suite.checks[index].is_own);
        let steps_left = MOST_STEPS.saturating_sub(lab.scene.meter.used());
        let verdict = match () {
            () if self.is_playing => self.examiner.advance(FRAME_SLICE),
            () if lab.is_out_of_time && !is_own || steps_left == 0 => {
                Some(Verdict::NotSure(OUT_OF_TIME.into()))
            }
            () if lab.may_be_outside && !is_own => Some(Verdict::NotSure(OUTSIDE.into())),
            // The first check says that there is no player.
            () if lab.cast.is_none() && !is_own && index > 0 => {
                self.waiting.pop_front();
                return;
            }
            () => {
                self.examiner
                    .begin(index, steps_left.min(STEPS_FOR_A_CHECK));
                None
            }
        };
        self.is_playing = verdict.is_none();
        if let Some(verdict) = verdict {
            self.verdicts[index] = Some(verdict);
            self.waiting.pop_front();
        }
        if self.crash().is_some() {
            self.waiting.clear();
        }
    }

    /// In a game of another kind, picking the player up may do what no play can.
    pub fn crash(&self) -> Option<(&Fault, &Experiment)> {
        self.verdicts.iter().find_map(|verdict| match verdict {
            Some(Verdict::Crashed(fault, run)) if run.moves.is_empty() || self.is_the_courses() => {
                Some((&**fault, run))
            }
            _ => None,
        })
    }

    fn failed(&self) -> Vec<usize> {
        let has_failed = |&index: &usize| matches!(self.verdicts[index], Some(Verdict::Failed(_)));
        (0..self.verdicts.len()).filter(has_failed).collect()
    }

    /// What platlab had to guess about the pupil's own computer, guessed otherwise.
    fn other_computers(&self) -> Vec<Computer> {
        let game = &self.lab.scene.game;
        let own = game.computer();
        let sizes = StandInSizes::ALL.into_iter().map(Some);
        let sizes = sizes.filter(|&sizes| game.has_stand_ins() && sizes != own.sizes);
        let is_a_rect = self
            .lab
            .cast
            .as_ref()
            .is_some_and(|cast| cast.is_indirect() || !cast.player.is_actor());
        let cutting = is_a_rect.then_some(Computer {
            cuts_fractions: true,
            ..own
        });
        sizes
            .map(|sizes| Computer { sizes, ..own })
            .chain(cutting)
            .collect()
    }

    fn try_failures_on(&mut self, computer: Computer) {
        let mut failed = self.failed();
        // An extra that is not there is not there on any computer.
        failed.retain(|&it| {
            self.goal.is_required(&self.suite.checks[it])
                || self.outcome(it) == TrialOutcome::Broken
        });
        let program = Program {
            computer,
            ..(*self.lab.scene.program).clone()
        };
        let lab = failed
            .first()
            .and_then(|_| self.lab.again(&program, self.patience()));
        let Some(lab) = lab else { return };
        let mut examiner = Examiner::new(&self.suite, lab, self.patience());
        for index in failed {
            let steps_left = MOST_STEPS.saturating_sub(self.lab.scene.meter.used());
            match examiner.play(index, steps_left.min(STEPS_FOR_A_RETRIAL)) {
                Verdict::Passed(run) if computer.cuts_fractions => {
                    self.verdicts[index] = Some(Verdict::Passed(run));
                    self.notes = vec![CUTS.into()];
                }
                Verdict::Passed(_) => {
                    self.verdicts[index] = Some(Verdict::NotSure(DEPENDS_ON_SIZES.into()))
                }
                Verdict::Failed(_) if !computer.cuts_fractions => self.repeated.push(index),
                _ => {}
            }
        }
    }

    fn doubt_what_was_not_repeated(&mut self) {
        for index in self.failed() {
            let counts = self.goal.is_required(&self.suite.checks[index]);
            if counts && self.lab.scene.game.has_stand_ins() && !self.repeated.contains(&index) {
                self.verdicts[index] = Some(Verdict::NotSure(DEPENDS_ON_SIZES.into()));
            }
        }
    }

    /// A frame of a changed copy that takes more steps than this is given up.
    pub fn patience(&self) -> u64 {
        (8 * self.lab.longest_frame.get()).max(300_000)
    }

    pub fn outcome(&self, index: usize) -> TrialOutcome {
        self.verdicts[index]
            .as_ref()
            .map_or(TrialOutcome::NotSure, TrialOutcome::of)
    }

    pub fn outcomes(&self) -> Vec<TrialOutcome> {
        (0..self.verdicts.len())
            .map(|index| self.outcome(index))
            .collect()
    }

    /// One walker in an empty window, as in the first two stages.
    pub fn is_bare(&self) -> bool {
        let is_alone = self.lab.scene.game.window().strokes().len() <= 1;
        self.lab.cast.as_ref().is_some_and(|cast| {
            is_alone
                && !cast.keys.contains(&None)
                && cast.spare_keys.len() <= 1
                && cast.tiles.is_empty()
        })
    }

    pub fn is_the_courses(&self) -> bool {
        match &self.goal.features {
            Some(_) => self
                .suite
                .checks
                .iter()
                .any(|it| !it.is_own && self.goal.is_required(it)),
            None => self.is_bare() || is_platformer(&self.suite, &self.outcomes()),
        }
    }

    /// Two checks may both miss one thing, which is then said once.
    fn is_missed_before(&self, index: usize, symptom: &Symptom) -> bool {
        let earlier = self.verdicts[..index].iter().flatten();
        let mut symptoms = earlier.filter_map(Verdict::symptom);
        !self.suite.checks[index].is_own
            && symptom.is_missing
            && symptoms.any(|it| it.words == symptom.words)
    }

    pub fn standing(&self, index: usize) -> Standing<'_> {
        let own = match &self.verdicts[index] {
            Some(Verdict::Passed(_)) => return Standing::Passed,
            Some(Verdict::Failed(symptom)) if self.is_missed_before(index, symptom) => {
                return Standing::Hidden;
            }
            Some(Verdict::Failed(symptom)) => Standing::Failed(symptom),
            Some(Verdict::NotSure(why)) => Standing::NotSure(why),
            Some(Verdict::Crashed(..)) | None => return Standing::Hidden,
        };
        let needs = self.suite.checks[index].needs.iter();
        let played = needs.filter(|&&need| self.verdicts[need].is_some());
        played.fold(own, |own, &need| match (own, self.standing(need)) {
            (_, Standing::Failed(_) | Standing::Hidden) => Standing::Hidden,
            (Standing::Failed(_), doubt @ Standing::NotSure(_)) => doubt,
            (own, _) => own,
        })
    }

    /// `placed` are the failures that are findings, and `cured` those that go when one of them is mended.
    pub fn rows(&self, placed: &[usize], cured: &[usize], is_done: bool) -> Vec<CheckRow> {
        let has_a_failure = placed
            .iter()
            .any(|&it| self.goal.is_required(&self.suite.checks[it]));
        let row = |(index, check): (usize, &Checkpoint)| {
            let is_required = self.goal.is_required(check);
            let (mark, doubt) = match self.standing(index) {
                Standing::Passed => (CheckMark::Passed, String::new()),
                _ if placed.contains(&index) => (CheckMark::Failed, String::new()),
                _ if !is_done || cured.contains(&index) || self.crash().is_some() => {
                    (CheckMark::Waiting, String::new())
                }
                // What is not sure may well be an effect of what has failed.
                _ if has_a_failure && !check.is_own => (CheckMark::Waiting, String::new()),
                Standing::Hidden if has_a_failure || !is_required && !placed.is_empty() => {
                    (CheckMark::Waiting, String::new())
                }
                Standing::Hidden if is_required => (
                    CheckMark::NotSure,
                    "A check that it needs has not passed.".into(),
                ),
                Standing::Hidden => (CheckMark::NotYet, String::new()),
                Standing::NotSure(why) => (CheckMark::NotSure, why.into()),
                Standing::Failed(symptom) if symptom.is_missing => {
                    (CheckMark::NotYet, String::new())
                }
                Standing::Failed(symptom) => (
                    CheckMark::NotSure,
                    format!("{} {MAY_BE_MEANT}", self.goal.sentence(check, symptom)),
                ),
            };
            CheckRow {
                mark,
                doubt,
                ..CheckRow::waiting(&self.goal, check)
            }
        };
        let is_judged = self.goal.features.is_some() || self.is_the_courses() || !placed.is_empty();
        let checks = self.suite.checks.iter().enumerate();
        checks
            .filter(|(_, check)| is_judged && self.goal.is_asked(check))
            .map(row)
            .collect()
    }
}
