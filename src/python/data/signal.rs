//! The ways in which an operation ends without a value.

use super::args::Args;
use super::name::Name;
use super::value::Value;

pub type Outcome<T = Value> = Result<T, Box<Signal>>;

#[derive(Debug)]
pub enum Signal {
    Raise(Value),
    /// A built-in exception that has not been made yet.
    New {
        class: &'static str,
        message: String,
    },
    /// The same, about a name that `owner` lacks. For a variable, `owner` is unbound.
    Missing {
        class: &'static str,
        message: String,
        owner: Value,
        name: Name,
    },
    /// The result is that of this call, which can then run without Rust's stack.
    Call {
        callee: Value,
        args: Args,
    },
    /// Finishes "platlab cannot run … yet". A program cannot catch this, or those below.
    Unsupported(String),
    Limit(Limit),
    /// An imported file does not compile. It is the file's name, the line, the class and the words.
    Syntax {
        file: String,
        line: usize,
        class: &'static str,
        message: String,
    },
    /// The observer has seen enough.
    Stop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    Memory,
    /// Any other, in a plain sentence.
    Other(String),
}

pub fn raise<T>(class: &'static str, message: impl Into<String>) -> Outcome<T> {
    Err(Box::new(Signal::New {
        class,
        message: message.into(),
    }))
}

pub fn type_error<T>(message: impl Into<String>) -> Outcome<T> {
    raise("TypeError", message)
}

pub fn value_error<T>(message: impl Into<String>) -> Outcome<T> {
    raise("ValueError", message)
}

pub fn unsupported<T>(what: impl Into<String>) -> Outcome<T> {
    Err(Box::new(Signal::Unsupported(what.into())))
}

pub fn over_limit<T>(limit: Limit) -> Outcome<T> {
    Err(Box::new(Signal::Limit(limit)))
}

/// For a builtin to return, as its last act.
pub fn call_instead(callee: Value, args: Args) -> Outcome {
    Err(Box::new(Signal::Call { callee, args }))
}
