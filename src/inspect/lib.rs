//! Any running program, questioned: `debugger` stops it and asks why, and `diagnose` finds its slips.

pub mod debugger;
pub mod diagnose;

#[cfg(test)]
use testing as _;
