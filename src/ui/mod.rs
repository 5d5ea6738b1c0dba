//! The window. One file for each panel or overlay.

mod app;
mod centre;
mod code;
mod diagram;
mod dialogs;
mod feel;
mod files;
pub mod host;
mod icons;
mod inspector;
mod keys;
mod lesson;
mod maze_panels;
mod notice;
mod plot;
mod saving;
mod scene;
mod sliders;
mod switches;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod transport;
mod widgets;
mod window;
mod workshop;

use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use window::busiest_frame;
