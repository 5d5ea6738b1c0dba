//! From a complaint to at most three places, in slices.

use std::cmp::Reverse;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::complaint::{Complaint, Witness, marks_changed};
use crate::diagnose::suspect_lines;
use crate::lab::{Experiment, Meter};
use crate::search::{Hints, Odds, Place, Recording, Rerun, Search, Slip, Trial, places_of_fault};
use crate::sources::Spot;
use pgzero::Program;
use python::{Fault, FaultKind};

pub(super) const MOST_PLACES: usize = 3;
const MOST_GAPS: usize = 2;
const MOST_NUMBER: f64 = 10_000.0;
/// For the edits. Once one mends it, they get as long again as that took, and this much at least.
const MOST_STEPS: u64 = 110_000_000;
const STEPS_FOR_RIVALS: u64 = 20_000_000;
/// A complaint comes some frames after the slip first shows, so these may change.
const FRAMES_LATE: u64 = 15;
/// An edit that changes these, before any key is pressed, changes far more than it need.
const FIRST_FRAMES: u64 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// There is nothing to explain.
    Holds,
    /// The likeliest first.
    Places(Vec<Place>),
    /// Why it cannot be told.
    NotSure(String),
}

/// An edit that mends it. The better is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_natural: bool,
    /// The run is as it was until this frame.
    kept: u64,
    marks_changed: Reverse<usize>,
    odds: Reverse<Odds>,
    frequency: Reverse<u32>,
    edit: Reverse<usize>,
}

struct Attempt {
    trial: Trial,
    rerun: Rerun,
    witness: Witness,
    /// It has mended the last frames, and is now played from where it first matters, to see what else it changes.
    merit: Option<Merit>,
}

struct Trials {
    search: Search,
    complaint: Rc<Complaint>,
    gap: f64,
    attempt: Option<Attempt>,
    menders: IndexMap<Spot, Merit>,
    /// The lines that are mended by edits of several sorts.
    muddled: FxHashSet<Spot>,
    /// The leads whose edits change the wrong value at all.
    swaying: FxHashSet<usize>,
    /// The numbers that have been solved for, by file, byte and starting frame.
    solved: FxHashSet<(usize, usize, u64)>,
    began_at: u64,
    stop_at: u64,
}

impl Trials {
    fn used(&self) -> u64 {
        self.search.recording.meter.used()
    }

    fn all_kept(&self) -> u64 {
        let recording = &self.search.recording;
        self.complaint
            .since
            .max(FIRST_FRAMES)
            .min(recording.end().saturating_sub(FRAMES_LATE))
    }

    fn begin(&mut self, trial: Trial, merit: Option<Merit>) {
        self.attempt = self.search.begin(trial).map(|rerun| Attempt {
            trial,
            rerun,
            witness: Witness::of(&self.complaint),
            merit,
        });
        if self.attempt.is_none() {
            self.search.settle(trial.edit);
        }
    }

    /// Plays a frame of some edit, and says whether there is more to do.
    fn advance(&mut self) -> bool {
        let Some(mut attempt) = self.attempt.take() else {
            let trial = self
                .search
                .next_trial()
                .filter(|_| self.used() < self.stop_at);
            trial.into_iter().for_each(|trial| self.begin(trial, None));
            return trial.is_some();
        };
        let Attempt {
            rerun,
            witness,
            trial,
            merit,
        } = &mut attempt;
        let is_sound = rerun.step(&self.search.recording).is_some();
        witness.see(&rerun.game);
        let (frame, is_over) = (rerun.game.frame(), rerun.is_over(&self.search.recording));
        match *merit {
            Some(merit) if !is_sound || rerun.parted_at.is_some() || frame >= merit.kept => self
                .note(Merit {
                    kept: frame.min(merit.kept),
                    ..merit
                }),
            None if !is_sound => self.search.settle(trial.edit),
            None if is_over => self.judge(attempt),
            _ => self.attempt = Some(attempt),
        }
        true
    }

    fn judge(
        &mut self,
        Attempt {
            trial,
            mut rerun,
            witness,
            ..
        }: Attempt,
    ) {
        let edit = &self.search.edits[trial.edit];
        let gap = witness.gap(&mut rerun.game).unwrap_or(f64::INFINITY);
        if gap != self.gap {
            self.swaying.insert(edit.lead);
        }
        if gap > 0.0 {
            return self.solve(trial, gap);
        }
        let merit = Merit {
            is_natural: edit.odds < Odds::Blunt,
            kept: rerun.parted_at.unwrap_or(u64::MAX).min(self.all_kept()),
            marks_changed: Reverse(marks_changed(&rerun.game, &self.search.recording.game)),
            odds: Reverse(edit.odds),
            frequency: Reverse(edit.frequency),
            edit: Reverse(trial.edit),
        };
        let is_news = self
            .menders
            .get(&edit.spot)
            .is_none_or(|best| merit > *best);
        let known = self
            .menders
            .get(&edit.spot)
            .map(|it| &self.search.edits[it.edit.0]);
        if known.is_some_and(|it| it.slip != edit.slip && it.odds.max(edit.odds) <= Odds::Possible)
        {
            self.muddled.insert(edit.spot);
        }
        let start = self.search.exact_start(trial.edit);
        self.search.settle(trial.edit);
        match () {
            () if !is_news => {}
            () if start < trial.start => self.begin(trial.from(start), Some(merit)),
            () => self.note(merit),
        }
    }

