//! Drawing, typing, playing and checking the user's level.

use base::prose;
use course::level::reach::Reach;
use course::level::{Draft, Field, LevelPart, Review, picture};
use course::listing::{PupilFile, level_text};
use course::sim::{Feature, Platformer, Setup};
use course::stage::Overlay;
use course::timeline::{Playback, Run, Stop};

use super::{LevelCommand, LevelScreen};
use crate::desk::view::Typed;
use crate::desk::{Desk, Gesture};
use crate::screens::AnyScreen;
use crate::work::{Content, ThingKind};

/// A few milliseconds of searching.
const STEPS_PER_SLICE: usize = 40_000;

impl LevelScreen {
    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    pub(crate) fn carry_out(&mut self, desk: &mut Desk, command: LevelCommand) -> Result<(), String> {
        use LevelCommand::*;
        match command {
            PlayLevel => self.play_level(desk),
            DrawLevel => self.enter(desk),
            PickTool(tool) => { self.tool = tool; self.enter(desk) }
            PickTask(task) => self.task = task,
            Select(place) => self.selected = place,
            Draw(draft) => self.draw(desk, draft)?,
            StartFrom(draft) => self.start_from(desk, draft)?,
            TypeLevel(text) => self.type_level(desk, text),
            DeleteSelected => self.delete_selected(desk)?,
            ShowRoute(row) => self.show_route(desk, row),
            CopyLevel => self.copy_level(desk),
            SaveLevelPicture => self.save_level_picture(desk)?,
        }
        Ok(())
    }

    pub(super) fn play_level(&mut self, desk: &mut Desk) {
        self.enter(desk);
        self.is_drawing = false;
        desk.viewer.playback.play();
    }

    /// Plays a route that the search found. It knows nothing of skeletons, so they do no harm here.
    fn show_route(&mut self, desk: &mut Desk, row: usize) {
        let reach = self
            .review
            .as_ref()
            .and_then(|review| review.search.rows.get(row));
        let Some(Reach::Route(keys)) = reach.cloned() else {
            return;
        };
        self.play_level(desk);
        let setup = Setup {
            features: desk.viewer.setup.features - Feature::Hurt,
            ..desk.viewer.setup.clone()
        };
        let stop = Stop {
            frame: keys.len(),
            line: None,
        };
        desk.viewer.playback = Playback::new(Run::of_keys(&setup, keys));
        desk.viewer.playback.stop = Some(stop);
        desk.viewer.playback.play();
        desk.viewer.view.show = Overlay::Trail.into();
    }

    fn replace_draft(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        draft: Draft,
    ) -> Result<(), String> {
        if !self.is_drawing {
            self.enter(desk);
        }
        desk.edit(ThingKind::Level, label, gesture, |content| {
            if let Content::Level(level) = content {
                level.draft = draft;
            }
        })
    }

    fn draw(&mut self, desk: &mut Desk, draft: Draft) -> Result<(), String> {
        self.replace_draft(desk, "drawing", Gesture::Continuous, draft)
    }

    fn start_from(&mut self, desk: &mut Desk, draft: Draft) -> Result<(), String> {
        self.selected = None;
        self.typed = None;
        self.replace_draft(desk, "starting from another level", Gesture::Click, draft)
    }

    /// The level without the selected platform or skeleton, if one is selected.
    pub(super) fn without_selected(&self, desk: &Desk) -> Option<Draft> {
        let mut draft = desk.level().draft.clone();
        match self.selected.filter(|_| self.is_drawing)? {
            LevelPart::Row(index) if index < draft.level.rows.len() => {
                _ = draft.level.rows.remove(index)
            }
            LevelPart::Monster(index) if index < draft.level.monsters.len() => {
                _ = draft.level.monsters.remove(index)
            }
            _ => return None,
        }
        Some(draft)
    }

    fn delete_selected(&mut self, desk: &mut Desk) -> Result<(), String> {
        let Some(draft) = self.without_selected(desk) else {
            return Ok(());
        };
        self.selected = None;
        self.replace_draft(desk, "deleting from the level", Gesture::Click, draft)
    }

    fn type_level(&mut self, desk: &mut Desk, text: String) {
        let mistake = self.read_typed_level(desk, &text).err();
        self.typed = Some(Typed {
            text,
            mistake,
            about: desk.level().draft.clone(),
        });
    }

    fn read_typed_level(&mut self, desk: &mut Desk, text: &str) -> Result<(), String> {
        let file = PupilFile::read(text)?;
        if file.problems.iter().all(|problem| problem.lost.is_none()) {
            self.enter(desk);
            self.selected = None;
            self.change_setup(
                desk,
                "typing the level",
                Gesture::Continuous,
                file.applied_to(&desk.viewer.setup),
            )?;
        }
        let Some(problem) = file.problems.first() else {
            return Ok(());
        };
        // The box has no line numbers, so the mistake comes with its line's text.
        let line = text.lines().nth(problem.line - 1).unwrap_or_default();
        Err(format!("{}\n{problem}", prose::excerpt(line.trim())))
    }

    fn copy_level(&mut self, desk: &mut Desk) {
        let draft = &desk.level().draft;
        desk.copy("The level", level_text(&draft.level, draft.start));
    }

    fn save_level_picture(&mut self, desk: &mut Desk) -> Result<(), String> {
        let png = picture::png(&Platformer::new(&desk.viewer.setup), 2.0)
            .ok_or("The picture could not be drawn.")?;
        desk.save_file(&desk.own_file_name("level", "png"), png)
    }

    pub(super) fn is_reviewing(&self, desk: &Desk) -> bool {
        let is_done = |review: &Review| {
            review.search.is_done() && review.field == Field::of(&desk.viewer.setup)
        };
        !self.review.as_ref().is_some_and(is_done)
    }

    pub(super) fn review_on(&mut self, desk: &mut Desk) {
        if self.is_reviewing(desk) {
            let field = Field::of(&desk.viewer.setup);
            self.review.take_if(|review| review.field != field);
            self.review
                .get_or_insert_with(|| Review::start(&desk.viewer.setup))
                .search
                .advance(STEPS_PER_SLICE);
        }
    }
}
