//! Beginning, keeping and leaving a visit. Until it is kept, the user's own work is not touched.

use super::editing::Gesture;
use super::guide::Guide;
use super::visit::Visit;
use super::{App, Command};
use crate::work::link::Link;
use crate::work::{
    Changes, Document, History, LEVEL_STAGE, Place, Record, SavedVisit, Screen, Work,
};
use course::listing::PupilFile;
use course::sim::Setup;
use course::timeline::{OtherRun, Role};

/// The oldest goes when there are more.
const MOST_SAVED_VISITS: usize = 20;

impl App {
    pub(super) fn begin_visit(&mut self, title: &str, document: Document) -> &mut Visit {
        self.note_visit();
        let home = self.visit.take().map_or(self.place(), |visit| visit.home);
        self.dialog = None;
        self.visit.insert(Visit {
            id: self.host.fresh_id(),
            title: title.into(),
            history: History::new(document.clone()),
            base: self.mine.document().clone(),
            opened: Some(document),
            home,
            moment: None,
            settings: None,
            record: Record::default(),
            file: None,
        })
    }

    /// A changed visit is saved beside the user's own work, so that neither leaving nor a reload loses it.
    pub(super) fn note_visit(&mut self) {
        let Some(visit) = &self.visit else { return };
        let index = self
            .saved_visits
            .iter()
            .position(|saved| saved.id == visit.id);
        let saved = visit.is_changed().then(|| SavedVisit {
            id: visit.id,
            title: visit.title.clone(),
            place: self.place(),
            document: visit.history.document().clone(),
            base: visit.base.clone(),
        });
        match (index, saved) {
            // Two windows in one visit would take turns for ever to save their own places.
            (Some(index), Some(saved))
                if saved.document == self.saved_visits[index].document
                    && self.save_at.is_none() => {}
            (Some(index), Some(saved)) => self.saved_visits[index] = saved,
            (Some(index), None) => _ = self.saved_visits.remove(index),
            (None, saved) => self.saved_visits.extend(saved),
        }
        self.saved_visits
            .drain(..self.saved_visits.len().saturating_sub(MOST_SAVED_VISITS));
    }

    /// Another window may be in the same visit.
    pub(super) fn take_in_visit(&mut self) {
        if let Some(visit) = &mut self.visit
            && let Some(saved) = self.saved_visits.iter().find(|saved| saved.id == visit.id)
            && saved.document != *visit.history.document()
        {
            visit.history.take_in(saved.document.clone());
        }
    }

    pub(super) fn resume_visit(&mut self, id: u32) {
        self.note_visit();
        let Some(saved) = self
            .saved_visits
            .iter()
            .find(|saved| saved.id == id)
            .cloned()
        else {
            return;
        };
        let visit = self.begin_visit(&saved.title, saved.document);
        visit.id = id;
        visit.base = saved.base;
        visit.opened = None;
        self.go_to_place(&saved.place);
    }

    pub(super) fn leave_visit(&mut self) {
        self.note_visit();
        let Some(visit) = self.visit.take() else {
            return;
        };
        self.go_to_place(&visit.home);
        if visit.is_changed() {
            self.offer(
                "Your changes to the visit are in the menu, if you want them.",
                "Go back",
                Command::ResumeVisit(visit.id),
            );
        }
    }

    pub(super) fn keep_visit(&mut self) {
        self.sync();
        let Some(visit) = self.visit.take() else {
            return;
        };
        self.saved_visits.retain(|saved| saved.id != visit.id);
        self.settings = visit.settings.unwrap_or(self.settings);
        self.record.add(&visit.record);
        let kept = Document::merged(&visit.base, visit.history.document(), self.mine.document());
        let words = match self.put_aside_program_replaced_by(&kept) {
            true => "It is yours now. Your earlier program is in the menu.",
            false => "It is yours now.",
        };
        if self.change_mine(&format!("keeping {}", visit.title), self.place(), kept) {
            self.offer(words, Command::Undo.label(), Command::Undo);
        }
    }

