//! Reads stage files, and lists every mistake with its line.

mod challenge;
mod demo;
mod fields;
mod file;
mod lesson;
mod line;
mod load;
mod patch;
mod program;
mod syntax;
mod teaching;
mod turn;

pub use load::{Loaded, Scrutiny};
