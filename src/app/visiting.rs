//! Beginning, keeping and leaving a visit. Until it is kept, the user's own work is not touched.

use crate::Guide;
use crate::desk::Gesture;
use crate::work::link::Link;
use crate::work::{Document, History, LEVEL_STAGE, Place, SavedVisit, Screen, UndoStep, Work};
use crate::{App, Command};
use course::listing::PupilFile;
use course::sim::Setup;

impl App {
    /// Another window may be in the same visit.
    pub(crate) fn take_in_visit(&mut self) {
        if let Some(visit) = &mut self.desk.work.visit
            && let Some(saved) = self
                .desk
                .work
                .saved_visits
                .iter()
                .find(|saved| saved.id == visit.id)
            && saved.document != *visit.history.document()
        {
            visit.history.take_in(saved.document.clone());
        }
    }

    pub(crate) fn resume_visit(&mut self, id: u32) {
        self.desk.note_visit();
        let Some(saved) = self
            .desk
            .work
            .saved_visits
            .iter()
            .find(|saved| saved.id == id)
            .cloned()
        else {
            return;
        };
        let visit = self.desk.begin_visit(&saved.title, saved.document);
        visit.id = id;
        visit.base = saved.base;
        visit.opened = None;
        self.go_to_place(&saved.place);
    }

    pub(crate) fn leave_visit(&mut self) {
        self.desk.note_visit();
        let Some(visit) = self.desk.work.visit.take() else {
            return;
        };
        self.go_to_place(&visit.home);
        if visit.is_changed() {
            self.desk.offer(
                "Your changes to the visit are in the menu, if you want them.",
                "Go back",
                Command::ResumeVisit(visit.id),
            );
        }
    }

    pub(crate) fn keep_visit(&mut self) {
        self.sync();
        let Some(visit) = self.desk.work.visit.take() else {
            return;
        };
        self.desk
            .work
            .saved_visits
            .retain(|saved| saved.id != visit.id);
        self.desk.work.settings = visit.settings.unwrap_or(self.desk.work.settings);
        self.desk.work.record.add(&visit.record);
        let kept = Document::merged(
            &visit.base,
            visit.history.document(),
            self.desk.work.mine.document(),
        );
        let words = match self.put_aside_program_replaced_by(&kept) {
            true => "It is yours now. Your earlier program is in the menu.",
            false => "It is yours now.",
        };
        if self.change_mine(
            UndoStep::new(&format!("keeping {}", visit.title), &self.place()),
            kept,
        ) {
            self.desk.offer_undo(words);
        }
    }

    /// The work holds one program, and Undo does not outlast the window. So one that exists nowhere
    /// else is saved as a visit. Says whether there was one.
    fn put_aside_program_replaced_by(&mut self, kept: &Document) -> bool {
        let Some(earlier) = self.desk.work.mine.document().program.clone() else {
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
        self.desk.work.saved_visits.push(SavedVisit {
            id: self.desk.host.fresh_id(),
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

    pub(crate) fn visit_work(&mut self, name: &str, work: Work) {
        let mut document = work.document;
        // The folder is on somebody's computer, which may not be this one.
        document
            .program
            .iter_mut()
            .for_each(|program| program.home = None);
        let stage = self.desk.catalogue.stage_or_first(&work.place.stage);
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
        let visit = self.desk.begin_visit(name, document);
        visit.settings = Some(work.settings);
        visit.record = work.record;
        visit.moment = moment;
        self.go_to_place(&work.place);
    }

    /// Opens a link, or the flags of the command line. `file` is the Python that `--from` named.
    pub fn visit_link(&mut self, link: Link, file: Option<(String, PupilFile)>) {
        let opened = self.open_link(link, file);
        self.desk.report(opened);
    }

    pub(crate) fn open_link(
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
            .and_then(|id| Guide::saved(&self.desk.catalogue, id, link.step));
        let stage = self.desk.catalogue.stage_or_first(&link.stage);
        let mut document = self.desk.work.mine.document().clone();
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
        let visit = self
            .desk
            .begin_visit(title.as_deref().unwrap_or("a link"), document);
        visit.file = file.clone();
        visit.moment = guide.is_none().then(|| link.clone());
        if brings_examples {
            // Keeping them then adds to the user's own, and deletes none.
            visit.base.examples = Default::default();
        }
        self.go_to_place(&place);
        if let Some(setup) = setup.filter(|_| {
            self.run()
                .guide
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
            self.desk.tell(&format!(
                "platlab plays these numbers. It does not run your own update().{taken}"
            ));
        }
        Ok(())
    }

    fn show_lesson_moment(&mut self, link: &Link, setup: Setup) -> Result<(), String> {
        self.change_setup("opening the link", Gesture::Click, setup)?;
        let document = self.document().clone();
        if let Some(visit) = &mut self.desk.work.visit {
            visit.history = History::new(document.clone());
            visit.opened = Some(document);
        }
        self.desk.show_moment(link)
    }

    pub(crate) fn visit_python(&mut self, name: &str, file: PupilFile) {
        let mut document = self.desk.work.mine.document().clone();
        document.set_level_setup(
            &file.applied_to(&self.desk.catalogue.stage_or_first(LEVEL_STAGE).setup),
        );
        self.desk.begin_visit(name, document).file = Some(file);
        self.level.selected = None;
        self.enter(Screen::Level);
    }

    /// The visited file was saved again. Only what changed in it is taken, so flags, sliders and drawing keep their say.
    pub(crate) fn revisit_python(&mut self, name: &str, file: PupilFile) -> Result<(), String> {
        let Some(visit) = self
            .desk
            .work
            .visit
            .as_mut()
            .filter(|visit| visit.title == name)
        else {
            return Ok(());
        };
        let Some(earlier) = visit.file.replace(file.clone()) else {
            return Ok(());
        };
        let was_changed = visit.is_changed();
        let stage = visit
            .moment
            .as_ref()
            .map(|link| self.desk.catalogue.stage_or_first(&link.stage));
        let course = self.desk.catalogue.stage_or_first(LEVEL_STAGE);
        let news = file.changes_since(&earlier);
        self.desk.edit(
            &format!("reading {name} again"),
            Gesture::Click,
            |document| match &stage {
                Some(stage) => document
                    .set_stage_setup(stage, &news.applied_over(&document.stage_setup(stage))),
                None => document
                    .set_level_setup(&news.applied_over(&document.level_setup(&course.setup))),
            },
        )?;
        if let Some(visit) = self.desk.work.visit.as_mut().filter(|_| !was_changed) {
            visit.opened = Some(visit.history.document().clone());
        }
        if self.screen == Screen::Play {
            self.follow_work();
            self.desk.viewer.restart();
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
