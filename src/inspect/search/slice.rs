//! The dynamic slice: the writes that made a wrong value, and the tests that kept other writes from running.

use std::collections::VecDeque;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Code;
use super::recording::Recording;
use super::store::{POINTS, SIDES, Store};
use crate::debugger::{Fact, Ran, Trace};
use crate::sources::Spot;
use python::{Machine, Target, Value};

/// A line that first ran this few frames before the end is news.
const LATELY: u64 = 30;
/// A test that kept a write from running is followed back from this many of its runs.
const RUNS_OF_A_TEST: usize = 40;
/// How far from the slice a line is that only looks wrong, or sets the wrong part of a thing.
pub const NEAR_MISS: usize = 3;
/// The wrong value itself, as a line that reads it.
const ROOT: Spot = Spot {
    file: usize::MAX,
    line: 0,
};

/// Where the wrong thing shows.
#[derive(Clone, Debug)]
pub enum Seed {
    /// With the name by which lines would set it.
    Held(Target, String),
    /// An Actor's place, or what a list holds.
    Whole(Value, String),
    Line(Spot),
    /// Each line that uses this name, such as `draw`.
    Uses(&'static str),
}

/// A line that may be at fault.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub spot: Spot,
    /// From the wrong value, in lines, counted once for itself and once for the news. None outside the slice.
    pub distance: Option<usize>,
    /// In how many of the traced frames it ran.
    pub frames_run: usize,
    pub first_run: Option<u64>,
    /// The frame of its most telling run, and that run's place in the frame's trace.
    pub shown_by: Option<(u64, usize)>,
}

type Steps = usize;

/// One run of one line.
struct Node<'t> {
    spot: Spot,
    frame: u64,
    run: usize,
    /// The nodes that made what it read, and the one that let it run. A local or an answer is no step at all,
    /// since a line is no further from its cause for being in a function of its own.
    needs: Vec<(usize, Steps)>,
    reads: Vec<(Store, &'t str)>,
}

#[derive(Default)]
struct History<'t> {
    nodes: Vec<Node<'t>>,
    last_writer: FxHashMap<Store, usize>,
    runs: FxHashMap<Spot, Vec<usize>>,
    written: FxHashSet<(Spot, Store)>,
    writers: FxHashSet<Spot>,
    adjusted: FxHashSet<Store>,
}

/// `vy`, for `hero.vy` or `state["vy"]`, and `speeds` for `speeds[i]`.
fn kept_part(label: &str) -> &str {
    let label = match label.strip_suffix(']') {
        Some(keyed) if keyed.ends_with(['"', '\'']) => &keyed[..keyed.len() - 1],
        Some(indexed) => indexed.split('[').next().unwrap_or(indexed),
        None => label,
    };
    label.rsplit(['.', '"', '\'']).next().unwrap_or(label)
}

/// The library is handed the object itself, and no line of the program's looks inside it.
fn is_used_whole(ran: &Ran, read: &Fact) -> bool {
    ran.answers.is_empty() && !ran.only_owns(read)
}

