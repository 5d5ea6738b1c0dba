//! Going through anything that a `for` loop can.

use crate::data::args::Args;
use crate::data::code::Operator;
use crate::data::dict::DictKey;
use crate::data::heap::VALUE_BYTES;
use crate::data::object::{DictPart, Iter, Object};
use crate::data::signal::{Limit, Outcome, over_limit, raise, type_error, unsupported};
use crate::data::value::{Ref, Value};
use crate::machine::Machine;

const STEPS_PER_ITEM: usize = 4;

impl Machine {
    pub fn is_iterable(&self, value: Value) -> bool {
        self.plain_length(value).is_some()
            || matches!(
                self.object(value),
                Some(Object::Iterator(_) | Object::Generator(_))
            )
            || self.has_special(value, "__iter__")
            || self.has_special(value, "__getitem__")
    }

    /// Gives a built-in iterator or a generator, for `next`. The program's own are wrapped in one.
    pub fn iterate(&mut self, value: Value) -> Outcome {
        if let Some(iterator) = self.call_special(value, "__iter__", &[])? {
            return match self.object(iterator) {
                Some(Object::Iterator(_) | Object::Generator(_)) => Ok(iterator),
                _ if self.has_special(iterator, "__next__") => {
                    self.call_now(self.built_in("_by_next"), Args::of(&[iterator]))
                }
                _ => type_error(format!(
                    "iter() returned non-iterator of type '{}'",
                    self.type_name(iterator)
                )),
            };
        }
        let length = self.plain_length(value).unwrap_or(0);
        let position = 0;
        let removals = |dict: Ref| self.dict(dict.into()).map_or(0, |dict| dict.removals);
        let iterator = match self
            .plain(value)
            .as_ref()
            .map(|source| (source, &self.heap[source]))
        {
            Some((_, Object::Iterator(_) | Object::Generator(_))) => return Ok(value),
            Some((
                source,
                Object::List(_) | Object::Tuple(_) | Object::Range(_) | Object::Text(_),
            )) => Iter::Forward { source, position },
            Some((source, Object::Dict(_))) => Iter::Dict {
                source,
                part: DictPart::Keys,
                position,
                length,
                removals: removals(source),
            },
            Some((_, &Object::View(part, source))) => Iter::Dict {
                source,
                part,
                position,
                length,
                removals: removals(source),
            },
            Some((source, Object::Set(_))) => Iter::Set {
                source,
                position,
                length,
            },
            _ if self.has_special(value, "__getitem__") => {
                return self.call_now(self.built_in("_by_index"), Args::of(&[value]));
            }
            _ => {
                return type_error(format!(
                    "'{}' object is not iterable",
                    self.type_name(value)
                ));
            }
        };
        Ok(self.add(Object::Iterator(iterator)))
    }

    /// The next value from what `iterate` gave.
    pub fn next(&mut self, iterator: Value) -> Outcome<Option<Value>> {
        self.spend(STEPS_PER_ITEM)?;
        let mut state = match self.object(iterator) {
            Some(Object::Iterator(state)) => state.clone(),
            _ => {
                return Ok(self
                    .complete(|machine| machine.resume(iterator, Value::None, None))?
                    .bound());
            }
        };
        let item = self.advance(&mut state)?;
        if let Some(Object::Iterator(held)) = self.object_mut(iterator) {
            *held = if item.is_some() { state } else { Iter::Done };
        }
        Ok(item)
    }

    fn advance(&mut self, state: &mut Iter) -> Outcome<Option<Value>> {
        Ok(match state {
            Iter::Done => None,
            Iter::Forward { source, position } => {
                let Object::Text(text) = &self.heap[*source] else {
                    *position += 1;
                    return Ok(self.item_at((*source).into(), *position - 1));
                };
                let letter = text.text[*position..].chars().next();
                *position += letter.map_or(0, char::len_utf8);
                letter.map(|letter| self.letter(letter))
            }
            Iter::Backward { source, remaining } => {
                if *remaining == 0
                    || self
                        .plain_length(*source)
                        .is_some_and(|length| length < *remaining)
                {
                    return Ok(None);
                }
                *remaining -= 1;
                Some(self.item(*source, (*remaining).into())?)
            }
            Iter::Dict {
                source,
                part,
                position,
                length,
                removals,
            } => {
                self.check_size_kept(*source, *length, "dictionary")?;
                let Object::Dict(dict) = &self.heap[*source] else {
                    return Ok(None);
                };
                if dict.removals != *removals {
                    return unsupported("a loop over a dict whose keys are being replaced");
                }
                *position += 1;
                dict.entry(*position - 1)
                    .map(|entry| self.part_of(entry, *part))
            }
            Iter::Set {
                source,
                position,
                length,
            } => {
                self.check_size_kept(*source, *length, "Set")?;
                let Object::Set(set) = &self.heap[*source] else {
                    return Ok(None);
                };
                let found = set.next_from(*position);
                let reached = found.map_or(set.capacity(), |(at, _)| at + 1);
                self.spend(reached.saturating_sub(std::mem::replace(position, reached)))?;
                found.map(|(_, key)| key.value)
            }
            Iter::Enumerate { inner, count } => {
                let Some(item) = self.nested(|machine| machine.next(*inner))? else {
                    return Ok(None);
                };
                let pair = self.new_tuple([*count, item]);
                *count = self.binary(Operator::Add, *count, Value::Int(1))?;
                Some(pair)
            }
            Iter::Zip(sources) => {
                let items = sources
                    .iter()
                    .map(|&source| self.nested(|machine| machine.next(source)).transpose());
                let items: Option<Outcome<Vec<Value>>> = items.collect();
                items
                    .transpose()?
                    .filter(|items| !items.is_empty())
                    .map(|items| self.new_tuple(items))
            }
        })
    }

    fn part_of(&mut self, (key, value): (DictKey, Value), part: DictPart) -> Value {
        match part {
            DictPart::Keys => key.value,
            DictPart::Values => value,
            DictPart::Items => self.new_tuple([key.value, value]),
        }
    }

    fn check_size_kept(&self, source: Ref, length: usize, kind: &str) -> Outcome<()> {
        if self.plain_length(source.into()) != Some(length) {
            return raise(
                "RuntimeError",
                format!("{kind} changed size during iteration"),
            );
        }
        Ok(())
    }

    /// Everything that a loop over it would give.
    pub fn items(&mut self, source: Value) -> Outcome<Vec<Value>> {
        if let Some(Object::List(_) | Object::Tuple(_) | Object::Range(_)) = self.object(source) {
            let length = self.plain_length(source).unwrap_or(0);
            self.reserve(length.saturating_mul(VALUE_BYTES))?;
            return Ok((0..length)
                .filter_map(|position| self.item_at(source, position))
                .collect());
        }
        self.first_items(source, usize::MAX)
    }

    pub fn first_items(&mut self, source: Value, most: usize) -> Outcome<Vec<Value>> {
        let iterator = self.iterate(source)?;
        let mut items = Vec::new();
        while items.len() < most
            && let Some(item) = self.next(iterator)?
        {
            items.push(item);
            if self.bytes_in_use() + items.len() * VALUE_BYTES > crate::budget::MOST_BYTES {
                return over_limit(Limit::Memory);
            }
        }
        Ok(items)
    }
}
