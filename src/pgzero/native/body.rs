//! The module `_body`: the box inside a Rect, a ZRect or an Actor.

use super::arguments::{call_library, items, number, numbers, plain_number};
use super::names::{SURFACE, measure};
use super::state::{Happening, LibraryState, state, tell};
use crate::bounds::{Bounds, BoxPart, Coordinate};
use python::{
    Args, Builtin, Machine, Name, Native, Outcome, Signal, Value, type_error, unsupported,
};

#[derive(Clone)]
pub struct Body {
    pub bounds: Bounds,
    /// The Surface that an Actor draws. A rectangle has none.
    pub surface: Option<Value>,
}

impl Native for Body {
    #[inline]
    fn get(&self, name: Name) -> Option<Value> {
        match measure(name.index(), self.surface.is_some()) {
            Some((axis, part)) => Some(self.bounds.get(axis, part).into()),
            None => self.surface.filter(|_| name.index() == SURFACE),
        }
    }

    #[inline]
    fn set(&mut self, name: Name, value: Value) -> bool {
        if let (SURFACE, Some(surface)) = (name.index(), &mut self.surface) {
            *surface = value;
            return true;
        }
        let number = plain_number(value).filter(|&number| self.bounds.accepts(number));
        let Some(((axis, part), number)) =
            measure(name.index(), self.surface.is_some()).zip(number)
        else {
            return false;
        };
        self.bounds.set(axis, part, number);
        true
    }

    fn references(&self, visit: &mut dyn FnMut(Value)) {
        self.surface.into_iter().for_each(visit);
    }

    fn bytes(&self) -> usize {
        128
    }
}

/// An Actor's `_rect`, which is the Actor's own box under another name.
#[derive(Clone)]
struct BodyView(Value);

impl Native for BodyView {
    fn references(&self, visit: &mut dyn FnMut(Value)) {
        visit(self.0);
    }
}

const PARTS: [BoxPart; 6] = [
    BoxPart::Start,
    BoxPart::Middle,
    BoxPart::End,
    BoxPart::Length,
    BoxPart::Anchor,
    BoxPart::AnchorOffset,
];

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::method("init_whole", 0..=Builtin::ANY, |machine, args| {
        init(machine, args, true)
    }),
    Builtin::method("init_exact", 0..=Builtin::ANY, |machine, args| {
        init(machine, args, false)
    }),
    Builtin::function("init_actor", 1..=1, |machine, args| {
        let bounds = Bounds::new([Coordinate::ZERO; 4], false);
        machine.set_native(
            args[0],
            Body {
                bounds,
                surface: Some(Value::None),
            },
        )?;
        Ok(Value::None)
    }),
    Builtin::function("init_view", 2..=2, |machine, args| {
        machine
            .set_native(args[0], BodyView(args[1]))
            .map(|()| Value::None)
    }),
    Builtin::function("box_of", 1..=1, |machine, args| {
        let numbers = own(machine, args[0])?.numbers();
        Ok(machine.new_tuple(numbers.map(Value::from)))
    }),
    Builtin::function("get_part", 3..=3, |machine, args| {
        let axis = usize::from(args[1] == Value::Int(1));
        Ok(own(machine, args[0])?.get(axis, part(args[2])).into())
    }),
    Builtin::function("set_part", 4..=4, |machine, args| {
        let axis = usize::from(args[1] == Value::Int(1));
        set(machine, args[0], axis, part(args[2]), args[3])
    }),
    Builtin::function("get_pair", 3..=3, |machine, args| {
        let bounds = own(machine, args[0])?;
        Ok(machine.new_tuple([0, 1].map(|axis| bounds.get(axis, part(args[1 + axis])).into())))
    }),
    Builtin::function("set_pair", 5..=5, |machine, args| {
        set(machine, args[0], 0, part(args[1]), args[3])?;
        set(machine, args[0], 1, part(args[2]), args[4])
    }),
    Builtin::method("colliderect", 0..=Builtin::ANY, collide_rect),
    Builtin::method("collidepoint", 0..=Builtin::ANY, collide_point),
    Builtin::function("single", 1..=1, |machine, args| {
        Ok(f64::from(machine.float(args[0])? as f32).into())
    }),
];

fn part(index: Value) -> BoxPart {
    PARTS[index.as_number().unwrap_or(0.0) as usize % PARTS.len()]
}

fn owner(machine: &Machine, value: Value) -> Value {
    machine
        .native::<BodyView>(value)
        .map_or(value, |view| view.0)
}

fn body(machine: &Machine, value: Value) -> Option<&Body> {
    machine
        .native(value)
        .or_else(|| machine.native(owner(machine, value)))
}

/// The box of the object whose method was called.
fn own(machine: &mut Machine, value: Value) -> Outcome<Bounds> {
    if body(machine, value).is_none() {
        call_library(machine, "_rect", "never_set_up", &[value])?;
    }
    body(machine, value).map_or_else(
        || type_error("a Rect or an Actor is needed"),
        |body| Ok(body.bounds),
    )
}

