//! Opening a challenge's code in the editor, and keeping the record of it.

use std::sync::Arc;

use super::checks::checklist::Checklist;
use super::editing::Gesture;
use super::mending::Mending;
use super::{App, Start};
use crate::work::{Attempt, Document, OwnCode, Screen};
use course::exam::Exam;
use course::stage::{Lesson, Task};
use inspect::debugger::{Sources, controls};

impl App {
    pub fn is_mending(&self) -> bool {
        self.mending.is_some()
    }

    /// Whether the code as it stands has passed.
    pub fn is_mended(&self) -> bool {
        self.checklist.is_done
            && self
                .mending
                .as_ref()
                .is_some_and(|mending| mending.exam.is_passed())
    }

    pub fn attempt(&self, challenge: &str) -> Attempt {
        let kept = self
            .document()
            .challenges
            .get(challenge)
            .cloned()
            .unwrap_or_default();
        Attempt {
            saw_answer: kept.saw_answer || !kept.solved && self.shown_answers.contains(challenge),
            ..kept
        }
    }

    /// The screen that shows this one. A pupil who works alone fixes a challenge, or takes a turn, in the editor.
    pub(super) fn screen_for(&mut self, screen: Screen) -> Screen {
        let is_alone = screen == Screen::Lesson && !self.layout.projector;
        let guide = self
            .guide
            .as_ref()
            .filter(|guide| is_alone && guide.step.task == Some(Task::Fix));
        let lesson = guide.map(|guide| guide.lesson.clone());
        if self.mending.take().is_some() {
            self.checklist = Checklist::default();
        }
        self.begin_or_end_turn(screen);
        self.checklist.replay = None;
        let begun = lesson.map_or(Ok(()), |lesson| self.begin_mending(lesson));
        self.report(begun);
        if self.mending.is_some() || self.is_typing_turn {
            Screen::Game
        } else {
            screen
        }
    }

    fn begin_mending(&mut self, lesson: Arc<Lesson>) -> Result<(), String> {
        let Some(challenge) = &lesson.challenge else {
            return Ok(());
        };
        let exercise = challenge.exercise()?;
        let broken = &exercise.broken;
        let code = OwnCode::new(
            Mending::PROGRAM_ID,
            &Sources::alone(&broken.file, &broken.source),
            None,
        );
        let (script, frame) = (&exercise.shown.0, exercise.shown.1 as usize);
        let start = Start {
            inputs: controls::recorded(script, frame),
            frame,
            plays_there: true,
            ..Start::default()
        };
        self.lend_folder(&code, broken.folder.clone(), start);
        self.stage = self.catalogue.stage_or_first(&lesson.steps[0].demo.stage);
        let exam = Exam::new(exercise, &self.catalogue, &self.stage);
        self.mending = Some(Mending {
            challenge: lesson.id.clone(),
            code,
            exam,
        });
        self.checklist = Checklist::default();
        self.checklist.is_open = true;
        self.follow_attempt();
        Ok(())
    }

    /// Brings the code on show into line with the document.
    pub(super) fn follow_attempt(&mut self) {
        let text = self
            .mending
            .as_ref()
            .and_then(|mending| self.attempt(&mending.challenge).text);
        if let Some(Mending { code, exam, .. }) = &mut self.mending {
            let broken = &exam.exercise().broken;
            code.set_text(&broken.file, text.as_ref().unwrap_or(&broken.source));
        }
        self.withdraw_stale_verdict();
    }

    fn put_attempt(
        &mut self,
        label: &str,
        gesture: Gesture,
        challenge: &str,
        attempt: Attempt,
    ) -> Result<(), String> {
        self.edit(label, gesture, |document| {
            document.set_attempt(challenge, attempt)
        })
    }

    pub(super) fn edit_challenge(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut OwnCode),
    ) -> Result<(), String> {
        let Some(mending) = &self.mending else {
            return Ok(());
        };
        let mut code = mending.code.clone();
        change(&mut code);
        code.check()?;
        let challenge = mending.challenge.clone();
        let file = &code.files[&code.main];
        let attempt = Attempt {
            text: file.saved.is_some().then(|| file.text.clone()),
            ..self.attempt(&challenge)
        };
        self.put_attempt(label, gesture, &challenge, attempt)
    }

    pub(super) fn start_challenge_again(&mut self) -> Result<(), String> {
        self.edit_challenge("starting the challenge again", Gesture::Click, |code| {
            let given = code.files[&code.main].saved().to_owned();
            code.set_text(&code.main.clone(), &given);
        })?;
        self.enter(Screen::Lesson);
        Ok(())
    }

    /// Going to a step changes nothing in the document, so this is kept with the next edit.
    pub(super) fn note_answer_shown(&mut self) {
        let challenge = self
            .open_guide()
            .filter(|guide| guide.challenge().is_some());
        self.shown_answers
            .extend(challenge.map(|guide| guide.lesson.id.clone()));
    }

    /// The pupil has asked to be shown. A class at the projector leaves no record.
    pub(super) fn ask_for_answer(&mut self) -> Result<(), String> {
        self.note_answer_shown();
        let guide = self.open_guide().filter(|_| !self.layout.projector);
        let Some(challenge) = guide.map(|guide| guide.lesson.id.clone()) else {
            return Ok(());
        };
        self.put_attempt(
            "showing the answer",
            Gesture::Click,
            &challenge,
            self.attempt(&challenge),
        )
    }

    /// It is learnt and not done, so it is no step of its own.
    pub(super) fn note_if_solved(&mut self) {
        let Some(mending) = self.mending.as_ref().filter(|_| self.is_mended()) else {
            return;
        };
        let mut document: Document = self.document().clone();
        document.set_attempt(
            &mending.challenge,
            Attempt {
                solved: true,
                ..self.attempt(&mending.challenge)
            },
        );
        self.history_mut().amend(document);
        self.save_soon();
    }
}
