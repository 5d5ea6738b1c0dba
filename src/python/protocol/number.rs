//! Arithmetic on ints of any size and on floats.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use crate::data::code::Operator;
use crate::data::object::Object;
use crate::data::signal::{Limit, Outcome, over_limit, raise, unsupported, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

const MOST_BITS: u64 = 1_000_000;
const MOST_EXACT: i64 = 1 << 53;
const LEAST_EXACT: i64 = -MOST_EXACT;

pub enum Number {
    Small(i64),
    Big(BigInt),
    Float(f64),
}

impl Number {
    /// Its size, for paying.
    pub fn words(&self) -> usize {
        match self {
            Self::Big(number) => number.bits() as usize / 64 + 1,
            _ => 0,
        }
    }

    fn whole(&self) -> Option<BigInt> {
        match self {
            Self::Small(number) => Some((*number).into()),
            Self::Big(number) => Some(number.clone()),
            Self::Float(_) => None,
        }
    }

    /// Exact, even between a float and an int that no float equals.
    pub fn order(left: &Self, right: &Self) -> Option<Ordering> {
        match (left, right) {
            (Self::Small(a), Self::Small(b)) => Some(a.cmp(b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            (Self::Float(_), _) => Self::order(right, left).map(Ordering::reverse),
            (_, Self::Float(b)) => match BigInt::from_f64(b.trunc()) {
                Some(whole) => Some(left.whole()?.cmp(&whole).then(0.0.partial_cmp(&b.fract())?)),
                None => 0.0.partial_cmp(b),
            },
            _ => Some(left.whole()?.cmp(&right.whole()?)),
        }
    }
}

fn by_zero<T>(message: &str) -> Outcome<T> {
    raise("ZeroDivisionError", message)
}

/// Python's `//` and `%`: the remainder has the divisor's sign.
fn float_divmod(a: f64, b: f64) -> (f64, f64) {
    let mut remainder = a % b;
    let mut quotient = (a - remainder) / b;
    if remainder == 0.0 {
        remainder = 0.0_f64.copysign(b);
    } else if (b < 0.0) != (remainder < 0.0) {
        remainder += b;
        quotient -= 1.0;
    }
    let floor = match quotient.floor() {
        _ if quotient == 0.0 => 0.0_f64.copysign(a / b),
        floor if quotient - floor > 0.5 => floor + 1.0,
        floor => floor,
    };
    (floor, remainder)
}

fn float_power(base: f64, exponent: f64) -> Outcome<f64> {
    let are_finite = base.is_finite() && exponent.is_finite();
    match base.powf(exponent) {
        _ if base == 0.0 && exponent < 0.0 && are_finite => {
            by_zero("0.0 cannot be raised to a negative power")
        }
        power if are_finite && power.is_nan() => unsupported("complex numbers"),
        power if are_finite && power.is_infinite() => {
            raise("OverflowError", "(34, 'Numerical result out of range')")
        }
        power => Ok(power),
    }
}

/// None for a power, for an error, and for what floats cannot do.
#[inline(always)]
fn float_operation(operator: Operator, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b != 0.0 => a / b,
        Operator::FloorDivide if b != 0.0 => float_divmod(a, b).0,
        Operator::Remainder if b != 0.0 => float_divmod(a, b).1,
        _ => return None,
    })
}

fn any_float_operation(operator: Operator, a: f64, b: f64) -> Outcome<Option<f64>> {
    match (float_operation(operator, a, b), operator) {
        (None, Operator::Divide) => by_zero("float division by zero"),
        (None, Operator::FloorDivide) => by_zero("float floor division by zero"),
        (None, Operator::Remainder) => by_zero("float modulo"),
        (None, Operator::Power) => float_power(a, b).map(Some),
        (result, _) => Ok(result),
    }
}

/// None where it takes big ints or floats, or is an error.
#[inline(always)]
fn small_operation(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        _ => rarer_small_operation(operator, a, b),
    }
}

fn rarer_small_operation(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::FloorDivide => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
        Operator::Remainder => a.checked_rem(b).map(|_| a.mod_floor(&b)),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::ShiftRight => a.checked_shr(b.try_into().ok()?),
        Operator::And => Some(a & b),
        Operator::Or => Some(a | b),
        Operator::Xor => Some(a ^ b),
        _ => None,
    }
}

/// A float, or an int that a float holds exactly.
#[inline(always)]
fn exact_float(value: Value) -> Option<f64> {
    match value {
        Value::Float(number) => Some(number.get()),
        Value::Int(number @ LEAST_EXACT..=MOST_EXACT) => Some(number as f64),
        _ => None,
    }
}

/// The result for everyday numbers, unless it is large or an error.
#[inline(always)]
pub fn evident_operation(operator: Operator, left: Value, right: Value) -> Option<Value> {
    match (left, right) {
        (Value::Int(a), Value::Int(b)) if operator != Operator::Divide => {
            small_operation(operator, a, b).map(Value::Int)
        }
        _ => float_operation(operator, exact_float(left)?, exact_float(right)?).map(Value::from),
    }
}

