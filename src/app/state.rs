//! Everything that the app remembers, and the ways to read it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::checks::checklist::Checklist;
use super::guide::Guide;
use super::lab::Lab;
use super::learn::state::Learning;
use super::mending::Mending;
use super::my_game::state::MyGame;
use super::notice::Notice;
use super::timer::Timer;
use super::view::{Layout, Request, Typed, View};
use super::visit::Visit;
use super::workshop::Workshop;
use super::{Activity, Command, Dialog, Host, NumberBox, Tone};
use crate::marking::{Class, Marker};
use crate::work::{
    Alert, Autosave, Document, History, Place, Record, SavedVisit, Screen, Settings,
};
use course::sim::Setup;
use course::sim::grid::Map;
use course::stage::{Catalogue, Stage};
use course::timeline::compare::Search;
use course::timeline::{Controls, Playback, Run, new_game};

pub struct App {
    pub(super) host: Box<dyn Host>,
    pub(super) catalogue: Catalogue,
    /// Seconds since the window opened.
    pub(super) now: f64,

    pub(super) mine: History,
    pub(super) visit: Option<Visit>,
    /// Visits that were changed and not kept.
    pub(super) saved_visits: Vec<SavedVisit>,
    pub(super) settings: Settings,
    pub(super) autosave: Autosave,
    pub(super) save_at: Option<f64>,

    pub(super) screen: Screen,
    /// The id of the Play screen's stage.
    pub(super) play_stage: String,
    pub(super) guide: Option<Guide>,
    pub(super) record: Record,
    /// What "Start fresh" took from the record.
    pub(super) cleared_record: Record,
    pub(super) counting_hands: bool,
    pub(super) timer: Option<Timer>,
    pub(super) is_typing_turn: bool,
    pub(super) lab: Lab,
    pub(super) workshop: Workshop,
    pub(super) my_game: MyGame,
    pub(super) learning: Learning,
    /// Other people's work, so it is never saved.
    pub(super) class: Option<Class>,
    pub(super) marker: Option<Box<dyn Marker>>,
    pub(super) checklist: Checklist,
    pub(super) mending: Option<Mending>,
    /// The challenges whose answer has been on show. Undo cannot take that back.
    pub(super) shown_answers: BTreeSet<String>,

    /// The stage on show, on any screen.
    pub(super) stage: Arc<Stage>,
    /// What the run was last told to be. `follow_document` keeps it up to date.
    pub(super) setup: Setup,
    pub(super) playback: Playback,
    pub(super) controls: Controls,
    pub(super) was_moving: bool,
    /// A drag has paused the game, and letting go starts it again.
    pub(super) resume_on_release: bool,
    pub(super) search: Option<Search>,

    pub(super) view: View,
    pub(super) layout: Layout,
    pub(super) typed_number: Option<(NumberBox, String)>,
    pub(super) stray_number_until: Option<f64>,
    pub(super) typed_map: Option<Typed<Map>>,
    pub(super) notice: Option<Notice>,
    pub(super) dialog: Option<Dialog>,
    pub(super) request: Option<Request>,
}

impl App {
    pub fn new(host: Box<dyn Host>, catalogue: Catalogue) -> Self {
        let (autosave, work) = Autosave::load(&*host);
        let stage = catalogue.stage_or_first(&work.place.stage);
        let mut app = Self {
            host,
            catalogue,
            now: 0.0,
            mine: History::new(work.document),
            visit: None,
            saved_visits: work.visits,
            settings: work.settings,
            autosave,
            save_at: None,
            screen: Screen::Play,
            play_stage: stage.id.clone(),
            guide: None,
            record: work.record,
            cleared_record: Record::default(),
            counting_hands: work.place.counting_hands,
            timer: None,
            is_typing_turn: false,
            lab: Lab::default(),
            workshop: Workshop::default(),
            my_game: MyGame::default(),
            learning: Learning::default(),
            class: None,
            marker: None,
            checklist: Checklist::default(),
            mending: None,
            shown_answers: BTreeSet::new(),
            setup: stage.setup.clone(),
            playback: Playback::new(Run::unplayed(new_game(&stage.setup))),
            stage,
            controls: Controls::default(),
            was_moving: false,
            resume_on_release: false,
            search: None,
            view: View::default(),
            layout: Layout {
                sliders: !work.place.projector,
                projector: work.place.projector,
                ..Layout::default()
            },
            typed_number: None,
            stray_number_until: None,
            typed_map: None,
            notice: None,
            dialog: None,
            request: None,
        };
        app.go_to_place(&work.place);
        if let Some(id) = work.place.visit {
            app.resume_visit(id);
        }
        app
    }

