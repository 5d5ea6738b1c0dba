//! The teacher drives the first skeleton, the player strolls about, and the frames become examples.

use super::drive::Drive;
use super::{PlayScreen, examples};
use crate::desk::Desk;
use crate::desk::Gesture;
use crate::screens::AnyScreen;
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
    fn next_action(&mut self, game: &Platformer, held: Keys) -> Option<Action> {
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
            None if self.asks_at_edges && self.was_clear && !senses.is_clear() => {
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

impl PlayScreen {
    /// Lets time pass for a driven skeleton.
    pub(crate) fn drive_on(&mut self, desk: &mut Desk, seconds: f64) {
        self.take_orders(desk);
        if desk.viewer.playback.is_catching_up() {
            desk.viewer.playback.catch_up();
        }
        let Some(drive) = &mut self.drive else {
            return;
        };
        if drive.frame != desk.viewer.playback.frame() {
            *drive = Drive {
                frame: desk.viewer.playback.frame(),
                was_clear: true,
                order: drive.order,
                asks_at_edges: drive.asks_at_edges,
                taught: drive.taught.clone(),
                ..Drive::default()
            };
        }
        if !desk.viewer.playback.is_playing() || desk.viewer.playback.is_stale() {
            return;
        }
        // Play is no answer. Taken for "walk on", it would teach a step off the edge.
        if drive.is_asking && drive.order.is_none() {
            desk.viewer.playback.pause();
            desk.tell("It is waiting for you. Choose Walk, Turn or Wait.");
            return;
        }
        drive.is_asking = false;
        drive.owed +=
            seconds.min(STALL_SECONDS) * FRAMES_PER_SECOND as f64 * desk.viewer.playback.speed;
        let due = drive.owed.round();
        drive.owed -= due;
        let mut seen = Vec::new();
        for _ in 0..due as usize {
            seen.extend(self.drive_one_frame(desk).unwrap_or_default());
        }
        if let Err(cause) = examples::add(desk, "teaching", Gesture::Continuous, &seen) {
            desk.viewer.playback.pause();
            desk.report(Err(cause));
        }
        self.follow_work(desk);
    }

    /// Keys that were pressed since the last frame.
    fn take_orders(&mut self, desk: &mut Desk) {
        let tapped = std::mem::take(&mut desk.viewer.controls.tapped);
        let Some(game) = desk.viewer.playback.game().scene().platformer() else {
            return;
        };
        let [back, on] = game.back_and_on();
        // The on-screen buttons send the player's keys.
        let has = |arrow: Key| {
            let letter = if arrow == Key::Left { Key::A } else { Key::D };
            !tapped.is_disjoint(arrow | letter)
        };
        if has(back) || tapped.contains(Key::Space) {
            self.order(desk, Action::Turn);
        } else if !tapped.is_disjoint(Key::Down | Key::S) {
            self.order(desk, Action::Wait);
        } else if has(on) {
            self.order(desk, Action::Walk);
        }
    }

    pub(super) fn order(&mut self, desk: &mut Desk, action: Action) {
        if let Some(drive) = &mut self.drive {
            drive.order = Some(action);
            desk.viewer.playback.play();
        }
    }

    /// Gives the examples that it made, or none if it did not play.
    fn drive_one_frame(&mut self, desk: &mut Desk) -> Option<Vec<(Senses, Action)>> {
        let drive = self.drive.as_mut()?;
        let game = desk.viewer.playback.game().scene().platformer();
        let mut game = game.filter(|_| desk.viewer.playback.is_playing())?.clone();
        let Some(action) = drive.next_action(&game, desk.viewer.controls.held.keys) else {
            desk.viewer.playback.pause();
            return None;
        };
        let mut keys = stroll(desk.viewer.playback.frame());
        match action {
            Action::Walk => {}
            Action::Turn => keys |= game.back_and_on()[0],
            Action::Wait => keys |= Key::Down,
        }
        let decision = Decision::in_step(&mut game, keys, 0);
        desk.viewer.playback.step_frame(keys.into());
        if desk.viewer.playback.frame() == drive.frame {
            return None;
        }
        drive.frame = desk.viewer.playback.frame();
        desk.viewer.playback.play();
        Some(match decision.action {
            Some(action) => drive.moments.see(decision.senses, action),
            None => drive.moments.fall(),
        })
    }
}
