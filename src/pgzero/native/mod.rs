//! The parts of the library that are written in Rust, because games use them in every frame or
//! because they reach the game's own state. The Python in `../lib` builds on them.

pub mod actor;
pub mod arguments;
pub mod body;
pub mod boxes;
pub mod drawing;
pub mod host;
pub mod keyboard;
pub mod names;
pub mod screen;
pub mod state;
pub mod surface;
pub mod text;
pub mod transform;
pub mod vector;
pub mod voices;
