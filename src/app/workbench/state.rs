//! What an editor remembers. The program's text is not here, but in the work.

use std::rc::Rc;

use course::stage::{Overlays, Turn};
use inspect::debugger::{
    Coverage, Depth, Moment, PastSearch, Play, Protagonist, Sources, Spot, Tableau, Trace,
};
use python::{Fault, Folder};

use super::challenge::Mending;
use super::command::Tab;
use super::seen::Replies;
use crate::Outgoing;
use crate::work::{FileIds, Id};
use crate::{Checklist, Questions, Slider};

/// Whose program it is, and what that is checked against.
#[derive(Default)]
pub(super) enum Errand {
    #[default]
    Own,
    /// The user's own, with a lesson's lines to add.
    Turn {
        stage: String,
        is_checked: bool,
        prints: bool,
        /// Those that its lines add.
        features: course::sim::Features,
        /// The line of code beside which the typing begins.
        first_place: Option<String>,
        homework: Option<inspect::checks::ChecksFile>,
    },
    Challenge(Box<Mending>),
}

/// The moment on show, worked out once.
pub struct Sight {
    /// What it was worked out for: the playback's count of moments shown, and how deeply it was traced.
    pub(super) made_for: (u64, Option<Depth>),
    pub play: Play,
    pub moment: Moment,
    pub view: Tableau,
    /// The earlier run, at the same frame.
    pub ghost: Option<Tableau>,
    /// While a game plays it has only the tests, and for a costly game nothing.
    pub trace: Rc<Trace>,
    /// Of the whole recording.
    pub coverage: Coverage,
    /// The last moment of the recording that has been played.
    pub last: Play,
}

/// What a question led to. It is shown until the playhead moves.
pub struct Answer {
    pub(super) shown_at: Moment,
    pub words: String,
    /// The line that it points at.
    pub spot: Option<Spot>,
    /// A run of that line that is not the one on show.
    pub example: Option<(Moment, Rc<Trace>)>,
    pub link: Option<(String, Moment)>,
}

pub(super) enum OpenQuestion {
    Why(String),
    WhyNot,
}

#[derive(Default)]
pub struct Workbench {
    pub(super) job: Errand,
    pub checklist: Checklist,
    pub questions: Questions,
    /// The overlays that were on when it was last left.
    pub(super) overlays: Option<Overlays>,
    /// The time of the last update.
    pub(super) updated: f64,
    /// The program that the run is of, and the texts that were last compiled.
    pub(super) compiled: Option<(Id, Sources)>,
    /// What it may read, and the files that it had then. None until those have come from the storage.
    pub(super) folder: Option<(Rc<dyn Folder>, FileIds)>,
    /// Its folder on this computer, if it is still there.
    pub(super) on_disk: Option<Rc<dyn Folder>>,
    /// A game with no folder, and what is being saved of it.
    pub(super) homeless: Option<(Id, Outgoing)>,
    pub(super) replies: Replies,
    /// A program whose top level is still running, and whether it goes on with the present recording.
    pub(super) starting: Option<(Play, bool)>,
    pub(super) replay_at: Option<f64>,
    /// Nothing but typing has happened lately, so the editor stays where the typist is.
    pub(super) is_typing: bool,
    /// The frame of a crash, and the later one that the playhead was on.
    pub(super) cut_short: Option<(usize, usize)>,
    pub(super) search: Option<(PastSearch, OpenQuestion)>,
    /// Where each "why?" was asked.
    pub(super) way_back: Vec<Moment>,

    /// Why the text does not compile. The run is then of an earlier text, if any compiled.
    pub mistake: Option<Fault>,
    pub has_run: bool,
    /// A file that has changed on disk and here too, with the text on disk.
    pub clash: Option<(String, String)>,
    /// The file in the editor.
    pub file: String,
    /// The folder is on show in its place, and this file in it is picked.
    pub shows_folder: bool,
    pub picked: Option<String>,
    /// The line to scroll to, after a count that goes up with each request.
    pub reveal: (u64, usize),
    pub marks: Vec<(String, usize)>,
    pub sliders: Vec<Slider>,
    pub cast: Protagonist,
    /// The path that the Values tab lists.
    pub browsed: String,
    /// The path of the Actor that has the trail and the arrow.
    pub followed: Option<String>,
    pub tab: Tab,
    pub sight: Option<Sight>,
    pub answer: Option<Answer>,
}

impl Workbench {
    pub(crate) fn for_turn(turn: &Turn, stage: &str) -> Self {
        Self {
            job: Errand::Turn {
                stage: stage.into(),
                is_checked: turn.is_checked,
                prints: turn.prints(),
                features: turn.features,
                first_place: turn.first_place().map(String::from),
                homework: turn.homework.clone(),
            },
            checklist: Checklist::open_if(turn.is_checked),
            ..Self::default()
        }
    }

    /// It serves a lesson, which chooses what it is checked against.
    pub fn is_in_lesson(&self) -> bool {
        !matches!(self.job, Errand::Own)
    }

    /// The frame that a search for an answer has got back to.
    pub fn searching(&self) -> Option<usize> {
        self.search.as_ref().map(|(search, _)| search.frame())
    }

    pub fn can_go_back(&self) -> bool {
        !self.way_back.is_empty()
    }

    pub fn is_starting(&self) -> bool {
        self.starting.is_some() || self.compiled.is_some() && self.folder.is_none()
    }

    pub(crate) fn show_line(&mut self, file: &str, line: usize) {
        self.file = file.into();
        self.shows_folder = false;
        self.reveal = (self.reveal.0 + 1, line);
    }
}
