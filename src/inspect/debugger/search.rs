//! Looks back through a run, a few frames at a time, for the line that last did something.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::task::Poll;

use rustc_hash::FxHasher;

use super::play::Play;
use super::trace::{Tick, Trace};
use super::tracer::Depth;
use super::tracer::peek;
use crate::sources::Spot;
use base::input::Input;
use pgzero::box_of;
use python::{Flow, Machine, Observed, Observer, Target, Value};

/// About how many events one slice of the search watches.
const TICKS_IN_A_SLICE: Tick = 150_000;
const MOST_FRAMES_IN_A_SLICE: usize = 200;
const MOST_ITEMS_COMPARED: usize = 64;

/// A recorded run.
pub trait Past {
    /// The game just before this frame, and the frame's input.
    fn before(&self, frame: usize) -> Option<(Play, Input)>;
    fn input(&self, frame: usize) -> Input;

    fn trace(&self, frame: usize) -> Rc<Trace> {
        self.trace_to(Depth::Everything, frame)
    }

    fn trace_to(&self, depth: Depth, frame: usize) -> Rc<Trace> {
        self.before(frame)
            .map(|(play, input)| play.trace_to(depth, input))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub frame: usize,
    /// None for something that none of the program's own lines did.
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Change(Target),
    /// The run of this line that got furthest through its `and`s, and of those the last.
    Line(Spot),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    At {
        moment: Moment,
        /// The last line since then that set it to what it already was.
        set_again: Option<Moment>,
    },
    Nothing,
    /// This frame is too long to look through.
    NotSure(usize),
}

pub struct PastSearch {
    wanted: Wanted,
    /// The last frame that has not been looked through, and where to stop in it.
    frame: usize,
    until: Tick,
    frames_in_a_slice: usize,
    set_again: Option<(usize, Tick)>,
    /// For a line: how many of its parts were tested, the frame and the tick.
    best: Option<(usize, usize, Tick)>,
}

impl PastSearch {
    /// Looks back from a tick of a frame. `Tick::MAX` is its end.
    pub fn new(wanted: Wanted, frame: usize, until: Tick) -> Self {
        Self {
            wanted,
            frame,
            until,
            frames_in_a_slice: 1,
            set_again: None,
            best: None,
        }
    }

    /// How far back it has got.
    pub fn frame(&self) -> usize {
        self.frame
    }

