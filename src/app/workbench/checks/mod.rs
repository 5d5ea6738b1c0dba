//! "Check my game": the checklist, its help, and the experiments that it plays.

pub mod checklist;
pub mod replay;
mod running;
