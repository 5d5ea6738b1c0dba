//! The built-in functions that make and change numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::data::args::Args;
use crate::data::code::Operator;
use crate::data::signal::{Outcome, raise, type_error, unsupported, value_error};
use crate::data::value::Value;
use crate::format::text_repr;
use crate::machine::Machine;
use crate::protocol::show::MOST_DIGITS;

/// The digits, if each underscore stands between two of them.
fn without_underscores(text: &str, is_digit: impl Fn(char) -> bool) -> Option<String> {
    let is_between =
        |(at, _)| text[..at].ends_with(&is_digit) && text[at + 1..].starts_with(&is_digit);
    text.match_indices('_')
        .all(is_between)
        .then(|| text.replace('_', ""))
}

fn parse_int(text: &str, base: u32) -> Option<BigInt> {
    let text = text.trim().to_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| {
            let digits = unsigned
                .strip_prefix(prefix)
                .filter(|_| base == radix || base == 0)?;
            Some((digits.strip_prefix('_').unwrap_or(digits), radix))
        });
    let (digits, radix) = prefixed.unwrap_or((unsigned, if base == 0 { 10 } else { base }));
    let digits = without_underscores(digits, |letter| letter.is_digit(radix))?;
    let size = BigInt::parse_bytes(digits.as_bytes(), radix)
        .filter(|_| digits.chars().all(|letter| letter.is_digit(radix)))?;
    let has_leading_zero =
        base == 0 && prefixed.is_none() && digits.starts_with('0') && !size.is_zero();
    (!has_leading_zero).then(|| if text.starts_with('-') { -size } else { size })
}

pub fn int(machine: &mut Machine, args: &Args) -> Outcome {
    let [value, base] = machine.bind("int", args, ["", "base"])?;
    let value = value.unwrap_or(Value::Int(0));
    let radix = base.map(|base| machine.int(base)).transpose()?;
    if let Some(text) = machine.text(value) {
        let radix @ (0 | 2..=36) = radix.unwrap_or(10) else {
            return value_error("int() base must be >= 2 and <= 36, or 0");
        };
        if text.len() > MOST_DIGITS
            || text
                .chars()
                .any(|letter| letter.is_numeric() && !letter.is_ascii())
        {
            return unsupported("int() of so many digits, or of another alphabet's");
        }
        return match parse_int(text, radix as u32) {
            Some(number) => machine
                .spend(text.len() * 4)
                .map(|()| machine.new_int(number)),
            None => value_error(format!(
                "invalid literal for int() with base {radix}: {}",
                text_repr(text)
            )),
        };
    }
    if radix.is_some() {
        return type_error("int() can't convert non-string with explicit base");
    }
    let converted = machine.call_special(value, "__int__", &[])?;
    match (machine.plain(value), converted) {
        (Value::Float(number), None) => machine.truncate(number.get()),
        _ => match (machine.as_index(converted.unwrap_or(value))?, converted) {
            (Some(number), _) => Ok(number),
            (None, Some(other)) => type_error(format!(
                "__int__ returned non-int (type {})",
                machine.type_name(other)
            )),
            (None, None) => type_error(format!(
                "int() argument must be a string, a bytes-like object or a real number, not '{}'",
                machine.type_name(value)
            )),
        },
    }
}

pub fn float(machine: &mut Machine, args: &Args) -> Outcome {
    let value = args.optional(0).unwrap_or(Value::Int(0));
    if let Some(text) = machine.text(value) {
        let digits = without_underscores(text.trim(), |letter| letter.is_ascii_digit());
        return match digits.and_then(|digits| digits.parse::<f64>().ok()) {
            Some(number) => machine.spend(text.len()).map(|()| Value::from(number)),
            None => value_error(format!(
                "could not convert string to float: {}",
                text_repr(text)
            )),
        };
    }
    if machine.number(machine.plain(value)).is_none() && !machine.has_special(value, "__float__") {
        return type_error(format!(
            "float() argument must be a string or a real number, not '{}'",
            machine.type_name(value)
        ));
    }
    machine.float(value).map(Value::from)
}

pub fn abs(machine: &mut Machine, args: &Args) -> Outcome {
    if let Some(result) = machine.call_special(args[0], "__abs__", &[])? {
        return Ok(result);
    }
    match machine.plain(args[0]) {
        Value::Float(number) => Ok(Value::from(number.get().abs())),
        Value::Int(number) if number != i64::MIN => Ok(Value::Int(number.abs())),
        other => match machine.big_int(other) {
            Some(number) => machine
                .spend(number.bits() as usize / 64)
                .map(|()| machine.new_int(number.abs())),
            None => type_error(format!(
                "bad operand type for abs(): '{}'",
                machine.type_name(args[0])
            )),
        },
    }
}

/// To the nearest multiple of a power of ten, and to the even one in a tie.
fn round_whole(number: &BigInt, zeros: u64, is_exact: bool) -> BigInt {
    if zeros > number.bits() {
        return BigInt::zero();
    }
    let unit = BigInt::from(10).pow(zeros as u32);
    let (units, rest) = number.abs().div_rem(&unit);
    let twice: BigInt = rest * 2;
    let rounds_up = twice > unit || twice == unit && (units.is_odd() || !is_exact);
    (units + u8::from(rounds_up)) * unit * number.signum()
}

