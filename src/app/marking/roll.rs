//! Everybody in a download, and what is nobody's.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::hand_in::{HandIn, why_unread};
use super::owners::{self, Naming};
use crate::work::Parcel;
use base::names::folded;
use bundle::{Bundle, LeftOut, path};

#[derive(Clone, Default)]
pub struct Roll {
    /// In order of name. No two have the same one.
    pub hand_ins: Vec<HandIn>,
    /// What is nobody's.
    pub strays: Vec<LeftOut>,
}

impl Roll {
    pub fn of(bundle: Bundle) -> Self {
        // The ordinary files in one of platlab's own zips are read through its list of contents.
        let outside = bundle
            .clone()
            .filtered(|file| !Parcel::is_part(&bundle, file));
        let is_brought = |file: &str| path::ancestors(file).any(|it| bundle.brought.contains(it));
        let sorted = owners::sorted(&outside.clone().filtered(|file| !is_brought(file)));
        let owned: HashSet<_> = sorted
            .owners
            .iter()
            .flat_map(|owner| &owner.paths)
            .map(String::as_str)
            .collect();
        let shared = Arc::new(outside.filtered(|file| !owned.contains(file)));
        let strays = sorted
            .strays
            .iter()
            .map(|file| why_unread(&bundle, file))
            .collect();
        let bundle = Arc::new(bundle);
        let hand_ins = sorted
            .owners
            .into_iter()
            .map(|owner| HandIn::of(owner, &bundle, &shared));
        Self::in_order(hand_ins.flat_map(HandIn::by_table).collect(), strays)
    }

    fn in_order(mut hand_ins: Vec<HandIn>, strays: Vec<LeftOut>) -> Self {
        tell_namesakes_apart(&mut hand_ins);
        hand_ins.sort_by_cached_key(|hand_in| sort_key(&hand_in.name));
        Self { hand_ins, strays }
    }

    /// Whether a hand-in service packed it.
    pub fn is_a_download(&self) -> bool {
        self.hand_ins
            .iter()
            .any(|hand_in| hand_in.naming == Naming::Service)
    }

    pub(super) fn held_assignments(&self) -> BTreeSet<&str> {
        self.hand_ins.iter().flat_map(HandIn::assignments).collect()
    }

    /// Those to choose from. There are none unless it holds several.
    pub fn assignments(&self) -> Vec<&str> {
        let all = self.held_assignments();
        if all.len() > 1 {
            all.into_iter().collect()
        } else {
            Vec::new()
        }
    }

    /// A pupil's new work takes the place of their old. Gives how many did that.
    pub(super) fn join(&mut self, more: Self) -> usize {
        let mut hand_ins = std::mem::take(&mut self.hand_ins);
        let before = hand_ins.len();
        let the_only = |among: &[HandIn], one: &HandIn| {
            let mut same = (0..among.len()).filter(|&at| among[at].is_by_the_same_pupil(one));
            same.next().filter(|_| same.next().is_none())
        };
        let replaced: HashSet<_> = more
            .hand_ins
            .iter()
            .filter(|new| the_only(&more.hand_ins, new).is_some())
            .filter_map(|new| the_only(&hand_ins, new))
            .collect();
        let mut places = 0..before;
        hand_ins.retain(|_| places.next().is_some_and(|at| !replaced.contains(&at)));
        hand_ins.extend(more.hand_ins);
        let mut strays = std::mem::take(&mut self.strays);
        strays.retain(|stray| !more.strays.contains(stray));
        *self = Self::in_order(hand_ins, [strays, more.strays].concat());
        replaced.len()
    }
}

/// "pupil 2" comes before "pupil 10".
fn sort_key(name: &str) -> (String, usize, String) {
    let name = folded(name);
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (letters.to_owned(), name.len(), name)
}

/// By the service's id, which is all that blind marking leaves, or else by a number.
fn tell_namesakes_apart(hand_ins: &mut [HandIn]) {
    let mut counts = HashMap::<_, usize>::new();
    for hand_in in &*hand_ins {
        *counts.entry(hand_in.account.name.clone()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for hand_in in hand_ins {
        let (name, id) = (&hand_in.account.name, &hand_in.account.id);
        let with_id = (counts[name] > 1 && !id.is_empty()).then(|| format!("{name} ({id})"));
        let numbered = (2..).map(|copy| format!("{name} ({copy})"));
        let mut names = [with_id.unwrap_or(name.clone())]
            .into_iter()
            .chain(numbered);
        hand_in.name = names
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
    }
}
