//! What the "My game" screen remembers. The program's text is not here, but in the document.

use std::collections::BTreeMap;
use std::rc::Rc;

use enumset::EnumSet;

use super::command::{Layer, Start, Tab};
use bundle::Bundle;
use inspect::debugger::numbers::Number;
use inspect::debugger::{Cast, Coverage, Moment, Play, Search, Sources, Spot, Trace, View};
use python::{Fault, Folder};

/// The files that came with a program.
pub struct Kit {
    /// All that was opened, and where on this computer that is.
    pub opened: Bundle,
    pub opened_home: Option<String>,
    pub main: String,
    /// What the program may read.
    pub folder: Rc<dyn Folder>,
    /// What each of its Python files held when it was last read or saved.
    pub on_disk: BTreeMap<String, String>,
}

pub struct Slider {
    pub number: Number,
    pub stops: Vec<f64>,
    /// Its value in the user's file.
    pub saved: Option<f64>,
}

/// The moment on show, worked out once.
pub struct Sight {
    /// What it was worked out for: the playback's count of moments shown, and whether it was traced.
    pub(super) made_for: (u64, bool),
    pub play: Play,
    pub moment: Moment,
    pub view: View,
    /// The earlier run, at the same frame.
    pub ghost: Option<View>,
    /// Empty while a costly game plays.
    pub trace: Rc<Trace>,
    /// Of the whole recording.
    pub coverage: Coverage,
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

pub(super) enum Question {
    Why(String),
    WhyNot,
}

pub struct MyGame {
    /// By the program's id.
    pub(super) kits: BTreeMap<u32, Kit>,
    /// The program that the run is of, and the texts that were last compiled.
    pub(super) compiled: Option<(u32, Sources)>,
    /// A program whose top level is still running, and whether it goes on with the present recording.
    pub(super) starting: Option<(Play, bool)>,
    /// What to show once the program with this id has started.
    pub(super) start: Option<(u32, Start)>,
    pub(super) replay_at: Option<f64>,
    /// Nothing but typing has happened lately, so the editor stays where the typist is.
    pub(super) is_typing: bool,
    /// The frame of a crash, and the later one that the playhead was on.
    pub(super) cut_short: Option<(usize, usize)>,
    pub(super) search: Option<(Search, Question)>,
    /// Where each "why?" was asked.
    pub(super) way_back: Vec<Moment>,

    /// Why the text does not compile. The run is then of an earlier text, if any compiled.
    pub mistake: Option<Fault>,
    pub has_run: bool,
    /// A file that has changed on disk and here too, with the text on disk.
    pub clash: Option<(String, String)>,
    /// The file in the editor.
    pub file: String,
    /// The line to scroll to, after a count that goes up with each request.
    pub reveal: (u64, usize),
    pub marks: Vec<(String, usize)>,
    pub sliders: Vec<Slider>,
    pub cast: Cast,
    /// The path that the Values tab lists.
    pub browsed: String,
    /// The path of the Actor that has the trail and the arrow.
    pub followed: Option<String>,
    pub tab: Tab,
    pub layers: EnumSet<Layer>,
    pub sight: Option<Sight>,
    pub answer: Option<Answer>,
}

impl Default for MyGame {
    fn default() -> Self {
        Self {
            kits: BTreeMap::new(),
            compiled: None,
            starting: None,
            start: None,
            replay_at: None,
            is_typing: false,
            cut_short: None,
            search: None,
            way_back: Vec::new(),
            mistake: None,
            has_run: false,
            clash: None,
            file: String::new(),
            reveal: (0, 1),
            marks: Vec::new(),
            sliders: Vec::new(),
            cast: Cast::default(),
            browsed: String::new(),
            followed: None,
            tab: Tab::default(),
            layers: Layer::Probes.into(),
            sight: None,
            answer: None,
        }
    }
}

impl MyGame {
    /// The frame that a search for an answer has got back to.
    pub fn searching(&self) -> Option<usize> {
        self.search.as_ref().map(|(search, _)| search.frame())
    }

    pub fn can_go_back(&self) -> bool {
        !self.way_back.is_empty()
    }

    pub fn is_starting(&self) -> bool {
        self.starting.is_some()
    }

    pub(crate) fn show_line(&mut self, file: &str, line: usize) {
        self.file = file.into();
        self.reveal = (self.reveal.0 + 1, line);
    }
}
