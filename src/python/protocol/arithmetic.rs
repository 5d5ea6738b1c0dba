//! The binary and unary operators, for every kind of value.

use super::number::evident_operation;
use crate::data::code::{Operator, Unary};
use crate::data::heap::VALUE_BYTES;
use crate::data::object::{DictPart, Object};
use crate::data::signal::{Outcome, type_error, unsupported};
use crate::data::value::Value;
use crate::machine::Machine;

impl Machine {
    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Outcome {
        evident_operation(operator, left, right)
            .map_or_else(|| self.operate(operator, left, right, false), Ok)
    }

    pub fn in_place(&mut self, operator: Operator, left: Value, right: Value) -> Outcome {
        if let Some(result) = self.operate_specially(operator.spelling().in_place, left, right)? {
            return Ok(result);
        }
        let target = self.plain(left);
        match (self.object(target), operator) {
            (Some(Object::List(_)), Operator::Add)
                if self.is_iterable(right) || !self.has_special(right, "__radd__") =>
            {
                let items = self.items(right)?;
                self.list_extend(target, &items)?;
            }
            (Some(Object::List(_)), Operator::Multiply) => {
                let repeated = self.operate(operator, target, right, true)?;
                *self.list_mut(target)? = self.items(repeated)?;
            }
            (Some(Object::Dict(_)), Operator::Or) => self.dict_update(target, right)?,
            (
                Some(Object::Set(set)),
                Operator::Or | Operator::And | Operator::Subtract | Operator::Xor,
            ) if !set.frozen && self.set(right).is_some() => {
                self.change_set(operator, target, right)?;
            }
            _ => return self.operate(operator, left, right, true),
        }
        Ok(left)
    }

    fn operate_specially(
        &mut self,
        method: &'static str,
        owner: Value,
        other: Value,
    ) -> Outcome<Option<Value>> {
        if !matches!(self.object(owner), Some(Object::Instance(_))) {
            return Ok(None);
        }
        Ok(self
            .call_special(owner, method, &[other])?
            .filter(|result| *result != Value::NotImplemented))
    }

    fn operate(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        is_in_place: bool,
    ) -> Outcome {
        if let Some(result) = self.operate_specially(operator.spelling().method, left, right)? {
            return Ok(result);
        }
        if self.may_be_special(right)
            && self.class_of(left) != self.class_of(right)
            && let Some(result) =
                self.operate_specially(operator.spelling().reflected, right, left)?
        {
            return Ok(result);
        }
        let (a, b) = (self.plain(left), self.plain(right));
        if let Some(result) = self.number_operation(operator, a, b)? {
            return Ok(result);
        }
        if let Some(result) = self.collection_operation(operator, a, b, right)? {
            return Ok(result);
        }
        self.refuse_if_lacking(left, operator.spelling().method)?;
        self.refuse_if_lacking(right, operator.spelling().reflected)?;
        let symbol = match (operator.spelling().symbol, is_in_place) {
            (symbol, true) => format!("{symbol}="),
            ("**", false) => "** or pow()".to_owned(),
            (symbol, false) => symbol.to_owned(),
        };
        let (left, right) = (self.type_name(left), self.type_name(right));
        type_error(format!(
            "unsupported operand type(s) for {symbol}: '{left}' and '{right}'"
        ))
    }

    fn is_sequence(&self, value: Value) -> bool {
        matches!(
            self.object(value),
            Some(Object::Text(_) | Object::List(_) | Object::Tuple(_))
        )
    }

    fn is_set_like(&self, value: Value) -> bool {
        matches!(
            self.object(value),
            Some(Object::Set(_) | Object::View(DictPart::Keys | DictPart::Items, _))
        )
    }

