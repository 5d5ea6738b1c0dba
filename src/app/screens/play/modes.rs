//! Teaching, letting go, racing and correcting.

use super::command::LearnCommand;
use super::drive::{Drive, Mode};
use super::{PlayScreen, examples};
use crate::Command;
use crate::desk::Desk;
use crate::desk::Gesture;
use crate::screens::AnyScreen;
use base::prose::counted;
use course::learn::Action;
use course::sim::{Edit, Feature, Stmt};
use course::timeline::{LineRun, OtherRun, Role, Run, new_game};

/// How far before a fall its cause is looked for.
const MOST_FRAMES_TO_FALL: usize = 300;
pub(super) const TEST_FRAMES: usize = 10_000;

impl PlayScreen {
    /// All the examples between two pauses are one step of the history.
    pub(crate) fn is_taking_examples(&self, desk: &Desk) -> bool {
        self.drive.is_some() && desk.viewer.playback.is_playing()
    }

    /// The commands for a skeleton that can be taught.
    pub(crate) fn carry_out(
        &mut self,
        desk: &mut Desk,
        command: LearnCommand,
    ) -> Result<(), String> {
        use LearnCommand::*;
        match command {
            Teach => self.set_mode(desk, Mode::Teach)?,
            LetGo => self.set_mode(desk, Mode::LetGo)?,
            Race => self.set_mode(desk, Mode::Race)?,
            Test => self.test_far_ahead(desk)?,
            Show(action) if self.drive.is_some() => self.order(desk, action),
            Show(action) => self.correct(desk, action)?,
            FindMistake => self.find_mistake(desk),
            ToggleAsking => {
                self.never_asks ^= true;
                self.drive
                    .iter_mut()
                    .for_each(|drive| drive.asks_at_edges ^= true);
            }
            Delete(ids) => examples::delete(desk, |id| ids.contains(&id))?,
            DeleteAll => examples::delete(desk, |_| true)?,
        }
        Ok(())
    }

    /// What is saved, shared or exported is the model, and never the teacher's hand.
    pub(crate) fn let_go_for(&mut self, desk: &mut Desk, command: &Command) {
        use Command::*;
        match command {
            _ if self.drive.is_none() => {}
            KeepMoment
            | Share
            | CopyCode
            | Export { .. }
            | OpenProgram(_)
            | EditListing
            | ToggleOtherRun(_) => {
                let done = self.set_mode(desk, Mode::LetGo);
                desk.report(done);
            }
            // A new example would leave nothing to redo.
            Undo | Redo | Learn(LearnCommand::Delete(_) | LearnCommand::DeleteAll) => {
                desk.viewer.playback.pause()
            }
            _ => {}
        }
    }

    fn set_mode(&mut self, desk: &mut Desk, mode: Mode) -> Result<(), String> {
        let mut setup = desk.viewer.setup.clone();
        setup.features |= Feature::Learn | Feature::Learn.needs();
        self.change_setup(desk, "switching learn", Gesture::Click, setup)?;
        desk.work.history.close();
        self.drive = (mode == Mode::Teach).then(|| Drive {
            asks_at_edges: !self.never_asks,
            taught: Self::kept_setup(desk, &desk.viewer.stage).teaching,
            ..Drive::default()
        });
        desk.viewer.setup = self.wanted_setup(desk);
        desk.viewer.playback.remove_others(Role::Versus);
        desk.viewer.playback.remove_others(Role::Pinned);
        desk.viewer.playback.restart(new_game(&desk.viewer.setup));
        desk.viewer.controls.tapped.clear();
        desk.viewer.view.watch = Some(0);
        desk.viewer.view.side_by_side = mode == Mode::Race;
        desk.viewer.view.label.clear();
        if mode == Mode::Race {
            let written = desk
                .viewer
                .setup
                .clone()
                .edited(&[Edit::Feature(Feature::Learn, false)]);
            let run = Run::unplayed(new_game(&written));
            desk.viewer
                .playback
                .add_other(OtherRun::new("the written rule", Role::Versus, run));
            desk.viewer.view.label = "your model".into();
        }
        desk.viewer.playback.play();
        Ok(())
    }

    fn test_far_ahead(&mut self, desk: &mut Desk) -> Result<(), String> {
        self.set_mode(
            desk,
            match self.showing(desk).learning_mode() {
                Mode::Race => Mode::Race,
                Mode::Teach | Mode::LetGo => Mode::LetGo,
            },
        )?;
        desk.viewer.playback.seek_parting(TEST_FRAMES, None);
        Ok(())
    }

    /// Adds this moment as an example, and says whether that was enough.
    fn correct(&mut self, desk: &mut Desk, action: Action) -> Result<(), String> {
        if !self.showing(desk).can_correct() {
            return Ok(());
        }
        let senses = self.showing(desk).decision().senses;
        // Changed while paused, the run is played again with the new tree.
        desk.viewer.playback.pause();
        examples::add(
            desk,
            "showing it a move",
            Gesture::Click,
            &[(senses, action)],
        )?;
        self.follow_work(desk);
        let teaching = self.showing(desk).teaching().clone();
        let model = teaching.model();
        let Some(leaf) = model.leaf(senses) else {
            return Ok(());
        };
        let chosen = Action::ALL[leaf.action];
        if chosen == action {
            let text = format!("Trained again. Here, it now chooses {action}.");
            desk.offer(&text, "Play on", Command::PlayOrPause);
        } else if model.outcomes.last().is_some_and(|last| last.is_set_aside) {
            desk.tell(&format!(
                "That example was set aside to test it, so it still chooses {chosen}.\nShow it again."
            ));
        } else {
            desk.tell(&format!(
                "It still chooses {chosen} here, by {} to {}.\nShow it again, delete the wrong examples, or give it another sensor.",
                counted(leaf.votes[leaf.action], "example"),
                leaf.votes[action as usize]
            ));
        }
        Ok(())
    }

    /// Goes to the first frame in which the skeleton that fell had no floor ahead.
    fn find_mistake(&mut self, desk: &mut Desk) {
        let Some(fall) = self.showing(desk).first_fall() else {
            return;
        };
        let run = desk.viewer.playback.run();
        let dropping = |line: &LineRun| line.who.filter(|_| line.id == Stmt::Drop.into());
        let Some(m) = run.lines(fall).iter().find_map(dropping) else {
            return;
        };
        let lacks_floor = |&frame: &usize| {
            let then = LineRun::decision(&run.lines(frame), m);
            then.action.is_some() && !then.senses.has_floor()
        };
        let before = (1..fall).rev().take(MOST_FRAMES_TO_FALL);
        let first = before.take_while(lacks_floor).last().unwrap_or(fall);
        desk.viewer.view.watch = Some(m);
        desk.viewer.playback.seek(first);
    }
}
