//! What every screen works with: the user's work, the run on show, and the messages. It knows no screen.

mod delivering;
mod games;
mod moments;
pub mod notice;
mod things;
mod time;
pub mod view;
pub mod viewer;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use course::listing::PupilFile;
use course::stage::Catalogue;

use self::notice::{Notice, Tone};
use self::view::{Layout, Panels, Request};
use self::viewer::Viewer;
use crate::work::{Id, MyWork, OnScreens, ThingKind};
use crate::{Command, Dialog, Host, NumberBox, Start};

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Click,
    /// A drag or typing, all of which is one step.
    Continuous,
}

pub struct Desk {
    pub host: Rc<dyn Host>,
    pub catalogue: Catalogue,
    /// Seconds since the window opened.
    pub now: f64,
    pub work: MyWork,
    pub open: OnScreens,
    /// The challenges whose answer has been on show, at the projector too.
    pub shown_answers: BTreeSet<String>,
    /// What each game is to show when it next starts.
    pub recordings: BTreeMap<Id, Start>,
    /// The Python that a level or a moment took its numbers from, with its name.
    pub read_from: BTreeMap<Id, (String, PupilFile)>,
    /// The name of a file with everything in it that is on its way out, and when it was made.
    pub copying: Option<(String, u64)>,
    /// The name of a file that is on its way out, and what is to be said once it is saved.
    pub footnote: Option<(String, String)>,
    pub viewer: Viewer,
    pub layout: Layout,
    pub typed_number: Option<(NumberBox, String)>,
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
    pub request: Option<Request>,
}

impl Desk {
    pub fn new(host: Rc<dyn Host>, catalogue: Catalogue, work: MyWork) -> Self {
        let place = work.basics().place.clone();
        let mut desk = Self {
            viewer: Viewer::new(catalogue.stage_or_first(&place.stage)),
            layout: Layout {
                sliders: true,
                projector: place.projector,
                ..Layout::default()
            },
            host,
            catalogue,
            now: 0.0,
            work,
            open: place.things,
            shown_answers: BTreeSet::new(),
            recordings: BTreeMap::new(),
            read_from: BTreeMap::new(),
            copying: None,
            footnote: None,
            typed_number: None,
            notice: None,
            dialog: None,
            request: None,
        };
        desk.fill_screens();
        if let Some(moment) = desk.id_of(ThingKind::Moment) {
            desk.put_on_screen(moment);
        }
        desk
    }

    /// Every screen calls it as it is set up.
    pub fn begin(&mut self, panels: Panels) {
        self.layout.arrange(panels);
        self.viewer.resume_on_release = false;
        self.viewer.search = None;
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

    pub fn offer_for_problem(&mut self, text: &str, label: &'static str, command: Command) {
        self.offer(text, label, command);
        self.notice
            .iter_mut()
            .for_each(|notice| notice.tone = Tone::Problem);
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
