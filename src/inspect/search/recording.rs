//! A run that went wrong, with its snapshots and the traces of its telling frames.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::debugger::{Depth, Trace, Tracer};
use crate::lab::{Experiment, FRAME_SLICE, Meter, sight};
use crate::sources::{Sources, Spot};
use pgzero::{Happening, Program, Status, ZeroGame};
use python::Fault;

/// Each of the last frames is kept, and traced if there is time.
const LAST_FRAMES: u64 = 40;
const MOST_EARLIER_SNAPSHOTS: u64 = 64;
/// Earlier frames in which some line ran for the first time.
const MOST_EVENTS: usize = 24;
/// Tracing makes a frame about ten times slower. This many steps go to the last frames, and as many to the events.
const STEPS_TRACED: u64 = 400_000;
const LEAST_PATIENCE: u64 = 200_000;

pub struct Recording {
    pub program: Program,
    pub run: Experiment,
    pub meter: Meter,
    unstarted: ZeroGame,
    /// As far as it has been played.
    pub game: ZeroGame,
    /// The game after some of the frames.
    snapshots: BTreeMap<u64, ZeroGame>,
    /// A fingerprint of each frame's picture.
    looks: Vec<u64>,
    /// By module and line.
    first_runs: FxHashMap<(usize, usize), u64>,
    novelty: usize,
    /// The meter when each frame began.
    clock: Vec<u64>,
    /// The first error in a clock's callback, with its frame.
    pub ignored: Option<(u64, Box<Fault>)>,
    pub sources: Rc<Sources>,
    /// None until the run is played.
    tracer: Option<Tracer>,
    /// The next is last.
    untraced: Vec<u64>,
    pub traces: BTreeMap<u64, Trace>,
}

impl Recording {
    pub fn new(program: &Program, run: Experiment, meter: &Meter) -> Result<Self, Box<Fault>> {
        let unstarted = meter.load(program)?;
        Ok(Self {
            program: program.clone(),
            run,
            meter: meter.clone(),
            game: unstarted.clone(),
            unstarted,
            snapshots: BTreeMap::new(),
            looks: Vec::new(),
            first_runs: FxHashMap::default(),
            novelty: 0,
            clock: vec![meter.used()],
            ignored: None,
            sources: Rc::default(),
            tracer: None,
            untraced: Vec::new(),
            traces: BTreeMap::new(),
        })
    }

    /// Plays a slice of a frame, and says whether there is more to play.
    pub fn play_on(&mut self) -> bool {
        if self.tracer.is_some() {
            return false;
        }
        let status = self.meter.run(&mut self.game, FRAME_SLICE);
        if status == Ok(Status::Paused) {
            return true;
        }
        self.take_note();
        let frame = self.game.frame();
        if status != Ok(Status::Done) || frame >= self.run.frame {
            self.sources = Rc::new(Sources::of(&self.game));
            self.tracer = Some(Tracer::of(self.sources.clone()));
            self.untraced = self.telling_frames();
            return false;
        }
        let interval = (self.run.frame / MOST_EARLIER_SNAPSHOTS).max(8);
        if frame.is_multiple_of(interval) || frame + LAST_FRAMES >= self.run.frame {
            self.snapshots.insert(frame, self.game.clone());
        }
        self.run.begin_next(&mut self.game);
        true
    }

    fn take_note(&mut self) {
        let frame = self.game.frame();
        self.looks.push(sight::fingerprint(&self.game, |_| true));
        self.clock.push(self.meter.used());
        if let Some(fault) = ignored_in(&mut self.game) {
            self.ignored.get_or_insert((frame, fault));
        }
        let machine = self.game.machine();
        if std::mem::replace(&mut self.novelty, machine.novelty()) != self.novelty {
            for (module, line, _) in machine.lines_run().filter(|it| it.2) {
                self.first_runs.entry((module, line)).or_insert(frame);
            }
        }
    }

    fn telling_frames(&self) -> Vec<u64> {
        let affordable = |frames: &mut dyn Iterator<Item = u64>| {
            let mut steps = 0;
            Vec::from_iter(frames.take_while(|&frame| {
                let before = steps;
                steps += self.steps_in(frame..frame + 1);
                before < STEPS_TRACED
            }))
        };
        let last = affordable(&mut (1..=self.end()).rev().take(LAST_FRAMES as usize));
        let mut events = Vec::from_iter(self.first_runs.values().copied());
        events.retain(|frame| *frame > 0 && !last.contains(frame));
        events.sort_unstable();
        events.dedup();
        let events = affordable(&mut events.into_iter().rev().take(MOST_EVENTS));
        [last, events, vec![0]].concat()
    }

