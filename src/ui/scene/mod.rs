//! The game's picture, with everything drawn over it.

mod actors;
mod camera;
mod canvas;
mod cover;
mod drag;
mod dungeon;
mod highlight;
mod labels;
mod leap;
mod learner;
mod marks;
mod overlays;
mod picture;
mod program;
mod quest;
mod run_view;
pub mod touch;

pub use actors::{level, player, sky};
pub use canvas::{Canvas, arrow_shapes};
pub use cover::Cover;
pub use dungeon::draw as dungeon;
pub use highlight::set_hovered_line;
pub use marks::{Marks, Speed, probe_dot, probe_sign};
pub use overlays::{grid, ranges};
pub use picture::{closes_in, draw, magnifier, show, show_in};
pub use program::{image, window as program_window};
pub use run_view::{RunView, WINDOW, size};
