//! One pupil's answers, and a class's show of hands.

use super::LessonScreen;
use crate::desk::Desk;
use course::stage::Question;

const MOST_HANDS: u32 = 999;

impl LessonScreen {
    /// The question on show, if it has this choice.
    fn question_with(&self, desk: &Desk, choice: usize) -> Option<Question> {
        let ask = self.demonstration()?.step.ask.as_ref()?;
        (choice < ask.choices.len() && !self.view(desk).is_what_if()).then(|| ask.clone())
    }

    pub(super) fn set_hands(&mut self, desk: &mut Desk, choice: usize, count: u32) {
        if let Some(ask) = self.question_with(desk, choice) {
            desk.work.amend_basics(|basics| {
                basics.record.hands.entry(ask.id).or_default()[choice] = count.min(MOST_HANDS)
            });
        }
    }

    pub(super) fn choose(&mut self, desk: &mut Desk, choice: usize) {
        match self.question_with(desk, choice) {
            Some(ask) if self.view(desk).is_show_of_hands() => {
                let hands = self.view(desk).hands(&ask)[choice];
                self.set_hands(desk, choice, hands.saturating_add(1))
            }
            Some(ask) => desk
                .work
                .amend_basics(|basics| _ = basics.record.chosen.insert(ask.id, choice)),
            None => {}
        }
    }

    /// For the next class.
    pub(super) fn clear_counts(&mut self, desk: &mut Desk) {
        for id in self.view(desk).questions_in_lesson() {
            desk.work
                .amend_basics(|basics| _ = basics.record.hands.remove(&id));
        }
    }
}
