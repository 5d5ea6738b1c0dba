//! Whose each thing is, on a computer where the next pupil types their name over the last one's.

use std::collections::BTreeSet;

use base::names::folded;

use super::{Basics, Id, MyWork};

impl MyWork {
    /// The default id stands for the lesson ticks and the challenges.
    fn author(&self, id: Id) -> Option<&str> {
        let signed = self.basics().authors.get(&id);
        let name = signed.or(self.thing(id).map(|thing| &thing.from))?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// Whose it is, if that is known and is not the name that is typed now.
    pub fn other_author(&self, id: Id) -> Option<&str> {
        self.author(id)
            .filter(|name| folded(name) != folded(&self.basics().name))
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let things = self.all().into_iter().map(|listed| listed.id);
        things.chain([Id::default()])
    }

    /// The other names that have been used here, and those on opened files that the typed one may be short for.
    pub fn earlier_names(&self) -> BTreeSet<&str> {
        let Basics { name, authors, .. } = self.basics();
        let name = folded(name);
        let may_be_theirs = |id: Id| {
            let other = self.other_author(id)?;
            let is_alike = folded(other).starts_with(&name) || name.starts_with(&folded(other));
            (is_alike || authors.contains_key(&id)).then_some(other)
        };
        self.ids().filter_map(may_be_theirs).collect()
    }

    /// Whether the name that is typed now has been given anything.
    pub fn has_signed(&self) -> bool {
        let Basics { name, authors, .. } = self.basics();
        authors
            .values()
            .any(|author| folded(author) == folded(name))
    }

    /// Gives these to the name that is typed now.
    pub fn sign(&mut self, ids: Vec<Id>) {
        let name = self.basics().name.trim().to_owned();
        if !name.is_empty() {
            let signed = ids.into_iter().map(|id| (id, name.clone()));
            self.amend_basics(|basics| basics.authors.extend(signed));
        }
    }

    /// For the moments after which somebody else may sit down: a hand-in, a new name, and opening another's file.
    pub fn sign_the_rest(&mut self) {
        self.sign(self.ids().filter(|&id| self.author(id).is_none()).collect());
    }

    /// The user is the one who was called this.
    pub fn take_over_from(&mut self, earlier_name: &str) {
        let theirs = self
            .ids()
            .filter(|&id| self.author(id) == Some(earlier_name));
        self.sign(theirs.collect());
    }
}
