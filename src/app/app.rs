//! The desk and the screens, and what the window reads of them.

use course::stage::Catalogue;

use crate::desk::Desk;
use crate::screens::AnyScreen;
use crate::screens::class::ClassScreen;
use crate::screens::feel::FeelScreen;
use crate::screens::lesson::LessonScreen;
use crate::screens::level::LevelScreen;
use crate::screens::my_game::MyGameScreen;
use crate::screens::play::PlayScreen;
use crate::work::{Alert, Document, Place, SavedVisit, Screen, Settings};
use crate::{
    BenchView, ClassView, Dialog, FeelView, Guide, Host, Layout, LessonView, LevelView, Notice,
    Request, Showing, Visit,
};

pub struct App {
    pub(crate) desk: Desk,
    pub(crate) screen: Screen,
    pub(crate) play: PlayScreen,
    pub(crate) lessons: LessonScreen,
    pub(crate) feel: FeelScreen,
    pub(crate) level: LevelScreen,
    pub(crate) my_game: MyGameScreen,
    pub(crate) classes: ClassScreen,
    pub(crate) was_moving: bool,
    /// G has found no GRAVITY, and keys until this time are taken as the number that was meant for it.
    pub(crate) stray_number_until: Option<f64>,
}

/// The open screen, as its panels read it.
pub enum OnShow<'a> {
    Play(Showing<'a>),
    Lesson(LessonView<'a>),
    Feel(FeelView<'a>),
    Level(LevelView<'a>),
    Game(BenchView<'a>),
    Class(ClassView<'a>),
}

impl App {
    pub fn new(host: Box<dyn Host>, catalogue: Catalogue) -> Self {
        let desk = Desk::new(host, catalogue);
        let place = desk.place.clone();
        let mut app = Self {
            desk,
            screen: Screen::Play,
            play: PlayScreen::default(),
            lessons: LessonScreen::default(),
            feel: FeelScreen::default(),
            level: LevelScreen::default(),
            my_game: MyGameScreen::default(),
            classes: ClassScreen::default(),
            was_moving: false,
            stray_number_until: None,
        };
        app.lessons.counting_hands = place.counting_hands;
        app.go_to_place(&place);
        if let Some(id) = place.visit {
            app.resume_visit(id);
        }
        app
    }

    pub(crate) fn open(&self) -> &dyn AnyScreen {
        match self.screen {
            Screen::Play => &self.play,
            Screen::Lesson => &self.lessons,
            Screen::Feel => &self.feel,
            Screen::Level => &self.level,
            Screen::Game => &self.my_game,
            Screen::Class => &self.classes,
        }
    }

    pub(crate) fn open_mut(&mut self) -> (&mut dyn AnyScreen, &mut Desk) {
        let screen: &mut dyn AnyScreen = match self.screen {
            Screen::Play => &mut self.play,
            Screen::Lesson => &mut self.lessons,
            Screen::Feel => &mut self.feel,
            Screen::Level => &mut self.level,
            Screen::Game => &mut self.my_game,
            Screen::Class => &mut self.classes,
        };
        (screen, &mut self.desk)
    }

    pub fn on_show(&self) -> OnShow<'_> {
        let desk = &self.desk;
        match self.screen {
            Screen::Play => OnShow::Play(self.play.showing(desk)),
            Screen::Lesson => OnShow::Lesson(self.lessons.view(desk)),
            Screen::Feel => OnShow::Feel(self.feel.view(desk)),
            Screen::Level => OnShow::Level(self.level.view(desk)),
            Screen::Game => OnShow::Game(self.my_game.bench.view(desk)),
            Screen::Class => OnShow::Class(self.classes.view(desk)),
        }
    }

    pub fn run(&self) -> Showing<'_> {
        self.open().showing(&self.desk)
    }

    /// The lesson screen, if it is open.
    pub fn lesson(&self) -> Option<LessonView<'_>> {
        match self.on_show() {
            OnShow::Lesson(lesson) => Some(lesson),
            _ => None,
        }
    }

    /// The editor on show, on whichever screen.
    pub fn editor(&self) -> Option<BenchView<'_>> {
        match self.on_show() {
            OnShow::Game(editor) => Some(editor),
            OnShow::Lesson(lesson) => lesson.editor,
            _ => None,
        }
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn place(&self) -> Place {
        let guide = self.lessons.guide.as_ref();
        Place {
            screen: self.screen,
            stage: self.play.stage.clone(),
            lesson: guide.map(|guide| guide.lesson.id.clone()),
            step: guide.map_or(0, |guide| guide.step.saved_as),
            way_back: guide.map_or(Vec::new(), Guide::bookmarks),
            typing: guide.is_some_and(|guide| guide.is_typing),
            projector: self.desk.layout.projector,
            counting_hands: self.lessons.counting_hands,
            visit: None,
        }
    }

    pub fn document(&self) -> &Document {
        self.desk.document()
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.desk.catalogue
    }

    pub fn visit(&self) -> Option<&Visit> {
        self.desk.work.visit.as_ref()
    }

    /// Changed visits other than the one that is open.
    pub fn earlier_visits(&self) -> impl Iterator<Item = &SavedVisit> {
        let open = self.visit().map(|visit| visit.id);
        self.desk
            .work
            .saved_visits
            .iter()
            .filter(move |visit| Some(visit.id) != open)
    }

    pub fn has_class(&self) -> bool {
        self.classes.class.is_some()
    }

    pub fn settings(&self) -> Settings {
        self.desk.work.settings
    }

    pub fn alerts(&self) -> &[Alert] {
        self.desk.work.autosave.alerts()
    }

    pub fn layout(&self) -> &Layout {
        &self.desk.layout
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.desk.notice.as_ref()
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.desk.dialog.as_ref()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.desk.request.take()
    }
}
