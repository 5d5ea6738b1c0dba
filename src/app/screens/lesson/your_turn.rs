//! "Your turn": the timer, and typing a step's lines into the pupil's own game.

use course::listing::export;

use super::timer::Timer;
use super::{LessonScreen, TurnCommand};
use crate::desk::Desk;
use crate::screens::AnyScreen;
use crate::work::ThingKind;

impl LessonScreen {
    /// Whether the step is a turn that the pupil can type.
    pub(crate) fn takes_typing(&self, desk: &Desk) -> bool {
        let is_turn = self
            .guide
            .as_ref()
            .is_some_and(|guide| guide.step.turn.is_some());
        is_turn && !desk.layout.projector
    }

    pub(crate) fn set_typing(&mut self, desk: &mut Desk, is_typing: bool) {
        self.guide
            .iter_mut()
            .for_each(|guide| guide.is_typing = is_typing);
        self.enter(desk);
    }

    /// A game that the pupil has already stays in the list, beside this one.
    fn start_from_course(&mut self, desk: &mut Desk, before: &str) -> Result<(), String> {
        let mut files = match self
            .guide
            .as_ref()
            .and_then(|guide| guide.step.demo.code.as_ref())
        {
            Some(code) => code.files(),
            None => [
                vec![("platformer.py".into(), Vec::new())],
                export::course_folder(),
            ]
            .concat(),
        };
        files[0].1 = before.into();
        let id = desk.show_new_game(&files[0].0.clone(), files)?;
        desk.work.join(id);
        self.set_typing(desk, true);
        Ok(())
    }

    pub(super) fn timer_of_step(&self) -> Option<Timer> {
        let guide = self.guide.as_ref()?;
        let fresh = Timer::new(guide.key(), guide.step.turn.as_ref()?.minutes);
        let kept = self.timer.clone().filter(|timer| timer.step == fresh.step);
        Some(kept.unwrap_or(fresh))
    }

    /// A teacher with a clicker has no key to spare for it.
    pub(super) fn start_timer_for_a_class(&mut self, desk: &mut Desk) {
        let is_new = |timer: &Timer| self.timer.as_ref() != Some(timer) && desk.layout.projector;
        if let Some(mut timer) = self.timer_of_step().filter(is_new) {
            timer.start_or_stop(desk.now);
            self.timer = Some(timer);
        }
    }

    pub(crate) fn carry_out_turn(
        &mut self,
        desk: &mut Desk,
        command: TurnCommand,
    ) -> Result<(), String> {
        let turn = self
            .guide
            .as_ref()
            .and_then(|guide| guide.step.turn.clone());
        let Some((turn, mut timer)) = turn.zip(self.timer_of_step()) else {
            return Ok(());
        };
        match command {
            TurnCommand::StartOrStopTimer => timer.start_or_stop(desk.now),
            TurnCommand::AddMinute => timer.add_minute(desk.now),
            TurnCommand::ResetTimer => timer = Timer::new(timer.step, turn.minutes),
            TurnCommand::Type => match desk.own(ThingKind::Game) {
                Some(id) => {
                    desk.put_on_screen(id);
                    self.set_typing(desk, true);
                }
                None => self.start_from_course(desk, &turn.before)?,
            },
            TurnCommand::StartFromCourse => self.start_from_course(desk, &turn.before)?,
            TurnCommand::StopTyping => self.set_typing(desk, false),
        }
        self.timer = Some(timer);
        Ok(())
    }
}
