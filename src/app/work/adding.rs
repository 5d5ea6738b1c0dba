//! Opening adds, and never replaces. The same file or link again leads to the same thing.

use std::collections::BTreeMap;
use std::sync::Arc;

use course::stage::{Catalogue, FIRST_STAGE};
use inspect::debugger::Sources;
use serde::Serialize;

use super::item::Item;
use super::{
    Basics, Changes, Content, GameFolder, Id, MyWork, OnScreens, Parcel, SavedMoment, Settings,
    Standing, Thing, ThingKind,
};

/// What came of opening a work file.
pub struct Added {
    /// The things that were not in the list before.
    pub count: usize,
    pub shown: OnScreens,
}

impl MyWork {
    /// Makes it a guest, unless the user has a thing with this id.
    pub fn show(&mut self, id: Id, thing: Thing) -> Id {
        if self.thing(id).is_none() {
            let item = Item::Thing(thing.into());
            let entry = self.entries.entry(id).or_default();
            entry.lineage.set_origin(item.clone());
            (entry.item, entry.status) = (Some(item), Standing::Guest);
        }
        id
    }

    /// Shows a pupil's work as it was handed in.
    pub fn show_handed_in(&mut self, thing: Thing) -> Id {
        let id = Id::of(&("handed in", &thing));
        self.history.forget(&super::Topic::Thing(id));
        let entry = self.entries.entry(id).or_default();
        (entry.item, entry.status) = (Some(Item::Thing(thing.into())), Standing::HandedIn);
        id
    }

    /// So that nothing of a pupil's outlives their class.
    pub fn forget_handed_in(&mut self) {
        self.entries
            .retain(|_, entry| entry.status != Standing::HandedIn);
    }

    /// The ids in a seed's series that have been in the list, and the first that has not.
    fn series(&self, seed: impl Serialize) -> (Vec<Id>, Id) {
        let is_used = |id: &Id| {
            self.entries
                .get(id)
                .is_some_and(|entry| entry.status != Standing::Guest || entry.lineage.is_stored())
        };
        let nth = |count: usize| Id::of(&(&seed, count));
        let used = Vec::from_iter((0..).map(nth).take_while(is_used));
        let next = nth(used.len());
        (used, next)
    }

    /// Shows it as it came. Also gives the user's latest copy of it, if they changed it before.
    pub fn show_as_given(&mut self, thing: Thing) -> (Id, Option<Id>) {
        let (copies, id) = self.series(Id::of(&thing));
        let latest = self
            .all()
            .iter()
            .map(|listed| listed.id)
            .find(|id| copies.contains(id) && self.is_in_list(*id));
        (self.show(id, thing), latest)
    }

    /// A blank one. Two windows that both begin one begin the same one.
    pub fn show_blank(&mut self, kind: ThingKind) -> Option<Id> {
        let (_, id) = self.series(kind);
        match self.thing(id) {
            Some(_) => Some(id),
            None => Some(self.show(id, Thing::blank(kind)?)),
        }
    }

    /// The thing that this came to before, or that holds just the same now.
    fn known_as(&self, id: Id, thing: &Thing, is_same: impl Fn(&Thing) -> bool) -> Option<Id> {
        let all = self.all();
        let home = thing
            .game()
            .and_then(|game| Some((game.home.as_ref()?, &game.main)));
        let is_it = |own: &Thing| match (home, own.game()) {
            (Some(home), Some(own)) => {
                own.home.as_ref().map(|folder| (folder, &own.main)) == Some(home)
            }
            _ => own.kind() == thing.kind() && is_same(own),
        };
        let known = all
            .iter()
            .find(|listed| listed.id == id)
            .or_else(|| all.iter().find(|listed| is_it(listed.thing)));
        known.map(|listed| listed.id)
    }

    /// Shows what a file or a link holds. Join it, and it is in the list.
    pub fn open(&mut self, thing: Thing) -> Result<Id, String> {
        thing.check()?;
        let print = thing.content.fingerprint();
        let id = match thing.game().filter(|game| game.home.is_some()) {
            Some(game) => Id::of(&(&game.home, &game.main)),
            None => print,
        };
        let was_saved_as_it = |own: &Thing| {
            own.game()
                .is_some_and(|own| Id::of(&(&own.main, &own.saved)) == print)
        };
        let is_same = |own: &Thing| own.content.fingerprint() == print || was_saved_as_it(own);
        let id = self.known_as(id, &thing, is_same).unwrap_or(id);
        self.show(id, thing.clone());
        self.amend(id, |own| own.in_bin = false);
        let is_guest = self.status(id) == Some(Standing::Guest);
        let add_files = |own: &mut Content| {
            if let (Content::Game(own), Some(game)) = (own, thing.game()) {
                Arc::make_mut(&mut own.files).extend(BTreeMap::clone(&game.files));
            }
        };
        match is_guest {
            true => self.amend(id, |own| add_files(&mut own.content)),
            false => self.edit(id, "opening its files again", false, add_files)?,
        }
        Ok(id)
    }

    /// Whether a work file is the user's own. None if only they can say.
    pub fn is_own(&self, parcel: &Parcel) -> Option<bool> {
        let [own, theirs] =
            [self.basics(), &parcel.basics].map(|basics| base::names::folded(&basics.name));
        let is_restored = !parcel.is_hand_in && self.listed().next().is_none();
        match own.is_empty() {
            _ if theirs.is_empty() => Some(true),
            true => is_restored.then_some(true),
            false => Some(own == theirs),
        }
    }

