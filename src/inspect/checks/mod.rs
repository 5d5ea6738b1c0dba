//! Checks are Python functions that play a game. They run on a machine of their own, which the game cannot reach.
//!
//! `lib/platlab.py` is what a check imports. `boxes`, `roles` and `trial` give it the lab. A [`Suite`] is the
//! course's checks in `stages/checks`, with a teacher's own, and an [`Examiner`] plays them on one program.

mod boxes;
mod examiner;
mod library;
mod roles;
mod suite;
mod trial;

pub use examiner::{Examiner, OUT_OF_TIME, Symptom, Verdict};
pub use suite::{Checkpoint, ChecksFile, Focus, Party, Suite};
