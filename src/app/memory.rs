//! A host that touches nothing outside, for tests and timings. Its clones are windows on one computer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Clip, Cue, Delivery, Host, Incoming, Loudspeaker, Outgoing};
use crate::work::{Batch, FILES, News, Storage};
use bundle::{Bundle, Gatherer, path};

#[derive(Default)]
pub struct Computer {
    /// The storage.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// A file that is there and cannot be read.
    pub locked: Option<String>,
    pub is_full: bool,
    pub may_forget: bool,
    /// Seconds since 1970.
    pub time: u64,
    pub arriving: Vec<Incoming>,
    pub delivered: Option<Outgoing>,
    pub clipboard: String,
    pub refuses_to_copy: bool,
    /// The user's own files, by path.
    pub disk: BTreeMap<String, Vec<u8>>,
    /// Each sound that has not been stopped: its offset and its volume.
    pub sounds: BTreeMap<u32, [f64; 2]>,
    /// It stands in for the HTML file, and a copy of that is only its cargo.
    pub is_a_page: bool,
    pub cargo: Option<String>,
    last_id: u32,
}

#[derive(Default)]
pub struct Memory {
    pub computer: Rc<RefCell<Computer>>,
    /// What each record or old file held when this window was given it. None if it could not be read.
    given: RefCell<BTreeMap<String, Option<Arc<[u8]>>>>,
    answers: RefCell<Vec<News>>,
    disk_seen: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self {
            computer: self.computer.clone(),
            ..Self::default()
        }
    }
}

impl Computer {
    fn read(&self, name: &str) -> Result<Arc<[u8]>, String> {
        let bytes = self
            .files
            .get(name)
            .filter(|_| self.locked.as_deref() != Some(name));
        bytes.cloned().ok_or_else(|| "it is locked".into())
    }

    fn write(&mut self, batch: &Batch) -> Result<(), String> {
        if batch.clears {
            self.files.clear();
        }
        if self.is_full && !batch.adds.is_empty() {
            return Err("there is no room".into());
        }
        self.files.extend(batch.adds.iter().cloned());
        batch
            .removes
            .iter()
            .for_each(|name| _ = self.files.remove(name));
        Ok(())
    }
}

impl Storage for Memory {
    fn news(&self) -> Vec<News> {
        let computer = self.computer.borrow();
        let mut news = self.answers.take();
        for name in computer
            .files
            .keys()
            .filter(|name| !name.starts_with(FILES))
        {
            let read = computer.read(name);
            let mut given = self.given.borrow_mut();
            if given
                .get(name)
                .map(Option::as_ref)
                .map(|old| old.map(Arc::as_ptr))
                != Some(read.as_ref().ok().map(Arc::as_ptr))
            {
                given.insert(name.clone(), read.clone().ok());
                news.push(News::Found(name.clone(), read));
            }
        }
        news
    }

    fn write(&self, batch: Batch) {
        let result = self.computer.borrow_mut().write(&batch);
        self.given.borrow_mut().extend(
            batch
                .adds
                .last()
                .map(|(name, bytes)| (name.clone(), Some(bytes.clone()))),
        );
        self.answers.borrow_mut().push(News::Written(batch, result));
    }

    fn fetch(&self, name: &str) {
        self.answers
            .borrow_mut()
            .push(News::Found(name.into(), self.computer.borrow().read(name)));
    }

    fn may_forget(&self) -> bool {
        self.computer.borrow().may_forget
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }

    fn time(&self) -> u64 {
        self.computer.borrow().time
    }

    fn fresh_id(&self) -> u32 {
        let mut computer = self.computer.borrow_mut();
        computer.last_id += 1;
        computer.last_id
    }
}

impl Loudspeaker for Memory {
    fn start(&self, number: u32, cue: &Cue) {
        self.computer
            .borrow_mut()
            .sounds
            .insert(number, [cue.offset, cue.volume]);
    }

    fn set_volume(&self, number: u32, volume: f64) {
        self.computer
            .borrow_mut()
            .sounds
            .entry(number)
            .and_modify(|[_, own]| *own = volume);
    }

    fn stop(&self, number: u32) {
        self.computer.borrow_mut().sounds.remove(&number);
    }
}

impl Host for Memory {
    fn loudspeaker(&self) -> Option<&dyn Loudspeaker> {
        Some(self)
    }

    fn is_a_page(&self) -> bool {
        self.computer.borrow().is_a_page
    }

    fn page_with(&self, _: &str, cargo: &str) -> Option<Vec<u8>> {
        self.is_a_page().then(|| cargo.into())
    }

    fn cargo(&self) -> Option<String> {
        self.computer.borrow().cargo.clone()
    }

    fn storage(&self) -> &dyn Storage {
        self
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
                gatherer.add(name, &bytes[..]);
            }
        }
        Some(gatherer.finish())
    }

    fn read_course(&self, home: &crate::work::CourseHome) -> Option<Bundle> {
        self.read_program(&format!("{}/any", home.folder))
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
