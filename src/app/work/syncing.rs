//! Saves what has changed, and takes in what other windows have saved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::file_store::name_of;
use super::item::Item;
use super::lineage::{Revision, VERSION};
use super::{Alert, Batch, FILES, Id, MyWork, News, Parcel, Standing, Storage, is_old_file};

#[derive(Default)]
pub struct Syncing {
    window: u32,
    era: u64,
    /// Items whose last revision is still to be written.
    unsent: BTreeSet<Id>,
    /// The records that are on their way, each with its item.
    sending: BTreeMap<String, Id>,
    /// Why each item's last write failed.
    failures: BTreeMap<Id, String>,
    /// The storage is yet to be cleared of an earlier era.
    must_clear: bool,
    /// The files that each thing has given up for good.
    pub(super) orphans: BTreeMap<Id, Vec<Id>>,
    unreadable: BTreeMap<String, Alert>,
    is_at_risk: bool,
}

impl Syncing {
    pub fn new(window: u32) -> Self {
        Self {
            window,
            ..Self::default()
        }
    }
}

/// What the news came to.
#[derive(Default)]
pub struct Heard {
    pub has_changed: bool,
    /// Another window has started fresh.
    pub is_cleared: bool,
    /// The names of things that were made to keep the other side of a clash.
    pub copies: Vec<String>,
}

impl MyWork {
    pub fn alerts(&self) -> Vec<Alert> {
        let failure = self.syncing.failures.values().next().cloned();
        let not_saving = failure.map(|cause| Alert::NotSaving { cause });
        not_saving
            .into_iter()
            .chain(self.syncing.unreadable.values().next().cloned())
            .collect()
    }

    pub fn is_failing(&self) -> bool {
        !self.syncing.failures.is_empty()
    }

    pub fn has_unsaved(&self) -> bool {
        !self.changed.is_empty() || !self.syncing.unsent.is_empty()
    }

    /// The browser may forget things that are in no file.
    pub fn is_at_risk(&self) -> bool {
        let copied = self.basics().copied;
        let is_newer = |time| copied.is_none_or(|copied| time > copied);
        self.syncing.is_at_risk
            && self
                .listed()
                .any(|listed| !listed.thing.in_bin && is_newer(listed.time))
    }

    /// Nothing is left, in any window.
    pub fn start_fresh(&mut self) {
        self.begin_era(self.time.max(self.syncing.era + 1));
        self.syncing.must_clear = true;
        self.put(Id::default(), Some(Item::Basics(Default::default())));
    }

    fn begin_era(&mut self, era: u64) {
        *self = Self {
            time: self.time,
            ..Self::new(self.syncing.window)
        };
        self.syncing.era = era;
    }

    /// Turns the changes to an item into a revision.
    fn seal(&mut self, id: Id) {
        if let Some(entry) = self
            .entries
            .get_mut(&id)
            .filter(|_| self.changed.remove(&id))
        {
            entry
                .lineage
                .extend(self.syncing.window, entry.item.clone(), entry.time);
            entry.lineage.head = Revision {
                version: VERSION,
                era: self.syncing.era,
                id,
                ..entry.lineage.head.clone()
            };
            self.syncing.unsent.insert(id);
        }
    }

    /// Unless it `is_urgent`, a thing whose last record is still on its way waits for that.
    pub fn save(&mut self, storage: &dyn Storage, is_urgent: bool) {
        // A revision that failed is made anew, since others may have been taken in meanwhile.
        self.changed.append(&mut self.syncing.unsent);
        if self.syncing.must_clear {
            // If this is a second try, it also clears what was saved since the first.
            self.changed
                .extend(Vec::from_iter(self.all().iter().map(|listed| listed.id)));
            self.files.mark_unsaved();
        }
        let mut due = self.changed.clone();
        due.retain(|id| {
            is_urgent
                || self.syncing.must_clear
                || self.syncing.sending.values().all(|sent| sent != id)
        });
        for id in due {
            self.seal(id);
            let batch = self.batch_for(id);
            storage.write(batch);
        }
        self.syncing.unsent.clear();
    }

    fn batch_for(&mut self, id: Id) -> Batch {
        let files = self
            .thing(id)
            .into_iter()
            .flat_map(|thing| thing.stored_files());
        let unsaved: BTreeSet<_> = files
            .filter(|file| self.files.unsaved.contains(file))
            .collect();
        let with_bytes = |file| Some((name_of(file), self.files.get(file)?.clone()));
        let mut adds: Vec<_> = unsaved.into_iter().filter_map(with_bytes).collect();
        let orphans = self.unused_files_of(id);
        let lineage = &mut self.entries.entry(id).or_default().lineage;
        let name = lineage.head.name();
        let record = serde_json::to_vec(&lineage.head).expect("all that is saved has a JSON form");
        adds.push((name.clone(), record.into()));
        let removes = lineage.records.iter().cloned().chain(orphans).collect();
        lineage.records.insert(name.clone());
        self.syncing.sending.insert(name, id);
        Batch {
            clears: std::mem::take(&mut self.syncing.must_clear),
            adds,
            removes,
        }
    }

