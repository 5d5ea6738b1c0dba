//! A run: a setup, the keys of each frame, and dated changes. All else is worked out from those.

use std::ops::RangeInclusive;

use super::{Event, Events, Moments, Script};
use crate::sim::{Edit, FRAMES_PER_SECOND, Game, Keys, Observer, Setup};

/// Two hours. A full recording pauses.
pub const MOST_FRAMES: usize = 2 * 3600 * FRAMES_PER_SECOND;
/// Frames between snapshots, and so the most that a seek replays.
const BLOCK: usize = 256;

#[derive(Clone)]
struct Block {
    /// The game at the block's first frame.
    game: Game,
    /// Everything that the step into that frame reported.
    reported: Events,
    /// Every event in the block.
    events: Events,
}

#[derive(Clone)]
pub struct Run {
    setup: Setup,
    /// `keys[f]` is held in the step from frame f to frame f + 1.
    keys: Vec<Keys>,
    /// In order of frame. Each takes effect just after its frame's step.
    edits: Vec<(usize, Edit)>,
    blocks: Vec<Block>,
    events: Vec<Events>,
    end: Game,
    reported: Events,
}

impl Run {
    pub fn new(setup: Setup, keys: Vec<Keys>, edits: Vec<(usize, Edit)>) -> Self {
        let end = Game::new(&setup);
        let mut run = Self {
            setup,
            keys,
            edits,
            blocks: Vec::new(),
            events: Vec::new(),
            end,
            reported: Events::new(),
        };
        run.replay_from(0);
        run
    }

    pub fn scripted(setup: &Setup, script: &Script, frames: usize) -> Self {
        Self::new(
            setup.clone(),
            script.frames().take(frames).collect(),
            Vec::new(),
        )
    }

    /// The same keys on another setup.
    pub fn with_setup(&self, setup: Setup) -> Self {
        Self::new(setup, self.keys.clone(), Vec::new())
    }

