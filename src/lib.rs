//! platlab: stop time in a Pygame Zero platformer, and see why it does what it does.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod embedded;
pub mod ui;

#[cfg(test)]
use testing as _;
