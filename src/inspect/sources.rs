//! A program's Python files.

use python::tokens;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use base::text;
use bundle::Bundle;
use pgzero::{Program, ZeroGame};
use python::Folder;

/// A copy of the sprite helper in the folder is not the pupil's work.
pub const HELPER: &str = "pgzhelper.py";

fn with_last_newline(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}

/// A line of one of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    /// The file's place among the [`Sources`].
    pub file: usize,
    /// Counts from 1.
    pub line: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    pub main: String,
    /// By path inside the program's folder, with plain newlines.
    pub files: BTreeMap<String, String>,
}

impl Sources {
    pub fn alone(name: &str, text: &str) -> Self {
        Self {
            main: name.into(),
            files: [(name.into(), text.into())].into(),
        }
    }

    /// The files that a game has run so far.
    pub fn of(game: &ZeroGame) -> Self {
        let machine = game.machine();
        let files = (game.main()..machine.module_count()).filter_map(|it| machine.file_of(it));
        let mut files = files.map(|(name, text)| (name.to_owned(), with_last_newline(text)));
        let main = files.next().unwrap_or_default();
        Self {
            main: main.0.clone(),
            files: files.filter(|it| it.0 != HELPER).chain([main]).collect(),
        }
    }

    /// The main file and every file of the folder that it imports, directly or not.
    pub fn gathered(main: &str, folder: &Bundle) -> Result<Self, String> {
        let text_of = |name: &str| {
            let bytes = folder.get(name).ok_or("It is not there any more.")?;
            text::text_of(bytes).map(text::plain_newlines)
        };
        let mut sources = Self::alone(main, &text_of(main)?);
        let mut others: Vec<_> = folder
            .programs()
            .filter(|name| ![main, HELPER].contains(name))
            .collect();
        let mut unread = vec![sources.files[main].clone()];
        while let Some(text) = unread.pop() {
            let imports = tokens::imports(&text);
            let is_imported = |file: &mut &str| {
                let module = file.trim_end_matches(".py").trim_end_matches("/__init__");
                imports
                    .iter()
                    .any(|import| Some(import.name) == module.rsplit('/').next())
            };
            for name in others.extract_if(.., is_imported) {
                if let Ok(text) = text_of(name) {
                    sources.files.insert(name.to_owned(), text.clone());
                    unread.push(text);
                }
            }
        }
        Ok(sources)
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.files.keys().position(|known| known == name)
    }

    pub fn name(&self, file: usize) -> &str {
        self.files.keys().nth(file).map_or("", String::as_str)
    }

    pub fn text(&self, file: usize) -> &str {
        self.files.values().nth(file).map_or("", String::as_str)
    }

    pub fn line(&self, spot: Spot) -> &str {
        self.text(spot.file)
            .lines()
            .nth(spot.line.wrapping_sub(1))
            .unwrap_or_default()
    }

    /// "line 7", with the file's name unless it is the main one.
    pub fn describe(&self, spot: Spot) -> String {
        match self.name(spot.file) {
            name if name == self.main => format!("line {}", spot.line),
            name => format!("line {} of {name}", spot.line),
        }
    }

    /// These texts take the place of the folder's own.
    pub fn program(&self, folder: Rc<dyn Folder>) -> Program {
        Program {
            file: self.main.clone(),
            source: self.files.get(&self.main).cloned().unwrap_or_default(),
            folder: Rc::new(Edited {
                files: self.files.clone(),
                folder,
            }),
            seed: 0,
            computer: Default::default(),
        }
    }
}

struct Edited {
    files: BTreeMap<String, String>,
    folder: Rc<dyn Folder>,
}

impl Folder for Edited {
    fn reply(&self, number: usize) -> Option<python::Reply> {
        self.folder.reply(number)
    }

    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        let edited = self.files.get(path).map(|text| text.as_bytes().into());
        edited.or_else(|| self.folder.read(path))
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let prefix = if path.is_empty() {
            String::new()
        } else {
            format!("{path}/")
        };
        let inside = self
            .files
            .keys()
            .filter_map(|file| file.strip_prefix(&prefix)?.split('/').next());
        let mut names: BTreeSet<_> = inside.map(String::from).collect();
        let listed = self.folder.list(path);
        let is_there = listed.is_some() || !names.is_empty();
        names.extend(listed.into_iter().flatten());
        is_there.then(|| names.into_iter().collect())
    }
}