fn set(machine: &mut Machine, value: Value, axis: usize, part: BoxPart, to: Value) -> Outcome {
    let bounds = own(machine, value)?;
    let Some(number) = number(machine, to).filter(|&number| bounds.accepts(number)) else {
        let kind = machine.type_name(to);
        return match part {
            _ if bounds.whole => type_error("invalid rect assignment"),
            BoxPart::Middle | BoxPart::End | BoxPart::Anchor if kind != "int" => {
                let offset = if part == BoxPart::End { "int" } else { "float" };
                type_error(format!(
                    "unsupported operand type(s) for -: '{kind}' and '{offset}'"
                ))
            }
            _ if kind == "int" => unsupported("a place or a size as large as this"),
            _ => unsupported(format!("a place or a size that is a {kind}")),
        };
    };
    let owner = owner(machine, value);
    if let Some(body) = machine.native_mut::<Body>(owner) {
        body.bounds.set(axis, part, number);
    }
    Ok(Value::None)
}

/// The forms that need no Python: a rectangle, four numbers, or two pairs.
fn plain_box(machine: &Machine, values: &[Value], whole: bool) -> Option<[Coordinate; 4]> {
    match *values {
        [only] => match body(machine, only) {
            // pygame does not take an Actor for a rectangle, and an Actor's `rect` wins over its box.
            Some(Body {
                surface: Some(_), ..
            }) if owner(machine, only) == only && (whole || has_rect(machine, only)) => None,
            Some(body) => Some(body.bounds.numbers()),
            None => plain_box(
                machine,
                machine.sequence(only).filter(|items| items.len() > 1)?,
                whole,
            ),
        },
        [corner, size] => {
            let [x, y] = numbers(machine, machine.sequence(corner)?)?;
            let [width, height] = numbers(machine, machine.sequence(size)?)?;
            Some([x, y, width, height])
        }
        _ => numbers(machine, values),
    }
}

fn has_rect(machine: &Machine, actor: Value) -> bool {
    let is_own = |&(name, _): &(Name, Value)| machine.name_text(name) == "rect";
    machine.own_attributes(actor).iter().any(is_own) || machine.has_special(actor, "rect")
}

/// Reads anything that is "rect style", by pygame's rules or by Pygame Zero's.
pub fn bounds(machine: &mut Machine, values: &[Value], whole: bool) -> Outcome<Bounds> {
    if let Some(numbers) = plain_box(machine, values, whole) {
        return Ok(Bounds::new(numbers, whole));
    }
    let values = machine.new_tuple(values);
    let found = call_library(
        machine,
        "_rect",
        if whole { "whole_box" } else { "exact_box" },
        &[values],
    )?;
    match machine
        .sequence(found)
        .and_then(|found| numbers(machine, found))
    {
        Some(numbers) => Ok(Bounds::new(numbers, whole)),
        None if whole => type_error("Argument must be rect style object"),
        None => unsupported("a ZRect of things that are not numbers"),
    }
}

fn init(machine: &mut Machine, args: &Args, whole: bool) -> Outcome {
    let mut bounds = bounds(machine, &args[1..], whole)?;
    bounds.cuts = whole && state(machine).computer.cuts_fractions;
    machine.set_native(
        args[0],
        Body {
            bounds,
            surface: None,
        },
    )?;
    Ok(Value::None)
}

fn report(machine: &mut Machine, own: &Bounds, other: [f64; 4], is_point: bool, hit: bool) {
    if machine
        .state()
        .is_some_and(|state: &LibraryState| state.reports_tests)
    {
        let own = own.numbers().map(Coordinate::float);
        let site = machine.site();
        tell(
            machine,
            Happening::Test {
                own,
                other,
                is_point,
                hit,
                site,
            },
        );
    }
}

fn collide_rect(machine: &mut Machine, args: &Args) -> Outcome {
    let own = own(machine, args[0])?;
    let other = match bounds(machine, &args[1..], own.whole) {
        Err(signal) if own.whole && matches!(*signal, Signal::New { .. }) => {
            return type_error("Invalid rect, all 4 fields must be numeric");
        }
        other => other?,
    };
    let hit = own.overlaps(&other);
    report(
        machine,
        &own,
        other.numbers().map(Coordinate::float),
        false,
        hit,
    );
    Ok(hit.into())
}

fn collide_point(machine: &mut Machine, args: &Args) -> Outcome {
    let own = own(machine, args[0])?;
    let given = match args[1..] {
        [only] => items(machine, only)?,
        _ => args[1..].into(),
    };
    let Some(point) = numbers::<2>(machine, &given) else {
        if own.whole {
            return type_error("argument must contain two numbers");
        }
        return call_library(machine, "_rect", "holds_odd_point", args);
    };
    let [x, y] = point.map(|place| {
        if own.whole {
            place.pixel().into()
        } else {
            place.float()
        }
    });
    let hit = own.holds([x, y]);
    report(machine, &own, [x, y, 0.0, 0.0], true, hit);
    Ok(hit.into())
}
