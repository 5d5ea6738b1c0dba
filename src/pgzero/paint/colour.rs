//! Colours, and the names that pygame knows them by.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Red, green, blue and alpha. Alpha is not multiplied in.
pub type Colour = [u8; 4];

pub const BLACK: Colour = [0, 0, 0, 255];
pub const CLEAR: Colour = [0; 4];

static NAMES: LazyLock<FxHashMap<&str, Colour>> = LazyLock::new(|| {
    include_str!("../tables/colours.txt")
        .split_whitespace()
        .filter_map(|entry| entry.split_once('='))
        .filter_map(|(name, digits)| Some((name, from_hex(digits)?)))
        .collect()
});

fn from_hex(digits: &str) -> Option<Colour> {
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((number << 8 | 255).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}

/// Reads "red", "Sky Blue", "#ff8800" or "0xff880080".
pub fn named_colour(name: &str) -> Option<Colour> {
    if let Some(digits) = name.strip_prefix('#').or(name.strip_prefix("0x")) {
        return from_hex(digits);
    }
    NAMES
        .get(name)
        .or_else(|| NAMES.get(name.replace(' ', "").to_lowercase().as_str()))
        .copied()
}
