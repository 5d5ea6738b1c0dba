//! The course: its games in Rust and in Python, their timeline, and its stages, levels and tables.

pub mod art;
pub mod exam;
pub mod feel;
pub mod learn;
pub mod level;
pub mod listing;
pub mod sim;
pub mod stage;
pub mod timeline;

#[cfg(test)]
use testing as _;
