//! Which of a folder's files a program uses. The folder may hold other work too.

use std::collections::BTreeSet;

use python::tokens::{self, Imported};

use crate::path;
use crate::spelling::Vocabulary;

/// What a program says of the files and folders beside it.
pub struct Mentions<'t> {
    imports: Vec<Imported<'t>>,
    /// With their quotes.
    strings: Vec<&'t str>,
    vocabulary: Vocabulary,
}

pub(crate) fn strings_in(program: &str) -> impl Iterator<Item = &str> {
    tokens::prose(program)
        .map(|bytes| &program[bytes])
        .filter(|it| !it.starts_with('#'))
}

impl<'t> Mentions<'t> {
    pub fn of(program: &'t str) -> Self {
        Self {
            imports: tokens::imports(program),
            strings: strings_in(program).collect(),
            vocabulary: Vocabulary::of(program),
        }
    }

    pub fn has_folder(&self, name: &str) -> bool {
        let start = without_number(name);
        path::is_asset_folder(name)
            || self.imports(name)
            || self.has_text(name, &['"', '\'', '/', '\\', '{'])
            || start != name && self.has_start(start)
    }

    /// `level1.txt` may be named as f"level{number}.txt".
    pub fn has_file(&self, name: &str) -> bool {
        let stem = path::stem(name);
        let ending = &name[stem.len()..];
        let is_put_together = || {
            let befores = ["}", "%s", "%d", "\"", "'"].map(|before| format!("{before}{ending}"));
            let has = |text: &String| self.strings.iter().any(|it| it.contains(text));
            !ending.is_empty() && befores.iter().any(has) && self.vocabulary.can_spell(stem)
        };
        let has_ending = || self.strings.iter().any(|it| it.contains(ending));
        match path::is_program(name) {
            true => self.imports(stem),
            false => {
                self.has_text(name, &['"', '\'', ' ', ',', '\n', '\r'])
                    || self.has_start(without_number(stem)) && has_ending()
                    || is_put_together()
            }
        }
    }

    fn imports(&self, module: &str) -> bool {
        self.imports.iter().any(|import| import.name == module)
    }

    fn has_start(&self, start: &str) -> bool {
        !start.is_empty() && self.has_text(start, &['{', '%', '_', '-', '"', '\''])
    }

    /// As the start of a word, with one of `ends` after it.
    fn has_text(&self, text: &str, ends: &[char]) -> bool {
        self.strings.iter().any(|string| {
            string.match_indices(text).any(|(at, _)| {
                !string[..at].ends_with(char::is_alphanumeric)
                    && string[at + text.len()..].starts_with(ends)
            })
        })
    }
}

fn without_number(stem: &str) -> &str {
    stem.trim_end_matches(|letter: char| !letter.is_alphabetic())
}

/// Pygame Zero's folders, and whatever the program or those that it imports name.
pub fn used_by<'a, 't>(
    program: &'t str,
    files: &[&'a str],
    text_of: impl Fn(&str) -> Option<&'t str>,
) -> BTreeSet<&'a str> {
    let mut used = BTreeSet::new();
    let mut unread = vec![program];
    while let Some(text) = unread.pop() {
        let mentions = Mentions::of(text);
        let is_named = |file: &&str| match file.split_once('/') {
            None => mentions.has_file(file),
            Some(_) if path::is_program(file) => {
                mentions.imports(path::stem(file)) || mentions.imports(path::parent(file))
            }
            Some((top, _)) => mentions.has_folder(top),
        };
        for file in files
            .iter()
            .copied()
            .filter(is_named)
            .filter(|file| used.insert(*file))
        {
            unread.extend(
                Some(file)
                    .filter(|file| path::is_program(file))
                    .and_then(&text_of),
            );
        }
    }
    used
}
