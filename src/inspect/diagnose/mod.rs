//! Finding the slip in a pupil's own program.
//!
//! `explore` plays any game until it crashes, and `suspects` reads it for lines that cannot do what
//! they seem to. `judge` plays the checks on it, and `placing` has `cure` look for a small edit that
//! cures each failure. A [`Check`] does all this in slices.

mod axis;
mod check;
mod cure;
mod explain;
mod explore;
mod findings;
mod goal;
mod judge;
mod library_calls;
mod news;
mod placing;
mod preview;
mod proving;
mod report;
mod suspects;
#[cfg(test)]
pub(crate) mod tests;

pub use crate::lab::Experiment;
pub use check::Check;
pub use explain::plain_words;
pub use goal::{CheckWords, Goal};
pub use proving::{PlantedSlip, Proving};
pub use report::{CheckMark, CheckRow, Finding, Kind, Report};
pub(crate) use suspects::suspect_lines;
