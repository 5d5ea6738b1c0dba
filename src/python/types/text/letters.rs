//! Capitals, and the classes of characters.

use super::argument::{Held, copy};
use crate::data::args::Args;
use crate::data::signal::Outcome;
use crate::format;
use crate::machine::Machine;

/// The zeros of the Arabic, Persian, Devanagari, Bengali, Thai and full-width digits.
const OTHER_ZEROS: [u32; 6] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

/// Looking a letter up costs more than copying it.
fn held(machine: &mut Machine, args: &Args) -> Outcome<Held> {
    let text = Held::new(machine, args[0])?;
    machine.spend(2 * text.len())?;
    Ok(text)
}

pub fn recase(machine: &mut Machine, args: &Args, change: fn(&str) -> String) -> Outcome {
    let text = held(machine, args)?;
    copy(machine, &change(&text))
}

pub fn test(machine: &mut Machine, args: &Args, passes: fn(&str) -> bool) -> Outcome {
    Ok(passes(&held(machine, args)?).into())
}

/// Whether there are characters, and each passes.
pub fn all(machine: &mut Machine, args: &Args, passes: fn(char) -> bool) -> Outcome {
    let text = held(machine, args)?;
    Ok((!text.is_empty() && text.chars().all(passes)).into())
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

pub fn is_decimal(character: char) -> bool {
    let is_after = |&zero: &u32| (zero..zero + 10).contains(&character.into());
    character.is_ascii_digit() || OTHER_ZEROS.iter().any(is_after)
}

pub fn is_digit(character: char) -> bool {
    is_decimal(character) || "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉".contains(character)
}

pub fn is_numeric(character: char) -> bool {
    character.is_numeric() || "零一二三四五六七八九十百千万".contains(character)
}

fn has_case(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}

pub fn is_upper(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

pub fn is_lower(text: &str) -> bool {
    text.contains(char::is_lowercase) && !text.contains(char::is_uppercase)
}

pub fn is_title(text: &str) -> bool {
    text.contains(has_case) && title(text) == text
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text
            .chars()
            .all(|c| c.is_alphabetic() || c == '_' || is_decimal(c))
}

pub fn is_printable(text: &str) -> bool {
    text.chars().all(format::is_printable)
}

pub fn fold(text: &str) -> String {
    text.to_lowercase().replace('ß', "ss").replace('ς', "σ")
}

pub fn capitalize(text: &str) -> String {
    let Some(first) = text.chars().next() else {
        return String::new();
    };
    // A capital may be several letters, as SS is of ß, and only the first of them stays one.
    let mut capitals = first.to_uppercase();
    let mut word: String = capitals.next().into_iter().collect();
    word.extend(capitals.flat_map(char::to_lowercase));
    word.extend(
        text.to_lowercase()
            .chars()
            .skip(first.to_lowercase().count()),
    );
    word
}

pub fn title(text: &str) -> String {
    text.split_inclusive(|c| !has_case(c))
        .map(capitalize)
        .collect()
}

pub fn swap(text: &str) -> String {
    let mut swapped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_uppercase() {
            swapped.extend(character.to_lowercase());
        } else {
            swapped.extend(character.to_uppercase());
        }
    }
    swapped
}
