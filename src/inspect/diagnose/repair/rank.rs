//! Which statements are likeliest to be at fault: those that the wrong value came from, that the
//! failed experiment was the first to need, that deal with the right actor, and that look odd.

use std::collections::VecDeque;

use ruff_python_ast::Expr;
use rustc_hash::FxHashMap;

use super::oddities::is_odd;
use super::spectrum::Spectrum;
use super::things::Things;
use crate::checks::{Checkpoint, Focus, Party};
use crate::lab::Cast;
use crate::outline::{Outline, Statement, kept_name};
use python::Value;

const ACROSS: [&str; 4] = ["x", "left", "right", "centerx"];
const DOWN: [&str; 4] = ["y", "top", "bottom", "centery"];
const POINTS: [&str; 5] = ["pos", "center", "topleft", "midbottom", "midtop"];
const DRAWING: [&str; 5] = ["draw", "append", "Actor", "fill", "__init__"];
const LOOKS: [&str; 4] = ["flip_x", "flip_y", "image", "angle"];
const UNREACHED: usize = 12;

/// A name, with its function if it is a local variable.
type RankKey<'a> = (Option<usize>, &'a str);

/// Which statements set and read each name.
struct Flows<'a> {
    locals: FxHashMap<usize, Vec<&'a str>>,
    writers: FxHashMap<RankKey<'a>, Vec<usize>>,
    readers: FxHashMap<RankKey<'a>, Vec<usize>>,
}

impl<'a> Flows<'a> {
    fn of(outline: &Outline<'a>) -> Self {
        let locals_of = |function: usize| {
            let declared = outline.declared(Some(function));
            let mut names = outline.variables(Some(function));
            names.retain(|name| !declared.contains(name));
            (function, names)
        };
        let functions = (0..outline.statements.len())
            .filter(|&index| outline.statements[index].definition().is_some());
        let mut flows = Self {
            locals: functions.map(locals_of).collect(),
            writers: FxHashMap::default(),
            readers: FxHashMap::default(),
        };
        for (index, statement) in outline.statements.iter().enumerate() {
            let answered = statement
                .function
                .filter(|_| statement.stmt.is_return_stmt())
                .and_then(|function| outline.statements[function].definition())
                .map(|function| (None, function.name.as_str()));
            for key in flows
                .keys(statement, statement.targets())
                .into_iter()
                .chain(answered)
            {
                flows.writers.entry(key).or_default().push(index);
            }
            for key in flows.keys(statement, statement.reads()) {
                flows.readers.entry(key).or_default().push(index);
            }
        }
        flows
    }

