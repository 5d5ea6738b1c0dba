//! A run: a game at frame 0, the input of each frame, and dated edits. All else is worked out from those.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::task::Poll;

use super::course::restarted_with;
use super::{AnyGame, Budget, Event, Events, Game, LineRun, Script, new_game};
use crate::sim::{Edit, FRAMES_PER_SECOND, Series, Setup};
use base::input::{Input, Keys};

/// Two hours. A full recording pauses.
pub const MOST_FRAMES: usize = 2 * 3600 * FRAMES_PER_SECOND;
/// The most frames between snapshots. Costly frames get more, so that a seek replays one slice at most.
const BLOCK: usize = 256;
/// Past this, snapshots are thinned out, and a seek replays more.
const MOST_SNAPSHOT_BYTES: usize = 60_000_000;
const RECENT_SNAPSHOTS: usize = 8;

#[derive(Clone)]
struct Snapshot {
    frame: usize,
    game: AnyGame,
    /// Everything that the step into that frame reported.
    reported: Events,
}

/// The frames are played in slices, by `catch_up`. Events and samples exist for those played so far.
#[derive(Clone)]
pub struct Run {
    start: AnyGame,
    /// `inputs[f]` goes with the step from frame f to frame f + 1.
    inputs: Vec<Input>,
    /// In order of frame. Each takes effect just after its frame's step.
    edits: Vec<(usize, Edit)>,
    snapshots: Vec<Snapshot>,
    /// The last frame played. Its game is further on while a frame is suspended.
    front: Snapshot,
    suspended: bool,
    /// The last frame that a step was looked into from, and its game. In play the next such frame is just after it.
    looked_from: RefCell<Option<(usize, AnyGame)>>,
    cost_since_snapshot: u64,
    events: Vec<Events>,
    /// Every event in each block of frames.
    blocks: Vec<Events>,
    /// A value for each frame; NaN where there is none.
    samples: Vec<(Series, Vec<f64>)>,
}

impl Run {
    pub fn new(start: AnyGame, inputs: Vec<Input>, edits: Vec<(usize, Edit)>) -> Self {
        let mut run = Self {
            front: Snapshot {
                frame: 0,
                game: start.clone(),
                reported: Events::new(),
            },
            samples: start
                .plots()
                .into_iter()
                .map(|series| (series, Vec::new()))
                .collect(),
            start,
            inputs,
            edits,
            snapshots: Vec::new(),
            suspended: false,
            looked_from: RefCell::default(),
            cost_since_snapshot: 0,
            events: Vec::new(),
            blocks: Vec::new(),
        };
        run.forget_from(0);
        run
    }

    pub fn unplayed(start: AnyGame) -> Self {
        Self::new(start, Vec::new(), Vec::new())
    }

    /// One of the course's games, played to the end at once.
    pub fn of_keys(setup: &Setup, keys: impl IntoIterator<Item = Keys>) -> Self {
        let inputs = keys.into_iter().map(Input::from).collect();
        Self::new(new_game(setup), inputs, Vec::new()).finished()
    }

    pub fn scripted(setup: &Setup, script: &Script, frames: usize) -> Self {
        Self::of_keys(setup, script.frames().take(frames))
    }

    pub fn finished(mut self) -> Self {
        self.catch_up(&mut { Budget::ENDLESS });
        self
    }

    /// The same input on another game.
    pub fn on(&self, start: AnyGame) -> Self {
        Self::new(start, self.inputs.clone(), Vec::new())
    }

    /// The same run as if the edits had been there from the start.
    pub fn with_edits(&self, edits: &[Edit]) -> Self {
        let mut dated = self.edits.clone();
        dated.retain(|(_, old)| !edits.iter().any(|edit| edit.replaces(old)));
        Self::new(
            restarted_with(self.start(), edits),
            self.inputs.clone(),
            dated,
        )
    }

    /// A new game with every setting that this run ends with.
    pub fn restarted(&self) -> AnyGame {
        let settings = self
            .edits
            .iter()
            .map(|&(_, edit)| edit)
            .filter(Edit::is_setting);
        restarted_with(self.start(), &settings.collect::<Vec<_>>())
    }

