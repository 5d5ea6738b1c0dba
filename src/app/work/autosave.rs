//! Keeps the work in storage that other windows may be using too. It never writes over what it has not read.

use std::collections::BTreeMap;
use std::fmt;

use super::{Document, Work};
use base::text::MOST_FILE_BYTES;

/// A file that cannot be read is left alone, and the next name is used.
const MOST_FILES: usize = 20;

/// Looks at what is stored now, and gives what should replace it, if anything.
pub type Replace<'a> = &'a mut dyn FnMut(Option<&[u8]>) -> Option<String>;

/// Storage that outlives the window.
pub trait Storage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;
    /// Reads and replaces with no other window in between, wholly or not at all.
    fn swap(&self, name: &str, replace: Replace) -> Result<(), String>;
    /// Where a user would find it.
    fn describe(&self, name: &str) -> String;
}

/// Something that is true of the saved work now.
#[derive(Clone, Debug, PartialEq)]
pub enum Alert {
    NotSaving {
        cause: String,
    },
    Unreadable {
        place: String,
        cause: String,
    },
    /// Work that was saved while the main file could not be read.
    Spare {
        file: usize,
        place: String,
    },
}

impl fmt::Display for Alert {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotSaving { cause } => write!(
                f,
                "Your work is not being saved: {cause}. Use \"Save as\" in the menu to keep it."
            ),
            Self::Unreadable { place, cause } => write!(
                f,
                "Your saved work could not be opened, and is left untouched in {place}. {cause} New work is saved beside it."
            ),
            Self::Spare { place, .. } => write!(f, "There is more of your work in {place}."),
        }
    }
}

#[derive(Default)]
pub struct Autosave {
    /// For each file, the work as this window last read or wrote it.
    bases: BTreeMap<usize, Work>,
    /// The file that holds everything of this window's.
    saved_in: Option<usize>,
    alerts: Vec<Alert>,
}

fn name(file: usize) -> String {
    if file == 1 {
        "work.toml".into()
    } else {
        format!("work-{file}.toml")
    }
}

fn parse(bytes: Option<&[u8]>) -> Result<Option<Work>, String> {
    bytes.map(Work::parse).transpose()
}

fn read(storage: &dyn Storage, file: usize) -> Result<Option<Work>, String> {
    let bytes = storage
        .read(&name(file))
        .map_err(|cause| format!("It cannot be read: {cause}."))?;
    parse(bytes.as_deref())
}

impl Autosave {
    pub fn load(storage: &dyn Storage) -> (Self, Work) {
        let mut autosave = Self::default();
        let work = autosave.sync(storage, &Work::default());
        for base in autosave.bases.values_mut() {
            base.place = work.place.clone();
        }
        (autosave, work)
    }

    pub fn alerts(&self) -> &[Alert] {
        &self.alerts
    }

    pub fn is_failing(&self) -> bool {
        self.alerts
            .iter()
            .any(|alert| matches!(alert, Alert::NotSaving { .. }))
    }

    /// Saves, and gives the work with whatever other windows have saved meanwhile.
    pub fn sync(&mut self, storage: &dyn Storage, ours: &Work) -> Work {
        self.alerts.clear();
        for file in 1..=MOST_FILES {
            match read(storage, file) {
                Ok(stored) => {
                    let work = self.sync_file(storage, file, ours, stored);
                    self.look_for_spares(storage, file);
                    return work;
                }
                Err(cause) => self.alerts.push(Alert::Unreadable {
                    place: storage.describe(&name(file)),
                    cause,
                }),
            }
        }
        let cause = format!("{} cannot be read", storage.describe(&name(1)));
        self.alerts = vec![Alert::NotSaving { cause }];
        ours.clone()
    }

    fn sync_file(
        &mut self,
        storage: &dyn Storage,
        file: usize,
        ours: &Work,
        stored: Option<Work>,
    ) -> Work {
        let base = self.bases.remove(&file).unwrap_or_default();
        // What the file holds, and what it should hold. One that is gone has deleted nothing.
        let combine = |stored: Option<Work>| match stored.filter(|work| !work.set_aside) {
            Some(theirs) => {
                let both = Work::merged(&base, ours, &theirs);
                (theirs, both)
            }
            None => (Work::default(), ours.clone()),
        };
        let (mut theirs, mut both) = combine(stored);
        let mut saved = Ok(());
        if both != theirs {
            let mut refusal = None;
            saved = storage.swap(&name(file), &mut |bytes| {
                let Ok(stored) = parse(bytes) else {
                    refusal = Some("its file was damaged just now".to_owned());
                    return None;
                };
                (theirs, both) = combine(stored);
                let text = both.text();
                if text.len() > MOST_FILE_BYTES {
                    refusal = Some(format!(
                        "it is over the limit of {} MB",
                        MOST_FILE_BYTES >> 20
                    ));
                    return None;
                }
                Some(text)
            });
            saved = refusal.map_or(saved, Err);
        }
        let base = match saved {
            Ok(()) => {
                // A spare that this window was using has now been brought over.
                if let Some(spare) = self.saved_in.replace(file).filter(|&spare| spare > file) {
                    self.set_aside(storage, spare);
                }
                Work {
                    place: ours.place.clone(),
                    ..both.clone()
                }
            }
            Err(cause) => {
                self.alerts.push(Alert::NotSaving { cause });
                Work {
                    place: base.place,
                    ..theirs
                }
            }
        };
        self.bases.insert(file, base);
        both
    }

    fn look_for_spares(&mut self, storage: &dyn Storage, in_use: usize) {
        for file in in_use + 1..=MOST_FILES {
            match read(storage, file) {
                Ok(None) => break,
                Ok(Some(work)) if !work.set_aside && work.document != Document::default() => {
                    self.alerts.push(Alert::Spare {
                        file,
                        place: storage.describe(&name(file)),
                    });
                }
                _ => {}
            }
        }
    }

    pub fn read_spare(&mut self, storage: &dyn Storage, file: usize) -> Result<Document, String> {
        let work = read(storage, file)?.unwrap_or_default();
        self.bases.insert(file, work.clone());
        Ok(work.document)
    }

    /// Marks a spare file as dealt with, unless it has changed since it was read. Its work stays in it.
    pub fn set_aside(&mut self, storage: &dyn Storage, file: usize) {
        let seen = self.bases.remove(&file).unwrap_or_default();
        let mark = &mut |bytes: Option<&[u8]>| {
            let work = parse(bytes).ok()??;
            (work.document == seen.document).then(|| {
                Work {
                    set_aside: true,
                    ..work
                }
                .text()
            })
        };
        // If this fails, the spare is simply offered again.
        storage.swap(&name(file), mark).ok();
    }
}
