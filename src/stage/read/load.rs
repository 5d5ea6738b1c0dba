//! Fills a catalogue from the built-in files and from users' own.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::file::Entry;
use super::program::Beside;
use crate::stage::Catalogue;
use crate::words;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/stages");

impl Catalogue {
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::read_built_in(false).expect("the tests read every built-in file")
        });
        BUILT_IN.clone()
    }

    /// A file may name anything read before it, which is the reason for this order.
    pub(in crate::stage) fn read_built_in(verify: bool) -> Result<Self, String> {
        let mut catalogue = Self::default();
        let mut mistakes = String::new();
        let folders = ["notes", "challenges", "lessons"]
            .into_iter()
            .filter_map(|name| FILES.get_dir(name));
        for folder in [&FILES].into_iter().chain(folders) {
            let beside = |name: &str| {
                Some(
                    folder
                        .get_file(folder.path().join(name))?
                        .contents()
                        .to_vec(),
                )
            };
            let mut files: Vec<_> = folder.files().collect();
            files.retain(|file| {
                file.path()
                    .extension()
                    .is_some_and(|ending| ending == "toml")
            });
            files.sort_by_key(|file| file.path());
            for file in files {
                match Entry::parse(
                    words::text_of(file.contents())?,
                    &catalogue,
                    &beside,
                    verify,
                ) {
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
    pub fn load(&mut self, bytes: &[u8], beside: Beside) -> Result<String, String> {
        let entry = Entry::parse(words::text_of(bytes)?, self, beside, true)?;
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
}
