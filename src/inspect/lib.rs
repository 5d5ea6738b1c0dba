//! Any running program, questioned: `debugger` stops it and asks why, `lab` holds experiments on it, `checks`
//! runs the Python that judges those, `diagnose` finds its slips, and `why` answers a complaint. Both of those
//! use `search`.

pub mod checks;
mod coverage;
pub mod debugger;
pub mod diagnose;
pub mod lab;
mod outline;
mod search;
pub mod sources;
pub mod why;

#[cfg(test)]
use testing as _;
