//! Teaching, letting go, racing and correcting.

use super::command::LearnCommand;
use super::state::{Drive, Mode};
use crate::editing::Gesture;
use crate::{App, Command};
use base::prose::counted;
use course::learn::Action;
use course::sim::{Edit, Feature, Setup, Stmt};
use course::timeline::{LineRun, OtherRun, Role, Run, new_game};

/// How far before a fall its cause is looked for.
const MOST_FRAMES_TO_FALL: usize = 300;
pub(super) const TEST_FRAMES: usize = 10_000;

impl App {
    /// All the examples between two pauses are one step of the history.
    pub(crate) fn is_taking_examples(&self) -> bool {
        self.learning.drive.is_some() && self.playback.is_playing()
    }

    /// A driven skeleton has no use for the examples, so its run goes on as they are added.
    pub(crate) fn as_driven(&self, mut setup: Setup) -> Setup {
        if self.learning.drive.is_some() {
            setup.teaching = setup.teaching.with_examples(&Default::default());
            setup.driven = true;
        }
        setup
    }

    pub(crate) fn follow_examples(&mut self) {
        if self.learning.drive.is_none() {
            return;
        }
        let setup = self.document().stage_setup(&self.stage);
        if !setup
            .features
            .is_superset(Feature::Learn | Feature::Learn.needs())
        {
            self.learning.drive = None;
        } else if self.learning.taught != setup.teaching {
            self.learning.taught = setup.teaching;
        }
    }

    pub(crate) fn carry_out_learning(&mut self, command: LearnCommand) -> Result<(), String> {
        use LearnCommand::*;
        let mut setup = self.setup.clone();
        match command {
            _ if !self.can_teach() && !setup.has(Feature::Learn) => Ok(()),
            ToggleSensor(sensor) => {
                setup.teaching = setup.teaching.changed(|new| new.sensors ^= sensor);
                self.change_setup(&format!("switching {sensor}"), Gesture::Click, setup)
            }
            SetDepth(depth) => {
                setup.teaching = setup.teaching.changed(|new| new.depth = depth);
                self.change_setup("changing the depth", Gesture::Continuous, setup)
            }
            PickLeaf(node) => {
                self.pick_leaf(node);
                Ok(())
            }
            ShowTable(shown) => {
                self.learning.shows_table = shown;
                Ok(())
            }
            SaveCsv => self.save_examples(),
            _ if !self.can_teach() => Ok(()),
            Teach => self.set_mode(Mode::Teach),
            LetGo => self.set_mode(Mode::LetGo),
            Race => self.set_mode(Mode::Race),
            Test => self.test_far_ahead(),
            Show(action) if self.learning.drive.is_some() => {
                self.order(action);
                Ok(())
            }
            Show(action) => self.correct(action),
            FindMistake => {
                self.find_mistake();
                Ok(())
            }
            ToggleAsking => {
                self.learning.never_asks ^= true;
                Ok(())
            }
            Delete(ids) => self.delete_examples(|id| ids.contains(&id)),
            DeleteAll => self.delete_examples(|_| true),
        }
    }

    /// What is saved, shared or exported is the model, and never the teacher's hand.
    pub(crate) fn let_go_for(&mut self, command: &Command) {
        use Command::*;
        match command {
            _ if self.learning.drive.is_none() => {}
            SaveAs | Share | CopyCode | Export { .. } | Game(_) | ToggleOtherRun(_) => {
                let done = self.set_mode(Mode::LetGo);
                self.report(done);
            }
            // A new example would leave nothing to redo.
            Undo | Redo | Learn(LearnCommand::Delete(_) | LearnCommand::DeleteAll) => {
                self.playback.pause()
            }
            _ => {}
        }
    }

    fn set_mode(&mut self, mode: Mode) -> Result<(), String> {
        let mut setup = self.setup.clone();
        setup.features |= Feature::Learn | Feature::Learn.needs();
        self.change_setup("switching learn", Gesture::Click, setup)?;
        self.history_mut().close();
        self.learning.drive = (mode == Mode::Teach).then(Drive::default);
        self.setup = self.wanted_setup();
        self.playback.remove_others(Role::Versus);
        self.playback.remove_others(Role::Pinned);
        self.playback.restart(new_game(&self.setup));
        self.controls.tapped.clear();
        self.view.watch = Some(0);
        self.view.side_by_side = mode == Mode::Race;
        self.view.label.clear();
        if mode == Mode::Race {
            let written = self
                .setup
                .clone()
                .edited(&[Edit::Feature(Feature::Learn, false)]);
            let run = Run::unplayed(new_game(&written));
            self.playback
                .add_other(OtherRun::new("the written rule", Role::Versus, run));
            self.view.label = "your model".into();
        }
        self.playback.play();
        Ok(())
    }

    fn test_far_ahead(&mut self) -> Result<(), String> {
        self.set_mode(match self.learning_mode() {
            Mode::Race => Mode::Race,
            Mode::Teach | Mode::LetGo => Mode::LetGo,
        })?;
        self.playback.seek_parting(TEST_FRAMES, None);
        Ok(())
    }

    fn pick_leaf(&mut self, node: Option<usize>) {
        let teaching = self.teaching();
        let mut marked = teaching.examples.iter().zip(&teaching.model().outcomes);
        let first = marked.find(|(_, outcome)| Some(outcome.leaf) == node);
        self.learning.picked = first.map(|(example, _)| example.senses);
        self.learning.shows_table = self.learning.picked.is_some();
    }

    /// Adds this moment as an example, and says whether that was enough.
    fn correct(&mut self, action: Action) -> Result<(), String> {
        if !self.can_correct() {
            return Ok(());
        }
        let senses = self.decision().senses;
        // Changed while paused, the run is played again with the new tree.
        self.playback.pause();
        self.add_examples("showing it a move", Gesture::Click, &[(senses, action)])?;
        let model = self.teaching().model();
        let Some(leaf) = model.leaf(senses) else {
            return Ok(());
        };
        let chosen = Action::ALL[leaf.action];
        if chosen == action {
            let text = format!("Trained again. Here, it now chooses {action}.");
            self.offer(&text, "Play on", Command::PlayOrPause);
        } else if model.outcomes.last().is_some_and(|last| last.is_set_aside) {
            self.tell(&format!(
                "That example was set aside to test it, so it still chooses {chosen}.\nShow it again."
            ));
        } else {
            self.tell(&format!(
                "It still chooses {chosen} here, by {} to {}.\nShow it again, delete the wrong examples, or give it another sensor.",
                counted(leaf.votes[leaf.action], "example"),
                leaf.votes[action as usize]
            ));
        }
        Ok(())
    }

    /// Goes to the first frame in which the skeleton that fell had no floor ahead.
    fn find_mistake(&mut self) {
        let Some(fall) = self.first_fall() else {
            return;
        };
        let run = self.playback.run();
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
        self.view.watch = Some(m);
        self.playback.seek(first);
    }
}
