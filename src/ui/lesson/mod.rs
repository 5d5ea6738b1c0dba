//! The lesson player, which plays challenges too.

mod card;
mod guide;
mod picker;
mod pictures;
mod toys;

pub use card::{card, words};
pub use guide::{Guide, Votes};
pub use picker::picker;
pub use pictures::picture;
