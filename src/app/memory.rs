//! A host that touches nothing outside, for tests and timings. Its clones are windows on one computer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Clip, Delivery, Host, Incoming, Outgoing};
use crate::work::{Replace, Storage};
use bundle::{Bundle, Gatherer, path};

#[derive(Default)]
pub struct Computer {
    pub files: BTreeMap<String, Vec<u8>>,
    /// A file that is there and cannot be read.
    pub locked: Option<String>,
    pub is_full: bool,
    pub arriving: Vec<Incoming>,
    pub delivered: Option<Outgoing>,
    pub clipboard: String,
    pub refuses_to_copy: bool,
    /// The user's own files, by path.
    pub disk: BTreeMap<String, Vec<u8>>,
    last_id: u32,
}

#[derive(Clone, Default)]
pub struct Memory {
    pub computer: Rc<RefCell<Computer>>,
    seen: RefCell<BTreeMap<String, Vec<u8>>>,
    disk_seen: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let computer = self.computer.borrow();
        if computer.locked.as_deref() == Some(name) {
            return Err("it is locked".into());
        }
        Ok(computer.files.get(name).cloned())
    }

    fn swap(&self, name: &str, replace: Replace) -> Result<(), String> {
        if self.computer.borrow().is_full {
            return Err("there is no room".into());
        }
        if let Some(text) = replace(self.read(name)?.as_deref()) {
            self.computer
                .borrow_mut()
                .files
                .insert(name.into(), text.into_bytes());
        }
        Ok(())
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}

impl Host for Memory {
    fn fresh_id(&self) -> u32 {
        let mut computer = self.computer.borrow_mut();
        computer.last_id += 1;
        computer.last_id
    }

    fn storage_changed(&self) -> bool {
        let files = &self.computer.borrow().files;
        self.seen.replace(files.clone()) != *files
    }

    fn ask_for_files(&self) {}

    fn ask_for_folder(&self) {}

    fn arrivals(&self) -> Vec<Incoming> {
        std::mem::take(&mut self.computer.borrow_mut().arriving)
    }

    fn deliver(&self, outgoing: &Outgoing, _: bool) -> Option<Delivery> {
        self.computer.borrow_mut().delivered = Some(outgoing.clone());
        Some(Ok(Some("in memory".into())))
    }

    fn read_program(&self, program: &str) -> Option<Bundle> {
        let mut gatherer = Gatherer::default();
        for (name, bytes) in &self.computer.borrow().disk {
            if let Some(name) = path::inside(path::parent(program), name) {
                gatherer.add(name, bytes);
            }
        }
        Some(gatherer.finish())
    }

    fn write_file(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        self.computer
            .borrow_mut()
            .disk
            .insert(path.into(), bytes.into());
        Ok(())
    }

    fn files_changed(&self) -> bool {
        let disk = &self.computer.borrow().disk;
        self.disk_seen.replace(disk.clone()) != *disk
    }

    fn set_fullscreen(&self, _: bool) {}

    fn copy(&self, clip: Clip) {
        let mut computer = self.computer.borrow_mut();
        let works = !computer.refuses_to_copy;
        if works {
            computer.clipboard = clip.text.clone();
        }
        computer.arriving.push(Incoming::Copied(clip, works));
    }
}
