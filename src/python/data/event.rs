//! What an observer is told.

use super::code::Comparison;
use super::name::Name;
use super::value::{Ref, Value};

/// Something that holds a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// In the innermost call.
    Local(Name),
    /// A variable that an inner function shares.
    Shared(Name, Ref),
    Global {
        module: usize,
        name: Name,
    },
    Attribute(Value, Name),
    /// The container and the key.
    Item(Value, Value),
}

/// Only a program's own code gives events, except that a library's writes to attributes are told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observed<'a> {
    /// A statement, an `elif` or a loop's next round is about to run, on this line.
    Line(usize),
    /// A function has been called, and its parameters are set.
    Enter,
    /// A function is about to return this.
    Leave(Value),
    Read(Target, Value),
    /// Told just before the change.
    Write(Target, Value),
    Compare {
        how: Comparison,
        left: Value,
        right: Value,
        result: Value,
    },
    /// A value that decided a jump: all or part of the test of an `if` or a `while`.
    Test(bool),
    /// A `for` loop is about to take from this container, at this position.
    Take {
        source: Value,
        position: usize,
    },
    /// Told just before the call. A method's receiver is the first argument.
    Call {
        callee: Value,
        args: &'a [Value],
    },
    /// The value of a statement that is only an expression.
    Discard(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Go,
    /// Leave the machine as it is now, to be looked at.
    Stop,
}
