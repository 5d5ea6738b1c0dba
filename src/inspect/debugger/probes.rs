//! Knows the program's own point and box tests by what they do, whatever they are called.

use super::trace::{Compared, HitTest, TestShape};
use pgzero::box_of;
use python::{Machine, Value};

/// A call of one of the program's functions, for as long as it lasts.
pub struct Candidate {
    pub function: String,
    /// Each box among the arguments, and whether the function has measured it.
    boxes: Vec<(Value, [f64; 4], bool)>,
    point: Option<[f64; 2]>,
    has_measured: bool,
    /// A test only looks.
    pub has_changed_something: bool,
    pub first_step: usize,
    pub first_test: usize,
    pub first_compared: usize,
}

impl Candidate {
    pub fn new(
        machine: &Machine,
        first_step: usize,
        first_test: usize,
        first_compared: usize,
    ) -> Option<Self> {
        let call = machine.calls().pop()?;
        let arguments = || call.locals.iter().map(|&(_, value)| value);
        let parts = arguments().flat_map(|value| match machine.sequence(value) {
            Some(pair @ [_, _]) => pair.to_vec(),
            _ => vec![value],
        });
        let numbers: Vec<_> = parts
            .filter(|value| !matches!(value, Value::False | Value::True))
            .filter_map(Value::as_number)
            .collect();
        Some(Self {
            boxes: arguments()
                .filter_map(|value| Some((value, box_of(machine, value)?, false)))
                .collect(),
            point: numbers.try_into().ok(),
            function: call.function,
            has_measured: false,
            has_changed_something: false,
            first_step,
            first_test,
            first_compared,
        })
    }

    /// A number has been read from this box.
    pub fn measure(&mut self, owner: Value) {
        self.has_measured = true;
        for (argument, _, is_measured) in &mut self.boxes {
            *is_measured |= *argument == owner;
        }
    }

    /// What it tested and whether it hit, going by the comparisons and the tests that it made.
    pub fn judge(
        &self,
        machine: &Machine,
        answer: Value,
        compared: &[Compared],
        inner: &[HitTest],
    ) -> Option<(TestShape, bool)> {
        let hit = match answer {
            _ if self.has_changed_something => return None,
            Value::False => false,
            Value::True => true,
            Value::None => false,
            other => box_of(machine, other).is_some().then_some(true)?,
        };
        let orderings = || {
            compared
                .iter()
                .filter(|compared| compared.symbol.starts_with(['<', '>']))
        };
        if let Some(point) = self.point {
            let is_its_own = |value: Value| {
                value
                    .as_number()
                    .is_some_and(|number| point.contains(&number))
            };
            let compares_it = orderings().any(|compared| {
                is_its_own(compared.left.value) || is_its_own(compared.right.value)
            });
            let passes_it_on = inner
                .iter()
                .any(|test| test.shape == TestShape::Point(point));
            return (passes_it_on || compares_it && self.has_measured)
                .then_some((TestShape::Point(point), hit));
        }
        match (&self.boxes[..], answer) {
            (&[(_, a, true), (_, b, true)], Value::False | Value::True)
                if orderings().next().is_some() =>
            {
                Some((TestShape::Boxes(a, b), hit))
            }
            _ => None,
        }
    }
}
