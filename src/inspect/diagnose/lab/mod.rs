//! Setting up experiments on a platformer whose names, keys and level are its own.

pub mod area;
pub mod cast;
mod handle;
mod places;
mod steering;
pub mod trial;

pub use places::{Lab, SLACK};