/// Rounded once, as if the division were exact.
fn true_quotient(a: &BigInt, b: &BigInt) -> Outcome<f64> {
    let shift = 60 + b.bits() as i64 - a.bits() as i64;
    let (top, bottom) = (a.abs() << shift.max(0), b.abs() << (-shift).max(0));
    let (quotient, remainder) = top.div_rem(&bottom);
    let odd_if_inexact = quotient.to_u64().unwrap_or(0) | u64::from(!remainder.is_zero());
    let half = (-shift / 2).clamp(-1000, 1000) as i32;
    let other_half = (-shift - i64::from(half)).clamp(-1000, 1000) as i32;
    let size = odd_if_inexact as f64 * 2.0_f64.powi(half) * 2.0_f64.powi(other_half);
    if size.is_infinite() {
        return raise(
            "OverflowError",
            "integer division result too large for a float",
        );
    }
    Ok(if a.is_negative() != b.is_negative() {
        -size
    } else {
        size
    })
}

fn check_bits(bits: Option<u64>) -> Outcome<()> {
    match bits {
        Some(..=MOST_BITS) => Ok(()),
        _ => over_limit(Limit::Other(
            "This makes a number far too big: over 300,000 digits.".into(),
        )),
    }
}

impl Machine {
    pub(crate) fn number(&self, value: Value) -> Option<Number> {
        Some(match value {
            Value::Int(number) => Number::Small(number),
            Value::False => Number::Small(0),
            Value::True => Number::Small(1),
            Value::Float(number) => Number::Float(number.get()),
            _ => match self.object(value)? {
                Object::BigInt(number) => Number::Big(number.clone()),
                _ => return None,
            },
        })
    }

    /// None unless both are numbers that have this operation.
    pub(super) fn number_operation(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Outcome<Option<Value>> {
        let (Some(a), Some(b)) = (self.number(left), self.number(right)) else {
            return Ok(None);
        };
        if let (Number::Small(a), Number::Small(b)) = (&a, &b)
            && let Some(result) = small_operation(operator, *a, *b)
        {
            let is_logic = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
            let stays_bool = is_logic
                && matches!(
                    (left, right),
                    (Value::False | Value::True, Value::False | Value::True)
                );
            return Ok(Some(if stays_bool {
                Value::from(result != 0)
            } else {
                Value::Int(result)
            }));
        }
        let has_float = matches!((&a, &b), (Number::Float(_), _) | (_, Number::Float(_)));
        if !has_float
            && let (Some(a), Some(b)) = (a.whole(), b.whole())
            && !(operator == Operator::Power && b.is_negative())
        {
            return self.big_operation(operator, &a, &b);
        }
        let result = any_float_operation(operator, self.float(left)?, self.float(right)?)?;
        Ok(result.map(Value::from))
    }

    fn big_operation(
        &mut self,
        operator: Operator,
        a: &BigInt,
        b: &BigInt,
    ) -> Outcome<Option<Value>> {
        let words = |bits: u64| bits as usize / 64 + 1;
        let is_long_work = matches!(
            operator,
            Operator::Multiply | Operator::FloorDivide | Operator::Remainder
        );
        let (long, short) = (words(a.bits().max(b.bits())), words(a.bits().min(b.bits())));
        self.spend(10 + long + if is_long_work { long * short / 16 } else { 0 })?;
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => check_bits(Some(a.bits() + b.bits())).map(|()| a * b)?,
            Operator::Divide if b.is_zero() => return by_zero("division by zero"),
            Operator::FloorDivide if b.is_zero() => {
                return by_zero("integer division or modulo by zero");
            }
            Operator::Remainder if b.is_zero() => return by_zero("integer modulo by zero"),
            Operator::Divide => return Ok(Some(Value::from(true_quotient(a, b)?))),
            Operator::FloorDivide => a.div_floor(b),
            Operator::Remainder => a.mod_floor(b),
            Operator::Power if a.bits() <= 1 => a.pow(if b.is_zero() {
                0
            } else {
                1 + u32::from(b.is_even())
            }),
            Operator::Power => {
                let bits = b
                    .to_u64()
                    .and_then(|exponent| exponent.checked_mul(a.bits() - 1));
                check_bits(bits)?;
                self.spend(words(bits.unwrap_or(0)).pow(2) / 16)?;
                a.pow(b.to_u32().unwrap_or(0))
            }
            Operator::ShiftLeft | Operator::ShiftRight if b.is_negative() => {
                return value_error("negative shift count");
            }
            Operator::ShiftLeft if a.is_zero() => BigInt::zero(),
            Operator::ShiftLeft => {
                check_bits(b.to_u64().and_then(|shift| shift.checked_add(a.bits())))?;
                self.spend(words(b.to_u64().unwrap_or(0)))?;
                a << b.to_u64().unwrap_or(0)
            }
            Operator::ShiftRight => a >> b.to_u64().unwrap_or(u64::MAX).min(a.bits()),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::MatrixMultiply => return Ok(None),
        };
        Ok(Some(self.new_int(result)))
    }

    /// `int()` of a float.
    pub fn truncate(&mut self, number: f64) -> Outcome {
        if number.abs() < 1e18 {
            return Ok(Value::Int(number as i64));
        }
        match BigInt::from_f64(number) {
            Some(whole) => Ok(self.new_int(whole)),
            None if number.is_nan() => value_error("cannot convert float NaN to integer"),
            None => raise("OverflowError", "cannot convert float infinity to integer"),
        }
    }
}
