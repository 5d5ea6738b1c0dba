//! One frame, line by line.

use std::ops::{Range, RangeInclusive};

use super::seen::Seen;
use crate::sources::Spot;
use python::{Ref, Target, Value};

/// The observer's events are counted from the start of the frame. That count is a trace's time.
pub type Tick = u64;

/// A value that a line read or set.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub at: Tick,
    pub target: Target,
    /// As the line spells it.
    pub label: String,
    pub seen: Seen,
    /// What a write replaced.
    pub was: Option<Seen>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    pub code: String,
    pub left: Seen,
    pub symbol: &'static str,
    pub right: Seen,
    pub holds: bool,
}

/// What one of the program's own functions gave back.
#[derive(Clone, Debug, PartialEq)]
pub struct CallResult {
    pub function: String,
    pub seen: Seen,
    /// The step that returned it.
    pub step: usize,
}

/// One run of one statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Ran {
    pub spot: Spot,
    /// How many calls deep it is.
    pub depth: usize,
    /// The same for all the statements of one call.
    pub call: usize,
    /// The step that made that call.
    pub caller: Option<usize>,
    pub is_in_draw: bool,
    /// It is the head of a `for` loop, which runs once for each round.
    pub is_loop: bool,
    pub last_step: usize,
    pub reads: Vec<Fact>,
    pub writes: Vec<Fact>,
    /// What it changed by one of that thing's own methods.
    pub changes: Vec<Ref>,
    pub answers: Vec<CallResult>,
    /// Places in `Trace::compared`.
    pub compared: Vec<usize>,
    /// For an `if`, an `elif` or a `while`.
    pub outcome: Option<bool>,
    pub returned: Option<Seen>,
}

/// A statement, or the part of it before, between or after its calls of the program's own functions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceStep {
    pub ran: usize,
    pub begins_at: Tick,
    pub ends_at: Tick,
}

/// Boxes are left, top, width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestShape {
    Point([f64; 2]),
    Boxes([f64; 4], [f64; 4]),
}

/// A test of a point or of two boxes, by Pygame Zero or by one of the program's functions.
#[derive(Clone, Debug, PartialEq)]
pub struct HitTest {
    pub shape: TestShape,
    pub hit: bool,
    /// The function's name, if it is the program's own.
    pub function: Option<String>,
    /// From the call to the use of its answer.
    pub steps: RangeInclusive<usize>,
    pub compared: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Trace {
    pub steps: Vec<TraceStep>,
    pub runs: Vec<Ran>,
    pub compared: Vec<Compared>,
    pub tests: Vec<HitTest>,
    /// The frame goes on for too long to be followed to its end.
    pub is_cut: bool,
}

impl Trace {
    pub fn ran(&self, step: usize) -> Option<&Ran> {
        Some(&self.runs[self.steps.get(step)?.ran])
    }

    /// Whether its statement goes on after this step, because it has a call to make.
    pub fn goes_in(&self, step: usize) -> bool {
        self.ran(step).is_some_and(|ran| ran.last_step != step)
    }

    pub fn step_at(&self, tick: Tick) -> Option<usize> {
        let step = self
            .steps
            .partition_point(|step| step.begins_at <= tick)
            .checked_sub(1)?;
        Some(step).filter(|&step| !self.is_cut || step + 1 < self.steps.len())
    }

    /// The end of the next statement that is no deeper in calls than this step.
    pub fn step_over(&self, from: usize) -> Option<usize> {
        let depth = self.ran(from)?.depth;
        (from + 1..self.steps.len()).find(|&step| {
            self.ran(step)
                .is_some_and(|ran| ran.depth <= depth && ran.last_step == step)
        })
    }

    pub fn step_back_over(&self, from: usize) -> Option<usize> {
        let here = self.ran(from)?;
        let is_stop = |ran: &Ran, step| {
            ran.depth < here.depth || ran.depth == here.depth && ran.last_step == step
        };
        (0..from).rfind(|&step| self.ran(step).is_some_and(|ran| is_stop(ran, step)))
    }

    /// The test that this step is part of.
    pub fn test_at(&self, step: usize) -> Option<&HitTest> {
        self.tests.iter().rfind(|test| test.steps.contains(&step))
    }

    /// The statements that are over by this step, or with none by the end of the frame.
    pub fn runs_until(&self, step: Option<usize>) -> impl DoubleEndedIterator<Item = &Ran> + Clone {
        self.runs
            .iter()
            .filter(move |ran| step.is_none_or(|step| ran.last_step <= step))
    }

    /// The points that have been tested by then, each once, and whether anything was found there.
    pub fn probes(&self, step: Option<usize>) -> Vec<([f64; 2], bool)> {
        let mut probes: Vec<([f64; 2], bool)> = Vec::new();
        for test in self
            .tests
            .iter()
            .filter(|test| step.is_none_or(|step| *test.steps.end() <= step))
        {
            let TestShape::Point(point) = test.shape else {
                continue;
            };
            match probes
                .iter_mut()
                .rev()
                .take(16)
                .find(|(known, _)| *known == point)
            {
                Some((_, hit)) => *hit |= test.hit,
                None => probes.push((point, test.hit)),
            }
        }
        probes
    }

    /// The last step before a read that set this local of the same call, or else the step that passed it in.
    pub fn source_of_local(&self, step: usize, local: Target, read_at: Tick) -> Option<usize> {
        let here = self.ran(step)?;
        let writes = self
            .runs
            .iter()
            .filter(|ran| ran.call == here.call)
            .flat_map(|ran| &ran.writes);
        let last = writes
            .filter(|write| write.target == local && write.at < read_at)
            .map(|write| write.at)
            .max();
        last.map_or(here.caller, |tick| self.step_at(tick))
    }
}

impl Ran {
    /// What fits beside the line.
    pub fn note(&self) -> Option<String> {
        let truth = |holds| if holds { "True" } else { "False" }.to_owned();
        let written: Vec<_> = self
            .writes
            .iter()
            .rev()
            .take(3)
            .rev()
            .map(|write| write.seen.to_string())
            .collect();
        let written = (!written.is_empty()).then(|| written.join(", "));
        self.outcome
            .map(truth)
            .or_else(|| self.returned.as_ref().map(Seen::to_string))
            .or(written)
    }

    pub fn touches(&self, object: Value) -> bool {
        self.reads
            .iter()
            .chain(&self.writes)
            .any(|fact| fact.seen.value == object)
    }

    /// Whether it is read only to get at one of its attributes or items.
    pub fn only_owns(&self, read: &Fact) -> bool {
        let mut facts = self.reads.iter().chain(&self.writes);
        facts.any(|other| match other.target {
            Target::Attribute(owner, _) | Target::Item(owner, _) => owner == read.seen.value,
            _ => false,
        })
    }

    /// What it was made from, each once. An object is left out where one of its attributes is in.
    pub fn ingredients(&self) -> Vec<&Fact> {
        let mut kept: Vec<&Fact> = Vec::new();
        for read in self.reads.iter().filter(|read| !self.only_owns(read)) {
            if kept.iter().all(|known| known.label != read.label) {
                kept.push(read);
            }
        }
        kept
    }
}
