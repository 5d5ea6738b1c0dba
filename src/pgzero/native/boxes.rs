//! The module `_boxes`: one box from another. Most functions take a box and a tuple of its method's arguments.

use super::arguments::{Items, items, numbers};
use super::body::{Body, bounds, own};
use super::state::state;
use crate::bounds::{Bounds, Coordinate};
use python::{Args, Builtin, Machine, Outcome, Value, call_instead, type_error};

const STEPS_PER_BOX: usize = 30;

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("moved", 2..=2, |machine, args| {
        by_a_pair(machine, args, Bounds::moved)
    }),
    Builtin::function("inflated", 2..=2, |machine, args| {
        by_a_pair(machine, args, Bounds::inflated)
    }),
    Builtin::function("clamped", 2..=2, |machine, args| {
        by_a_box(machine, args, Bounds::clamped)
    }),
    Builtin::function("clipped", 2..=2, |machine, args| {
        by_a_box(machine, args, Bounds::clipped)
    }),
    Builtin::function("other_box", 2..=2, |machine, args| {
        by_a_box(machine, args, |_, other| other.numbers())
    }),
    // `colliderect` for the library's own use, which is not one of the program's tests.
    Builtin::function("overlap", 2..=2, |machine, args| {
        Ok(own(machine, args[0])?
            .overlaps(&own(machine, args[1])?)
            .into())
    }),
    Builtin::function("made_like", 2..=2, made_like),
];

fn arguments(machine: &Machine, tuple: Value) -> Items {
    machine
        .sequence(tuple)
        .unwrap_or_default()
        .iter()
        .copied()
        .collect()
}

fn as_tuple(machine: &mut Machine, numbers: [Coordinate; 4]) -> Outcome {
    machine.spend(STEPS_PER_BOX)?;
    Ok(machine.new_tuple(numbers.map(Value::from)))
}

fn by_a_pair(
    machine: &mut Machine,
    args: &Args,
    work: fn(&Bounds, [Coordinate; 2]) -> [Coordinate; 4],
) -> Outcome {
    let own = own(machine, args[0])?;
    let mut given = arguments(machine, args[1]);
    if let (&[only], true) = (&given[..], own.whole) {
        given = items(machine, only)?;
    }
    let pair = match numbers(machine, &given) {
        Some(pair) if own.whole => pair.map(|it| Coordinate::Whole(it.pixel().into())),
        Some(pair) => pair,
        None => return type_error("argument must contain two numbers"),
    };
    as_tuple(machine, work(&own, pair))
}

fn by_a_box(
    machine: &mut Machine,
    args: &Args,
    work: fn(&Bounds, &Bounds) -> [Coordinate; 4],
) -> Outcome {
    let own = own(machine, args[0])?;
    let other = bounds(machine, &arguments(machine, args[1]), own.whole)?;
    as_tuple(machine, work(&own, &other))
}

/// Takes a box and four numbers. pygame makes a Rect of the same class, and runs no `__init__`.
fn made_like(machine: &mut Machine, args: &Args) -> Outcome {
    let numbers = arguments(machine, args[1]);
    if !own(machine, args[0])?.whole {
        return call_instead(machine.attribute(args[0], "_made")?, Args::of(&numbers));
    }
    let mut bounds = bounds(machine, &numbers, true)?;
    bounds.cuts = state(machine).computer.cuts_fractions;
    let body = Body {
        bounds,
        surface: None,
    };
    machine.new_instance(machine.class_of(args[0]).into(), Some(Box::new(body)))
}
