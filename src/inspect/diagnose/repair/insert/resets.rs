//! A missing reset, or a missing copy of what the program does to the same thing elsewhere.

use indexmap::IndexSet;

use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::purpose::Purpose;
use crate::diagnose::repair::sample::Sort;
use crate::outline::{Statement, kept_name};

const MOST_COPIES: usize = 4;

impl<'a> Inserter<'_, 'a> {
    pub(super) fn resets(&mut self, gap: Gap, scope: &InReach) {
        for (state, likelihood) in &scope.states {
            let values = self.values_of(state);
            let is_flag = values.contains("True")
                || values.contains("False")
                || !self.may_be(gap, state, Sort::Number);
            let (resets, turned): (&[&str], _) = if is_flag {
                (&["False", "True"], format!("not {state}"))
            } else {
                (&["0"], format!("-{state}"))
            };
            let copies = values.into_iter().filter(|value| !resets.contains(value));
            let fit = likelihood * self.fit_of_reset(gap, state);
            // A start or a turn belongs to some event, but a reset may be made in every frame.
            let event = if self.is_routine(gap) { 0.3 } else { 1.0 };
            let turn = if self.is_ever_turned(gap, state) {
                0.3
            } else {
                0.7
            };
            let reset = if is_flag {
                Purpose::Flag
            } else {
                Purpose::Stop
            };
            let copies = copies.take(MOST_COPIES);
            let choices = (resets.iter().map(|value| (*value, 1.0, reset)))
                .chain(copies.map(|value| (value, 0.8 * event, Purpose::Start)))
                .chain([(&*turned, turn * event, Purpose::Turn)]);
            let line = self.line_that_asks(gap);
            for (value, weight, purpose) in choices {
                let code = format!("{state} = {value}");
                let edit = self.add(gap, &code, state, Slip::MissingReset, weight * fit);
                edit.to(purpose).line = line.unwrap_or(edit.line);
            }
        }
        self.asks_again(gap);
    }

    /// A test of an answer that an earlier test has used already.
    fn asks_again(&mut self, gap: Gap) {
        let outline = self.outline;
        let beside = &outline.statements[gap.beside];
        let Some(function) = beside.function.filter(|_| !gap.is_after) else {
            return;
        };
        let is_tested = |it: &Statement, name: &str| {
            !it.blocks.is_empty() && it.reads().any(|read| outline.text(read) == name)
        };
        for index in function..gap.beside {
            let Some((target, value)) = outline.statements[index].assignment() else {
                continue;
            };
            let name = outline.text(target);
            let mut between = outline.statements[index..gap.beside].iter();
            let is_stale = value.is_call_expr()
                && is_tested(beside, name)
                && between.any(|it| is_tested(it, name))
                && !(index + 1..gap.beside).any(|it| self.sets(it, name));
            if is_stale {
                let code = outline.text(outline.statements[index].stmt);
                self.add(gap, code, name, Slip::MissingReset, 1.5);
            }
        }
    }

    /// In `hit = …` and `if hit:`, a reset may stand on either side of the first line, so that is shown.
    fn line_that_asks(&self, gap: Gap) -> Option<usize> {
        let statements = &self.outline.statements;
        let above = &statements[self.above(gap).filter(|_| !gap.is_after)?];
        let (answer, _) = above
            .assignment()
            .filter(|(target, _)| target.is_name_expr())?;
        let beside = &statements[gap.beside];
        let is_asked = beside
            .reads()
            .any(|read| self.outline.text(read) == self.outline.text(answer));
        (is_asked && !beside.blocks.is_empty()).then_some(above.line)
    }

    /// Whether a statement, or one inside it, turns a speed round.
    pub(super) fn turns(&self, index: usize, speed: &str) -> bool {
        let ways = [format!("{speed} = -{speed}"), format!("{speed} *= -1")];
        let mut within = self.outline.within(index).iter();
        within.any(|inner| ways.iter().any(|way| way == self.outline.text(inner.stmt)))
    }

    fn is_ever_turned(&self, gap: Gap, speed: &str) -> bool {
        let function = self.outline.statements[gap.beside].function;
        function.is_none_or(|function| self.turns(function, speed) || !self.reads(function, speed))
    }

    /// What the program sets this to, under any owner's name.
    fn values_of(&self, state: &str) -> IndexSet<&'a str> {
        let outline = self.outline;
        let name = state.rsplit('.').next();
        let assignments = outline.statements.iter().filter_map(Statement::assignment);
        assignments
            .filter(|(target, _)| outline.text(*target) == state || kept_name(target) == name)
            .filter(|(_, value)| !value.is_call_expr())
            .map(|(_, value)| outline.text(value))
            .collect()
    }

    /// Whether a statement with a block calls a function that sets this.
    fn may_raise(&self, index: usize, state: &str) -> bool {
        let outline = self.outline;
        let sets_it = |name: &str| {
            let mut all = outline.statements.iter().enumerate();
            all.any(|(at, it)| {
                it.definition().is_some_and(|it| it.name.id == name) && self.sets(at, state)
            })
        };
        let inner = outline.statements[outline.inside(index)].iter();
        let calls = inner.filter_map(|it| it.stmt.as_expr_stmt()?.value.as_call_expr());
        self.spectrum.is_routine(outline.statements[index].line)
            && calls.filter_map(|call| kept_name(&call.func)).any(sets_it)
    }

    fn fit_of_reset(&self, gap: Gap, state: &str) -> f64 {
        let statements = &self.outline.statements;
        let opens_its_use = !gap.is_after
            && self.sets(gap.beside, state)
            && self.above(gap).is_none_or(|above| !self.sets(above, state));
        let ends_its_use = gap.is_after
            && statements[gap.beside].parent.is_some_and(|parent| {
                self.reads(parent, state) && statements[parent].definition().is_none()
            });
        match () {
            () if self.block_sets(gap, state) => 0.15,
            () if opens_its_use => 1.0,
            () if ends_its_use => 0.9,
            // A flag is lowered before whatever may raise it, even in another function.
            () if !gap.is_after && self.may_raise(gap.beside, state) => 0.9,
            () if !gap.is_after && self.reads(gap.beside, state) => {
                if self.is_routine(gap) {
                    0.4
                } else {
                    0.9
                }
            }
            // Putting a thing back, and then stopping it.
            () if !self.is_routine(gap)
                && self.above(gap).is_some_and(|above| self.places(above)) =>
            {
                0.8
            }
            () if self.is_routine(gap) => {
                if gap.is_after {
                    0.4
                } else {
                    0.2
                }
            }
            () if gap.is_after => 0.7,
            () => 0.5,
        }
    }
}
