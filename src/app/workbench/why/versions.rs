//! A game's earlier versions: a picture of each on the pupil's own keys, and comparing with one.

use super::state::{Job, Question};
use crate::desk::Desk;
use crate::marking::thumbnail;
use crate::workbench::checks::replay::Film;
use crate::{Dialog, Workbench};
use inspect::debugger::Sources;
use inspect::lab::Experiment;

/// An earlier version at the frame on show.
pub struct Portrait {
    /// None once it has got there.
    film: Option<Film>,
    pub png: Option<Vec<u8>>,
}

impl Workbench {
    /// None until its files have come from the storage.
    fn version(&self, desk: &mut Desk, index: usize) -> Option<Sources> {
        let mut game = self.program(desk)?.clone();
        let version = game.versions.get(index)?.clone();
        let files = &mut desk.work.files;
        files
            .fetch(desk.host.storage(), version.files.values().copied())
            .then_some(())?;
        game.go_back(&version, |id| files.get(id));
        Some(game.sources())
    }

    /// The newest first.
    fn next_portrait(&self, desk: &Desk) -> Option<usize> {
        let count = self.program(desk)?.versions.len();
        let is_drawn = |index: &usize| {
            self.questions
                .portraits
                .get(index)
                .is_some_and(|it| it.film.is_none())
        };
        (0..count)
            .rfind(|it| !is_drawn(it))
            .filter(|_| desk.dialog == Some(Dialog::Versions))
    }

    pub(super) fn lacks_portraits(&self, desk: &Desk) -> bool {
        self.folder.is_some() && self.next_portrait(desk).is_some()
    }

    pub(super) fn draw_portraits(&mut self, desk: &mut Desk) {
        if desk.dialog != Some(Dialog::Versions) {
            return self.questions.portraits.clear();
        }
        let Some((index, folder)) = self.next_portrait(desk).zip(self.folder()) else {
            return;
        };
        if !self.questions.portraits.contains_key(&index) {
            let Some(sources) = self.version(desk, index) else {
                return;
            };
            let frame = desk.viewer.playback.frame().max(1) as u64;
            let run = self.recorded_run(desk).until(frame);
            let film = Some(Film::new(&sources.program(folder), run));
            self.questions
                .portraits
                .insert(index, Portrait { film, png: None });
        }
        let portrait = self.questions.portraits.get_mut(&index).into_iter();
        portrait.for_each(|portrait| {
            if let Some(film) = portrait.film.take_if(|film| film.advance()) {
                portrait.png = film
                    .last()
                    .and_then(|it| thumbnail::of_picture(&it.window.picture()));
            }
        });
    }

    pub(super) fn compare_with_version(
        &mut self,
        desk: &mut Desk,
        index: usize,
    ) -> Result<(), String> {
        let sources = self
            .version(desk, index)
            .ok_or("That version is still being read. Try again in a moment.")?;
        desk.dialog = None;
        let title = match index {
            0 => "It worked as it began".into(),
            _ => format!("It worked in version {}", index + 1),
        };
        self.compare_with(desk, &title, sources, self.recorded_run(desk));
        Ok(())
    }

    pub(super) fn compare_with(
        &mut self,
        desk: &mut Desk,
        title: &str,
        old: Sources,
        run: Experiment,
    ) {
        self.open_questions(desk);
        let list = &mut self.questions.list;
        list.retain(|it| !matches!(it.job, Job::Version(..)));
        list.iter_mut().for_each(|it| it.is_asked = false);
        let unmet = list
            .iter()
            .filter(|it| it.is_a_complaint() && it.is_met != Some(true));
        let other_runs = unmet.rev().map(|it| it.run.clone()).collect();
        let question = Question::new(title.into(), run, Job::Version(old, None, other_runs));
        list.insert(
            0,
            Question {
                is_asked: true,
                ..question
            },
        );
    }
}
