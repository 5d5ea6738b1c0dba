//! The methods of `int` and `float`.

use crate::data::value::Value;
use crate::machine::Builtin;

pub static INT: &[Builtin] = &[Builtin::method("bit_length", 0..=0, |machine, args| {
    Ok(Value::Int(
        machine
            .big_int(args[0])
            .map_or(0, |number| number.bits() as i64),
    ))
})];

pub static FLOAT: &[Builtin] = &[Builtin::method("is_integer", 0..=0, |machine, args| {
    Ok(Value::from(machine.float(args[0])?.fract() == 0.0))
})];
