//! Filling a bundle.

use std::collections::HashSet;
use std::sync::Arc;

use super::limits::*;
use super::path;
use super::source::{OpenZips, Source};
use super::store::{Bundle, LeftOut};

/// Once this much is in memory, pictures and the like wait until they are wanted.
const BYTES_READ_AT_ONCE: usize = 24 << 20;
/// It takes these to tell whose work is whose.
const TEXT_ENDINGS: [&str; 6] = [".py", ".pyw", ".txt", ".csv", ".tsv", ".md"];
const LONGEST_TEXT: u64 = 1 << 20;

/// Fills a [`Bundle`], and holds it to the limits.
#[derive(Default)]
pub struct Gatherer {
    bundle: Bundle,
    /// A class hands in the same pictures thirty times over. They are kept once.
    contents: HashSet<Arc<[u8]>>,
    bytes_read: u64,
    bytes_of_inner_zips: u64,
    zips: OpenZips,
}

impl Gatherer {
    pub fn add(&mut self, name: &str, bytes: impl Into<Arc<[u8]>>) {
        self.add_source(name, Source::of_bytes(bytes.into()));
    }

    /// Adds a file, or all that a zip holds. A name that is taken gets a number.
    pub fn add_source(&mut self, name: &str, source: Source) {
        self.add_within(&path::cleaned(name), source, 0);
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
        let entries = bundle.files.len()
            + bundle.waiting.len()
            + bundle.folders.len()
            + bundle.left_out.len();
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
            .find(|name| !self.bundle.has(name) && !self.bundle.folders.contains(name))
            .unwrap_or_default()
    }

    /// Some of its files may still be waiting: see [`Bundle::loaded`].
    pub fn finish(self) -> Bundle {
        self.bundle
    }

    /// `depth` zips are round this file.
    fn add_within(&mut self, name: &str, source: Source, depth: usize) {
        if name.is_empty() || path::is_system(name) {
            return;
        }
        let name = self.unused(name);
        let added = match path::is_zip(&name) {
            true => self.add_zip(&name, &source, depth),
            false => self.add_file(&name, source),
        };
        if let Err(reason) = added {
            self.leave_out(&name, reason);
        }
    }

    fn add_file(&mut self, name: &str, source: Source) -> Result<(), String> {
        if source.size > most_bytes(name) as u64 {
            return Err(too_large(most_bytes(name)));
        }
        let is_text = TEXT_ENDINGS
            .iter()
            .any(|ending| path::ends_with(name, ending));
        let is_telling = is_text && source.size <= LONGEST_TEXT || path::ends_with(name, ".toml");
        let room = if is_telling {
            MOST_BYTES
        } else {
            BYTES_READ_AT_ONCE
        };
        if self.bytes_read + source.size > room as u64 {
            self.bundle.waiting.insert(name.to_owned(), source);
            return Ok(());
        }
        self.bytes_read += source.size;
        let bytes: Arc<[u8]> = source.read()?.into();
        self.contents.insert(bytes.clone());
        let shared = self.contents.get(&bytes).unwrap_or(&bytes);
        self.bundle.files.insert(name.to_owned(), shared.clone());
        Ok(())
    }

    fn add_zip(&mut self, name: &str, zip: &Source, depth: usize) -> Result<(), String> {
        if depth > 0 {
            self.make_room_for_inner_zip(zip, depth)?;
        }
        let entries = self.zips.with(zip, |archive| archive.entries())?;
        let most_files = if depth > 0 {
            MOST_INNER_FILES
        } else {
            MOST_FILES
        };
        if entries.len() > most_files {
            return Err(format!(
                "It holds more than the limit of {most_files} files. Is it the right zip?"
            ));
        }
        self.add_folder(name);
        for entry in entries {
            let inner = path::joined(name, &entry.path);
            if !self.has_room_for(&inner) {
                break;
            }
            match entry.is_folder {
                true => self.add_folder(&inner),
                false => self.add_within(&inner, self.zips.source_of(zip, entry), depth + 1),
            }
        }
        Ok(())
    }

    fn make_room_for_inner_zip(&mut self, zip: &Source, depth: usize) -> Result<(), String> {
        if depth >= MOST_ZIP_DEPTH {
            return Err(format!(
                "Zips go more than {MOST_ZIP_DEPTH} deep here. Unpack it, and open what is inside."
            ));
        }
        if zip.size > MOST_INNER_BYTES as u64 {
            return Err(format!(
                "{} Zip only the game and its images.",
                too_large(MOST_INNER_BYTES)
            ));
        }
        self.bytes_of_inner_zips += zip.size;
        if self.bytes_of_inner_zips > MOST_BYTES_OF_INNER_ZIPS {
            return Err(format!(
                "The zips together are over the limit of {} GB. Open fewer at once.",
                MOST_BYTES_OF_INNER_ZIPS >> 30
            ));
        }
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
        gatherer.finish().loaded()
    }
}
