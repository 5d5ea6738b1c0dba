//! The level workshop.

mod drawing;

use course::feel::Feel;
use course::level::{Draft, Field, LevelPart, LevelTask, Review, reading};
use course::listing::PupilFile;
use course::sim::{Setup, Tuning};

use super::AnyScreen;
use crate::Showing;
use crate::desk::view::{Panels, Typed};
use crate::desk::{Desk, Gesture};
use crate::work::{Document, LEVEL_STAGE};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Platform,
    Skeleton,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LevelCommand {
    PlayLevel,
    DrawLevel,
    PickTool(Tool),
    PickTask(LevelTask),
    Select(Option<LevelPart>),
    Draw(Draft),
    StartFrom(Draft),
    TypeLevel(String),
    DeleteSelected,
    ShowRoute(usize),
    CopyLevel,
    SaveLevelPicture,
}

impl LevelCommand {
    /// It draws or plays, so it opens the screen.
    pub(crate) fn needs_screen(&self) -> bool {
        use LevelCommand::*;
        !matches!(
            self,
            PickTask(_) | Select(_) | DeleteSelected | CopyLevel | SaveLevelPicture
        )
    }
}

pub struct LevelScreen {
    /// It is on show, and not being played.
    pub is_drawing: bool,
    pub tool: Tool,
    pub task: LevelTask,
    pub given: [Field; 2],
    pub selected: Option<LevelPart>,
    pub typed: Option<Typed<Draft>>,
    review: Option<Review>,
}

impl Default for LevelScreen {
    fn default() -> Self {
        Self {
            is_drawing: false,
            tool: Tool::default(),
            task: LevelTask::default(),
            given: Document::given_levels(),
            selected: None,
            typed: None,
            review: None,
        }
    }
}

pub struct LevelView<'a> {
    pub state: &'a LevelScreen,
    pub run: Showing<'a>,
    pub draft: &'a Draft,
    /// None while the file has numbers that were not read: the verdicts would not be about it.
    pub review: Option<&'a Review>,
    /// The Python that the level came from, with its name.
    pub file: Option<(&'a str, &'a PupilFile)>,
    pub keeper: Option<&'a Feel>,
    /// What Reset goes back to.
    pub usual_tuning: Tuning,
    pub can_delete: bool,
}

impl LevelScreen {
    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> LevelView<'a> {
        let document = desk.document();
        let visit = desk.work.visit.as_ref();
        let file = visit.and_then(|visit| Some((visit.title.as_str(), visit.file.as_ref()?)));
        let is_guess = file.is_some_and(|(_, file)| reading::is_guess(file));
        LevelView {
            state: self,
            run: self.showing(desk),
            draft: &document.draft,
            review: self.review.as_ref().filter(|_| !is_guess),
            file,
            keeper: document.table.keeper(),
            usual_tuning: document.with_keeper(desk.viewer.stage.setup.tuning),
            can_delete: self.without_selected(desk).is_some(),
        }
    }
}

impl AnyScreen for LevelScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        let stage = desk.catalogue.stage_or_first(LEVEL_STAGE);
        let setup = desk.document().level_setup(&stage.setup);
        desk.viewer.load(stage, setup);
        desk.viewer.playback.pause();
        desk.viewer.view.plot.clear();
        self.is_drawing = true;
    }

    fn leave(&mut self, _: &mut Desk) {
        self.is_drawing = false;
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: !self.is_drawing,
            has_sliders: false,
            allows_dragging: false,
            ..Showing::of(desk)
        }
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        desk.document().level_setup(&desk.viewer.stage.setup)
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        self.typed
            .take_if(|typed| typed.about != desk.document().draft);
        desk.viewer.follow(self.wanted_setup(desk), self.is_drawing);
    }

    fn keep_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        desk.edit(label, gesture, |document| document.set_level_setup(&setup))
    }

    /// The level stays, and only its tuning goes back.
    fn reset(&mut self, desk: &mut Desk) -> Result<(), String> {
        let mut usual = desk.document().draft.applied_to(&desk.viewer.stage.setup);
        usual.tuning = desk.document().with_keeper(usual.tuning);
        self.reset_to(desk, usual)
    }

    fn restart(&mut self, desk: &mut Desk) {
        if !self.is_drawing {
            desk.viewer.restart();
        }
    }

    fn wake(&mut self, desk: &mut Desk) -> bool {
        let was_drawing = self.is_drawing;
        if was_drawing {
            self.play_level(desk);
        }
        was_drawing
    }

    fn has_gravity_box(&self, _: &Desk) -> Option<bool> {
        None
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        desk.play_on(seconds);
        self.review_on(desk);
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        self.is_reviewing(desk).then_some(desk.now)
    }
}
