//! The Class screen.

pub mod dialogs;
mod grid;
mod parts;
mod progress;
mod pupils;
mod questions;
mod review;
mod scoring;
mod screen;
mod side;

pub use screen::show;
