//! Finding the slip in a pupil's own program.
//!
//! `explore` plays any game until it crashes, and `suspects` reads it for lines that cannot do what
//! they seem to. For the course's game, `lab` finds the player, tiles and skeletons by what they
//! do, `checkpoints` plays experiments on them, and `repair` places a failure by finding a small
//! edit that cures it. A [`Check`] does all this in slices.

mod axis;
mod check;
mod checkpoints;
mod experiment;
mod explain;
mod explore;
mod findings;
mod goal;
mod judge;
mod lab;
mod meter;
mod repair;
mod report;
mod suspects;
#[cfg(test)]
mod tests;
mod verdict;

pub use check::Check;
pub use experiment::Experiment;
pub use explain::plain_words;
pub use goal::{CheckWords, Goal};
pub use report::{CheckMark, CheckRow, Finding, Kind, Report};
