//! My work as one window has it, and the ways in which it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::file_store::FileStore;
use super::history::{History, UndoStep};
use super::item::Item;
use super::lineage::Lineage;
use super::syncing::Syncing;
use super::{Basics, Content, Id, Thing, ThingKind, Topic, Version};

/// Editing a game makes a version no more often than this.
const SECONDS_BETWEEN_VERSIONS: u64 = 300;
/// Typing that takes away more bytes than this at a stroke makes one too.
const MOST_TYPED_OVER: usize = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Standing {
    /// In the list or the bin, and saved.
    #[default]
    Mine,
    /// On show, as a link is. It joins the list at its first change.
    Guest,
    /// A pupil's, from the Class screen. It is never saved.
    HandedIn,
}

#[derive(Default)]
pub(super) struct Entry {
    pub item: Option<Item>,
    pub status: Standing,
    /// Of the last change, in seconds since 1970.
    pub time: u64,
    pub lineage: Lineage,
}

#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub id: Id,
    pub thing: &'a Rc<Thing>,
    pub time: u64,
}

pub struct MyWork {
    /// The basics have the default id.
    pub(super) entries: BTreeMap<Id, Entry>,
    /// Changed since their last revision.
    pub(super) changed: BTreeSet<Id>,
    pub(super) syncing: Syncing,
    pub files: FileStore,
    pub history: History,
    /// Seconds since 1970.
    pub time: u64,
}

impl MyWork {
    pub fn new(window: u32) -> Self {
        let basics = Item::Basics(Rc::default());
        let mut entry = Entry {
            item: Some(basics.clone()),
            ..Entry::default()
        };
        entry.lineage.set_origin(basics);
        Self {
            entries: [(Id::default(), entry)].into(),
            changed: BTreeSet::new(),
            syncing: Syncing::new(window),
            files: FileStore::default(),
            history: History::default(),
            time: 0,
        }
    }

    pub fn basics(&self) -> &Basics {
        match &self.entries[&Id::default()].item {
            Some(Item::Basics(basics)) => basics,
            _ => unreachable!("a record with the default id is taken only if it holds the basics"),
        }
    }

    pub fn thing(&self, id: Id) -> Option<&Rc<Thing>> {
        self.entries.get(&id)?.item.as_ref()?.thing()
    }

    pub fn status(&self, id: Id) -> Option<Standing> {
        self.thing(id).map(|_| self.entries[&id].status)
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = Listed<'_>> {
        let mine = self
            .entries
            .iter()
            .filter(|(_, entry)| entry.status == Standing::Mine);
        mine.filter_map(|(&id, entry)| {
            Some(Listed {
                id,
                thing: entry.item.as_ref()?.thing()?,
                time: entry.time,
            })
        })
    }

