//! The files themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::limits::{MOST_BYTES, MOST_FILES};
use super::path;
use super::source::Source;
use python::Folder;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeftOut {
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    pub(super) files: BTreeMap<String, Arc<[u8]>>,
    /// Files that have not been read yet.
    pub(super) waiting: BTreeMap<String, Source>,
    /// Those that were seen as folders, so that an empty one is known too.
    pub(super) folders: BTreeSet<String>,
    pub left_out: Vec<LeftOut>,
    /// Files and folders that nobody chose, which came because a chosen program uses them.
    pub brought: BTreeSet<String>,
}

impl Bundle {
    /// Files that have been gathered once already. Their bytes are shared.
    pub fn of_shared(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Self {
        Self {
            files: files.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn get(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path)
    }

    /// Whether it has such a file, read or waiting.
    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.waiting.contains_key(path)
    }

    /// Of the files, read or waiting.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files
            .keys()
            .chain(self.waiting.keys())
            .map(String::as_str)
    }

    /// With no file waiting.
    pub fn loaded(self) -> Self {
        self.loaded_within(MOST_BYTES, MOST_FILES)
    }

    /// The same. The largest files other than programs are left out, until the rest fit.
    pub fn loaded_within(mut self, most_bytes: usize, most_files: usize) -> Self {
        let read = self
            .files
            .iter()
            .map(|(path, bytes)| (bytes.len() as u64, path.clone()));
        let waiting = self
            .waiting
            .iter()
            .map(|(path, source)| (source.size, path.clone()));
        let mut sizes = Vec::from_iter(read.chain(waiting));
        sizes.sort_by_key(|(size, file)| (!path::is_program(file), *size));
        let mut total = 0;
        for ((size, path), count) in sizes.into_iter().zip(1..) {
            total += size;
            if total > most_bytes as u64 || count > most_files {
                self.files.remove(&path);
                self.waiting.remove(&path);
                let reason = format!(
                    "With the files beside it, it is over the limit of {} MB or {most_files} files.",
                    most_bytes >> 20
                );
                self.left_out.push(LeftOut { path, reason });
            }
        }
        for (path, source) in std::mem::take(&mut self.waiting) {
            match source.read() {
                Ok(bytes) => _ = self.files.insert(path, bytes.into()),
                Err(reason) => self.left_out.push(LeftOut { path, reason }),
            }
        }
        self
    }

    /// Its files, and its folders that hold no file, as [`zipped`](super::zipped) takes them.
    pub fn entries(&self) -> impl Iterator<Item = (String, &[u8])> {
        let is_empty = |folder: &&String| {
            self.names()
                .all(|file| path::inside(folder, file).is_none())
        };
        let folders = self
            .folders
            .iter()
            .filter(is_empty)
            .map(|folder| (format!("{folder}/"), &[][..]));
        self.files()
            .map(|(path, bytes)| (path.to_owned(), &bytes[..]))
            .chain(folders)
    }

    pub fn unzipped(zip: Arc<[u8]>) -> Self {
        let mut gatherer = super::Gatherer::default();
        gatherer.add("it.zip", zip);
        gatherer.finish().within("it.zip").loaded()
    }

    /// Those that have been read, in order of path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// The paths of the files, of the folders, and of what was left out.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let left_out = self.left_out.iter().map(|file| &file.path);
        self.names()
            .chain(self.folders.iter().chain(left_out).map(String::as_str))
    }

    /// What is in one folder, with paths from there.
    pub fn within(&self, folder: &str) -> Self {
        let rest = |path: &str| path::inside(folder, path).map(str::to_owned);
        let files = self
            .files()
            .filter_map(|(path, bytes)| Some((rest(path)?, bytes.clone())));
        let waiting = self
            .waiting
            .iter()
            .filter_map(|(path, source)| Some((rest(path)?, source.clone())));
        let left_out = self.left_out.iter().filter_map(|file| {
            Some(LeftOut {
                path: rest(&file.path)?,
                reason: file.reason.clone(),
            })
        });
        Self {
            files: files.collect(),
            waiting: waiting.collect(),
            folders: self.folders.iter().filter_map(|path| rest(path)).collect(),
            left_out: left_out.collect(),
            brought: BTreeSet::new(),
        }
    }

    /// Takes what `other` has at `from`, whether a file, a folder or something left out.
    pub fn copy_from(&mut self, other: &Self, from: &str, to: &str) {
        if let Some(bytes) = other.get(from) {
            self.files.insert(to.to_owned(), bytes.clone());
        } else if let Some(source) = other.waiting.get(from) {
            self.waiting.insert(to.to_owned(), source.clone());
        } else if let Some(lost) = other.left_out.iter().find(|lost| lost.path == from) {
            self.left_out.push(LeftOut {
                path: to.to_owned(),
                ..lost.clone()
            });
        } else if !to.is_empty() {
            self.folders.insert(to.to_owned());
        }
    }

    /// Its files and folders take the place of those of the same name.
    pub fn cover_with(&mut self, other: Self) {
        self.files.extend(other.files);
        self.folders.extend(other.folders);
    }

    /// Puts an empty file for each sound or tune that was left out, so that the game still runs.
    pub fn silence_what_is_left_out(&mut self) {
        let is_sound = |file: &str| {
            ["sounds", "music"]
                .iter()
                .any(|it| path::name(path::parent(file)).eq_ignore_ascii_case(it))
        };
        for lost in self.left_out.iter().filter(|lost| is_sound(&lost.path)) {
            self.files.insert(lost.path.clone(), Arc::default());
        }
    }

    /// Only the paths that are wanted.
    pub fn filtered(mut self, wanted: impl Fn(&str) -> bool) -> Self {
        self.files.retain(|path, _| wanted(path));
        self.waiting.retain(|path, _| wanted(path));
        self.folders.retain(|path| wanted(path));
        self.left_out.retain(|file| wanted(&file.path));
        self
    }
}

impl Folder for Bundle {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        self.get(path).map(|bytes| Rc::from(&bytes[..]))
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let paths = self.files.keys().chain(&self.folders);
        let inside = paths.filter_map(|path| path::inside(folder, path));
        let names: BTreeSet<_> = inside.filter_map(|rest| rest.split('/').next()).collect();
        let exists = folder.is_empty() || !names.is_empty() || self.folders.contains(folder);
        exists.then(|| names.into_iter().map(str::to_owned).collect())
    }
}
