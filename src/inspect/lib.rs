//! Any running program, questioned: `debugger` stops it and asks why, `lab` holds experiments on it, `checks`
//! runs the Python that judges those, and `diagnose` finds its slips.

pub mod checks;
mod coverage;
pub mod debugger;
pub mod diagnose;
pub mod lab;
mod outline;
mod sources;

#[cfg(test)]
use testing as _;