    /// A number that sways the gap may close it, if it goes on in step.
    fn solve(&mut self, trial: Trial, gap: f64) {
        let edit = &self.search.edits[trial.edit];
        let numbers = edit
            .subject
            .parse::<f64>()
            .ok()
            .zip(edit.text.parse::<f64>().ok());
        let Some((old, new)) = numbers.filter(|_| edit.slip == Slip::Number) else {
            return;
        };
        let further = self.gap * (new - old) / (self.gap - gap);
        let place = (edit.spot.file, edit.bytes.start, trial.start);
        if further.abs() < MOST_NUMBER && gap.is_finite() && self.solved.insert(place) {
            let unit = if old.fract() == 0.0 && further.abs() >= 1.0 {
                1.0
            } else {
                20.0
            };
            let number = ((old + further) * unit).round();
            for number in [number, number + further.signum()] {
                self.search.try_number(trial, number / unit);
            }
        }
    }

    fn note(&mut self, merit: Merit) {
        let spot = self.search.edits[merit.edit.0].spot;
        let best = self.menders.entry(spot).or_insert(merit);
        *best = merit.max(*best);
        if merit.odds.0 <= Odds::Possible && merit.kept == self.all_kept() {
            let more = (self.used() - self.began_at).max(STEPS_FOR_RIVALS);
            self.stop_at = self.stop_at.min(self.used() + more);
        }
    }

    fn is_proof(&self, merit: &Merit) -> bool {
        let edit = &self.search.edits[merit.edit.0];
        let is_a_rival = |(spot, other): (&Spot, &Merit)| {
            *spot != edit.spot && other.is_natural && other.kept == merit.kept
        };
        edit.odds == Odds::Usual
            && !self.muddled.contains(&edit.spot)
            && merit.kept == self.all_kept()
            && merit.marks_changed.0 <= 1
            && !self.menders.iter().any(is_a_rival)
    }

    fn places(&self) -> Vec<Place> {
        let Search {
            recording,
            leads,
            edits,
            ..
        } = &self.search;
        let mut merits = Vec::from_iter(self.menders.values());
        merits.sort_by_key(|&merit| Reverse(merit));
        // The same new line often works in several gaps.
        let mut gaps: FxHashMap<&str, usize> = FxHashMap::default();
        merits.retain(|merit| {
            let count = edits[merit.edit.0]
                .new_line
                .as_ref()
                .map(|it| gaps.entry(it).or_default());
            count.is_none_or(|count| std::mem::replace(count, *count + 1) < MOST_GAPS)
        });
        let mended = merits.into_iter().map(|merit| {
            let edit = &edits[merit.edit.0];
            let mut place = Place::of(recording, &leads[edit.lead]);
            (place.line, place.is_proved) = (edit.spot.line, self.is_proof(merit));
            place.hint = place.is_proved.then(|| edit.hint());
            if edit.new_line.is_some() {
                place.words = edit.omission();
            }
            place
        });
        let mut ranks = Vec::from_iter(
            (0..leads.len())
                .filter(|&it| leads[it].distance.is_some() || self.swaying.contains(&it)),
        );
        ranks.sort_by_key(|rank| !self.swaying.contains(rank));
        let others = ranks
            .into_iter()
            .map(|rank| Place::of(recording, &leads[rank]));
        let mut seen = FxHashSet::default();
        let all = mended
            .chain(others)
            .filter(|it| seen.insert((it.file.clone(), it.line)));
        all.take(MOST_PLACES).collect()
    }
}

enum Phase {
    Playing(Box<Recording>),
    Watching(Box<(Recording, Rerun, Witness)>),
    Tracing(Box<(Recording, Witness, f64)>),
    Trying(Box<Trials>),
    Done(Answer),
}

pub struct Inquiry {
    complaint: Rc<Complaint>,
    meter: Meter,
    phase: Phase,
}

fn not_sure(fault: &Fault) -> Phase {
    Phase::Done(Answer::NotSure(format!(
        "{}, line {}: {}",
        fault.file,
        fault.line,
        fault.headline()
    )))
}

impl Inquiry {
    pub fn new(program: &Program, run: Experiment, complaint: &Complaint) -> Self {
        let meter = Meter::default();
        let phase = match Recording::new(program, run, &meter) {
            Ok(recording) => Phase::Playing(Box::new(recording)),
            Err(fault) => not_sure(&fault),
        };
        Self {
            complaint: Rc::new(complaint.clone()),
            meter,
            phase,
        }
    }

