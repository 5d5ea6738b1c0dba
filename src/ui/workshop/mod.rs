//! The level workshop's editor and panels.

mod editor;
mod panels;

pub use editor::editor;
pub use panels::panels;
