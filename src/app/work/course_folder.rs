//! A teacher's own course, as it is kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use bundle::{Bundle, path};
use serde::{Deserialize, Serialize};

use super::{FileIds, Id};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CourseFolder {
    /// Where it is on this computer. It never leaves the computer.
    pub home: Option<CourseHome>,
    pub files: FileIds,
    /// What it is known by when it is dropped again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<String>,
    /// Each begins with its file.
    pub mistakes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CourseHome {
    pub folder: String,
    /// With none, it is the whole folder.
    pub chosen: Vec<String>,
}

impl CourseFolder {
    pub fn folder<'a>(&self, find: impl Fn(Id) -> Option<&'a Arc<[u8]>>) -> Bundle {
        Bundle::of_shared(
            self.files
                .iter()
                .filter_map(|(name, &id)| Some((name.clone(), find(id)?.clone()))),
        )
    }

    pub fn take_files(&mut self, folder: &Bundle, mut keep: impl FnMut(&Arc<[u8]>) -> Id) {
        self.files = BTreeMap::from_iter(
            folder
                .files()
                .map(|(name, bytes)| (name.to_owned(), keep(bytes))),
        )
        .into();
    }

    pub fn has_mistake_in(&self, file: &str) -> bool {
        self.mistakes
            .iter()
            .any(|mistake| mistake.starts_with(file) || mistake.starts_with(path::name(file)))
    }
}
