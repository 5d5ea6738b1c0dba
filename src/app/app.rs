//! The desk and the screens, and what the window reads of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use course::sim::Knob;
use course::stage::Catalogue;

use crate::desk::Desk;
use crate::desk::viewer::Viewer;
use crate::saving::Saver;
use crate::screens::AnyScreen;
use crate::screens::class::ClassScreen;
use crate::screens::feel::FeelScreen;
use crate::screens::lesson::LessonScreen;
use crate::screens::level::LevelScreen;
use crate::screens::my_game::MyGameScreen;
use crate::screens::play::PlayScreen;
use crate::screens::work::WorkScreen;
use crate::sounding::Sounding;
use crate::work::{Id, MyWork, Parcel, Place, Screen, Settings, Standing, ThingKind};
use crate::{
    BenchView, ClassView, Dialog, FeelView, Guide, Host, Layout, LessonView, LevelView, Notice,
    Request, Showing, WorkView,
};

pub struct App {
    pub(crate) desk: Desk,
    pub(crate) screen: Screen,
    pub(crate) play: PlayScreen,
    pub(crate) lessons: LessonScreen,
    pub(crate) feel: FeelScreen,
    pub(crate) level: LevelScreen,
    pub(crate) my_game: MyGameScreen,
    pub(crate) my_work: WorkScreen,
    pub(crate) classes: ClassScreen,
    pub(crate) courses: crate::courses::Courses,
    pub(crate) saver: Saver,
    pub(crate) sounding: Sounding,
    /// A work file and its name, until it is known whose it is.
    pub(crate) arrived: Option<(Parcel, String)>,
    /// The runs that Reset ended, by the number of its step.
    pub(crate) before_resets: BTreeMap<u64, Viewer>,
    /// Where a hand-in is to hold something other than the user's latest.
    pub(crate) to_hand_in: BTreeMap<ThingKind, Option<Id>>,
    /// The user's own, of the game that this page carries.
    pub(crate) changed_copy: Option<Id>,
    pub(crate) was_moving: bool,
    /// This constant has no box, and keys until this time are taken as the number that was meant for it.
    pub(crate) stray_number_until: Option<(Knob, f64)>,
}

/// The open screen, as its panels read it.
pub enum OnShow<'a> {
    Play(Showing<'a>),
    Lesson(LessonView<'a>),
    Feel(FeelView<'a>),
    Level(LevelView<'a>),
    Game(BenchView<'a>),
    Work(WorkView<'a>),
    Class(ClassView<'a>),
}

/// What a screen shows in place of the user's own stage, game or level.
pub struct Borrowed<'a> {
    pub id: Id,
    pub name: &'a str,
    pub status: Standing,
}

impl App {
    pub fn new(host: Box<dyn Host>, catalogue: Catalogue) -> Self {
        let mut work = MyWork::new(host.storage().fresh_id());
        work.hear(host.storage());
        Self::around(host.into(), catalogue, work)
    }

    /// It knows nothing but the work.
    pub(crate) fn around(host: Rc<dyn Host>, catalogue: Catalogue, work: MyWork) -> Self {
        let place = work.basics().place.clone();
        let mut app = Self {
            courses: crate::courses::Courses::new(catalogue.clone(), &place),
            desk: Desk::new(host, catalogue, work),
            screen: Screen::Play,
            play: PlayScreen::default(),
            lessons: LessonScreen::default(),
            feel: FeelScreen::default(),
            level: LevelScreen::default(),
            my_game: MyGameScreen::default(),
            my_work: WorkScreen::default(),
            classes: ClassScreen::default(),
            saver: Saver::default(),
            sounding: Sounding::default(),
            arrived: None,
            before_resets: BTreeMap::new(),
            to_hand_in: BTreeMap::new(),
            changed_copy: None,
            was_moving: false,
            stray_number_until: None,
        };
        app.lessons.counting_hands = place.counting_hands;
        app.go_to_place(&place);
        app.follow_courses();
        app.saver.place = app.place();
        app.open_cargo();
        app
    }

    pub(crate) fn open(&self) -> &dyn AnyScreen {
        match self.screen {
            Screen::Play => &self.play,
            Screen::Lesson => &self.lessons,
            Screen::Feel => &self.feel,
            Screen::Level => &self.level,
            Screen::Game => &self.my_game,
            Screen::Work => &self.my_work,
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
            Screen::Work => &mut self.my_work,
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
            Screen::Work => OnShow::Work(self.my_work.view(desk)),
            Screen::Class => OnShow::Class(self.class()),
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
        let mut things = self.desk.open.clone();
        things.retain(|_, id| self.desk.work.is_in_list(*id));
        Place {
            screen: self.screen,
            stage: self.play.stage.clone(),
            lesson: guide.map(|guide| guide.lesson.id.clone()),
            step: guide.map_or(0, |guide| guide.step.saved_as),
            way_back: guide.map_or(Vec::new(), Guide::bookmarks),
            typing: guide.is_some_and(|guide| guide.is_typing),
            projector: self.desk.layout.projector,
            counting_hands: self.lessons.counting_hands,
            things,
        }
    }

    pub fn work(&self) -> &MyWork {
        &self.desk.work
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.desk.catalogue
    }

    /// A moment, or what a pupil handed in.
    pub fn borrowed(&self) -> Option<Borrowed<'_>> {
        let kind = match self.screen {
            Screen::Play => ThingKind::Moment,
            Screen::Level => ThingKind::Level,
            _ => self
                .editor()
                .filter(|editor| !editor.state.is_challenge())
                .map(|_| ThingKind::Game)?,
        };
        let (id, thing) = self.run().thing(kind)?;
        let status = self.desk.work.status(id)?;
        (kind == ThingKind::Moment || status == Standing::HandedIn).then_some(Borrowed {
            id,
            name: &thing.name,
            status,
        })
    }

    pub fn class(&self) -> ClassView<'_> {
        self.classes.view(&self.desk)
    }

    pub fn has_class(&self) -> bool {
        self.desk.class().is_some()
    }

    pub fn settings(&self) -> Settings {
        self.desk.settings()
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
