//! What every screen works with: the user's work, the run on show, and the messages. It knows no screen.

mod delivering;
pub mod notice;
pub mod open_work;
pub mod shelf;
mod time;
pub mod view;
pub mod viewer;
pub mod visit;

use course::stage::Catalogue;

use self::notice::{Notice, Tone};
use self::open_work::OpenWork;
use self::shelf::Shelf;
use self::view::{Layout, Panels, Request};
use self::viewer::Viewer;
use crate::work::{Document, Place, UndoStep};
use crate::{Command, Dialog, Host, NumberBox};

const SECONDS_TO_SAVE: f64 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Click,
    /// A drag or typing, all of which is one step.
    Continuous,
}

pub struct Desk {
    pub host: Box<dyn Host>,
    pub catalogue: Catalogue,
    /// Seconds since the window opened.
    pub now: f64,
    /// Where the user was when the last command ended.
    pub place: Place,
    pub work: OpenWork,
    pub shelf: Shelf,
    pub viewer: Viewer,
    pub layout: Layout,
    pub typed_number: Option<(NumberBox, String)>,
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
    pub request: Option<Request>,
}

impl Desk {
    pub fn new(host: Box<dyn Host>, catalogue: Catalogue) -> Self {
        let (work, place) = OpenWork::load(&*host);
        Self {
            viewer: Viewer::new(catalogue.stage_or_first(&place.stage)),
            layout: Layout {
                sliders: !place.projector,
                projector: place.projector,
                ..Layout::default()
            },
            host,
            catalogue,
            now: 0.0,
            place,
            work,
            shelf: Shelf::default(),
            typed_number: None,
            notice: None,
            dialog: None,
            request: None,
        }
    }

    /// Every screen calls it as it is set up.
    pub fn begin(&mut self, panels: Panels) {
        self.layout.arrange(panels);
        self.viewer.resume_on_release = false;
        self.viewer.search = None;
    }

    pub fn document(&self) -> &Document {
        self.work.history().document()
    }

    /// The one way in which a command changes the document. The label finishes "Undone: …".
    pub fn edit(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Document),
    ) -> Result<(), String> {
        let mut document = self.document().clone();
        change(&mut document);
        document.check()?;
        let step = UndoStep::new(label, &self.place);
        let goes_on = gesture == Gesture::Continuous;
        self.work.history_mut().change(step, document, goes_on);
        Ok(())
    }

    pub fn save_soon(&mut self) {
        let soon = self.now + SECONDS_TO_SAVE;
        self.work.save_at = Some(self.work.save_at.map_or(soon, |due| due.min(soon)));
    }

    pub fn typed_number(&self, number_box: &NumberBox) -> Option<&str> {
        let (typed_in, text) = self.typed_number.as_ref()?;
        (typed_in == number_box).then_some(text)
    }

    pub fn say(&mut self, tone: Tone, text: &str) {
        self.notice = Some(Notice::new(tone, text, self.now));
    }

    pub fn tell(&mut self, text: &str) {
        self.say(Tone::News, text);
    }

    pub fn offer(&mut self, text: &str, label: &'static str, command: Command) {
        let mut notice = Notice::new(Tone::News, text, self.now);
        notice.offer = Some((label, command));
        self.notice = Some(notice);
    }

    pub fn offer_undo(&mut self, text: &str) {
        self.offer(text, Command::Undo.label(), Command::Undo);
    }

    pub fn report(&mut self, result: Result<(), String>) {
        if let Err(message) = result {
            self.say(Tone::Problem, &message);
        }
    }
}
