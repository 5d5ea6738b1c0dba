//! What the user keeps: the work file, saving it safely, and links to a moment.

mod autosave;
mod file;
pub mod link;
#[cfg(test)]
mod tests;

pub use autosave::{Autosave, Change, Shelf};
pub use file::{Mode, Place, Work};
