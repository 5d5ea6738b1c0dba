//! Saves the work within a second of each change.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::App;
use super::host::Host;
use super::notice::Notice;
use crate::work::{Autosave, Mode, Place, Work};

const SECONDS_TO_SAVE: f64 = 0.4;

pub struct Saver {
    autosave: Autosave,
    due: Option<f64>,
    /// The work that could not be saved. It is tried again at the next change.
    failed: Option<Work>,
    /// Pictures to draw, so that the menu has closed, before the view is captured.
    pub picture_in: Option<u8>,
    pub picture: Arc<Mutex<Option<Arc<egui::ColorImage>>>>,
}

impl Saver {
    pub fn load(host: &dyn Host) -> (Self, Work, Vec<String>) {
        let (autosave, work, warnings) = Autosave::load(host);
        (
            Self {
                autosave,
                due: None,
                failed: None,
                picture_in: None,
                picture: Arc::default(),
            },
            work,
            warnings,
        )
    }
}

impl App {
    /// Copies where the user is into the work.
    pub fn note_place(&mut self) {
        if self.visiting {
            return;
        }
        match self.mode {
            Mode::Play => self.free = (self.stage.clone(), self.deck.setup()),
            Mode::Feel | Mode::Level => *self.kept_tuning() = self.deck.setup().tuning,
            Mode::Lesson => {}
        }
        let (stage, setup) = &self.free;
        self.work.place = Place {
            mode: self.mode,
            stage: stage.id.clone(),
            lesson: self.guide.as_ref().map(|guide| guide.lesson.id.clone()),
            step: self.guide.as_ref().map_or(0, |guide| guide.index),
            setup: (*setup != stage.setup).then(|| setup.clone()),
        };
    }

    pub fn save_if_due(&mut self, ctx: &egui::Context) {
        if self.saver.autosave.is_saved(&self.work)
            || self.saver.failed.as_ref() == Some(&self.work)
        {
            self.saver.due = None;
            return;
        }
        let now = ctx.input(|input| input.time);
        let left = *self.saver.due.get_or_insert(now + SECONDS_TO_SAVE) - now;
        if left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(left));
        } else {
            self.save_now();
            ctx.request_repaint();
        }
    }

    pub fn save_now(&mut self) {
        self.saver.due = None;
        if self.saver.autosave.is_saved(&self.work) {
            return;
        }
        let saved = self
            .saver
            .autosave
            .save(&*self.host, &mut self.work)
            .or_else(|message| {
                // An unreadable file is passed over, so a second try may succeed. The user hears of it either way.
                if self.saver.failed.is_none() {
                    self.notice = Some(Notice::problem(message));
                }
                self.saver.autosave.save(&*self.host, &mut self.work)
            });
        self.saver.failed = saved.is_err().then(|| self.work.clone());
    }
}
