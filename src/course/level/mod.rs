//! A pupil's own level: editing it, and checking it by playing it.

mod budget;
mod check;
mod draft;
mod field;
mod finding;
pub mod from_program;
mod homework;
pub mod patrol;
pub mod picture;
mod pit;
pub mod reach;
pub mod reading;
pub mod report;
#[cfg(test)]
mod tests;
pub mod tunnel;

pub use check::Review;
pub use draft::Draft;
pub use field::{Field, MOVEMENT, with_only};
pub use finding::{LevelFinding, LevelKind, LevelPart};
pub use homework::{LevelTask, Rule, has_given_platforms, highest_step};
pub use pit::PitRig;
