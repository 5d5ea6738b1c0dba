//! Going through the gaps between a program's lines, and weighing what each might lack.

use python::tokens;
use ruff_python_ast::Stmt;

use super::calls::Callee;
use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::outline::{Statement, last_name};

impl<'a> Inserter<'_, 'a> {
    pub fn gather(&mut self) {
        let outline = self.outline;
        let callees = self.callees();
        for (index, statement) in outline.statements.iter().enumerate() {
            let is_in_loop = statement
                .parent
                .is_some_and(|parent| outline.statements[parent].stmt.is_for_stmt());
            if statement.definition().is_some() {
                self.globals_and_returns(index);
            } else if (statement.function.is_some() || is_in_loop)
                && !statement.stmt.is_global_stmt()
            {
                self.beside(index, &callees);
            }
        }
        self.calls_at_the_start(&callees);
    }

    fn beside(&mut self, index: usize, callees: &[Callee]) {
        let is_last = self.outline.following(index).is_none()
            && !matches!(
                self.outline.statements[index].stmt,
                Stmt::Return(_) | Stmt::Break(_)
            );
        self.branches(index);
        for is_after in [false, true].into_iter().take(1 + usize::from(is_last)) {
            let gap = Gap {
                beside: index,
                is_after,
            };
            let scope = InReach::at(gap, self);
            if !is_after {
                self.headers(gap, &scope);
            }
            if !self
                .spectrum
                .ran_for(self.failed, self.outline.statements[index].line)
            {
                break;
            }
            let first = self.edits.len();
            if !self.is_in_drawing(gap) {
                self.resets(gap, &scope);
                self.moves(gap, &scope);
                self.placings(gap, &scope);
            }
            self.calls(gap, &scope, callees);
            self.other_side(gap);
            let fit = self.fit_of_function(gap);
            let item = self.item_of_loop(index);
            for edit in &mut self.edits[first..] {
                let is_out_of_place =
                    item.is_some_and(|item| !tokens::words(&edit.text).any(|word| word == item));
                edit.weight *= fit * if is_out_of_place { 0.4 } else { 1.0 };
            }
        }
    }

    /// A function that answers a question seldom changes anything, and one that deals with an event does it all.
    fn fit_of_function(&self, gap: Gap) -> f64 {
        let function = self.outline.statements[gap.beside].function;
        let body = || self.outline.scope(function);
        let answers =
            body().any(|it| matches!(it.stmt, Stmt::Return(leave) if leave.value.is_some()));
        let changes = body()
            .flat_map(Statement::targets)
            .any(|it| !it.is_name_expr());
        match () {
            () if answers && !changes => 0.4,
            () if !self.is_routine(gap) && self.hands_over(gap.beside) => 0.5,
            () => 1.0,
        }
    }

    /// The variable of the loop that a statement is directly in. Each line there should use it.
    pub(super) fn item_of_loop(&self, index: usize) -> Option<&'a str> {
        let parent = self.outline.statements[index].parent?;
        let repeat = self.outline.statements[parent].stmt.as_for_stmt()?;
        let item = repeat
            .target
            .as_name_expr()
            .filter(|_| !repeat.iter.is_call_expr())?;
        Some(&item.id)
    }

    /// It calls one of the program's functions, and is all of its block.
    fn hands_over(&self, index: usize) -> bool {
        let statement = &self.outline.statements[index];
        let call = statement
            .stmt
            .as_expr_stmt()
            .and_then(|it| it.value.as_call_expr());
        let name = call.and_then(|call| last_name(&call.func));
        let mut functions = self
            .outline
            .statements
            .iter()
            .filter_map(Statement::definition);
        let is_in_an_if = statement
            .parent
            .is_some_and(|it| self.outline.statements[it].stmt.is_if_stmt());
        is_in_an_if
            && statement.siblings.len() == 1
            && functions.any(|it| Some(it.name.as_str()) == name)
    }
}
