//! "That's wrong" and "It worked before": what the pupil has asked about their run, and the answers.

mod answering;
mod asking;
pub mod state;
mod versions;
