//! A program and its folder, as data.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::computer::Computer;
use python::tokens;

use python::{Folder, NoFolder};

#[derive(Clone)]
pub struct Program {
    /// The main file's name, for messages.
    pub file: String,
    pub source: String,
    /// Its images, sounds and other files. With no `images` there, it gets stand-ins.
    pub folder: Rc<dyn Folder>,
    /// For `random`.
    pub seed: i64,
    pub computer: Computer,
}

impl Program {
    /// A file that came with nothing else.
    pub fn alone(file: &str, source: &str) -> Self {
        Self {
            file: file.into(),
            source: source.into(),
            folder: Rc::new(NoFolder),
            seed: 0,
            computer: Computer::default(),
        }
    }

    /// Whether it passes `subrect=` to something, but never imports the helper that understands it.
    /// Only for a program that compiles.
    pub(super) fn forgets_helper(&self) -> bool {
        let imports_it = |line: &str| line.starts_with("from pgzhelper ");
        if !self.source.contains("subrect") || self.source.lines().any(imports_it) {
            return false;
        }
        let tokens = tokens::of(&self.source).into_iter();
        let texts: Vec<_> = tokens
            .filter(|token| !token.kind.is_trivia())
            .map(|token| token.text)
            .collect();
        let defines_it = texts.windows(2).any(|pair| pair == ["def", "subrect"]);
        let passes_it = texts.windows(3).any(|three| three == [",", "subrect", "="]);
        passes_it && !defines_it && !texts.contains(&"pgzhelper")
    }
}

/// A folder in memory: each file's path, with `/` between its parts, and its bytes.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Rc<[u8]>>);

impl<P: Into<String>, B: Into<Rc<[u8]>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(
            files
                .into_iter()
                .map(|(path, bytes)| (path.into(), bytes.into()))
                .collect(),
        )
    }
}

impl Folder for Files {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        self.0.get(path).cloned()
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let prefix = if path.is_empty() {
            String::new()
        } else {
            format!("{path}/")
        };
        let inside = self
            .0
            .range(prefix.clone()..)
            .map_while(|(file, _)| file.strip_prefix(&prefix));
        let names: BTreeSet<_> = inside.filter_map(|rest| rest.split('/').next()).collect();
        (path.is_empty() || !names.is_empty())
            .then(|| names.into_iter().map(str::to_owned).collect())
    }
}
