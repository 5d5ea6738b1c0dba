//! Keeps the work on a shelf that other windows may be using too.

use super::Work;
use crate::feel::Table;

/// Files that cannot be read are left alone, and the next name is used.
const MOST_SLOTS: usize = 20;

/// Looks at what is kept now, and gives what should replace it, if anything.
pub type Change<'a> = &'a mut dyn FnMut(Option<&[u8]>) -> Option<String>;

/// Storage that outlives the window.
pub trait Shelf {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;
    /// Reads and replaces with no other window in between, wholly or not at all.
    fn swap(&self, name: &str, change: Change) -> Result<(), String>;
    /// Where a user would find it.
    fn describe(&self, name: &str) -> String;
}

pub struct Autosave {
    slot: usize,
    /// The work as this window last loaded or saved it.
    base: Work,
}

impl Autosave {
    fn name(&self) -> String {
        if self.slot == 1 {
            "work.toml".into()
        } else {
            format!("work-{}.toml", self.slot)
        }
    }

    fn skip_slot(&mut self, shelf: &dyn Shelf, cause: &str) -> String {
        let place = shelf.describe(&self.name());
        self.slot += 1;
        format!(
            "Your saved work could not be opened, and is left untouched in {place}. {cause} New work is saved beside it."
        )
    }

    /// The saved work, and a warning about each file that could not be opened.
    pub fn load(shelf: &dyn Shelf) -> (Self, Work, Vec<String>) {
        let (mut autosave, mut warnings) = (
            Self {
                slot: 1,
                base: Work::default(),
            },
            Vec::new(),
        );
        while autosave.slot < MOST_SLOTS {
            // A shelf that cannot be read cannot be written either, and saving says so.
            match shelf
                .read(&autosave.name())
                .unwrap_or_default()
                .map(|bytes| Work::parse(&bytes))
            {
                Some(Err(cause)) => warnings.push(autosave.skip_slot(shelf, &cause)),
                found => {
                    autosave.base = found.and_then(Result::ok).unwrap_or_default();
                    break;
                }
            }
        }
        let work = autosave.base.clone();
        (autosave, work, warnings)
    }

    pub fn is_saved(&self, work: &Work) -> bool {
        self.base == *work
    }

    /// Saves, and brings in any rows or level that another window has saved meanwhile.
    pub fn save(&mut self, shelf: &dyn Shelf, work: &mut Work) -> Result<(), String> {
        let (mut merged, mut unreadable) = (work.clone(), None);
        let saved = shelf.swap(&self.name(), &mut |kept| {
            match kept.map(Work::parse) {
                Some(Ok(theirs)) => {
                    merged.table = Table::merged(&self.base.table, &work.table, &theirs.table);
                    if work.draft == self.base.draft {
                        merged.draft = theirs.draft;
                    }
                }
                Some(Err(cause)) => unreadable = Some(cause),
                None => {}
            }
            unreadable.is_none().then(|| merged.text())
        });
        saved.map_err(|cause| {
            format!(
                "Your work is not being saved: {cause}. Use \"Save as\" in the menu to keep it."
            )
        })?;
        if let Some(cause) = unreadable {
            self.base = Work::default();
            return Err(self.skip_slot(shelf, &cause));
        }
        (self.base, *work) = (merged.clone(), merged);
        Ok(())
    }
}
