//! What every layer shares. It knows neither Python nor any game.

pub mod built_in;
pub mod diff;
pub mod input;
pub mod names;
pub mod numbers;
pub mod page;
pub mod prose;
pub mod text;
