//! The programs among the files, folders and zips that `check` is given.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use walkdir::WalkDir;

use super::program;
use crate::desktop::disk;
use crate::desktop::gather;
use base::text;
use bundle::{Bundle, path};
use pgzero::Program;

enum FilePlace {
    Disk(PathBuf),
    /// A zip's contents, and a path in them.
    Zip(Arc<Bundle>, String),
    /// Why it cannot be read.
    Nowhere(String),
}

pub struct FoundFile {
    pub name: String,
    place: FilePlace,
}

impl FoundFile {
    fn at(path: &Path, place: FilePlace) -> Self {
        Self {
            name: path.display().to_string(),
            place,
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        match &self.place {
            FilePlace::Disk(file) => disk::read(file).map_err(disk::unreadable),
            FilePlace::Zip(files, file) => Ok(files
                .get(file)
                .map(|bytes| bytes.to_vec())
                .unwrap_or_default()),
            FilePlace::Nowhere(why) => Err(why.clone()),
        }
    }

    pub fn program(&self) -> Result<Program, String> {
        match &self.place {
            FilePlace::Disk(file) => program::open(file),
            FilePlace::Zip(files, file) => Ok(Program {
                folder: Rc::new(files.beside(file).loaded()),
                ..Program::alone(path::name(file), text::text_of(&self.bytes()?)?)
            }),
            FilePlace::Nowhere(why) => Err(why.clone()),
        }
    }
}

pub fn programs(paths: &[PathBuf]) -> Vec<FoundFile> {
    let mut found = Vec::new();
    for root in paths {
        let before = found.len();
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !path::is_system(&entry.file_name().to_string_lossy())
        };
        for entry in walk.filter_entry(is_wanted) {
            match entry {
                Ok(entry) => {
                    let name = entry.file_name().to_string_lossy();
                    let file = entry.path();
                    if path::is_zip(&name) && file.is_file() {
                        found.extend(in_zip(file));
                    } else if path::is_program(&name) && file.is_file()
                        || entry.depth() == 0 && !file.is_dir()
                    {
                        found.push(FoundFile::at(file, FilePlace::Disk(file.into())));
                    }
                }
                Err(error) => {
                    let file = error.path().unwrap_or(root).to_owned();
                    let why = error
                        .into_io_error()
                        .map(disk::unreadable)
                        .unwrap_or_default();
                    found.push(FoundFile::at(&file, FilePlace::Nowhere(why)));
                }
            }
        }
        if found.len() == before {
            let why = "This folder has no .py file in it. Is it the right folder?";
            found.push(FoundFile::at(root, FilePlace::Nowhere(why.into())));
        }
    }
    found
}

fn in_zip(zip: &Path) -> Vec<FoundFile> {
    let files = Arc::new(gather::paths(&[zip.to_owned()]));
    let at = |inner: &str, place| FoundFile::at(&zip.with_file_name(inner), place);
    let mut found: Vec<_> = files
        .programs()
        .map(|file| at(file, FilePlace::Zip(files.clone(), file.into())))
        .collect();
    let lost = files
        .left_out
        .iter()
        .filter(|lost| path::is_program(&lost.path) || path::is_zip(&lost.path));
    found.extend(lost.map(|lost| at(&lost.path, FilePlace::Nowhere(lost.reason.clone()))));
    if found.is_empty() {
        found.push(FoundFile::at(
            zip,
            FilePlace::Nowhere("This zip has no .py file in it.".into()),
        ));
    }
    found
}
