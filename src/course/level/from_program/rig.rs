//! Playing a pupil's program for the level check, within one allowance of steps.

use super::cast::{self, LevelCast, body, put_away};
use crate::sim::Rect;
use base::input::Keys;
use pgzero::{InputEvent, KeyCode, ZeroGame};

/// About two seconds of the interpreter.
const MOST_STEPS: i64 = 200_000_000;

#[derive(Clone, Copy)]
pub struct JumpKeys {
    pub key: KeyCode,
    /// A program that reads the key after it has moved him takes off one frame later.
    pub delay: usize,
}

pub struct ProgramRig {
    pub cast: LevelCast,
    steps_left: i64,
}

impl ProgramRig {
    pub fn new(cast: LevelCast) -> Self {
        Self {
            cast,
            steps_left: MOST_STEPS,
        }
    }

    /// Frame 0, with the skeletons out of the way.
    pub fn alone(&self) -> ZeroGame {
        let mut game = self.cast.start.clone();
        self.cast
            .monsters
            .iter()
            .for_each(|&monster| put_away(&mut game, monster));
        game
    }

    /// Plays a frame with just these keys held, and gives the player's box.
    pub fn step(&mut self, game: &mut ZeroGame, held: &[KeyCode]) -> Result<Rect, String> {
        if self.steps_left < 0 {
            return Err("playing it takes too long".into());
        }
        let down = game.keys_down();
        let released = down
            .iter()
            .filter(|key| !held.contains(key))
            .copied()
            .map(InputEvent::KeyUp);
        let pressed = held
            .iter()
            .filter(|key| !down.contains(key))
            .copied()
            .map(InputEvent::KeyDown);
        let inputs: Vec<_> = released.chain(pressed).collect();
        game.machine_mut().refill();
        let full = game.machine().steps_left();
        cast::step(game, &inputs)?;
        self.steps_left -= full - game.machine().steps_left();
        Ok(body(game, self.cast.player))
    }

    /// His box after each frame of the course's keys. It is cut short if the program stops.
    pub fn path(&mut self, frames: &[Keys], jump: JumpKeys) -> Vec<Rect> {
        let mut game = self.alone();
        let play = |(index, keys): (usize, &Keys)| {
            let jumps = frames
                .get(index + jump.delay)
                .is_some_and(|keys| keys.contains(base::input::Key::Space));
            let wanted = [
                (keys.contains(base::input::Key::A), self.cast.left),
                (keys.contains(base::input::Key::D), self.cast.right),
                (jumps, jump.key),
            ];
            let held: Vec<_> = wanted
                .iter()
                .filter(|(is_held, _)| *is_held)
                .map(|(_, key)| *key)
                .collect();
            self.step(&mut game, &held).ok()
        };
        frames.iter().enumerate().map_while(play).collect()
    }
}
