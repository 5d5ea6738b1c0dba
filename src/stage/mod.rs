//! Stages, lessons and challenges: their file format, its checks and the built-in catalogue.

mod catalogue;
mod challenge;
pub mod claims;
mod demo;
mod fields;
mod file;
mod lesson;
mod patch;
pub mod print;
#[cfg(test)]
mod tests;

pub use catalogue::{Catalogue, FIRST_STAGE};
pub use challenge::{Challenge, Verdict};
pub use demo::{Demo, Overlay, Overlays};
pub use file::{Entry, Stage};
pub use lesson::{Lesson, Picture, Question, Step, Task};
pub use patch::{Patch, parse_point, parse_setting};
