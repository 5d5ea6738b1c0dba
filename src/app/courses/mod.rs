//! Teachers' own courses, and keeping the catalogue in line with those in My work.

mod keeping;
mod opening;
mod sorting;

use std::collections::BTreeSet;

use bundle::{Bundle, path};
use course::stage::Catalogue;

pub(crate) use keeping::Change;
pub(crate) use sorting::{Sorted, sorted_out};

use crate::App;
use crate::work::{CourseFolder, CourseHome, Id, Place, Screen, ThingKind};

pub(crate) struct Courses {
    /// With none of them in it.
    pub bare: Catalogue,
    /// Those that the catalogue holds.
    loaded: Vec<(Id, CourseFolder)>,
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

impl App {
    /// Oldest first, since a later one's lessons take the place of any with their ids.
    fn own_courses(&self) -> impl Iterator<Item = (Id, &CourseFolder)> {
        let all = self.desk.work.of_kind(ThingKind::Course).into_iter().rev();
        all.filter_map(|listed| Some((listed.id, listed.thing.course()?)))
    }

    /// Only the files with known mistakes are played again.
    fn catalogue_with(&self, courses: &[(Id, CourseFolder)]) -> Catalogue {
        let mut catalogue = self.courses.bare.clone();
        for (id, course) in courses {
            catalogue.add_course(
                &id.to_string(),
                &course.folder(|id| self.desk.work.files.get(id)),
                &|file| course.has_mistake_in(file),
            );
        }
        catalogue
    }

    /// Asks the storage for any that are not at hand.
    fn has_files_of(&mut self, courses: &[(Id, CourseFolder)]) -> bool {
        let files = courses
            .iter()
            .flat_map(|(_, course)| course.files.values().copied());
        self.desk.work.files.fetch(self.desk.host.storage(), files)
    }

    pub(crate) fn follow_courses(&mut self) {
        let loaded = self.courses.loaded.iter().map(|(id, course)| (*id, course));
        if self.own_courses().eq(loaded) {
            self.courses.awaited = None;
            return;
        }
        let wanted = Vec::from_iter(self.own_courses().map(|(id, course)| (id, course.clone())));
        if !self.has_files_of(&wanted) {
            return;
        }
        let is_first = self.courses.loaded.is_empty();
        self.use_catalogue(self.catalogue_with(&wanted), wanted);
        if is_first {
            let read = self.read_courses_again();
            self.desk.report(read);
        }
    }

    fn use_catalogue(&mut self, catalogue: Catalogue, courses: Vec<(Id, CourseFolder)>) {
        (self.desk.catalogue, self.courses.loaded) = (catalogue, courses);
        self.watch_courses();
        match self.courses.awaited.take() {
            Some(place) => self.go_to_place(&place),
            None => self.follow_catalogue(),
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
        let ids = Vec::from_iter(self.courses.loaded.iter().map(|(id, _)| id.to_string()));
        let has_changed = self.lessons.follow_catalogue(&self.desk.catalogue, &ids);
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
}