    /// Works for about this many of the interpreter's steps.
    pub fn advance(&mut self, steps: u64) -> Option<&Answer> {
        let stop_at = self.meter.used().saturating_add(steps);
        while self.answer().is_none() && self.meter.used() < stop_at {
            let phase = std::mem::replace(&mut self.phase, Phase::Done(Answer::Holds));
            self.phase = self.next(phase);
        }
        self.answer()
    }

    pub fn answer(&self) -> Option<&Answer> {
        match &self.phase {
            Phase::Done(answer) => Some(answer),
            _ => None,
        }
    }

    /// It is known long before the answer.
    pub fn is_met(&self) -> Option<bool> {
        match &self.phase {
            Phase::Playing(_) | Phase::Watching(_) => None,
            Phase::Done(answer) => Some(*answer == Answer::Holds),
            Phase::Tracing(_) | Phase::Trying(_) => Some(false),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.phase {
            Phase::Playing(it) => 0.25 * it.end() as f64 / it.run.frame.max(1) as f64,
            Phase::Watching(_) | Phase::Tracing(_) => 0.25,
            Phase::Trying(it) => {
                let share = (it.used() - it.began_at) as f64 / (it.stop_at - it.began_at) as f64;
                0.25 + 0.75 * share.min(1.0)
            }
            Phase::Done(_) => 1.0,
        }
    }

    fn next(&self, phase: Phase) -> Phase {
        match phase {
            Phase::Playing(mut recording) => match recording.play_on() {
                true => Phase::Playing(recording),
                false => self.after_playing(*recording),
            },
            Phase::Watching(mut watching) => {
                let (recording, rerun, witness) = &mut *watching;
                let is_sound = rerun.step(recording).is_some();
                witness.see(&rerun.game);
                if is_sound && !rerun.is_over(recording) {
                    return Phase::Watching(watching);
                }
                let (recording, mut rerun, witness) = *watching;
                let gap = witness.gap(&mut rerun.game);
                if let Some(doubt) = witness.doubt(gap == Ok(0.0)) {
                    return Phase::Done(Answer::NotSure(doubt));
                }
                match gap {
                    Ok(0.0) => Phase::Done(Answer::Holds),
                    Err(fault) if fault.kind != FaultKind::Crash || fault.class == "NameError" => {
                        let words =
                            format!("The expectation cannot be worked out. {}", fault.headline());
                        Phase::Done(Answer::NotSure(words))
                    }
                    gap => {
                        Phase::Tracing(Box::new((recording, witness, gap.unwrap_or(f64::INFINITY))))
                    }
                }
            }
            Phase::Tracing(mut tracing) => match tracing.0.advance() {
                true => Phase::Tracing(tracing),
                false => self.after_tracing(*tracing),
            },
            Phase::Trying(mut trials) => match trials.advance() {
                true => Phase::Trying(trials),
                false => Phase::Done(match trials.places() {
                    places if places.is_empty() => {
                        Answer::NotSure("platlab cannot find a line that has a say in this.".into())
                    }
                    places => Answer::Places(places),
                }),
            },
            done @ Phase::Done(_) => done,
        }
    }

    fn after_playing(&self, mut recording: Recording) -> Phase {
        let witness = Witness::of(&self.complaint);
        match recording.game.fault() {
            Some(fault) if fault.kind == FaultKind::Unsupported => not_sure(fault),
            Some(_) => Phase::Tracing(Box::new((recording, witness, f64::INFINITY))),
            None => {
                // What should not have happened began here, which may be long before the pause.
                if self.complaint.since < recording.end() {
                    recording.trace(self.complaint.since + 1);
                }
                let rerun = recording.again_from(self.complaint.since.min(recording.end()));
                Phase::Watching(Box::new((recording, rerun, witness)))
            }
        }
    }

    fn after_tracing(&self, (recording, witness, gap): (Recording, Witness, f64)) -> Phase {
        if let Some(fault) = recording.game.fault() {
            return Phase::Done(Answer::Places(places_of_fault(
                &recording,
                fault,
                recording.end(),
            )));
        }
        let seeds = witness.seeds(&recording);
        let hints = Hints {
            first_frame: Some(self.complaint.since),
            suspects: suspect_lines(&recording.sources),
            ..Hints::default()
        };
        let search = Search::new(recording, &seeds, &hints);
        Phase::Trying(Box::new(Trials {
            search,
            complaint: self.complaint.clone(),
            gap,
            attempt: None,
            menders: IndexMap::new(),
            muddled: FxHashSet::default(),
            swaying: FxHashSet::default(),
            solved: FxHashSet::default(),
            began_at: self.meter.used(),
            stop_at: self.meter.used() + MOST_STEPS,
        }))
    }
}
