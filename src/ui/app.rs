//! Everything that the window remembers, and the commands that move it from place to place.

use std::sync::Arc;

use super::dialogs::Dialog;
use super::feel::Lab;
use super::host::Host;
use super::keys::Keyboard;
use super::lesson::{Guide, Votes};
use super::notice::{Notice, Offer};
use super::saving::Saver;
use super::workshop::Workshop;
use super::{code, maze_panels, scene};
use crate::sim::{Edit, Feature, Series, Setup, Stmt};
use crate::stage::{Catalogue, Overlays, Stage};
use crate::timeline::{Deck, Role, Run};
use crate::work::link::Link;
use crate::work::{Mode, Work};

/// How the current run is shown. Each stage and lesson step brings its own.
#[derive(Default)]
pub struct View {
    pub show: Overlays,
    pub plot: Vec<Series>,
    pub table: bool,
    /// The skeleton that the magnifier and the code follow; none for the player.
    pub watch: Option<usize>,
    pub side_by_side: bool,
    pub label: String,
    /// The line under the pointer.
    pub hovered: Option<Stmt>,
    pub drag: Option<scene::Drag>,
    pub maze: maze_panels::State,
}

pub struct App {
    pub host: Box<dyn Host>,
    pub catalogue: Catalogue,
    pub work: Work,
    pub saver: Saver,
    pub mode: Mode,
    pub stage: Arc<Stage>,
    pub deck: Deck,
    pub view: View,
    /// The stage and setup of free play, kept while another mode is open.
    pub free: (Arc<Stage>, Setup),
    /// A link is open, and must not replace the saved place.
    pub visiting: bool,
    pub guide: Option<Guide>,
    pub votes: Votes,
    pub counting_hands: bool,
    pub lab: Lab,
    pub workshop: Workshop,
    pub code: code::Panel,
    pub sliders_open: bool,
    pub projector: bool,
    pub blank: bool,
    pub keyboard: Keyboard,
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
    pub patrols: scene::Patrols,
}

fn unplayed(setup: Setup) -> Deck {
    Deck::new(Run::new(setup, Vec::new(), Vec::new()))
}

impl App {
    pub fn new(ctx: &egui::Context, host: Box<dyn Host>, catalogue: Catalogue) -> Self {
        super::theme::install(ctx);
        let (saver, work, warnings) = Saver::load(&*host);
        let stage = catalogue.stage_or_first(&work.place.stage);
        let mut app = Self {
            deck: unplayed(stage.setup.clone()),
            free: (stage.clone(), stage.setup.clone()),
            workshop: Workshop::new(&catalogue, None),
            notice: (!warnings.is_empty()).then(|| Notice::problem(warnings.join("\n"))),
            host,
            catalogue,
            work,
            saver,
            mode: Mode::Play,
            stage,
            view: View::default(),
            visiting: false,
            guide: None,
            votes: Votes::new(),
            counting_hands: false,
            lab: Lab::default(),
            code: code::Panel::default(),
            sliders_open: true,
            projector: false,
            blank: false,
            keyboard: Keyboard::default(),
            dialog: None,
            patrols: scene::Patrols::default(),
        };
        app.resume_work();
        app
    }

    /// Goes to the place that the work was left at.
    pub fn resume_work(&mut self) {
        let place = self.work.place.clone();
        let stage = self.catalogue.stage_or_first(&place.stage);
        self.free = (
            stage.clone(),
            place.setup.unwrap_or_else(|| stage.setup.clone()),
        );
        self.workshop = Workshop::new(&self.catalogue, self.work.draft.clone());
        self.guide = place
            .lesson
            .and_then(|id| Guide::at(self.catalogue.lesson(&id)?, place.step));
        self.set_mode(place.mode);
    }

    /// Starts a run of its own, with the stage's overlays and plot.
    pub fn load(&mut self, stage: Arc<Stage>, setup: Setup) {
        self.deck = unplayed(setup);
        self.deck.play();
        self.view = View {
            show: stage.show,
            plot: stage.plot.clone(),
            ..View::default()
        };
        self.stage = stage;
    }

