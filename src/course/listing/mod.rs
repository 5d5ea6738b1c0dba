//! The course's games as Python, their export, and reading the numbers in a pupil's file.

mod additions;
mod course;
pub mod export;
mod learnt;
mod lines;
pub mod notes;
mod read;
mod recovery;
mod template;
#[cfg(test)]
mod tests;
mod top_level;
mod upgrade;

pub use additions::{Addition, Typing};
pub use course::level_text;
pub use lines::{Line, LineId, Listing, Phase};
pub use read::PupilFile;
pub use upgrade::upgraded;
