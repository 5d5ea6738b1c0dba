//! Edits that put back a missing line.

mod calls;
mod functions;
mod gaps;
mod headers;
mod inserter;
mod moves;
mod placings;
mod resets;
mod scope;
mod twins;

pub use inserter::Inserter;
