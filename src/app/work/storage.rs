//! Where the work outlives the window: a folder on the desktop, and IndexedDB in a browser.
//!
//! Nothing that is stored is ever changed. It is added under a new name, and removed once something newer holds all
//! of it. So windows need no locks, and a write that fails loses nothing that was there.

use std::fmt;
use std::sync::Arc;

/// Each name in it is one revision of a thing.
pub const RECORDS: &str = "things/";
/// Each name in it is the id of its content.
pub const FILES: &str = "files/";

/// Whether it is where a release up to work version 3 saved everything.
pub fn is_old_file(name: &str) -> bool {
    let number = name
        .strip_prefix("work")
        .and_then(|rest| rest.strip_suffix(".toml"));
    number.is_some_and(|number| {
        number.is_empty()
            || number
                .strip_prefix('-')
                .is_some_and(|n| n.parse::<u8>().is_ok())
    })
}

/// Done in the order of its fields. It stops at the first thing that fails.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Everything goes, old files too.
    pub clears: bool,
    /// The record comes last, after the files that it names.
    pub adds: Vec<(String, Arc<[u8]>)>,
    pub removes: Vec<String>,
}

pub enum News {
    /// A record or an old file that this window has not been given yet, or a file that it asked for.
    Found(String, Result<Arc<[u8]>, String>),
    Written(Batch, Result<(), String>),
}

/// None of it waits. Batches are done in order, and every answer comes through `news`.
pub trait Storage {
    /// The first call gives every record and old file.
    fn news(&self) -> Vec<News>;
    fn write(&self, batch: Batch);
    fn fetch(&self, name: &str);
    /// The window is closing, so what is being written must be finished.
    fn flush(&self) {}
    /// Whether a browser, on being asked, has not promised to keep it.
    fn may_forget(&self) -> bool {
        false
    }
    /// Where a user would find it.
    fn describe(&self, name: &str) -> String;
    /// Seconds since 1970.
    fn time(&self) -> u64;
    /// A number that another window is unlikely to pick.
    fn fresh_id(&self) -> u32;
}

/// Something that is true of the saved work now.
#[derive(Clone, Debug, PartialEq)]
pub enum Alert {
    NotSaving { cause: String },
    Unreadable { place: String, cause: String },
}

impl fmt::Display for Alert {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotSaving { cause } => write!(
                f,
                "Your latest changes are not saved: {cause}. Save everything as a file to keep them."
            ),
            Self::Unreadable { place, cause } => write!(
                f,
                "Some saved work could not be opened, and is left untouched in {place}. {cause}"
            ),
        }
    }
}
