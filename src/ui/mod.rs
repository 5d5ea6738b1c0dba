//! The window. One file for each panel or overlay. A panel reads the app, and adds to a list of commands.

mod about;
mod asides;
mod centre;
mod checks;
mod class;
mod code;
mod controls;
mod diagram;
mod dialogs;
mod editor;
mod feel;
pub mod host;
mod icons;
mod inspector;
mod keys;
mod layout;
mod learn;
mod lesson;
mod maze_panels;
mod messages;
mod my_game;
mod number_box;
mod panels;
mod plot;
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

pub use window::Window;
