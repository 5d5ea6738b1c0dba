//! "Check my game": the checklist, its help, and the experiments that it plays.

pub mod checklist;
mod goal;
pub mod replay;
mod running;

/// A few milliseconds of the interpreter's steps.
pub const SLICE: u64 = 2_000_000;
