//! Keeps the questions in line with the program, and works on their answers in slices.

use super::state::{Job, Question, WhyCommand};
use crate::desk::Desk;
use crate::workbench::checks::SLICE;
use crate::{Command, Help, Workbench};
use inspect::debugger::Sources;
use inspect::lab::Experiment;
use inspect::why::{Answer, Comparison, Inquiry, Survey};
use pgzero::Program;

impl Question {
    /// Its answer was about other code.
    fn withdraw(&mut self) {
        self.was_met = self.is_met.take().or(self.was_met);
        (self.answer, self.help) = (None, Help::What);
        match &mut self.job {
            Job::Complaint(_, inquiry) => *inquiry = None,
            Job::Version(_, comparison, _) => *comparison = None,
            Job::Oddity => {}
        }
    }

    fn work_on(&mut self, program: &Program, sources: &Sources) {
        let run = || self.run.clone();
        match &mut self.job {
            Job::Complaint(kept, inquiry) => {
                let inquiry = inquiry
                    .get_or_insert_with(|| Inquiry::new(program, run(), &kept.complaint).into());
                self.answer = inquiry.advance(SLICE).cloned();
                self.is_met = inquiry.is_met();
            }
            Job::Version(old, comparison, other_runs) => {
                let new =
                    || Comparison::new(program, [old.clone(), sources.clone()], run(), None).into();
                self.answer = comparison.get_or_insert_with(new).advance(SLICE).cloned();
                if self.answer == Some(Answer::Holds)
                    && let Some(other) = other_runs.pop()
                {
                    (self.run, self.answer, *comparison) = (other, None, None);
                }
                self.is_met = self.answer.as_ref().map(|it| *it == Answer::Holds);
            }
            Job::Oddity => {}
        }
    }
}

impl Workbench {
    pub(crate) fn withdraw_answers(&mut self) {
        let questions = &mut self.questions;
        questions.list.retain(|it| !it.is_an_oddity());
        questions.list.iter_mut().for_each(Question::withdraw);
        (questions.survey, questions.pointing) = (None, None);
        questions.is_picture_shown = false;
    }

    /// One question for each complaint that the game keeps, about its code as it is now.
    pub(super) fn follow_questions(&mut self, desk: &Desk) {
        let game = self
            .program_id(desk)
            .zip(self.program(desk))
            .filter(|_| !self.is_challenge());
        let Some((id, (sources, kept))) =
            game.map(|(id, it)| (id, (it.sources(), it.complaints.clone())))
        else {
            return self.questions = Default::default();
        };
        match self.questions.about.take() {
            Some((known, old)) if known == id && old == sources => {}
            Some((known, old)) if known == id => {
                // Text that was never judged cannot be what last worked.
                if self.questions.list.iter().any(|it| it.is_met == Some(true)) {
                    self.questions.earlier = Some(old);
                }
                self.withdraw_answers();
            }
            _ => self.questions = Default::default(),
        }
        self.questions.about = Some((id, sources));
        let list = &mut self.questions.list;
        list.retain(|it| !matches!(&it.job, Job::Complaint(own, _) if !kept.contains(own)));
        for kept in kept {
            if !list
                .iter()
                .any(|it| matches!(&it.job, Job::Complaint(own, _) if *own == kept))
            {
                let run = Experiment::of_play(&kept.inputs().unwrap_or_default());
                let title = kept.complaint.words.clone();
                list.insert(0, Question::new(title, run, Job::Complaint(kept, None)));
            }
        }
    }

    /// Nothing is worked out while the text is being typed.
    fn is_free_to_answer(&self) -> bool {
        let is_settled = self.replay_at.is_none() && self.mistake.is_none() && !self.is_starting();
        self.has_run && is_settled && !self.is_challenge()
    }

    pub(crate) fn is_answering(&self, desk: &Desk) -> bool {
        let (questions, inputs) = (&self.questions, desk.viewer.playback.run().inputs());
        let is_surveyed = questions
            .survey
            .as_ref()
            .is_some_and(|it| it.is_up_to(inputs));
        let has_work = !is_surveyed || questions.list.iter().any(Question::has_work);
        self.is_free_to_answer() && self.folder.is_some() && has_work || self.lacks_portraits(desk)
    }

    pub(crate) fn answer_questions(&mut self, desk: &mut Desk) {
        if self.replay_at.is_none() {
            self.follow_questions(desk);
        }
        self.draw_portraits(desk);
        let playback = &desk.viewer.playback;
        match self.questions.pointing.as_ref().map(|it| it.frame) {
            Some(_) if playback.is_playing() => self.questions.pointing = None,
            Some(frame) if frame != playback.frame() && !playback.is_stale() => {
                self.point_at_this_frame(desk)
            }
            _ => {}
        }
        let Some(program) = self.asked_program().filter(|_| self.is_free_to_answer()) else {
            return;
        };
        let questions = &mut self.questions;
        let unjudged = questions
            .list
            .iter()
            .position(|it| it.has_work() && it.is_met.is_none());
        let next = unjudged.or(questions.list.iter().position(Question::has_work));
        let Some((question, (_, sources))) = next
            .map(|it| &mut questions.list[it])
            .zip(questions.about.as_ref())
        else {
            return self.survey_on(desk, &program);
        };
        let is_new = question.is_met.is_none();
        question.work_on(&program, sources);
        let (title, run) = (question.title.clone(), question.run.clone());
        match (question.was_met, question.is_met) {
            _ if !is_new || !question.is_a_complaint() || question.doubt().is_some() => {}
            (Some(false), Some(true)) => desk.tell(&format!("Mended: {title}.")),
            (Some(true), Some(false)) => {
                let earlier = questions.earlier.clone();
                earlier
                    .into_iter()
                    .for_each(|it| self.say_it_broke(desk, &title, it, run.clone()));
            }
            _ => {}
        }
    }

    /// `earlier` is the code that passed it, and `run` shows it failing now.
    pub(crate) fn say_it_broke(
        &mut self,
        desk: &mut Desk,
        title: &str,
        earlier: Sources,
        run: Experiment,
    ) {
        self.questions.last_good = Some((earlier, run));
        let words = format!("Your last change broke a check that passed: {title}.");
        desk.offer_for_problem(
            &words,
            "Which line did it?",
            Command::Why(WhyCommand::CompareWithLastGood),
        );
    }

    /// Only while the game is paused and its picture is on show, so that no play or replay waits for it.
    fn survey_on(&mut self, desk: &Desk, program: &Program) {
        let (playback, questions) = (&desk.viewer.playback, &mut self.questions);
        let was_shown = std::mem::replace(&mut questions.is_picture_shown, !playback.is_stale());
        if playback.is_playing() || playback.is_stale() || !was_shown {
            return;
        }
        let survey = questions.survey.get_or_insert_with(|| Survey::new(program));
        let known = survey.oddities.clone();
        survey.advance(desk.viewer.playback.run().inputs(), SLICE);
        if survey.oddities == known {
            return;
        }
        let is_gone = |it: &Question| {
            it.is_an_oddity() && survey.oddities.iter().all(|odd| odd.run != it.run)
        };
        questions.list.retain(|it| !is_gone(it));
        for oddity in survey.oddities.iter().filter(|it| !known.contains(it)) {
            questions.list.push(Question {
                answer: Some(Answer::Places(vec![oddity.place.clone()])),
                is_met: Some(false),
                ..Question::new(oddity.what.clone(), oddity.run.clone(), Job::Oddity)
            });
        }
    }
}
