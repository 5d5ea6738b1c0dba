//! A program that a stage file names, with the folder that it lies in.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use base::input::Input;
use bundle::{Bundle, path};
use inspect::debugger::{Play, Sources, numbers};

use crate::listing::Listing;
use crate::timeline::Game;

const MOST_STARTS_KEPT: usize = 6;

/// The files beside a stage file. Two are equal only if they are the very same.
#[derive(Clone, Debug, Default)]
pub struct Shelf(pub Arc<Bundle>);

impl PartialEq for Shelf {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub file: String,
    pub text: Arc<str>,
    pub shelf: Shelf,
}

impl Code {
    pub fn with_text(&self, text: &str) -> Self {
        Self {
            text: text.into(),
            ..self.clone()
        }
    }

    /// None if its top level has no such number.
    pub fn with_number(&self, name: &str, value: f64) -> Option<Self> {
        let number = numbers::of(&self.text)?
            .into_iter()
            .find(|number| number.name == name)?;
        Some(self.with_text(&number.set_in(&self.text, value)))
    }

    pub fn listing(&self) -> Listing {
        Listing::of_source(0, &self.text)
    }

    /// At frame 0. A lesson starts the same few programs at every step, so the last ones are kept.
    pub fn started(&self) -> Result<Play, String> {
        thread_local! {
            static STARTS: RefCell<Vec<(Code, Play)>> = RefCell::default();
        }
        STARTS.with_borrow_mut(|starts| {
            let known = starts
                .iter()
                .position(|(code, _)| code == self)
                .map(|place| starts.remove(place).1);
            let play = known.map_or_else(|| self.start(), Ok)?;
            starts.insert(0, (self.clone(), play.clone()));
            starts.truncate(MOST_STARTS_KEPT);
            Ok(play)
        })
    }

    fn start(&self) -> Result<Play, String> {
        let loaded = Play::load(
            Sources::alone(&self.file, &self.text),
            Rc::new(Bundle::clone(&self.shelf.0)),
        );
        let mut play = loaded.map_err(|fault| self.unreadable(&fault))?;
        play.finish_step(Input::default());
        Ok(play)
    }

    pub(super) fn unreadable(&self, fault: &python::Fault) -> String {
        format!(
            "Python cannot read line {} of {} ({}). Mend that line.",
            fault.line,
            self.file,
            fault.headline()
        )
    }

    /// All that it uses, itself first.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let used = used_by(&self.text, &self.shelf.0)
            .into_iter()
            .filter(|(name, _)| *name != self.file);
        [(self.file.clone(), self.text.as_bytes().to_vec())]
            .into_iter()
            .chain(used.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())))
            .collect()
    }
}

fn used_by<'a>(text: &str, folder: &'a Bundle) -> Vec<(&'a str, &'a Arc<[u8]>)> {
    let text_of = |file: &str| str::from_utf8(folder.get(file)?).ok();
    let used = bundle::used_by(text, &Vec::from_iter(folder.names()), text_of);
    used.into_iter()
        .filter_map(|file| Some((file, folder.get(file)?)))
        .filter(|(file, _)| !path::ends_with(file, ".toml"))
        .collect()
}
