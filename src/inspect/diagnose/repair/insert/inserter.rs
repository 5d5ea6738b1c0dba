//! What every kind of missing line needs to know about the gap that it might fill.

use crate::checks::Checkpoint;
use crate::checks::Party;
use crate::diagnose::repair::edit::{CodeEdit, Slip};
use crate::diagnose::repair::sample::Sort;
use crate::diagnose::repair::spectrum::Spectrum;
use crate::diagnose::repair::things::Things;
use crate::diagnose::repair::vocabulary::Vocabulary;
use crate::lab::Area;
use crate::outline::{Outline, Statement};

/// A place for a new line: before a statement, or after it if it ends its block.
#[derive(Clone, Copy)]
pub struct Gap {
    pub beside: usize,
    pub is_after: bool,
}

pub struct Inserter<'r, 'a> {
    pub outline: &'r Outline<'a>,
    pub vocabulary: &'r Vocabulary<'a>,
    pub spectrum: &'r Spectrum,
    pub things: &'r Things<'r, 'a>,
    pub failed: usize,
    pub check: &'r Checkpoint,
    /// Whom the failure is about.
    pub party: Party,
    /// Where the player starts.
    pub start: Area,
    pub edits: &'r mut Vec<CodeEdit>,
}

impl Inserter<'_, '_> {
    /// Whether a line in this gap would run in every frame.
    pub(super) fn is_routine(&self, gap: Gap) -> bool {
        self.spectrum
            .is_routine(self.outline.statements[gap.beside].line)
    }

    pub(super) fn may_be(&self, gap: Gap, text: &str, sort: Sort) -> bool {
        self.things.may_be(gap.beside, text, sort)
    }

    /// A lost line is likeliest to be about whoever failed. `fit` is how likely it was otherwise.
    pub(super) fn fit_of_party(&self, gap: Gap, owner: &str, fit: f64) -> f64 {
        match self.things.party(gap.beside, owner) {
            Some(party) if party == self.party => fit.max(0.8),
            Some(_) => 0.3 * fit,
            None => fit,
        }
    }

    pub(super) fn is_in_drawing(&self, gap: Gap) -> bool {
        self.function_name(gap).contains("draw")
    }

    pub(super) fn function_name(&self, gap: Gap) -> &str {
        let statements = &self.outline.statements;
        let function = statements[gap.beside].function;
        let function = function.and_then(|function| statements[function].definition());
        function.map_or("", |function| &function.name)
    }

    pub(super) fn add(
        &mut self,
        gap: Gap,
        code: &str,
        subject: &str,
        slip: Slip,
        weight: f64,
    ) -> &mut CodeEdit {
        let statement = &self.outline.statements[gap.beside];
        let lines = self.outline.lines(statement.line, statement.last_line);
        let (at, line) = if gap.is_after {
            (lines.end, statement.last_line)
        } else {
            (lines.start, statement.line)
        };
        let indent = self.outline.indent(gap.beside);
        let text = code
            .lines()
            .map(|line| format!("{indent}{line}\n"))
            .collect();
        self.edits.push_mut(CodeEdit {
            slip,
            bytes: at..at,
            text,
            statement: gap.beside,
            line,
            subject: subject.into(),
            weight,
            purpose: None,
        })
    }

    /// The statement just above a gap, in its block.
    pub(super) fn above(&self, gap: Gap) -> Option<usize> {
        if gap.is_after {
            Some(gap.beside)
        } else {
            let previous = self.outline.previous(gap.beside);
            previous.filter(|&it| !self.outline.statements[it].stmt.is_global_stmt())
        }
    }

    pub(super) fn sets(&self, index: usize, text: &str) -> bool {
        let within = self.outline.within(index).iter();
        within
            .flat_map(Statement::targets)
            .any(|target| self.outline.text(target) == text)
    }

    pub(super) fn reads(&self, index: usize, text: &str) -> bool {
        let within = self.outline.within(index).iter();
        within
            .flat_map(Statement::reads)
            .any(|read| self.outline.text(read) == text)
    }

    /// Whether a plain statement in the gap's own block sets this.
    pub(super) fn block_sets(&self, gap: Gap, text: &str) -> bool {
        let statements = &self.outline.statements;
        let mut siblings = statements[gap.beside].siblings.iter();
        siblings.any(|&sibling| statements[sibling].blocks.is_empty() && self.sets(sibling, text))
    }
}
