//! One experiment in progress.

use std::cell::OnceCell;
use std::rc::Rc;

use super::area::Area;
use super::cast::{Cast, area_of};
use super::handle::Handle;
use crate::diagnose::experiment::{Experiment, Lift};
use crate::diagnose::meter::Meter;
use crate::diagnose::verdict::{Shortfall, Symptom, Tried, Verdict, not_sure, sure};
use pgzero::{KeyCode, Status, ZeroGame};
use python::{FaultKind, Value};

/// An experiment on a game so heavy that it takes more than this is given up.
const MOST_STEPS: u64 = 25_000_000;
const ABOUT_TO_TOUCH: f64 = 25.0;

/// What all the trials on one program share.
pub struct Bench {
    pub cast: Cast,
    /// The game after frame 1.
    pub base: ZeroGame,
    pub meter: Meter,
    /// A frame with more steps than this may be endless.
    pub frame_steps: u64,
    pub handle: OnceCell<Option<Handle>>,
    /// The first game that was left in the middle of such a frame.
    pub stalled: OnceCell<(ZeroGame, Experiment)>,
}

impl Bench {
    pub fn handle(&self) -> Option<&Handle> {
        let play = |game: &mut ZeroGame| {
            game.begin_frame(&[]);
            self.meter.run(game, self.frame_steps) == Ok(Status::Done)
        };
        self.handle
            .get_or_init(|| Handle::find(&self.base, self.cast.player.value, play))
            .as_ref()
    }
}

/// How the player moved in one frame.
#[derive(Clone, Copy)]
pub struct TrialStep {
    pub across: f64,
    pub down: f64,
}

#[derive(Clone)]
pub struct Trial {
    bench: Rc<Bench>,
    pub game: ZeroGame,
    pub experiment: Experiment,
    pub player: Area,
    /// He touched something that is not a tile, or changed size, so an odd move proves nothing.
    pub is_disturbed: bool,
    steps: u64,
}

impl Trial {
    pub fn new(bench: Rc<Bench>) -> Self {
        let player = &bench.cast.player;
        Self {
            game: bench.base.clone(),
            experiment: Experiment {
                frame: 1,
                subject: Some(player.value),
                ..Experiment::default()
            },
            player: player.area,
            is_disturbed: false,
            steps: 0,
            bench,
        }
    }

    pub fn area(&self, thing: Value) -> Tried<Area> {
        sure(area_of(&self.game, thing).filter(|_| self.game.machine().holds(thing)))
    }

    /// Plays a frame with these keys held.
    pub fn play(&mut self, keys: &[KeyCode]) -> Tried<TrialStep> {
        self.experiment.extend(keys);
        self.game
            .begin_frame(&self.experiment.script.inputs(self.experiment.frame));
        let was_near = self.is_near_another(self.player.grown(ABOUT_TO_TOUCH, ABOUT_TO_TOUCH));
        let used = self.bench.meter.used();
        let status = self.bench.meter.run(&mut self.game, self.bench.frame_steps);
        self.steps += self.bench.meter.used() - used;
        self.game.take_happenings();
        match status {
            Ok(Status::Done) if self.steps < MOST_STEPS => {}
            Err(fault) if fault.kind != FaultKind::Unsupported => {
                return Err(Box::new(Shortfall::Crash(*fault, self.experiment.clone())));
            }
            Ok(Status::Paused) => {
                let stalled = || (self.game.clone(), self.experiment.clone());
                self.bench.stalled.get_or_init(stalled);
                return not_sure();
            }
            _ => return not_sure(),
        }
        let before = self.player;
        self.player = self.area(self.bench.cast.player.value)?;
        self.is_disturbed |=
            (before.width, before.height) != (self.player.width, self.player.height);
        // A touch may have sent them both away already.
        let has_leapt = before.distance(self.player) > ABOUT_TO_TOUCH;
        self.is_disturbed |= has_leapt && was_near
            || [before, self.player]
                .iter()
                .any(|it| self.is_near_another(it.grown(4.0, 4.0)));
        Ok(TrialStep {
            across: self.player.x() - before.x(),
            down: self.player.y() - before.y(),
        })
    }

    fn is_near_another(&self, room: Area) -> bool {
        let others = self.bench.cast.others.iter();
        others
            .filter_map(|other| area_of(&self.game, other.value))
            .any(|area| area.overlaps(room))
    }

    pub fn play_for(&mut self, frames: usize, keys: &[KeyCode]) -> Tried<Vec<TrialStep>> {
        (0..frames).map(|_| self.play(keys)).collect()
    }

    /// Picks him up, and puts him down within half a pixel of a place.
    pub fn put(&mut self, place: Area) -> Tried<()> {
        let bench = self.bench.clone();
        let by =
            [place.x() - self.player.x(), place.y() - self.player.y()].map(|by| by.round() as i64);
        let slots = sure(bench.handle())?.slots.iter().zip(by);
        let shifts = slots
            .flat_map(|(slots, by)| slots.iter().map(move |slot| (slot.clone(), by)))
            .collect();
        let lift = Lift {
            frame: self.experiment.frame + 1,
            to: [place.x(), place.y()],
            shifts,
        };
        sure(lift.apply(&mut self.game))?;
        self.experiment.moves.push(lift);
        self.player = self.area(bench.cast.player.value)?;
        Ok(())
    }

    pub fn pass(&self) -> Verdict {
        Ok(self.experiment.clone())
    }

    pub fn symptom(&self, id: &'static str, amount: f64) -> Symptom {
        Symptom {
            id,
            amount: amount.abs(),
            experiment: self.experiment.clone(),
            wrong_numbers: Vec::new(),
        }
    }

    pub fn broken<T>(&self, id: &'static str, amount: f64) -> Tried<T> {
        if self.is_disturbed {
            not_sure()
        } else {
            Err(Box::new(Shortfall::Broken(self.symptom(id, amount))))
        }
    }

    pub fn absent<T>(&self, id: &'static str) -> Tried<T> {
        if self.is_disturbed {
            not_sure()
        } else {
            Err(Box::new(Shortfall::Absent(self.symptom(id, 0.0))))
        }
    }

    /// For a fault in something else, wherever the player is.
    pub fn about(&self, subject: Value) -> Self {
        let mut trial = Self {
            is_disturbed: false,
            ..self.clone()
        };
        trial.experiment.subject = Some(subject);
        trial
    }
}
