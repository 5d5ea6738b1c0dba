//! "That's wrong": pointing at a thing, and the answers.

mod answers;
mod panel;
mod pointing;

pub use answers::cards;
pub use panel::{button, show as panel};
pub use pointing::point;