    /// The work holds one program, and Undo does not outlast the window. So one that exists nowhere
    /// else is saved as a visit. Says whether there was one.
    fn put_aside_program_replaced_by(&mut self, kept: &Document) -> bool {
        let Some(earlier) = self.mine.document().program.clone() else {
            return false;
        };
        let stays = kept
            .program
            .as_ref()
            .is_some_and(|program| program.id == earlier.id);
        let is_on_disk =
            earlier.home.is_some() && earlier.files.values().all(|file| file.text == file.saved());
        if stays || is_on_disk {
            return false;
        }
        self.saved_visits.push(SavedVisit {
            id: self.host.fresh_id(),
            title: earlier.main.clone(),
            place: Place {
                screen: Screen::Game,
                ..self.place()
            },
            document: Document {
                program: Some(earlier),
                ..kept.clone()
            },
            base: kept.clone(),
        });
        true
    }

    pub(super) fn visit_work(&mut self, name: &str, work: Work) {
        let mut document = work.document;
        // The folder is on somebody's computer, which may not be this one.
        document
            .program
            .iter_mut()
            .for_each(|program| program.home = None);
        let stage = self.catalogue.stage_or_first(&work.place.stage);
        let run = work.run.filter(|_| work.place.screen == Screen::Play);
        if let Some(run) = &run {
            document.set_stage_setup(&stage, &run.last_setup());
        }
        let moment = run.map(|run| Link {
            stage: stage.id.clone(),
            frame: run.frames,
            run: Some(run),
            ..Link::default()
        });
        let visit = self.begin_visit(name, document);
        visit.settings = Some(work.settings);
        visit.record = work.record;
        visit.moment = moment;
        self.go_to_place(&work.place);
    }

    /// Opens a link, or the flags of the command line. `file` is the Python that `--from` named.
    pub fn visit_link(&mut self, link: Link, file: Option<(String, PupilFile)>) {
        let opened = self.open_link(link, file);
        self.report(opened);
    }

    pub(super) fn open_link(
        &mut self,
        link: Link,
        file: Option<(String, PupilFile)>,
    ) -> Result<(), String> {
        if let Some(program) = &link.program {
            return self.open_linked_program(&link, program);
        }
        let guide = link
            .lesson
            .as_ref()
            .and_then(|id| Guide::saved(&self.catalogue, id, link.step));
        let stage = self.catalogue.stage_or_first(&link.stage);
        let mut document = self.mine.document().clone();
        let setup = link.run.as_ref().map(|run| run.last_setup());
        let mut place = Place {
            stage: stage.id.clone(),
            ..self.place()
        };
        match (&guide, &setup) {
            (Some(guide), _) => {
                place = Place {
                    screen: Screen::Lesson,
                    lesson: Some(guide.lesson.id.clone()),
                    step: link.step,
                    way_back: Vec::new(),
                    typing: false,
                    ..self.place()
                }
            }
            (None, Some(setup)) => {
                document.set_stage_setup(&stage, setup);
                place.screen = Screen::Play;
            }
            (None, None) => {
                return Err(
                    "This link names a lesson step that is not here. Open the lesson's file first."
                        .into(),
                );
            }
        }
        let taught = setup
            .as_ref()
            .filter(|setup| guide.is_none() && stage.is_teachable(setup));
        let examples = taught
            .map(|setup| &setup.teaching.examples)
            .filter(|new| !new.is_empty());
        let brings_examples = examples.is_some();
        document.examples = examples.unwrap_or(&document.examples).clone();
        let (title, file) = file.unzip();
        let visit = self.begin_visit(title.as_deref().unwrap_or("a link"), document);
        visit.file = file.clone();
        visit.moment = guide.is_none().then(|| link.clone());
        if brings_examples {
            // Keeping them then adds to the user's own, and deletes none.
            visit.base.examples = Default::default();
        }
        self.go_to_place(&place);
        if let Some(setup) = setup.filter(|_| {
            self.lesson()
                .is_some_and(|guide| guide.demo().code.is_none())
        }) {
            self.show_lesson_moment(&link, setup)?;
        }
        if let Some(file) = file {
            let taken: String = file
                .taken
                .iter()
                .map(|(line, _, taken)| format!("\nLine {line}: {taken}"))
                .collect();
            self.tell(&format!(
                "platlab plays these numbers. It does not run your own update().{taken}"
            ));
        }
        Ok(())
    }

