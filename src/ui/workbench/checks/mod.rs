//! "Check my game": the checklist under the game, and the experiment that a failed row plays.

mod help;
mod list;
mod proving;
mod replay;

pub use list::{button, show as list};
pub use replay::show as replay;
