//! The "My game" screen: the code at the left, the game at the right, and the sliders and the plot under it.

mod cards;
mod checks;
mod code;
mod dock;
mod line_card;
mod overlays;
mod picture;
mod screen;
mod values;
mod welcome;
mod why;

pub use screen::show;
