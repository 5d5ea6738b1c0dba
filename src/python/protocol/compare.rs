//! Truth, `==`, order and `in`.

use std::cmp::Ordering;

use super::number::Number;
use crate::data::code::Comparison;
use crate::data::object::{DictPart, Object};
use crate::data::signal::{Outcome, type_error};
use crate::data::value::Value;
use crate::machine::Machine;

const BYTES_PER_STEP: usize = 32;

/// The special method on the left, and the one on the right.
fn special_methods(how: Comparison) -> (&'static str, &'static str) {
    match how {
        Comparison::Less => ("__lt__", "__gt__"),
        Comparison::LessOrEqual => ("__le__", "__ge__"),
        Comparison::Greater => ("__gt__", "__lt__"),
        Comparison::GreaterOrEqual => ("__ge__", "__le__"),
        Comparison::NotEqual => ("__ne__", "__ne__"),
        _ => ("__eq__", "__eq__"),
    }
}

/// With no order, as for NaN, only `!=` holds.
fn holds(how: Comparison, order: Option<Ordering>) -> bool {
    order
        .and_then(|order| how.between(order, Ordering::Equal))
        .unwrap_or(how == Comparison::NotEqual)
}

impl Machine {
    /// The truth of a value, unless that takes a special method.
    #[inline(always)]
    pub fn evident_truth(&self, value: Value) -> Option<bool> {
        if value == Value::True {
            Some(true)
        } else if value == Value::False {
            Some(false)
        } else {
            self.evident_truth_of_other(value)
        }
    }

    fn evident_truth_of_other(&self, value: Value) -> Option<bool> {
        if value.as_ref().is_none() {
            return Some(value.as_number().map_or(!value.is_none(), |it| it != 0.0));
        }
        if let Some(Object::List(items) | Object::Tuple(items)) = self.object(value) {
            return Some(!items.is_empty());
        }
        if self.has_special(value, "__bool__") || self.has_special(value, "__len__") {
            return None;
        }
        match self.plain(value) {
            Value::Ref(_) => Some(self.plain_length(value) != Some(0)),
            inner => self.evident_truth(inner),
        }
    }

    #[inline]
    pub fn truth(&mut self, value: Value) -> Outcome<bool> {
        self.evident_truth(value)
            .map_or_else(|| self.special_truth(value), Ok)
    }

    fn special_truth(&mut self, value: Value) -> Outcome<bool> {
        match self.call_special(value, "__bool__", &[])? {
            Some(truth @ (Value::False | Value::True)) => Ok(truth == Value::True),
            Some(other) => type_error(format!(
                "__bool__ should return bool, returned {}",
                self.type_name(other)
            )),
            None => Ok(self.length(value)? > 0),
        }
    }

    #[inline]
    pub fn equal(&mut self, left: Value, right: Value) -> Outcome<bool> {
        self.is_so(Comparison::Equal, left, right)
    }

    /// How containers compare their items.
    #[inline]
    pub fn same_or_equal(&mut self, left: Value, right: Value) -> Outcome<bool> {
        Ok(left.is(right) || self.equal(left, right)?)
    }

    #[inline]
    pub fn is_so(&mut self, how: Comparison, left: Value, right: Value) -> Outcome<bool> {
        if let Some(answer) = self.evident_comparison(how, left, right) {
            return Ok(answer);
        }
        let result = self.compare(how, left, right)?;
        self.truth(result)
    }

    /// The answer for everyday numbers and short texts, and for `is`.
    #[inline(always)]
    pub(crate) fn evident_comparison(
        &self,
        how: Comparison,
        left: Value,
        right: Value,
    ) -> Option<bool> {
        if how.is_about_order() {
            match (left, right) {
                (Value::Int(a), Value::Int(b)) => return Some(how.orders(a, b)),
                (Value::Float(a), Value::Float(b)) => return Some(how.orders(a.get(), b.get())),
                (Value::Float(a), Value::Int(b)) if let Ok(b) = i32::try_from(b) => {
                    return Some(how.orders(a.get(), b.into()));
                }
                (Value::Int(a), Value::Float(b)) if let Ok(a) = i32::try_from(a) => {
                    return Some(how.orders(a.into(), b.get()));
                }
                _ => {}
            }
        }
        self.evident_comparison_of_others(how, left, right)
    }

    #[inline(never)]
    fn evident_comparison_of_others(
        &self,
        how: Comparison,
        left: Value,
        right: Value,
    ) -> Option<bool> {
        let is_equal = match how {
            Comparison::Is => return Some(self.identical(left, right)),
            Comparison::IsNot => return Some(!self.identical(left, right)),
            Comparison::Equal | Comparison::NotEqual => {
                self.same_short_text(left, right).or_else(|| {
                    (self.equals_only_itself(left) && self.equals_only_itself(right))
                        .then(|| left == right)
                })?
            }
            _ => return None,
        };
        Some(is_equal == (how == Comparison::Equal))
    }

