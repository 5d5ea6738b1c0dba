//! Edits inside one line: an operator, a sign, a neighbouring name, a swap.

mod expressions;
mod names;
mod statements;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::edit::{CodeEdit, Slip};
use super::vocabulary::Vocabulary;
use crate::outline::Outline;

pub struct Replacer<'r, 'a> {
    pub outline: &'r Outline<'a>,
    pub vocabulary: &'r Vocabulary<'a>,
    pub index: usize,
    pub wrong_numbers: &'r [(f64, f64)],
    pub edits: &'r mut Vec<CodeEdit>,
}

impl Replacer<'_, '_> {
    fn add(&mut self, node: impl Ranged, text: impl Into<String>, slip: Slip, weight: f64) {
        self.edits.push(CodeEdit::replacing(
            self.outline,
            self.index,
            node,
            text,
            slip,
            weight,
        ));
    }

    /// Changes the symbol that stands between two parts of `whole`.
    fn change_symbol(
        &mut self,
        whole: impl Ranged,
        between: (TextSize, TextSize),
        from: &str,
        choices: &[(&str, f64)],
        slip: Slip,
    ) {
        let gap = TextRange::new(between.0, between.1);
        for (to, weight) in choices {
            let text = self.outline.text(gap).replacen(from, to, 1);
            let edit = CodeEdit::replacing(self.outline, self.index, gap, text, slip, *weight);
            self.edits.push(edit.naming(self.outline.text(&whole)));
        }
    }

    fn swap(&mut self, whole: impl Ranged, first: &Expr, second: &Expr, weight: f64) {
        let outline = self.outline;
        let middle = outline.text(TextRange::new(first.end(), second.start()));
        let text = [outline.text(second), middle, outline.text(first)].concat();
        let edit = CodeEdit::replacing(
            outline,
            self.index,
            first.range().cover(second.range()),
            text,
            Slip::Swap,
            weight,
        );
        self.edits.push(edit.naming(outline.text(whole)));
    }

    pub fn gather(&mut self) {
        let statement = &self.outline.statements[self.index];
        self.statement(statement);
        for test in statement.tests() {
            self.test(test);
        }
        // A long table of numbers is data, and only its wrong numbers are worth trying.
        let is_table = statement
            .expressions
            .iter()
            .filter(|expr| expr.is_number_literal_expr())
            .count()
            > 6;
        for expr in &statement.expressions {
            match expr {
                Expr::NumberLiteral(_) => self.number(expr, is_table),
                _ if is_table => {}
                _ => {
                    self.expression(expr);
                    self.brackets(expr);
                }
            }
        }
    }
}
