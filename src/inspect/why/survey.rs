//! Looks for oddities in a person's own recording, a slice at a time, and follows it as it grows.

use super::lookout::Lookout;
use super::oddity::{Confirming, Oddity};
use crate::debugger::controls;
use crate::lab::{Experiment, FRAME_SLICE, Meter};
use base::input::{Input, Key};
use pgzero::{Program, Status, ZeroGame};

pub struct Survey {
    program: Program,
    meter: Meter,
    /// None once it has ended.
    game: Option<ZeroGame>,
    /// The input of the frames that it has begun.
    begun: Vec<Input>,
    is_mid_frame: bool,
    lookout: Lookout,
    confirming: Option<Confirming>,
    pub oddities: Vec<Oddity>,
}

impl Survey {
    pub fn new(program: &Program) -> Self {
        Self {
            program: program.clone(),
            meter: Meter::default(),
            game: ZeroGame::load(program).ok(),
            begun: Vec::new(),
            is_mid_frame: true,
            lookout: Lookout::default(),
            confirming: None,
            oddities: Vec::new(),
        }
    }

    pub fn is_up_to(&self, inputs: &[Input]) -> bool {
        let has_played =
            self.game.is_none() || !self.is_mid_frame && self.begun.len() == inputs.len();
        has_played
            && self.confirming.is_none()
            && self.lookout.sightings.is_empty()
            && inputs.starts_with(&self.begun)
    }

    /// Works for about this many of the interpreter's steps. It starts again if the past has changed.
    pub fn advance(&mut self, inputs: &[Input], steps: u64) {
        if !inputs.starts_with(&self.begun) {
            *self = Self::new(&self.program);
        }
        let stop_at = self.meter.used() + steps;
        while self.meter.used() < stop_at && (self.confirm() || self.play_on(inputs).is_some()) {}
    }

    fn confirm(&mut self) -> bool {
        if let Some(mut confirming) = self.confirming.take() {
            if confirming.advance() {
                self.confirming = Some(confirming);
            } else {
                let is_new = |new: &Oddity| {
                    self.oddities
                        .iter()
                        .all(|it| it.place.words != new.place.words)
                };
                self.oddities.extend(confirming.finish().filter(is_new));
            }
            return true;
        }
        let Some(sighting) = self.lookout.sightings.pop() else {
            return false;
        };
        let run = Experiment::of_play(&self.begun[..sighting.frame as usize]);
        self.confirming = Confirming::new(&self.program, &run, sighting, &self.meter);
        true
    }

    fn play_on(&mut self, inputs: &[Input]) -> Option<()> {
        let game = self.game.as_mut()?;
        if !self.is_mid_frame {
            let (before, now) = (self.begun.last().copied(), *inputs.get(self.begun.len())?);
            game.begin_frame(&controls::changes(before.unwrap_or_default(), now));
            self.begun.push(now);
        }
        let status = self.meter.run(game, FRAME_SLICE);
        self.is_mid_frame = status == Ok(Status::Paused);
        match status {
            Ok(Status::Paused) => {}
            Ok(Status::Done) => {
                game.take_happenings();
                let click = self
                    .begun
                    .last()
                    .filter(|it| it.keys.contains(Key::MouseLeft));
                self.lookout.see(
                    game,
                    click.and_then(|it| it.pointer).map(|at| at.map(i32::from)),
                );
            }
            _ => self.game = None,
        }
        Some(())
    }
}