    pub fn pick_stage(&mut self, stage: Arc<Stage>) {
        self.free = (stage.clone(), stage.setup.clone());
        self.set_mode(Mode::Play);
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if (mode == Mode::Lesson) != (self.mode == Mode::Lesson) {
            (self.sliders_open, self.code.open) = (mode != Mode::Lesson && !self.projector, false);
        }
        (self.mode, self.visiting) = (mode, false);
        match mode {
            Mode::Play => self.load(self.free.0.clone(), self.free.1.clone()),
            Mode::Lesson => self.enter_step(),
            Mode::Feel => self.enter_lab(),
            Mode::Level => self.enter_workshop(),
        }
        self.work.settings.jump_columns |=
            mode == Mode::Play && self.stage.setup.has(Feature::Jump);
    }

    pub fn change(&mut self, edit: Edit) {
        // In a lesson, a constant that both runs share stays shared.
        let shared = |knob| {
            self.deck.rival(Role::Versus).is_some_and(|other| {
                other.game.setup().tuning.get(knob) == self.deck.setup().tuning.get(knob)
            })
        };
        if matches!(edit, Edit::Set(knob, _) if self.mode == Mode::Lesson && shared(knob)) {
            self.deck.change_versus(edit);
        }
        self.deck.change(edit);
    }

    /// The same setup from frame 0, or the same lesson step from its beginning.
    pub fn restart(&mut self) {
        if self.mode == Mode::Lesson {
            self.sliders_open &= !self.projector;
            return self.enter_step();
        }
        self.deck.restart(self.deck.setup());
        self.deck.play();
    }

    /// Puts everything back as the stage or step has it.
    pub fn reset(&mut self) {
        let undo = Offer::Run(Box::new(self.deck.run().clone()), self.deck.frame());
        match self.mode {
            Mode::Play => self.pick_stage(self.stage.clone()),
            Mode::Lesson => self.enter_step(),
            mode => {
                *self.kept_tuning() = self.stage.setup.tuning;
                self.set_mode(mode);
            }
        }
        self.notice = Some(Notice::done("Everything is back as it was.").offering(undo));
    }

    /// A challenge is open, so the switches would give its answer away.
    pub fn in_challenge(&self) -> bool {
        self.lesson()
            .is_some_and(|guide| guide.lesson.challenge.is_some())
    }

    pub fn lesson(&self) -> Option<&Guide> {
        self.guide.as_ref().filter(|_| self.mode == Mode::Lesson)
    }

    pub fn open_link(&mut self, link: &Link) -> Result<(), String> {
        let run = link.run.as_ref().map(|run| run.to_run()).transpose()?;
        let lesson = link
            .lesson
            .as_ref()
            .and_then(|id| Guide::at(self.catalogue.lesson(id)?, link.step));
        if lesson.is_some() {
            self.guide = lesson;
            self.set_mode(Mode::Lesson);
        } else if run.is_some() {
            self.set_mode(Mode::Play);
            let stage = self.catalogue.stage_or_first(&link.stage);
            self.load(stage.clone(), stage.setup.clone());
        } else {
            return Err(
                "This link names a lesson step that is not here. Open the lesson's file first."
                    .into(),
            );
        }
        if let Some(run) = run {
            self.show_run(run, link.frame, link.line);
        }
        self.visiting = true;
        Ok(())
    }

    pub fn show_run(&mut self, run: Run, frame: usize, line: Option<usize>) {
        let rivals = self.deck.take_rivals();
        self.deck = Deck::new(run);
        self.deck.adopt(rivals);
        self.deck.seek_line(frame, line);
        self.code.open |= line.is_some();
        if frame == 0 {
            self.deck.play();
        }
    }

    pub fn moment_as_link(&self) -> Link {
        Link {
            stage: self.stage.id.clone(),
            lesson: self.lesson().map(|guide| guide.lesson.id.clone()),
            step: self.lesson().map_or(0, |guide| guide.index),
            frame: self.deck.frame(),
            line: self.deck.line(),
            run: Some(crate::timeline::Recording::of(self.deck.run())),
        }
    }

    pub fn set_projector(&mut self, ctx: &egui::Context, on: bool) {
        self.projector = on;
        self.sliders_open = !on && self.mode != Mode::Lesson;
        self.host.set_fullscreen(ctx, on);
    }
}
