//! Trying edits, the likeliest first, until one passes the checkpoints.

use std::rc::Rc;

use super::candidates;
use super::edit::{CodeEdit, Slip};
use super::rank::Clues;
use super::spectrum::Spectrum;
use super::things::Things;
use crate::checks::{Checkpoint, Examiner, Focus, Party, Suite, Verdict};
use crate::lab::{Area, Cast, Experiment, Lab, SLACK};
use crate::outline::Outline;
use pgzero::Program;

/// For one check of one edit.
const STEPS_FOR_A_TRY: u64 = 12_000_000;
const SAME_START: f64 = 20.0;
const LINES_TO_LOOK_AT: usize = 4;
/// How many edits go to the head of the queue when one like them helps.
const MOST_AKIN: usize = 10;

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
    /// Those that the program must have, even if it shows no sign of them now.
    pub required: Vec<bool>,
    /// The feature may simply not be written yet, so an edit must not write it.
    pub may_be_unwritten: bool,
    pub wrong_numbers: Vec<(f64, f64)>,
    /// Lines that look wrong for another reason.
    pub suspects: Vec<usize>,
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
    pub line: usize,
    pub hint: String,
    pub adds_an_if: bool,
    pub program: Program,
    /// The failed checkpoint's experiment, now that it passes.
    pub experiment: Experiment,
    pub outcomes: Vec<TrialOutcome>,
    /// Nothing is left broken or missing. Otherwise there is another slip, or this is not quite it.
    pub is_complete: bool,
    /// An edit can seem complete by spoiling the experiments that would show it up.
    leaves_doubt: bool,
}

fn passes(outcomes: &[TrialOutcome]) -> usize {
    outcomes
        .iter()
        .filter(|it| **it == TrialOutcome::Passed)
        .count()
}

impl Repair {
    fn merit(&self) -> (bool, usize) {
        (self.is_complete, passes(&self.outcomes))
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
    program: Program,
    wanted: WantedCure,
    lab: Rc<Lab>,
    stop_at: u64,
    layout: Option<LevelLayout>,
    /// The likeliest is last.
    waiting: Vec<CodeEdit>,
    /// The other checkpoints. Wrong edits tend to fail alike, so the last to catch one is first.
    guards: Vec<usize>,
    /// The likeliest lines, the likeliest first.
    pub likely_lines: Vec<usize>,
    pub best: Option<Repair>,
}

impl RepairSearch {
    /// `outline` is of the program's source, which ends with a newline.
    pub fn new(
        program: &Program,
        outline: &Outline,
        wanted: WantedCure,
        spectrum: &Spectrum,
        lab: Rc<Lab>,
    ) -> Option<Self> {
        let (cast, base) = (lab.cast.as_ref()?, &lab.scene.game);
        let check = &wanted.suite.checks[wanted.failed];
        let evidence = Clues {
            outline,
            failed: wanted.failed,
            check,
            spectrum,
            cast,
            things: Things::new(outline, spectrum, base, cast),
            suspects: &wanted.suspects,
        };
        let scores = evidence.scores();
        let mut waiting = candidates::in_order(&evidence, &scores, &wanted.wrong_numbers);
        waiting.retain(|edit| !(wanted.may_be_unwritten && edit.slip == Slip::MissingPlacing));
        waiting.reverse();
        let mut ranked: Vec<usize> = (0..scores.len())
            .filter(|&index| outline.statements[index].definition().is_none())
            .collect();
        ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        // The numbers of a thing that is out of place are the best guess, if no edit is found.
        ranked.sort_by_key(|&index| {
            let numbers = outline.statements[index].expressions.iter();
            let mut numbers = numbers.filter_map(|it| outline.text(*it).parse::<f64>().ok());
            !numbers.any(|number| wanted.wrong_numbers.iter().any(|it| it.0 == number))
        });
        Some(Self {
            program: program.clone(),
            stop_at: lab.scene.meter.used() + wanted.most_steps,
            layout: LevelLayout::of(cast, check),
            waiting,
            guards: (0..wanted.before.len())
                .filter(|&index| wanted.is_guard(index))
                .collect(),
            likely_lines: ranked
                .into_iter()
                .take(LINES_TO_LOOK_AT)
                .map(|index| outline.statements[index].line)
                .collect(),
            best: None,
            wanted,
            lab,
        })
    }

