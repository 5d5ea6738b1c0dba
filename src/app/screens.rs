//! Moving between screens and stages, which changes nothing in the document.

use std::sync::Arc;

use super::guide::Guide;
use super::view::View;
use super::{Activity, App};
use crate::work::{LEVEL_STAGE, Place, Screen};
use course::sim::Feature;
use course::stage::{FIRST_STAGE, Overlay, Stage, Task};
use course::timeline::{Playback, Run, new_game};

/// The feel lab's stage once there is a jump to feel.
const JUMPING_STAGE: &str = "10";

impl App {
    /// The button of the screen that is open does nothing, except that Lesson goes to its list.
    pub(super) fn show(&mut self, screen: Screen) {
        if screen == Screen::Class {
            self.show_class();
        } else if screen != self.chosen_screen() {
            self.enter(screen);
        } else if screen == Screen::Lesson {
            self.list_lessons();
        }
    }

    /// Sets a screen up from its beginning.
    pub(super) fn enter(&mut self, screen: Screen) {
        let screen = self.screen_for(screen);
        if (screen == Screen::Lesson) != (self.screen == Screen::Lesson) {
            self.layout.sliders = screen != Screen::Lesson && !self.layout.projector;
            self.layout.code = false;
        }
        let was_teaching = self.can_teach();
        if self.screen == Screen::Game {
            self.leave_my_game();
            // The list of lessons loads no game of its own.
            self.playback = Playback::new(Run::unplayed(new_game(&self.setup)));
            self.view = View::default();
        }
        if screen == Screen::Game || self.screen == Screen::Game {
            self.layout.code = screen == Screen::Game;
        }
        self.screen = screen;
        self.learning.start_again();
        self.resume_on_release = false;
        self.search = None;
        self.note_step_seen();
        match screen {
            Screen::Play => {
                self.load(&self.play_stage.clone());
                self.settings.jump_columns |=
                    self.visit.is_none() && self.stage.setup.has(Feature::Jump);
                self.return_to_visited_moment();
            }
            Screen::Lesson => self.enter_step(),
            Screen::Game => self.enter_my_game(),
            Screen::Feel => {
                self.load(if self.settings.jump_columns {
                    JUMPING_STAGE
                } else {
                    FIRST_STAGE
                });
                self.view.show = Overlay::Trail.into();
            }
            Screen::Level => {
                self.load(LEVEL_STAGE);
                self.playback.pause();
                self.view.plot.clear();
                self.workshop.activity = Activity::Drawing;
            }
            Screen::Class => self.playback.pause(),
        }
        if self.can_teach() != was_teaching {
            self.layout.sliders = self.starts_with_sliders();
        }
    }

    fn starts_with_sliders(&self) -> bool {
        !self.layout.projector && self.screen != Screen::Lesson && !self.can_teach()
    }

    /// Starts a run of this screen's setup, with the stage's overlays and plot.
    fn load(&mut self, stage: &str) {
        self.stage = self.catalogue.stage_or_first(stage);
        self.setup = self.wanted_setup();
        self.playback = Playback::new(Run::unplayed(new_game(&self.setup)));
        self.playback.play();
        self.view = View {
            show: self.stage.show,
            plot: self.stage.plot.clone(),
            watch: self.setup.has(Feature::Learn).then_some(0),
            ..View::default()
        };
    }

    pub(super) fn pick_stage(&mut self, id: &str) {
        self.play_stage = self.catalogue.stage_or_first(id).id.clone();
        self.enter(Screen::Play);
    }

    pub(super) fn go_to_place(&mut self, place: &Place) {
        self.play_stage = self.catalogue.stage_or_first(&place.stage).id.clone();
        self.guide = Guide::at_place(&self.catalogue, place);
        self.workshop.selected = None;
        self.enter(place.screen);
    }

    /// Whether the screen shows what it would at that place.
    pub(super) fn is_at(&self, place: &Place) -> bool {
        let here = self.place();
        here.screen == place.screen
            && match place.screen {
                Screen::Play => here.stage == place.stage,
                Screen::Lesson => {
                    (&here.lesson, here.step, here.typing)
                        == (&place.lesson, place.step, place.typing)
                }
                Screen::Feel | Screen::Level | Screen::Game | Screen::Class => true,
            }
    }

    /// The stages with a button and a number key of their own.
    pub fn featured_stages(&self) -> impl Iterator<Item = &Arc<Stage>> {
        self.catalogue.stages.iter().filter(|stage| stage.featured)
    }

    pub(super) fn pick_number(&mut self, index: usize) -> Result<(), String> {
        match self.screen {
            Screen::Play => {
                let stage = self.featured_stages().nth(index).cloned();
                if let Some(stage) = stage {
                    self.pick_stage(&stage.id);
                }
            }
            Screen::Lesson => self.pick_in_lesson(index),
            Screen::Feel => self.flip_to_row(index)?,
            Screen::Level | Screen::Game | Screen::Class => {}
        }
        Ok(())
    }

    pub(super) fn toggle_projector(&mut self) {
        self.layout.projector ^= true;
        self.layout.sliders = self.starts_with_sliders();
        self.host.set_fullscreen(self.layout.projector);
        let guide = self.open_guide();
        if let Some(guide) =
            guide.filter(|guide| guide.step.task == Some(Task::Fix) || guide.step.turn.is_some())
        {
            self.go_to_step(None, guide.index);
        }
    }
}
