//! An editor with its run, its questions and its checks. My game has one, and so has a lesson's turn or challenge.

mod asking;
mod challenge;
pub mod checks;
pub mod command;
mod dispatch;
mod files;
pub mod folder;
pub mod media;
mod running;
mod seen;
mod sight;
pub mod state;
pub mod view;
pub mod why;
mod writing;