    /// Tries one edit, and says whether there are more to try.
    pub fn advance(&mut self) -> bool {
        let has_time = self.lab.scene.meter.used() < self.stop_at;
        let Some(edit) = self.waiting.pop().filter(|_| has_time) else {
            return false;
        };
        let repair = self.try_edit(&edit);
        let is_as_good = |repair: &Repair| {
            self.best.as_ref().is_none_or(|best| {
                repair.merit() > best.merit()
                    || repair.merit() == best.merit() && best.is_complete && !best.leaves_doubt
            })
        };
        if let Some(repair) = repair.filter(is_as_good) {
            self.narrow(&edit, &repair);
            self.best = Some(repair);
        }
        true
    }

    /// Decides what is still worth trying, now that an edit has helped.
    fn narrow(&mut self, edit: &CodeEdit, repair: &Repair) {
        if repair.is_complete && !repair.leaves_doubt {
            // A line often works in several places, and the most usual is the one to show.
            self.waiting.retain(|other| other.is_more_usual_than(edit));
            self.waiting.sort_by(|a, b| a.weight.total_cmp(&b.weight));
            return;
        }
        // What this one leaves undone is the quickest way to see that another is no better.
        self.guards
            .sort_by_key(|&index| repair.outcomes[index] == TrialOutcome::Passed);
        let all = (0..self.waiting.len()).rev();
        let akin = all.filter(|&index| self.waiting[index].is_akin_to(edit));
        let akin: Vec<usize> = akin.take(MOST_AKIN).collect();
        let akin: Vec<CodeEdit> = akin.into_iter().map(|it| self.waiting.remove(it)).collect();
        self.waiting.extend(akin.into_iter().rev());
        if repair.is_complete {
            self.stop_at = self
                .stop_at
                .min(self.lab.scene.meter.used() + self.wanted.most_steps / 4);
        }
    }

    fn try_edit(&mut self, edit: &CodeEdit) -> Option<Repair> {
        let suite = self.wanted.suite.clone();
        let failed = &suite.checks[self.wanted.failed];
        let program = Program {
            source: edit.apply(&self.program.source),
            ..self.program.clone()
        };
        // Skeletons that fall settle on tiles that are out of place, and only show it by going home.
        let may_move_things = failed.id == "home" && edit.changes_an_anchor();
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
        let Verdict::Passed(mut experiment) = examiner.play(self.wanted.failed, STEPS_FOR_A_TRY)
        else {
            return None;
        };
        // A pass is about no one skeleton, and the player is not the one to look at.
        experiment
            .subject
            .take_if(|_| failed.party == Party::Skeletons);
        let outcomes = self.play_the_others(&mut examiner)?;
        let mut each = outcomes.iter().enumerate();
        Some(Repair {
            line: edit.line,
            hint: edit.hint(),
            adds_an_if: edit.slip == Slip::MissingIf,
            program,
            experiment,
            is_complete: !each.any(|(index, &outcome)| self.wanted.is_left(index, outcome)),
            leaves_doubt: self.wanted.leaves_doubt(&outcomes),
            outcomes,
        })
    }

    /// None as soon as the edit is seen to do harm, or to do less good than the best so far.
    fn play_the_others(&mut self, examiner: &mut Examiner) -> Option<Vec<TrialOutcome>> {
        let mut outcomes = self.wanted.before.clone();
        for &index in self.guards.iter().chain([&self.wanted.failed]) {
            outcomes[index] = TrialOutcome::Passed;
        }
        let to_match = self.best.as_ref().map_or(0, |best| {
            passes(&best.outcomes) + usize::from(!best.is_complete)
        });
        for place in 0..self.guards.len() {
            let index = self.guards[place];
            outcomes[index] = TrialOutcome::of(&examiner.play(index, STEPS_FOR_A_TRY));
            if self.wanted.is_harmed(index, outcomes[index]) || passes(&outcomes) < to_match {
                self.guards[..=place].rotate_right(1);
                return None;
            }
        }
        (passes(&outcomes) > passes(&self.wanted.before)).then_some(outcomes)
    }
}
