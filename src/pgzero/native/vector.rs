//! The module `_vector`: the numbers inside a Vector2, and the sums that games do with it in every frame.

use super::arguments::library_variable;
use super::names::Word;
use super::state::state;
use python::{
    Args, Builtin, Machine, Name, Native, Object, Outcome, Value, raise, type_error, value_error,
};

const EPSILON: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Vector(pub [f64; 2]);

impl Native for Vector {
    fn get(&self, name: Name) -> Option<Value> {
        const { assert!(Word::X as usize == 0 && Word::Y as usize == 1) };
        self.0.get(name.index()).map(|&number| number.into())
    }

    fn set(&mut self, name: Name, value: Value) -> bool {
        let change = self.0.get_mut(name.index()).zip(value.as_number());
        change.map(|(held, number)| *held = number).is_some()
    }
}

pub static FUNCTIONS: &[Builtin] = &[
    // `__init__` and `update`, by the name that its errors should have.
    Builtin::method("Vector2", 0..=2, update).with_keywords(),
    Builtin::function("pair", 1..=1, |machine, args| {
        Ok(pair(machine, args[0])?
            .map_or(Value::None, |pair| machine.new_tuple(pair.map(Value::from))))
    }),
    Builtin::method("add", 1..=1, |machine, args| {
        combine(machine, args, |own, other| own + other)
    }),
    Builtin::method("subtract", 1..=1, |machine, args| {
        combine(machine, args, |own, other| own - other)
    }),
    Builtin::method("subtract_from", 1..=1, |machine, args| {
        combine(machine, args, |own, other| other - own)
    }),
    Builtin::method("multiply", 1..=1, |machine, args| {
        let own = own(machine, args[0])?;
        match (real(machine, args[1])?, pair(machine, args[1])?) {
            (Some(factor), _) => make(machine, own.map(|part| part * factor)),
            (_, Some(other)) => Ok((0.0 + own[0] * other[0] + own[1] * other[1]).into()),
            _ => Ok(Value::NotImplemented),
        }
    }),
    Builtin::method("divide", 1..=1, |machine, args| {
        let own = own(machine, args[0])?;
        match real(machine, args[1])? {
            Some(0.0) => raise("ZeroDivisionError", "division by zero"),
            Some(divisor) => make(machine, own.map(|part| part * (1.0 / divisor))),
            None => Ok(Value::NotImplemented),
        }
    }),
    Builtin::method("equals", 1..=1, |machine, args| {
        let own = own(machine, args[0])?;
        let is_near =
            |other: [f64; 2]| (0..2).all(|axis| (own[axis] - other[axis]).abs() < EPSILON);
        Ok(pair(machine, args[1])?.is_some_and(is_near).into())
    }),
    Builtin::method("length_squared", 0..=0, |machine, args| {
        Ok(squared(own(machine, args[0])?).into())
    }),
    Builtin::method("length", 0..=0, |machine, args| {
        Ok(squared(own(machine, args[0])?).sqrt().into())
    }),
    Builtin::method("distance_squared_to", 1..=1, |machine, args| {
        gap_squared(machine, args).map(Value::from)
    }),
    Builtin::method("distance_to", 1..=1, |machine, args| {
        Ok(gap_squared(machine, args)?.sqrt().into())
    }),
];

/// None for anything but an int or a float.
#[inline(always)]
fn real(machine: &mut Machine, value: Value) -> Outcome<Option<f64>> {
    let plain = machine.plain(value);
    match machine.object(plain) {
        Some(Object::BigInt(_)) => machine.float(plain).map(Some),
        _ => Ok(plain.as_number()),
    }
}

/// The two numbers of anything that pygame takes for a vector.
#[inline(always)]
fn pair(machine: &mut Machine, value: Value) -> Outcome<Option<[f64; 2]>> {
    if let Some(&Vector(pair)) = machine.native(value) {
        return Ok(Some(pair));
    }
    match machine.sequence(value) {
        Some(&[x, y]) => Ok(real(machine, x)?.zip(real(machine, y)?).map(Into::into)),
        _ => Ok(None),
    }
}

fn own(machine: &Machine, value: Value) -> Outcome<[f64; 2]> {
    machine.native(value).map_or_else(
        || type_error("a Vector2 is needed"),
        |&Vector(pair)| Ok(pair),
    )
}

fn make(machine: &mut Machine, pair: [f64; 2]) -> Outcome {
    if state(machine).vector_class.is_none() {
        state(machine).vector_class = library_variable(machine, "pygame.math", "Vector2")?;
    }
    let class = state(machine).vector_class;
    machine.new_instance(class, Some(Box::new(Vector(pair))))
}

fn update(machine: &mut Machine, args: &Args) -> Outcome {
    let [_, x, y] = machine.bind("Vector2", args, ["", "x", "y"])?;
    let x = x.unwrap_or(Value::Int(0));
    let found = match y.filter(|y| !y.is_none()) {
        Some(y) => real(machine, x)?.zip(real(machine, y)?).map(Into::into),
        None => pair(machine, x)?.or(real(machine, x)?.map(|both| [both; 2])),
    };
    let Some(pair) = found else {
        return value_error(
            "Vector2 must be initialized with 2 real numbers or a sequence of 2 real numbers",
        );
    };
    match machine.native_mut(args[0]) {
        Some(Vector(held)) => *held = pair,
        None => machine.set_native(args[0], Vector(pair))?,
    }
    Ok(Value::None)
}

fn combine(machine: &mut Machine, args: &Args, sum: impl Fn(f64, f64) -> f64) -> Outcome {
    let own = own(machine, args[0])?;
    match pair(machine, args[1])? {
        Some(other) => make(machine, [0, 1].map(|axis| sum(own[axis], other[axis]))),
        None => Ok(Value::NotImplemented),
    }
}

fn squared([x, y]: [f64; 2]) -> f64 {
    x * x + y * y
}

fn gap_squared(machine: &mut Machine, args: &Args) -> Outcome<f64> {
    let own = own(machine, args[0])?;
    let other = pair(machine, args[1])?.map_or_else(|| type_error("Expected a vector."), Ok)?;
    Ok(squared([own[0] - other[0], own[1] - other[1]]))
}
