//! What is kept of pupils' programs besides their text, whichever screen edits them.

use std::collections::BTreeMap;
use std::rc::Rc;

use bundle::Bundle;
use python::Folder;

use super::Desk;
use crate::Start;
use crate::work::OwnFile;

/// The files that came with a program.
pub struct Kit {
    /// All that was opened, and where on this computer that is.
    pub opened: Bundle,
    pub opened_home: Option<String>,
    pub main: String,
    /// What the program may read.
    pub folder: Rc<dyn Folder>,
    /// What each of its Python files held when it was last read or saved.
    pub on_disk: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Shelf {
    /// By the program's id.
    pub kits: BTreeMap<u32, Kit>,
    /// What to show once the program with this id has started.
    pub start: Option<(u32, Start)>,
}

impl Desk {
    /// An undo takes the text back, but not what is known to be on disk.
    pub(crate) fn recall_disk(&mut self) {
        let mut document = self.document().clone();
        let Some(program) = &mut document.program else {
            return;
        };
        let Some(kit) = self.shelf.kits.get(&program.id) else {
            return;
        };
        for (name, file) in &mut program.files {
            if let Some(on_disk) = kit.on_disk.get(name) {
                *file = OwnFile::new(&file.text, on_disk);
            }
        }
        self.work.history_mut().amend(document);
    }
}
