//! Who is who: finding the pupils of a download or a list in a class, and the teacher's corrections.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::class::{Class, Pupil, Say, Task};
use super::hand_in::HandIn;
use super::names::{are_the_same, holds_name, words_of};
use super::owners::Naming;
use super::roll::Roll;
use super::services::{Account, Service};
use crate::work::Id;

/// With more, the name tells nothing, as in blind marking.
const MOST_CANDIDATES: usize = 4;
/// More strangers than this at once may be another class.
const MOST_LATE_STRANGERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Task(Id),
    NewTask,
    NewClass,
}

/// A pupil who may be one of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub pupil: Id,
    pub others: Vec<Id>,
}

/// The pupils whose work a download has changed.
#[derive(Debug, Default, PartialEq)]
pub struct Joined {
    pub first_time: Vec<Id>,
    pub again: Vec<Id>,
    /// It is work that newer has replaced, so nothing has changed.
    pub stale: Vec<Id>,
}

impl Pupil {
    fn answers_to(&self, name: &str) -> bool {
        let mut names = self
            .accounts
            .iter()
            .map(|account| &account.name)
            .chain([&self.name]);
        names.any(|own| are_the_same(own, name))
    }

    /// Whether a service gives them another id than this.
    fn is_not(&self, account: &Account, task: Option<&Task>) -> bool {
        let lasting = self
            .accounts
            .iter()
            .filter(|own| own.service != Some(Service::Moodle));
        let mut own = lasting.chain(task.and_then(|task| task.accounts.get(&self.id)));
        own.any(|own| own.has_id_of(account) == Some(false))
    }
}

impl Task {
    fn has_print(&self, pupil: Id, print: Id) -> bool {
        let earlier = self
            .earlier
            .get(&pupil)
            .into_iter()
            .flatten()
            .flat_map(|all| all.iter());
        self.hand_ins_of(pupil)
            .iter()
            .chain(earlier)
            .any(|hand_in| hand_in.print == print)
    }
}

impl Class {
    /// By id, or else by a name that only one pupil has. `is_it` picks among namesakes.
    fn find(
        &self,
        task: Option<&Task>,
        accounts: &[(&Account, bool)],
        is_it: impl Fn(usize, &Pupil) -> bool,
    ) -> Vec<Option<Id>> {
        let mut taken = BTreeSet::new();
        let find = |(index, &(account, is_named)): (usize, &(&Account, bool))| {
            let has_id = |pupil: &&Pupil| {
                pupil
                    .accounts
                    .iter()
                    .any(|own| own.has_id_of(account) == Some(true))
            };
            if let Some(pupil) = self.pupils.iter().find(has_id) {
                return Some(pupil.id);
            }
            let may_be =
                |pupil: &&Pupil| pupil.answers_to(&account.name) && !pupil.is_not(account, task);
            let candidates = Vec::from_iter(self.pupils.iter().filter(may_be));
            let namesakes = accounts
                .iter()
                .filter(|(other, _)| other.name == account.name)
                .count();
            match candidates[..] {
                [only] if namesakes == 1 && is_named => Some(only.id),
                _ => candidates
                    .iter()
                    .find(|pupil| is_it(index, pupil) && taken.insert(pupil.id))
                    .map(|pupil| pupil.id),
            }
        };
        accounts.iter().enumerate().map(find).collect()
    }

    fn find_arrivals(&self, task: Option<&Task>, roll: &Roll) -> Vec<Option<Id>> {
        let accounts = roll
            .arrivals
            .iter()
            .map(|arrival| (&arrival.account, arrival.naming != Naming::Unknown));
        let has_same_work = |index: usize, pupil: &Pupil| {
            task.is_some_and(|task| task.has_print(pupil.id, roll.arrivals[index].print()))
        };
        let found = self.find(task, &Vec::from_iter(accounts), has_same_work);
        let by_title = |arrival: &super::Arrival| {
            let pupil = self.only_one_named_in(&arrival.account.name)?;
            (arrival.naming == Naming::Path && !found.contains(&Some(pupil))).then_some(pupil)
        };
        let both = roll.arrivals.iter().zip(&found);
        both.map(|(arrival, pupil)| pupil.or_else(|| by_title(arrival)))
            .collect()
    }

