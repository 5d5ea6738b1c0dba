//! The wrong keyword or equals sign, and a test or a value that lacks a `not` or a minus.

use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::Replacer;
use crate::diagnose::repair::edit::{CodeEdit, Slip};
use crate::diagnose::repair::vocabulary::{is_constant_name, is_geometry, kept_part};
use crate::outline::{Statement, kept_name, last_name};
use pgzero::HOOKS;

impl Replacer<'_, '_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let outline = self.outline;
        let first_word = |word: &str| TextRange::at(statement.stmt.start(), TextSize::of(word));
        match statement.stmt {
            Stmt::AugAssign(assign) => {
                let between = (assign.target.end(), assign.value.start());
                let symbol = format!("{}=", assign.op.as_str());
                // Adding a speed is nearly always right, and taking it away can hide a slip elsewhere.
                let adds_a_speed = !is_constant_name(outline.text(&*assign.value));
                let others: Vec<_> = [
                    ("+=", 1.0),
                    ("-=", if adds_a_speed { 0.1 } else { 0.9 }),
                    ("*=", 0.2),
                ]
                .into_iter()
                .filter(|(other, _)| *other != symbol)
                .collect();
                self.change_symbol(assign, between, &symbol, &others, Slip::Sign);
                self.change_symbol(assign, between, &symbol, &[("=", 0.5)], Slip::Equals);
                let does_nothing =
                    assign.op == Operator::Mult && outline.text(&*assign.value) == "1";
                self.negate(&assign.value, if does_nothing { 2.0 } else { 0.08 });
            }
            Stmt::Expr(only) => match &*only.value {
                Expr::Compare(test) => self.change_symbol(
                    test,
                    (test.left.end(), test.comparators[0].start()),
                    "==",
                    &[("=", 1.5)],
                    Slip::Equals,
                ),
                Expr::BinOp(sum) => {
                    let symbol = sum.op.as_str();
                    self.change_symbol(
                        sum,
                        (sum.left.end(), sum.right.start()),
                        symbol,
                        &[(&format!("{symbol}="), 1.5)],
                        Slip::Equals,
                    );
                }
                Expr::Call(call) if matches!(last_name(&call.func), Some("min" | "max")) => {
                    let first = statement.reads().find(|read| {
                        read.start() > call.func.end() && !is_constant_name(outline.text(*read))
                    });
                    let target = first.map_or("", |first| outline.text(first));
                    self.add(
                        call,
                        format!("{target} = {}", outline.text(call)),
                        Slip::Equals,
                        1.5,
                    );
                }
                name => self.add(
                    name,
                    format!("{}()", outline.text(name)),
                    Slip::Brackets,
                    if name.is_call_expr() { 0.0 } else { 1.5 },
                ),
            },
            Stmt::FunctionDef(function)
                if self.vocabulary.is_unread(&function.name)
                    && !HOOKS.contains(&function.name.as_str())
                    && statement.parent.is_none() =>
            {
                for hook in ["update", "draw", "on_key_down"]
                    .into_iter()
                    .filter(|hook| !outline.source.contains(&format!("def {hook}(")))
                {
                    self.add(&function.name, hook, Slip::Name, 1.5);
                }
            }
            Stmt::While(_) => self.add(first_word("while"), "if", Slip::Keyword, 1.0),
            Stmt::Break(_) => self.add(statement.stmt, "continue", Slip::Keyword, 0.4),
            Stmt::Continue(_) => self.add(statement.stmt, "break", Slip::Keyword, 0.4),
            Stmt::If(choice) => {
                if outline
                    .previous(self.index)
                    .is_some_and(|previous| outline.statements[previous].stmt.is_if_stmt())
                {
                    self.add(first_word("if"), "elif", Slip::Keyword, 0.4);
                }
                for clause in choice
                    .elif_else_clauses
                    .iter()
                    .filter(|clause| clause.test.is_some())
                {
                    self.add(
                        TextRange::at(clause.start(), TextSize::of("elif")),
                        "if",
                        Slip::Keyword,
                        0.5,
                    );
                }
            }
            Stmt::Return(leave) => leave.value.iter().for_each(|value| self.deny(value, 0.5)),
            _ => {}
        }
        if let Some((target, value)) = statement.assignment() {
            // One place is seldom added to another, and seldom negative.
            let is_a_place = value.is_tuple_expr() || statement.reads().any(is_geometry);
            let is_worked_out = value.is_call_expr()
                || outline.text(value) == "0"
                || statement
                    .reads()
                    .any(|it| outline.text(it) == outline.text(target));
            let rarity = if is_a_place || is_worked_out {
                0.15
            } else {
                1.0
            };
            if statement.function.is_some() && !value.is_boolean_literal_expr() {
                self.change_symbol(
                    statement.stmt,
                    (target.end(), value.start()),
                    "=",
                    &[("+=", 0.8 * rarity), ("-=", 0.5 * rarity)],
                    Slip::Equals,
                );
            }
            if kept_name(value).is_some() && statement.function.is_some() {
                self.swap(statement.stmt, target, value, 0.35);
            }
            if is_geometry(target) && is_geometry(value) {
                self.swap_sides(statement.stmt, target, value);
            }
            self.negate(value, if is_geometry(target) { 0.1 } else { 0.85 });
            self.deny(value, 0.6);
        }
    }

    /// Makes `a.left = b.right` of `a.right = b.left`.
    fn swap_sides(&mut self, whole: &Stmt, target: &Expr, value: &Expr) {
        let (Some(own), Some(other)) = (target.as_attribute_expr(), value.as_attribute_expr())
        else {
            return;
        };
        if own.attr.as_str() == other.attr.as_str() {
            return;
        }
        let [owner, others_owner] = [own, other].map(|side| self.outline.text(&*side.value));
        let text = format!("{owner}.{} = {others_owner}.{}", other.attr, own.attr);
        // A line that stands twice is likely to be a copy that was not finished.
        let is_a_copy = self
            .outline
            .source
            .matches(self.outline.text(whole))
            .count()
            > 1;
        self.add(whole, text, Slip::Swap, if is_a_copy { 2.0 } else { 0.4 });
    }

    /// Adds a minus.
    fn negate(&mut self, value: &Expr, weight: f64) {
        let text = self.outline.text(value);
        if kept_name(value).is_some() || value.is_number_literal_expr() && text != "0" {
            let whole = self.outline.text(self.outline.statements[self.index].stmt);
            self.edits.push(
                CodeEdit::replacing(
                    self.outline,
                    self.index,
                    value,
                    format!("-{text}"),
                    Slip::Sign,
                    weight,
                )
                .naming(whole),
            );
        }
    }

    /// Adds a `not`.
    fn deny(&mut self, value: &Expr, weight: f64) {
        if matches!(value, Expr::Call(call) if last_name(&call.func).is_some_and(|name| !matches!(name, "min" | "max" | "Actor" | "Rect")))
            || value.is_bool_op_expr()
        {
            self.add(
                value,
                format!("not ({})", self.outline.text(value)),
                Slip::Logic,
                weight,
            );
        }
    }

    pub(super) fn test(&mut self, test: &Expr) {
        let parts = test
            .as_bool_op_expr()
            .map_or(std::slice::from_ref(test), |chain| &chain.values);
        for part in parts
            .iter()
            .filter(|part| !part.is_compare_expr() && !part.is_unary_op_expr())
        {
            let text = self.outline.text(part);
            self.add(part, format!("(not {text})"), Slip::Logic, 0.9);
        }
        let text = self.outline.text(test);
        let is_about_a_key = text.contains("key");
        for flag in self
            .vocabulary
            .flags
            .iter()
            .filter(|flag| !text.contains(**flag))
        {
            let is_waiting = self.vocabulary.is_unread(kept_part(flag));
            let weight =
                if is_about_a_key { 0.5 } else { 0.1 } * if is_waiting { 3.0 } else { 1.0 };
            self.add(
                test,
                format!("({text}) and {flag}"),
                Slip::MissingTest,
                weight,
            );
        }
    }
}
