//! Takes the pupils' names and the teacher's comments out of whatever is shown while names are hidden.

use std::collections::HashSet;
use std::sync::Arc;

use super::class::Class;
use super::names::{is_common, signature_in, words_of};
use base::names::folded;
use base::text;
use bundle::{Bundle, path};
use course::sim::Knob;
use pgzero::paint::named_colour;
use python::tokens::{self, TokenKind};
use strum::IntoEnumIterator;

const BLANK: &str = "•••";
const LONG_NAME: usize = 6;
/// In small letters these are part of platlab's own sentences, where a blank would point at the pupil.
const OUR_WORDS: [&str; 4] = ["may", "will", "mark", "marks"];

/// Split at each `_`, and before each capital that follows a small letter.
fn parts_of(word: &str) -> impl Iterator<Item = &str> {
    word.split('_').flat_map(|part| {
        let pairs = part.char_indices().skip(1).zip(part.chars());
        let humps =
            pairs.filter(|((_, letter), before)| letter.is_uppercase() && before.is_lowercase());
        let cuts = Vec::from_iter(
            [0].into_iter()
                .chain(humps.map(|((at, _), _)| at))
                .chain([part.len()]),
        );
        (1..cuts.len()).map(move |index| &part[cuts[index - 1]..cuts[index]])
    })
}

/// The default one hides nothing.
#[derive(Default)]
pub struct Veil {
    pub is_drawn: bool,
    /// In small letters.
    words: HashSet<String>,
}

impl Veil {
    pub fn of(class: &Class) -> Self {
        let pupils = class.pupils.iter().filter(|_| class.names_hidden);
        let names = pupils.flat_map(|pupil| {
            pupil
                .accounts
                .iter()
                .map(|account| &account.name)
                .chain([&pupil.name])
        });
        let words = names.flat_map(|name| words_of(name).into_iter().chain([folded(name)]));
        Self {
            is_drawn: class.names_hidden,
            words: words
                .filter(|word| word.chars().count() > 1 && !is_common(word))
                .collect(),
        }
    }

    /// As `ann`, `Anns`, `ANN_SPEED` and `AnnPlayer` have. A long name counts anywhere in a word.
    fn has_a_name(&self, word: &str) -> bool {
        let is_ours =
            || OUR_WORDS.contains(&word) || Knob::iter().any(|knob| knob.to_string() == word);
        let is_listed = |part: &str| {
            let part = folded(part);
            let part = part.trim_end_matches(char::is_numeric);
            self.words.contains(part)
                || part
                    .strip_suffix('s')
                    .is_some_and(|it| self.words.contains(it))
        };
        let holds_a_long_one = || {
            let word = folded(word);
            self.words
                .iter()
                .any(|name| name.len() >= LONG_NAME && word.contains(name))
        };
        self.is_drawn
            && (is_listed(word) || parts_of(word).any(is_listed) || holds_a_long_one())
            && !is_ours()
    }

    pub fn text(&self, text: &str) -> String {
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let veiled = |piece: &str| {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            match self.has_a_name(word) {
                true => format!("{BLANK}{}", &piece[word.len()..]),
                false => piece.to_owned(),
            }
        };
        text.split_inclusive(|letter| !is_in_word(letter))
            .map(veiled)
            .collect()
    }

    /// The teacher's own words are private, whoever they name.
    pub fn comment<'a>(&self, text: &'a str) -> &'a str {
        match self.is_drawn && !text.is_empty() {
            true => BLANK,
            false => text,
        }
    }

    /// A path may hold any name, so only a last part that says what the file is stays.
    pub fn file(&self, file: &str) -> String {
        let (name, stem) = (path::name(file), path::stem(file));
        match self.is_drawn {
            false => file.to_owned(),
            true if words_of(stem)
                .iter()
                .all(|word| is_common(word) && !word.starts_with(char::is_numeric)) =>
            {
                name.to_owned()
            }
            true => format!("{BLANK}{}", &name[stem.len()..]),
        }
    }

    /// Another name for a variable that is called after a pupil. It is the same in each file.
    fn variable(&self, name: &str) -> Option<String> {
        let sum = |sum: u32, byte| (sum * 31 + u32::from(byte)) % 1000;
        // A constant must stay one, to keep its slider.
        let hidden = if name.contains(char::is_lowercase) {
            "hidden"
        } else {
            "HIDDEN"
        };
        (self.has_a_name(name) && !pgzero::LIBRARY.has_word(name))
            .then(|| format!("{hidden}_{}", name.bytes().fold(0, sum)))
    }

    /// It must still run, so a module keeps its name, and so does a string that may be a picture or a colour.
    pub fn code(&self, source: &str, modules: &HashSet<&str>) -> String {
        let is_for_show = |text: &str| {
            text.contains(char::is_whitespace)
                || text.contains(char::is_uppercase)
                    && !text.contains(['/', '.'])
                    && named_colour(&folded(text)).is_none()
        };
        let mut veiled = source.to_owned();
        for token in tokens::of(source).iter().rev().filter(|_| self.is_drawn) {
            let is_string = matches!(token.kind, TokenKind::String | TokenKind::FStringMiddle);
            let text = match token.kind {
                TokenKind::Comment if signature_in(token.text).is_some() => format!("# {BLANK}"),
                TokenKind::Comment => self.text(token.text),
                _ if is_string && is_for_show(token.text) => self.text(token.text),
                TokenKind::Name
                    if !modules.contains(token.text)
                        && let Some(other) = self.variable(token.text) =>
                {
                    other
                }
                _ => continue,
            };
            veiled.replace_range(token.bytes(), &text);
        }
        veiled
    }

    /// The main file's name and its folder, with no names in their code.
    pub fn program(&self, main: &str, folder: &Bundle) -> (String, Bundle) {
        let new_main = self.file(main);
        let imported = folder
            .files()
            .map(|(name, _)| name)
            .filter(|name| *name != main && path::is_program(name));
        let modules = imported.flat_map(|name| name.split(['/', '.'])).collect();
        let file = |(name, bytes): (&str, &Arc<[u8]>)| {
            let code = text::text_of(bytes)
                .ok()
                .filter(|_| self.is_drawn && path::is_program(name));
            let name = if name == main { &new_main } else { name };
            (
                name.to_owned(),
                code.map_or(bytes.clone(), |code| {
                    self.code(code, &modules).into_bytes().into()
                }),
            )
        };
        let files = Bundle::of_shared(folder.files().map(file));
        (new_main, files)
    }
}
