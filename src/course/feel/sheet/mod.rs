//! The feel table as text: written for spreadsheets, and read as people save, type or paste it.

mod columns;
mod layout;
mod read;
mod write;

pub(super) use columns::PUPIL_COLUMNS;
pub use read::{Sheet, is_table, read};
pub(super) use write::cells;
pub use write::{guarded, write};
