//! The module `_body`: the box inside a Rect, a ZRect or an Actor.

use super::arguments::{call_library, items, library_variable, number, numbers, plain_number};
use super::names::{SURFACE, Word, measure};
use super::state::{Happening, LibraryState, state, tell};
use crate::bounds::{Bounds, BoxPart, Coordinate};
use python::{
    Args, Builtin, Machine, Name, Native, Object, Outcome, Signal, Value, type_error, unsupported,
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
    Builtin::method("init_view", 1..=1, |machine, args| {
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
        let (bounds, part) = (own(machine, args[0])?, part(args[2]));
        let number = acceptable(machine, &bounds, part, args[3])?;
        change(machine, args[0], |bounds| bounds.set(axis, part, number))
    }),
    // A property such as `midbottom`, from the part that it measures along each axis.
    Builtin::function("pair", 2..=2, |machine, args| {
        let parts = machine.new_tuple(&args[..]);
        let mut bound = |name| -> Outcome {
            let function = library_variable(machine, "_body", name)?;
            Ok(machine.add(Object::Method {
                function,
                receiver: parts,
            }))
        };
        let (get, set, delete) = (bound("get_pair")?, bound("put_pair")?, Value::None);
        Ok(machine.add(Object::Property { get, set, delete }))
    }),
    Builtin::function("get_pair", 2..=2, |machine, args| {
        let ([across, down], bounds) = (parts(machine, args[0]), own(machine, args[1])?);
        Ok(machine.new_tuple([bounds.get(0, across).into(), bounds.get(1, down).into()]))
    }),
    Builtin::function("put_pair", 3..=3, |machine, args| {
        let [across, down] = parts(machine, args[0]);
        if own(machine, args[1])?.whole && items(machine, args[2])?.len() != 2 {
            return type_error("invalid rect assignment");
        }
        let pair = machine.unpack_pair(args[2])?;
        set_pair(machine, args[1], [across, down], pair)
    }),
    Builtin::method("colliderect", 0..=Builtin::ANY, collide_rect),
    Builtin::method("collidepoint", 0..=Builtin::ANY, collide_point),
    Builtin::function("single", 1..=1, |machine, args| {
        Ok(f64::from(machine.float(args[0])? as f32).into())
    }),
];

fn part(index: Value) -> BoxPart {
    match index {
        Value::Int(index @ 0..6) => PARTS[index as usize],
        _ => BoxPart::Start,
    }
}

fn parts(machine: &Machine, indices: Value) -> [BoxPart; 2] {
    match machine.sequence(indices) {
        Some(&[across, down]) => [part(across), part(down)],
        _ => [BoxPart::Start; 2],
    }
}

/// A Rect or a ZRect, and not an Actor.
pub fn is_rectangle(machine: &Machine, value: Value) -> bool {
    match machine.native::<Body>(value) {
        Some(body) => body.surface.is_none(),
        None => library_variable(machine, "_rect", "_Rectangle").is_ok_and(|class| {
            class
                .as_ref()
                .is_some_and(|class| machine.is_instance(value, class))
        }),
    }
}

fn owner(machine: &Machine, value: Value) -> Value {
    machine
        .native::<BodyView>(value)
        .map_or(value, |view| view.0)
}

#[inline(always)]
fn body(machine: &Machine, value: Value) -> Option<&Body> {
    machine
        .native(value)
        .or_else(|| machine.native(owner(machine, value)))
}

/// The box of the object whose method was called.
#[inline(always)]
pub fn own(machine: &mut Machine, value: Value) -> Outcome<Bounds> {
    if let Some(body) = body(machine, value) {
        return Ok(body.bounds);
    }
    call_library(machine, "_rect", "never_set_up", &[value])?;
    body(machine, value).map_or_else(
        || type_error("a Rect or an Actor is needed"),
        |body| Ok(body.bounds),
    )
}

/// What a part of this box may be set to.
#[inline(always)]
fn acceptable(machine: &Machine, bounds: &Bounds, part: BoxPart, to: Value) -> Outcome<Coordinate> {
    match number(machine, to) {
        Some(number) if bounds.accepts(number) => Ok(number),
        _ => refusal(machine.type_name(to), bounds, part),
    }
}

