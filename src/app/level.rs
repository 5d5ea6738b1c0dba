//! The level workshop: drawing, typing, playing and checking the user's level.

use super::editing::Gesture;
use super::view::Typed;
use super::{Activity, App};
use crate::work::Screen;
use base::prose;
use course::level::reach::Reach;
use course::level::{Draft, Field, Place, Review, reading};
use course::listing::PupilFile;
use course::sim::{Feature, Setup};
use course::stage::Overlay;
use course::timeline::{Playback, Run, Stop};

/// A few milliseconds of searching.
const STEPS_PER_SLICE: usize = 40_000;

impl App {
    pub(super) fn draw_level(&mut self) {
        self.enter(Screen::Level);
    }

    pub(super) fn play_level(&mut self) {
        self.enter(Screen::Level);
        self.workshop.activity = Activity::Playing;
        self.playback.play();
    }

    /// Plays a route that the search found. It knows nothing of skeletons, so they do no harm here.
    pub(super) fn show_route(&mut self, row: usize) {
        let reach = self
            .workshop
            .review
            .as_ref()
            .and_then(|review| review.search.rows.get(row));
        let Some(Reach::Route(keys)) = reach.cloned() else {
            return;
        };
        self.play_level();
        let setup = Setup {
            features: self.setup.features - Feature::Hurt,
            ..self.setup.clone()
        };
        let stop = Stop {
            frame: keys.len(),
            line: None,
        };
        self.playback = Playback::new(Run::of_keys(&setup, keys));
        self.playback.stop = Some(stop);
        self.playback.play();
        self.view.show = Overlay::Trail.into();
    }

    fn replace_draft(&mut self, label: &str, gesture: Gesture, draft: Draft) -> Result<(), String> {
        if !self.is_drawing() {
            self.draw_level();
        }
        self.edit(label, gesture, |document| document.draft = draft)
    }

    pub(super) fn draw(&mut self, draft: Draft) -> Result<(), String> {
        self.replace_draft("drawing", Gesture::Continuous, draft)
    }

    pub(super) fn start_from(&mut self, draft: Draft) -> Result<(), String> {
        self.workshop.selected = None;
        self.workshop.typed = None;
        self.replace_draft("starting from another level", Gesture::Click, draft)
    }

    /// The level without the selected platform or skeleton, if one is selected.
    pub(super) fn without_selected(&self) -> Option<Draft> {
        let mut draft = self.document().draft.clone();
        match self.workshop.selected.filter(|_| self.is_drawing())? {
            Place::Row(index) if index < draft.level.rows.len() => {
                _ = draft.level.rows.remove(index)
            }
            Place::Monster(index) if index < draft.level.monsters.len() => {
                _ = draft.level.monsters.remove(index)
            }
            _ => return None,
        }
        Some(draft)
    }

    pub(super) fn delete_selected(&mut self) -> Result<(), String> {
        let Some(draft) = self.without_selected() else {
            return Ok(());
        };
        self.workshop.selected = None;
        self.replace_draft("deleting from the level", Gesture::Click, draft)
    }

    pub(super) fn type_level(&mut self, text: String) {
        let mistake = self.read_typed_level(&text).err();
        self.workshop.typed = Some(Typed {
            text,
            mistake,
            about: self.document().draft.clone(),
        });
    }

    fn read_typed_level(&mut self, text: &str) -> Result<(), String> {
        let file = PupilFile::read(text)?;
        if file.problems.iter().all(|problem| problem.lost.is_none()) {
            self.draw_level();
            self.workshop.selected = None;
            self.change_setup(
                "typing the level",
                Gesture::Continuous,
                file.applied_to(&self.setup),
            )?;
        }
        let Some(problem) = file.problems.first() else {
            return Ok(());
        };
        // The box has no line numbers, so the mistake comes with its line's text.
        let line = text.lines().nth(problem.line - 1).unwrap_or_default();
        Err(format!("{}\n{problem}", prose::excerpt(line.trim())))
    }

    /// None while a visited file has numbers that were not read: the verdicts would not be about it.
    pub fn review(&self) -> Option<&Review> {
        let file = self.visit.as_ref().and_then(|visit| visit.file.as_ref());
        self.workshop
            .review
            .as_ref()
            .filter(|_| !file.is_some_and(reading::is_guess))
    }

    pub(super) fn is_reviewing(&self) -> bool {
        let is_done =
            |review: &Review| review.search.is_done() && review.field == Field::of(&self.setup);
        self.screen == Screen::Level && !self.workshop.review.as_ref().is_some_and(is_done)
    }

    pub(super) fn review_on(&mut self) {
        if self.is_reviewing() {
            let field = Field::of(&self.setup);
            self.workshop.review.take_if(|review| review.field != field);
            self.workshop
                .review
                .get_or_insert_with(|| Review::start(&self.setup))
                .search
                .advance(STEPS_PER_SLICE);
        }
    }
}
