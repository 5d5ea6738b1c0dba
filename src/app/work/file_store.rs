//! Pictures, sounds, data and earlier code. Each is stored once, by its content, and read when it is wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bundle::Bundle;

use super::{FILES, Id, Storage};

#[derive(Default)]
pub struct FileStore {
    /// None for one that the storage could not give.
    known: BTreeMap<Id, Option<Arc<[u8]>>>,
    asked: BTreeSet<Id>,
    /// Those that the storage may lack.
    pub(super) unsaved: BTreeSet<Id>,
    /// Those that were deleted from the storage, for as long as an undo may want them.
    spares: BTreeMap<Id, Arc<[u8]>>,
}

pub(super) fn name_of(id: Id) -> String {
    format!("{FILES}{id}")
}

/// A folder as one zip. Its id comes from what it holds, and not from how that is packed.
pub(super) fn zipped(folder: &Bundle) -> Result<(Id, Arc<[u8]>), String> {
    let contents = Vec::from_iter(
        folder
            .entries()
            .map(|(path, bytes)| (path, Id::of_bytes(bytes))),
    );
    Ok((
        Id::of(&("folder", contents)),
        bundle::zipped(folder.entries())?.into(),
    ))
}

impl FileStore {
    pub fn add_folder(&mut self, folder: &Bundle) -> Result<Id, String> {
        let (id, zip) = zipped(folder)?;
        self.add_as(id, zip);
        Ok(id)
    }

    /// Frees its memory, unless it is yet to be saved. It can be fetched again.
    pub fn let_go(&mut self, id: Id) {
        if !self.unsaved.contains(&id) {
            self.known.remove(&id);
        }
    }

    pub fn add(&mut self, bytes: Arc<[u8]>) -> Id {
        let id = Id::of_bytes(&bytes);
        self.add_as(id, bytes);
        id
    }

    pub fn add_as(&mut self, id: Id, bytes: Arc<[u8]>) {
        self.known.insert(id, Some(bytes));
        self.unsaved.insert(id);
    }

    /// Whether there is a spare, so that the storage's copy can go.
    pub(super) fn keep_spare(&mut self, id: Id) -> bool {
        self.spares
            .extend(self.get(id).cloned().map(|bytes| (id, bytes)));
        self.spares.contains_key(&id)
    }

    pub(super) fn restore_spare(&mut self, id: Id) {
        if let Some(bytes) = self.spares.get(&id).cloned() {
            self.add_as(id, bytes);
        }
    }

    pub(super) fn mark_unsaved(&mut self) {
        self.unsaved.extend(self.known.keys());
    }

    pub fn get(&self, id: Id) -> Option<&Arc<[u8]>> {
        self.known.get(&id)?.as_ref()
    }

    /// Asks for those that are not at hand. True once there is an answer for each.
    pub fn fetch(&mut self, storage: &dyn Storage, ids: impl IntoIterator<Item = Id>) -> bool {
        let mut has_all = true;
        for id in ids.into_iter().filter(|id| !self.known.contains_key(id)) {
            has_all = false;
            if self.asked.insert(id) {
                storage.fetch(&name_of(id));
            }
        }
        has_all
    }

    pub fn is_fetching(&self) -> bool {
        !self.asked.is_empty()
    }

    pub(super) fn receive(&mut self, id: Id, bytes: Option<Arc<[u8]>>) {
        if self.asked.remove(&id) {
            self.known.entry(id).or_insert(bytes);
        }
    }
}
