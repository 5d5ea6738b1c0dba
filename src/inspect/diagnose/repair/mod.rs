//! Placing a failed checkpoint, by finding a small edit that cures it. Such an edit is the proof.

mod arrange;
mod candidates;
mod edit;
mod insert;
mod oddities;
mod purpose;
mod rank;
mod replace;
mod sample;
mod search;
mod sense;
mod spectrum;
mod things;
mod vocabulary;

pub use search::{Repair, RepairSearch, TrialOutcome, WantedCure};
pub use spectrum::Spectrum;
