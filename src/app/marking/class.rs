//! A class and its marks, as they come in.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::hand_in::{HandIn, Roll};
use super::homework::Homework;
use super::mark::{Mark, MarkResult};
use super::marker::Pile;
use base::prose::counted;
use bundle::{LeftOut, path};
use course::stage::Catalogue;

/// A longer list of twins gives only their number.
const MOST_TWINS_NAMED: usize = 3;

pub struct Class {
    pub homework: Homework,
    pub title: String,
    hand_ins: Arc<[HandIn]>,
    marks: Vec<Option<Mark>>,
    unread: Vec<LeftOut>,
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
        let mut shuffled = Vec::from_iter(0..roll.hand_ins.len());
        shuffled.sort_by_key(|&index| FxBuildHasher.hash_one(&roll.hand_ins[index].name));
        Self {
            shuffled,
            title: homework.title(catalogue),
            homework,
            marks: vec![None; roll.hand_ins.len()],
            hand_ins: roll.hand_ins.into(),
            unread: roll.left_out,
            names_hidden: false,
        }
    }

    /// With more pupils, and no marks yet.
    pub fn joined_by(&self, more: Roll, catalogue: &Catalogue) -> Self {
        let hand_ins = self.hand_ins.iter().cloned().chain(more.hand_ins).collect();
        let roll = Roll::in_order(hand_ins, [self.unread.clone(), more.left_out].concat());
        Self {
            names_hidden: self.names_hidden,
            ..Self::new(roll, self.homework.clone(), catalogue)
        }
    }

    pub fn set_homework(&mut self, homework: Homework, catalogue: &Catalogue) {
        self.title = homework.title(catalogue);
        self.homework = homework;
        self.marks.fill(None);
    }

    pub fn pile(&self) -> Pile {
        Pile {
            hand_ins: self.hand_ins.clone(),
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
        self.marks.iter().all(Option::is_some)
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
        let mut left_out = self.unread.clone();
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
