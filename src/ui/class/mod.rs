//! The Class screen.

mod grid;
mod pictures;
mod screen;
mod side;

pub use screen::show;
