//! Finding a thing by the name that somebody typed.

use std::fmt::Display;

use strum::IntoEnumIterator;

use crate::prose::excerpt;

/// A name without its letter case and separators.
pub fn folded(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The message for a name that is not among `known`, with the nearest one that is.
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl Display>) -> String {
    let name = excerpt(name);
    let known: Vec<_> = known.into_iter().map(|name| name.to_string()).collect();
    let likeness = |candidate: &&String| strsim::jaro_winkler(&folded(&name), &folded(candidate));
    let nearest = known
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|n| likeness(n) > 0.7);
    let guess = nearest
        .map(|nearest| format!(" Did you mean \"{nearest}\"?"))
        .unwrap_or_default();
    let choices = if known.len() <= 30 {
        format!(" The choices are: {}.", known.join(", "))
    } else {
        String::new()
    };
    format!("There is no {what} called \"{name}\".{guess}{choices}")
}

/// The one of `choices` that has this name, in any letter case.
pub fn pick<T: Display>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = T>,
) -> Result<T, String> {
    let mut choices: Vec<T> = choices.into_iter().collect();
    let wanted = folded(name);
    match choices
        .iter()
        .position(|choice| folded(&choice.to_string()) == wanted)
    {
        Some(index) => Ok(choices.swap_remove(index)),
        None => Err(unknown(what, name, choices)),
    }
}

pub fn named<T: IntoEnumIterator + Display>(what: &str, name: &str) -> Result<T, String> {
    pick(what, name, T::iter())
}
