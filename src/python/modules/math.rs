//! The functions of `math` that work on floats. `math.py` has the rest.

use std::f64::consts::PI;

use num_traits::{Signed, ToPrimitive};

use smallvec::SmallVec;

use crate::data::args::Args;
use crate::data::signal::{Outcome, raise, value_error};
use crate::data::value::Value;
use crate::machine::{Builtin, Machine};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("sin", 1..=1, |m, args| of_one(m, args, f64::sin)),
    Builtin::function("cos", 1..=1, |m, args| of_one(m, args, f64::cos)),
    Builtin::function("tan", 1..=1, |m, args| of_one(m, args, f64::tan)),
    Builtin::function("asin", 1..=1, |m, args| of_one(m, args, f64::asin)),
    Builtin::function("acos", 1..=1, |m, args| of_one(m, args, f64::acos)),
    Builtin::function("atan", 1..=1, |m, args| of_one(m, args, f64::atan)),
    Builtin::function("sinh", 1..=1, |m, args| of_one(m, args, f64::sinh)),
    Builtin::function("cosh", 1..=1, |m, args| of_one(m, args, f64::cosh)),
    Builtin::function("tanh", 1..=1, |m, args| of_one(m, args, f64::tanh)),
    Builtin::function("exp", 1..=1, |m, args| of_one(m, args, f64::exp)),
    Builtin::function("sqrt", 1..=1, |m, args| of_one(m, args, f64::sqrt)),
    Builtin::function("fabs", 1..=1, |m, args| of_one(m, args, f64::abs)),
    Builtin::function("atan2", 2..=2, |m, args| of_two(m, args, f64::atan2)),
    Builtin::function("copysign", 2..=2, |m, args| of_two(m, args, f64::copysign)),
    Builtin::function("fmod", 2..=2, |m, args| of_two(m, args, |a, b| a % b)),
    Builtin::function("pow", 2..=2, |m, args| of_two(m, args, f64::powf)),
    Builtin::function("radians", 1..=1, |m, args| {
        Ok((m.float(args[0])? * (PI / 180.0)).into())
    }),
    Builtin::function("degrees", 1..=1, |m, args| {
        Ok((m.float(args[0])? * (180.0 / PI)).into())
    }),
    Builtin::function("isnan", 1..=1, |m, args| {
        Ok(m.float(args[0])?.is_nan().into())
    }),
    Builtin::function("isinf", 1..=1, |m, args| {
        Ok(m.float(args[0])?.is_infinite().into())
    }),
    Builtin::function("isfinite", 1..=1, |m, args| {
        Ok(m.float(args[0])?.is_finite().into())
    }),
    Builtin::function("floor", 1..=1, |m, args| {
        to_whole(m, args[0], "__floor__", f64::floor)
    }),
    Builtin::function("ceil", 1..=1, |m, args| {
        to_whole(m, args[0], "__ceil__", f64::ceil)
    }),
    Builtin::function("trunc", 1..=1, |m, args| {
        to_whole(m, args[0], "__trunc__", f64::trunc)
    }),
    Builtin::function("log", 1..=2, log),
    Builtin::function("log2", 1..=1, |m, args| {
        Ok(logarithm(m, args[0], f64::log2)?.into())
    }),
    Builtin::function("log10", 1..=1, |m, args| {
        Ok(logarithm(m, args[0], f64::log10)?.into())
    }),
    Builtin::function("hypot", 0..=Builtin::ANY, hypot),
];

/// A result that is not a number, or is infinite, is an error unless an input was the same.
fn checked(result: f64, inputs: &[f64]) -> Outcome {
    let appeared = |is_odd: fn(f64) -> bool| is_odd(result) && !inputs.iter().copied().any(is_odd);
    if appeared(f64::is_nan) || appeared(f64::is_infinite) && inputs[0] == 0.0 {
        return value_error("math domain error");
    }
    if appeared(f64::is_infinite) {
        return raise("OverflowError", "math range error");
    }
    Ok(result.into())
}

fn of_one(machine: &mut Machine, args: &Args, function: fn(f64) -> f64) -> Outcome {
    let x = machine.float(args[0])?;
    checked(function(x), &[x])
}

fn of_two(machine: &mut Machine, args: &Args, function: fn(f64, f64) -> f64) -> Outcome {
    let x = machine.float(args[0])?;
    let y = machine.float(args[1])?;
    checked(function(x, y), &[x, y])
}

fn to_whole(
    machine: &mut Machine,
    value: Value,
    special: &'static str,
    round: fn(f64) -> f64,
) -> Outcome {
    if value.as_ref().is_some()
        && let Some(result) = machine.call_special(value, special, &[])?
    {
        return Ok(result);
    }
    if !matches!(value, Value::Float(_))
        && let Some(whole) = machine.as_index(value)?
    {
        return Ok(whole);
    }
    let rounded = round(machine.float(value)?);
    machine.truncate(rounded)
}

fn logarithm(machine: &mut Machine, value: Value, function: fn(f64) -> f64) -> Outcome<f64> {
    // An int too large for a float is a fraction times a power of two.
    if let Some(huge) = machine
        .big_int(value)
        .filter(|whole| whole.bits() > 1023 && whole.is_positive())
    {
        let bits = huge.bits();
        machine.reserve(bits as usize / 8)?;
        let fraction = (huge >> (bits - 64)).to_f64().unwrap_or_default() / 2f64.powi(64);
        return Ok(function(fraction) + function(2.0) * bits as f64);
    }
    match machine.float(value)? {
        ..=0.0 => value_error("math domain error"),
        number => Ok(function(number)),
    }
}

fn log(machine: &mut Machine, args: &Args) -> Outcome {
    let natural = logarithm(machine, args[0], f64::ln)?;
    match args
        .optional(1)
        .map(|base| logarithm(machine, base, f64::ln))
        .transpose()?
    {
        Some(0.0) => raise("ZeroDivisionError", "float division by zero"),
        base => Ok((natural / base.unwrap_or(1.0)).into()),
    }
}

/// CPython's is correctly rounded and the system's need not be, so this carries each rounding error.
fn hypot(machine: &mut Machine, args: &Args) -> Outcome {
    const EXPONENT_BITS: u64 = f64::INFINITY.to_bits();
    machine.spend(args.len())?;
    let sides: SmallVec<[f64; 3]> = args
        .iter()
        .map(|&side| machine.float(side))
        .collect::<Outcome<_>>()?;
    let longest = sides
        .iter()
        .fold(0.0, |longest, side| side.abs().max(longest));
    if longest.is_infinite() || longest == 0.0 && !sides.iter().any(|side| side.is_nan()) {
        return Ok(longest.into());
    }
    // A power of two changes no digit, and keeps the squares from overflowing.
    let scale = f64::from_bits(longest.max(f64::MIN_POSITIVE).to_bits() & EXPONENT_BITS);
    let mut sum = 0.0;
    let mut lost = 0.0;
    for side in sides.iter().map(|side| side / scale) {
        let square = side * side;
        let total = sum + square;
        lost += side.mul_add(side, -square) + (square.min(sum) - (total - square.max(sum)));
        sum = total;
    }
    let root = f64::sqrt(sum);
    let excess = (-root).mul_add(root, sum) + lost;
    Ok(((root + excess / (2.0 * root)) * scale).into())
}
