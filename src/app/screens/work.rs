//! My work: the list of things, and the bin.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use base::prose::excerpt;

use super::AnyScreen;
use crate::desk::Desk;
use crate::desk::view::Panels;
use crate::marking::thumbnail;
use crate::work::{Content, Id, Listed, Thing, Topic};
use crate::{Command, Showing};

const MOST_LETTERS_IN_A_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum WorkCommand {
    Rename(Id, String),
    Copy(Id),
    Delete(Id),
    PutBack(Id),
    ShowBin(bool),
    EmptyBin,
}

#[derive(Default)]
pub struct WorkScreen {
    pub shows_bin: bool,
    /// As it was when the screen opened, so that no card moves while it is being renamed.
    order: Vec<Id>,
    /// Each as PNG, with the thing as it was then.
    pictures: BTreeMap<Id, (Rc<Thing>, Option<Vec<u8>>)>,
    /// The cards in view that lack one.
    wanted: RefCell<BTreeSet<Id>>,
}

pub struct WorkView<'a> {
    pub state: &'a WorkScreen,
    pub run: Showing<'a>,
}

impl<'a> WorkView<'a> {
    pub fn things(&self, in_bin: bool) -> Vec<Listed<'a>> {
        let mut all = self.run.work().all();
        all.retain(|listed| listed.thing.in_bin == in_bin);
        all.sort_by_cached_key(|listed| self.state.order.iter().position(|id| *id == listed.id));
        all
    }

    /// Asking for one is what gets it drawn.
    pub fn picture(&self, listed: &Listed) -> Option<&'a [u8]> {
        let known = self.state.pictures.get(&listed.id);
        if known.is_none_or(|(then, _)| !Rc::ptr_eq(then, listed.thing)) {
            self.state.wanted.borrow_mut().insert(listed.id);
        }
        known?.1.as_deref()
    }
}

impl AnyScreen for WorkScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        desk.viewer.playback.pause();
        self.shows_bin = false;
        self.order.clear();
        self.follow_work(desk);
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: false,
            has_sliders: false,
            ..Showing::of(desk)
        }
    }

    fn topics(&self, _: &Desk) -> Vec<Topic> {
        self.order.iter().copied().map(Topic::Card).collect()
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        let all = desk.work.all();
        self.shows_bin &= all.iter().any(|listed| listed.thing.in_bin);
        let new = Vec::from_iter(
            all.iter()
                .map(|listed| listed.id)
                .filter(|id| !self.order.contains(id)),
        );
        self.order.splice(..0, new);
    }

    /// Draws one picture.
    fn update(&mut self, desk: &mut Desk, _: f64) {
        for id in self.wanted.take() {
            let Some(thing) = desk.work.thing(id).cloned() else {
                continue;
            };
            let known = self.pictures.get_mut(&id);
            if let Some((then, _)) = known.filter(|(then, _)| then.content == thing.content) {
                *then = thing;
                continue;
            }
            let files = thing
                .game()
                .into_iter()
                .flat_map(|game| game.files.values().copied());
            if desk.work.files.fetch(desk.host.storage(), files) {
                self.pictures
                    .insert(id, (thing.clone(), picture_of(&thing, desk)));
                return;
            }
        }
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        let is_busy = !self.wanted.borrow().is_empty() && !desk.work.files.is_fetching();
        is_busy.then_some(desk.now)
    }
}

/// None for what the window draws better itself.
fn picture_of(thing: &Thing, desk: &Desk) -> Option<Vec<u8>> {
    match &thing.content {
        Content::Game(game) => {
            let folder = game.folder(|id| desk.work.files.get(id));
            thumbnail::of_program(&game.sources().program(Rc::new(folder)))
        }
        Content::Level(level) => thumbnail::of_level(&level.setup(None)),
        Content::Moment(moment) => {
            let run = moment.link.run.as_ref()?.to_run().ok()?;
            thumbnail::of_game(
                run.game_at(moment.link.frame.min(run.last_frame()))
                    .scene()
                    .platformer()?,
            )
        }
        Content::Table(_) | Content::Examples(_) | Content::Class(_) | Content::Course(_) => None,
    }
}

impl WorkScreen {
    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> WorkView<'a> {
        WorkView {
            state: self,
            run: self.showing(desk),
        }
    }

    pub(crate) fn carry_out(&mut self, desk: &mut Desk, command: WorkCommand) {
        match command {
            WorkCommand::Rename(id, name) => desk.work.edit_card(id, "renaming", true, |thing| {
                thing.name = name.chars().take(MOST_LETTERS_IN_A_NAME).collect()
            }),
            WorkCommand::Copy(id) => copy(desk, id),
            WorkCommand::Delete(id) => delete(desk, id),
            WorkCommand::PutBack(id) => desk.work.amend(id, |thing| thing.in_bin = false),
            WorkCommand::ShowBin(shown) => self.shows_bin = shown,
            WorkCommand::EmptyBin => {
                desk.dialog = None;
                desk.work.empty_bin();
                desk.work.forget_handed_in();
            }
        }
        desk.fill_screens();
    }
}

fn copy(desk: &mut Desk, id: Id) {
    let Some(thing) = desk.work.thing(id).cloned() else {
        return;
    };
    let is_borrowed = !desk.work.is_in_list(id) && desk.id_of(thing.kind()) == Some(id);
    let copy = desk.show_new(thing.copy(&thing.name));
    desk.work.join(copy);
    if is_borrowed {
        desk.put_on_screen(copy);
        desk.tell("This is your own copy now. It is in My work.");
    }
}

fn delete(desk: &mut Desk, id: Id) {
    let Some(name) = desk.work.thing(id).map(|thing| excerpt(&thing.name)) else {
        return;
    };
    desk.work
        .edit_card(id, &format!("deleting {name}"), false, |thing| {
            thing.in_bin = true
        });
    desk.offer(
        &format!("{name} is in the bin."),
        "Put it back",
        Command::Work(WorkCommand::PutBack(id)),
    );
}
