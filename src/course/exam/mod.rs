//! Judging a pupil's edit of a challenge.

mod constants;
mod hearing;
mod judging;
mod pointing;
#[cfg(test)]
mod tests;

pub use judging::Exam;