    /// Bools count, since they are compared here only with others of these.
    fn equals_only_itself(&self, value: Value) -> bool {
        match self.object(value) {
            Some(Object::Instance(instance)) => {
                instance.inner == Value::Unbound
                    && !self.has_special(value, "__eq__")
                    && !self.has_special(value, "__ne__")
            }
            _ => matches!(value, Value::None | Value::False | Value::True),
        }
    }

    /// None unless both are plain texts that cost nothing to compare.
    #[inline(always)]
    pub(super) fn same_short_text(&self, left: Value, right: Value) -> Option<bool> {
        match (self.object(left)?, self.object(right)?) {
            (Object::Text(a), Object::Text(b)) if a.text.len() < BYTES_PER_STEP => {
                Some(std::ptr::eq(a, b) || a.text == b.text)
            }
            _ => None,
        }
    }

    pub fn compare(&mut self, how: Comparison, left: Value, right: Value) -> Outcome {
        if let Some(answer) = self.evident_comparison(how, left, right) {
            return Ok(answer.into());
        }
        match how {
            Comparison::In => return self.contains(right, left).map(Value::from),
            Comparison::NotIn => {
                return self.contains(right, left).map(|found| Value::from(!found));
            }
            _ => {}
        }
        let (forward, backward) = special_methods(how);
        for (owner, method, other) in [(left, forward, right), (right, backward, left)] {
            if self.may_be_special(owner)
                && let Some(result) = self.compare_specially(owner, method, other)?
            {
                return Ok(result);
            }
        }
        match (
            self.compare_plainly(how, self.plain(left), self.plain(right))?,
            how,
        ) {
            (Some(result), _) => Ok(result.into()),
            (None, Comparison::Equal) => Ok(left.is(right).into()),
            (None, Comparison::NotEqual) => Ok((!left.is(right)).into()),
            (None, _) => {
                self.refuse_if_lacking(left, forward)?;
                let (symbol, left, right) =
                    (how.symbol(), self.type_name(left), self.type_name(right));
                type_error(format!(
                    "'{symbol}' not supported between instances of '{left}' and '{right}'"
                ))
            }
        }
    }

    /// CPython keeps one copy of each single letter.
    #[inline(always)]
    fn identical(&self, left: Value, right: Value) -> bool {
        left.is(right)
            || matches!((self.object(left), self.object(right)), (Some(Object::Text(a)), Some(Object::Text(b))) if a.length <= 1 && a.text == b.text)
    }

    fn compare_specially(
        &mut self,
        owner: Value,
        method: &'static str,
        other: Value,
    ) -> Outcome<Option<Value>> {
        if method == "__ne__" && !self.has_special(owner, method) {
            let equal = self.compare_specially(owner, "__eq__", other)?;
            return equal
                .map(|equal| self.truth(equal).map(|equal| Value::from(!equal)))
                .transpose();
        }
        Ok(self
            .call_special(owner, method, &[other])?
            .filter(|result| *result != Value::NotImplemented))
    }

    /// None for values that have no comparison of their own.
    fn compare_plainly(
        &mut self,
        how: Comparison,
        left: Value,
        right: Value,
    ) -> Outcome<Option<bool>> {
        if let (Some(a), Some(b)) = (self.number(left), self.number(right)) {
            self.spend(a.words() + b.words())?;
            return Ok(Some(holds(how, Number::order(&a, &b))));
        }
        let (Value::Ref(a), Value::Ref(b)) = (left, right) else {
            return Ok(None);
        };
        let is_equal = match (&*self.heap.share(a), &*self.heap.share(b)) {
            (Object::Text(a), Object::Text(b)) => {
                self.spend(a.text.len().min(b.text.len()) / BYTES_PER_STEP)?;
                return Ok(how.between(&a.text, &b.text));
            }
            (Object::List(a), Object::List(b)) | (Object::Tuple(a), Object::Tuple(b)) => {
                return self
                    .nested(|machine| machine.compare_items(how, a, b))
                    .map(Some);
            }
            (
                Object::Set(_) | Object::View(DictPart::Keys | DictPart::Items, _),
                Object::Set(_) | Object::View(DictPart::Keys | DictPart::Items, _),
            ) => {
                return self
                    .nested(|machine| machine.compare_sets(how, left, right))
                    .map(Some);
            }
            _ if !matches!(how, Comparison::Equal | Comparison::NotEqual) => return Ok(None),
            (Object::Dict(_), Object::Dict(_)) => {
                self.nested(|machine| machine.equal_dicts(left, right))?
            }
            (Object::Range(a), Object::Range(b)) => {
                a.len() == b.len() && (0..2).all(|at| a.get(at) == b.get(at))
            }
            (Object::Slice(a), Object::Slice(b)) => {
                self.nested(|machine| machine.compare_items(Comparison::Equal, a, b))?
            }
            (
                &Object::Method { function, receiver },
                &Object::Method {
                    function: other,
                    receiver: its,
                },
            ) => function.is(other) && receiver.is(its),
            _ => return Ok(None),
        };
        Ok(Some(is_equal == (how == Comparison::Equal)))
    }

