//! A class and its marks, as they come in.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::hand_in::HandIn;
use super::homework::Homework;
use super::mark::{Mark, MarkResult};
use super::marker::Pile;
use super::roll::Roll;
use base::names;
use base::prose::counted;
use bundle::{LeftOut, path};
use course::stage::Catalogue;

/// A longer list of twins gives only their number.
const MOST_TWINS_NAMED: usize = 3;

pub struct Class {
    pub homework: Homework,
    pub title: String,
    roll: Roll,
    /// The one that is marked, of several.
    assignment: Option<String>,
    /// The roll's, for that assignment.
    hand_ins: Vec<HandIn>,
    marks: Vec<Option<Mark>>,
    /// Each pupil goes by a number.
    pub names_hidden: bool,
    /// The order while names are hidden. In the register's, everyone would know whose row is whose.
    shuffled: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct PupilRow<'a> {
    pub index: usize,
    pub hand_in: &'a HandIn,
    /// None until it has been marked.
    pub mark: Option<&'a Mark>,
}

impl Class {
    pub fn new(roll: Roll, homework: Homework, catalogue: &Catalogue) -> Self {
        let mut class = Self {
            title: homework.title(catalogue),
            homework,
            roll,
            assignment: None,
            hand_ins: Vec::new(),
            marks: Vec::new(),
            names_hidden: false,
            shuffled: Vec::new(),
        };
        class.make_rows();
        class
    }

    /// A row whose hand-in is as it was keeps its mark.
    fn make_rows(&mut self) {
        let for_row = |hand_in: &HandIn| match &self.assignment {
            Some(assignment) => hand_in.for_assignment(assignment),
            None => hand_in.clone(),
        };
        let hand_ins: Vec<_> = self.roll.hand_ins.iter().map(for_row).collect();
        let kept = |new| self.marks[self.hand_ins.iter().position(|old| old.is(new))?].clone();
        self.marks = hand_ins.iter().map(kept).collect();
        self.shuffled = Vec::from_iter(0..hand_ins.len());
        self.shuffled
            .sort_by_key(|&index| FxBuildHasher.hash_one(&hand_ins[index].name));
        self.hand_ins = hand_ins;
    }

    /// Gives how many of them were here already, and have handed in again.
    pub fn join(&mut self, more: Roll) -> usize {
        let again = self.roll.join(more);
        self.make_rows();
        again
    }

    /// Those to choose from, if the download holds several.
    pub fn assignments(&self) -> Vec<&str> {
        self.roll.assignments()
    }

    pub fn assignment(&self) -> Option<&str> {
        self.assignment.as_deref()
    }

    /// Nothing is marked until one is chosen.
    pub fn needs_an_assignment(&self) -> bool {
        self.assignment.is_none() && !self.assignments().is_empty()
    }

    pub fn set_assignment(&mut self, name: &str) -> Result<(), String> {
        let held = self.roll.held_assignments();
        if !held.is_empty() {
            let exact = held.get(name).copied().map(Ok);
            self.assignment = Some(
                exact
                    .unwrap_or_else(|| names::pick("assignment", name, held))?
                    .to_owned(),
            );
            self.make_rows();
        }
        Ok(())
    }

    pub fn set_homework(&mut self, homework: Homework, catalogue: &Catalogue) {
        self.title = homework.title(catalogue);
        self.homework = homework;
        self.marks.fill(None);
    }

    /// What has no mark yet.
    pub fn pile(&self) -> Pile {
        let is_ready = !self.needs_an_assignment();
        let waiting = (0..self.size()).filter(|&index| is_ready && self.marks[index].is_none());
        Pile {
            hand_ins: waiting
                .map(|index| (index, self.hand_ins[index].clone()))
                .collect(),
            homework: self.homework.clone(),
        }
    }

    pub fn enter(&mut self, (index, mark): (usize, Mark)) {
        self.marks[index] = Some(mark);
    }

    pub fn size(&self) -> usize {
        self.marks.len()
    }

    pub fn marked(&self) -> impl Iterator<Item = (usize, &Mark)> {
        self.marks
            .iter()
            .enumerate()
            .filter_map(|(index, mark)| Some((index, mark.as_ref()?)))
    }

