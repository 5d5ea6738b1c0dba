//! Storage and dialogs, which differ between the desktop and the browser.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod memory;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use memory::Memory;

use crate::work::Shelf;

const ENDINGS: [&str; 5] = ["py", "csv", "tsv", "txt", "toml"];

pub struct Incoming {
    pub name: String,
    pub bytes: Result<Vec<u8>, String>,
    /// A watched file that has been saved again.
    pub again: bool,
}

#[derive(Clone)]
pub enum Outgoing {
    File(String, Vec<u8>),
    Folder(String, Vec<(String, Vec<u8>)>),
}

pub trait Host: Shelf {
    /// A number that another window is unlikely to pick.
    fn fresh_id(&self) -> u32;
    /// The chosen files come back through `arrivals`.
    fn ask_for_files(&self);
    fn take_dropped(&self, file: egui::DroppedFileHandle);
    fn arrivals(&self) -> Vec<Incoming>;
    /// Gives the place, or none if the user chose none. Never replaces a file unasked.
    fn deliver(&self, outgoing: &Outgoing, ask: bool) -> Result<Option<String>, String>;

    /// What goes before the `#` of a link.
    fn address(&self) -> String {
        String::new()
    }

    fn new_link(&self) -> Option<String> {
        None
    }

    fn set_fullscreen(&self, ctx: &egui::Context, on: bool) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(on));
    }

    /// Copies in both forms, so that a document takes it as a table. False if that cannot be done here.
    fn copy_table(&self, _html: &str, _text: &str) -> bool {
        false
    }

    fn can_copy(&self) -> bool {
        true
    }
}
