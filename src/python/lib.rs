//! An interpreter for beginners' Python, with CPython 3.11's results. It knows no game.
//!
//! A [`Machine`] is plain data, so a snapshot is a clone. `compile` turns source into `Op`s and
//! `Step`s, `run` executes them, `protocol` says what operators and attributes mean, and `types`,
//! `builtins` and `modules` are what a program finds ready. A [`Library`] adds more modules.
//!
//! A host uses `host.rs` and `inspect.rs`. A [`Builtin`] uses `access.rs`, `budget.rs` and
//! `protocol`, and keeps three rules:
//!
//! - Each loop pays with `spend`, and each large allocation asks `reserve` first.
//! - What platlab lacks is `unsupported`, never an exception.
//! - Slow or endless Python belongs in a module's hidden source, or behind `call_instead` or
//!   `Builtin::draining`. `call_now` works too, but cannot be paused or collect garbage.
//!
//! Garbage is collected only between instructions, so a builtin may hold values freely.

mod access;
mod boot;
mod budget;
mod builtins;
#[cfg(test)]
mod cases;
mod compile;
mod data;
mod fault;
mod format;
mod host;
mod inspect;
mod machine;
mod modules;
mod protocol;
mod run;
mod syntax;
pub mod tokens;
mod types;

pub use data::args::Args;
pub use data::code::{Comparison, Operator, Site};
pub use data::event::{Flow, Observed, Target};
pub use data::name::Name;
pub use data::native::Native;
pub use data::object::Object;
pub use data::signal::{
    Limit, Outcome, Signal, call_instead, over_limit, raise, type_error, unsupported, value_error,
};
pub use data::value::{Ref, Value};
pub use fault::{Fault, FaultKind};
pub use host::Progress;
pub use machine::{
    Builtin, Folder, Library, Machine, ModuleSpec, NoFolder, Observer, Printed, Reply,
};
pub use syntax::{
    MOST_SOURCE_BYTES, SyntaxError, SyntaxKind, check_source_size, line_that_needs_3_12, parse,
};
