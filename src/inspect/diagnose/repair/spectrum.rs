//! What the checkpoints made a program do, line by line.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sample::{Sample, Sort};
use crate::coverage::Coverage;
use crate::sources::Spot;
use python::{Flow, Machine, Name, Observed, Observer, Ref, Target, Value};

/// How many frames before a failure count as its moment.
const LAST_FRAMES: u64 = 8;
const MOST_SAMPLES: usize = 3;

#[derive(Default)]
pub struct Spectrum {
    /// The checkpoint being played. It is None while the program starts.
    pub playing: Option<usize>,
    /// While the failed experiment is played again, how many frames it has to go.
    pub frames_left: Option<u64>,
    /// While the roles are found, which plays a bit of everything.
    pub is_paused: bool,
    line: usize,
    /// They may walk and land by the player's own code, so calls for them are told apart.
    skeletons: Vec<Value>,
    is_about_skeletons: bool,
    /// The depth from which a call is being made for a skeleton.
    skeletons_depth: Option<usize>,
    /// The lines that ran in such calls. For the player's failures that is all they count for.
    for_skeletons: Coverage,
    at_the_start: Coverage,
    by_checkpoint: Vec<Coverage>,
    /// The checkpoints of walking and of falling.
    routine: [usize; 2],
    /// Each line, with the objects whose attributes it set.
    changed: FxHashSet<(usize, Option<Ref>)>,
    /// For each line of the failed experiment, how long before the end it first ran, and last.
    before_the_end: FxHashMap<usize, (u64, u64)>,
    /// Some of what each local variable was set to on each line.
    samples: FxHashMap<(usize, Name), Vec<Sample>>,
}

/// Only the main file is repaired.
fn spot(line: usize) -> Spot {
    Spot { file: 0, line }
}

impl Spectrum {
    pub fn new(checkpoints: usize, routine: [usize; 2], is_about_skeletons: bool) -> Self {
        Self {
            by_checkpoint: (0..checkpoints).map(|_| Coverage::default()).collect(),
            routine,
            is_about_skeletons,
            ..Self::default()
        }
    }

    pub fn resume(&mut self, skeletons: Vec<Value>) {
        (self.skeletons, self.is_paused) = (skeletons, false);
    }

    /// The first checkpoint in which the line ran.
    fn first_needed_in(&self, line: usize) -> Option<usize> {
        (0..self.by_checkpoint.len()).find(|&checkpoint| self.ran_in(checkpoint, line))
    }

    fn ran_for_skeletons(&self, line: usize) -> bool {
        self.for_skeletons.has_run(spot(line))
    }

    fn ran_at_the_start(&self, line: usize) -> bool {
        self.at_the_start.has_run(spot(line))
    }

    pub fn ever_ran(&self, line: usize) -> bool {
        self.ran_at_the_start(line)
            || self.ran_for_skeletons(line)
            || self.first_needed_in(line).is_some()
    }

    /// It ran, but only for the skeletons when the failure is the player's, or the other way round.
    pub fn ran_only_for_the_other(&self, line: usize) -> bool {
        match self.is_about_skeletons {
            true => self.is_routine(line) && !self.ran_for_skeletons(line),
            false => self.first_needed_in(line).is_none() && self.ran_for_skeletons(line),
        }
    }

    pub fn ran_in(&self, checkpoint: usize, line: usize) -> bool {
        self.by_checkpoint[checkpoint].has_run(spot(line))
    }

    /// Whether a line ran while the program started, or in a checkpoint's experiment.
    pub fn ran_for(&self, checkpoint: usize, line: usize) -> bool {
        self.ran_at_the_start(line) || self.ran_in(checkpoint, line) || self.ran_for_skeletons(line)
    }

    pub fn only_sets_up(&self, line: usize) -> bool {
        self.ran_at_the_start(line) && self.first_needed_in(line).is_none()
    }

    /// No earlier experiment needed the line, and either this one did or none ever does.
    pub fn is_new_in(&self, checkpoint: usize, line: usize) -> bool {
        !self.ever_ran(line)
            || !self.ran_at_the_start(line) && self.first_needed_in(line) == Some(checkpoint)
    }

    /// It runs while nothing is happening to him, and so in every frame.
    pub fn is_routine(&self, line: usize) -> bool {
        self.routine
            .iter()
            .all(|&checkpoint| self.ran_in(checkpoint, line))
    }

    /// It deals with some event, and ran just before the failure.
    pub fn ran_at_the_end(&self, line: usize) -> bool {
        let ran = self.before_the_end.get(&line);
        !self.is_routine(line) && ran.is_some_and(|&(_, last)| last < LAST_FRAMES)
    }

    pub fn ran_only_at_the_end(&self, line: usize) -> bool {
        self.ran_at_the_end(line) && self.before_the_end[&line].0 < LAST_FRAMES
    }

    pub(super) fn samples(&self, line: usize, name: Name) -> impl Iterator<Item = Sample> {
        self.samples
            .get(&(line, name))
            .into_iter()
            .flatten()
            .copied()
    }

    fn note_local(&mut self, machine: &Machine, line: usize, name: Name, value: Value) {
        let samples = self.samples.entry((line, name)).or_default();
        let is_thing = |sample: &Sample| matches!(sample.sort, Sort::Body | Sort::Object);
        let is_new = samples.iter().all(|it| is_thing(it) && it.value != value);
        if is_new && samples.len() < MOST_SAMPLES && value != Value::None {
            samples.push(Sample::of(machine, value));
        }
    }

    pub fn changes(&self, line: usize, actor: Value) -> bool {
        self.changed.contains(&(line, actor.as_ref()))
    }
}

impl Observer for Spectrum {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        // The start and the failure itself show enough of what the variables hold.
        let takes_samples =
            self.playing.is_none() || self.frames_left.is_some_and(|left| left < 2 * LAST_FRAMES);
        match event {
            _ if self.is_paused => {}
            Observed::Line(line) => {
                self.line = line;
                self.skeletons_depth
                    .take_if(|depth| machine.depth() <= *depth);
                if self.skeletons_depth.is_some() {
                    self.for_skeletons.note(spot(line), true);
                    if !self.is_about_skeletons {
                        return Flow::Go;
                    }
                }
                let coverage = match self.playing {
                    Some(checkpoint) => &mut self.by_checkpoint[checkpoint],
                    None => &mut self.at_the_start,
                };
                coverage.note(spot(line), true);
                if let Some(left) = self.frames_left {
                    self.before_the_end.entry(line).or_insert((left, left)).1 = left;
                }
            }
            Observed::Call { args, .. } if self.playing.is_some() => {
                self.skeletons_depth
                    .take_if(|depth| machine.depth() <= *depth);
                if args.first().is_some_and(|it| self.skeletons.contains(it)) {
                    self.skeletons_depth.get_or_insert(machine.depth());
                }
            }
            Observed::Enter if takes_samples => {
                if let Some(call) = machine.calls().pop() {
                    for (name, value) in call.locals {
                        self.note_local(machine, call.site.line, name, value);
                    }
                }
            }
            Observed::Write(Target::Local(name), value) if takes_samples => {
                if let Some(site) = machine.site() {
                    self.note_local(machine, site.line, name, value);
                }
            }
            Observed::Write(Target::Attribute(owner, _), _) => {
                _ = self.changed.insert((self.line, owner.as_ref()))
            }
            _ => {}
        }
        Flow::Go
    }
}