    /// A file's name may go on past the pupil's.
    fn only_one_named_in(&self, title: &str) -> Option<Id> {
        let is_named = |pupil: &&Pupil| !pupil.is_nameless && holds_name(title, &pupil.name);
        let mut named = self.pupils.iter().filter(is_named);
        let first = named.next().filter(|pupil| !pupil.answers_to(title))?;
        named.next().is_none().then_some(first.id)
    }

    /// The pupil for each line of a list.
    pub(super) fn find_listed(&self, task: Option<&Task>, list: &[Account]) -> Vec<Option<Id>> {
        let accounts = Vec::from_iter(list.iter().map(|account| (account, true)));
        self.find(task, &accounts, |index, pupil| {
            pupil.is_listed && list[index].id.is_empty()
        })
    }

    /// How many of a download's pupils are in this class.
    pub fn knows(&self, roll: &Roll) -> usize {
        let count = |task| self.find_arrivals(task, roll).into_iter().flatten().count();
        self.tasks
            .iter()
            .map(Some)
            .chain([None])
            .map(count)
            .max()
            .unwrap_or(0)
    }

    /// None if only the teacher can say. `open` is the homework on show.
    pub fn destination_of(&self, roll: &Roll, open: Option<&Task>) -> Option<Destination> {
        let Some(open) = open else {
            return Some(Destination::NewTask);
        };
        let is_its_own = |task: &&Task| {
            let found = self.find_arrivals(Some(task), roll);
            let is_here = |(arrival, pupil): &(&super::Arrival, Option<Id>)| {
                let account = pupil.and_then(|pupil| task.accounts.get(&pupil));
                let has_same_id =
                    account.is_some_and(|own| own.has_id_of(&arrival.account) == Some(true));
                match arrival.account.service {
                    Some(Service::Moodle) => has_same_id,
                    _ => {
                        !arrival.pieces().is_empty()
                            && pupil.is_some_and(|pupil| task.has_print(pupil, arrival.print()))
                    }
                }
            };
            match &roll.assignment {
                Some(_) => task.assignment == roll.assignment && found.iter().any(Option::is_some),
                None => {
                    2 * roll.arrivals.iter().zip(found).filter(is_here).count()
                        > roll.arrivals.len()
                }
            }
        };
        // The same work may be wanted for a second homework, so one that is open and empty comes first.
        let own = [open]
            .into_iter()
            .chain(self.tasks.iter().rev())
            .find(is_its_own);
        let found = Vec::from_iter(self.find_arrivals(None, roll).into_iter().flatten());
        let is_another_class = found.is_empty()
            && !self.pupils.is_empty()
            && roll.arrivals.len() > MOST_LATE_STRANGERS;
        let replaced = found
            .iter()
            .filter(|pupil| open.hand_ins.contains_key(pupil))
            .count();
        let is_other_assignment = roll.assignment.is_some()
            && open.assignment.is_some()
            && roll.assignment != open.assignment;
        // Moodle has given somebody a new id.
        let is_renumbered = self
            .find_arrivals(Some(open), roll)
            .iter()
            .flatten()
            .count()
            < found.len();
        match own {
            _ if open.hand_ins.is_empty() && !is_another_class => Some(Destination::Task(open.id)),
            Some(task) => Some(Destination::Task(task.id)),
            None if is_another_class || is_renumbered => None,
            None if is_other_assignment => Some(Destination::NewTask),
            None if replaced > 1 && 2 * replaced > open.hand_ins.len() => None,
            None => Some(Destination::Task(open.id)),
        }
    }

