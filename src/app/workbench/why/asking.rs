//! Carries out the panel's commands: pointing, complaining, asking for help and playing a place.

use super::state::{Job, Pointing, Question, WhyCommand};
use crate::desk::{Desk, Gesture};
use crate::work::KeptComplaint;
use crate::workbench::checks::replay::Replay;
use crate::{Help, Start, Workbench};
use course::listing::LineId;
use course::timeline::Stop;
use inspect::debugger::{Spot, controls};
use inspect::lab::Experiment;
use inspect::why::{Complaint, Lately};
use pgzero::Program;

/// A place is played from this many frames before it.
const RUN_UP: usize = 40;
/// Long enough for him to land, if nothing has been played.
const LEAST_FRAMES: usize = 120;

impl Workbench {
    pub(crate) fn carry_out_why(
        &mut self,
        desk: &mut Desk,
        command: WhyCommand,
    ) -> Result<(), String> {
        if self.program(desk).is_none() || self.is_challenge() {
            return Ok(());
        }
        self.finish_typing(desk);
        self.follow_questions(desk);
        let pointing = self.questions.pointing.as_mut();
        match command {
            WhyCommand::Point => self.start_pointing(desk),
            WhyCommand::PointForACheck => {
                self.start_pointing(desk);
                self.questions
                    .pointing
                    .iter_mut()
                    .for_each(|it| it.facts = Some(Vec::new()));
            }
            WhyCommand::Expect(index) => self.add_check(desk, index)?,
            WhyCommand::DropAt(_) if pointing.as_ref().is_some_and(|it| it.facts.is_some()) => {}
            WhyCommand::Close => {
                (self.questions.is_open, self.questions.pointing) = (false, None);
                self.checklist.replay = None;
            }
            WhyCommand::Choose(index) => pointing.into_iter().for_each(|it| {
                let thing = it.lately.things.get(index);
                it.chosen = thing.map(|thing| (thing.clone(), it.lately.offers(thing)));
            }),
            WhyCommand::Complain(index) => {
                let offer = pointing.and_then(|it| it.chosen.as_ref()?.1.get(index).cloned());
                self.complain(desk, offer)?;
            }
            WhyCommand::DropAt(point) => {
                let wish =
                    pointing.and_then(|it| it.lately.over_there(&it.chosen.as_ref()?.0, point));
                self.complain(desk, wish)?;
            }
            WhyCommand::MoreHelp(index) => self.help_with(desk, index),
            WhyCommand::Play(index, place) => _ = self.play_place(desk, index, place),
            WhyCommand::Forget(index) => self.forget_question(desk, index)?,
            WhyCommand::CompareWith(version) => self.compare_with_version(desk, version)?,
            WhyCommand::CompareWithLastGood => {
                if let Some((sources, run)) = self.questions.last_good.clone() {
                    self.compare_with(desk, "It worked before your last change", sources, run);
                }
            }
        }
        self.find_facts(desk);
        Ok(())
    }

    fn find_facts(&mut self, desk: &Desk) {
        if let Some(Pointing {
            lately,
            chosen,
            facts: Some(facts),
            ..
        }) = &mut self.questions.pointing
        {
            *facts = lately.facts(
                chosen.as_ref().map(|it| &it.0),
                desk.viewer.playback.run().inputs(),
            );
        }
    }

    fn add_check(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        let Some((frame, fact)) = self
            .questions
            .pointing
            .as_ref()
            .and_then(|it| Some((it.frame, it.facts.as_ref()?.get(index)?)))
        else {
            return Ok(());
        };
        let Some(game) = self.program(desk) else {
            return Ok(());
        };
        let mut names = (1..)
            .map(|copy| bundle::path::numbered("homework.py", copy))
            .filter(|name| game.paths().all(|other| other != name));
        let name = game
            .homeworks()
            .next()
            .map(|file| file.name)
            .or(names.next())
            .unwrap_or_default();
        let inputs = desk.viewer.playback.run().inputs();
        let (first, source) = (
            game.text(&name).lines().count() + 1,
            fact.added_to(game.text(&name), &inputs[..frame.min(inputs.len())]),
        );
        self.edit_program(desk, "adding a check", Gesture::Click, |game| {
            game.saved.entry(name.clone()).or_default();
            game.code.insert(name.clone(), source.clone());
        })?;
        desk.layout.code = true;
        self.show_line(&name, first);
        self.carry_out_check(
            desk,
            crate::CheckCommand::SetHomework(inspect::checks::ChecksFile { name, source }),
        );
        Ok(())
    }

    pub(super) fn open_questions(&mut self, desk: &mut Desk) {
        desk.viewer.playback.pause();
        (self.questions.is_open, self.questions.pointing) = (true, None);
        (self.checklist.is_open, self.checklist.replay) = (false, None);
    }

    fn start_pointing(&mut self, desk: &mut Desk) {
        self.open_questions(desk);
        self.forget_questions();
        let playback = &mut desk.viewer.playback;
        playback.seek(playback.frame());
        self.point_at_this_frame(desk);
    }