    /// The history of the document on show: a visit's, or else the user's own.
    pub(super) fn history(&self) -> &History {
        self.visit
            .as_ref()
            .map_or(&self.mine, |visit| &visit.history)
    }

    pub(super) fn history_mut(&mut self) -> &mut History {
        self.visit
            .as_mut()
            .map_or(&mut self.mine, |visit| &mut visit.history)
    }

    pub fn document(&self) -> &Document {
        self.history().document()
    }

    pub fn place(&self) -> Place {
        Place {
            screen: self.chosen_screen(),
            stage: self.play_stage.clone(),
            lesson: self.guide.as_ref().map(|guide| guide.lesson.id.clone()),
            step: self.guide.as_ref().map_or(0, |guide| guide.step.saved_as),
            way_back: self.guide.as_ref().map_or(Vec::new(), Guide::bookmarks),
            typing: self.guide.as_ref().is_some_and(|guide| guide.is_typing),
            projector: self.layout.projector,
            counting_hands: self.counting_hands,
            visit: None,
        }
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    /// Changed visits other than the one that is open.
    pub fn earlier_visits(&self) -> impl Iterator<Item = &SavedVisit> {
        let open = self.visit.as_ref().map(|visit| visit.id);
        self.saved_visits
            .iter()
            .filter(move |visit| Some(visit.id) != open)
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn alerts(&self) -> &[Alert] {
        self.autosave.alerts()
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The screen whose button is lit. A challenge's code, or a turn's, is on "My game", but belongs to the lesson.
    pub fn chosen_screen(&self) -> Screen {
        if self.mending.is_some() || self.is_typing_turn {
            Screen::Lesson
        } else {
            self.screen
        }
    }

    /// The lesson whose card is on show, even over the editor.
    pub fn open_guide(&self) -> Option<&Guide> {
        self.guide
            .as_ref()
            .filter(|_| self.chosen_screen() == Screen::Lesson)
    }

    /// The lesson on show.
    pub fn lesson(&self) -> Option<&Guide> {
        self.guide
            .as_ref()
            .filter(|_| self.screen == Screen::Lesson)
    }

    /// A challenge is open, so the switches would give its answer away.
    pub fn in_challenge(&self) -> bool {
        self.lesson()
            .is_some_and(|guide| guide.challenge().is_some())
    }

    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    pub fn workshop(&self) -> &Workshop {
        &self.workshop
    }

    pub fn class(&self) -> Option<&Class> {
        self.class.as_ref()
    }

    pub fn is_drawing(&self) -> bool {
        self.screen == Screen::Level && self.workshop.activity == Activity::Drawing
    }

    /// Whether the screen has a game with a timeline on it.
    pub fn shows_run(&self) -> bool {
        match self.screen {
            Screen::Play | Screen::Feel => true,
            Screen::Lesson => self.lesson().is_some_and(Guide::shows_run),
            Screen::Level => !self.is_drawing(),
            Screen::Game => self.mending.is_some() || self.document().program.is_some(),
            Screen::Class => false,
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The setup as the user last left it, wherever the playhead is.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The setup that Reset goes back to.
    pub fn usual_setup(&self) -> &Setup {
        self.lesson()
            .map_or(&self.stage.setup, |guide| &guide.demo().setup)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn typed_number(&self, number_box: &NumberBox) -> Option<&str> {
        self.typed_number
            .as_ref()
            .filter(|(typed_in, _)| typed_in == number_box)
            .map(|(_, text)| text.as_str())
    }

    pub fn typed_map(&self) -> Option<&Typed<Map>> {
        self.typed_map.as_ref()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub(super) fn say(&mut self, tone: Tone, text: &str) {
        self.notice = Some(Notice::new(tone, text, self.now));
    }

    pub(super) fn tell(&mut self, text: &str) {
        self.say(Tone::News, text);
    }

    pub(super) fn offer(&mut self, text: &str, label: &'static str, command: Command) {
        let mut notice = Notice::new(Tone::News, text, self.now);
        notice.offer = Some((label, command));
        self.notice = Some(notice);
    }

    pub(super) fn report(&mut self, result: Result<(), String>) {
        if let Err(message) = result {
            self.say(Tone::Problem, &message);
        }
    }
}