    /// Plays on, and then traces a frame. It says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if self.play_on() {
            return true;
        }
        let next = self.untraced.pop();
        next.into_iter().for_each(|frame| self.trace(frame));
        next.is_some()
    }

    /// For a run that has been played.
    pub fn trace(&mut self, frame: u64) {
        let Some(tracer) = self
            .tracer
            .as_ref()
            .map(|tracer| tracer.fresh(Depth::Everything))
        else {
            return;
        };
        let mut game = self.unstarted.clone();
        if frame > 0 {
            game = self.snapshot_before(frame).unwrap_or(game);
            self.run.begin_next(&mut game);
            while game.frame() < frame && self.meter.run(&mut game, u64::MAX) == Ok(Status::Done) {
                self.run.begin_next(&mut game);
            }
        }
        game.take_happenings();
        self.meter
            .add(10 * self.steps_in(frame..frame + 1).min(STEPS_TRACED));
        self.traces.insert(frame, tracer.follow(&mut game));
    }

    /// The last frame that was played. The game may have crashed or quit before the run's own.
    pub fn end(&self) -> u64 {
        self.game.frame()
    }

    pub fn steps_in(&self, frames: std::ops::Range<u64>) -> u64 {
        let at = |frame: u64| self.clock[(frame as usize).min(self.clock.len() - 1)];
        at(frames.end) - at(frames.start)
    }

    /// A frame of a changed copy that takes more steps than this is given up.
    pub(super) fn patience(&self) -> u64 {
        let frames = self.clock.windows(2).map(|pair| pair[1] - pair[0]);
        (4 * frames.max().unwrap_or(0)).max(LEAST_PATIENCE)
    }

    pub fn spot(&self, module: usize, line: usize) -> Option<Spot> {
        let file = self
            .sources
            .index_of(self.game.machine().file_of(module)?.0)?;
        Some(Spot { file, line })
    }

    /// The frame in which each line first ran.
    pub(super) fn first_runs(&self) -> FxHashMap<Spot, u64> {
        let runs = self.first_runs.iter();
        runs.filter_map(|(&(module, line), &frame)| Some((self.spot(module, line)?, frame)))
            .collect()
    }

    pub(super) fn module_of(&self, file: usize) -> Option<usize> {
        let mut modules = self.game.main()..self.game.machine().module_count();
        modules.find(|&module| self.spot(module, 1).is_some_and(|it| it.file == file))
    }

    /// The first frame that the latest snapshot before this one leads to. 0 is a fresh start.
    pub fn start_for(&self, frame: u64) -> u64 {
        let snapshot = self.snapshots.range(..frame).next_back();
        snapshot.map_or(0, |(&after, _)| after + 1)
    }

    pub(super) fn snapshot_before(&self, frame: u64) -> Option<ZeroGame> {
        Some(self.snapshots.range(..frame).next_back()?.1.clone())
    }

    /// The same run again, with no change.
    pub fn again_from(&self, frame: u64) -> Rerun {
        match self.snapshot_before(frame) {
            Some(game) => Rerun::between_frames(game, u64::MAX),
            None => Rerun::unstarted(self.unstarted.clone(), u64::MAX),
        }
    }
}

fn ignored_in(game: &mut ZeroGame) -> Option<Box<Fault>> {
    let mut happenings = game.take_happenings().into_iter();
    happenings.find_map(|happening| match happening {
        Happening::Ignored(fault) => Some(fault),
        _ => None,
    })
}

/// The recording's keys on a copy, which may have been changed.
pub struct Rerun {
    pub game: ZeroGame,
    is_started: bool,
    has_quit: bool,
    patience: u64,
    /// The first frame whose picture is not the recording's.
    pub parted_at: Option<u64>,
}

impl Rerun {
    pub(super) fn unstarted(game: ZeroGame, patience: u64) -> Self {
        Self {
            game,
            is_started: false,
            has_quit: false,
            patience,
            parted_at: None,
        }
    }

    pub(super) fn between_frames(game: ZeroGame, patience: u64) -> Self {
        Self {
            is_started: true,
            ..Self::unstarted(game, patience)
        }
    }

    pub fn is_over(&self, recording: &Recording) -> bool {
        self.has_quit || self.is_started && self.game.frame() >= recording.run.frame
    }

    /// Plays a frame. None if it crashes or freezes.
    pub fn step(&mut self, recording: &Recording) -> Option<()> {
        self.step_in(&recording.run, recording)
    }

    /// The same, with other keys.
    pub fn step_in(&mut self, run: &Experiment, recording: &Recording) -> Option<()> {
        if std::mem::replace(&mut self.is_started, true) {
            run.begin_next(&mut self.game);
        }
        let status = recording.meter.run(&mut self.game, self.patience).ok()?;
        self.has_quit = status == Status::Quit;
        let is_sound = ignored_in(&mut self.game).is_none() || recording.ignored.is_some();
        let (frame, look) = (self.game.frame(), sight::fingerprint(&self.game, |_| true));
        if recording.looks.get(frame as usize) != Some(&look) {
            self.parted_at.get_or_insert(frame);
        }
        (is_sound && status != Status::Paused).then_some(())
    }
}
