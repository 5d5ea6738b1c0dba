//! Fills a catalogue from a course's files: the built-in one's, or a teacher's.

use std::sync::{Arc, LazyLock};

use base::{built_in, text};
use bundle::{Bundle, path};
use inspect::checks::ChecksFile;

use super::file::{Parsed, StageFile};
use super::program::Beside;
use crate::stage::catalogue::Lessons;
use crate::stage::folder::checks_in;
use crate::stage::{Catalogue, Lesson, Shelf};

const BUILT_IN: &str = "stages";
/// The library that files of checks import.
const CHECKS: &str = "checks";

/// Whether a file's programs are compiled and its claims played out. The tests do that for the built-in files.
pub type Scrutiny<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Debug, Default)]
pub struct Loaded {
    /// Of its stages, lessons and challenges.
    pub ids: Vec<String>,
    /// Each with its file and line.
    pub mistakes: Vec<String>,
}

fn is_the_courses(file: &str) -> bool {
    path::inside(CHECKS, file).is_none()
}

fn built_in_files(is_wanted: impl Fn(&str) -> bool) -> Bundle {
    let files =
        built_in::under(BUILT_IN).filter(|(file, _)| is_the_courses(file) && is_wanted(file));
    Bundle::of_shared(files.map(|(file, bytes)| (file.to_owned(), bytes.into())))
}

impl Catalogue {
    pub fn built_in() -> Self {
        fn with(mut catalogue: Catalogue, files: &Bundle) -> Catalogue {
            let Loaded { mistakes, .. } = catalogue.add_course("", files, &|_| false);
            assert!(
                mistakes.is_empty(),
                "the tests read every built-in file: {mistakes:?}"
            );
            catalogue
        }
        // The first picture needs only those at the top.
        static STAGES: LazyLock<Catalogue> = LazyLock::new(|| {
            let homeworks = built_in::under(BUILT_IN)
                .filter(|(file, _)| is_the_courses(file) && path::is_program(file))
                .filter_map(|(file, bytes)| {
                    ChecksFile::of(path::name(file), str::from_utf8(bytes).ok()?)
                });
            let catalogue = Catalogue {
                homeworks: homeworks.collect(),
                ..Catalogue::default()
            };
            with(catalogue, &built_in_files(|file| !file.contains('/')))
        });
        static LESSONS: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
            with(STAGES.clone(), &built_in_files(|file| file.contains('/')))
                .lessons
                .to_vec()
        });
        Self {
            lessons: Lessons::later(&LESSONS),
            ..STAGES.clone()
        }
    }

    /// Plays every built-in file, as a user's would be.
    #[cfg(test)]
    pub(in crate::stage) fn verified_built_in() -> Result<Self, String> {
        let mut catalogue = Self::default();
        let Loaded { mistakes, .. } =
            catalogue.add_course("", &built_in_files(|_| true), &|_| true);
        mistakes
            .is_empty()
            .then_some(catalogue)
            .ok_or(mistakes.join("\n"))
    }

    /// Each of its entries takes the place of any with the same id. A file with a mistake is left out.
    pub fn add_course(&mut self, name: &str, files: &Bundle, scrutiny: Scrutiny) -> Loaded {
        let mut loaded = Loaded::default();
        let mut texts = Vec::new();
        for (file, bytes) in files
            .files()
            .filter(|(file, _)| path::ends_with(file, ".toml"))
        {
            match text::text_of(bytes) {
                Ok(text) => texts.push((file, text::plain_newlines(text))),
                Err(cause) => loaded.mistakes.push(format!("{file}: {cause}")),
            }
        }
        let mut stage_files =
            Vec::from_iter(texts.iter().map(|(file, text)| (Parsed::of(text), *file)));
        stage_files.sort_by_key(|(parsed, _)| parsed.rank);
        let ids = Vec::from_iter(stage_files.iter().map(|(parsed, _)| parsed.id.clone()));
        let mut shelves = std::collections::BTreeMap::new();
        for (index, (parsed, file)) in stage_files.iter().enumerate() {
            let shelf = shelves
                .entry(path::parent(file))
                .or_insert_with(|| Shelf(files.beside(file).into()));
            let beside = Beside {
                course: name,
                file: path::name(file),
                shelf,
                ids: &ids,
            };
            let twin = stage_files[..index].iter().find(|(other, ..)| {
                other.id.eq_ignore_ascii_case(&ids[index]) && !other.id.is_empty()
            });
            let entry = match twin {
                Some((_, other)) => {
                    Err(format!("Its id is that of {other} too. Choose another id."))
                }
                None => StageFile::of(parsed, self, beside, scrutiny(file)),
            };
            match entry.and_then(|entry| self.add(entry)) {
                Ok(id) => loaded.ids.push(id),
                Err(lines) => loaded
                    .mistakes
                    .extend(lines.lines().map(|line| format!("{file}: {line}"))),
            }
        }
        for (file, checks) in checks_in(files) {
            match scrutiny(file)
                .then(|| self.goal_of(&checks).err())
                .flatten()
            {
                Some(mistake) => loaded.mistakes.push(mistake),
                None if self.homeworks.contains(&checks) => {}
                None => self.homeworks.push(checks),
            }
        }
        loaded
    }

    fn add(&mut self, entry: StageFile) -> Result<String, String> {
        fn put<T>(list: &mut Vec<Arc<T>>, item: T, id: fn(&T) -> &str) -> String {
            let own = id(&item).to_owned();
            match list
                .iter()
                .position(|old| id(old).eq_ignore_ascii_case(&own))
            {
                Some(index) => list[index] = Arc::new(item),
                None => list.push(Arc::new(item)),
            }
            own
        }
        match entry {
            StageFile::Stage(stage) if self.lesson(&stage.id).is_none() => {
                Ok(put(&mut self.stages, *stage, |stage| &stage.id))
            }
            StageFile::Lesson(lesson) if self.stages.iter().all(|stage| stage.id != lesson.id) => {
                Ok(put(self.lessons.list_mut(), *lesson, |lesson| &lesson.id))
            }
            _ => Err("Its id is taken by another kind of file. Choose another id.".into()),
        }
    }
}
