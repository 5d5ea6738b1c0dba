//! Showing a course that has just come, or that has just been copied from a lesson.

use base::prose::counted;
use course::stage::Loaded;
use course::stage::folder::{checks_in, course_in};

use super::Arrived;
use super::keeping::{Change, Kept};
use crate::marking::Homework;
use crate::work::{CourseHome, Screen};
use crate::{App, CheckCommand, ClassCommand, Command, Outgoing};

impl App {
    /// Gives its mistakes. A course that was open stays on its step.
    pub(crate) fn open_course(&mut self, arrived: Arrived) -> Result<(), String> {
        let files = arrived.files.clone();
        let Kept {
            id: course,
            change,
            loaded: Loaded { ids, mistakes },
        } = self.keep_course(arrived, false)?;
        if change == Change::Replaced {
            self.desk
                .tell("This takes the place of the earlier one, which is in the bin in My work.");
        }
        let is_loaded = |id: &&String| {
            self.desk
                .catalogue
                .lesson(id)
                .is_some_and(|it| it.home.course == course.to_string())
                || self.desk.catalogue.stage(id).is_ok()
        };
        let ids = Vec::from_iter(ids.iter().filter(is_loaded));
        let is_open = self.screen == Screen::Lesson
            && self
                .lessons
                .guide
                .as_ref()
                .is_some_and(|guide| ids.contains(&&guide.lesson.id));
        let homeworks = Vec::from_iter(
            checks_in(&files)
                .map(|(_, file)| file)
                .filter(|file| self.desk.catalogue.homeworks.contains(file)),
        );
        match (&ids[..], &homeworks[..]) {
            _ if is_open && change != Change::New => {}
            (_, [only]) if self.screen == Screen::Class && self.classes.has_rows() => {
                self.apply(Command::Class(ClassCommand::SetHomework(Homework::Checks(
                    only.clone(),
                ))));
                self.desk
                    .offer_undo(&format!("This homework is now marked on {}.", only.title()));
            }
            ([], [only])
                if self.editor().is_some_and(|editor| {
                    editor.program.is_some() && !editor.state.is_in_lesson()
                }) =>
            {
                self.apply(Command::Check(CheckCommand::SetHomework(only.clone())))
            }
            ([], []) => {}
            _ if ids.is_empty() || self.screen == Screen::Class && !homeworks.is_empty() => {
                self.desk.tell(&format!(
                    "Check my game and the Class screen now have {} more to choose.",
                    counted(homeworks.len(), "homework")
                ))
            }
            ([only], _) if self.desk.catalogue.lesson(only).is_some() => self.open_lesson(only),
            (_, _)
                if ids
                    .iter()
                    .all(|id| self.desk.catalogue.lesson(id).is_none()) =>
            {
                self.pick_stage(ids[0])
            }
            _ => {
                self.lessons.guide = None;
                self.enter(Screen::Lesson);
            }
        }
        mistakes.is_empty().then_some(()).ok_or(mistakes.join("\n"))
    }

    pub(crate) fn copy_lesson(&mut self) -> Result<(), String> {
        let Some((name, files)) = self
            .lessons
            .guide
            .as_ref()
            .map(|guide| guide.lesson.copy(&self.desk.catalogue))
        else {
            return Ok(());
        };
        self.courses.copying = Some(name.clone());
        self.desk.footnote = Some((
            name.clone(),
            "Change its .toml file in any text editor.".into(),
        ));
        self.desk.deliver(Outgoing::Folder(name, files), true)
    }

    /// On the desktop, a copy opens as soon as it has a place.
    pub(crate) fn open_copy(&mut self, name: &str, folder: &str) -> Result<(), String> {
        let home = CourseHome {
            folder: folder.into(),
            chosen: Vec::new(),
        };
        let files = self
            .courses
            .copying
            .take_if(|copy| copy == name)
            .and_then(|_| self.desk.host.read_course(&home));
        files.map_or(Ok(()), |files| {
            self.open_course(Arrived {
                name: name.into(),
                home: Some(home),
                files: course_in(&files),
            })
        })
    }
}
