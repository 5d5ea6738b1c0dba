//! Trying edits, the likeliest first, until one passes the checkpoints.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::preview::Preview;
use crate::checks::{Checkpoint, Examiner, Focus, Party, Suite, Verdict};
use crate::lab::{Area, Cast, Experiment, Lab, SLACK};
use crate::search::{Edit, Odds, Search, Slip, Trial};
use pgzero::Program;

/// For one check of one edit.
const STEPS_FOR_A_TRY: u64 = 8_000_000;
const SAME_START: f64 = 20.0;
/// Once an edit cures it all, those of a more usual kind get this long to do so too.
const STEPS_FOR_RIVALS: u64 = 25_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialOutcome {
    Passed,
    Absent,
    Broken,
    NotSure,
}

impl TrialOutcome {
    pub fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Passed(_) => Self::Passed,
            Verdict::Failed(symptom) if symptom.is_missing => Self::Absent,
            Verdict::Failed(_) | Verdict::Crashed(..) => Self::Broken,
            Verdict::NotSure(_) => Self::NotSure,
        }
    }
}

/// What a repair must do.
pub struct WantedCure {
    pub suite: Rc<Suite>,
    /// The checkpoint to cure.
    pub failed: usize,
    /// How each checkpoint went before.
    pub before: Vec<TrialOutcome>,
    pub is_played: Vec<bool>,
    pub passed_runs: Vec<Option<Experiment>>,
    /// Those that the program must have, even if it shows no sign of them now.
    pub required: Vec<bool>,
    /// The feature may simply not be written yet, so an edit must not write it.
    pub may_be_unwritten: bool,
    /// The failed run was right at first, so an edit should not change its start.
    pub began_well: bool,
    /// A frame of more steps than this is given up.
    pub patience: u64,
    pub most_steps: u64,
}

impl WantedCure {
    /// An extra that is not there says nothing about an edit.
    fn is_guard(&self, index: usize) -> bool {
        let is_idle = self.suite.checks[index].is_extra
            && !self.required[index]
            && self.before[index] == TrialOutcome::Absent;
        self.is_played[index] && index != self.failed && !is_idle
    }

    fn leaves_doubt(&self, outcomes: &[TrialOutcome]) -> bool {
        let last_pass = outcomes.iter().rposition(|it| *it == TrialOutcome::Passed);
        (0..last_pass.unwrap_or(0)).any(|index| {
            outcomes[index] == TrialOutcome::NotSure
                && self.is_played[index]
                && !self.suite.checks[index].is_extra
        })
    }

    /// A later checkpoint may have passed only by the slip, as the pit's does if he is always sent back.
    fn is_harmed(&self, index: usize, outcome: TrialOutcome) -> bool {
        let had_passed = self.before[index] == TrialOutcome::Passed;
        match outcome {
            TrialOutcome::Passed => false,
            TrialOutcome::Broken => had_passed || index < self.failed,
            TrialOutcome::Absent | TrialOutcome::NotSure => had_passed && index < self.failed,
        }
    }

    fn is_left(&self, index: usize, outcome: TrialOutcome) -> bool {
        let before = self.before[index];
        match outcome {
            TrialOutcome::Passed => false,
            TrialOutcome::Broken => true,
            _ if before == TrialOutcome::Passed => true,
            TrialOutcome::Absent => self.required[index] || before == TrialOutcome::Broken,
            TrialOutcome::NotSure => self.required[index] && before != TrialOutcome::NotSure,
        }
    }
}

pub struct Repair {
    pub file: String,
    pub edit: Edit,
    pub program: Program,
    /// The failed checkpoint's experiment, now that it passes.
    pub experiment: Experiment,
    pub outcomes: Vec<TrialOutcome>,
    /// Nothing is left broken or missing. Otherwise there is another slip, or this is not quite it.
    pub is_complete: bool,
    /// An edit can seem complete by spoiling the experiments that would show it up.
    leaves_doubt: bool,
    /// How many of the runs that already worked go otherwise now.
    disturbed: usize,
}

fn passes(outcomes: &[TrialOutcome]) -> usize {
    outcomes
        .iter()
        .filter(|it| **it == TrialOutcome::Passed)
        .count()
}

impl Repair {
    fn merit(&self) -> impl Ord {
        let is_whole = self.is_complete && self.is_natural();
        let plainness = std::cmp::Reverse((self.disturbed, self.edit.rarity()));
        (
            is_whole,
            passes(&self.outcomes),
            !self.leaves_doubt,
            plainness,
        )
    }

