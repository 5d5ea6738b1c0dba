//! The stages, lessons and challenges built into the binary, and any loaded since.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Entry, Lesson, Stage, Step};
use crate::words;

/// The stage that the window opens on.
pub const FIRST_STAGE: &str = "06";

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/stages");

#[derive(Clone, Default)]
pub struct Catalogue {
    pub stages: Vec<Arc<Stage>>,
    /// Challenges too.
    pub lessons: Vec<Arc<Lesson>>,
}

impl Catalogue {
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::read_built_in(false).expect("the tests read every built-in file")
        });
        BUILT_IN.clone()
    }

    /// A file may name anything read before it, which is the reason for this order.
    pub(super) fn read_built_in(verify: bool) -> Result<Self, String> {
        let (mut catalogue, mut mistakes) = (Self::default(), String::new());
        let folders = ["notes", "challenges", "lessons"]
            .into_iter()
            .filter_map(|name| FILES.get_dir(name));
        for folder in [&FILES].into_iter().chain(folders) {
            let mut files: Vec<_> = folder.files().collect();
            files.sort_by_key(|file| file.path());
            for file in files {
                match Entry::parse(words::text_of(file.contents())?, &catalogue, verify) {
                    Ok(entry) => catalogue.add(entry),
                    Err(lines) => mistakes += &format!("{}\n{lines}\n", file.path().display()),
                }
            }
        }
        if mistakes.is_empty() {
            Ok(catalogue)
        } else {
            Err(mistakes)
        }
    }

    /// Adds a user's file, in place of any entry with its id, and gives that id.
    pub fn load(&mut self, bytes: &[u8]) -> Result<String, String> {
        let entry = Entry::parse(words::text_of(bytes)?, self, true)?;
        let (id, taken_by_other_kind) = match &entry {
            Entry::Stage(stage) => (stage.id.clone(), self.lesson(&stage.id).is_some()),
            Entry::Lesson(lesson) => (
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

    fn add(&mut self, entry: Entry) {
        fn put<T>(list: &mut Vec<Arc<T>>, item: T, id: fn(&T) -> &str) {
            match list.iter().position(|old| id(old) == id(&item)) {
                Some(index) => list[index] = Arc::new(item),
                None => list.push(Arc::new(item)),
            }
        }
        match entry {
            Entry::Stage(stage) => put(&mut self.stages, *stage, |stage| &stage.id),
            Entry::Lesson(lesson) => put(&mut self.lessons, *lesson, |lesson| &lesson.id),
        }
    }

    /// `6` and `06` are the same stage.
    pub fn stage(&self, id: &str) -> Result<Arc<Stage>, String> {
        let is_it = |stage: &&Arc<Stage>| {
            stage
                .id
                .trim_start_matches('0')
                .eq_ignore_ascii_case(id.trim_start_matches('0'))
        };
        self.stages.iter().find(is_it).cloned().ok_or_else(|| {
            let by_title = self
                .stages
                .iter()
                .find(|stage| stage.title.eq_ignore_ascii_case(id));
            let resembles = |known: &&String| strsim::jaro_winkler(known, id) > 0.85;
            let lessons = self
                .lessons
                .iter()
                .map(|lesson| &lesson.id)
                .filter(resembles);
            match by_title {
                Some(stage) => format!(
                    "There is no stage called \"{id}\". Did you mean \"{}\"?",
                    stage.id
                ),
                None => words::unknown(
                    "stage",
                    id,
                    self.stages.iter().map(|stage| &stage.id).chain(lessons),
                ),
            }
        })
    }

    /// The stage that a saved id names, or the first one if its file is not loaded.
    pub fn stage_or_first(&self, id: &str) -> Arc<Stage> {
        self.stage(id)
            .or_else(|_| self.stage(FIRST_STAGE))
            .expect("the first stage is built in")
    }

    pub fn lesson(&self, id: &str) -> Option<Arc<Lesson>> {
        self.lessons
            .iter()
            .find(|lesson| lesson.id.eq_ignore_ascii_case(id))
            .cloned()
    }

    /// Every place where a worksheet and the real game disagree, with its lesson and step number.
    pub fn truths(&self) -> impl Iterator<Item = (&Arc<Lesson>, usize, &Step)> {
        let steps = self.lessons.iter().flat_map(|lesson| {
            lesson
                .steps
                .iter()
                .enumerate()
                .map(move |(i, s)| (lesson, i, s))
        });
        steps.filter(|(_, _, step)| step.expects.is_some())
    }
}
