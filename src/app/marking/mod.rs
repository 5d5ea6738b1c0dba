//! Marking a class: whose files are whose, a mark for each pupil, and what comes out of the marks.

mod class;
mod feel;
mod hand_in;
mod homework;
mod job;
mod level;
mod mark;
pub mod markbook;
mod marker;
mod names;
mod owners;
pub mod reteach;
mod roll;
mod services;
pub mod slips;
mod stage;
#[cfg(test)]
mod tests;
pub mod thumbnail;

pub use class::{Class, PupilRow};
pub use homework::Homework;
pub use job::Job;
pub use mark::{Mark, MarkCell, MarkResult, Remark};
pub use marker::{InSlices, Marker, Pile};
pub use owners::Form;
pub use roll::Roll;
