//! The feel lab's table and map.

mod map;
mod table;
mod theirs;

pub use map::map;
pub use table::panel;
