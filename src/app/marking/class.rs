//! A class as it is saved: its pupils, its homeworks, platlab's marks and the teacher's say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::hand_in::HandIn;
use super::homework::Homework;
use super::mark::{Mark, MarkResult};
use super::services::Account;
use crate::work::{FileStore, Id};
use bundle::LeftOut;

pub(super) const MOST_PUPILS: usize = 2000;
const MOST_HOMEWORKS: usize = 100;
const MOST_LETTERS_IN_A_COMMENT: usize = 10_000;

/// The place of one of a pupil's hand-ins, and the path of a piece in it.
pub type Choice = (usize, String);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    pub pupils: Vec<Pupil>,
    /// Oldest first.
    pub tasks: Vec<Task>,
    /// By all that each rests on. So none is ever out of date, and none is part of a step that can be undone.
    pub marks: BTreeMap<Id, Arc<Mark>>,
    /// Each pupil goes by a number.
    pub names_hidden: bool,
    /// Every file that is stored for it, in use or not, so that it can be deleted whole.
    pub stored: BTreeSet<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pupil {
    pub id: Id,
    pub name: String,
    /// All that they have been known by.
    pub accounts: Vec<Account>,
    /// They are on the class list.
    pub is_listed: bool,
    /// The teacher has said that they are nobody else.
    pub is_settled: bool,
    /// Their name is only that of a file, such as `game`.
    pub is_nameless: bool,
}

/// One setting of a homework. Its maps go by pupil.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub id: Id,
    pub homework: Homework,
    /// The homework is only platlab's guess, and the teacher has yet to choose.
    #[serde(rename = "is_carried_over", skip_serializing_if = "std::ops::Not::not")]
    pub is_guessed: bool,
    /// The service's name for it.
    pub assignment: Option<String>,
    /// By check, where the teacher has changed the usual one.
    pub rules: BTreeMap<String, Rule>,
    /// For everybody with a slip, by its title.
    pub comments: BTreeMap<String, String>,
    /// As the service has them for this homework.
    pub accounts: BTreeMap<Id, Account>,
    pub hand_ins: BTreeMap<Id, Arc<[HandIn]>>,
    /// Those that newer work took the place of, oldest first.
    pub earlier: BTreeMap<Id, Vec<Arc<[HandIn]>>>,
    /// Where the teacher has picked the file to mark.
    pub choices: BTreeMap<Id, Choice>,
    pub says: BTreeMap<Id, Say>,
    /// What is nobody's.
    pub strays: Vec<LeftOut>,
    /// The service's own sheet to fill in: its name, and its file.
    pub sheet: Option<(String, Id)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub is_required: bool,
    pub points: u32,
}

/// The teacher's last word on one pupil's homework.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Say {
    pub result: Option<MarkResult>,
    pub checks: BTreeMap<String, bool>,
    pub score: Option<u32>,
    /// In place of platlab's own on the slip.
    pub words: Option<String>,
    pub comment: String,
    /// The work that the teacher had in front of them.
    pub about: Id,
    /// The homework that it was marked on. One that was saved with none is on its task's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub homework: Option<Id>,
}

impl Say {
    pub fn is_empty(&self) -> bool {
        !self.overrules() && self.comment.is_empty()
    }

    /// Whether it has more than a comment.
    pub fn overrules(&self) -> bool {
        *self != self.only_comment()
    }

    pub fn only_comment(&self) -> Self {
        Self {
            comment: self.comment.clone(),
            about: self.about,
            homework: self.homework,
            ..Self::default()
        }
    }
}

/// Why a say waits until the teacher keeps it or takes it back.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Outdated {
    #[strum(to_string = "Your say was on other work")]
    Work,
    #[strum(to_string = "Your say was on another homework")]
    Homework,
}

pub(super) fn mark_key<'a>(
    homework: &Homework,
    hand_ins: impl Iterator<Item = &'a HandIn>,
    choice: Option<&Choice>,
) -> Id {
    Id::of(&(homework, Vec::from_iter(hand_ins), choice))
}

impl Task {
    pub fn hand_ins_of(&self, pupil: Id) -> &[HandIn] {
        self.hand_ins.get(&pupil).map_or(&[], |all| all)
    }

    pub fn zips_of(&self, pupil: Id) -> Vec<Id> {
        self.hand_ins_of(pupil)
            .iter()
            .flat_map(|hand_in| hand_in.zips.clone())
            .collect()
    }

    /// It changes with any file of theirs, and with the choice among them.
    fn work_of(&self, pupil: Id) -> Id {
        let own = self
            .hand_ins_of(pupil)
            .iter()
            .map(|hand_in| hand_in.zips.first());
        Id::of(&(Vec::from_iter(own), self.choices.get(&pupil)))
    }

    /// The one that is marked now goes to the back, so that each comes round.
    pub fn go_back(&mut self, pupil: Id) {
        if let Some((now, earlier)) = self
            .hand_ins
            .get_mut(&pupil)
            .zip(self.earlier.get_mut(&pupil))
        {
            earlier.insert(0, now.clone());
            *now = earlier.pop().unwrap_or_default();
            self.choices.remove(&pupil);
        }
    }

