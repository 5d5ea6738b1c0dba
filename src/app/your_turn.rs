//! "Your turn": the timer, and typing a step's lines into the pupil's own game.

use super::checks::checklist::Checklist;
use super::editing::Gesture;
use super::timer::Timer;
use super::{App, TurnCommand};
use crate::work::{OwnCode, Screen};
use course::stage::Turn;
use inspect::debugger::Sources;
use inspect::diagnose::{Kind, Mark};

/// What the checklist says of the typing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Checking,
    NotYet,
    NotSure,
    Done,
}

impl App {
    pub fn turn(&self) -> Option<&Turn> {
        self.open_guide()?.step.turn.as_ref()
    }

    /// The editor is open on the pupil's own game, under the step's lines.
    pub fn is_typing_turn(&self) -> bool {
        self.is_typing_turn
    }

    /// The stage that the typing is checked against.
    pub(super) fn stage_of_turn(&self) -> Option<String> {
        let guide = self.open_guide().filter(|_| self.is_typing_turn)?;
        Some(guide.step.demo.stage.clone())
    }

    /// None for an exercise, which no checkpoint can see.
    pub fn outcome(&self) -> Option<Outcome> {
        let turn = self
            .turn()
            .filter(|turn| turn.is_checked && self.is_typing_turn)?;
        let program = self.document().program.as_ref();
        let is_untouched = program.is_some_and(|own| own.text(&own.main) == turn.before);
        let report = &self.checklist.report;
        let has = |mark| report.rows.iter().any(|row| row.mark == mark);
        let is_faulted = report
            .findings
            .iter()
            .any(|one| one.kind != Kind::Unsupported);
        Some(if !self.checklist.is_done {
            Outcome::Checking
        } else if is_untouched || is_faulted || has(Mark::Failed) || has(Mark::NotYet) {
            Outcome::NotYet
        } else if !has(Mark::Passed) || has(Mark::NotSure) || has(Mark::Waiting) {
            Outcome::NotSure
        } else {
            Outcome::Done
        })
    }

    /// Decides whether the screen that is being entered is the editor, for a turn.
    pub(super) fn begin_or_end_turn(&mut self, screen: Screen) {
        if std::mem::take(&mut self.is_typing_turn) {
            self.checklist = Checklist::default();
        }
        let can_type = self.document().program.is_some() && !self.layout.projector;
        let Some(guide) = self.guide.as_mut().filter(|_| screen == Screen::Lesson) else {
            return;
        };
        guide.is_typing &= can_type;
        if let Some(turn) = guide.step.turn.as_ref().filter(|_| guide.is_typing) {
            self.checklist = Checklist::default();
            self.checklist.is_open = turn.is_checked;
            self.is_typing_turn = true;
        }
    }

    /// A program that is opened during a turn is the one to type into.
    pub(super) fn enter_editor(&mut self) {
        let is_turn = self.turn().is_some() && !self.layout.projector;
        match self.guide.as_mut().filter(|_| is_turn) {
            Some(guide) => {
                guide.is_typing = true;
                self.enter(Screen::Lesson)
            }
            None => self.enter(Screen::Game),
        }
    }

    /// A link that only led to the lesson must not keep the pupil from their own game.
    fn leave_empty_visit(&mut self) {
        let mine = self.mine.document();
        self.visit.take_if(|visit| {
            !visit.is_changed() && visit.settings.is_none() && visit.history.document() == mine
        });
    }

    /// A game that the pupil has already stays as it is: the course's code then opens as a visit.
    fn start_from_course(&mut self, before: &str) -> Result<(), String> {
        let sources = Sources::alone("platformer.py", before);
        let program = Some(OwnCode {
            course_images: true,
            ..OwnCode::new(self.host.fresh_id(), &sources, None)
        });
        if self.document().program.is_none() {
            self.edit("starting your game", Gesture::Click, |document| {
                document.program = program
            })?;
        } else {
            let mut document = self.mine.document().clone();
            document.program = program;
            self.begin_visit("a copy of the course's code", document);
        }
        self.enter_editor();
        Ok(())
    }

    fn timer_of_step(&self) -> Option<Timer> {
        let key = self.open_guide()?.key();
        let kept = self.timer.clone().filter(|timer| timer.step == key);
        kept.or(Some(Timer::new(key, self.turn()?.minutes)))
    }

    /// The whole seconds that are left, and whether they are running down.
    pub fn time_left(&self) -> Option<(u32, bool)> {
        let timer = self.timer_of_step()?;
        Some((
            timer.left(self.now).ceil() as u32,
            timer.is_running(self.now),
        ))
    }

    pub(super) fn timer_due(&self) -> Option<f64> {
        self.timer_of_step()?.due(self.now)
    }

    /// A teacher with a clicker has no key to spare for it.
    pub(super) fn start_timer_for_a_class(&mut self) {
        let is_new = |timer: &Timer| self.timer.as_ref() != Some(timer) && self.layout.projector;
        if let Some(mut timer) = self.timer_of_step().filter(is_new) {
            timer.start_or_stop(self.now);
            self.timer = Some(timer);
        }
    }

    pub(super) fn carry_out_turn(&mut self, command: TurnCommand) -> Result<(), String> {
        let Some((turn, mut timer)) = self.turn().cloned().zip(self.timer_of_step()) else {
            return Ok(());
        };
        match command {
            TurnCommand::StartOrStopTimer => timer.start_or_stop(self.now),
            TurnCommand::AddMinute => timer.add_minute(self.now),
            TurnCommand::ResetTimer => timer = Timer::new(timer.step, turn.minutes),
            TurnCommand::Type if self.document().program.is_some() => {
                self.leave_empty_visit();
                self.enter_editor();
            }
            TurnCommand::Type | TurnCommand::StartFromCourse => {
                self.leave_empty_visit();
                self.start_from_course(&turn.before)?;
            }
            TurnCommand::StopTyping => {
                self.guide
                    .iter_mut()
                    .for_each(|guide| guide.is_typing = false);
                self.enter(Screen::Lesson);
            }
        }
        self.timer = Some(timer);
        Ok(())
    }
}
