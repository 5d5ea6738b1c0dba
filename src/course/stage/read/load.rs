//! Fills a catalogue from the built-in files and from users' own.

use std::sync::{Arc, LazyLock};

use base::built_in;

use super::file::StageFile;
use super::program::Beside;
use crate::stage::catalogue::Lessons;
use crate::stage::{Catalogue, Lesson};
use base::text;

const STAGE_FOLDER: &str = "stages";
/// A file may name anything read before it, which is the reason for this order.
const LESSON_FOLDERS: [&str; 3] = ["stages/notes", "stages/challenges", "stages/lessons"];

impl Catalogue {
    pub fn built_in() -> Self {
        const READ: &str = "the tests read every built-in file";
        static STAGES: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::default()
                .with_files(&[STAGE_FOLDER], false)
                .expect(READ)
        });
        static LESSONS: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
            STAGES
                .clone()
                .with_files(&LESSON_FOLDERS, false)
                .expect(READ)
                .lessons
                .to_vec()
        });
        Self {
            stages: STAGES.stages.clone(),
            lessons: Lessons::later(&LESSONS),
        }
    }

    /// Plays every built-in file, as a user's would be.
    #[cfg(test)]
    pub(in crate::stage) fn verified_built_in() -> Result<Self, String> {
        Self::default()
            .with_files(&[STAGE_FOLDER], true)?
            .with_files(&LESSON_FOLDERS, true)
    }

    fn with_files(mut self, folders: &[&str], verify: bool) -> Result<Self, String> {
        let mut mistakes = String::new();
        for folder in folders {
            let beside =
                |name: &str| built_in::find(&format!("{folder}/{name}")).map(<[u8]>::to_vec);
            for name in built_in::names_in(folder).filter(|name| name.ends_with(".toml")) {
                let path = format!("{folder}/{name}");
                match StageFile::parse(
                    text::text_of(built_in::bytes(&path))?,
                    &self,
                    &beside,
                    verify,
                ) {
                    Ok(entry) => self.add(entry),
                    Err(lines) => mistakes += &format!("{path}\n{lines}\n"),
                }
            }
        }
        if mistakes.is_empty() {
            Ok(self)
        } else {
            Err(mistakes)
        }
    }

    /// Adds a user's file, in place of any entry with its id, and gives that id.
    pub fn load(&mut self, bytes: &[u8], beside: Beside) -> Result<String, String> {
        let entry = StageFile::parse(text::text_of(bytes)?, self, beside, true)?;
        let (id, taken_by_other_kind) = match &entry {
            StageFile::Stage(stage) => (stage.id.clone(), self.lesson(&stage.id).is_some()),
            StageFile::Lesson(lesson) => (
                lesson.id.clone(),
                self.stages.iter().any(|stage| stage.id == lesson.id),
            ),
        };
        if taken_by_other_kind {
            return Err(format!(
                "The id \"{id}\" is taken by another kind of file. Choose another id."
            ));
        }
        self.add(entry);
        Ok(id)
    }

    fn add(&mut self, entry: StageFile) {
        fn put<T>(list: &mut Vec<Arc<T>>, item: T, id: fn(&T) -> &str) {
            match list.iter().position(|old| id(old) == id(&item)) {
                Some(index) => list[index] = Arc::new(item),
                None => list.push(Arc::new(item)),
            }
        }
        match entry {
            StageFile::Stage(stage) => put(&mut self.stages, *stage, |stage| &stage.id),
            StageFile::Lesson(lesson) => put(self.lessons.list_mut(), *lesson, |lesson| &lesson.id),
        }
    }
}
