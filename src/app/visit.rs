//! A link, somebody's work or a pupil's file, open in front of the user's own work.

use crate::work::link::Link;
use crate::work::{Document, History, Place, Record, Settings};
use course::listing::PupilFile;

pub struct Visit {
    pub(super) id: u32,
    /// Finishes the sentence "You are visiting …".
    pub title: String,
    pub(super) history: History,
    /// The user's own work as the visit began. Keeping takes what differs from this.
    pub(super) base: Document,
    /// What the link or file holds, and so can give again. None once that is no longer known.
    pub(super) opened: Option<Document>,
    /// Where the user was.
    pub(super) home: Place,
    /// The moment that Play comes back to.
    pub(super) moment: Option<Link>,
    pub(super) settings: Option<Settings>,
    /// A work file's ticks and answers, which keeping adds to the user's.
    pub(super) record: Record,
    /// The Python that the numbers came from.
    pub file: Option<PupilFile>,
}

impl Visit {
    pub fn is_changed(&self) -> bool {
        self.opened.as_ref() != Some(self.history.document())
    }
}
