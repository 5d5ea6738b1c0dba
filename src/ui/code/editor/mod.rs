//! An editor of Python, with colours, line numbers and a place for marks. It knows nothing of the app.

mod caret;
mod completing;
mod finding;
mod gutter;
mod page;
mod widget;

pub use caret::EDITOR_KEYS;
pub use gutter::EditorAction;
pub use widget::Editor;