    fn compare_items(&mut self, how: Comparison, left: &[Value], right: &[Value]) -> Outcome<bool> {
        let is_about_order = !matches!(how, Comparison::Equal | Comparison::NotEqual);
        if is_about_order || left.len() == right.len() {
            for (&a, &b) in left.iter().zip(right) {
                self.spend(3)?;
                if !self.same_or_equal(a, b)? {
                    return if is_about_order {
                        self.is_so(how, a, b)
                    } else {
                        Ok(how == Comparison::NotEqual)
                    };
                }
            }
        }
        Ok(holds(how, Some(left.len().cmp(&right.len()))))
    }

    fn compare_sets(&mut self, how: Comparison, left: Value, right: Value) -> Outcome<bool> {
        let sizes = self.plain_length(left).cmp(&self.plain_length(right));
        let (smaller, larger) = if sizes.is_le() {
            (left, right)
        } else {
            (right, left)
        };
        for item in self.items(smaller)? {
            if !self.contains(larger, item)? {
                return Ok(holds(how, None));
            }
        }
        Ok(holds(how, Some(sizes)))
    }

    fn equal_dicts(&mut self, left: Value, right: Value) -> Outcome<bool> {
        if self.plain_length(left) != self.plain_length(right) {
            return Ok(false);
        }
        for (key, value) in self.mapping_entries(left)?.unwrap_or_default() {
            if !self.has_entry(right, key, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_entry(&mut self, dict: Value, key: Value, value: Value) -> Outcome<bool> {
        self.dict_get(dict, key)?
            .map_or(Ok(false), |held| self.same_or_equal(held, value))
    }

    pub fn contains(&mut self, container: Value, item: Value) -> Outcome<bool> {
        if let Some(found) = self.call_special(container, "__contains__", &[item])? {
            return self.truth(found);
        }
        let plain = self.plain(container);
        match (self.object(plain), self.plain(item)) {
            (Some(Object::Text(text)), _) => {
                let Some(part) = self.text(item) else {
                    return type_error(format!(
                        "'in <string>' requires string as left operand, not {}",
                        self.type_name(item)
                    ));
                };
                let found = text.text.find(part);
                self.spend(found.unwrap_or(text.text.len()) / 4)
                    .map(|()| found.is_some())
            }
            (Some(Object::Set(_)), _) if self.set(item).is_some_and(|set| !set.frozen) => {
                let frozen = self.new_set(item)?;
                self.set_mut(frozen)?.frozen = true;
                self.contains(plain, frozen)
            }
            (Some(Object::Dict(_) | Object::Set(_)), _) => Ok(self.look_up(plain, item)?.1),
            (Some(&Object::View(DictPart::Keys, dict)), _) => {
                Ok(self.look_up(dict.into(), item)?.1)
            }
            (Some(&Object::View(DictPart::Items, dict)), _) => match self.object(item) {
                Some(Object::Tuple(pair)) if pair.len() == 2 => {
                    self.has_entry(dict.into(), pair[0], pair[1])
                }
                _ => Ok(false),
            },
            (Some(Object::Range(range)), Value::Int(number)) if range.step == 1 => {
                Ok((range.start..range.stop).contains(&number))
            }
            (Some(Object::Range(range)), Value::Int(number)) => {
                let position =
                    (i128::from(number) - i128::from(range.start)) / i128::from(range.step);
                Ok(
                    i64::try_from(position)
                        .is_ok_and(|at| at >= 0 && range.get(at) == Some(number)),
                )
            }
            (Some(Object::List(_) | Object::Tuple(_)), _) => {
                Ok(self.position_of(plain, item, 0..usize::MAX)?.is_some())
            }
            _ if !self.is_iterable(container) => type_error(format!(
                "argument of type '{}' is not iterable",
                self.type_name(container)
            )),
            _ => {
                let iterator = self.iterate(container)?;
                while let Some(candidate) = self.next(iterator)? {
                    if self.same_or_equal(candidate, item)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// In a list, tuple or range.
    pub(crate) fn position_of(
        &mut self,
        source: Value,
        item: Value,
        among: std::ops::Range<usize>,
    ) -> Outcome<Option<usize>> {
        for position in among {
            let Some(candidate) = self.item_at(source, position) else {
                break;
            };
            self.spend(3)?;
            if self.same_or_equal(candidate, item)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