    /// Makes a pupil, unless one was `found`, and notes the account.
    fn enrol(&mut self, task: Id, found: Option<Id>, account: &Account) -> &mut Pupil {
        let at = self
            .pupils
            .iter()
            .position(|pupil| Some(pupil.id) == found)
            .unwrap_or(self.pupils.len());
        if at == self.pupils.len() {
            let mut ids = (0..).map(|copy: usize| Id::of(&(account, copy)));
            let id = ids
                .find(|id| self.pupils.iter().all(|pupil| pupil.id != *id))
                .unwrap_or_default();
            self.pupils.push(Pupil {
                id,
                name: account.name.clone(),
                ..Pupil::default()
            });
        }
        let id = self.pupils[at].id;
        if let Some(task) = self.task_mut(task).filter(|_| !account.id.is_empty()) {
            task.accounts.insert(id, account.clone());
        }
        let pupil = &mut self.pupils[at];
        if !pupil.accounts.contains(account) {
            pupil.accounts.push(account.clone());
        }
        pupil
    }

    /// There is a hand-in for each of the roll's arrivals. A pupil's new work takes the place of their old.
    pub fn join(&mut self, task: Id, roll: &Roll, hand_ins: Vec<HandIn>) -> Joined {
        let found = self.find_arrivals(self.task(task), roll);
        let mut by_pupil = BTreeMap::<Id, Vec<HandIn>>::new();
        for ((arrival, found), hand_in) in roll.arrivals.iter().zip(found).zip(hand_ins) {
            let pupil = self.enrol(task, found, &arrival.account);
            pupil.is_nameless |= found.is_none() && arrival.naming == Naming::Unknown;
            by_pupil.entry(pupil.id).or_default().push(hand_in);
        }
        let mut joined = Joined::default();
        let Some(task) = self.task_mut(task) else {
            return joined;
        };
        for (pupil, new) in by_pupil {
            let old = task.hand_ins_of(pupil);
            // A service may keep an empty folder for a pupil whose work came another way.
            let is_empty = |new: &HandIn| new.pieces.is_empty() && new.unread.is_empty();
            let is_in = |old: &[HandIn]| {
                let is_known = |new: &HandIn| {
                    old.iter().any(|old| {
                        (&old.zips, old.print, old.table) == (&new.zips, new.print, new.table)
                    })
                };
                !old.is_empty() && new.iter().all(|new| is_known(new) || is_empty(new))
            };
            if is_in(old) {
                continue;
            }
            if task
                .earlier
                .get(&pupil)
                .into_iter()
                .flatten()
                .any(|old| is_in(old))
            {
                joined.stale.push(pupil);
                continue;
            }
            let news = if old.is_empty() {
                &mut joined.first_time
            } else {
                &mut joined.again
            };
            news.push(pupil);
            if let Some(old) = task
                .hand_ins
                .insert(pupil, new.into())
                .filter(|old| !old.iter().all(is_empty))
            {
                task.earlier.entry(pupil).or_default().push(old);
            }
            task.choices.remove(&pupil);
        }
        task.strays.retain(|stray| !roll.strays.contains(stray));
        task.strays.extend(roll.strays.iter().cloned());
        task.assignment = task.assignment.take().or(roll.assignment.clone());
        joined
    }

    /// It takes the place of the last list. Nobody with any work is removed.
    pub fn take_list(&mut self, task: Id, list: &[Account]) {
        let found = self.find_listed(self.task(task), list);
        self.pupils
            .iter_mut()
            .for_each(|pupil| pupil.is_listed = false);
        for (account, found) in list.iter().zip(found) {
            let pupil = self.enrol(task, found, account);
            pupil.is_listed = true;
            let is_username = !pupil.name.contains(' ') && pupil.accounts[0].name == pupil.name;
            if is_username {
                pupil.name = account.name.clone();
            }
        }
        let has_work = |id| {
            self.tasks
                .iter()
                .any(|task| task.hand_ins.contains_key(id) || task.says.contains_key(id))
        };
        let gone = self
            .pupils
            .iter()
            .filter(|pupil| !pupil.is_listed && !has_work(&pupil.id));
        for pupil in Vec::from_iter(gone.map(|pupil| pupil.id)) {
            self.remove(pupil);
        }
    }

