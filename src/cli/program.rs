//! A pupil's program on disk. It can read its own folder, and nothing outside it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::pgzero::Program;
use crate::python::Folder;
use crate::{disk, words};

/// An image, a font or a level. A larger file counts as missing.
const MOST_BYTES: u64 = 64_000_000;

struct OwnFolder {
    /// With every link followed.
    root: PathBuf,
}

impl OwnFolder {
    /// Where a path really leads, if that is inside the folder.
    fn inside(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        let real = self.root.join(path).canonicalize().ok()?;
        real.starts_with(&self.root).then_some(real)
    }
}

impl Folder for OwnFolder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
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

pub fn open(path: &Path) -> Result<Program, String> {
    let named = |message: String| format!("{}: {message}", path.display());
    let real = path
        .canonicalize()
        .map_err(disk::unreadable)
        .map_err(named)?;
    let bytes = disk::read(&real).map_err(disk::unreadable).map_err(named)?;
    Ok(Program {
        file: real
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        source: words::text_of(&bytes).map_err(named)?.into(),
        folder: Rc::new(OwnFolder {
            root: real.parent().unwrap_or(&real).into(),
        }),
        seed: 0,
    })
}
