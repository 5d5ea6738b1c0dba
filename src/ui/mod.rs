//! The window. One file for each panel or overlay. A panel is handed what it shows, and adds to a list of commands.

mod about;
mod asides;
mod centre;
mod class;
mod code;
mod controls;
mod diagram;
mod dialogs;
mod feel;
pub mod host;
mod icons;
mod inspector;
mod keys;
mod layout;
mod learn;
mod lesson;
mod level;
mod maze_panels;
mod messages;
mod number_box;
mod panels;
mod pictures;
mod play;
mod plot;
mod scene;
mod sliders;
mod spare_letters;
mod switches;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod transport;
mod wall;
mod widgets;
mod window;
mod work;
mod workbench;

pub use window::Window;
