//! The user's work as this window has it.

use std::collections::BTreeSet;

use super::visit::Visit;
use crate::Host;
use crate::work::{Attempt, Autosave, History, Place, Record, SavedVisit, Settings};

pub struct OpenWork {
    pub mine: History,
    pub visit: Option<Visit>,
    /// Visits that were changed and not kept.
    pub saved_visits: Vec<SavedVisit>,
    pub settings: Settings,
    pub record: Record,
    /// What "Start fresh" took from the record.
    pub cleared_record: Record,
    /// The challenges whose answer has been on show. Undo cannot take that back.
    pub shown_answers: BTreeSet<String>,
    pub autosave: Autosave,
    pub save_at: Option<f64>,
}

impl OpenWork {
    /// With the place where it was left.
    pub fn load(host: &dyn Host) -> (Self, Place) {
        let (autosave, work) = Autosave::load(host);
        let open = Self {
            mine: History::new(work.document),
            visit: None,
            saved_visits: work.visits,
            settings: work.settings,
            record: work.record,
            cleared_record: Record::default(),
            shown_answers: BTreeSet::new(),
            autosave,
            save_at: None,
        };
        (open, work.place)
    }

    /// The history of the document on show: a visit's, or else the user's own.
    pub fn history(&self) -> &History {
        self.visit
            .as_ref()
            .map_or(&self.mine, |visit| &visit.history)
    }

    pub fn history_mut(&mut self) -> &mut History {
        self.visit
            .as_mut()
            .map_or(&mut self.mine, |visit| &mut visit.history)
    }

    pub fn attempt(&self, challenge: &str) -> Attempt {
        let attempts = &self.history().document().challenges;
        let kept = attempts.get(challenge).cloned().unwrap_or_default();
        Attempt {
            saw_answer: kept.saw_answer || !kept.solved && self.shown_answers.contains(challenge),
            ..kept
        }
    }
}

impl super::Desk {
    /// The pupil has asked to be shown. A class at the projector leaves no record.
    pub fn show_answer(&mut self, challenge: &str) -> Result<(), String> {
        self.work.shown_answers.insert(challenge.into());
        if self.layout.projector {
            return Ok(());
        }
        let attempt = self.work.attempt(challenge);
        self.edit("showing the answer", super::Gesture::Click, |document| {
            document.set_attempt(challenge, attempt)
        })
    }
}
