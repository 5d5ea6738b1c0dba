//! Reading numbers, places and colours as pygame does.

use smallvec::SmallVec;

use super::body::Body;
use super::vector::Vector;
use crate::bounds::Coordinate;
use crate::paint::{Colour, named_colour};
use python::{Args, Machine, Object, Outcome, Value, type_error, unsupported, value_error};

/// Sums of whole numbers up to this size cannot overflow, and compare exactly with floats.
const LARGEST_WHOLE: u64 = 1 << 52;

pub type Items = SmallVec<[Value; 4]>;

impl From<Coordinate> for Value {
    #[inline(always)]
    fn from(number: Coordinate) -> Self {
        match number {
            Coordinate::Whole(number) => Self::Int(number),
            Coordinate::Float(number) => number.into(),
        }
    }
}

#[inline(always)]
pub fn plain_number(value: Value) -> Option<Coordinate> {
    match value {
        Value::Float(number) => Some(Coordinate::Float(number.get())),
        Value::Int(number) if number.unsigned_abs() < LARGEST_WHOLE => {
            Some(Coordinate::Whole(number))
        }
        _ => Some(Coordinate::Whole(value.as_bool()?.into())),
    }
}

#[inline(always)]
pub fn number(machine: &Machine, value: Value) -> Option<Coordinate> {
    plain_number(machine.plain(value))
}

#[inline(always)]
pub fn numbers<const N: usize>(machine: &Machine, values: &[Value]) -> Option<[Coordinate; N]> {
    let values: &[Value; N] = values.try_into().ok()?;
    let mut numbers = [Coordinate::ZERO; N];
    for (held, &value) in numbers.iter_mut().zip(values) {
        *held = number(machine, value)?;
    }
    Some(numbers)
}

/// Calls one of the library's own functions that are written in Python.
pub fn call_library(
    machine: &mut Machine,
    module: &str,
    function: &str,
    args: &[Value],
) -> Outcome {
    let function = library_variable(machine, module, function)?;
    machine.call_now(function, Args::of(args))
}

pub fn library_variable(machine: &Machine, module: &str, name: &str) -> Outcome {
    let found = machine
        .find_module(module)
        .and_then(|module| machine.global(module, name));
    found.map_or_else(|| unsupported("a program that takes Pygame Zero apart"), Ok)
}

/// The items of a short list, tuple, Vector2, Color or the like. Anything else has none.
#[inline(always)]
pub fn items(machine: &mut Machine, value: Value) -> Outcome<Items> {
    let sequence = match machine.object(machine.plain(value)) {
        Some(Object::Instance(_)) if let Some(Vector(pair)) = machine.native(value) => {
            return Ok(Items::from_iter(pair.map(Value::from)));
        }
        Some(Object::Instance(_))
            if let Some(Body {
                bounds,
                surface: None,
            }) = machine.native(value) =>
        {
            return Ok(Items::from_buf(bounds.numbers().map(Value::from)));
        }
        Some(&Object::Range(range)) if range.len() <= 4 => {
            return Ok((0..4)
                .map_while(|at| range.get(at))
                .map(Value::Int)
                .collect());
        }
        Some(Object::Instance(_)) => call_library(machine, "_rect", "items_of", &[value])?,
        _ => value,
    };
    let few = |items: [Value; 4], count| Items::from_buf_and_len(items, count);
    Ok(match *machine.sequence(sequence).unwrap_or_default() {
        [a] => few([a; 4], 1),
        [a, b] => few([a, b, b, b], 2),
        [a, b, c] => few([a, b, c, c], 3),
        [a, b, c, d] => few([a, b, c, d], 4),
        _ => Items::new(),
    })
}

/// Two numbers, cut to whole pixels.
pub fn pair(machine: &mut Machine, value: Value) -> Outcome<Option<[i32; 2]>> {
    let items = items(machine, value)?;
    Ok(numbers(machine, &items).map(|pair| pair.map(Coordinate::pixel)))
}

pub fn pixel_pair(machine: &mut Machine, value: Value, complaint: &str) -> Outcome<[i32; 2]> {
    pair(machine, value)?.map_or_else(|| type_error(complaint), Ok)
}

pub fn colour(machine: &mut Machine, value: Value) -> Outcome<Colour> {
    const INVALID: &str = "invalid color argument";
    if let Some(name) = machine.text(value) {
        return named_colour(name).map_or_else(|| value_error("invalid color name"), Ok);
    }
    match machine.plain(value) {
        Value::Int(packed) => {
            return u32::try_from(packed)
                .map_or_else(|_| value_error(INVALID), |packed| Ok(packed.to_be_bytes()));
        }
        Value::Ref(_) => {}
        _ => return type_error(INVALID),
    }
    let mut parts = items(machine, value)?;
    if let [only] = parts[..] {
        parts = items(machine, only)?;
    }
    if parts.len() == 3 {
        parts.push(Value::Int(255));
    }
    match numbers::<4>(machine, &parts).map(|parts| parts.map(Coordinate::pixel)) {
        Some(parts) if parts.iter().all(|part| (0..256).contains(part)) => {
            Ok(parts.map(|part| part as u8))
        }
        _ => value_error(INVALID),
    }
}

pub fn tuple_of<T: Into<i64>, const N: usize>(machine: &mut Machine, numbers: [T; N]) -> Value {
    machine.new_tuple(numbers.map(|number| Value::Int(number.into())))
}
