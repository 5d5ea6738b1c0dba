//! The Python side: the listing, its export, and reading a pupil's `platformer.py`.

pub mod colours;
mod dungeon;
mod evaluate;
pub mod export;
mod listing;
pub mod notes;
mod patrol;
mod platformer;
mod quest;
mod read;
#[cfg(test)]
mod tests;
mod writes;

pub use listing::{Line, Listing, Phase};
pub use platformer::level_text;
pub use read::PupilFile;