#[cold]
fn refusal(kind: &str, bounds: &Bounds, part: BoxPart) -> Outcome<Coordinate> {
    match part {
        _ if bounds.whole => type_error("invalid rect assignment"),
        BoxPart::Middle | BoxPart::End | BoxPart::Anchor if kind != "int" => {
            let offset = if part == BoxPart::End { "int" } else { "float" };
            type_error(format!(
                "unsupported operand type(s) for -: '{kind}' and '{offset}'"
            ))
        }
        _ if kind == "int" => unsupported("a place or a size as large as this"),
        _ => unsupported(format!("a place or a size that is a {kind}")),
    }
}

#[inline(always)]
fn change(machine: &mut Machine, value: Value, change: impl FnOnce(&mut Bounds)) -> Outcome {
    if let Some(body) = machine.native_mut::<Body>(owner(machine, value)) {
        change(&mut body.bounds);
    }
    Ok(Value::None)
}

pub fn set_pair(
    machine: &mut Machine,
    value: Value,
    parts: [BoxPart; 2],
    to: [Value; 2],
) -> Outcome {
    let bounds = own(machine, value)?;
    let across = acceptable(machine, &bounds, parts[0], to[0])?;
    let down = acceptable(machine, &bounds, parts[1], to[1])?;
    change(machine, value, |bounds| {
        bounds.set(0, parts[0], across);
        bounds.set(1, parts[1], down);
    })
}

/// The forms that need no Python: a rectangle, four numbers, or two pairs.
#[inline(always)]
fn plain_box(machine: &Machine, values: &[Value], whole: bool) -> Option<[Coordinate; 4]> {
    match *values {
        [only] => match body(machine, only) {
            // pygame does not take an Actor for a rectangle, and an Actor's `rect` wins over its box.
            Some(Body {
                surface: Some(_), ..
            }) if owner(machine, only) == only
                && (whole || machine.has_own_or_defined(only, Word::Rect.name())) =>
            {
                None
            }
            Some(body) => Some(body.bounds.numbers()),
            None => loose_box(machine, machine.sequence(only)?),
        },
        _ => loose_box(machine, values),
    }
}

fn loose_box(machine: &Machine, values: &[Value]) -> Option<[Coordinate; 4]> {
    match *values {
        [corner, size] => {
            let [x, y] = numbers(machine, machine.sequence(corner)?)?;
            let [width, height] = numbers(machine, machine.sequence(size)?)?;
            Some([x, y, width, height])
        }
        _ => numbers(machine, values),
    }
}

/// Reads anything that is "rect style", by pygame's rules or by Pygame Zero's.
#[inline(always)]
pub fn bounds(machine: &mut Machine, values: &[Value], whole: bool) -> Outcome<Bounds> {
    if let Some(numbers) = plain_box(machine, values, whole) {
        return Ok(Bounds::new(numbers, whole));
    }
    bounds_by_python(machine, values, whole)
}

fn bounds_by_python(machine: &mut Machine, values: &[Value], whole: bool) -> Outcome<Bounds> {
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

#[inline(always)]
fn reports_tests(machine: &Machine) -> bool {
    machine
        .state()
        .is_some_and(|state: &LibraryState| state.reports_tests)
}

fn report(machine: &mut Machine, own: &Bounds, other: [f64; 4], is_point: bool, hit: bool) {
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

fn collide_rect(machine: &mut Machine, args: &Args) -> Outcome {
    let own = own(machine, args[0])?;
    let other = match bounds(machine, &args[1..], own.whole) {
        Err(signal) if own.whole && matches!(*signal, Signal::New { .. }) => {
            return type_error("Invalid rect, all 4 fields must be numeric");
        }
        other => other?,
    };
    let hit = own.overlaps(&other);
    if reports_tests(machine) {
        report(
            machine,
            &own,
            other.numbers().map(Coordinate::float),
            false,
            hit,
        );
    }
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
    if reports_tests(machine) {
        report(machine, &own, [x, y, 0.0, 0.0], true, hit);
    }
    Ok(hit.into())
}
