//! The numbers at the top level of a file, which get sliders.

use std::ops::Range;

use ruff_python_ast::{Expr, Number as Literal, Stmt, UnaryOp};
use ruff_text_size::Ranged;

use base::numbers::exact;

const FIRST: [&str; 3] = ["GRAVITY", "MOVE_SPEED", "MAX_FALL"];
const LAST: [&str; 2] = ["WIDTH", "HEIGHT"];
/// About how many stops a slider has.
const STOPS: f64 = 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TopNumber {
    pub name: String,
    pub value: f64,
    /// It is written with no point.
    pub is_whole: bool,
    bytes: Range<usize>,
}

fn literal(expression: &Expr) -> Option<(f64, bool)> {
    match expression {
        Expr::NumberLiteral(number) => match &number.value {
            Literal::Int(whole) => Some((u32::try_from(whole.as_u64()?).ok()?.into(), true)),
            Literal::Float(number) => number.is_finite().then_some((*number, false)),
            Literal::Complex { .. } => None,
        },
        Expr::UnaryOp(unary)
            if unary.op == UnaryOp::USub && unary.operand.is_number_literal_expr() =>
        {
            literal(&unary.operand).map(|(value, is_whole)| (-value, is_whole))
        }
        _ => None,
    }
}

fn collect(target: &Expr, value: &Expr, found: &mut Vec<TopNumber>) {
    match (target, value) {
        (Expr::Name(name), _) => {
            // Only the last assignment counts.
            found.retain(|number| number.name != name.id.as_str());
            let bytes = value.start().to_usize()..value.end().to_usize();
            found.extend(literal(value).map(|(value, is_whole)| TopNumber {
                name: name.id.to_string(),
                value,
                is_whole,
                bytes,
            }));
        }
        (Expr::Tuple(names), Expr::Tuple(values)) if names.len() == values.len() => {
            names
                .iter()
                .zip(values)
                .for_each(|(name, value)| collect(name, value, found));
        }
        _ => {}
    }
}

/// The course's three come first, then other constants, then variables. None if the text does not compile.
pub fn of(text: &str) -> Option<Vec<TopNumber>> {
    let mut found = Vec::new();
    for statement in &python::parse(text).ok()?.body {
        match statement {
            Stmt::Assign(assign) if assign.targets.len() == 1 => {
                collect(&assign.targets[0], &assign.value, &mut found)
            }
            Stmt::AnnAssign(assign) => assign
                .value
                .iter()
                .for_each(|value| collect(&assign.target, value, &mut found)),
            _ => {}
        }
    }
    found.sort_by_key(|number| rank(&number.name));
    Some(found)
}

pub fn rank(name: &str) -> usize {
    let capitals = name.to_uppercase();
    match FIRST.iter().position(|first| *first == capitals) {
        Some(place) => place,
        None if LAST.contains(&name) => FIRST.len() + 2,
        None => FIRST.len() + usize::from(capitals != name),
    }
}

impl TopNumber {
    /// It is in capitals, and is not the window's size.
    pub fn is_a_constant(&self) -> bool {
        rank(&self.name) <= FIRST.len()
    }

    pub fn is_the_windows_size(&self) -> bool {
        LAST.contains(&self.name.as_str())
    }

    pub fn line_in(&self, text: &str) -> usize {
        base::text::line_of(text, self.bytes.start)
    }

    /// The text with this number changed, and nothing else.
    pub fn set_in(&self, text: &str, value: f64) -> String {
        self.spelt_in(text, &exact(value))
    }

    pub fn spelt_in(&self, text: &str, spelling: &str) -> String {
        let mut changed = text.to_owned();
        changed.replace_range(self.bytes.clone(), spelling);
        changed
    }

    pub fn spelling<'a>(&self, text: &'a str) -> &'a str {
        &text[self.bytes.clone()]
    }

    /// Tidy values from nothing to about three times this one, which is among them.
    pub fn stops(&self) -> Vec<f64> {
        let reach = if self.value == 0.0 {
            10.0
        } else {
            (3.0 * self.value.abs()).clamp(1e-6, 1e12)
        };
        // A whole number may be a count, which a fraction would crash.
        let may_split = !self.is_whole || rank(&self.name) < FIRST.len();
        let reach = if may_split { reach } else { reach.max(10.0) };
        let rough = if may_split {
            reach / STOPS
        } else {
            (reach / STOPS).max(1.0)
        };
        let exponent = rough.log10().floor() as i32;
        let digit = [1.0, 2.0, 5.0]
            .into_iter()
            .find(|digit| digit * 10_f64.powi(exponent) >= rough)
            .unwrap_or(10.0);
        let stop = |index: i32| match exponent {
            ..0 => f64::from(index) * digit / 10_f64.powi(-exponent),
            _ => f64::from(index) * digit * 10_f64.powi(exponent),
        };
        let count = (reach / stop(1)).ceil() as i32;
        let first = if self.value > 0.0 { 0 } else { -count };
        let last = if self.value < 0.0 { 0 } else { count };
        let mut stops: Vec<_> = (first..=last).map(stop).chain([self.value]).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        stops
    }
}
