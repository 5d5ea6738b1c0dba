//! Teachers' own courses: taking them in, following their files, and keeping the catalogue in line with My work.

use std::collections::BTreeSet;

use base::prose::counted;
use base::text;
use bundle::{Bundle, path};
use course::stage::folder::{checks_in, course_in, is_stage_file};
use course::stage::{Catalogue, Loaded};

use crate::marking::{Form, Homework};
use crate::work::{Content, CourseFolder, CourseHome, Id, Parcel, Place, Screen, Thing, ThingKind};
use crate::{App, CheckCommand, ClassCommand, Command, Outgoing};

const MOST_STAGE_FILES: usize = 500;

pub(crate) struct Courses {
    /// With none of them in it.
    pub bare: Catalogue,
    /// Those that the catalogue holds, each with its name.
    loaded: Vec<(String, CourseFolder)>,
    /// Where the window was last, until the courses' files have come from the storage.
    pub awaited: Option<Place>,
    /// The name of a lesson's copy that is on its way to the disk.
    pub copying: Option<String>,
}

/// A course that has arrived, or has been read again.
pub(crate) struct Arrived {
    pub name: String,
    pub home: Option<CourseHome>,
    pub files: Bundle,
}

impl Courses {
    pub fn new(bare: Catalogue, place: &Place) -> Self {
        Self {
            bare,
            loaded: Vec::new(),
            awaited: Some(place.clone()),
            copying: None,
        }
    }
}

/// The folder that holds them all. A zip often holds one folder.
fn root_of(files: &Bundle) -> &str {
    let folders = path::ancestors(files.names().next().map_or("", path::parent));
    folders
        .into_iter()
        .find(|folder| {
            files
                .names()
                .all(|file| path::inside(folder, file).is_some())
        })
        .unwrap_or("")
}

/// The course among what was dropped, and the rest. In a folder of pupils' work, a stage file is its pupil's own affair.
pub(crate) fn sorted_out(
    files: &Bundle,
    home: Option<&str>,
    is_on_class: bool,
) -> (Option<Arrived>, Bundle) {
    let root = root_of(files);
    let inner = files.within(root).filtered(|file| {
        Form::of(files, &path::joined(root, file)) != Form::Work
            && !Parcel::is_part(files, &path::joined(root, file))
    });
    let is_stage = |file: &&str| {
        inner
            .get(file)
            .and_then(|bytes| text::text_of(bytes).ok())
            .is_some_and(|text| is_stage_file(file, text))
    };
    let folders = BTreeSet::from_iter(inner.names().filter(is_stage).map(path::parent));
    let is_in_course = |program: &str| {
        folders
            .iter()
            .any(|folder| path::inside(folder, program).is_some())
    };
    let is_a_folder = !root.is_empty()
        && !folders.is_empty()
        && inner.programs().all(is_in_course)
        && (!is_on_class || checks_in(&inner).next().is_some());
    let is_loose = |file: &str| {
        root.is_empty()
            && (!file.contains('/')
                || path::ancestors(file)
                    .last()
                    .is_some_and(path::is_asset_folder))
    };
    let course = course_in(&inner.clone().filtered(|file| is_a_folder || is_loose(file)));
    let chosen = course
        .names()
        .filter(|file| path::ends_with(file, ".toml"))
        .chain(checks_in(&course).map(|(file, _)| file));
    let chosen = Vec::from_iter(chosen.map(String::from));
    let Some(first) = chosen.first() else {
        return (None, files.clone());
    };
    let arrived = Arrived {
        name: path::stem(if is_a_folder { root } else { first }).into(),
        home: home
            .filter(|_| !root.split('/').any(path::is_zip))
            .map(|home| CourseHome {
                folder: if is_a_folder {
                    format!("{home}/{root}")
                } else {
                    home.into()
                },
                chosen: chosen.iter().filter(|_| !is_a_folder).cloned().collect(),
            }),
        files: course.clone(),
    };
    let has_lessons = chosen.iter().any(|file| !path::is_program(file));
    let is_left = |file: &str| {
        !(is_a_folder || course.has(file) || has_lessons && is_loose(file) && file.contains('/'))
    };
    (Some(arrived), files.clone().filtered(is_left))
}

