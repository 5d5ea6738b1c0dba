//! Which pictures and sounds a game could ask for. It may put a name together as it runs, so a file is left out only
//! if the words in the game's code and data cannot spell its name.

use std::collections::{BTreeSet, HashSet};

use python::tokens::{self, TokenKind};

use crate::path;
use crate::using::strings_in;

/// A program that calls one of these can come by a name that it does not hold.
const FINDERS: [&str; 8] = [
    "listdir", "scandir", "glob", "iglob", "rglob", "iterdir", "dir", "input",
];
/// And with one of these, by a part of a word.
const CUTTERS: [&str; 6] = [
    "strip",
    "lstrip",
    "rstrip",
    "removeprefix",
    "removesuffix",
    "replace",
];
/// A longer number is a camera's or a date, and not a count of frames.
const MOST_DIGITS: usize = 4;
/// A name this short may be made letter by letter, as `kh` is for a card.
const LONGEST_CODE: usize = 3;

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// In small letters. Each is all letters or all digits.
    words: HashSet<String>,
    has_any_name: bool,
    cuts_words: bool,
}

/// The stretches of letters, and then those of digits.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let letters = text.split(|it: char| !it.is_alphabetic());
    let digits = text.split(|it: char| !it.is_ascii_digit());
    letters.chain(digits).filter(|run| !run.is_empty())
}

impl Vocabulary {
    pub fn of(program: &str) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.add_program(program);
        vocabulary
    }

    fn add_words(&mut self, text: &str) {
        for run in runs(text) {
            let capitals = run.match_indices(char::is_uppercase).map(|(at, _)| at);
            let cuts = Vec::from_iter([0].into_iter().chain(capitals).chain([run.len()]));
            let parts = cuts.windows(2).map(|cut| &run[cut[0]..cut[1]]);
            let words = parts.chain([run]).filter(|word| word.len() > 1);
            self.words.extend(words.map(str::to_lowercase));
        }
    }

    fn add_program(&mut self, source: &str) {
        for string in strings_in(source) {
            self.add_words(string);
            self.add_words(&string.replace("\\n", " ").replace("\\t", " "));
            let inside = string.trim_matches(['"', '\'']);
            self.words
                .extend((inside.len() == 1).then(|| inside.to_lowercase()));
        }
        let tokens = tokens::of(source);
        // Such as `images.hero`, or a class that gives its name to its picture.
        for token in &tokens {
            if token.kind == TokenKind::Name
                || token.kind == TokenKind::Int
                || token.kind.is_soft_keyword()
            {
                self.add_words(token.text);
            }
        }
        let has = |texts: &[&str]| {
            let mut rows = tokens.windows(texts.len());
            rows.any(|row| row.iter().map(|token| token.text).eq(texts.iter().copied()))
        };
        self.has_any_name |=
            FINDERS.iter().any(|name| has(&[name, "("])) || has(&["os", ".", "walk"]);
        let is_slice = |row: &[tokens::Token]| {
            matches!([row[0].text, row[1].text], ["[", ":"]) && row[2].text != "]"
                || matches!([row[1].text, row[2].text], [":", "]"]) && row[0].text != "["
        };
        self.cuts_words |=
            CUTTERS.iter().any(|name| has(&[".", name])) || tokens.windows(3).any(is_slice);
    }

    fn has_word(&self, piece: &str) -> bool {
        let is_part = |word: &String| word.starts_with(piece) || word.ends_with(piece);
        self.words.contains(piece)
            || self.cuts_words && piece.len() > 2 && self.words.iter().any(is_part)
    }

    /// By putting words end to end.
    fn can_join(&self, run: &str) -> bool {
        let mut reached = vec![0];
        for end in (1..=run.len()).filter(|&end| run.is_char_boundary(end)) {
            if reached.iter().any(|&start| self.has_word(&run[start..end])) {
                reached.push(end);
            }
        }
        reached.contains(&run.len())
    }

    /// A number and one more letter can come from anywhere.
    pub fn can_spell(&self, name: &str) -> bool {
        runs(&name.to_lowercase()).all(|run| match run.starts_with(char::is_alphabetic) {
            true => [
                Some(run),
                run.strip_prefix(|_| true),
                run.strip_suffix(|_| true),
            ]
            .into_iter()
            .flatten()
            .any(|run| self.can_join(run)),
            false => run.trim_start_matches('0').len() <= MOST_DIGITS || self.has_word(run),
        })
    }
}

