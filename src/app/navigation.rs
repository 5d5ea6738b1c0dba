//! Moving between screens and stages, which changes nothing in the work.

use crate::screens::class::new_class;
use crate::work::{Id, Place, Screen, Thing, ThingKind};
use crate::{App, Guide};

impl App {
    /// The button of the screen that is open does nothing, except that Lesson goes to its list.
    pub(crate) fn show(&mut self, screen: Screen) {
        match screen {
            Screen::Lesson if self.screen == screen => self.lessons.list_lessons(&mut self.desk),
            _ => self.reach(screen),
        }
    }

    /// Opens a screen, unless it is open.
    pub(crate) fn reach(&mut self, screen: Screen) {
        if self.screen != screen {
            self.enter(screen);
        }
    }

    /// Sets a screen up from its beginning.
    pub(crate) fn enter(&mut self, screen: Screen) {
        self.switch_to(screen);
        let (screen, desk) = self.open_mut();
        screen.enter(desk);
    }

    /// The screen must then be entered.
    pub(crate) fn switch_to(&mut self, screen: Screen) {
        let (old, desk) = self.open_mut();
        old.leave(desk);
        self.screen = screen;
    }

    pub(crate) fn pick_stage(&mut self, id: &str) {
        self.play.pick_stage(&mut self.desk, id);
        self.enter(Screen::Play);
    }

    pub(crate) fn open_lesson(&mut self, id: &str) {
        self.switch_to(Screen::Lesson);
        self.lessons.open_lesson(&mut self.desk, id, 0);
    }

    /// A program that is opened during a turn is the one to type into.
    pub(crate) fn enter_editor(&mut self) {
        if self.screen == Screen::Lesson && self.lessons.takes_typing(&self.desk) {
            self.lessons.set_typing(&mut self.desk, true);
        } else {
            self.enter(Screen::Game);
        }
    }

    pub(crate) fn follow(&mut self, place: &str) {
        match place {
            _ if self.desk.catalogue.lesson(place).is_some() => {
                self.reach(Screen::Lesson);
                self.lessons.detour(&mut self.desk, place, 0)
            }
            _ if self.desk.catalogue.stage(place).is_ok() => self.pick_stage(place),
            "feel" => self.enter(Screen::Feel),
            _ => self.enter(Screen::Level),
        }
    }

    /// In a class it goes from pupil to pupil. From anywhere else, both ways lead back to the lesson.
    pub(crate) fn turn_page(&mut self, forward: bool) -> Result<(), String> {
        self.desk.dialog = None;
        if self.desk.layout.blank {
            self.desk.layout.blank = false;
        } else if self.screen == Screen::Lesson {
            self.lessons.turn_page(&mut self.desk, forward)?;
        } else if self.screen == Screen::Class && self.classes.has_rows() {
            self.classes.step(forward);
        } else {
            self.enter(Screen::Lesson);
        }
        Ok(())
    }

    pub(crate) fn go_to_place(&mut self, place: &Place) {
        self.play.stage = self.desk.catalogue.stage_or_first(&place.stage).id.clone();
        self.lessons.guide = Guide::at_place(&self.desk.catalogue, place);
        self.level.selected = None;
        self.enter(place.screen);
    }

    /// On the screen that shows its kind.
    pub(crate) fn open_thing(&mut self, id: Id) {
        let Some(kind) = self.desk.work.thing(id).map(|thing| thing.kind()) else {
            return;
        };
        self.desk.work.amend(id, |thing| thing.in_bin = false);
        if kind == ThingKind::Examples {
            self.go_to_teaching();
        }
        self.desk.put_on_screen(id);
        match kind {
            ThingKind::Game => return self.enter_editor(),
            ThingKind::Table => self.feel.reading = None,
            ThingKind::Level => (self.level.selected, self.level.typed) = (None, None),
            ThingKind::Class => self.classes.tab = Default::default(),
            ThingKind::Course => self.lessons.guide = None,
            ThingKind::Examples | ThingKind::Moment => {}
        }
        self.enter(kind.screen());
    }

    /// It joins the list at its first change.
    pub(crate) fn new_thing(&mut self, kind: ThingKind) -> Result<(), String> {
        let id = match Thing::blank(kind) {
            Some(blank) => self.desk.show_new(blank),
            None if kind == ThingKind::Class => new_class(&mut self.desk, None),
            None => return self.new_game(None),
        };
        self.open_thing(id);
        Ok(())
    }

    /// To a stage whose skeletons can be taught, unless one is open.
    pub(crate) fn go_to_teaching(&mut self) {
        let mut stages = self.desk.catalogue.stages.iter();
        let home = stages
            .find(|stage| stage.is_teachable(&stage.setup))
            .cloned();
        if let Some(stage) = home.filter(|_| !self.run().can_teach) {
            self.pick_stage(&stage.id);
        }
    }

    pub(crate) fn toggle_projector(&mut self) -> Result<(), String> {
        self.desk.layout.toggle_projector();
        self.desk.host.set_fullscreen(self.desk.layout.projector);
        if self.screen == Screen::Lesson {
            self.lessons.suit_projector(&mut self.desk);
        }
        if self.desk.layout.projector {
            self.veil_pupils_work()?;
        }
        Ok(())
    }
}
