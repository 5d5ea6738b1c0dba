//! Everybody in a download, and what is nobody's.

use std::collections::{BTreeSet, HashSet};

use super::arrival::{Arrival, why_unread};
use super::owners::{self, Naming, Owner};
use crate::work::Parcel;
use base::names;
use bundle::{Bundle, LeftOut, path};

pub struct Roll {
    pub arrivals: Vec<Arrival>,
    /// What is nobody's.
    pub strays: Vec<LeftOut>,
    /// The service's name for the homework, once there is only one.
    pub assignment: Option<String>,
    /// Of the zip or folder that holds it all.
    pub name: Option<String>,
    owners: Vec<Owner>,
    shared: Bundle,
    bundle: Bundle,
}

impl Roll {
    pub fn of(bundle: Bundle) -> Self {
        // The ordinary files in one of platlab's own zips are read through its list of contents.
        let outside = bundle
            .clone()
            .filtered(|file| !Parcel::is_part(&bundle, file));
        let is_brought = |file: &str| path::ancestors(file).any(|it| bundle.brought.contains(it));
        let sorted = owners::sorted(&outside.clone().filtered(|file| !is_brought(file)));
        let owned = sorted.owners.iter().flat_map(|owner| &owner.paths);
        let owned: HashSet<_> = owned.map(String::as_str).collect();
        let tops = BTreeSet::from_iter(
            bundle
                .paths()
                .filter_map(|file| path::ancestors(file).last()),
        );
        let top = tops
            .first()
            .filter(|top| tops.len() == 1 && !bundle.has(top));
        let mut roll = Self {
            arrivals: Vec::new(),
            strays: sorted
                .strays
                .iter()
                .map(|file| why_unread(&bundle, file))
                .collect(),
            assignment: None,
            name: top.map(|top| super::names::title_of(top).to_owned()),
            shared: outside.filtered(|file| !owned.contains(file)),
            owners: sorted.owners,
            bundle,
        };
        let held = roll.held_assignments();
        roll.sort_for(
            held.first()
                .filter(|_| held.len() == 1)
                .map(|&only| only.to_owned()),
        );
        roll
    }

    fn sort_for(&mut self, assignment: Option<String>) {
        let arrival = |owner| Arrival::of(owner, &self.bundle, &self.shared, assignment.as_deref());
        self.arrivals = self
            .owners
            .iter()
            .map(arrival)
            .flat_map(Arrival::by_table)
            .collect();
        self.assignment = assignment;
    }

    /// Whether a hand-in service packed it.
    pub fn is_a_download(&self) -> bool {
        self.owners
            .iter()
            .any(|owner| owner.naming == Naming::Service)
    }

    fn held_assignments(&self) -> BTreeSet<&str> {
        let stamps = self.owners.iter().flat_map(|owner| owner.stamps.values());
        stamps
            .filter_map(|stamp| stamp.attempt.assignment.as_deref())
            .collect()
    }

    /// Those to choose from, before anything can be marked.
    pub fn assignments(&self) -> Vec<&str> {
        match self.assignment {
            Some(_) => Vec::new(),
            None => self.held_assignments().into_iter().collect(),
        }
    }

    pub fn choose_assignment(&mut self, name: &str) -> Result<(), String> {
        let held = self.held_assignments();
        if !held.is_empty() {
            let exact = held.get(name).copied().map(Ok);
            let chosen = exact.unwrap_or_else(|| names::pick("assignment", name, held))?;
            self.sort_for(Some(chosen.to_owned()));
        }
        Ok(())
    }
}
