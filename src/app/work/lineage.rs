//! The revisions of one item, from this window and from others, and how they come together.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::item::Item;
use super::{Id, RECORDS, Thing};

pub const VERSION: u32 = 4;
/// The revisions that are remembered as bases for merging.
const MOST_RECENT: usize = 32;
/// The windows whose revisions can be told from new ones. A record from before those would only be merged again.
const MOST_WINDOWS: usize = 200;

/// One stored record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revision {
    pub version: u32,
    /// It goes up with each "Start fresh".
    pub era: u64,
    pub id: Id,
    /// The window that made it.
    pub window: u32,
    /// For each window, the number of its last revision that this one holds.
    pub holds: BTreeMap<u32, u64>,
    /// Of the last change, in seconds since 1970.
    pub time: u64,
    /// None once it is deleted for good.
    pub item: Option<Item>,
}

impl Revision {
    fn number(&self) -> u64 {
        self.holds.get(&self.window).copied().unwrap_or(0)
    }

    pub fn name(&self) -> String {
        format!(
            "{RECORDS}{}-{}-{}-{}.json",
            self.id,
            self.era,
            self.number(),
            self.window
        )
    }

    fn is_among(&self, holds: &BTreeMap<u32, u64>) -> bool {
        self.number() <= holds.get(&self.window).copied().unwrap_or(0)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let read = serde_json::from_slice::<Self>(bytes);
        let version = match &read {
            Ok(revision) => revision.version,
            Err(_) => {
                serde_json::from_slice(bytes).map_or(VERSION, |Versioned { version }| version)
            }
        };
        check_version(version)?;
        let revision = read.map_err(|error| format!("It is damaged ({error})."))?;
        revision.item.iter().try_for_each(Item::check)?;
        Ok(revision)
    }
}

pub fn check_version(version: u32) -> Result<(), String> {
    if version > VERSION {
        return Err(format!(
            "It is version {version}, and this platlab reads {VERSION}. Open it in a newer platlab."
        ));
    }
    Ok(())
}

#[derive(Default)]
pub struct Lineage {
    /// All that this window knows.
    pub head: Revision,
    recent: Vec<Revision>,
    /// The records in the storage that the next one will replace.
    pub records: BTreeSet<String>,
}

/// What came of taking in a revision.
pub struct Taken {
    /// No stored record holds the result.
    pub must_save: bool,
    /// What gave way in a clash.
    pub left_out: Vec<Thing>,
}

impl Lineage {
    /// What every window starts from, such as a link's content. It is never stored.
    pub fn set_origin(&mut self, item: Item) {
        if self.recent.is_empty() {
            self.recent.push(Revision {
                item: Some(item),
                ..Revision::default()
            });
        }
    }

    pub fn is_stored(&self) -> bool {
        !self.head.holds.is_empty()
    }

    /// Makes this window's next revision.
    pub fn extend(&mut self, window: u32, item: Option<Item>, time: u64) {
        let holds = &mut self.head.holds;
        holds.insert(window, holds.values().max().map_or(1, |last| last + 1));
        if holds.len() > MOST_WINDOWS {
            let oldest = holds.values().min().copied();
            holds.retain(|_, number| Some(*number) != oldest);
        }
        self.head = Revision {
            window,
            item,
            time,
            ..std::mem::take(&mut self.head)
        };
        self.remember(self.head.clone());
    }

    fn remember(&mut self, revision: Revision) {
        self.recent.push(revision);
        if self.recent.len() > MOST_RECENT {
            self.recent.remove(1);
        }
    }

    /// The newest that is held by all of these. Where two are as new, what they came to together.
    fn base(&self, sides: &[&Revision]) -> Option<Item> {
        let is_shared = |known: &&Revision| sides.iter().all(|side| known.is_among(&side.holds));
        let mut shared = self.recent.iter().rev().filter(is_shared);
        let newest = shared.next()?;
        match shared.find(|other| !other.is_among(&newest.holds)) {
            Some(other) => combine(self.base(&[newest, other]).as_ref(), newest, other).0,
            None => newest.item.clone(),
        }
    }

    /// None if it holds nothing new.
    pub fn take_in(&mut self, theirs: Revision) -> Option<Taken> {
        self.records.insert(theirs.name());
        if theirs.is_among(&self.head.holds) {
            return None;
        }
        let ours = &self.head;
        let is_behind = self
            .recent
            .iter()
            .all(|known| known.is_among(&theirs.holds));
        let (both, left_out) = match is_behind {
            true => (theirs.item.clone(), Vec::new()),
            false => combine(self.base(&[&theirs]).as_ref(), ours, &theirs),
        };
        let must_save = !is_behind && ours.item != theirs.item;
        if is_behind || (theirs.time, theirs.window) > (ours.time, ours.window) {
            self.head.window = theirs.window;
        }
        self.head.item = both;
        self.head.time = self.head.time.max(theirs.time);
        for (&window, &number) in &theirs.holds {
            let known = self.head.holds.entry(window).or_default();
            *known = number.max(*known);
        }
        self.remember(theirs);
        Some(Taken {
            must_save,
            left_out,
        })
    }
}

/// The later side wins a clash, so that every window comes to the same result.
fn combine(base: Option<&Item>, a: &Revision, b: &Revision) -> (Option<Item>, Vec<Thing>) {
    let [earlier, later] = if (a.time, a.window) < (b.time, b.window) {
        [a, b]
    } else {
        [b, a]
    };
    match (&later.item, &earlier.item) {
        (Some(winner), Some(loser)) => {
            let merged = Item::merged(base, winner, loser);
            let left_out = match merged.has_clash {
                true => loser.left_out_of(&merged.both, base),
                false => Vec::new(),
            };
            (Some(merged.both), left_out)
        }
        // An edit beats a deletion.
        (one, other) => (
            one.clone()
                .or(other.clone())
                .filter(|kept| Some(kept) != base),
            Vec::new(),
        ),
    }
}