    pub fn is_proof(&self) -> bool {
        self.is_complete && self.edit.rarity() < (Odds::Remote, true, 0) && self.disturbed == 0
    }

    pub fn is_natural(&self) -> bool {
        self.edit.odds < Odds::Blunt
    }
}

/// Where things are, for a failure that is not about that. To move them would only dodge it.
struct LevelLayout {
    /// None if the program never puts him anywhere.
    start: Option<Area>,
    ledges: Vec<Area>,
    /// The height of each skeleton's feet.
    feet: Vec<f64>,
}

impl LevelLayout {
    fn of(cast: &Cast, checkpoint: &Checkpoint) -> Option<Self> {
        (checkpoint.focus != Focus::Drawing).then(|| Self {
            start: Some(cast.as_loaded).filter(|at| (at.left, at.top) != (0.0, 0.0)),
            ledges: cast.ledges.clone(),
            feet: (cast
                .skeletons
                .iter()
                .filter(|_| ["patrol", "hurt"].contains(&&*checkpoint.feature)))
            .map(|skeleton| skeleton.area.bottom())
            .collect(),
        })
    }

    fn is_kept_in(&self, cast: &Cast) -> bool {
        let is_level = |feet: &f64| {
            let mut skeletons = cast.skeletons.iter();
            skeletons.any(|skeleton| (skeleton.area.bottom() - feet).abs() <= SLACK)
        };
        self.start
            .is_none_or(|start| start.distance(cast.as_loaded) <= SAME_START)
            && self.ledges == cast.ledges
            && self.feet.iter().all(is_level)
    }
}

pub struct RepairSearch {
    pub search: Search,
    wanted: WantedCure,
    lab: Rc<Lab>,
    stop_at: u64,
    layout: Option<LevelLayout>,
    /// How the experiment went under each edit that still failed the check. Many edits come to the same.
    hopeless: FxHashSet<u64>,
    preview: Preview,
    /// The other checkpoints. Wrong edits tend to fail alike, so the last to catch one is first.
    guards: Vec<usize>,
    pub best: Option<Repair>,
}

impl RepairSearch {
    pub fn new(search: Search, wanted: WantedCure, lab: Rc<Lab>) -> Self {
        let check = &wanted.suite.checks[wanted.failed];
        Self {
            preview: Preview::new(lab.clone(), &wanted),
            search,
            stop_at: lab.scene.meter.used() + wanted.most_steps,
            layout: (lab.cast.as_ref()).and_then(|cast| LevelLayout::of(cast, check)),
            hopeless: FxHashSet::default(),
            guards: (0..wanted.before.len())
                .filter(|&index| wanted.is_guard(index))
                .collect(),
            best: None,
            wanted,
            lab,
        }
    }

    /// Tries one edit, and says whether there are more to try.
    pub fn advance(&mut self) -> bool {
        let has_time = self.lab.scene.meter.used() < self.stop_at;
        let Some(trial) = self.search.next_trial().filter(|_| has_time) else {
            return false;
        };
        let edit = &self.search.edits[trial.edit];
        let writes_it = self.wanted.may_be_unwritten && edit.slip == Slip::MissingFeature;
        let whole = self
            .best
            .as_ref()
            .filter(|it| it.is_complete && !it.leaves_doubt);
        if writes_it
            || whole.is_some_and(|it| (0, edit.rarity()) >= (it.disturbed, it.edit.rarity()))
        {
            return true;
        }
        // With a key not found, the experiment never presses it.
        let is_blind = self
            .lab
            .cast
            .as_ref()
            .is_none_or(|it| it.keys.contains(&None));
        let unseen =
            (is_blind && edit.rarity() == (Odds::Usual, false, 0)).then_some(trial.edit as u64);
        let story = self.preview.story(&mut self.search, trial).or(unseen);
        let Some(story) = story.filter(|it| !self.hopeless.contains(it)) else {
            return true;
        };
        if !trial.is_put_off
            && self
                .preview
                .disturbances(&self.search, trial, false)
                .next()
                .is_some()
        {
            self.search.put_off(trial);
            return true;
        }
        self.search.settle(trial.edit);
        let repair = self.try_edit(trial, story);
        let is_better = |it: &Repair| {
            self.best
                .as_ref()
                .is_none_or(|best| it.merit() > best.merit())
        };
        if let Some(repair) = repair.filter(is_better) {
            self.narrow(&repair);
            self.best = Some(repair);
        }
        true
    }

