//! What the checkpoints made a program do, line by line.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sample::{Sample, Sort};
use crate::diagnose::checkpoints::{CHECKPOINTS, index_of};
use python::{Event, Flow, Machine, Name, Observer, Ref, Target, Value};

const AT_THE_START: u32 = 1;
/// How many frames before a failure count as its moment.
const LAST_FRAMES: u64 = 8;
const MOST_SAMPLES: usize = 3;

#[derive(Default)]
pub struct Coverage {
    /// The checkpoint being played. It is None while the program starts.
    pub playing: Option<usize>,
    /// While the failed experiment is played again, how many frames it has to go.
    pub frames_left: Option<u64>,
    line: usize,
    /// They may walk and land by the player's own code, so calls for them are told apart.
    skeletons: Vec<Value>,
    is_about_skeletons: bool,
    /// The depth from which a call is being made for a skeleton.
    skeletons_depth: Option<usize>,
    /// The lines that ran in such calls. For the player's failures that is all they count for.
    ran_for_skeletons: FxHashSet<usize>,
    /// For each line, a bit for the start and for each checkpoint in which it ran.
    played_in: FxHashMap<usize, u32>,
    /// Each line, with the objects whose attributes it set.
    changed: FxHashSet<(usize, Option<Ref>)>,
    /// For each line of the failed experiment, how long before the end it first ran, and last.
    before_the_end: FxHashMap<usize, (u64, u64)>,
    /// Some of what each local variable was set to on each line.
    samples: FxHashMap<(usize, Name), Vec<Sample>>,
}

fn bit(checkpoint: usize) -> u32 {
    1 << (checkpoint + 1)
}

impl Coverage {
    pub fn new(failed: usize, skeletons: Vec<Value>) -> Self {
        Self {
            skeletons,
            is_about_skeletons: CHECKPOINTS[failed].is_about_skeletons(),
            ..Self::default()
        }
    }

    fn played_in(&self, line: usize) -> u32 {
        self.played_in.get(&line).copied().unwrap_or(0)
    }

    pub fn ever_ran(&self, line: usize) -> bool {
        self.played_in(line) != 0 || self.ran_for_skeletons.contains(&line)
    }

    /// It ran, but only for the skeletons when the failure is the player's, or the other way round.
    pub fn ran_only_for_the_other(&self, line: usize) -> bool {
        match self.is_about_skeletons {
            true => self.is_routine(line) && !self.ran_for_skeletons.contains(&line),
            false => self.played_in(line) <= AT_THE_START && self.ran_for_skeletons.contains(&line),
        }
    }

    pub fn ran_in(&self, checkpoint: usize, line: usize) -> bool {
        self.played_in(line) & bit(checkpoint) != 0
    }

    /// Whether a line ran while the program started, or in a checkpoint's experiment.
    pub fn ran_for(&self, checkpoint: usize, line: usize) -> bool {
        self.played_in(line) & (AT_THE_START | bit(checkpoint)) != 0
            || self.ran_for_skeletons.contains(&line)
    }

    pub fn only_sets_up(&self, line: usize) -> bool {
        self.played_in(line) == AT_THE_START
    }

    /// No earlier experiment needed the line, and either this one did or none ever does.
    pub fn is_new_in(&self, checkpoint: usize, line: usize) -> bool {
        !self.ever_ran(line) || self.played_in(line).trailing_zeros() as usize == checkpoint + 1
    }

    /// It runs while nothing is happening to him, and so in every frame.
    pub fn is_routine(&self, line: usize) -> bool {
        self.ran_in(index_of("walk"), line) && self.ran_in(index_of("fall"), line)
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

impl Observer for Coverage {
    fn see(&mut self, machine: &Machine, event: Event) -> Flow {
        // The start and the failure itself show enough of what the variables hold.
        let takes_samples =
            self.playing.is_none() || self.frames_left.is_some_and(|left| left < 2 * LAST_FRAMES);
        match event {
            Event::Line(line) => {
                self.line = line;
                self.skeletons_depth
                    .take_if(|depth| machine.depth() <= *depth);
                if self.skeletons_depth.is_some() {
                    self.ran_for_skeletons.insert(line);
                    if !self.is_about_skeletons {
                        return Flow::Go;
                    }
                }
                *self.played_in.entry(line).or_default() |= self.playing.map_or(AT_THE_START, bit);
                if let Some(left) = self.frames_left {
                    self.before_the_end.entry(line).or_insert((left, left)).1 = left;
                }
            }
            Event::Call { args, .. } if self.playing.is_some() => {
                self.skeletons_depth
                    .take_if(|depth| machine.depth() <= *depth);
                if args.first().is_some_and(|it| self.skeletons.contains(it)) {
                    self.skeletons_depth.get_or_insert(machine.depth());
                }
            }
            Event::Enter if takes_samples => {
                if let Some(call) = machine.calls().pop() {
                    for (name, value) in call.locals {
                        self.note_local(machine, call.site.line, name, value);
                    }
                }
            }
            Event::Write(Target::Local(name), value) if takes_samples => {
                if let Some(site) = machine.site() {
                    self.note_local(machine, site.line, name, value);
                }
            }
            Event::Write(Target::Attribute(owner, _), _) => {
                _ = self.changed.insert((self.line, owner.as_ref()))
            }
            _ => {}
        }
        Flow::Go
    }
}
