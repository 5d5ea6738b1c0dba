//! The files themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::path;
use python::Folder;

#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    pub(super) files: BTreeMap<String, Arc<[u8]>>,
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

    /// In order of path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// The paths of the files, of the folders, and of what was left out.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let left_out = self.left_out.iter().map(|file| &file.path);
        let all = self.files.keys().chain(&self.folders).chain(left_out);
        all.map(String::as_str)
    }

    /// What is in one folder, with paths from there.
    pub fn within(&self, folder: &str) -> Self {
        let rest = |path: &str| path::inside(folder, path).map(str::to_owned);
        let files = self
            .files()
            .filter_map(|(path, bytes)| Some((rest(path)?, bytes.clone())));
        let left_out = self.left_out.iter().filter_map(|file| {
            Some(LeftOut {
                path: rest(&file.path)?,
                reason: file.reason.clone(),
            })
        });
        Self {
            files: files.collect(),
            folders: self.folders.iter().filter_map(|path| rest(path)).collect(),
            left_out: left_out.collect(),
            brought: BTreeSet::new(),
        }
    }

    /// Takes what `other` has at `from`, whether a file, a folder or something left out.
    pub fn copy_from(&mut self, other: &Self, from: &str, to: &str) {
        if let Some(bytes) = other.get(from) {
            self.files.insert(to.to_owned(), bytes.clone());
        } else if let Some(lost) = other.left_out.iter().find(|lost| lost.path == from) {
            self.left_out.push(LeftOut {
                path: to.to_owned(),
                ..lost.clone()
            });
        } else if !to.is_empty() {
            self.folders.insert(to.to_owned());
        }
    }

    /// Puts an empty file for each sound or tune that was left out, so that the game still runs.
    pub fn silence_what_is_left_out(&mut self) {
        let is_sound = |file: &str| {
            ["sounds", "music"]
                .iter()
                .any(|it| path::parent(file).eq_ignore_ascii_case(it))
        };
        for lost in self.left_out.iter().filter(|lost| is_sound(&lost.path)) {
            self.files.insert(lost.path.clone(), Arc::default());
        }
    }

    /// Only the paths that are wanted.
    pub fn filtered(mut self, wanted: impl Fn(&str) -> bool) -> Self {
        self.files.retain(|path, _| wanted(path));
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
