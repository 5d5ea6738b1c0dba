//! The wrong number, operator or argument.

use ruff_python_ast::{BoolOp, CmpOp, Expr, ExprCall, ExprCompare, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::Replacer;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::vocabulary::is_constant_name;
use crate::outline::{kept_name, last_name};

impl Replacer<'_, '_> {
    pub(super) fn number(&mut self, expr: &Expr, is_table: bool) {
        let Ok(number) = self.outline.text(expr).parse::<f64>() else {
            return;
        };
        for (_, right) in self
            .wrong_numbers
            .iter()
            .filter(|(wrong, _)| *wrong == number)
        {
            self.add(expr, right.to_string(), Slip::Value, 3.0);
        }
        let choices = match number {
            _ if is_table => vec![],
            0.0 => vec![(1.0, 0.2)],
            _ => vec![
                (0.0, 0.3),
                (number / 10.0, 0.1),
                (number * 10.0, 0.05),
                (1.0, 0.1),
            ],
        };
        for (other, weight) in choices.into_iter().filter(|(other, _)| *other != number) {
            self.add(expr, other.to_string(), Slip::Value, weight);
        }
        for name in
            self.vocabulary.globals.iter().filter(|name| {
                !is_table && self.vocabulary.is_unread(name) && is_constant_name(name)
            })
        {
            self.add(expr, *name, Slip::Value, 0.3);
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) {
        let outline = self.outline;
        match expr {
            Expr::BooleanLiteral(truth) => self.add(
                expr,
                if truth.value { "False" } else { "True" },
                Slip::Value,
                1.0,
            ),
            Expr::Compare(test) => self.comparison(test),
            Expr::BinOp(sum) => {
                let choices: &[(&str, f64)] = match sum.op {
                    Operator::Add if self.adds_a_speed(&sum.left, &sum.right) => &[("-", 0.1)],
                    Operator::Add => &[("-", 1.0), ("*", 0.4)],
                    Operator::Sub => &[("+", 1.0)],
                    _ => &[("+", 0.5), ("*", 0.3), ("-", 0.1)],
                };
                self.change_symbol(
                    sum,
                    (sum.left.end(), sum.right.start()),
                    sum.op.as_str(),
                    choices,
                    Slip::Sign,
                );
                self.add(sum, outline.text(&*sum.left), Slip::Extra, 0.15);
            }
            Expr::BoolOp(chain) => {
                let (from, to) = if chain.op == BoolOp::And {
                    ("and", "or")
                } else {
                    ("or", "and")
                };
                for pair in chain.values.windows(2) {
                    self.change_symbol(
                        chain,
                        (pair[0].end(), pair[1].start()),
                        from,
                        &[(to, 1.0)],
                        Slip::Logic,
                    );
                }
            }
            Expr::UnaryOp(unary) => {
                let slip = if unary.op == UnaryOp::Not {
                    Slip::Logic
                } else {
                    Slip::Sign
                };
                let rest = outline
                    .text(expr)
                    .trim_start_matches("not")
                    .trim_start_matches(['-', '+']);
                self.add(expr, rest.trim_start(), slip, 0.95);
                if unary.op == UnaryOp::UAdd {
                    self.add(expr, format!("-{rest}"), slip, 1.0);
                }
            }
            Expr::If(choice) => {
                let text = format!(
                    "{} if {} else {}",
                    outline.text(&*choice.orelse),
                    outline.text(&*choice.test),
                    outline.text(&*choice.body)
                );
                self.add(expr, text, Slip::Swap, 1.1);
            }
            Expr::Tuple(pair) if pair.elts.len() >= 2 => pair
                .elts
                .windows(2)
                .for_each(|two| self.swap(expr, &two[0], &two[1], 0.4)),
            Expr::Call(call) => self.call(call),
            Expr::Name(name) => self.variable(expr, &name.id),
            Expr::Attribute(attribute) => self.attribute(attribute),
            _ => {}
        }
    }

    /// As in `x = x + speed`. That is nearly always right, and a minus there can hide a slip elsewhere.
    fn adds_a_speed(&self, place: &Expr, speed: &Expr) -> bool {
        let outline = self.outline;
        let mut targets = outline.statements[self.index].targets();
        targets.any(|target| outline.text(target) == outline.text(place))
            && kept_name(speed).is_some_and(|name| !is_constant_name(name))
    }

    fn comparison(&mut self, test: &ExprCompare) {
        let mut left = &*test.left;
        for (how, right) in test.ops.iter().zip(&test.comparators) {
            let choices: &[(&str, f64)] = match how {
                CmpOp::Lt => &[(">", 1.0), ("<=", 0.5), (">=", 0.4)],
                CmpOp::Gt => &[("<", 1.0), (">=", 0.5), ("<=", 0.4)],
                CmpOp::LtE => &[(">=", 0.9), ("<", 0.8), (">", 0.5)],
                CmpOp::GtE => &[("<=", 0.9), (">", 0.8), ("<", 0.5)],
                CmpOp::Eq => &[("!=", 0.7), (">", 0.7), ("<", 0.7)],
                CmpOp::NotEq => &[("==", 0.8), (">", 0.3), ("<", 0.3)],
                _ => &[],
            };
            self.change_symbol(
                test,
                (left.end(), right.start()),
                how.as_str(),
                choices,
                Slip::Comparison,
            );
            left = right;
        }
    }

    fn call(&mut self, call: &ExprCall) {
        let args = &call.arguments.args;
        let name = last_name(&call.func).unwrap_or_default();
        match (name, &args[..]) {
            ("int" | "round" | "abs", [only]) => self.add(
                call,
                format!("({})", self.outline.text(only)),
                Slip::Extra,
                0.7,
            ),
            ("Actor" | "__init__", [_, place]) => {
                for point in ["midbottom", "topleft"] {
                    self.add(
                        place,
                        format!("{point}={}", self.outline.text(place)),
                        Slip::Keyword,
                        0.8,
                    );
                }
            }
            ("min" | "max", _) => {}
            (_, [first, second]) => self.swap(call, first, second, 0.6),
            _ => {}
        }
        for keyword in call
            .arguments
            .keywords
            .iter()
            .filter_map(|keyword| keyword.arg.as_ref())
        {
            self.neighbours(keyword, keyword);
        }
    }
}
