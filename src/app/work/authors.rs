//! Whose each thing is, on a computer where the next pupil types their name over the last one's.

use std::collections::BTreeSet;

use base::names::folded;

use super::{Id, MyWork};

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

    /// The other names that have been used here.
    pub fn earlier_names(&self) -> BTreeSet<&str> {
        let signed = self.basics().authors.keys();
        let kept = signed.filter(|&&id| id == Id::default() || self.is_in_list(id));
        kept.filter_map(|&id| self.other_author(id)).collect()
    }

    /// Gives these to the name that is typed now.
    pub fn sign(&mut self, ids: Vec<Id>) {
        let name = self.basics().name.trim().to_owned();
        if !name.is_empty() {
            let signed = ids.into_iter().map(|id| (id, name.clone()));
            self.amend_basics(|basics| basics.authors.extend(signed));
        }
    }

    /// For the moments after which somebody else may sit down: a hand-in, and opening another's file.
    pub fn sign_the_rest(&mut self) {
        let things = self.all().into_iter().map(|listed| listed.id);
        let all = things.chain([Id::default()]);
        self.sign(all.filter(|&id| self.author(id).is_none()).collect());
    }

    /// The user is the one who was called this.
    pub fn take_over_from(&mut self, earlier_name: &str) {
        let signed = self.basics().authors.iter();
        let theirs = signed.filter(|(_, name)| *name == earlier_name);
        self.sign(theirs.map(|(&id, _)| id).collect());
    }
}
