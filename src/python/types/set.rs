//! The methods and operators of sets. Each visits items in CPython's order, which the result keeps.

use crate::data::args::Args;
use crate::data::code::{Comparison, Operator};
use crate::data::object::Object;
use crate::data::set::Set;
use crate::data::signal::{Outcome, raise};
use crate::data::value::Value;
use crate::machine::{Builtin, Machine};

const ANY: usize = Builtin::ANY;

pub static READING: &[Builtin] = &[
    Builtin::method("copy", 0..=0, |machine, args| {
        combined(machine, args, Operator::Or)
    }),
    Builtin::method("union", 0..=ANY, |machine, args| {
        combined(machine, args, Operator::Or)
    }),
    Builtin::method("intersection", 0..=ANY, |machine, args| {
        combined(machine, args, Operator::And)
    }),
    Builtin::method("difference", 0..=ANY, |machine, args| {
        combined(machine, args, Operator::Subtract)
    }),
    Builtin::method("symmetric_difference", 1..=1, |machine, args| {
        combined(machine, args, Operator::Xor)
    }),
    Builtin::method("issubset", 1..=1, |machine, args| {
        compared(machine, args, Comparison::LessOrEqual)
    }),
    Builtin::method("issuperset", 1..=1, |machine, args| {
        compared(machine, args, Comparison::GreaterOrEqual)
    }),
    Builtin::method("isdisjoint", 1..=1, |machine, args| {
        let shared = combined(machine, args, Operator::And)?;
        Ok(Value::from(machine.plain_length(shared) == Some(0)))
    }),
];

pub static CHANGING: &[Builtin] = &[
    Builtin::method("__init__", 0..=1, |machine, args| {
        changed(machine, args, Operator::Or)
    }),
    Builtin::method("update", 0..=ANY, |machine, args| {
        changed(machine, args, Operator::Or)
    })
    .draining(1),
    Builtin::method("intersection_update", 0..=ANY, |machine, args| {
        changed(machine, args, Operator::And)
    }),
    Builtin::method("difference_update", 0..=ANY, |machine, args| {
        changed(machine, args, Operator::Subtract)
    }),
    Builtin::method("symmetric_difference_update", 1..=1, |machine, args| {
        changed(machine, args, Operator::Xor)
    }),
    Builtin::method("add", 1..=1, |machine, args| {
        machine.set_add(args[0], args[1]).map(|()| Value::None)
    }),
    Builtin::method("discard", 1..=1, |machine, args| {
        machine.set_discard(args[0], args[1]).map(|_| Value::None)
    }),
    Builtin::method("remove", 1..=1, |machine, args| {
        match machine.set_discard(args[0], args[1])? {
            true => Ok(Value::None),
            false => machine.raise_with("KeyError", &args[1..]),
        }
    }),
    Builtin::method("pop", 0..=0, |machine, args| {
        match machine.set_mut(args[0])?.pop() {
            Some(key) => Ok(key.value),
            None => raise("KeyError", "pop from an empty set"),
        }
    }),
    Builtin::method("clear", 0..=0, |machine, args| {
        *machine.set_mut(args[0])? = Set::default();
        Ok(Value::None)
    }),
];

fn combined(machine: &mut Machine, args: &Args, operator: Operator) -> Outcome {
    if args.len() == 1 {
        let nothing = machine.new_tuple([]);
        return machine.combine_sets(Operator::Or, args[0], nothing);
    }
    args[1..].iter().try_fold(args[0], |set, &other| {
        machine.combine_sets(operator, set, other)
    })
}

fn compared(machine: &mut Machine, args: &Args, how: Comparison) -> Outcome {
    let other = machine.new_set(args[1])?;
    machine.compare(how, args[0], other)
}

fn changed(machine: &mut Machine, args: &Args, operator: Operator) -> Outcome {
    args[1..]
        .iter()
        .try_for_each(|&other| machine.change_set(operator, args[0], other))
        .map(|()| Value::None)
}

impl Machine {
    fn set_discard(&mut self, set: Value, item: Value) -> Outcome<bool> {
        let (key, is_held) = self.look_up(set, item)?;
        self.set_mut(set)?.remove(key);
        Ok(is_held)
    }

    fn as_set(&mut self, items: Value) -> Outcome {
        if self.set(items).is_some() {
            Ok(self.plain(items))
        } else {
            self.new_set(items)
        }
    }

    /// A new set of the items that `other` has, or lacks.
    fn filtered(&mut self, items: Value, other: Value, wanted: bool) -> Outcome {
        let kept = self.add(Object::Set(Set::default()));
        for item in self.items(items)? {
            if self.contains(other, item)? == wanted {
                self.set_add(kept, item)?;
            }
        }
        Ok(kept)
    }

    pub(crate) fn combine_sets(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Outcome {
        let left = self.as_set(left)?;
        let size = self.plain_length(left).unwrap_or(0);
        let other_size = self.set(right).map(Set::len);
        let result = match operator {
            Operator::And if other_size.is_some_and(|other| other > size) => {
                self.filtered(left, right, true)?
            }
            Operator::And => self.filtered(right, left, true)?,
            Operator::Subtract if other_size.is_some_and(|other| size / 4 <= other) => {
                self.filtered(left, right, false)?
            }
            _ => {
                let (first, second) = if operator == Operator::Xor {
                    (right, left)
                } else {
                    (left, right)
                };
                let copy = self.new_set(first)?;
                self.change_set(operator, copy, second).map(|()| copy)?
            }
        };
        self.set_mut(result)?.frozen = self.set(left).is_some_and(|set| set.frozen);
        Ok(result)
    }

    pub(crate) fn change_set(
        &mut self,
        operator: Operator,
        set: Value,
        other: Value,
    ) -> Outcome<()> {
        match operator {
            Operator::And => {
                let shared = self.combine_sets(operator, set, other)?;
                *self.set_mut(set)? = std::mem::take(self.set_mut(shared)?);
            }
            Operator::Subtract => self
                .items(other)?
                .into_iter()
                .try_for_each(|item| self.set_discard(set, item).map(drop))?,
            Operator::Xor => {
                let other = self.as_set(other)?;
                for item in self.items(other)? {
                    if !self.set_discard(set, item)? {
                        self.set_add(set, item)?;
                    }
                }
            }
            _ => self.set_update(set, other)?,
        }
        Ok(())
    }
}
