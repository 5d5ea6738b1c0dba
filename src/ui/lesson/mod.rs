//! The lesson player, which plays challenges too.

mod card;
mod handles;
mod illustrations;
mod picker;
mod tasks;

pub use card::{card, words};
pub use illustrations::illustration;
pub use picker::picker;
