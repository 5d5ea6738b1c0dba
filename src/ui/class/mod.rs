//! The Class screen.

mod grid;
mod screen;
mod side;

pub use screen::show;
