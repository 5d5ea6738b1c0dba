//! "Check my game": the checklist, its help, and the experiments that it plays.

pub(super) mod checklist;
pub(super) mod replay;
mod running;
