//! Placing a failed checkpoint, by finding a small edit that cures it. Such an edit is the proof.

mod arrange;
mod candidates;
mod coverage;
mod edit;
mod insert;
mod oddities;
mod purpose;
mod rank;
mod replace;
mod sample;
mod search;
mod sense;
mod things;
mod vocabulary;

pub use coverage::Coverage;
pub use search::{Outcome, Repair, Search, Wanted};
