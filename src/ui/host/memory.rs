//! A host that touches nothing outside, for tests and timings. Its clones share their contents.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Host, Incoming, Outgoing};
use crate::work::{Change, Shelf};

#[derive(Default)]
pub struct Contents {
    pub kept: BTreeMap<String, Vec<u8>>,
    pub arriving: Vec<Incoming>,
    pub delivered: Option<Outgoing>,
    pub is_full: bool,
    last_id: u32,
}

#[derive(Clone, Default)]
pub struct Memory(pub Rc<RefCell<Contents>>);

impl Shelf for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.borrow().kept.get(name).cloned())
    }

    fn swap(&self, name: &str, change: Change) -> Result<(), String> {
        if self.0.borrow().is_full {
            return Err("there is no room".into());
        }
        let text = change(self.read(name)?.as_deref());
        self.0
            .borrow_mut()
            .kept
            .extend(text.map(|text| (name.into(), text.into_bytes())));
        Ok(())
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}

impl Host for Memory {
    fn fresh_id(&self) -> u32 {
        self.0.borrow_mut().last_id += 1;
        self.0.borrow().last_id
    }

    fn ask_for_files(&self) {}

    fn take_dropped(&self, _: egui::DroppedFileHandle) {}

    fn arrivals(&self) -> Vec<Incoming> {
        std::mem::take(&mut self.0.borrow_mut().arriving)
    }

    fn deliver(&self, outgoing: &Outgoing, _: bool) -> Result<Option<String>, String> {
        self.0.borrow_mut().delivered = Some(outgoing.clone());
        Ok(Some("in memory".into()))
    }
}