    pub fn is_done(&self) -> bool {
        self.marks.iter().all(Option::is_some) && !self.needs_an_assignment()
    }

    pub fn row(&self, index: usize) -> Option<PupilRow<'_>> {
        Some(PupilRow {
            index,
            hand_in: self.hand_ins.get(index)?,
            mark: self.marks[index].as_ref(),
        })
    }

    pub fn name(&self, index: usize) -> &str {
        &self.hand_ins[index].name
    }

    /// The row at this place on the screen.
    pub fn shown_row(&self, place: usize) -> Option<PupilRow<'_>> {
        match self.names_hidden {
            true => self.row(*self.shuffled.get(place)?),
            false => self.row(place),
        }
    }

    pub fn shown_place(&self, index: usize) -> usize {
        let hidden = self.shuffled.iter().position(|&other| other == index);
        hidden.filter(|_| self.names_hidden).unwrap_or(index)
    }

    /// The name for the screen.
    pub fn shown_name(&self, index: usize) -> String {
        if self.names_hidden {
            format!("Pupil {}", self.shown_place(index) + 1)
        } else {
            self.name(index).to_owned()
        }
    }

    /// The checks that anybody's mark has, in the order of the fullest mark.
    pub fn checks(&self) -> Vec<&str> {
        let fullest = self
            .marked()
            .map(|(_, mark)| mark)
            .max_by_key(|mark| mark.cells.len());
        let marks = fullest
            .into_iter()
            .chain(self.marked().map(|(_, mark)| mark));
        let mut checks = Vec::new();
        for mark in marks {
            // A check that the others lack goes after the one that it follows here.
            let mut next = 0;
            for check in mark.cells.iter().map(|cell| cell.check.as_str()) {
                let found = checks.iter().position(|known| *known == check);
                if found.is_none() {
                    checks.insert(next, check);
                }
                next = found.unwrap_or(next) + 1;
            }
        }
        checks
    }

    /// What a teacher should know of a hand-in, apart from its mark.
    pub fn flag(&self, index: usize, name: impl Fn(usize) -> String) -> Option<String> {
        let mark = self.marks[index].as_ref()?;
        if mark.is_given {
            return Some("The course's own level".into());
        }
        let fingerprint = Some(mark.fingerprint?);
        let twins = self
            .marked()
            .filter(|(other, mark)| *other != index && mark.fingerprint == fingerprint);
        let twins: Vec<_> = twins.map(|(other, _)| other).collect();
        match twins.len() {
            0 => None,
            1..=MOST_TWINS_NAMED => Some(format!(
                "Identical to {}",
                Vec::from_iter(twins.into_iter().map(name)).join(", ")
            )),
            count => Some(format!("Identical to {}", counted(count, "other"))),
        }
    }

    /// Every file that no mark rests on, with the reason.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let mut left_out = self.roll.strays.clone();
        left_out.extend(
            self.hand_ins
                .iter()
                .flat_map(|hand_in| hand_in.unread.clone()),
        );
        for (index, mark) in self.marked() {
            let marked = mark
                .piece
                .as_ref()
                .map_or("", |piece| path::name(&piece.path));
            let reason = format!(
                "{} handed in more than one, and {marked} was marked.",
                self.name(index)
            );
            left_out.extend(mark.passed_over.iter().map(|file| LeftOut {
                path: file.clone(),
                reason: reason.clone(),
            }));
        }
        left_out
    }

    /// Such as "30 pupils: 14 done, 16 not yet".
    pub fn summary(&self) -> String {
        let outcomes = [
            MarkResult::Done,
            MarkResult::NotYet,
            MarkResult::NotSure,
            MarkResult::Nothing,
        ];
        let counts = outcomes.into_iter().filter_map(|outcome| {
            let count = self
                .marked()
                .filter(|(_, mark)| mark.outcome() == outcome)
                .count();
            (count > 0).then(|| format!("{count} {outcome}"))
        });
        let counts: Vec<_> = counts.collect();
        let colon = if counts.is_empty() { "" } else { ": " };
        format!(
            "{}{colon}{}",
            counted(self.size(), "pupil"),
            counts.join(", ")
        )
    }
}
