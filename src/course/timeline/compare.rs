//! Where two runs part.

use std::task::Poll;

use super::{AnyGame, Budget, Game, LineRun, Run};
use crate::listing::LineId;
use crate::sim::Detail;

/// Half of the last digit that the screen shows.
const VISIBLE: f64 = 0.005;
/// Lines past this many in a frame, not counting those that both runs begin with, are left unpaired.
const MOST_ALIGNED: usize = 2000;

/// Which runs have a line at this point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Both,
    Ours,
    Theirs,
}

/// One line in the merged order of two runs' frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aligned {
    pub id: LineId,
    pub side: Side,
    /// How many lines each run has run, this one included.
    pub ours: usize,
    pub theirs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub frame: usize,
    /// None if they differ before any line has run.
    pub line: Option<Aligned>,
}

/// Pairs the longest common sequence of lines, so that a line which one run lacks shifts no other.
pub fn align(ours: &[LineRun], theirs: &[LineRun]) -> Vec<Aligned> {
    let same = |i: usize, j: usize| (ours[i].id, ours[i].who) == (theirs[j].id, theirs[j].who);
    let shared = (0..ours.len().min(theirs.len()))
        .take_while(|&i| same(i, i))
        .count();
    let rows = (ours.len() - shared).min(MOST_ALIGNED);
    let columns = (theirs.len() - shared).min(MOST_ALIGNED);
    let mut common = vec![vec![0_u16; columns + 1]; rows + 1];
    for i in (0..rows).rev() {
        for j in (0..columns).rev() {
            common[i][j] = if same(shared + i, shared + j) {
                common[i + 1][j + 1] + 1
            } else {
                common[i + 1][j].max(common[i][j + 1])
            };
        }
    }
    let ahead = |i: usize, j: usize| {
        common
            .get(i - shared)
            .and_then(|row| row.get(j - shared))
            .copied()
    };
    let mut aligned = Vec::new();
    let mut i = 0;
    let mut j = 0;
    while i < ours.len() || j < theirs.len() {
        let (id, side) = match (ours.get(i), theirs.get(j)) {
            (Some(line), Some(_)) if same(i, j) => (line.id, Side::Both),
            (Some(line), Some(_)) if ahead(i + 1, j) >= ahead(i, j + 1) => (line.id, Side::Ours),
            (Some(line), None) => (line.id, Side::Ours),
            _ => (theirs[j].id, Side::Theirs),
        };
        i += usize::from(side != Side::Theirs);
        j += usize::from(side != Side::Ours);
        aligned.push(Aligned {
            id,
            side,
            ours: i,
            theirs: j,
        });
    }
    aligned
}

fn look_alike(a: &dyn Game, b: &dyn Game) -> bool {
    let a = a.visible_numbers();
    let b = b.visible_numbers();
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| (a - b).abs() < VISIBLE)
}

/// The first frame, up to `last`, in which any number differs at all.
pub fn first_unequal_frame(a: &Run, b: &Run, last: usize) -> Option<usize> {
    let mut ours = a.game_at(0);
    let mut theirs = b.game_at(0);
    (0..=last).find(|&frame| {
        if frame > 0 {
            a.advance(&mut *ours, frame);
            b.advance(&mut *theirs, frame);
        }
        ours.visible_numbers() != theirs.visible_numbers()
    })
}

/// A search for the first visible difference, made in slices.
pub struct DifferenceSearch {
    frame: usize,
    last: usize,
    ours: AnyGame,
    theirs: AnyGame,
}

impl DifferenceSearch {
    /// What it costs to compare two games.
    const LOOK_COST: u64 = 100;

    pub fn new(a: &Run, b: &Run, last: usize) -> Self {
        Self {
            frame: 0,
            last,
            ours: a.game_at(0),
            theirs: b.game_at(0),
        }
    }

    pub fn advance(&mut self, a: &Run, b: &Run, mut budget: Budget) -> Poll<Option<Difference>> {
        while look_alike(&*self.ours, &*self.theirs) {
            if self.frame == self.last {
                return Poll::Ready(None);
            }
            if budget.is_spent() {
                return Poll::Pending;
            }
            self.frame += 1;
            budget.spend(a.advance(&mut *self.ours, self.frame));
            budget.spend(b.advance(&mut *self.theirs, self.frame) + Self::LOOK_COST);
        }
        Poll::Ready(Some(Difference {
            frame: self.frame,
            line: parting_line(a, b, self.frame),
        }))
    }
}

/// The line after which the two stay apart, or an earlier one that gave its actor another value to work with.
fn parting_line(a: &Run, b: &Run, frame: usize) -> Option<Aligned> {
    let ours = a.lines(frame);
    let theirs = b.lines(frame);
    let aligned = align(&ours, &theirs);
    let are_apart = |at: &&Aligned| {
        !look_alike(
            &*a.game_inside(frame, at.ours),
            &*b.game_inside(frame, at.theirs),
        )
    };
    let apart = aligned.iter().rev().take_while(are_apart).count();
    let (before, after) = aligned.split_at(aligned.len() - apart);
    let parting = after.first()?;
    let who = match parting.side {
        Side::Theirs => theirs[parting.theirs - 1].who,
        _ => ours[parting.ours - 1].who,
    };
    let is_cause = |at: &&Aligned| {
        at.side == Side::Both
            && ours[at.ours - 1].who == who
            && match (ours[at.ours - 1].detail, theirs[at.theirs - 1].detail) {
                (Detail::Value(a), Detail::Value(b)) => (a - b).abs() >= VISIBLE,
                _ => false,
            }
    };
    Some(*before.iter().find(is_cause).unwrap_or(parting))
}