    /// Adds all that a work file holds. What would replace something of the user's becomes a thing beside it.
    pub fn add_parcel(&mut self, parcel: Parcel, is_own: bool, source: &str) -> Added {
        if !is_own {
            self.sign_the_rest();
        }
        for (id, bytes) in parcel.files {
            self.files.add_as(id, bytes);
        }
        let their_name = parcel.basics.name.clone();
        let mut things = parcel.things;
        things.extend(self.add_basics(parcel.basics, is_own, source));
        let mut added = Added {
            count: 0,
            shown: OnScreens::new(),
        };
        let mut twins = BTreeMap::new();
        for (index, mut thing) in things.into_iter().enumerate() {
            if !is_own && thing.from.is_empty() {
                thing.from = their_name.clone();
                thing.name = format!("{} ({their_name})", thing.name);
                if let Content::Table(table) = &mut thing.content
                    && table.name.is_empty()
                {
                    table.name = their_name.clone();
                }
            }
            let print = (
                thing.content.fingerprint(),
                thing.game().map(|game| Id::of(&game.files)),
            );
            let twin = *twins
                .entry((print, thing.name.clone()))
                .and_modify(|count| *count += 1)
                .or_insert(0);
            let id = Id::of(&(print, &thing.name, twin));
            let is_same = |own: &Thing| {
                twin == 0
                    && own.name == thing.name
                    && own.game().map(|game| &game.files) == thing.game().map(|game| &game.files)
                    && own.content.fingerprint() == print.0
            };
            let known = self.known_as(id, &thing.copy(""), is_same);
            added.count += usize::from(known.is_none());
            let (kind, in_bin) = (thing.kind(), thing.in_bin);
            let id = self.show(known.unwrap_or(id), thing);
            self.join(id);
            self.amend(id, |own| own.in_bin &= in_bin);
            if is_own && parcel.shown.contains(&index) {
                added.shown.insert(kind, id);
            }
        }
        added
    }

    /// Takes what the user lacks, if it `is_own` work. Gives the rest as things.
    fn add_basics(&mut self, theirs: Basics, is_own: bool, source: &str) -> Vec<Thing> {
        let mut own = self.basics().clone();
        let mut left = Basics::default();
        let take_all = |own: &mut BTreeMap<String, Changes>, theirs: BTreeMap<String, Changes>| {
            let mut left = theirs;
            left.retain(|key, changes| {
                !is_own || own.entry(key.clone()).or_insert(changes.clone()) != changes
            });
            left
        };
        left.stages = take_all(&mut own.stages, theirs.stages);
        left.lesson_maps = take_all(&mut own.lesson_maps, theirs.lesson_maps);
        if is_own && own.feel.is_empty() {
            own.feel = theirs.feel;
        } else if own.feel != theirs.feel {
            left.feel = theirs.feel;
        }
        for (id, attempt) in theirs.challenges {
            let mut both = own.attempt(&id);
            if is_own {
                both.text = both.text.or(attempt.text.clone());
                both.saw_answer = if both.solved {
                    both.saw_answer
                } else {
                    both.saw_answer || attempt.saw_answer
                };
                both.solved |= attempt.solved;
            }
            if both.text != attempt.text {
                left.challenges.insert(id.clone(), attempt);
            }
            own.set_attempt(&id, both);
        }
        if is_own {
            own.record.add(theirs.record);
            if own.name.is_empty() {
                own.name = theirs.name;
            }
            if own.settings == Settings::default() {
                own.settings = theirs.settings;
            }
        }
        self.amend_basics(|basics| *basics = own);
        left.into_things(source)
    }
}

impl Basics {
    /// Its tunings and maps as moments, and its challenges' code as games.
    pub(super) fn into_things(self, source: &str) -> Vec<Thing> {
        let catalogue = Catalogue::built_in();
        let moment = |name: String, stage: &str, usual: &course::sim::Setup, changes: &Changes| {
            let moment = SavedMoment::unplayed(stage, changes.applied_to(usual));
            Thing::new(
                &format!("{name}, from {source}"),
                Content::Moment(moment.into()),
            )
        };
        let of_stage = |name: Option<&str>, id: &str, changes: &Changes| {
            let stage = catalogue.stage_or_first(id);
            moment(
                name.map_or(format!("Stage {id}"), String::from),
                id,
                &stage.setup,
                changes,
            )
        };
        let mut things = Vec::from_iter(
            self.stages
                .iter()
                .map(|(id, changes)| of_stage(None, id, changes)),
        );
        things.extend(
            (!self.feel.is_empty())
                .then(|| of_stage(Some("Feel sliders"), FIRST_STAGE, &self.feel)),
        );
        for (key, changes) in &self.lesson_maps {
            let mut steps = catalogue
                .lessons
                .iter()
                .flat_map(|lesson| lesson.steps.iter().map(move |step| (lesson, step)));
            let demo = steps
                .find(|(lesson, step)| lesson.key_of(step) == *key)
                .map(|(_, step)| &step.demo);
            let mut mazes = catalogue
                .stages
                .iter()
                .filter(|stage| stage.setup.maze.is_some());
            let usual = demo
                .map(|demo| (&demo.stage, &demo.setup))
                .or(mazes.next().map(|stage| (&stage.id, &stage.setup)));
            things
                .extend(usual.map(|(stage, setup)| moment("A map".into(), stage, setup, changes)));
        }
        for (id, attempt) in self.challenges {
            let game = attempt
                .text
                .map(|text| GameFolder::of(Sources::alone("platformer.py", &text)));
            things.extend(
                game.map(|game| Thing::new(&format!("{id}, from {source}"), Content::Game(game))),
            );
        }
        things
    }
}
