//! The level workshop.

mod drawing;

use course::feel::Feel;
use course::level::{Draft, Field, LevelPart, LevelTask, Review, reading};
use course::listing::PupilFile;
use course::sim::{Knob, Setup, Tuning};

use super::AnyScreen;
use crate::Showing;
use crate::desk::view::{Panels, Typed};
use crate::desk::viewer::Viewer;
use crate::desk::{Desk, Gesture};
use crate::work::{Content, LEVEL_STAGE, OwnLevel, ThingKind, Topic};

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
            given: OwnLevel::given(),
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
        let keeper = desk.table().keeper();
        let file = desk
            .id_of(ThingKind::Level)
            .and_then(|id| desk.read_from.get(&id));
        let file = file.map(|(name, file)| (name.as_str(), file));
        let is_guess = file.is_some_and(|(_, file)| reading::is_guess(file));
        LevelView {
            state: self,
            run: self.showing(desk),
            draft: &desk.level().draft,
            review: self.review.as_ref().filter(|_| !is_guess),
            file,
            keeper,
            usual_tuning: OwnLevel::usual_tuning(keeper),
            can_delete: self.without_selected(desk).is_some(),
        }
    }
}

impl AnyScreen for LevelScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        let stage = desk.catalogue.stage_or_first(LEVEL_STAGE);
        let setup = self.wanted_setup(desk);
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

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        Vec::from_iter(desk.topic_of(ThingKind::Level))
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        desk.level().setup(desk.table().keeper())
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        self.typed
            .take_if(|typed| typed.about != desk.level().draft);
        desk.viewer.follow(self.wanted_setup(desk), self.is_drawing);
    }

    fn keep_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        let usual = OwnLevel::usual_tuning(desk.table().keeper());
        let level = OwnLevel {
            draft: Draft::of(&setup),
            tuning: Some(setup.tuning).filter(|tuning| *tuning != usual),
        };
        desk.edit(ThingKind::Level, label, gesture, |content| {
            *content = Content::Level(level)
        })
    }

    /// The level stays, and only its tuning goes back.
    fn reset(&mut self, desk: &mut Desk) -> Result<(), String> {
        let tuning = OwnLevel::usual_tuning(desk.table().keeper());
        self.keep_setup(
            desk,
            "Reset",
            Gesture::Click,
            Setup {
                tuning,
                ..self.wanted_setup(desk)
            },
        )
    }

    fn take_back(&mut self, desk: &mut Desk, viewer: Viewer) {
        self.is_drawing = viewer.playback.frame() == 0;
        desk.viewer = viewer;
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

    fn may_have_box_for(&self, _: &Desk, _: Knob) -> bool {
        true
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        desk.play_on(seconds);
        self.review_on(desk);
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        self.is_reviewing(desk).then_some(desk.now)
    }
}
