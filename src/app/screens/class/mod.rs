//! The Class screen.

mod command;
mod intake;
mod marking_on;
mod review;
mod sending;
mod view;

use std::rc::Rc;

pub use command::{ClassCommand, ClassTab, SayChange};
pub use intake::ClassQuestion;
pub use review::Preview;
pub use view::ClassView;

use self::intake::Intake;
use self::marking_on::Marking;
use self::review::Review;
use super::AnyScreen;
use crate::Showing;
use crate::desk::view::Panels;
use crate::desk::{Desk, Gesture};
use crate::marking::{Class, Doubt, MarkResult, Markbook, Task, Veil};
use crate::work::{Content, Id, Standing, Thing, ThingKind, Topic};

#[derive(Default)]
pub struct ClassScreen {
    pub tab: ClassTab,
    /// With none, the last is on show.
    task: Option<Id>,
    pub(crate) sheets: Sheets,
    /// These two go on while other screens are open.
    intake: Intake,
    marking: Marking,
    review: Review,
    /// The class whose names projector mode has hidden. It does so once, so that the teacher can show them.
    projected: Option<Id>,
    pub(crate) unveiled: Vec<crate::pupils::Unveiled>,
}

/// What is worked out from the class, once for each change.
#[derive(Default)]
pub(crate) struct Sheets {
    made_from: Option<(Rc<Thing>, Option<Id>, ClassTab)>,
    pub book: Markbook,
    /// Every homework's, while they are on show.
    weeks: Vec<Markbook>,
    doubts: Vec<Doubt>,
    pub veil: Veil,
}

/// It joins the list at its first change.
pub(crate) fn new_class(desk: &mut Desk, name: Option<&str>) -> Id {
    let id = desk.show_new(Thing::new(
        name.unwrap_or("My class"),
        Content::Class(Class::default()),
    ));
    desk.put_on_screen(id);
    id
}

/// Changes a class with no step, for what platlab learns of it.
fn amend(desk: &mut Desk, id: Id, change: impl FnOnce(&mut Class)) {
    desk.work.amend(id, |thing| {
        if let Content::Class(class) = &mut thing.content {
            change(class);
        }
    });
}

/// The label finishes "Undone: …".
fn edit(
    desk: &mut Desk,
    id: Id,
    label: &str,
    gesture: Gesture,
    change: impl FnOnce(&mut Class),
) -> Result<(), String> {
    desk.work
        .edit(id, label, gesture == Gesture::Continuous, |content| {
            if let Content::Class(class) = content {
                change(class);
            }
        })
}

impl AnyScreen for ClassScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        for kind in [ThingKind::Game, ThingKind::Level] {
            if desk.status_of(kind) == Some(Standing::HandedIn) {
                desk.put_away(kind);
            }
        }
        self.review.unload(desk);
        self.follow_work(desk);
    }

    fn leave(&mut self, desk: &mut Desk) {
        self.review.unload(desk);
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: false,
            has_sliders: false,
            ..Showing::of(desk)
        }
    }

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        Vec::from_iter(desk.topic_of(ThingKind::Class))
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        let thing = desk
            .id_of(ThingKind::Class)
            .and_then(|id| desk.work.thing(id))
            .cloned();
        let is_current = match (&self.sheets.made_from, &thing) {
            (Some((then, task, tab)), Some(now)) => {
                Rc::ptr_eq(then, now) && (*task, *tab) == (self.task, self.tab)
            }
            (then, now) => then.is_none() && now.is_none(),
        };
        if is_current {
            return;
        }
        let none = Class::default();
        let class = thing
            .as_ref()
            .and_then(|thing| thing.class())
            .unwrap_or(&none);
        let book = |task| Markbook::of(class, task, class.names_hidden, &desk.catalogue);
        self.sheets = Sheets {
            book: self.task_in(class).map(book).unwrap_or_default(),
            weeks: class
                .tasks
                .iter()
                .filter(|_| self.tab == ClassTab::Progress)
                .map(book)
                .collect(),
            doubts: class.doubts(),
            veil: Veil::of(class),
            made_from: thing.clone().map(|thing| (thing, self.task, self.tab)),
        };
        self.marking.follow(class, self.sheets.book.task);
        self.review.follow(&self.sheets.book, self.tab);
    }

    fn restart(&mut self, desk: &mut Desk) {
        self.review.unload(desk);
    }

    fn pick_number(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        let results = [MarkResult::Done, MarkResult::NotYet].map(|it| SayChange::Result(Some(it)));
        let result = results.into_iter().chain([SayChange::Withdraw]).nth(index);
        match result.zip(
            self.review
                .pupil()
                .filter(|_| self.tab == ClassTab::OneByOne),
        ) {
            Some((result, pupil)) => self.carry_out(desk, ClassCommand::Say(pupil, result)),
            None => Ok(()),
        }
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        self.follow_work(desk);
        let wanted = Vec::from_iter(self.pictures().chain(self.sheet_file(desk)));
        desk.work.files.fetch(desk.host.storage(), wanted);
        match self.tab {
            ClassTab::OneByOne => self.review.play_on(desk, &self.sheets, seconds),
            _ => self.review.unload(desk),
        }
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        self.review.is_starting().then_some(desk.now)
    }
}

impl ClassScreen {
    pub(crate) fn task_in<'a>(&self, class: &'a Class) -> Option<&'a Task> {
        self.task
            .and_then(|id| class.task(id))
            .or(class.tasks.last())
    }

    pub(crate) fn has_rows(&self) -> bool {
        !self.sheets.book.rows.is_empty()
    }

    /// Does a slice of the reading and the marking.
    pub(crate) fn work_on(&mut self, desk: &mut Desk) {
        let read = self.read_on(desk);
        desk.report(read);
        self.follow_work(desk);
        self.marking.go_on(desk);
        self.follow_work(desk);
    }

    pub(crate) fn suit_projector(&mut self, desk: &mut Desk, is_on_show: bool) {
        let class = desk
            .id_of(ThingKind::Class)
            .filter(|_| desk.layout.projector);
        self.projected.take_if(|id| Some(*id) != class);
        if let Some(id) = class.filter(|_| is_on_show && self.projected.is_none()) {
            self.projected = class;
            amend(desk, id, |class| class.names_hidden = true);
            self.follow_work(desk);
        }
    }

    /// Seconds until `work_on` has more to do. The storage wakes the window by itself.
    pub(crate) fn rest(&self, desk: &Desk) -> Option<f64> {
        match self.intake.is_reading(desk) {
            true => Some(0.0),
            false => self.marking.rest(desk),
        }
    }

    /// Whether any work is yet to be read or marked.
    pub fn is_busy(&self) -> bool {
        self.intake.progress().is_some() || self.marking.is_busy()
    }
}
