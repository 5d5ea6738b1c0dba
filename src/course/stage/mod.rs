//! Stages, lessons and challenges: their file format, its checks and the built-in catalogue.

mod catalogue;
mod challenge;
pub mod claims;
mod code;
mod demo;
mod exercise;
pub mod folder;
mod goal;
mod lesson;
mod own_test;
mod patch;
mod plain;
pub mod print;
mod program_claims;
mod read;
mod shuffle;
mod slip;
#[cfg(test)]
mod tests;
mod turn;

pub use catalogue::{Catalogue, FIRST_STAGE};
pub use challenge::{Aim, Challenge, FixVerdict};
pub use code::{Code, Shelf};
pub use demo::{Demo, Overlay, Overlays};
pub use exercise::{Exercise, ExerciseRule, Parting, RunComparison, odd_one_out};
pub use goal::feature_names;
pub use lesson::{Home, Illustration, Lesson, Part, Question, Step, Task};
pub use own_test::ExerciseTest;
pub use patch::{Patch, parse_point, parse_setting};
pub use plain::Stage;
pub use read::{Loaded, Scrutiny};
pub use slip::SlipPlace;
pub use turn::Turn;
