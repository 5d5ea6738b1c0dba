//! The names in a zip. Windows writes them in the code page of its language, and does not say which.

use oem_cp::code_table::{DECODING_TABLE_CP850, DECODING_TABLE_CP852, DECODING_TABLE_CP866};
use oem_cp::decode_string_complete_table;

/// Western, Central European and Cyrillic. The first wins where the names read as well in another.
const PAGES: [&[char; 128]; 3] = [
    &DECODING_TABLE_CP850,
    &DECODING_TABLE_CP852,
    &DECODING_TABLE_CP866,
];

pub fn names(raw: &[&[u8]]) -> Vec<String> {
    let old = Vec::from_iter(raw.iter().filter(|name| str::from_utf8(name).is_err()));
    let oddness = |page: &&[char; 128]| -> usize {
        old.iter()
            .map(|name| oddities(&decode_string_complete_table(name, page)))
            .sum()
    };
    let page = PAGES.into_iter().min_by_key(oddness).unwrap_or(PAGES[0]);
    let read = |name: &&[u8]| {
        str::from_utf8(name).map_or_else(|_| decode_string_complete_table(name, page), String::from)
    };
    raw.iter().map(read).collect()
}

/// What no name has: a sign for a letter, a capital after a small letter, two alphabets, or three accents in a row.
fn oddities(name: &str) -> usize {
    let letters = Vec::from_iter(name.chars());
    let is_cyrillic = |letter: char| ('\u{400}'..'\u{500}').contains(&letter);
    let is_accented = |letter: &char| !letter.is_ascii() && !is_cyrillic(*letter);
    let signs = letters
        .iter()
        .filter(|letter| !letter.is_ascii() && !letter.is_alphabetic());
    let misfits = letters.windows(2).filter(|pair| {
        let are_letters = pair.iter().all(|letter| letter.is_alphabetic());
        pair[0].is_lowercase() && pair[1].is_uppercase()
            || are_letters && is_cyrillic(pair[0]) != is_cyrillic(pair[1])
    });
    let runs = letters.windows(3).filter(|run| run.iter().all(is_accented));
    signs.count() + misfits.count() + runs.count()
}
