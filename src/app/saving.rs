//! Saves within a second of each change, and takes in what other windows save.

use crate::desk::Gesture;
use crate::work::{Document, Place, UndoStep, Work};
use crate::{App, Command};

const SECONDS_TO_RETRY: f64 = 2.0;

impl App {
    /// Everything that is saved.
    pub(crate) fn work(&mut self) -> Work {
        self.desk.note_visit();
        let place = match &self.desk.work.visit {
            Some(visit) => Place {
                visit: visit.is_changed().then_some(visit.id),
                projector: self.desk.layout.projector,
                counting_hands: self.lessons.counting_hands,
                ..visit.home.clone()
            },
            None => self.place(),
        };
        Work {
            settings: self.desk.work.settings,
            place,
            record: self.desk.work.record.clone(),
            document: self.desk.work.mine.document().clone(),
            visits: self.desk.work.saved_visits.clone(),
            ..Work::default()
        }
    }

    pub(crate) fn save_if_due(&mut self, now: f64) {
        if self.desk.host.storage_changed() || self.desk.work.save_at.is_some_and(|due| due <= now)
        {
            self.sync();
        }
    }

    /// The window is closing or going out of sight. A half-typed number counts.
    pub fn save_now(&mut self) {
        self.enter_number();
        if self.desk.work.save_at.is_some() {
            self.sync();
        }
    }

    pub(crate) fn sync(&mut self) {
        let ours = self.work();
        let both = self.desk.work.autosave.sync(&*self.desk.host, &ours);
        self.desk.work.save_at = self
            .desk
            .work
            .autosave
            .is_failing()
            .then_some(self.desk.now + SECONDS_TO_RETRY);
        self.desk.work.settings = both.settings;
        self.desk.work.record = both.record;
        self.desk.work.saved_visits = both.visits;
        self.take_in_visit();
        if both.document != ours.document {
            self.desk.work.mine.take_in(both.document);
            // Its Undo would now undo something else, and a selection may have moved.
            self.desk
                .notice
                .take_if(|notice| matches!(notice.offer, Some((_, Command::Undo))));
            self.level.selected = None;
        }
        self.follow_work();
    }

    /// Replaces the user's own document, as one step.
    pub(crate) fn change_mine(&mut self, step: UndoStep, document: Document) -> bool {
        let is_change = document != *self.desk.work.mine.document();
        self.desk.work.mine.change(step, document, false);
        is_change
    }

    pub(crate) fn start_fresh(&mut self) {
        self.sync();
        let place = self
            .desk
            .work
            .visit
            .take()
            .map_or(self.place(), |visit| visit.home);
        let step = UndoStep {
            is_fresh_start: true,
            ..UndoStep::new("Start fresh", &place)
        };
        let is_change = self.change_mine(step, Document::default());
        self.desk.work.saved_visits.clear();
        self.desk.work.settings = Default::default();
        self.desk
            .work
            .cleared_record
            .add(&std::mem::take(&mut self.desk.work.record));
        self.lessons.counting_hands = false;
        self.feel = Default::default();
        self.desk.dialog = None;
        self.go_to_place(&Place::default());
        if is_change {
            self.desk.offer_undo("Everything is cleared.");
        }
    }

    /// Undoing "Start fresh" brings the ticks and answers back with the work.
    pub(crate) fn recall_record(&mut self, undone: Option<&UndoStep>) {
        if undone.is_some_and(|step| step.is_fresh_start) {
            self.desk
                .work
                .record
                .add(&std::mem::take(&mut self.desk.work.cleared_record));
        }
    }

    /// Adds what was saved while the main file could not be read. Being newer, it wins a clash.
    pub(crate) fn add_spare_work(&mut self, file: usize) -> Result<(), String> {
        self.leave_visit();
        let spare = self.desk.work.autosave.read_spare(&*self.desk.host, file)?;
        self.desk
            .edit("adding the other file's work", Gesture::Click, |mine| {
                *mine = Document::merged(&Document::default(), &spare, mine)
            })?;
        self.sync();
        if !self.desk.work.autosave.is_failing() {
            self.desk.work.autosave.set_aside(&*self.desk.host, file);
            self.sync();
            self.desk.tell("It is added to your work.");
        }
        Ok(())
    }
}
