//! The lesson player, which plays challenges too.

mod card;
mod handles;
mod illustrations;
mod picker;
mod plan;
mod screen;
mod tasks;
mod your_turn;

pub use screen::show;
