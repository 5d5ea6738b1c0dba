//! The columns, and the headings that people give them.

use strum::IntoEnumIterator;

use crate::feel::Column;
use base::names::folded;

pub const PUPIL_COLUMNS: [&str; 5] = ["GRAVITY", "MOVE_SPEED", "how it felt", "suits", "keep"];
pub const LAST_COLUMNS: [&str; 3] = ["MAX_FALL", "JUMP_SPEED", "name"];
pub const NUMBER_COLUMNS: [&str; 4] = ["GRAVITY", "MOVE_SPEED", "MAX_FALL", "JUMP_SPEED"];

/// Words that give a column away, when its heading is in the pupil's own words.
const CLUES: [(&str, &[&str]); 3] = [
    ("suits", &["suit", "character"]),
    ("how it felt", &["felt", "feel", "descri"]),
    ("keep", &["keep"]),
];

fn named_exactly(heading: &str) -> Option<String> {
    let name = folded(heading.split('(').next().unwrap_or_default());
    let own = PUPIL_COLUMNS
        .into_iter()
        .chain(LAST_COLUMNS)
        .map(String::from);
    own.chain(Column::iter().map(|column| column.to_string()))
        .find(|known| folded(known) == name)
}

fn hinted(heading: &str) -> Option<&'static str> {
    let heading = folded(heading);
    let fits = |clues: &[&str]| clues.iter().any(|clue| heading.contains(clue));
    CLUES
        .iter()
        .find(|(_, clues)| fits(clues))
        .map(|(column, _)| *column)
}

pub fn is_heading(text: &str) -> bool {
    named_exactly(text).is_some() || hinted(text).is_some()
}

/// The column that each heading names.
pub fn named(headings: &[String]) -> Vec<Option<String>> {
    let mut columns: Vec<_> = headings.iter().map(|text| named_exactly(text)).collect();
    for (index, heading) in headings.iter().enumerate() {
        let hint = hinted(heading).map(String::from);
        if columns[index].is_none() && !columns.contains(&hint) {
            columns[index] = hint;
        }
    }
    columns
}

pub fn is_header(headings: &[String]) -> bool {
    let has = |name: &str| {
        headings
            .iter()
            .any(|text| named_exactly(text).as_deref() == Some(name))
    };
    has("GRAVITY") && has("MOVE_SPEED")
}

pub fn looks_like_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['-', '−']);
    digits.contains(|c: char| c.is_ascii_digit())
        && digits
            .chars()
            .all(|c| c.is_ascii_digit() || c == '.' || c == ',')
}