    /// The same run as if the edit had been there from the start.
    pub fn with_edit(&self, edit: Edit) -> Self {
        let mut setup = self.setup.clone();
        edit.apply_to(&mut setup);
        let others = self.edits.iter().filter(|(_, dated)| !edit.replaces(dated));
        Self::new(setup, self.keys.clone(), others.copied().collect())
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn keys(&self) -> &[Keys] {
        &self.keys
    }

    pub fn edits(&self) -> &[(usize, Edit)] {
        &self.edits
    }

    pub fn last_frame(&self) -> usize {
        self.keys.len()
    }

    pub fn push(&mut self, keys: Keys) {
        self.keys.push(keys);
        self.record_next();
    }

    /// Forgets everything after `frame`.
    pub fn cut(&mut self, frame: usize) {
        if frame < self.last_frame() {
            self.keys.truncate(frame);
            self.edits.retain(|&(at, _)| at <= frame);
            self.replay_from(frame);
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
        self.replay_from(frame);
    }

    /// Moves every later change back to `frame`.
    pub fn backdate_edits(&mut self, frame: usize) {
        let later = self
            .edits
            .split_off(self.edits.partition_point(|&(at, _)| at <= frame));
        if !later.is_empty() {
            self.edits
                .extend(later.into_iter().map(|(_, edit)| (frame, edit)));
            self.replay_from(frame);
        }
    }

    fn replay_from(&mut self, frame: usize) {
        self.blocks.truncate(frame.div_ceil(BLOCK));
        if let Some(block) = self.blocks.pop() {
            let first = self.blocks.len() * BLOCK;
            let events = self.events[first];
            (self.end, self.reported) = (block.game, block.reported);
            self.events.truncate(first);
            self.keep(events);
        } else {
            (self.end, self.reported) = (Game::new(&self.setup), Events::new());
            self.events.clear();
            let changed = apply(&self.edits, 0, &mut self.end);
            self.keep(changed);
        }
        while self.events.len() <= self.keys.len() {
            self.record_next();
        }
    }

    fn record_next(&mut self) {
        let frame = self.events.len();
        let mut reported = Events::new();
        self.end.step(self.keys[frame - 1], &mut reported);
        let events = (reported - (self.reported & Event::LASTING))
            | apply(&self.edits, frame, &mut self.end);
        self.reported = reported;
        self.keep(events);
    }

    fn keep(&mut self, events: Events) {
        match self.blocks.get_mut(self.events.len() / BLOCK) {
            Some(block) => block.events |= events,
            None => self.blocks.push(Block {
                game: self.end.clone(),
                reported: self.reported,
                events,
            }),
        }
        self.events.push(events);
    }

    fn advance(&self, game: &mut Game, to: usize, observer: &mut impl Observer) {
        game.step(self.keys.get(to - 1).copied().unwrap_or_default(), observer);
        apply(&self.edits, to, game);
    }

    /// Past the end of the recording, the game goes on with no keys held.
    pub fn game_at(&self, frame: usize) -> Game {
        let (first, mut game) = match self.blocks.get(frame / BLOCK) {
            Some(block) if frame < self.last_frame() => (frame / BLOCK * BLOCK, block.game.clone()),
            _ => (self.last_frame(), self.end.clone()),
        };
        (first + 1..=frame).for_each(|to| self.advance(&mut game, to, &mut ()));
        game
    }

    pub fn walk(&self, frames: RangeInclusive<usize>, mut visit: impl FnMut(usize, &Game)) {
        let first = *frames.start();
        let mut game = self.game_at(first);
        for frame in frames {
            if frame > first {
                self.advance(&mut game, frame, &mut ());
            }
            visit(frame, &game);
        }
    }

    /// The step that led to `frame`, line by line.
    pub fn moments(&self, frame: usize) -> Moments {
        let mut game = self.game_at(frame.saturating_sub(1));
        let mut moments = Moments {
            before: game.clone(),
            lines: Vec::new(),
        };
        if frame > 0 {
            self.advance(&mut game, frame, &mut moments);
        }
        moments
    }

    pub fn events_at(&self, frame: usize) -> Events {
        self.events.get(frame).copied().unwrap_or_default()
    }

    /// The first frame in the range with one of these events. Whole blocks without one are skipped.
    pub fn find(&self, frames: RangeInclusive<usize>, wanted: Events) -> Option<usize> {
        let (first, last) = (*frames.start(), self.last_frame().min(*frames.end()));
        (first / BLOCK..=last / BLOCK)
            .filter(|&block| !self.blocks[block].events.is_disjoint(wanted))
            .flat_map(|block| first.max(block * BLOCK)..=last.min(block * BLOCK + BLOCK - 1))
            .find(|&frame| !self.events[frame].is_disjoint(wanted))
    }

    pub fn find_before(&self, frame: usize, wanted: Events) -> Option<usize> {
        let last = self.last_frame().min(frame.checked_sub(1)?);
        (0..=last / BLOCK)
            .rev()
            .filter(|&block| !self.blocks[block].events.is_disjoint(wanted))
            .flat_map(|block| (block * BLOCK..=last.min(block * BLOCK + BLOCK - 1)).rev())
            .find(|&frame| !self.events[frame].is_disjoint(wanted))
    }

    /// Every kind of event in the range. A long range is widened to whole blocks, to stay quick.
    pub fn events_near(&self, frames: RangeInclusive<usize>) -> Events {
        let (first, last) = (*frames.start(), self.last_frame().min(*frames.end()));
        if last > first + BLOCK {
            self.blocks[first / BLOCK..=last / BLOCK]
                .iter()
                .flat_map(|block| block.events)
                .collect()
        } else {
            (first..=last).fold(Events::new(), |all, frame| all | self.events[frame])
        }
    }

    /// The memory that the recording holds.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn bytes(&self) -> usize {
        let monsters = self
            .end
            .platformer()
            .map_or(0, |game| size_of_val(game.monsters.as_slice()));
        self.keys.capacity() * size_of::<Keys>()
            + self.events.capacity() * size_of::<Events>()
            + self.edits.capacity() * size_of::<(usize, Edit)>()
            + self.blocks.capacity() * (size_of::<Block>() + monsters)
    }
}

fn apply(edits: &[(usize, Edit)], frame: usize, game: &mut Game) -> Events {
    let mut events = Events::new();
    for (_, edit) in edits[edits.partition_point(|&(at, _)| at < frame)..]
        .iter()
        .take_while(|(at, _)| *at == frame)
    {
        game.edit(edit);
        if !matches!(edit, Edit::Carry(_)) {
            events |= Event::Changed;
        }
    }
    events
}