    fn keys(
        &self,
        statement: &Statement,
        names: impl Iterator<Item = &'a Expr>,
    ) -> Vec<RankKey<'a>> {
        let key = |expr: &'a Expr| {
            let name = kept_name(expr)?;
            let is_local =
                |function: &usize| expr.is_name_expr() && self.locals[function].contains(&name);
            Some((statement.function.filter(is_local), name))
        };
        names.filter_map(key).collect()
    }

    fn writers(&self, key: RankKey<'a>) -> &[usize] {
        self.writers.get(&key).map_or(&[], Vec::as_slice)
    }

    fn readers(&self, key: RankKey<'a>) -> &[usize] {
        self.readers.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// How many steps back from the wrong value each statement is. `detours` add to that.
fn distances(outline: &Outline, focus: Focus, detours: &[usize]) -> Vec<usize> {
    let seeds = match focus {
        Focus::Across => [&ACROSS[..], &POINTS].concat(),
        Focus::Down => [&DOWN[..], &POINTS].concat(),
        Focus::Both => [&ACROSS[..], &DOWN, &POINTS].concat(),
        Focus::Drawing => [&DRAWING[..], &ACROSS, &DOWN, &POINTS].concat(),
        Focus::Looks => LOOKS.to_vec(),
    };
    let flows = Flows::of(outline);
    let first = seeds
        .into_iter()
        .flat_map(|name| match DRAWING.contains(&name) {
            true => flows.readers((None, name)),
            false => flows.writers((None, name)),
        });
    let mut waiting: VecDeque<(usize, usize)> = first.map(|&index| (index, 0)).collect();
    let mut distances = vec![UNREACHED; outline.statements.len()];
    while let Some((index, distance)) = waiting.pop_front() {
        let distance = distance + detours[index];
        if distance >= distances[index] {
            continue;
        }
        distances[index] = distance;
        let statement = &outline.statements[index];
        let read = flows.keys(statement, statement.reads()).into_iter();
        let sources = read.flat_map(|key| flows.writers(key));
        let function = statement.definition().into_iter();
        let callers = function.flat_map(|function| flows.readers((None, &function.name)));
        waiting.extend(sources.chain(callers).map(|&next| (next, distance + 1)));
        // A line is no further from its cause for being in a function of its own.
        let step = usize::from(statement.parent != statement.function);
        waiting.extend(statement.parent.map(|parent| (parent, distance + step)));
    }
    distances
}

/// What is known about one failure.
pub struct Clues<'e, 'a> {
    pub outline: &'e Outline<'a>,
    pub failed: usize,
    pub check: &'e Checkpoint,
    pub spectrum: &'e Spectrum,
    pub cast: &'e Cast,
    pub things: Things<'e, 'a>,
    /// Lines that look wrong for another reason.
    pub suspects: &'e [usize],
}

impl Clues<'_, '_> {
    /// A score for each statement.
    pub fn scores(&self) -> Vec<f64> {
        let all = 0..self.outline.statements.len();
        let detours: Vec<usize> = all.map(|index| self.detour(index)).collect();
        let distances = distances(self.outline, self.check.focus, &detours);
        let scored = distances.into_iter().enumerate();
        scored
            .map(|(index, distance)| self.score(index, distance))
            .collect()
    }

    fn is_new(&self, index: usize) -> bool {
        let statement = &self.outline.statements[index];
        !statement.stmt.is_global_stmt() && self.spectrum.is_new_in(self.failed, statement.line)
    }

    /// It changes the player when the failure is the skeletons', or the other way round.
    fn only_changes_the_other(&self, index: usize) -> bool {
        let cast = self.cast;
        let statement = &self.outline.statements[index];
        let changes = |actor: Value| {
            (statement.line..=statement.last_line).any(|line| self.spectrum.changes(line, actor))
        };
        let player = cast.player.value().is_some_and(changes);
        let skeletons = cast
            .skeletons
            .iter()
            .any(|skeleton| skeleton.value().is_some_and(changes));
        player != skeletons && player == (self.check.party == Party::Skeletons)
    }

    fn is_elsewhere(&self, index: usize) -> bool {
        let statement = &self.outline.statements[index];
        let plain = statement.blocks.is_empty().then_some(index);
        let mut parts = plain.into_iter().chain(statement.function);
        !self.spectrum.ran_only_at_the_end(statement.line)
            && parts.any(|part| self.only_changes_the_other(part))
    }

    fn detour(&self, index: usize) -> usize {
        let statement = &self.outline.statements[index];
        let idleness = match () {
            () if self.spectrum.ran_in(self.failed, statement.line) => 0,
            () if statement.function.is_none() || self.is_new(index) => 0,
            () if self.spectrum.only_sets_up(statement.line) => 1,
            () => 4,
        };
        idleness + 4 * usize::from(self.is_elsewhere(index))
    }

    fn score(&self, index: usize, distance: usize) -> f64 {
        let statement = &self.outline.statements[index];
        let is_odd = is_odd(self.outline, index);
        let mut guarded = statement.blocks.iter().flatten();
        let is_new = self.is_new(index) || guarded.any(|&inner| self.is_new(inner));
        let is_at_the_end =
            self.spectrum.ran_at_the_end(statement.line) && !self.is_elsewhere(index);
        let sets_up =
            self.check.focus != Focus::Drawing && self.spectrum.only_sets_up(statement.line);
        let distance = match () {
            () if is_odd => distance.min(1),
            () if self.is_new(index) => distance.min(2),
            () if self.spectrum.ran_only_at_the_end(statement.line) => distance.min(1),
            () if is_at_the_end => distance.min(2),
            () => distance,
        };
        let factors = [
            (is_new || is_at_the_end, 1.35),
            (is_odd, 2.5),
            (self.suspects.contains(&statement.line), 5.0),
            (!is_odd && !is_new && self.is_elsewhere(index), 0.7),
            // Constants are far from most slips, and changing one can hide a slip elsewhere.
            (!is_odd && (statement.parent.is_none() || sets_up), 0.6),
        ];
        let that_apply = factors.into_iter().filter(|(applies, _)| *applies);
        that_apply.map(|(_, factor)| factor).product::<f64>() / (1.0 + 0.4 * distance as f64)
    }
}
