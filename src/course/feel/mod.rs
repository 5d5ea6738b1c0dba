//! The feel table: its rows, their measurements, the feel map and the forms in which it is handed in.

mod map;
mod measure;
pub mod page;
pub mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub use map::{FeelMap, Shade};
pub use measure::{Column, FeelRig, Measures};
pub use table::{Feel, Table};
