//! A game is its whole folder: code, pictures, sounds and data, with its earlier versions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::input::Input;
use bundle::{Bundle, path};
use course::timeline::MOST_FRAMES;
use inspect::debugger::Sources;
use inspect::debugger::controls::{self, Stretch};
use inspect::why::Complaint;
use serde::{Deserialize, Serialize};

use super::Id;

const MOST_COMPLAINTS: usize = 100;

/// By path. There may be thousands, so the steps of the history share the list.
pub type FileIds = Arc<BTreeMap<String, Id>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameFolder {
    pub main: String,
    /// The folder on this computer that it came from. It never leaves the computer.
    pub home: Option<String>,
    /// The main file and those that it imports, by path.
    pub code: BTreeMap<String, String>,
    /// What they held when they were last read or saved.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub saved: BTreeMap<String, String>,
    /// All its other files.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: FileIds,
    /// The paths that were added, replaced or removed here, and not yet in its folder on this computer.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub changed_here: BTreeSet<String>,
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub versions: Vec<Version>,
    /// What the pupil has pointed at. Each is checked after every edit. Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub complaints: Vec<KeptComplaint>,
    /// What was last chosen in its checklist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_against: Option<CheckedAgainst>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckedAgainst {
    /// By its id.
    Stage(String),
    /// By its file's name.
    Homework(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptComplaint {
    pub complaint: Complaint,
    /// Up to the frame at which it was made.
    pub keys: Vec<Stretch>,
}

impl KeptComplaint {
    pub fn inputs(&self) -> Result<Vec<Input>, String> {
        controls::unpacked(&self.keys, MOST_FRAMES)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Version {
    /// When it stopped being the latest, in seconds since 1970.
    pub time: u64,
    /// All the code, and any other file that was replaced then.
    pub files: BTreeMap<String, Id>,
}

impl GameFolder {
    pub fn of(sources: Sources) -> Self {
        Self {
            main: sources.main,
            saved: sources.files.clone(),
            code: sources.files,
            ..Self::default()
        }
    }

    pub fn sources(&self) -> Sources {
        Sources {
            main: self.main.clone(),
            files: self.code.clone(),
        }
    }

    pub fn text(&self, name: &str) -> &str {
        self.code.get(name).map_or("", String::as_str)
    }

    /// The files of checks in its folder, as beside a teacher's solution.
    pub fn homeworks(&self) -> impl Iterator<Item = inspect::checks::ChecksFile> {
        self.code
            .iter()
            .filter_map(|(name, text)| inspect::checks::ChecksFile::of(name, text))
    }

    pub fn saved_text(&self, name: &str) -> &str {
        self.saved.get(name).map_or(self.text(name), String::as_str)
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        if let Some(old) = self.code.get_mut(name) {
            *old = text.into();
        }
    }

    pub fn unsaved_files(&self) -> impl Iterator<Item = &String> {
        self.code
            .keys()
            .filter(|name| self.text(name) != self.saved_text(name))
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved_files().next().is_some()
            || self
                .changed_here
                .iter()
                .any(|name| self.files.contains_key(name))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.code
            .keys()
            .chain(self.files.keys())
            .map(String::as_str)
    }

    /// Adds or replaces a file that is not code, or with none removes any file.
    pub fn put_file(&mut self, name: &str, file: Option<Id>) {
        self.code.remove(name);
        let files = Arc::make_mut(&mut self.files);
        files.remove(name);
        files.extend(file.map(|id| (name.to_owned(), id)));
        self.changed_here
            .extend(self.home.as_ref().map(|_| name.to_owned()));
    }

    /// Where one of its files is on this computer.
    pub fn path_of(&self, name: &str) -> Option<String> {
        Some(format!("{}/{name}", self.home.as_ref()?))
    }

    /// Adds all of a folder that is not code. `keep` stores a file, and gives its id.
    pub fn take_files(&mut self, folder: &Bundle, mut keep: impl FnMut(&Arc<[u8]>) -> Id) {
        let others = folder.files().filter(|(name, _)| {
            !self.code.contains_key(*name) && !self.changed_here.contains(*name)
        });
        let files = Arc::make_mut(&mut self.files);
        files.extend(others.map(|(name, bytes)| (name.to_owned(), keep(bytes))));
        files.retain(|name, _| !self.code.contains_key(name));
    }

    /// All of it, apart from files that cannot be found.
    pub fn folder<'a>(&self, find: impl Fn(Id) -> Option<&'a Arc<[u8]>>) -> Bundle {
        let others = self
            .files
            .iter()
            .filter_map(|(name, &id)| Some((name.clone(), find(id)?.clone())));
        let code = self
            .code
            .iter()
            .map(|(name, text)| (name.clone(), text.as_bytes().into()));
        Bundle::of_shared(others.chain(code))
    }

    /// Takes the code and the files of an earlier version, as far as they can be found.
    pub fn go_back<'a>(&mut self, version: &Version, find: impl Fn(Id) -> Option<&'a Arc<[u8]>>) {
        for (name, &id) in &version.files {
            match (self.code.get_mut(name), find(id)) {
                (Some(text), Some(bytes)) => *text = String::from_utf8_lossy(bytes).into(),
                (None, Some(_)) => self.put_file(name, Some(id)),
                (_, None) => {}
            }
        }
    }

    /// Its versions' too.
    pub fn all_files(&self) -> impl Iterator<Item = Id> {
        let earlier = self
            .versions
            .iter()
            .flat_map(|version| version.files.values());
        self.files.values().chain(earlier).copied()
    }

    pub fn check(&self) -> Result<(), String> {
        self.code
            .values()
            .try_for_each(|text| python::check_source_size(text.len()))?;
        if self.complaints.len() > MOST_COMPLAINTS {
            return Err(format!(
                "A game keeps at most {MOST_COMPLAINTS} complaints. Forget one that is mended."
            ));
        }
        let earlier = self
            .versions
            .iter()
            .flat_map(|version| version.files.keys());
        let mut names = self.code.keys().chain(self.files.keys()).chain(earlier);
        let is_usable = self.code.contains_key(&self.main)
            && self.code.keys().all(|name| path::is_program(name))
            && names.all(|name| path::cleaned(name) == *name);
        if !is_usable {
            return Err(
                "The program's files have names that platlab cannot use. Open the .py file itself."
                    .into(),
            );
        }
        Ok(())
    }
}