impl<'t> History<'t> {
    fn add(&mut self, code: &Code, machine: &Machine, frame: u64, trace: &'t Trace) {
        let first = self.nodes.len();
        let node_at = |step: usize| first + trace.steps[step].ran;
        let mut latest = FxHashMap::default();
        // Each with its time, its node, and the label of a read.
        let mut uses = Vec::new();
        for (run, ran) in trace.runs.iter().enumerate() {
            let (node, call) = (first + run, first + ran.call);
            let mut governors =
                std::iter::successors(code.governor(ran.spot), |&it| code.governor(it));
            let governor = governors.find_map(|spot| latest.get(&(call, spot)).copied());
            let answers = ran.answers.iter().map(|answer| (node_at(answer.step), 0));
            let allowed_by = governor.or(ran.caller.map(node_at)).map(|it| (it, 1));
            latest.insert((call, ran.spot), node);
            self.runs.entry(ran.spot).or_default().push(node);
            self.nodes.push(Node {
                spot: ran.spot,
                frame,
                run,
                needs: answers.chain(allowed_by).collect(),
                reads: Vec::new(),
            });
            for read in &ran.reads {
                let object = read
                    .seen
                    .value
                    .as_ref()
                    .filter(|_| is_used_whole(ran, read));
                let stores = Store::of(machine, read.target, call).into_iter();
                let stores = stores.chain(object.into_iter().flat_map(Store::whole));
                uses.extend(stores.map(|it| (read.at, node, it, Some(kept_part(&read.label)))));
            }
            for write in &ran.writes {
                let stores = Store::written(machine, write.target, call).into_iter();
                uses.extend(stores.map(|it| (write.at, node, it, None)));
            }
            let ends_at = trace.steps[ran.last_step].ends_at;
            let changed = ran.changes.iter().flat_map(|&it| Store::whole(it));
            uses.extend(changed.map(|it| (ends_at.saturating_sub(1), node, it, None)));
        }
        uses.sort_by_key(|&(at, .., label)| (at, label.is_none()));
        for (_, node, store, label) in uses {
            let Some(label) = label else {
                self.last_writer.insert(store, node);
                if self.nodes[node].reads.iter().any(|it| it.0 == store) {
                    self.adjusted.insert(store);
                }
                self.writers.insert(self.nodes[node].spot);
                self.written.insert((self.nodes[node].spot, store));
                continue;
            };
            let is_local = matches!(store, Store::Local(..));
            let passed_in = trace.runs[node - first].caller.filter(|_| is_local);
            let writer = self.last_writer.get(&store).copied();
            let reader = &mut self.nodes[node];
            reader.needs.extend(
                writer
                    .or(passed_in.map(node_at))
                    .map(|it| (it, Steps::from(!is_local))),
            );
            reader.reads.push((store, label));
        }
    }
}

/// Goes back from the seeds, run by run, and notes which line needed which.
struct Walk<'w> {
    code: &'w Code<'w>,
    history: &'w History<'w>,
    needs: FxHashMap<Spot, IndexSet<(Spot, Steps)>>,
    is_reached: Vec<bool>,
    waiting: VecDeque<usize>,
    /// Each with the first line that was found to read it.
    stores: IndexMap<Store, Spot>,
    lines: FxHashSet<Spot>,
}