    fn show_lesson_moment(&mut self, link: &Link, setup: Setup) -> Result<(), String> {
        self.change_setup("opening the link", Gesture::Click, setup)?;
        let document = self.document().clone();
        if let Some(visit) = &mut self.visit {
            visit.history = History::new(document.clone());
            visit.opened = Some(document);
        }
        self.show_moment(link)
    }

    /// Play shows a visited link's own run for as long as its setup is unchanged.
    pub(super) fn return_to_visited_moment(&mut self) {
        let is_here = |link: &Link| {
            let setup = link.run.as_ref().map(|run| run.last_setup());
            let kept = setup.map(|setup| {
                let kept =
                    Changes::between(&self.stage.setup, &setup).applied_to(&self.stage.setup);
                Setup {
                    teaching: setup.teaching,
                    ..kept
                }
            });
            self.catalogue.stage_or_first(&link.stage).id == self.stage.id
                && kept.as_ref() == Some(&self.setup)
        };
        if let Some(link) = self
            .visit
            .as_ref()
            .and_then(|visit| visit.moment.clone())
            .filter(is_here)
        {
            let shown = self.show_moment(&link);
            self.report(shown);
        }
    }

    fn show_moment(&mut self, link: &Link) -> Result<(), String> {
        let Some(recording) = &link.run else {
            return Ok(());
        };
        self.playback.replace_run(recording.to_run()?);
        for other in &link.others {
            // A lesson step brings its own compared run, which the link's takes the place of.
            if other.role == Role::Versus {
                self.playback.remove_others(Role::Versus);
            }
            self.playback.add_other(
                OtherRun::new(&other.label, other.role, other.run.to_run()?).at_pace(other.pace),
            );
        }
        if let Some(view) = &link.view {
            self.view.show = view.show;
            self.view.plot = view.plots()?;
            self.view.watch = view.watch;
            self.view.side_by_side = view.side_by_side;
        }
        self.playback.seek_line(link.frame, link.line);
        self.layout.code |= link.line.is_some();
        if link.frame == 0 {
            self.playback.play();
        }
        Ok(())
    }

    pub(super) fn visit_python(&mut self, name: &str, file: PupilFile) {
        let mut document = self.mine.document().clone();
        document
            .set_level_setup(&file.applied_to(&self.catalogue.stage_or_first(LEVEL_STAGE).setup));
        self.begin_visit(name, document).file = Some(file);
        self.workshop.selected = None;
        self.enter(Screen::Level);
    }

    /// The visited file was saved again. Only what changed in it is taken, so flags, sliders and drawing keep their say.
    pub(super) fn revisit_python(&mut self, name: &str, file: PupilFile) -> Result<(), String> {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.title == name) else {
            return Ok(());
        };
        let Some(earlier) = visit.file.replace(file.clone()) else {
            return Ok(());
        };
        let was_changed = visit.is_changed();
        let stage = visit
            .moment
            .as_ref()
            .map(|link| self.catalogue.stage_or_first(&link.stage));
        let course = self.catalogue.stage_or_first(LEVEL_STAGE);
        let news = file.changes_since(&earlier);
        self.edit(
            &format!("reading {name} again"),
            Gesture::Click,
            |document| match &stage {
                Some(stage) => document
                    .set_stage_setup(stage, &news.applied_over(&document.stage_setup(stage))),
                None => document
                    .set_level_setup(&news.applied_over(&document.level_setup(&course.setup))),
            },
        )?;
        if let Some(visit) = self.visit.as_mut().filter(|_| !was_changed) {
            visit.opened = Some(visit.history.document().clone());
        }
        if self.screen == Screen::Play {
            self.restart();
        }
        // The Level screen lists the problems itself.
        let problems: Vec<_> = file.problems.iter().map(ToString::to_string).collect();
        if problems.is_empty() || self.screen == Screen::Level {
            Ok(())
        } else {
            Err(problems.join("\n"))
        }
    }
}