    /// The same thing stays chosen while the pupil scrubs.
    pub(super) fn point_at_this_frame(&mut self, desk: &Desk) {
        let (run, frame) = (desk.viewer.playback.run(), desk.viewer.playback.frame());
        let (chosen, facts) = self
            .questions
            .pointing
            .take()
            .map(|it| (it.chosen, it.facts))
            .unwrap_or_default();
        let lately = Lately::of(run, frame).filter(|_| self.mistake.is_none());
        self.questions.pointing = lately.map(|lately| {
            let thing =
                chosen.and_then(|(old, _)| lately.things.iter().find(|it| it.thing == old.thing));
            Pointing {
                frame,
                chosen: thing.map(|thing| (thing.clone(), lately.offers(thing))),
                lately,
                facts,
            }
        });
        self.find_facts(desk);
    }

    fn complain(&mut self, desk: &mut Desk, complaint: Option<Complaint>) -> Result<(), String> {
        let Some((complaint, pointing)) =
            complaint.and_then(|it| Some((it, self.questions.pointing.take()?)))
        else {
            return Ok(());
        };
        let inputs = desk.viewer.playback.run().inputs();
        let kept = KeptComplaint {
            complaint,
            keys: controls::packed(&inputs[..pointing.frame.min(inputs.len())]),
        };
        self.edit_program(desk, "a complaint", Gesture::Click, |game| {
            game.complaints.retain(|it| *it != kept);
            game.complaints.push(kept.clone());
        })?;
        self.follow_questions(desk);
        let list = &mut self.questions.list;
        if let Some(index) = list
            .iter()
            .position(|it| matches!(&it.job, Job::Complaint(own, _) if *own == kept))
        {
            list[..=index].rotate_right(1);
            self.help_with(desk, 0);
        }
        Ok(())
    }

    /// The first press asks for the answer, and shows a hint. The next shows its places, and the last their slips.
    fn help_with(&mut self, desk: &mut Desk, index: usize) {
        for (place, question) in self.questions.list.iter_mut().enumerate() {
            question.help = match (place == index && question.is_asked, question.help) {
                (false, _) => Help::What,
                (true, Help::What) => Help::Near,
                (true, _) => Help::Line,
            };
            question.is_asked = place == index;
        }
        let question = self
            .questions
            .list
            .get(index)
            .filter(|it| it.help > Help::What);
        let places = question.map_or(&[][..], Question::places);
        self.marks = places.iter().map(|it| (it.file.clone(), it.line)).collect();
        if let Some((file, line)) = self.marks.first().cloned() {
            desk.layout.code = true;
            self.show_line(&file, line);
        }
    }

    fn forget_question(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        self.marks.clear();
        self.checklist.replay = None;
        let list = &mut self.questions.list;
        let Some(Job::Complaint(kept, _)) = (index < list.len()).then(|| list.remove(index).job)
        else {
            return Ok(());
        };
        self.edit_program(desk, "dropping a complaint", Gesture::Click, |game| {
            game.complaints.retain(|it| *it != kept)
        })?;
        desk.offer_undo("That complaint is no longer checked.");
        Ok(())
    }

    pub(super) fn asked_program(&self) -> Option<Program> {
        Some(self.questions.about.as_ref()?.1.program(self.folder()?))
    }

    fn play_place(&mut self, desk: &mut Desk, index: usize, place: usize) -> Option<()> {
        let question = self.questions.list.get(index)?;
        let (place, run) = (question.places().get(place)?.clone(), question.run.clone());
        if let Job::Version(old, ..) = &question.job {
            let run = run
                .clone()
                .until(run.frame.min(place.frame + RUN_UP as u64));
            let earlier = (old.program(self.folder()?), run.clone());
            self.checklist.replay = Some(Replay::of(
                &self.asked_program()?,
                run,
                Some(earlier),
                "Before",
            ));
            desk.viewer.playback.pause();
            self.checklist.covered = (desk.viewer.playback.frame(), desk.viewer.playback.line());
        } else {
            if !desk.viewer.playback.run().inputs().starts_with(&run.played) {
                let inputs = run.played.to_vec();
                self.show_start(
                    desk,
                    Start {
                        inputs,
                        ..Start::default()
                    },
                );
            }
            let file = self.questions.about.as_ref()?.1.index_of(&place.file)?;
            let (playback, frame) = (&mut desk.viewer.playback, place.frame as usize);
            playback.seek(frame.saturating_sub(RUN_UP));
            playback.stop = Some(Stop {
                frame,
                line: place.step.map(|_| {
                    (
                        LineId::from(Spot {
                            file,
                            line: place.line,
                        }),
                        None,
                    )
                }),
            });
            playback.start();
        }
        self.questions.pointing = None;
        self.show_line(&place.file, place.line);
        self.marks = vec![(place.file, place.line)];
        Some(())
    }

    /// The pupil's own keys, and some idle frames if there are few.
    pub(crate) fn recorded_run(&self, desk: &Desk) -> Experiment {
        let mut inputs = desk.viewer.playback.run().inputs().to_vec();
        inputs.resize(inputs.len().max(LEAST_FRAMES), Default::default());
        Experiment::of_play(&inputs)
    }
}
