//! Filling a bundle.

use std::collections::HashSet;
use std::sync::Arc;

use super::limits::{
    MOST_BYTES, MOST_FILES, MOST_INNER_BYTES, MOST_ZIP_DEPTH, most_bytes, too_large,
};
use super::store::{Bundle, LeftOut};
use super::{archive, path};

/// Fills a [`Bundle`], and holds it to the limits.
#[derive(Default)]
pub struct Gatherer {
    bundle: Bundle,
    /// A class hands in the same pictures thirty times over. They are kept once.
    contents: HashSet<Arc<[u8]>>,
    bytes_kept: usize,
}

impl Gatherer {
    /// Adds a file, or all that a zip holds. A name that is taken gets a number.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let mut room = MOST_BYTES;
        self.add_within(&path::cleaned(name), bytes, 0, &mut room);
    }

    /// Notes a folder, which may stay empty.
    pub fn add_folder(&mut self, name: &str) {
        let name = path::cleaned(name);
        if !name.is_empty() && !path::is_system(&name) {
            self.bundle.folders.insert(name);
        }
    }

    pub fn leave_out(&mut self, name: &str, reason: impl Into<String>) {
        let path = path::cleaned(name);
        if !path::is_system(&path) {
            let reason = reason.into();
            self.bundle.left_out.push(LeftOut { path, reason });
        }
    }

    /// Whether there is room for `next`. If not, it is listed, and the caller should stop.
    pub fn has_room_for(&mut self, next: &str) -> bool {
        let bundle = &self.bundle;
        let entries = bundle.files.len() + bundle.folders.len() + bundle.left_out.len();
        if entries >= MOST_FILES {
            let reason = format!(
                "This and what follows are over the limit of {MOST_FILES} files. Open fewer at once."
            );
            self.leave_out(next, reason);
        }
        entries < MOST_FILES
    }

    /// `name`, or if that is taken, `name` with a number.
    pub fn unused(&self, name: &str) -> String {
        (1..)
            .map(|copy| path::numbered(name, copy))
            .find(|name| self.bundle.get(name).is_none() && !self.bundle.folders.contains(name))
            .unwrap_or_default()
    }

    pub fn finish(self) -> Bundle {
        self.bundle
    }

    /// `depth` zips are round this file, and they may unpack `room` more bytes.
    fn add_within(&mut self, name: &str, bytes: &[u8], depth: usize, room: &mut usize) {
        if name.is_empty() || path::is_system(name) {
            return;
        }
        let name = self.unused(name);
        let added = if bytes.len() > most_bytes(&name) {
            Err(too_large(most_bytes(&name)))
        } else if path::is_zip(&name) {
            self.add_zip(&name, bytes, depth, room)
        } else {
            self.add_file(&name, bytes)
        };
        if let Err(reason) = added {
            self.leave_out(&name, reason);
        }
    }

    fn add_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let shared = match self.contents.get(bytes) {
            Some(shared) => shared.clone(),
            None if self.bytes_kept + bytes.len() > MOST_BYTES => {
                return Err(format!(
                    "The files together are over the limit of {} MB. Open fewer at once.",
                    MOST_BYTES >> 20
                ));
            }
            None => {
                let shared: Arc<[u8]> = bytes.into();
                self.bytes_kept += bytes.len();
                self.contents.insert(shared.clone());
                shared
            }
        };
        self.bundle.files.insert(name.to_owned(), shared);
        Ok(())
    }

    fn add_zip(
        &mut self,
        name: &str,
        bytes: &[u8],
        depth: usize,
        room: &mut usize,
    ) -> Result<(), String> {
        if depth >= MOST_ZIP_DEPTH {
            return Err(format!(
                "Zips go more than {MOST_ZIP_DEPTH} deep here. Unpack it, and open what is inside."
            ));
        }
        let limit = if depth == 0 {
            MOST_BYTES
        } else {
            MOST_INNER_BYTES
        };
        let mut zip = archive::Archive::open(bytes)?;
        let allowed = limit.min(*room);
        let Some(mut left) = allowed.checked_sub(zip.unpacked_size()) else {
            return Err(format!(
                "It unpacks to more than the limit of {} MB. Zip only the game and its images.",
                limit >> 20
            ));
        };
        self.add_folder(name);
        for entry in zip.entries() {
            let inner = path::joined(name, &entry.path);
            if !self.has_room_for(&inner) {
                break;
            }
            if entry.is_folder {
                self.add_folder(&inner);
                continue;
            }
            match zip.read(&entry) {
                Ok(bytes) => self.add_within(&inner, &bytes, depth + 1, &mut left),
                Err(reason) => self.leave_out(&inner, reason),
            }
        }
        *room -= allowed - left;
        Ok(())
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>> FromIterator<(P, B)> for Bundle {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut gatherer = Gatherer::default();
        for (name, bytes) in files {
            if !gatherer.has_room_for(name.as_ref()) {
                break;
            }
            gatherer.add(name.as_ref(), bytes.as_ref());
        }
        gatherer.finish()
    }
}