    fn collection_operation(
        &mut self,
        operator: Operator,
        a: Value,
        b: Value,
        whole_b: Value,
    ) -> Outcome<Option<Value>> {
        match (operator, self.object(a), self.object(b)) {
            (Operator::Add, ..) if self.is_sequence(a) => self.concatenate(a, b),
            (Operator::Multiply, ..) if self.is_sequence(a) => self.repeat(a, b),
            (Operator::Multiply, ..) if self.is_sequence(b) => self.repeat(b, a),
            (Operator::Remainder, Some(Object::Text(template)), _) => {
                self.percent_format(&template.text.clone(), whole_b)
            }
            (Operator::Or, Some(Object::Dict(_)), Some(Object::Dict(_))) => {
                let merged = self.new_dict();
                [a, b]
                    .into_iter()
                    .try_for_each(|dict| self.dict_update(merged, dict))
                    .map(|()| merged)
            }
            (Operator::Or, Some(Object::Class(_)), _)
            | (Operator::Or, None, Some(Object::Class(_))) => unsupported("| between classes"),
            (Operator::Or | Operator::And | Operator::Subtract | Operator::Xor, ..)
                if self.is_set_like(a) && self.is_set_like(b) =>
            {
                self.combine_sets(operator, a, b)
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    fn concatenate(&mut self, left: Value, right: Value) -> Outcome {
        let size = |value| {
            self.text(value)
                .map(str::len)
                .or(self.sequence(value).map(|items| items.len() * VALUE_BYTES))
        };
        self.reserve(size(left).unwrap_or(0) + size(right).unwrap_or(0))?;
        match (self.object(left), self.object(right)) {
            (Some(Object::Text(a)), Some(Object::Text(b))) => {
                Ok(self.new_text([&*a.text, &*b.text].concat()))
            }
            (Some(Object::List(a)), Some(Object::List(b))) => {
                Ok(self.new_list([&a[..], b].concat()))
            }
            (Some(Object::Tuple(a)), Some(Object::Tuple(b))) => {
                Ok(self.new_tuple([&a[..], b].concat()))
            }
            _ => {
                let (kind, other) = (self.type_name(left), self.type_name(right));
                type_error(format!(
                    "can only concatenate {kind} (not \"{other}\") to {kind}"
                ))
            }
        }
    }

    fn repeat(&mut self, sequence: Value, times: Value) -> Outcome {
        let Some(times) = self.as_index(times)? else {
            return type_error(format!(
                "can't multiply sequence by non-int of type '{}'",
                self.type_name(times)
            ));
        };
        let times = usize::try_from(self.int(times)?.max(0)).unwrap_or(usize::MAX);
        let size = self.text(sequence).map(str::len).or(self
            .sequence(sequence)
            .map(|items| items.len() * VALUE_BYTES));
        self.reserve(size.unwrap_or(0).saturating_mul(times))?;
        Ok(match self.object(sequence) {
            Some(Object::Text(text)) => self.new_text(text.text.repeat(times)),
            Some(Object::List(items)) => self.new_list(items.repeat(times)),
            Some(Object::Tuple(items)) => self.new_tuple(items.repeat(times)),
            _ => sequence,
        })
    }

    pub fn unary(&mut self, operator: Unary, operand: Value) -> Outcome {
        let (symbol, method) = match operator {
            Unary::Minus => ("-", "__neg__"),
            Unary::Plus => ("+", "__pos__"),
            Unary::Invert => ("~", "__invert__"),
        };
        if let Some(result) = self.call_special(operand, method, &[])? {
            return Ok(result);
        }
        let number = self.plain(operand);
        match (operator, number) {
            (Unary::Minus, Value::Float(number)) => Ok(Value::from(-number.get())),
            (Unary::Plus, Value::Float(_)) => Ok(number),
            _ if matches!(number, Value::Float(_)) || self.number(number).is_none() => {
                self.refuse_if_lacking(operand, method)?;
                type_error(format!(
                    "bad operand type for unary {symbol}: '{}'",
                    self.type_name(operand)
                ))
            }
            (Unary::Minus, _) => self.binary(Operator::Subtract, Value::Int(0), number),
            (Unary::Plus, _) => self.binary(Operator::Add, Value::Int(0), number),
            (Unary::Invert, _) => self.binary(Operator::Subtract, Value::Int(-1), number),
        }
    }
}
