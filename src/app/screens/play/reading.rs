//! What the panels read about the teaching.

use super::drive::Mode;
use super::modes::TEST_FRAMES;
use crate::Showing;
use base::input::Keys;
use course::learn::{Action, Teaching};
use course::sim::Decision;
use course::timeline::{Event, LineRun, PatrolScore, Role};

/// A turn takes one frame, which is too short to see. It stays lit for this many.
const AFTERGLOW_FRAMES: usize = 24;

impl<'a> Showing<'a> {
    pub fn teaching(&self) -> &'a Teaching {
        self.drive
            .map_or(&self.setup().teaching, |drive| &drive.taught)
    }

    pub fn learning_mode(&self) -> Mode {
        match (self.drive, self.playback().other(Role::Versus)) {
            (Some(_), _) => Mode::Teach,
            (None, Some(_)) => Mode::Race,
            (None, None) => Mode::LetGo,
        }
    }

    pub fn asks_at_edges(&self) -> bool {
        self.drive.is_some_and(|drive| drive.asks_at_edges)
    }

    /// The game has stopped to ask what the driven skeleton should do.
    pub fn is_asking(&self) -> bool {
        let drive = self.drive;
        drive.is_some_and(|drive| drive.is_asking && drive.frame == self.playback().frame())
    }

    /// The followed skeleton's choice in this frame, as far as its lines have run. Between frames, a driven one's is
    /// the choice that it is about to make.
    pub fn decision(&self) -> Decision {
        let Some(game) = self.playback().game().scene().platformer() else {
            return Decision::default();
        };
        match (self.drive, self.playback().line()) {
            (Some(_), None) => Decision::in_step(&mut game.clone(), Keys::new(), 0),
            (Some(_), Some(_)) => LineRun::decision(self.playback().lines_so_far(), 0),
            (None, _) => LineRun::decision(self.playback().lines_so_far(), self.followed()),
        }
    }

    /// The followed skeleton's last turn, if the game is playing and that was a moment ago.
    pub fn recent_turn(&self) -> Option<Decision> {
        if !self.playback().is_playing() || self.playback().is_stale() {
            return None;
        }
        let run = self.playback().run();
        let now = self.playback().frame();
        run.frames_with(
            now.saturating_sub(AFTERGLOW_FRAMES)..=now,
            Event::Turned.into(),
        )
        .rev()
        .map(|frame| LineRun::decision(&run.lines(frame), self.followed()))
        .find(|decision| decision.action == Some(Action::Turn))
    }

    /// The game is paused on a choice of the model's, which can be put right.
    pub fn can_correct(&self) -> bool {
        self.can_teach
            && self.drive.is_none()
            && !self.playback().is_playing()
            && self.decision().action.is_some()
    }

    /// The frame in which one of the model's skeletons first began to fall. A correction there changes
    /// nothing before it, so the skeleton stays where it is.
    pub fn first_fall(&self) -> Option<usize> {
        if self.drive.is_some() || self.playback().is_stale() {
            return None;
        }
        let run = self.playback().run();
        run.find(0..=self.playback().frame(), Event::Fell.into())
    }

    /// Which of the two in a race has done better, once the long test is over.
    pub fn race_result(&self) -> Option<String> {
        let frame = self.playback().frame();
        if frame < TEST_FRAMES || self.playback().is_catching_up() {
            return None;
        }
        let rule = self.playback().other(Role::Versus)?;
        let model = PatrolScore::of(self.playback().run(), frame, self.playback().game())?;
        let rule = PatrolScore::of(&rule.run, frame, rule.game())?;
        Some(match (model.is_faultless(), rule.is_faultless()) {
            (true, true) => "A draw: neither fell or got stuck. Which was quicker to make?".into(),
            (false, true) => format!("The rule wins. Your model had {}.", model.faults()),
            (true, false) => format!("Your model wins. The rule had {}.", rule.faults()),
            (false, false) => format!(
                "Both went wrong. Your model had {}. The rule had {}.",
                model.faults(),
                rule.faults()
            ),
        })
    }

    pub fn picked_leaf(&self) -> Option<usize> {
        self.teaching().model().path(self.view().picked?).last()
    }
}
