//! What the user keeps: the document, its history, saving it safely, and links to a moment.

mod attempt;
mod autosave;
mod changes;
mod document;
mod file;
mod history;
pub mod link;
mod merge;
mod place;
mod program;
mod record;
#[cfg(test)]
mod tests;
mod version_1;

pub use attempt::Attempt;
pub use autosave::{Alert, Autosave, Replace, Storage};
pub use changes::Changes;
pub use document::{Document, LEVEL_STAGE};
pub use file::{SavedVisit, Work};
pub use history::{History, UndoStep};
pub use place::{Bookmark, Place, Screen, Settings};
pub use program::{LinkedProgram, OwnCode, OwnFile};
pub use record::Record;