    pub fn key_of(&self, pupil: Id) -> Id {
        mark_key(
            &self.homework,
            self.hand_ins_of(pupil).iter(),
            self.choices.get(&pupil),
        )
    }

    /// None if it is about the work and the homework that are here now.
    pub(super) fn why_outdated(&self, pupil: Id, say: &Say) -> Option<Outdated> {
        if say.about != self.work_of(pupil) {
            return Some(Outdated::Work);
        }
        let is_other = |homework| homework != Id::of(&self.homework);
        say.homework
            .is_some_and(is_other)
            .then_some(Outdated::Homework)
    }

    /// An outdated say goes first, so that no change makes it count.
    pub fn change_say(&mut self, pupil: Id, change: impl FnOnce(&mut Say)) {
        let said = self.says.remove(&pupil);
        let mut say = said
            .filter(|say| self.why_outdated(pupil, say).is_none())
            .unwrap_or_default();
        change(&mut say);
        self.says.extend((!say.is_empty()).then_some((pupil, say)));
        self.keep_say(pupil);
    }

    /// It then stands for the work and the homework that are here now.
    pub fn keep_say(&mut self, pupil: Id) {
        let (work, homework) = (self.work_of(pupil), Id::of(&self.homework));
        if let Some(say) = self.says.get_mut(&pupil) {
            (say.about, say.homework) = (work, Some(homework));
        }
    }

    pub fn choose_homework(&mut self, homework: Homework) {
        self.replace_homework(homework);
        self.is_guessed = false;
    }

    fn replace_homework(&mut self, homework: Homework) {
        let old = Id::of(&std::mem::replace(&mut self.homework, homework));
        for say in self.says.values_mut() {
            say.homework.get_or_insert(old);
        }
    }
}

impl Class {
    pub fn pupil_mut(&mut self, id: Id) -> Option<&mut Pupil> {
        self.pupils.iter_mut().find(|pupil| pupil.id == id)
    }

    pub fn task(&self, id: Id) -> Option<&Task> {
        self.tasks.iter().find(|task| task.id == id)
    }

    pub fn task_mut(&mut self, id: Id) -> Option<&mut Task> {
        self.tasks.iter_mut().find(|task| task.id == id)
    }

    /// Makes it, unless it is there. A homework that it did not have before is only a guess.
    pub fn set_task(&mut self, id: Id, homework: Homework) {
        match self.task_mut(id) {
            Some(task) => {
                task.is_guessed |= task.homework != homework;
                task.replace_homework(homework);
            }
            None => self.tasks.push(Task {
                id,
                homework,
                is_guessed: true,
                ..Task::default()
            }),
        }
    }

    /// For each hand-in: its mark's key, its homework and its pupil.
    pub fn papers(&self) -> impl Iterator<Item = (Id, Id, Id)> {
        let pupils = self
            .tasks
            .iter()
            .flat_map(|task| task.hand_ins.keys().map(move |&pupil| (task, pupil)));
        pupils.map(|(task, pupil)| (task.key_of(pupil), task.id, pupil))
    }

    pub fn enter(&mut self, key: Id, mut mark: Mark, store: &mut FileStore) {
        mark.picture = mark.png.take().map(|png| store.add(png));
        self.stored.extend(mark.picture);
        self.marks.insert(key, mark.into());
    }

    pub fn forget_unused_marks(&mut self) {
        let used = BTreeSet::from_iter(self.papers().map(|(key, ..)| key));
        self.marks.retain(|key, _| used.contains(key));
    }

    /// The marks and files that nobody's work needs any more.
    pub fn forget_unused(&mut self) {
        self.forget_unused_marks();
        self.stored = self.files();
    }

    pub fn zips(&self) -> impl Iterator<Item = Id> {
        let hand_ins = self.tasks.iter().flat_map(|task| {
            task.hand_ins
                .values()
                .chain(task.earlier.values().flatten())
        });
        hand_ins
            .flat_map(|all| all.iter())
            .flat_map(|hand_in| hand_in.zips.iter().copied())
    }

    /// Those that are in use.
    pub fn files(&self) -> BTreeSet<Id> {
        let pictures = self.marks.values().filter_map(|mark| mark.picture);
        let sheets = self
            .tasks
            .iter()
            .filter_map(|task| Some(task.sheet.as_ref()?.1));
        self.zips().chain(pictures).chain(sheets).collect()
    }

    pub fn check(&self) -> Result<(), String> {
        if self.pupils.len() > MOST_PUPILS || self.tasks.len() > MOST_HOMEWORKS {
            return Err(format!(
                "A class holds at most {MOST_PUPILS} pupils and {MOST_HOMEWORKS} homeworks. Start another class."
            ));
        }
        let says = self.tasks.iter().flat_map(|task| task.says.values());
        let own = says.flat_map(|say| say.words.iter().chain([&say.comment]));
        let mut texts = own.chain(self.tasks.iter().flat_map(|task| task.comments.values()));
        if texts.any(|text| text.chars().count() > MOST_LETTERS_IN_A_COMMENT) {
            return Err(format!(
                "A comment can have at most {MOST_LETTERS_IN_A_COMMENT} letters. Shorten it."
            ));
        }
        Ok(())
    }
}