impl Walk<'_> {
    fn reach(&mut self, from: Spot, (node, steps): (usize, Steps)) {
        let spot = self.history.nodes[node].spot;
        self.needs.entry(from).or_default().insert((spot, steps));
        if !std::mem::replace(&mut self.is_reached[node], true) {
            self.waiting.push_back(node);
        }
    }

    /// A line that matters by running or by not running, and whatever decided that.
    fn reach_line(&mut self, from: Spot, spot: Spot) {
        let (code, history) = (self.code, self.history);
        self.needs.entry(from).or_default().insert((spot, 1));
        if !self.lines.insert(spot) {
            return;
        }
        let runs = history.runs.get(&spot).into_iter().flatten();
        for &node in runs.rev().take(RUNS_OF_A_TEST) {
            self.reach(from, (node, 1));
        }
        match (code.governor(spot), code.function(spot)) {
            (Some(test), _) => self.reach_line(spot, test),
            (None, Some((_, name))) => {
                let callers = code.readers(name).iter();
                callers.for_each(|&caller| self.reach_line(spot, caller));
            }
            (None, None) => {}
        }
    }

    /// The lines that set it at other times, and those that might have but did not run.
    fn reach_store(&mut self, from: Spot, store: Store, name: &str) {
        let (code, history) = (self.code, self.history);
        if self.stores.contains_key(&store) {
            return;
        }
        self.stores.insert(store, from);
        let names = match store {
            Store::Axis(_, axis) => [&SIDES[axis][..], &POINTS].concat(),
            _ => vec![name],
        };
        for &writer in names.into_iter().flat_map(|name| code.writers(name)) {
            let could_have = match store {
                Store::Local(..) => code.function(writer) == code.function(from),
                _ => {
                    !history.writers.contains(&writer) || history.written.contains(&(writer, store))
                }
            };
            if could_have {
                self.reach_line(from, writer);
            }
        }
    }

    fn sow(&mut self, machine: &Machine, seed: &Seed) {
        let (stores, name) = match seed {
            Seed::Held(target, name) => (Store::of(machine, *target, 0), name),
            Seed::Whole(value, name) => (
                Vec::from_iter(value.as_ref().into_iter().flat_map(Store::whole)),
                name,
            ),
            Seed::Line(spot) => return self.reach_line(ROOT, self.code.start_of(*spot)),
            Seed::Uses(name) => {
                let users = self.code.readers(name).iter();
                return users.for_each(|&user| self.reach_line(ROOT, user));
            }
        };
        for store in stores {
            if let Some(&writer) = self.history.last_writer.get(&store) {
                self.reach(ROOT, (writer, 1));
            }
            self.reach_store(ROOT, store, kept_part(name));
        }
    }

    fn follow(&mut self) {
        while let Some(node) = self.waiting.pop_front() {
            let node = &self.history.nodes[node];
            node.needs
                .iter()
                .for_each(|&need| self.reach(node.spot, need));
            for &(store, name) in &node.reads {
                self.reach_store(node.spot, store, name);
            }
        }
    }

    /// How many lines back from any of these each line is.
    fn distances(&self, starts: impl Iterator<Item = Spot>) -> IndexMap<Spot, usize> {
        let mut waiting = VecDeque::from_iter(starts.map(|spot| (spot, 0)));
        let mut distances = IndexMap::new();
        while let Some((spot, distance)) = waiting.pop_front() {
            if distances.contains_key(&spot) {
                continue;
            }
            distances.insert(spot, distance);
            for &(need, steps) in self.needs.get(&spot).into_iter().flatten() {
                match steps {
                    0 => waiting.push_front((need, distance)),
                    _ => waiting.push_back((need, distance + 1)),
                }
            }
        }
        distances
    }

    /// Its first run if that is news, or else the last that the wrong value needed.
    fn telling_run(&self, spot: Spot, first_frame: Option<u64>) -> Option<(u64, usize)> {
        let runs = self.history.runs.get(&spot)?;
        let merit = |&&index: &&usize| {
            let is_first = Some(self.history.nodes[index].frame) == first_frame;
            (self.is_reached[index], is_first, index)
        };
        let node = &self.history.nodes[*runs.iter().max_by_key(merit)?];
        Some((node.frame, node.run))
    }
}

/// The lines that set another part of a thing in the slice, as one does that has `y` for `x`. Each has its distance.
fn near_misses(history: &History, stores: &FxHashMap<Store, usize>) -> FxHashMap<Spot, usize> {
    fn lessen<K: Eq + std::hash::Hash>(least: &mut FxHashMap<K, usize>, key: K, distance: usize) {
        least
            .entry(key)
            .and_modify(|it| *it = distance.min(*it))
            .or_insert(distance);
    }
    let (mut owners, mut lines) = Default::default();
    for (owner, &distance) in stores
        .iter()
        .filter_map(|(store, it)| Some((store.owner()?, it)))
    {
        lessen(&mut owners, owner, distance + NEAR_MISS);
    }
    for (spot, store) in &history.written {
        if let Some(&distance) = store.owner().and_then(|it| owners.get(&it)) {
            lessen(&mut lines, *spot, distance);
        }
    }
    lines
}

pub struct Slice {
    /// Every line that ran or is in the slice, the likeliest first.
    pub leads: Vec<Lead>,
    /// How many lines back from the wrong value each is read.
    pub stores: FxHashMap<Store, usize>,
    /// Those that play sets from their own old value.
    pub adjusted: FxHashSet<Store>,
}