    /// Decides what is still worth trying, now that an edit has helped.
    fn narrow(&mut self, repair: &Repair) {
        // What this one leaves undone is the quickest way to see that another is no better.
        self.guards
            .sort_by_key(|&index| repair.outcomes[index] == TrialOutcome::Passed);
        if repair.is_complete && repair.is_natural() {
            self.stop_at = self.stop_at.min(
                self.lab.scene.meter.used()
                    + STEPS_FOR_RIVALS * if repair.is_proof() { 1 } else { 3 },
            );
        }
        self.search.hasten(&repair.edit);
    }

    fn try_edit(&mut self, trial: Trial, story: u64) -> Option<Repair> {
        let suite = self.wanted.suite.clone();
        let failed = &suite.checks[self.wanted.failed];
        let (program, edit) = (
            self.search.program_with(trial.edit),
            self.search.edits[trial.edit].clone(),
        );
        self.hopeless.insert(story);
        // Skeletons that fall settle on tiles that are out of place, and only show it by going home.
        let may_move_things = failed.id == "home" && matches!(&*edit.text, "topleft" | "midbottom");
        let lab = self.lab.again(&program, self.wanted.patience)?;
        let cast = lab.cast.as_ref()?;
        if !self
            .layout
            .as_ref()
            .is_none_or(|layout| may_move_things || layout.is_kept_in(cast))
        {
            return None;
        }
        let mut examiner = Examiner::new(&suite, lab, self.wanted.patience);
        let verdict = examiner.play(self.wanted.failed, STEPS_FOR_A_TRY);
        // A check that gets further than the experiment did may go otherwise for another edit with this story.
        let run = &self.search.recording.run;
        let is_the_same_run = |it: &Experiment| {
            it.frame <= run.frame && it.script == run.clone().until(it.frame).script
        };
        if verdict
            .symptom()
            .is_none_or(|it| !is_the_same_run(&it.experiment))
        {
            self.hopeless.remove(&story);
        }
        let mut experiment = verdict.passing_run()?.clone();
        // A pass is about no one skeleton, and the player is not the one to look at.
        experiment
            .subject
            .take_if(|_| failed.party == Party::Skeletons);
        let (outcomes, changed_runs) = self.play_the_others(&mut examiner)?;
        let mut each = outcomes.iter().enumerate();
        Some(Repair {
            file: self.search.recording.sources.name(edit.spot.file).into(),
            edit,
            disturbed: changed_runs
                + self
                    .preview
                    .disturbances(&self.search, trial, self.wanted.began_well)
                    .count(),
            program,
            experiment,
            is_complete: !each.any(|(index, &outcome)| self.wanted.is_left(index, outcome)),
            leaves_doubt: self.wanted.leaves_doubt(&outcomes),
            outcomes,
        })
    }

    /// None as soon as the edit is seen to do harm, or to do less good than the best so far. It also
    /// counts the checks that the failed one needs which still pass, but by another run.
    fn play_the_others(&mut self, examiner: &mut Examiner) -> Option<(Vec<TrialOutcome>, usize)> {
        let mut changed_runs = 0;
        let mut outcomes = self.wanted.before.clone();
        for &index in self.guards.iter().chain([&self.wanted.failed]) {
            outcomes[index] = TrialOutcome::Passed;
        }
        let to_match = self.best.as_ref().map_or(0, |best| {
            passes(&best.outcomes) + usize::from(!best.is_complete && best.edit.odds == Odds::Usual)
        });
        for place in 0..self.guards.len() {
            let index = self.guards[place];
            let verdict = examiner.play(index, STEPS_FOR_A_TRY);
            if let (Verdict::Passed(run), Some(old)) = (&verdict, &self.wanted.passed_runs[index]) {
                let is_needed = self.wanted.suite.checks[self.wanted.failed]
                    .needs
                    .contains(&index);
                changed_runs += usize::from(is_needed && run.frame != old.frame);
            }
            outcomes[index] = TrialOutcome::of(&verdict);
            if self.wanted.is_harmed(index, outcomes[index]) || passes(&outcomes) < to_match {
                self.guards[..=place].rotate_right(1);
                return None;
            }
        }
        (passes(&outcomes) > passes(&self.wanted.before)).then_some((outcomes, changed_runs))
    }
}