impl App {
    /// Oldest first, since a later one's lessons take the place of any with their ids.
    fn own_courses(&self) -> Vec<(Id, String, CourseFolder)> {
        let all = self.desk.work.of_kind(ThingKind::Course).into_iter().rev();
        all.filter_map(|listed| {
            Some((
                listed.id,
                listed.thing.name.clone(),
                listed.thing.course()?.clone(),
            ))
        })
        .collect()
    }

    /// Only the files with known mistakes are played again.
    fn catalogue_with<'a>(
        &self,
        courses: impl Iterator<Item = (&'a String, &'a CourseFolder)>,
    ) -> Catalogue {
        let mut catalogue = self.courses.bare.clone();
        for (name, course) in courses {
            catalogue.add_course(
                name,
                &course.folder(|id| self.desk.work.files.get(id)),
                &|file| course.has_mistake_in(file),
            );
        }
        catalogue
    }

    pub(crate) fn follow_courses(&mut self) {
        let wanted = Vec::from_iter(
            self.own_courses()
                .into_iter()
                .map(|(_, name, course)| (name, course)),
        );
        let is_current = wanted == self.courses.loaded;
        let files = wanted
            .iter()
            .flat_map(|(_, course)| course.files.values().copied());
        if !is_current && !self.desk.work.files.fetch(self.desk.host.storage(), files) {
            return;
        }
        let awaited = self.courses.awaited.take();
        if is_current {
            return;
        }
        self.desk.catalogue =
            self.catalogue_with(wanted.iter().map(|(name, course)| (name, course)));
        let is_first = std::mem::replace(&mut self.courses.loaded, wanted).is_empty();
        self.watch_courses();
        match awaited {
            Some(place) => self.go_to_place(&place),
            None => self.follow_catalogue(),
        }
        if is_first {
            let read = self.read_courses_again();
            self.desk.report(read);
        }
    }

    fn watch_courses(&self) {
        let mut paths = BTreeSet::new();
        for (home, course) in self
            .courses
            .loaded
            .iter()
            .filter_map(|(_, course)| Some((course.home.as_ref()?, course)))
        {
            paths.extend(
                course
                    .files
                    .keys()
                    .flat_map(|file| path::ancestors(file))
                    .map(|part| format!("{}/{part}", home.folder)),
            );
            paths.insert(home.folder.clone());
        }
        self.desk.host.watch_courses(paths.into_iter().collect());
    }

    fn follow_catalogue(&mut self) {
        let names = Vec::from_iter(self.courses.loaded.iter().map(|(name, _)| name.as_str()));
        let has_changed = self.lessons.follow_catalogue(&self.desk.catalogue, &names);
        self.in_editor(|editor, _| editor.checklist.withdraw());
        let stage = &self.desk.viewer.stage;
        match self.screen {
            Screen::Lesson if has_changed => self.enter(Screen::Lesson),
            Screen::Play if self.desk.catalogue.stage_or_first(&stage.id) != *stage => {
                self.pick_stage(&self.desk.catalogue.stage_or_first(&stage.id).id)
            }
            _ => {}
        }
    }

    /// It takes the place of the same course as it was before. Gives nothing if that is no change.
    pub(crate) fn keep_course(
        &mut self,
        arrived: Arrived,
        is_trusted: bool,
    ) -> Result<Option<Loaded>, String> {
        let Arrived { name, home, files } = arrived;
        course::sim::limits::count(
            "stage files",
            files
                .names()
                .filter(|file| path::ends_with(file, ".toml"))
                .count(),
            MOST_STAGE_FILES,
        )?;
        let mut others = self.own_courses();
        let is_it = |(_, own_name, own): &(Id, String, CourseFolder)| match (&own.home, &home) {
            (Some(old), Some(new)) => old == new,
            _ => *own_name == name && files.names().any(|file| own.files.contains_key(file)),
        };
        let (id, name, old) = match others.iter().position(is_it) {
            Some(place) => others.remove(place),
            None => (self.desk.fresh_id(), name, CourseFolder::default()),
        };
        let mut new = CourseFolder {
            home: home.or(old.home.clone()),
            ..old.clone()
        };
        new.take_files(&files, |bytes| self.desk.work.files.add(bytes.clone()));
        if new == old {
            return Ok(None);
        }
        let changed = Vec::from_iter(
            old.files
                .keys()
                .chain(new.files.keys())
                .filter(|file| old.files.get(*file) != new.files.get(*file)),
        );
        let is_touched = |file: &str| {
            course::stage::folder::parts_of(&files, file)
                .iter()
                .any(|part| changed.contains(&part))
        };
        let scrutiny = |file: &str| {
            !is_trusted
                && (old.has_mistake_in(file)
                    || old.files.len() != new.files.len()
                    || is_touched(file))
        };
        let mut loaded = self
            .catalogue_with(others.iter().map(|(_, name, course)| (name, course)))
            .add_course(&name, &files, &scrutiny);
        loaded.mistakes.extend(
            files
                .left_out
                .iter()
                .map(|lost| format!("{}: {}", lost.path, lost.reason)),
        );
        new.mistakes = loaded.mistakes.clone();
        // A file that is not a course's at all is no reason for a card.
        let is_nothing = old.files.is_empty()
            && loaded.ids.is_empty()
            && new.home.is_none()
            && files.programs().all(|file| new.has_mistake_in(file));
        if !is_nothing {
            self.desk
                .work
                .show(id, Thing::new(&name, Content::Course(new.clone())));
            self.desk
                .work
                .amend(id, |thing| thing.content = Content::Course(new));
            self.desk.work.join(id);
            self.follow_courses();
        }
        Ok(Some(loaded))
    }

    /// Gives its mistakes. A course that was open stays on its step.
    pub(crate) fn open_course(&mut self, arrived: Arrived) -> Result<(), String> {
        let files = arrived.files.clone();
        let count = self.own_courses().len();
        let loaded = self.keep_course(arrived, false)?;
        let is_new = self.own_courses().len() > count;
        let own = self
            .own_courses()
            .into_iter()
            .rfind(|(_, _, course)| course.files.keys().eq(files.names()));
        let mistakes = loaded
            .map(|it| it.mistakes)
            .or(own.as_ref().map(|(_, _, course)| course.mistakes.clone()))
            .unwrap_or_default();
        let name = own.map(|(_, name, _)| name).unwrap_or_default();
        let ids = self
            .desk
            .catalogue
            .clone()
            .add_course(&name, &files, &|_| false)
            .ids;
        let is_loaded = |id: &&String| {
            self.desk
                .catalogue
                .lesson(id)
                .is_some_and(|it| it.home.course == name)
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
            _ if is_open && !is_new => {}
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

    /// One whose folder has gone stays as it was.
    pub(crate) fn read_courses_again(&mut self) -> Result<(), String> {
        let mut mistakes = Vec::new();
        for (_, name, course) in self.own_courses() {
            let files = course
                .home
                .as_ref()
                .and_then(|home| self.desk.host.read_course(home))
                .map(|files| course_in(&files));
            let Some(files) = files.filter(|files| files.names().next().is_some()) else {
                continue;
            };
            if let Some(loaded) = self.keep_course(
                Arrived {
                    name: name.clone(),
                    home: course.home,
                    files,
                },
                false,
            )? {
                self.desk
                    .tell(&format!("{name} was saved again, and this is the new one."));
                mistakes.extend(loaded.mistakes);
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