    pub fn start(&self) -> &dyn Game {
        &*self.start
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn edits(&self) -> &[(usize, Edit)] {
        &self.edits
    }

    pub fn last_frame(&self) -> usize {
        self.inputs.len()
    }

    /// The last frame that has been played.
    pub fn played(&self) -> usize {
        self.front.frame
    }

    pub fn has_played(&self, frame: usize) -> bool {
        frame <= self.front.frame
    }

    pub fn is_finished(&self) -> bool {
        self.has_played(self.last_frame())
    }

    pub fn push(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// Lengthens the recording, with no keys held.
    pub fn extend_to(&mut self, frame: usize) {
        if frame > self.last_frame() {
            self.inputs
                .resize(frame.min(MOST_FRAMES), self.input_into(frame));
        }
    }

    /// Forgets the input after `frame`. Settings made later count from there, so that none is lost.
    pub fn cut(&mut self, frame: usize) {
        if frame < self.last_frame() {
            self.inputs.truncate(frame);
            self.edits
                .retain(|(at, edit)| *at <= frame || edit.is_setting());
            self.backdate_edits(frame);
            self.forget_from(frame + 1);
        }
    }

    /// Makes a change from `frame` on, in place of any later change to the same thing.
    pub fn edit_from(&mut self, frame: usize, edit: Edit) {
        let mut later = self
            .edits
            .split_off(self.edits.partition_point(|&(at, _)| at < frame));
        later.retain(|(_, dated)| !edit.replaces(dated));
        later.insert(later.partition_point(|&(at, _)| at == frame), (frame, edit));
        self.edits.append(&mut later);
        self.forget_from(frame);
    }

    /// Moves every later change back to `frame`.
    pub fn backdate_edits(&mut self, frame: usize) {
        for (_, edit) in self
            .edits
            .split_off(self.edits.partition_point(|&(at, _)| at <= frame))
        {
            self.edit_from(frame, edit);
        }
    }

    /// Samples this value too. The frames so far are played again for it.
    pub fn track(&mut self, series: Series) {
        if self.samples.iter().all(|(known, _)| *known != series) {
            self.samples.push((series, Vec::new()));
            self.forget_from(0);
        }
    }

    pub fn sample(&self, series: Series, frame: usize) -> Option<f64> {
        let (_, values) = self.samples.iter().find(|(known, _)| *known == series)?;
        values.get(frame).copied().filter(|value| !value.is_nan())
    }

    /// Goes back to the last snapshot before `frame`.
    fn forget_from(&mut self, frame: usize) {
        if frame > self.front.frame + usize::from(self.suspended) {
            return;
        }
        self.looked_from
            .get_mut()
            .take_if(|(kept, _)| *kept >= frame);
        self.snapshots
            .truncate(self.snapshots.partition_point(|kept| kept.frame < frame));
        let kept = self
            .snapshots
            .last()
            .map_or(0, |snapshot| snapshot.frame + 1);
        self.suspended = false;
        self.cost_since_snapshot = 0;
        self.events.truncate(kept);
        self.blocks.truncate(kept / BLOCK);
        let rest = &self.events[self.blocks.len() * BLOCK..];
        self.blocks.push(rest.iter().copied().flatten().collect());
        for (_, values) in &mut self.samples {
            values.truncate(kept);
        }
        if let Some(snapshot) = self.snapshots.last() {
            self.front = snapshot.clone();
        } else {
            self.front = Snapshot {
                frame: 0,
                game: self.start.clone(),
                reported: Events::new(),
            };
            let changed = apply(&self.edits, 0, &mut *self.front.game);
            self.note_frame(changed);
        }
    }

    /// Plays recorded frames until they or the budget run out.
    pub fn catch_up(&mut self, budget: &mut Budget) {
        while !self.is_finished() && !budget.is_spent() {
            let before = budget.left();
            let step = self.front.game.step(self.inputs[self.front.frame], budget);
            self.cost_since_snapshot += before - budget.left();
            self.suspended = step.is_pending();
            if let Poll::Ready(reported) = step {
                self.front.frame += 1;
                let begun = reported - (self.front.reported & Event::LASTING);
                let changed = apply(&self.edits, self.front.frame, &mut *self.front.game);
                self.front.reported = reported;
                self.note_frame(begun | changed);
            }
        }
    }

    fn note_frame(&mut self, events: Events) {
        let frame = self.front.frame;
        self.events.push(events);
        self.blocks.resize(frame / BLOCK + 1, Events::new());
        self.blocks[frame / BLOCK] |= events;
        for (series, values) in &mut self.samples {
            values.push(self.front.game.value(*series).unwrap_or(f64::NAN));
        }
        if frame.is_multiple_of(BLOCK) || self.cost_since_snapshot >= Budget::SLICE.left() / 2 {
            self.snapshots.push(self.front.clone());
            self.cost_since_snapshot = 0;
            self.thin_snapshots();
        }
    }

    /// Drops the older snapshots that stand closest together, so that those left stay evenly spread.
    fn thin_snapshots(&mut self) {
        let most = MOST_SNAPSHOT_BYTES / self.front.game.snapshot_bytes().max(1);
        while self.snapshots.len() > most.max(2 * RECENT_SNAPSHOTS) {
            let older = 1..self.snapshots.len() - RECENT_SNAPSHOTS;
            let closest = older.min_by_key(|&index| {
                self.snapshots[index + 1].frame - self.snapshots[index - 1].frame
            });
            self.snapshots
                .remove(closest.expect("there are more than the recent ones"));
        }
    }

    /// Past the end of the recording no keys are held, and the pointer stays where it was.
    pub(super) fn input_into(&self, frame: usize) -> Input {
        let idle = || Input {
            keys: Keys::new(),
            pointer: self.inputs.last().and_then(|input| input.pointer),
        };
        frame.checked_sub(1).map_or(Input::default(), |before| {
            self.inputs.get(before).copied().unwrap_or_else(idle)
        })
    }

    /// Takes a game from the frame before to `frame`, and gives what that cost.
    pub(super) fn advance(&self, game: &mut dyn Game, frame: usize) -> u64 {
        let cost = game.finish_step(self.input_into(frame));
        apply(&self.edits, frame, game);
        cost
    }

    /// Quick for a frame that has been played. For any other, it plays all the way there.
    pub fn game_at(&self, frame: usize) -> AnyGame {
        let nearest = if frame >= self.front.frame && !self.suspended {
            &self.front
        } else {
            &self.snapshots[self.snapshots.partition_point(|kept| kept.frame <= frame) - 1]
        };
        let (from, mut game) = match &*self.looked_from.borrow() {
            Some((kept, game)) if (nearest.frame..=frame).contains(kept) => (*kept, game.clone()),
            _ => (nearest.frame, nearest.game.clone()),
        };
        for next in from + 1..=frame {
            self.advance(&mut *game, next);
        }
        game
    }

    /// Plays these frames again. It is for the course's games, whose frames cost next to nothing.
    pub fn walk(&self, frames: RangeInclusive<usize>, mut visit: impl FnMut(usize, &dyn Game)) {
        let first = *frames.start();
        let mut game = self.game_at(first);
        for frame in frames {
            if frame > first {
                self.advance(&mut *game, frame);
            }
            visit(frame, &*game);
        }
    }

    /// The step that led to `frame`, line by line.
    pub fn lines(&self, frame: usize) -> Vec<LineRun> {
        self.game_before(frame)
            .map_or(Vec::new(), |(game, input)| game.lines(input))
    }

    /// The game and the input that the step into `frame` starts from.
    pub(super) fn game_before(&self, frame: usize) -> Option<(AnyGame, Input)> {
        match frame.checked_sub(1) {
            Some(before) => {
                let game = self.game_at(before);
                if self.has_played(before) {
                    self.looked_from.replace(Some((before, game.clone())));
                }
                Some((game, self.input_into(frame)))
            }
            None => Some((self.start.before_start()?, Input::default())),
        }
    }

    /// The last moment that has been played, which may be inside a frame.
    pub fn furthest(&self) -> &dyn Game {
        &*self.front.game
    }

    /// The game inside that step, once this many of its lines have run.
    pub fn game_inside(&self, frame: usize, lines_run: usize) -> AnyGame {
        match (self.game_before(frame), lines_run.checked_sub(1)) {
            (Some((before, input)), Some(index)) => before.after_line(input, index),
            (Some((before, _)), None) => before,
            (None, _) => self.game_at(0),
        }
    }

    pub fn events_at(&self, frame: usize) -> Events {
        self.events.get(frame).copied().unwrap_or_default()
    }

    /// The frames in the range with one of these events. Whole blocks without one are skipped.
    pub fn frames_with(
        &self,
        frames: RangeInclusive<usize>,
        wanted: Events,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let first = *frames.start();
        let last = self.front.frame.min(*frames.end());
        (first / BLOCK..=last / BLOCK)
            .filter(move |&block| !self.blocks[block].is_disjoint(wanted))
            .flat_map(move |block| first.max(block * BLOCK)..=last.min(block * BLOCK + BLOCK - 1))
            .filter(move |&frame| !self.events[frame].is_disjoint(wanted))
    }

    pub fn find(&self, frames: RangeInclusive<usize>, wanted: Events) -> Option<usize> {
        self.frames_with(frames, wanted).next()
    }

    pub fn find_before(&self, frame: usize, wanted: Events) -> Option<usize> {
        self.frames_with(0..=frame.checked_sub(1)?, wanted)
            .next_back()
    }

    /// Every kind of event in the range. A long range is widened to whole blocks, to stay quick.
    pub fn events_near(&self, frames: RangeInclusive<usize>) -> Events {
        let first = *frames.start();
        let last = self.front.frame.min(*frames.end());
        if last > first + BLOCK {
            self.blocks[first / BLOCK..=last / BLOCK]
                .iter()
                .copied()
                .flatten()
                .collect()
        } else {
            (first..=last)
                .flat_map(|frame| self.events[frame])
                .collect()
        }
    }

    /// The memory that the recording holds, apart from what each snapshot points to.
    pub fn bytes(&self) -> usize {
        let samples: usize = self
            .samples
            .iter()
            .map(|(_, values)| values.capacity())
            .sum();
        self.inputs.capacity() * size_of::<Input>()
            + self.events.capacity() * size_of::<Events>()
            + self.edits.capacity() * size_of::<(usize, Edit)>()
            + samples * size_of::<f64>()
            + self.snapshots.capacity() * (size_of::<Snapshot>() + size_of_val(&*self.start))
    }
}

fn apply(edits: &[(usize, Edit)], frame: usize, game: &mut dyn Game) -> Events {
    let mut events = Events::new();
    let from_here = &edits[edits.partition_point(|&(at, _)| at < frame)..];
    for (_, edit) in from_here.iter().take_while(|(at, _)| *at == frame) {
        if let Some(game) = game.course_mut() {
            game.edit(edit);
        }
        if edit.is_setting() {
            events |= Event::Changed;
        }
    }
    events
}