    fn unused_files_of(&mut self, id: Id) -> Vec<String> {
        let Some(mut files) = self.syncing.orphans.remove(&id) else {
            return Vec::new();
        };
        let things = self
            .entries
            .values()
            .filter_map(|entry| entry.item.as_ref()?.thing());
        let used: BTreeSet<_> = things.flat_map(|thing| thing.stored_files()).collect();
        files.retain(|file| !used.contains(file));
        files.into_iter().map(name_of).collect()
    }

    pub fn hear(&mut self, storage: &dyn Storage) -> Heard {
        self.time = storage.time();
        // A browser may ask the user, so it is not asked before there is something to keep.
        self.syncing.is_at_risk = self.listed().next().is_some() && storage.may_forget();
        let mut heard = Heard::default();
        let mut old_files = Vec::new();
        for news in storage.news() {
            match news {
                News::Written(batch, result) => self.note_written(&batch, result),
                News::Found(name, bytes) if is_old_file(&name) => old_files.push((name, bytes)),
                News::Found(name, bytes) => match file_in(&name) {
                    Some(file) => self.files.receive(file, bytes.ok()),
                    None => {
                        let read = readable(bytes).and_then(|bytes| Revision::parse(&bytes));
                        let taken =
                            read.and_then(|revision| self.take_in(revision, storage, &mut heard));
                        self.note_reading(storage, name, taken);
                    }
                },
            }
        }
        // The main file comes before its spares.
        old_files.sort_by_key(|(name, _)| name.len());
        for (name, bytes) in old_files {
            let taken = readable(bytes).and_then(|bytes| self.take_old_file(&bytes));
            heard.has_changed = true;
            self.note_reading(storage, name, taken);
        }
        heard
    }

    fn note_reading(&mut self, storage: &dyn Storage, name: String, result: Result<(), String>) {
        match result {
            Ok(()) => _ = self.syncing.unreadable.remove(&name),
            Err(cause) => {
                let place = storage.describe(&name);
                self.syncing
                    .unreadable
                    .insert(name, Alert::Unreadable { place, cause });
            }
        }
    }

    fn note_written(&mut self, batch: &Batch, result: Result<(), String>) {
        let Some(id) = batch
            .adds
            .last()
            .and_then(|(name, _)| self.syncing.sending.remove(name))
        else {
            return;
        };
        if let Err(cause) = result {
            self.syncing.must_clear |= batch.clears;
            self.syncing.unsent.insert(id);
            self.syncing.failures.insert(id, cause);
            return;
        }
        self.syncing.failures.remove(&id);
        let records = &mut self.entries.entry(id).or_default().lineage.records;
        records.retain(|name| !batch.removes.contains(name));
        for file in batch.adds.iter().filter_map(|(name, _)| file_in(name)) {
            self.files.unsaved.remove(&file);
        }
    }

    fn take_in(
        &mut self,
        theirs: Revision,
        storage: &dyn Storage,
        heard: &mut Heard,
    ) -> Result<(), String> {
        let id = theirs.id;
        if (id == Id::default()) != matches!(theirs.item, Some(Item::Basics(_))) {
            return Err("It is damaged.".into());
        }
        if theirs.era < self.syncing.era {
            storage.write(Batch {
                removes: vec![theirs.name()],
                ..Batch::default()
            });
            return Ok(());
        }
        if theirs.era > self.syncing.era {
            let entries = self.entries.values();
            let removes = entries
                .flat_map(|entry| entry.lineage.records.iter().cloned())
                .collect();
            storage.write(Batch {
                removes,
                ..Batch::default()
            });
            self.begin_era(theirs.era);
            heard.is_cleared = true;
        }
        if theirs.window != self.syncing.window {
            self.seal(id);
        }
        let entry = self.entries.entry(id).or_default();
        let Some(taken) = entry.lineage.take_in(theirs) else {
            return Ok(());
        };
        let head = &entry.lineage.head;
        if head.item.is_some() || entry.status == Standing::Mine {
            heard.has_changed |= entry.item != head.item;
            (entry.item, entry.time, entry.status) = (head.item.clone(), head.time, Standing::Mine);
        }
        if taken.must_save {
            self.changed.insert(id);
        }
        for thing in taken.left_out {
            let copy = self.show(Id::of(&(id, thing.content.fingerprint())), thing);
            self.join(copy);
            heard
                .copies
                .extend(self.thing(copy).map(|copy| copy.name.clone()));
        }
        Ok(())
    }

    /// The file itself is left as it is, for the release that wrote it.
    fn take_old_file(&mut self, bytes: &[u8]) -> Result<(), String> {
        let file = Id::of_bytes(bytes);
        if self.basics().old_files.contains(&file) {
            return Ok(());
        }
        let mut parcel = Parcel::of_old_file(bytes)?;
        let is_first = self.basics().place == Default::default();
        let mut place = std::mem::take(&mut parcel.basics.place);
        let is_own = self.is_own(&parcel) != Some(false);
        place.things = self.add_parcel(parcel, is_own, "earlier work").shown;
        self.amend_basics(|basics| {
            basics.old_files.push(file);
            if is_first {
                basics.place = place;
            }
        });
        Ok(())
    }
}

fn file_in(name: &str) -> Option<Id> {
    name.strip_prefix(FILES)?.to_owned().try_into().ok()
}

fn readable(bytes: Result<Arc<[u8]>, String>) -> Result<Arc<[u8]>, String> {
    bytes.map_err(|cause| format!("It cannot be read: {cause}."))
}