fn round_float(machine: &mut Machine, number: f64, places: Option<i64>) -> Outcome {
    match places {
        None => machine.truncate(number.round_ties_even()),
        Some(places) if !number.is_finite() || places > 400 => Ok(number.into()),
        // Rust writes a float's exact decimal value, rounded as Python rounds it.
        Some(places @ 0..) => {
            let digits = format!("{number:.*}", places as usize);
            machine.spend(20 + 4 * digits.len())?;
            Ok(digits.parse().unwrap_or(number).into())
        }
        Some(places) => {
            let whole = machine.truncate(number)?;
            let whole = machine.big_int(whole).unwrap_or_default();
            let rounded = round_whole(&whole, places.unsigned_abs(), number.fract() == 0.0);
            let rounded = machine.new_int(rounded);
            Ok(machine.float(rounded)?.copysign(number).into())
        }
    }
}

pub fn round(machine: &mut Machine, args: &Args) -> Outcome {
    let [Some(value), places] = machine.bind("round", args, ["number", "ndigits"])? else {
        return type_error("round() missing required argument 'number' (pos 1)");
    };
    round_to(machine, value, places.filter(|places| !places.is_none()))
}

impl Machine {
    /// `round(value)`.
    #[inline]
    pub fn round(&mut self, value: Value) -> Outcome {
        round_to(self, value, None)
    }
}

#[inline]
fn round_to(machine: &mut Machine, value: Value, places: Option<Value>) -> Outcome {
    if let Some(result) = machine.call_special(value, "__round__", places.as_slice())? {
        return Ok(result);
    }
    let places = places.map(|places| machine.int(places)).transpose()?;
    match (machine.plain(value), places) {
        (whole @ Value::Int(_), None | Some(0..)) => Ok(whole),
        (Value::Float(number), _) => round_float(machine, number.get(), places),
        (_, places) => round_other(machine, value, places),
    }
}

fn round_other(machine: &mut Machine, value: Value, places: Option<i64>) -> Outcome {
    let Some(number) = machine.big_int(value) else {
        return type_error(format!(
            "type {} doesn't define __round__ method",
            machine.type_name(value)
        ));
    };
    machine.spend((number.bits() as usize / 64).pow(2))?;
    Ok(machine.new_int(round_whole(
        &number,
        places.unwrap_or(0).min(0).unsigned_abs(),
        true,
    )))
}

pub fn divmod(machine: &mut Machine, args: &Args) -> Outcome {
    if let Some(result) = machine.call_special(args[0], "__divmod__", &args[1..])? {
        return Ok(result);
    }
    let (a, b) = (machine.plain(args[0]), machine.plain(args[1]));
    if machine.number(a).is_none() || machine.number(b).is_none() {
        let (a, b) = (machine.type_name(a), machine.type_name(b));
        return type_error(format!(
            "unsupported operand type(s) for divmod(): '{a}' and '{b}'"
        ));
    }
    if b.as_number() == Some(0.0)
        && [a, b]
            .iter()
            .any(|number| matches!(number, Value::Float(_)))
    {
        return raise("ZeroDivisionError", "float divmod()");
    }
    let pair = [
        machine.binary(Operator::FloorDivide, a, b)?,
        machine.binary(Operator::Remainder, a, b)?,
    ];
    Ok(machine.new_tuple(pair))
}

pub fn pow(machine: &mut Machine, args: &Args) -> Outcome {
    let (base, exponent, modulus) = match machine.bind("pow", args, ["base", "exp", "mod"])? {
        [None, ..] => return type_error("pow() missing required argument 'base' (pos 1)"),
        [_, None, _] => return type_error("pow() missing required argument 'exp' (pos 2)"),
        [Some(base), Some(exponent), modulus] => (base, exponent, modulus.unwrap_or_default()),
    };
    if modulus.is_none() {
        return machine.binary(Operator::Power, base, exponent);
    }
    let [Some(base), Some(exponent), Some(modulus)] =
        [base, exponent, modulus].map(|number| machine.big_int(number))
    else {
        return type_error("pow() 3rd argument not allowed unless all arguments are integers");
    };
    if modulus.is_zero() {
        return value_error("pow() 3rd argument cannot be 0");
    }
    if exponent.is_negative() {
        return unsupported("pow() with a negative power and a modulus");
    }
    let words = modulus.bits().max(base.bits()) as usize / 64 + 1;
    machine.spend((words * words).saturating_mul(exponent.bits() as usize + 1))?;
    Ok(machine.new_int(base.modpow(&exponent, &modulus)))
}

pub fn chr(machine: &mut Machine, args: &Args) -> Outcome {
    let code @ 0..0x11_0000 = machine.int(args[0])? else {
        return value_error("chr() arg not in range(0x110000)");
    };
    char::from_u32(code as u32).map_or_else(
        || unsupported("half of a character"),
        |letter| Ok(machine.new_text(letter.to_string())),
    )
}

pub fn ord(machine: &mut Machine, args: &Args) -> Outcome {
    let Some(text) = machine.text(args[0]) else {
        return type_error(format!(
            "ord() expected string of length 1, but {} found",
            machine.type_name(args[0])
        ));
    };
    match text.parse::<char>() {
        Ok(letter) => Ok(Value::Int(u32::from(letter).into())),
        Err(_) => type_error(format!(
            "ord() expected a character, but string of length {} found",
            machine.length(args[0])?
        )),
    }
}

pub fn in_base(machine: &mut Machine, args: &Args, spec: &str) -> Outcome {
    let number = match machine.as_index(args[0])? {
        Some(number) => number,
        None => machine.int(args[0])?.into(),
    };
    machine
        .format(number, spec)
        .map(|text| machine.new_text(text))
}