    pub fn remove(&mut self, pupil: Id) {
        self.pupils.retain(|other| other.id != pupil);
        for task in &mut self.tasks {
            task.accounts.remove(&pupil);
            task.hand_ins.remove(&pupil);
            task.earlier.remove(&pupil);
            task.choices.remove(&pupil);
            task.says.remove(&pupil);
        }
    }

    /// All of one pupil's work and comments go to the other.
    pub fn merge(&mut self, from: Id, into: Id) {
        let Some(gone) = self.pupil_mut(from).filter(|_| from != into).cloned() else {
            return;
        };
        let Some(pupil) = self.pupil_mut(into) else {
            return;
        };
        pupil.accounts.extend(gone.accounts);
        pupil.is_listed |= gone.is_listed;
        for task in &mut self.tasks {
            let own = task.hand_ins_of(into).len();
            let both: Arc<[_]> = [task.hand_ins_of(into), task.hand_ins_of(from)]
                .concat()
                .into();
            task.hand_ins
                .extend((!both.is_empty()).then_some((into, both)));
            if let Some(earlier) = task.earlier.remove(&from) {
                task.earlier.entry(into).or_default().extend(earlier);
            }
            if let Some(account) = task.accounts.remove(&from) {
                task.accounts.entry(into).or_insert(account);
            }
            if let Some((hand_in, file)) = task.choices.remove(&from) {
                task.choices.entry(into).or_insert((own + hand_in, file));
            }
            if let Some(theirs) = task.says.remove(&from) {
                let own = task.says.remove(&into);
                let says = Vec::from_iter(own.into_iter().chain([theirs]));
                let mut comments = Vec::from_iter(says.iter().map(|say| say.comment.as_str()));
                comments.dedup();
                let comment = comments.join("\n").trim().to_owned();
                // The two may be about different work, so their marks are never mixed.
                let kept = says
                    .into_iter()
                    .min_by_key(|say| (!say.overrules(), task.why_outdated(into, say).is_some()));
                task.says
                    .extend(kept.map(|say| (into, Say { comment, ..say })));
            }
        }
        self.remove(from);
    }

    /// Those whose name is another's, a part of it, or a listed name with more to it, where no id tells them apart.
    pub fn doubts(&self) -> Vec<Doubt> {
        let words = Vec::from_iter(self.pupils.iter().map(|pupil| words_of(&pupil.name)));
        let are_two = |one: &Pupil, other: &Pupil| {
            let differ = |task: &Task| {
                task.accounts
                    .get(&one.id)
                    .is_some_and(|account| other.is_not(account, Some(task)))
            };
            self.tasks.iter().any(differ)
        };
        let doubt = |(at, pupil): (usize, &Pupil)| {
            let may_be = |&(other_at, other): &(usize, &Pupil)| {
                let comes_first =
                    other.is_listed || words[other_at].len() > words[at].len() || other_at < at;
                other_at != at
                    && comes_first
                    && (words[at].is_subset(&words[other_at])
                        || other.is_listed && holds_name(&pupil.name, &other.name))
                    && !are_two(pupil, other)
            };
            let others = self
                .pupils
                .iter()
                .enumerate()
                .filter(may_be)
                .take(MOST_CANDIDATES + 1);
            let others = Vec::from_iter(others.map(|(_, other)| other.id));
            (1..=MOST_CANDIDATES)
                .contains(&others.len())
                .then_some(Doubt {
                    pupil: pupil.id,
                    others,
                })
        };
        let is_open = |(_, pupil): &(usize, &Pupil)| {
            !(pupil.is_listed || pupil.is_settled || pupil.is_nameless)
        };
        self.pupils
            .iter()
            .enumerate()
            .filter(is_open)
            .filter_map(doubt)
            .collect()
    }
}
