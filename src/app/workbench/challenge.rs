//! A challenge's code in the editor, and the record of it.

use base::diff::Diff;
use course::exam::Exam;
use course::stage::Lesson;
use inspect::debugger::{Sources, controls};

use super::state::{Errand, Workbench};
use crate::desk::{Desk, Gesture};
use crate::work::{Attempt, GameFolder, Id, Topic};
use crate::{Checklist, Start};

pub(super) struct Mending {
    /// The challenge's id.
    pub challenge: String,
    /// The broken program, with the text that the work keeps for it.
    pub code: GameFolder,
    pub exam: Exam,
}

impl Mending {
    /// Brings the code into line with the work.
    pub fn follow(&mut self, desk: &Desk) {
        let text = desk.attempt(&self.challenge).text;
        let broken = &self.exam.exercise().broken;
        self.code
            .set_text(&broken.file, text.as_ref().unwrap_or(&broken.source));
    }

    pub fn edit(
        &self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut GameFolder),
    ) -> Result<(), String> {
        let mut code = self.code.clone();
        change(&mut code);
        code.check()?;
        let text = code.text(&code.main);
        let attempt = Attempt {
            text: (text != code.saved_text(&code.main)).then(|| text.into()),
            ..desk.attempt(&self.challenge)
        };
        let topic = Topic::Challenge(self.challenge.clone());
        desk.edit_basics(topic, label, gesture, |basics| {
            basics.set_attempt(&self.challenge, attempt)
        })
    }

    /// It is learnt and not done, so it is no step of its own.
    pub fn note_solved(&self, desk: &mut Desk) {
        let attempt = Attempt {
            solved: true,
            ..desk.attempt(&self.challenge)
        };
        desk.work
            .amend_basics(|basics| basics.set_attempt(&self.challenge, attempt));
    }
}

impl Workbench {
    /// It opens on `found`, a line of the broken program that counts from 0.
    pub(crate) fn for_challenge(
        desk: &mut Desk,
        lesson: &Lesson,
        found: Option<usize>,
    ) -> Result<Option<Self>, String> {
        let Some(challenge) = &lesson.challenge else {
            return Ok(None);
        };
        let exercise = challenge.exercise()?;
        let broken = &exercise.broken;
        let code = GameFolder::of(Sources::alone(&broken.file, &broken.source));
        let edited = desk.attempt(&lesson.id).text;
        let moved = Diff::between(&broken.source, edited.as_ref().unwrap_or(&broken.source));
        let found = found.and_then(|line| moved.line(line + 1));
        let (script, frame) = (&exercise.shown.0, exercise.shown.1 as usize);
        let start = Start {
            inputs: controls::recorded(script, frame),
            frame,
            plays_there: true,
            marks: Vec::from_iter(found.map(|line| (broken.file.clone(), line))),
            ..Start::default()
        };
        desk.recordings.insert(Id::default(), start);
        desk.viewer.stage = desk.catalogue.stage_or_first(&lesson.steps[0].demo.stage);
        let mut mending = Mending {
            challenge: lesson.id.clone(),
            code,
            exam: Exam::new(exercise, &desk.catalogue, &desk.viewer.stage),
        };
        mending.follow(desk);
        Ok(Some(Self {
            job: Errand::Challenge(Box::new(mending)),
            checklist: Checklist::open_if(true),
            ..Self::default()
        }))
    }

    pub(super) fn mending(&self) -> Option<&Mending> {
        match &self.job {
            Errand::Challenge(mending) => Some(mending),
            Errand::Own | Errand::Turn { .. } => None,
        }
    }

    pub fn is_challenge(&self) -> bool {
        self.mending().is_some()
    }

    /// Whether the challenge's code as it stands has passed.
    pub fn is_mended(&self) -> bool {
        self.checklist.is_done
            && self
                .mending()
                .is_some_and(|mending| mending.exam.is_passed())
    }

    pub(crate) fn start_challenge_again(&self, desk: &mut Desk) -> Result<(), String> {
        let Some(mending) = self.mending() else {
            return Ok(());
        };
        mending.edit(
            desk,
            "starting the challenge again",
            Gesture::Click,
            |game| game.code = game.saved.clone(),
        )
    }
}
