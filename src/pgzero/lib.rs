//! Pygame Zero 1.2.1, for the interpreter in `python`.
//!
//! A [`ZeroGame`] plays a [`Program`] one frame at a time. It is plain data, so a snapshot is a clone.
//! `lib/` is the library as the program sees it, in Python that never shows in a traceback;
//! `native/` is its quick parts; `paint/` records drawing, and turns it into pixels on demand.

mod bounds;
mod computer;
mod game;
mod input;
mod keys;
mod library;
mod look;
mod native;
pub mod paint;
mod program;
pub mod sound;
mod spelling;
#[cfg(test)]
mod tests;

pub use computer::Computer;
pub use game::{Status, ZeroGame};
pub use input::{Click, Hold, InputEvent, InputScript};
pub use keys::KeyCode;
pub use library::LIBRARY;
pub use look::{ActorView, HOOKS, Watch, box_of, happenings_so_far, image_in};
pub use native::state::Happening;
pub use program::{Files, Program};

#[cfg(test)]
use testing as _;
