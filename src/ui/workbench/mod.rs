//! The "My game" screen: the code at the left, the game at the right, and the sliders and the plot under it.

mod cards;
mod checks;
mod code;
mod dock;
mod folder;
pub mod given;
mod line_card;
mod overlays;
mod picture;
mod question;
mod screen;
mod subrect;
mod values;
mod welcome;
mod why;

pub use screen::show;
