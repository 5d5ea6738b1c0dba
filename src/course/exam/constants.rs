//! The constants that are no part of a challenge's slip. Changing one can hide the symptom, and mends nothing.

use crate::stage::Exercise;
use base::numbers;
use pgzero::{Program, ZeroGame};

/// A constant's name, and its value as Python prints it.
pub(super) type Constant = (String, String);

fn value(game: &mut ZeroGame, name: &str) -> Option<String> {
    let value = game.global(name)?;
    value
        .as_number()
        .map(numbers::exact)
        .or_else(|| game.cell(value).ok())
}

/// Those that the broken program and the right one agree on.
pub(super) fn innocent(exercise: &Exercise) -> Vec<Constant> {
    let (Ok(mut broken), Ok(mut right)) = (
        ZeroGame::start(&exercise.broken),
        ZeroGame::start(&exercise.right),
    ) else {
        return Vec::new();
    };
    let targets = exercise
        .right
        .source
        .lines()
        .filter_map(|line| Some(line.split_once('=')?.0));
    let is_capitals = |target: &&str| {
        target.starts_with(char::is_uppercase) && !target.contains(char::is_lowercase)
    };
    let names = targets
        .filter(is_capitals)
        .flat_map(|target| target.split(','))
        .map(str::trim);
    let agreed = |name: &str| {
        let wanted = value(&mut right, name)?;
        (value(&mut broken, name)? == wanted).then(|| (name.to_owned(), wanted))
    };
    names.filter_map(agreed).collect()
}

/// What to say about the first that this program has changed.
pub(super) fn complaint(program: &Program, constants: &[Constant]) -> Option<String> {
    let mut game = ZeroGame::start(program).ok()?;
    let (name, wanted) = constants
        .iter()
        .find(|(name, wanted)| value(&mut game, name).as_ref() != Some(wanted))?;
    let back = if wanted.len() < 20 {
        format!("to {wanted}")
    } else {
        "as it was".into()
    };
    Some(format!(
        "{name} is not the slip, and changing it can only hide the trouble. Put it back {back}."
    ))
}