impl Slice {
    /// Lines are ranked by how near they are to the wrong value, or to a line of the slice that is news.
    /// `suspects` count as news.
    pub fn of(recording: &Recording, code: &Code, seeds: &[Seed], suspects: &[Spot]) -> Self {
        let machine = recording.game.machine();
        let mut history = History::default();
        for (&frame, trace) in &recording.traces {
            history.add(code, machine, frame, trace);
        }
        let mut walk = Walk {
            code,
            history: &history,
            needs: FxHashMap::default(),
            is_reached: vec![false; history.nodes.len()],
            waiting: VecDeque::new(),
            stores: IndexMap::new(),
            lines: FxHashSet::default(),
        };
        seeds.iter().for_each(|seed| walk.sow(machine, seed));
        walk.follow();

        let first_runs = recording.first_runs();
        let lately = |spot: &Spot| {
            let first = first_runs.get(spot).copied();
            first.filter(|&frame| frame > 1 && frame + LATELY > recording.end())
        };
        let from_the_value = walk.distances([ROOT].into_iter());
        let news = from_the_value.keys().copied();
        let news = news.filter(|spot| lately(spot).is_some() || suspects.contains(spot));
        let from_the_news = walk.distances(news);
        let distance = |reader: &Spot| from_the_value.get(reader).copied().unwrap_or(0);
        let stores = FxHashMap::from_iter(
            walk.stores
                .iter()
                .map(|(&store, reader)| (store, distance(reader))),
        );
        let near_misses = near_misses(&history, &stores);
        let lead = |&spot: &Spot| {
            let first_run = first_runs.get(&spot).copied();
            let runs = history.runs.get(&spot).map_or(&[][..], Vec::as_slice);
            let frames = runs.chunk_by(|&a, &b| history.nodes[a].frame == history.nodes[b].frame);
            // Every line leans on those that set the game up, and on many that never ran.
            let is_aside =
                recording.end() > 1 && runs.last().is_none_or(|&it| history.nodes[it].frame == 0);
            let own = [from_the_value.get(&spot), near_misses.get(&spot)]
                .into_iter()
                .flatten()
                .min();
            let own = own
                .or(suspects.contains(&spot).then_some(&NEAR_MISS))
                .map(|own| own + usize::from(is_aside));
            Lead {
                spot,
                distance: own.map(|own| {
                    own + from_the_news
                        .get(&spot)
                        .map_or(own, |&it| own.min(it + usize::from(is_aside)))
                }),
                frames_run: frames.count(),
                first_run,
                shown_by: walk.telling_run(spot, lately(&spot)),
            }
        };
        let mut leads = Vec::from_iter(code.units.keys().map(lead));
        leads.retain(|it| it.distance.is_some() || it.first_run.is_some());
        leads.sort_by_key(|it| {
            (
                it.distance.unwrap_or(usize::MAX),
                it.first_run.is_none(),
                lately(&it.spot).is_none(),
            )
        });
        Self {
            leads,
            stores,
            adjusted: history.adjusted,
        }
    }
}

/// For each thing that a run of a line read, the line that made it, as the frame and place of that run.
pub fn origins(recording: &Recording, frame: u64, run: usize) -> Vec<(&Fact, u64, usize)> {
    let machine = recording.game.machine();
    let reader = &recording.traces[&frame].runs[run];
    let origin = |read: &'_ Fact| {
        let own = Store::of(machine, read.target, reader.call);
        let whole = Vec::from_iter(read.seen.value.as_ref().into_iter().flat_map(Store::whole));
        let is_local = matches!(read.target, Target::Local(_));
        let traces = recording.traces.range(..=frame).rev();
        let runs = traces.flat_map(|(&at, trace)| {
            let runs = trace.runs.iter().enumerate().rev();
            runs.map(move |(index, ran)| (at, index, ran))
        });
        let mut earlier = runs.filter(|&(at, index, _)| at < frame || index != run);
        earlier.find(|&(at, _, ran)| {
            let mut writes = ran.writes.iter().filter(|it| at < frame || it.at < read.at);
            let sets_it = writes.any(|write| {
                let stores = Store::written(machine, write.target, ran.call);
                stores
                    .iter()
                    .any(|it| own.contains(it) && (at == frame || !is_local))
            });
            sets_it
                || ran
                    .changes
                    .iter()
                    .any(|&it| whole.contains(&Store::Members(it)))
        })
    };
    let ingredients = reader.ingredients().into_iter();
    ingredients
        .filter_map(|read| origin(read).map(|(at, index, _)| (read, at, index)))
        .collect()
}