/// What the program would call it. None for a file that it does not get by way of a whole folder.
fn name_of(file: &str) -> Option<String> {
    let folder = path::parent(file);
    let top = path::ancestors(folder)
        .filter(|it| path::is_asset_folder(it))
        .last();
    match top {
        _ if path::is_program(file) => None,
        Some(top) => Some(path::joined(&folder[top.len()..], path::stem(file))),
        None => (!folder.is_empty() && path::is_media(file)).then(|| path::stem(file).into()),
    }
}

/// Whether its name is short, and differs by one letter from another in its folder.
fn is_one_of_a_set(file: &str, all: &BTreeSet<&str>) -> bool {
    let differs_by_one = |other: &&str| {
        let differences = file.chars().zip(other.chars()).filter(|(a, b)| a != b);
        other.len() == file.len()
            && path::parent(other) == path::parent(file)
            && differences.count() == 1
    };
    path::stem(file).len() <= LONGEST_CODE && all.iter().any(differs_by_one)
}

/// The files, less any in a folder of pictures or sounds that none of the others could ask for.
pub fn within_reach<'a, 'b>(
    files: &BTreeSet<&'a str>,
    bytes_of: impl Fn(&str) -> Option<&'b [u8]>,
) -> BTreeSet<&'a str> {
    let mut vocabulary = Vocabulary::default();
    let mut reached = BTreeSet::new();
    loop {
        let is_reached = |file: &&str| {
            name_of(file).is_none_or(|name| {
                vocabulary.has_any_name
                    || vocabulary.can_spell(&name)
                    || is_one_of_a_set(file, files)
            })
        };
        let new = Vec::from_iter(files.difference(&reached).copied().filter(is_reached));
        if new.is_empty() {
            return reached;
        }
        for file in new.iter().filter(|file| !path::is_media(file)) {
            match bytes_of(file).map(String::from_utf8_lossy) {
                Some(source) if path::is_program(file) => vocabulary.add_program(&source),
                Some(data) => vocabulary.add_words(&data),
                None => vocabulary.has_any_name = true,
            }
        }
        reached.extend(new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRIVATE: [&str; 5] = [
        "images/me.jpg",
        "images/IMG_2041.jpg",
        "images/20240131_101500.jpg",
        "images/holiday/hero.png",
        "sounds/voice note.wav",
    ];

    fn reached<'a>(source: &str, wanted: &[&'a str]) -> BTreeSet<&'a str> {
        let files = BTreeSet::from_iter([wanted, &PRIVATE, &["game.py", "level.txt"]].concat());
        let source = format!("# me on holiday\n{source}");
        let text_of = |file: &str| match file {
            "game.py" => Some(source.as_bytes()),
            _ => Some(&b"troll 3 4"[..]),
        };
        &within_reach(&files, text_of) - &BTreeSet::from(["game.py", "level.txt"])
    }

    #[test]
    fn every_way_of_making_a_name_keeps_its_files_and_no_others() {
        for (source, wanted) in [
            ("Actor('hero')", &["images/hero.png"][..]),
            (
                "hero.image = f'walk{n}'",
                &["images/walk1.png", "images/walk12.png"],
            ),
            ("a = 'run_%04d' % n", &["images/run_0001.png"]),
            ("Actor(str(n))", &["images/7.png"]),
            (
                "for a in ['red', 'blue']: Actor(a + 'car')",
                &["images/redcar.png", "images/bluecar.png"],
            ),
            ("Actor('hero' + way[0])", &["images/herol.png"]),
            ("Actor('heroleft'[:-4])", &["images/hero.png"]),
            (
                "for a in 'cat\\ndog'.split(): Actor(a)",
                &["images/cat.png", "images/dog.png"],
            ),
            (
                "[a + b for a in 'kq' for b in 'hs']",
                &["images/kh.png", "images/qh.png"],
            ),
            (
                "class BigBat: pass",
                &["images/bigbat.png", "images/big_bat.png"],
            ),
            (
                "sounds.in_air.play(); music.play('theme')",
                &["sounds/in_air.wav", "music/theme.ogg"],
            ),
            (
                "Actor('foes/' + line.split()[0])",
                &["images/foes/troll.png"],
            ),
            ("open('images/atlas.json')", &["images/atlas.json"]),
            ("pygame.image.load('art/Sky.PNG')", &["art/Sky.PNG"]),
        ] {
            assert_eq!(
                reached(source, wanted),
                BTreeSet::from_iter(wanted.iter().copied()),
                "{source}"
            );
        }
    }

    #[test]
    fn a_program_that_looks_in_its_folder_or_asks_for_a_name_keeps_all() {
        for source in ["os.listdir('images')", "Actor(input())"] {
            assert_eq!(reached(source, &[]), PRIVATE.into());
        }
    }
}
