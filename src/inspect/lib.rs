//! Any running program, questioned: `debugger` stops it and asks why, and `diagnose` finds its slips.

mod coverage;
pub mod debugger;
pub mod diagnose;
mod outline;
mod sources;

#[cfg(test)]
use testing as _;