    pub fn advance(&mut self, past: &dyn Past) -> Poll<Found> {
        let first = (self.frame + 1).saturating_sub(self.frames_in_a_slice);
        let Some((mut play, _)) = past.before(first) else {
            return Poll::Ready(Found::Nothing);
        };
        if self.frame > 0 && is_constant(&play, self.wanted) {
            *self = Self::new(self.wanted, 0, Tick::MAX);
            return self.advance(past);
        }
        let mut found = None;
        let mut set = None;
        let mut ticks = 1;
        for frame in first..=self.frame {
            let until = if frame == self.frame {
                self.until
            } else {
                Tick::MAX
            };
            let watcher = Rc::new(RefCell::new(PastWatcher::new(&play, self.wanted, until)));
            let is_whole = play.observe(past.input(frame), watcher.clone());
            let mut watcher = watcher.borrow_mut();
            if !is_whole
                && watcher.tick < until
                && matches!(self.wanted, Wanted::Change(_))
                && watcher.found.is_none()
            {
                return Poll::Ready(Found::NotSure(frame));
            }
            watcher.look(play.game().machine());
            found = watcher.found.map(|tick| (frame, tick)).or(found);
            set = watcher.set.map(|tick| (frame, tick)).or(set);
            self.best = self
                .best
                .max(watcher.best.map(|(parts, tick)| (parts, frame, tick)));
            ticks += watcher.tick;
        }
        if let (Wanted::Line(spot), Some((parts, frame, tick))) = (self.wanted, self.best) {
            let ands = play.sources().line(spot).matches(" and ").count();
            found = (ands == 0 || parts > ands || first == 0).then_some((frame, Some(tick)));
        }
        let is_later =
            |&(frame, tick): &(usize, Tick)| found.is_none_or(|found| (frame, Some(tick)) > found);
        self.set_again = self.set_again.or(set.filter(is_later));
        let moment = |frame, tick: Option<Tick>| Moment {
            frame,
            step: tick.and_then(|tick| past.trace(frame).step_at(tick)),
        };
        let set_again = || {
            self.set_again
                .map(|(frame, tick)| moment(frame, Some(tick)))
        };
        match found {
            Some((frame, tick)) => match moment(frame, tick) {
                Moment { step: None, .. } if tick.is_some() => Poll::Ready(Found::NotSure(frame)),
                moment => Poll::Ready(Found::At {
                    moment,
                    set_again: set_again().filter(|again| *again != moment),
                }),
            },
            None if first == 0 => {
                Poll::Ready(set_again().map_or(Found::Nothing, |moment| Found::At {
                    moment,
                    set_again: None,
                }))
            }
            None => {
                let fitting = TICKS_IN_A_SLICE * (self.frame + 1 - first) as Tick / ticks;
                self.frames_in_a_slice = (fitting as usize)
                    .clamp(1, MOST_FRAMES_IN_A_SLICE.min(8 * self.frames_in_a_slice));
                self.frame = first - 1;
                self.until = Tick::MAX;
                Poll::Pending
            }
        }
    }
}

/// A plain number that no function can reach, so that only frame 0 can have set it.
fn is_constant(play: &Play, wanted: Wanted) -> bool {
    let machine = play.game().machine();
    let Wanted::Change(target @ Target::Global { name, .. }) = wanted else {
        return false;
    };
    let name = machine.name_text(name);
    let may_set_it = |line: &str| {
        line.contains("globals(")
            || line.contains("setattr(")
            || line.contains(&format!(".{name}"))
            || line.contains("global ") && (line.contains(name) || line.ends_with('\\'))
    };
    let is_number = peek(machine, target).and_then(Value::as_number).is_some();
    let is_one_file = play.sources().files.len() == 1;
    is_number && is_one_file && !play.sources().text(0).lines().any(may_set_it)
}

/// It changes when a pupil would say that the value has.
fn fingerprint(machine: &Machine, target: Target) -> Option<u64> {
    let mut hasher = FxHasher::default();
    let mut add = |value: Value| match (value.as_number(), machine.text(value)) {
        (Some(number), _) => (number + 0.0).to_bits().hash(&mut hasher),
        (_, Some(text)) => text.hash(&mut hasher),
        _ => value.as_ref().hash(&mut hasher),
    };
    match (peek(machine, target), target) {
        (Some(value), _) => match machine.sequence(value) {
            Some(items) => items
                .iter()
                .copied()
                .take(MOST_ITEMS_COMPARED)
                .chain([items.len().into()])
                .for_each(add),
            None => add(value),
        },
        // A property, such as an Actor's `image`, `angle` or `pos`.
        (None, Target::Attribute(owner, name)) if machine.holds(owner) => {
            match machine.name_text(name) {
                "image" => add(machine.peek_attribute(owner, "_image_name")?),
                "pos" | "center" | "topleft" | "topright" | "bottomleft" | "bottomright"
                | "midtop" | "midbottom" | "midleft" | "midright" => box_of(machine, owner)?
                    .map(Value::from)
                    .into_iter()
                    .for_each(add),
                name => add(machine.peek_attribute(owner, &format!("_{name}"))?),
            }
        }
        _ => return None,
    }
    Some(hasher.finish())
}

struct PastWatcher {
    wanted: Wanted,
    file: String,
    until: Tick,
    tick: Tick,
    held: Option<u64>,
    /// The last event of the program's own, unless it has left its function since.
    acting: Option<Tick>,
    /// The last change, and the event that made it.
    found: Option<Option<Tick>>,
    set: Option<Tick>,
    /// Runs of the wanted line, each as how many of its parts were tested and its first tick.
    latest: Option<(usize, Tick)>,
    best: Option<(usize, Tick)>,
}

impl PastWatcher {
    fn new(play: &Play, wanted: Wanted, until: Tick) -> Self {
        let (file, held) = match wanted {
            Wanted::Line(spot) => (play.sources().name(spot.file), None),
            Wanted::Change(target) => ("", fingerprint(play.game().machine(), target)),
        };
        Self {
            wanted,
            file: file.into(),
            until,
            tick: 0,
            held,
            acting: None,
            found: None,
            set: None,
            latest: None,
            best: None,
        }
    }

    fn look(&mut self, machine: &Machine) {
        if let Wanted::Change(target) = self.wanted {
            let holds = fingerprint(machine, target);
            if std::mem::replace(&mut self.held, holds) != holds {
                self.found = Some(self.acting);
            }
        }
    }
}

impl Observer for PastWatcher {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        self.look(machine);
        if self.tick >= self.until {
            return Flow::Stop;
        }
        if !matches!(event, Observed::Write(..)) || !machine.is_in_library() {
            self.acting = Some(self.tick).filter(|_| !matches!(event, Observed::Leave(_)));
            match (event, self.wanted) {
                (Observed::Write(written, _), Wanted::Change(target)) if written == target => {
                    self.set = Some(self.tick)
                }
                (Observed::Line(line), Wanted::Line(spot)) if line == spot.line => {
                    let file = machine.site().and_then(|site| machine.file_of(site.module));
                    if file.is_some_and(|(name, _)| name == self.file) {
                        self.latest = Some((0, self.tick));
                    }
                }
                (Observed::Test(_), Wanted::Line(spot))
                    if machine.site().is_some_and(|site| site.line == spot.line) =>
                {
                    self.latest.iter_mut().for_each(|(parts, _)| *parts += 1);
                }
                _ => {}
            }
            self.best = self.best.max(self.latest);
        }
        self.tick += 1;
        Flow::Go
    }
}
