//! A program's folder on disk. It can read that, and nothing outside it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use python::Folder;

/// An image, a font or a level. A larger file counts as missing.
const MOST_BYTES: u64 = 64_000_000;

pub struct DiskFolder {
    /// A file is read once, so that a rewind finds it as it was.
    known: RefCell<HashMap<String, Option<Rc<[u8]>>>>,
    /// With every link followed.
    root: PathBuf,
}

impl DiskFolder {
    pub fn at(folder: &Path) -> Self {
        Self {
            known: RefCell::default(),
            root: folder.canonicalize().unwrap_or_else(|_| folder.into()),
        }
    }

    /// Where a path really leads, if that is inside the folder.
    fn inside(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        let real = self.root.join(path).canonicalize().ok()?;
        real.starts_with(&self.root).then_some(real)
    }

    fn read_afresh(&self, path: &str) -> Option<Rc<[u8]>> {
        // Opening a pipe or a device could wait for ever.
        let path = self.inside(path).filter(|path| path.is_file())?;
        let mut bytes = Vec::new();
        File::open(path)
            .ok()?
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .ok()?;
        (bytes.len() as u64 <= MOST_BYTES).then(|| bytes.into())
    }
}

impl Folder for DiskFolder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        let mut known = self.known.borrow_mut();
        known
            .entry(path.into())
            .or_insert_with(|| self.read_afresh(path))
            .clone()
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let entries = fs::read_dir(self.inside(path)?).ok()?.flatten();
        let is_plain =
            |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| !kind.is_symlink());
        let visible =
            entries.filter(|entry| is_plain(entry) || self.inside(entry.path()).is_some());
        let mut names: Vec<_> = visible
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.sort();
        Some(names)
    }
}
