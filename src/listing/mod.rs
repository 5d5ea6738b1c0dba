//! The course's games as Python, their export, and reading the numbers in a pupil's file.

pub mod colours;
mod course;
mod evaluate;
pub mod export;
mod lines;
pub mod notes;
mod read;
mod template;
#[cfg(test)]
mod tests;
mod writes;

pub use course::level_text;
pub use lines::{Line, LineId, Listing, Phase};
pub use read::PupilFile;
