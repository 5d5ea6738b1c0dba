//! A value that a name was seen to hold, and what sort of thing it is.

use pgzero::box_of;
use python::{Machine, Object, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Number,
    Flag,
    Pair,
    List,
    /// An Actor or a Rect.
    Body,
    Object,
    Other,
    /// It may be anything.
    Unknown,
}

/// A value, with its sort, which outlives it.
#[derive(Clone, Copy, PartialEq)]
pub struct Sample {
    pub value: Value,
    pub sort: Sort,
}

pub const UNKNOWN: Sample = Sample {
    value: Value::None,
    sort: Sort::Unknown,
};

impl Sample {
    pub fn of(machine: &Machine, value: Value) -> Self {
        let is_number = |item: &Value| item.as_number().is_some();
        let sort = match (value, machine.object(value)) {
            (Value::None, _) => Sort::Unknown,
            (Value::Bool(_), _) => Sort::Flag,
            (Value::Int(_) | Value::Float(_), _) => Sort::Number,
            (_, Some(Object::List(items) | Object::Tuple(items))) => {
                match items.len() == 2 && items.iter().all(is_number) {
                    true => Sort::Pair,
                    false => Sort::List,
                }
            }
            _ if box_of(machine, value).is_some() => Sort::Body,
            (_, Some(Object::Instance(_))) => Sort::Object,
            _ => Sort::Other,
        };
        Self { value, sort }
    }
}
