//! What the panels of a lesson read.

use std::sync::Arc;

use course::stage::{Catalogue, Lesson, Question, Step, Turn};
use inspect::diagnose::{CheckMark, Kind};

use super::LessonScreen;
use super::guide::Guide;
use crate::desk::Desk;
use crate::screens::AnyScreen;
use crate::work::{Attempt, ThingKind};
use crate::{BenchView, Showing, Tone};

/// What the checklist says of the typing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnOutcome {
    Checking,
    NotYet,
    NotSure,
    Done,
}

pub struct LessonView<'a> {
    state: &'a LessonScreen,
    desk: &'a Desk,
    /// None in the list of lessons.
    pub guide: Option<&'a Guide>,
    pub run: Showing<'a>,
    pub editor: Option<BenchView<'a>>,
}

impl LessonScreen {
    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> LessonView<'a> {
        LessonView {
            state: self,
            desk,
            guide: self.guide.as_ref(),
            run: self.showing(desk),
            editor: self.editor.as_ref().map(|editor| editor.view(desk)),
        }
    }
}

impl<'a> LessonView<'a> {
    pub fn catalogue(&self) -> &'a Catalogue {
        &self.desk.catalogue
    }

    pub fn attempt(&self, challenge: &str) -> Attempt {
        self.desk.attempt(challenge)
    }

    pub fn turn(&self) -> Option<&'a Turn> {
        self.guide?.step.turn.as_ref()
    }

    /// A challenge's code is in the editor.
    pub fn is_mending(&self) -> bool {
        self.editor
            .as_ref()
            .is_some_and(|editor| editor.state.is_challenge())
    }

    /// The pupil has a game to type a turn into.
    pub fn has_own_game(&self) -> bool {
        self.desk.own(ThingKind::Game).is_some()
    }

    /// It goes on the step's card, since in its usual place it would cover the code.
    pub fn news_in_a_hunt(&self) -> Option<&'a str> {
        let notice = self.desk.notice.as_ref()?;
        let is_news = notice.tone == Tone::News && notice.offer.is_none();
        (is_news && self.run.guide?.is_hunting()).then_some(&notice.text)
    }

    /// None for an exercise, which no checkpoint can see.
    pub fn outcome(&self) -> Option<TurnOutcome> {
        let turn = self.turn().filter(|turn| turn.is_checked)?;
        let editor = self.editor.as_ref()?;
        let is_untouched = editor
            .program
            .is_some_and(|own| own.text(&own.main) == turn.before);
        let checklist = &editor.state.checklist;
        let report = &checklist.report;
        let has = |mark| {
            report
                .rows
                .iter()
                .any(|row| row.is_required && row.mark == mark)
        };
        let is_faulted = report
            .findings
            .iter()
            .any(|one| one.kind != Kind::Unsupported && !report.is_advice(one));
        Some(if !checklist.is_done {
            TurnOutcome::Checking
        } else if is_untouched || is_faulted || has(CheckMark::Failed) || has(CheckMark::NotYet) {
            TurnOutcome::NotYet
        } else if !has(CheckMark::Passed) || has(CheckMark::NotSure) || has(CheckMark::Waiting) {
            TurnOutcome::NotSure
        } else {
            TurnOutcome::Done
        })
    }

    /// In the order of their number keys.
    pub fn lessons(&self) -> Vec<Arc<Lesson>> {
        let mut lessons = self.catalogue().lessons.to_vec();
        lessons.retain(|lesson| lesson.challenge.is_none());
        lessons
            .retain(|lesson| self.desk.settings().teacher_notes || !self.is_teachers_note(lesson));
        lessons.sort_by_key(|lesson| !lesson.featured);
        lessons
    }

    /// At the last step of one of the course's lessons, the one that follows it.
    pub fn next_lesson(&self) -> Option<Arc<Lesson>> {
        let is_at_end = |guide: &&Guide| {
            guide.index + 1 == guide.lesson.steps.len() && guide.way_back.is_empty()
        };
        let guide = self.guide.filter(is_at_end)?;
        let course = self.lessons().into_iter().filter(|lesson| lesson.featured);
        course
            .skip_while(|lesson| lesson.id != guide.lesson.id)
            .nth(1)
    }

    /// A file that the user has loaded is listed, whatever it holds.
    fn is_teachers_note(&self, lesson: &Lesson) -> bool {
        lesson.is_for_teachers() && lesson.home.course.is_empty()
    }

    pub fn has_seen(&self, lesson: &Lesson, step: &Step) -> bool {
        self.desk
            .basics()
            .record
            .seen
            .contains(&lesson.key_of(step))
    }

    pub fn steps_seen(&self, lesson: &Lesson) -> usize {
        let steps = lesson.steps.iter();
        steps.filter(|step| self.has_seen(lesson, step)).count()
    }

    /// Whether the answers are a class's show of hands, and not one pupil's choice.
    pub fn is_show_of_hands(&self) -> bool {
        self.state.counting_hands || self.run.layout().projector
    }

    pub fn is_counting_hands(&self) -> bool {
        self.state.counting_hands
    }

    /// For each choice. One pupil has one hand.
    pub fn hands(&self, ask: &Question) -> [u32; 4] {
        if self.is_show_of_hands() {
            return self
                .desk
                .basics()
                .record
                .hands
                .get(&ask.id)
                .copied()
                .unwrap_or_default();
        }
        let chosen = self.desk.basics().record.chosen.get(&ask.id);
        std::array::from_fn(|choice| u32::from(chosen == Some(&choice)))
    }

    /// The ids of the questions in the open lesson, and in the challenges that it leads to.
    pub(super) fn questions_in_lesson(&self) -> Vec<String> {
        let Some(guide) = self.guide else {
            return Vec::new();
        };
        let opened = guide.lesson.steps.iter();
        let mut lessons: Vec<_> = opened
            .filter_map(|step| self.catalogue().lesson(step.open.as_ref()?))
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
            .any(|id| self.desk.basics().record.hands.contains_key(id))
    }

    /// The step's own words quote numbers that are no longer true, so they are not on show.
    pub fn is_what_if(&self) -> bool {
        self.run.guide.is_some_and(|guide| {
            guide.step.task.is_none()
                && guide.demo().until.is_some()
                && (self.run.setup() != self.run.usual_setup() || guide.has_what_if())
        })
    }

    /// The whole seconds that are left, and whether they are running down.
    pub fn time_left(&self) -> Option<(u32, bool)> {
        let timer = self.state.timer_of_step()?;
        Some((
            timer.left(self.desk.now).ceil() as u32,
            timer.is_running(self.desk.now),
        ))
    }
}
