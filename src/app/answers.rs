//! The ticks on steps, one pupil's answers, and a class's show of hands.

use super::App;
use course::stage::{Lesson, Question, Step};

const MOST_HANDS: u32 = 999;

impl App {
    pub fn has_seen(&self, lesson: &Lesson, step: &Step) -> bool {
        self.record.seen.contains(&lesson.key_of(step))
    }

    pub fn steps_seen(&self, lesson: &Lesson) -> usize {
        let steps = lesson.steps.iter();
        steps.filter(|step| self.has_seen(lesson, step)).count()
    }

    pub(super) fn note_step_seen(&mut self) {
        let key = self.open_guide().map(|guide| guide.key());
        self.record.seen.extend(key);
    }

    /// Whether the answers are a class's show of hands, and not one pupil's choice.
    pub fn is_show_of_hands(&self) -> bool {
        self.counting_hands || self.layout.projector
    }

    pub fn is_counting_hands(&self) -> bool {
        self.counting_hands
    }

    /// For each choice. One pupil has one hand.
    pub fn hands(&self, ask: &Question) -> [u32; 4] {
        if self.is_show_of_hands() {
            return self.record.hands.get(&ask.id).copied().unwrap_or_default();
        }
        let chosen = self.record.chosen.get(&ask.id);
        std::array::from_fn(|choice| u32::from(chosen == Some(&choice)))
    }

    /// The question on show, if it has this choice.
    fn question_with(&self, choice: usize) -> Option<Question> {
        let ask = self.lesson()?.step.ask.as_ref()?;
        (choice < ask.choices.len() && !self.is_what_if()).then(|| ask.clone())
    }

    pub(super) fn set_hands(&mut self, choice: usize, count: u32) {
        if let Some(ask) = self.question_with(choice) {
            self.record.hands.entry(ask.id).or_default()[choice] = count.min(MOST_HANDS);
        }
    }

    pub(super) fn choose(&mut self, choice: usize) {
        match self.question_with(choice) {
            Some(ask) if self.is_show_of_hands() => {
                self.set_hands(choice, self.hands(&ask)[choice].saturating_add(1))
            }
            Some(ask) => _ = self.record.chosen.insert(ask.id, choice),
            None => {}
        }
    }

    /// The ids of the questions in the open lesson, and in the challenges that it leads to.
    fn questions_in_lesson(&self) -> Vec<String> {
        let Some(guide) = self.open_guide() else {
            return Vec::new();
        };
        let opened = guide.lesson.steps.iter();
        let mut lessons: Vec<_> = opened
            .filter_map(|step| self.catalogue.lesson(step.open.as_ref()?))
            .collect();
        lessons.push(guide.lesson.clone());
        let steps = lessons.iter().flat_map(|lesson| &lesson.steps);
        steps
            .filter_map(|step| Some(step.ask.as_ref()?.id.clone()))
            .collect()
    }

    pub fn has_counts(&self) -> bool {
        let questions = self.questions_in_lesson();
        questions
            .iter()
            .any(|id| self.record.hands.contains_key(id))
    }

    /// For the next class.
    pub(super) fn clear_counts(&mut self) {
        for id in self.questions_in_lesson() {
            self.record.hands.remove(&id);
        }
    }
}
