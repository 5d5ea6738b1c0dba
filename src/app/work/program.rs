//! The user's own program, as the document and a link hold it. Its pictures are not part of either.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use base::input::Input;
use course::listing::export;
use course::timeline::MOST_FRAMES;
use inspect::debugger::Sources;
use inspect::debugger::controls::{self, Stretch};

const MOST_BYTES: usize = 300_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnFile {
    pub text: String,
    /// What the user's file held when it was last read or saved, if that is not `text`.
    pub saved: Option<String>,
}

/// A merge can leave `saved` holding the text itself, which means the same as holding nothing.
impl PartialEq for OwnFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.saved()) == (&other.text, other.saved())
    }
}

impl OwnFile {
    pub fn new(text: &str, saved: &str) -> Self {
        Self {
            text: text.into(),
            saved: (text != saved).then(|| saved.into()),
        }
    }

    pub fn saved(&self) -> &str {
        self.saved.as_deref().unwrap_or(&self.text)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnCode {
    /// Tells one opening from another, so that two programs are never merged into one.
    pub id: u32,
    pub main: String,
    /// The folder on this computer that it came from.
    pub home: Option<String>,
    /// It began as the course's code, so the course's pictures are its own wherever it opens.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub course_images: bool,
    pub files: BTreeMap<String, OwnFile>,
}

impl OwnCode {
    pub fn new(id: u32, sources: &Sources, home: Option<String>) -> Self {
        let files = sources
            .files
            .iter()
            .map(|(name, text)| (name.clone(), OwnFile::new(text, text)));
        Self {
            id,
            main: sources.main.clone(),
            home,
            course_images: false,
            files: files.collect(),
        }
    }

    pub fn sources(&self) -> Sources {
        let files = self
            .files
            .iter()
            .map(|(name, file)| (name.clone(), file.text.clone()));
        Sources {
            main: self.main.clone(),
            files: files.collect(),
        }
    }

    /// The pictures that it has with no folder, each with its path.
    pub fn images(&self) -> &'static [(String, Vec<u8>)] {
        match self.course_images {
            true => export::course_images(),
            false => &[],
        }
    }

    pub fn text(&self, name: &str) -> &str {
        self.files.get(name).map_or("", |file| &file.text)
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        if let Some(file) = self.files.get_mut(name) {
            *file = OwnFile::new(text, file.saved());
        }
    }

    /// Where one of its files is on this computer.
    pub fn path_of(&self, name: &str) -> Option<String> {
        Some(format!("{}/{name}", self.home.as_ref()?))
    }

    pub fn check(&self) -> Result<(), String> {
        if self
            .files
            .values()
            .map(|file| file.text.len())
            .sum::<usize>()
            > MOST_BYTES
        {
            return Err(format!(
                "This program is over the limit of {} KB of Python. Is it the right file?",
                MOST_BYTES / 1000
            ));
        }
        let is_inside = |name: &String| {
            bundle::path::is_program(name) && !name.split(['/', '\\']).any(|part| part == "..")
        };
        if !self.files.contains_key(&self.main) || !self.files.keys().all(is_inside) {
            return Err(
                "The program's files have names that platlab cannot use. Open the .py file itself."
                    .into(),
            );
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinkedProgram {
    pub main: String,
    pub files: BTreeMap<String, String>,
    pub input: Vec<Stretch>,
    /// The path of the plotted number.
    pub plot: Option<String>,
}

impl LinkedProgram {
    pub fn inputs(&self) -> Result<Vec<Input>, String> {
        controls::unpacked(&self.input, MOST_FRAMES)
    }
}
