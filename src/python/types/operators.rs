//! Operators as methods, for a class that extends a built-in one and calls `super()`.

use crate::data::value::Value;
use crate::machine::Builtin;

pub static READING: &[Builtin] = &[
    Builtin::method("__len__", 0..=0, |machine, args| {
        machine.length(args[0]).map(Value::from)
    }),
    Builtin::method("__iter__", 0..=0, |machine, args| machine.iterate(args[0])),
    Builtin::method("__getitem__", 1..=1, |machine, args| {
        machine.item(args[0], args[1])
    }),
    Builtin::method("__contains__", 1..=1, |machine, args| {
        machine.contains(args[0], args[1]).map(Value::from)
    }),
];

pub static WRITING: &[Builtin] = &[
    Builtin::method("__setitem__", 2..=2, |machine, args| {
        machine.start_set_item(args[0], args[1], args[2])
    }),
    Builtin::method("__delitem__", 1..=1, |machine, args| {
        machine.delete_item(args[0], args[1]).map(|()| Value::None)
    }),
];

pub static SHOWING: &[Builtin] = &[
    Builtin::method("__repr__", 0..=0, |machine, args| {
        machine.repr(args[0]).map(|text| machine.new_text(text))
    }),
    Builtin::method("__str__", 0..=0, |machine, args| {
        machine.str(args[0]).map(|text| machine.new_text(text))
    }),
    Builtin::method("__hash__", 0..=0, |machine, args| {
        machine.hash(args[0]).map(Value::Int)
    }),
];
