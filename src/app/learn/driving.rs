//! The teacher drives the first skeleton, the player strolls about, and the frames become examples.

use super::state::Drive;
use crate::App;
use crate::editing::Gesture;
use base::input::{Key, Keys};
use course::learn::{Action, Senses};
use course::sim::{Decision, FRAMES_PER_SECOND, Platformer};

/// A turn asked for this many frames before an edge or a wall is meant for it.
const EARLY_FRAMES: usize = 20;
/// One press of Wait.
const WAIT_FRAMES: usize = 40;
const SETTLE_FRAMES: usize = 6;
/// A longer gap between two repaints is a stall, and is not caught up.
const STALL_SECONDS: f64 = 0.12;

/// The player's keys: to and fro, with a jump now and then.
fn stroll(frame: usize) -> Keys {
    let walk = if frame % 280 < 140 { Key::D } else { Key::A };
    if frame % 97 == 96 {
        walk | Key::Space
    } else {
        walk.into()
    }
}

/// What it would sense in the next frame, and the ones after, if it walked on.
fn ahead(game: &Platformer) -> impl Iterator<Item = Senses> {
    let mut game = game.clone();
    std::iter::from_fn(move || {
        let decision = Decision::in_step(&mut game, Keys::new(), 0);
        decision.action.map(|_| decision.senses)
    })
}

impl Drive {
    /// The action for the next frame, or none if the teacher must be asked.
    fn next_action(&mut self, game: &Platformer, held: Keys, asks: bool) -> Option<Action> {
        let Some(senses) = ahead(game).next() else {
            self.order = None;
            return Some(Action::Walk);
        };
        let is_early =
            || senses.is_clear() && ahead(game).take(EARLY_FRAMES).any(|soon| !soon.is_clear());
        self.settling = self.settling.saturating_sub(1);
        self.waiting = self.waiting.saturating_sub(1);
        let action = match self.order.take() {
            Some(Action::Turn) if self.settling > 0 => Action::Walk,
            Some(Action::Turn) if is_early() => {
                self.order = Some(Action::Turn);
                Action::Walk
            }
            Some(Action::Wait) => {
                self.waiting = WAIT_FRAMES;
                Action::Wait
            }
            Some(action) => action,
            None if self.waiting > 0 || held.contains(Key::Down) => Action::Wait,
            None if asks && self.was_clear && !senses.is_clear() => {
                self.is_asking = true;
                return None;
            }
            None => Action::Walk,
        };
        if action == Action::Turn {
            self.settling = SETTLE_FRAMES;
        }
        if action != Action::Wait {
            self.waiting = 0;
            // Told to walk into a wall, it gets nowhere, and so it asks again.
            self.was_clear = senses.has_floor() || senses.has_wall() || action == Action::Turn;
        }
        Some(action)
    }
}

impl App {
    /// Lets time pass for a driven skeleton. False if none is being driven.
    pub(crate) fn drive_on(&mut self, seconds: f64) -> bool {
        if self.learning.drive.is_none() {
            return false;
        }
        self.take_orders();
        if self.playback.is_catching_up() {
            self.playback.catch_up();
        }
        let Some(drive) = &mut self.learning.drive else {
            return false;
        };
        if drive.frame != self.playback.frame() {
            *drive = Drive {
                frame: self.playback.frame(),
                was_clear: true,
                order: drive.order,
                ..Drive::default()
            };
        }
        if !self.playback.is_playing() || self.playback.is_stale() {
            return true;
        }
        // Play is no answer. Taken for "walk on", it would teach a step off the edge.
        if drive.is_asking && drive.order.is_none() {
            self.playback.pause();
            self.tell("It is waiting for you. Choose Walk, Turn or Wait.");
            return true;
        }
        drive.is_asking = false;
        drive.owed += seconds.min(STALL_SECONDS) * FRAMES_PER_SECOND as f64 * self.playback.speed;
        let due = drive.owed.round();
        drive.owed -= due;
        let mut examples = Vec::new();
        for _ in 0..due as usize {
            examples.extend(self.drive_one_frame().unwrap_or_default());
        }
        if let Err(cause) = self.add_examples("teaching", Gesture::Continuous, &examples) {
            self.playback.pause();
            self.report(Err(cause));
        }
        true
    }

    /// Keys that were pressed since the last frame.
    fn take_orders(&mut self) {
        let tapped = std::mem::take(&mut self.controls.tapped);
        let Some(game) = self.playback.game().scene().platformer() else {
            return;
        };
        let [back, on] = game.back_and_on();
        // The on-screen buttons send the player's keys.
        let has = |arrow: Key| {
            let letter = if arrow == Key::Left { Key::A } else { Key::D };
            !tapped.is_disjoint(arrow | letter)
        };
        if has(back) || tapped.contains(Key::Space) {
            self.order(Action::Turn);
        } else if !tapped.is_disjoint(Key::Down | Key::S) {
            self.order(Action::Wait);
        } else if has(on) {
            self.order(Action::Walk);
        }
    }

    pub(super) fn order(&mut self, action: Action) {
        if let Some(drive) = &mut self.learning.drive {
            drive.order = Some(action);
            self.playback.play();
        }
    }

    /// Gives the examples that it made, or none if it did not play.
    fn drive_one_frame(&mut self) -> Option<Vec<(Senses, Action)>> {
        let asks = self.asks_at_edges();
        let drive = self.learning.drive.as_mut()?;
        let game = self.playback.game().scene().platformer();
        let mut game = game.filter(|_| self.playback.is_playing())?.clone();
        let Some(action) = drive.next_action(&game, self.controls.held.keys, asks) else {
            self.playback.pause();
            return None;
        };
        let mut keys = stroll(self.playback.frame());
        match action {
            Action::Walk => {}
            Action::Turn => keys |= game.back_and_on()[0],
            Action::Wait => keys |= Key::Down,
        }
        let decision = Decision::in_step(&mut game, keys, 0);
        self.playback.step_frame(keys.into());
        if self.playback.frame() == drive.frame {
            return None;
        }
        drive.frame = self.playback.frame();
        self.playback.play();
        Some(match decision.action {
            Some(action) => drive.moments.see(decision.senses, action),
            None => drive.moments.fall(),
        })
    }
}