    /// The user's own, in the bin or not, the last changed first.
    pub fn all(&self) -> Vec<Listed<'_>> {
        latest_first(self.listed())
    }

    /// Those of one kind that are not in the bin.
    pub fn of_kind(&self, kind: ThingKind) -> Vec<Listed<'_>> {
        latest_first(
            self.listed()
                .filter(|listed| listed.thing.kind() == kind && !listed.thing.in_bin),
        )
    }

    pub fn is_in_list(&self, id: Id) -> bool {
        self.status(id) == Some(Standing::Mine) && self.thing(id).is_some_and(|thing| !thing.in_bin)
    }

    pub(super) fn put(&mut self, id: Id, item: Option<Item>) {
        if let Some(new) = item.as_ref().and_then(Item::thing) {
            self.follow_class_files(id, new);
        }
        let entry = self.entries.entry(id).or_default();
        entry.item = item;
        entry.time = self.time;
        if entry.status == Standing::Mine {
            self.changed.insert(id);
        }
    }

    /// Pupils' files leave the storage as they leave their class, and an undo stores them again.
    fn follow_class_files(&mut self, id: Id, new: &Thing) {
        let Some(old) = self.thing(id).filter(|old| old.class().is_some()) else {
            return;
        };
        let [old, new] = [old, new].map(|thing| BTreeSet::from_iter(thing.stored_files()));
        for &file in new.difference(&old) {
            self.files.restore_spare(file);
        }
        for &file in old.difference(&new) {
            if self.files.keep_spare(file) {
                self.syncing.orphans.entry(id).or_default().push(file);
            }
        }
    }

    /// A guest joins the list.
    pub fn join(&mut self, id: Id) {
        let Some(thing) = self
            .thing(id)
            .filter(|_| self.status(id) == Some(Standing::Guest))
        else {
            return;
        };
        let thing = Thing {
            name: self.unused_name(&thing.name),
            ..Thing::clone(thing)
        };
        self.entries.entry(id).or_default().status = Standing::Mine;
        self.put(id, Some(Item::Thing(thing.into())));
    }

    fn unused_name(&self, name: &str) -> String {
        let all = self.all();
        let is_free = |name: &String| all.iter().all(|listed| listed.thing.name != *name);
        // "My game 2" is one of a series if "My game" is there, and "Stage 11" is not.
        let is_a_number = |word: &str| word.trim_matches(['(', ')']).parse::<u32>().is_ok();
        let stem = match name.rsplit_once(' ') {
            Some((stem, last)) if is_a_number(last) && !is_free(&stem.into()) => stem,
            _ => name,
        };
        let numbered = (2..).map(
            |copy| match stem.rsplit(' ').next().is_some_and(is_a_number) {
                true => format!("{stem} ({copy})"),
                false => format!("{stem} {copy}"),
            },
        );
        [name.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }

    /// Changes the basics with no step, for what is learnt and not done.
    pub fn amend_basics(&mut self, change: impl FnOnce(&mut Basics)) {
        let mut basics = self.basics().clone();
        change(&mut basics);
        if basics != *self.basics() {
            self.put(Id::default(), Some(Item::Basics(basics.into())));
        }
    }

    /// Has it saved again, with whichever of its files the storage may lack.
    pub fn touch(&mut self, id: Id) {
        self.changed.extend(self.is_in_list(id).then_some(id));
    }

    /// Changes a thing with no step. A guest stays one.
    pub fn amend(&mut self, id: Id, change: impl FnOnce(&mut Thing)) {
        let Some(old) = self.thing(id) else { return };
        let mut thing = Thing::clone(old);
        change(&mut thing);
        if thing != **old {
            self.put(id, Some(Item::Thing(thing.into())));
        }
    }

    /// The label finishes "Undone: …". With `goes_on`, a drag or some typing is all one step.
    pub fn edit_basics(
        &mut self,
        topic: Topic,
        label: &str,
        goes_on: bool,
        change: impl FnOnce(&mut Basics),
    ) -> Result<(), String> {
        let mut basics = self.basics().clone();
        change(&mut basics);
        basics.check()?;
        if basics != *self.basics() {
            self.take_step(topic, label, goes_on, Item::Basics(basics.into()));
        }
        Ok(())
    }

    pub fn edit(
        &mut self,
        id: Id,
        label: &str,
        goes_on: bool,
        change: impl FnOnce(&mut Content),
    ) -> Result<(), String> {
        let Some(old) = self.thing(id).cloned() else {
            return Ok(());
        };
        let mut new = Thing::clone(&old);
        change(&mut new.content);
        if new == *old {
            return Ok(());
        }
        new.check()?;
        self.join(id);
        // None of this is part of the step, so undoing it leaves the thing in the list with all its versions.
        let version = self.version_before(&old, &new, goes_on);
        let name = self
            .thing(id)
            .map(|joined| joined.name.clone())
            .unwrap_or_default();
        let prepare = |thing: &mut Thing| {
            thing.name = name.clone();
            thing.in_bin = false;
            thing.add_version(version.clone());
        };
        self.amend(id, prepare);
        prepare(&mut new);
        self.take_step(Topic::Thing(id), label, goes_on, Item::Thing(new.into()));
        Ok(())
    }

    /// Renames a thing, or puts it in the bin.
    pub fn edit_card(
        &mut self,
        id: Id,
        label: &str,
        goes_on: bool,
        change: impl FnOnce(&mut Thing),
    ) {
        let Some(mut thing) = self.thing(id).map(|thing| Thing::clone(thing)) else {
            return;
        };
        change(&mut thing);
        self.take_step(Topic::Card(id), label, goes_on, Item::Thing(thing.into()));
    }

    /// A game's code is kept before any change that is not typing or sliding, and now and then during those.
    fn version_before(&mut self, old: &Thing, new: &Thing, is_small: bool) -> Option<Version> {
        let (old, new) = old.game().zip(new.game())?;
        let last = old.versions.last();
        let is_small = is_small
            && old
                .code
                .iter()
                .all(|(name, text)| typed_over(text, new.text(name)) <= MOST_TYPED_OVER);
        if is_small && last.is_some_and(|last| self.time < last.time + SECONDS_BETWEEN_VERSIONS) {
            return None;
        }
        let mut files = BTreeMap::clone(&old.files);
        files.retain(|name, id| new.files.get(name) != Some(id));
        if files.is_empty() && old.code == new.code {
            return None;
        }
        for (name, text) in &old.code {
            files.insert(name.clone(), self.files.add(text.as_bytes().into()));
        }
        last.is_none_or(|last| last.files != files)
            .then_some(Version {
                time: self.time,
                files,
            })
    }

    fn id_of(topic: &Topic) -> Id {
        match topic {
            Topic::Thing(id) | Topic::Card(id) => *id,
            _ => Id::default(),
        }
    }

    fn take_step(&mut self, topic: Topic, label: &str, goes_on: bool, after: Item) {
        let id = Self::id_of(&topic);
        if let Some(before) = self.entries[&id].item.clone() {
            self.history
                .add(topic, label, [before, after.clone()], goes_on);
        }
        self.put(id, Some(after));
    }

    /// A step that changes nothing that is saved, so that something else can be undone in its turn.
    pub fn mark(&mut self, topic: Topic, label: &str) {
        if let Some(item) = self
            .entries
            .get(&Self::id_of(&topic))
            .and_then(|entry| entry.item.clone())
        {
            self.history.add(topic, label, [item.clone(), item], false);
        }
    }

    /// Undoes or redoes the last step on one of these topics, and nothing that another window has done since.
    pub fn retrace(&mut self, topics: &[Topic], is_undo: bool) -> Result<Option<UndoStep>, String> {
        self.history.close();
        let steps = if is_undo {
            &mut self.history.done
        } else {
            &mut self.history.undone
        };
        let Some(index) = steps.iter().rposition(|step| topics.contains(&step.topic)) else {
            return Ok(None);
        };
        let step = steps.remove(index);
        let id = Self::id_of(&step.topic);
        let Some(now) = &self.entries[&id].item else {
            return Ok(None);
        };
        let [from, to] = if is_undo {
            [&step.after, &step.before]
        } else {
            [&step.before, &step.after]
        };
        let merged = Item::merged(Some(from), to, now);
        if merged.has_clash {
            let verb = if is_undo { "undone" } else { "redone" };
            return Err(format!(
                "Not {verb}: {}. Another window has changed the same part since.",
                step.label
            ));
        }
        let old = now.thing().cloned();
        self.put(id, Some(merged.both));
        // Redo does not outlast the window, so what the first of a run of undos takes away becomes a version.
        if is_undo
            && !self.history.can_redo(std::slice::from_ref(&step.topic))
            && let Some((old, new)) = old.zip(self.thing(id).cloned())
        {
            let version = self.version_before(&old, &new, false);
            self.amend(id, |thing| thing.add_version(version));
        }
        let others = if is_undo {
            &mut self.history.undone
        } else {
            &mut self.history.done
        };
        others.push(step.clone());
        Ok(Some(step))
    }

    /// For good, with the files that nothing else has.
    pub fn empty_bin(&mut self) {
        let binned = self.all().into_iter().filter(|listed| listed.thing.in_bin);
        let binned: Vec<_> = binned
            .map(|listed| (listed.id, listed.thing.clone()))
            .collect();
        for (id, thing) in binned {
            self.put(id, None);
            self.history.forget(&Topic::Thing(id));
            self.history.forget(&Topic::Card(id));
            let orphans = self.syncing.orphans.entry(id).or_default();
            orphans.extend(thing.stored_files());
        }
    }
}

fn latest_first<'a>(things: impl Iterator<Item = Listed<'a>>) -> Vec<Listed<'a>> {
    let mut all = Vec::from_iter(things);
    all.sort_by_key(|listed| (std::cmp::Reverse(listed.time), &listed.thing.name));
    all
}

/// The bytes of `old` between the first and the last that have changed.
fn typed_over(old: &str, new: &str) -> usize {
    let is_same = |(old, new): &(u8, u8)| old == new;
    let start = old.bytes().zip(new.bytes()).take_while(is_same).count();
    let end = old
        .bytes()
        .rev()
        .zip(new.bytes().rev())
        .take_while(is_same)
        .count();
    old.len().saturating_sub(start + end)
}
