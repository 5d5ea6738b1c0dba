//! A challenge's constants. Changing one that is no part of the slip can hide the symptom, and mends nothing.

use std::ops::Range;

use ruff_text_size::Ranged;

use crate::stage::Exercise;
use base::numbers;
use pgzero::{Program, ZeroGame};

pub(super) struct Constant {
    name: String,
    /// In the broken program and the right one, as Python prints it.
    values: [String; 2],
    /// Where the right program gives its value, if it is alone on its line.
    place: Option<Range<usize>>,
}

fn value(game: &mut ZeroGame, name: &str) -> Option<String> {
    let value = game.global(name)?;
    value
        .as_number()
        .map(numbers::exact)
        .or_else(|| game.cell(value).ok())
}

pub(super) fn of(exercise: &Exercise) -> Option<Vec<Constant>> {
    let mut broken = ZeroGame::start(&exercise.broken).ok()?;
    let mut right = ZeroGame::start(&exercise.right).ok()?;
    let body = python::parse(&exercise.right.source).ok()?.body;
    let mut constants = Vec::new();
    for assign in body.iter().filter_map(|stmt| stmt.as_assign_stmt()) {
        let target = &assign.targets[0];
        let several = target.as_tuple_expr().map(|tuple| &tuple.elts[..]);
        let names = several
            .unwrap_or(&assign.targets)
            .iter()
            .filter_map(|target| target.as_name_expr());
        for name in names
            .map(|name| name.id.as_str())
            .filter(|name| !name.contains(char::is_lowercase))
        {
            let values = value(&mut broken, name).zip(value(&mut right, name));
            constants.extend(values.map(|values| Constant {
                name: name.into(),
                values: values.into(),
                place: several.is_none().then(|| assign.value.range().into()),
            }));
        }
    }
    Some(constants)
}

/// What to say about the first innocent one that this program has changed.
pub(super) fn complaint(program: &Program, constants: &[Constant]) -> Option<String> {
    let mut game = ZeroGame::start(program).ok()?;
    let is_changed = |Constant {
                          name,
                          values: [broken, right],
                          ..
                      }: &&Constant| {
        broken == right && value(&mut game, name).as_ref() != Some(right)
    };
    let Constant {
        name,
        values: [_, wanted],
        ..
    } = constants.iter().find(is_changed)?;
    let back = if wanted.len() < 20 {
        format!("to {wanted}")
    } else {
        "as it was".into()
    };
    Some(format!(
        "{name} is not the slip, and changing it can only hide the trouble. Put it back {back}."
    ))
}

/// The right program, with the values that this one has chosen for the faulty constants. None if it has chosen none.
pub(super) fn chosen_in(
    program: &Program,
    constants: &[Constant],
    right: &Program,
) -> Option<Program> {
    let mut game = ZeroGame::start(program).ok()?;
    let mut model = right.clone();
    for Constant {
        name,
        values,
        place,
    } in constants.iter().rev()
    {
        let chosen = value(&mut game, name).filter(|chosen| !values.contains(chosen));
        if let Some((chosen, place)) = chosen.zip(place.clone()) {
            model.source.replace_range(place, &chosen);
        }
    }
    (model.source != right.source).then_some(model)
}
