//! Pupils' names, from the names that files and folders are given.

use std::collections::BTreeSet;

use base::names::folded;
use bundle::path;

/// Words that say what a file is, and not whose.
const COMMON_WORDS: &str = "assignment assignments backup check class code copy csv done downloads draft \
    feel file files final finished for game games hand handin handins homework hw index lesson level levels main \
    monsters my new of old own pgzero platform platformer platlab program project py pygame python mucode \
    readme src stage submission submissions table task test the txt unit untitled v version week work working zero zip";
/// Only a name with one of these in it is cut down, since the others may be part of somebody's.
const TITLE_WORDS: &str =
    "assignment feel game homework hw level monsters platformer platlab project";

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_digit())
}

fn is_among(list: &str, word: &str) -> bool {
    let word = folded(word);
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    list.split_whitespace().any(|listed| listed == letters)
}

pub fn is_common(word: &str) -> bool {
    !word.contains(char::is_alphabetic) || is_among(COMMON_WORDS, word)
}

/// Without the `(1)` that a second download gets.
pub fn without_copy_number(stem: &str) -> &str {
    let numbered = stem
        .trim_end()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    numbered
        .filter(|(_, number)| is_digits(number))
        .map_or(stem, |(rest, _)| rest.trim_end())
}

/// What is left of a file's or folder's name without the words that any pupil might use.
pub fn person_in(stem: &str) -> Option<String> {
    let stem = Some(without_copy_number(stem)).filter(|stem| !is_common(stem))?;
    let words_of = |text: &'_ str| -> Vec<String> {
        text.split([' ', '_', '-'])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    // Google Classroom puts " - " between the name and the title, either way round.
    let sides = stem
        .split(" - ")
        .filter(|side| !words_of(side).iter().all(|word| is_common(word)));
    let is_plain = |side: &&str| {
        !words_of(side)
            .iter()
            .any(|word| is_common(word) && !is_digits(word))
    };
    let is_capitalised = |side: &&str| {
        side.split(' ')
            .all(|word| word.starts_with(char::is_uppercase))
    };
    let side =
        sides.max_by_key(|side| (is_plain(side), is_capitalised(side), side.contains(' ')))?;
    let words = words_of(side);
    if !words.iter().any(|word| is_among(TITLE_WORDS, word)) {
        return Some(side.replace('_', " ").trim().to_owned());
    }
    let first = words.iter().position(|word| !is_common(word))?;
    // After a first name, a common word with a capital is a surname, as in "Sam Old".
    let is_surname = |at: usize, word: &str| {
        at == 1 && word.starts_with(char::is_uppercase) && !is_among(TITLE_WORDS, word)
    };
    let name = words[first..].iter().enumerate();
    let name =
        name.take_while(|(at, word)| !is_common(word) || is_digits(word) || is_surname(*at, word));
    Some(Vec::from_iter(name.map(|(_, word)| word.as_str())).join(" "))
}

/// A folder's name, or a zip's without its ending.
pub fn title_of(folder: &str) -> &str {
    if path::is_zip(folder) {
        path::stem(folder)
    } else {
        path::name(folder)
    }
}

/// From a comment such as `# Name: Ann Lee` at the top of a program.
pub fn signature_in(source: &str) -> Option<String> {
    let comments = source
        .lines()
        .take(5)
        .filter_map(|line| line.trim().strip_prefix('#'));
    let mut labelled = comments.filter_map(|comment| comment.split_once(':'));
    let (_, name) =
        labelled.find(|(label, _)| ["name", "author", "by"].contains(&folded(label).as_str()))?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// In small letters and sorted, so that "Lee, Ann" has the words of "Ann Lee".
pub fn words_of(name: &str) -> BTreeSet<String> {
    let words = name.split([' ', ',', '_', '.', '-']).map(folded);
    words.filter(|word| !word.is_empty()).collect()
}

/// Canvas runs the surname and the first name together.
pub fn are_the_same(one: &str, other: &str) -> bool {
    let surname_first = |name: &str| {
        name.rsplit_once(' ')
            .map(|(first, last)| folded(last) + &folded(first))
    };
    folded(one) == folded(other)
        || words_of(one) == words_of(other)
        || surname_first(one) == Some(folded(other))
        || surname_first(other) == Some(folded(one))
}

/// Whether a title such as "ann lee jumping v2" has all of a name in it. One word alone could be anybody's.
pub fn holds_name(title: &str, name: &str) -> bool {
    let words = words_of(name);
    words.len() > 1 && words.is_subset(&words_of(title))
}
