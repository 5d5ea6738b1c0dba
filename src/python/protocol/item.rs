//! `len`, and reading, setting and deleting with square brackets.

use super::slice::Picked;
use crate::data::args::Args;
use crate::data::heap::VALUE_BYTES;
use crate::data::object::{Object, Range};
use crate::data::signal::{Outcome, call_instead, raise, type_error, unsupported, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

/// Moving items along a list is this much quicker than a step each.
pub const MOVES_PER_STEP: usize = 8;

enum Choice {
    One(usize),
    Several(Picked),
}

impl Machine {
    /// The length of a built-in collection.
    pub fn plain_length(&self, value: Value) -> Option<usize> {
        Some(match self.object(self.plain(value))? {
            Object::Text(text) => text.length,
            Object::List(items) | Object::Tuple(items) => items.len(),
            Object::Dict(dict) => dict.len(),
            Object::Set(set) => set.len(),
            Object::Range(range) => range.len().min(isize::MAX as u64) as usize,
            &Object::View(_, dict) => return self.plain_length(dict.into()),
            _ => return None,
        })
    }

    pub fn length(&mut self, value: Value) -> Outcome<usize> {
        if let Some(length) = self.call_special(value, "__len__", &[])? {
            return usize::try_from(self.int(length)?)
                .or_else(|_| value_error("__len__() should return >= 0"));
        }
        match self.plain_length(value) {
            Some(length) => Ok(length),
            None => type_error(format!(
                "object of type '{}' has no len()",
                self.type_name(value)
            )),
        }
    }

    /// Of a list, tuple or range.
    #[inline(always)]
    pub(crate) fn item_at(&self, source: Value, position: usize) -> Option<Value> {
        match self.object(source)? {
            Object::List(items) | Object::Tuple(items) => items.get(position).copied(),
            Object::Range(range) => range.get(position as i64).map(Value::Int),
            _ => None,
        }
    }

    /// `owner[key]` and what it costs, if that is a list's or a tuple's item counted from the start, or a dict's by a plain key.
    #[inline(always)]
    pub(crate) fn evident_item(&self, owner: Value, key: Value) -> Option<(Value, usize)> {
        match (self.object(owner)?, key) {
            (Object::List(items) | Object::Tuple(items), Value::Int(index)) => {
                Some((*items.get(usize::try_from(index).ok()?)?, 0))
            }
            (Object::Dict(dict), _) => self.evident_entry(dict, key),
            _ => None,
        }
    }

    pub fn item(&mut self, owner: Value, key: Value) -> Outcome {
        let outcome = self.start_item(owner, key);
        self.settle(outcome)
    }

    pub(crate) fn start_item(&mut self, owner: Value, key: Value) -> Outcome {
        if self.may_be_special(owner)
            && let Some((callee, args)) = self.special(owner, "__getitem__", Args::of(&[key]))
        {
            return call_instead(callee, args);
        }
        self.start_plain_item(owner, key)
    }

    pub(crate) fn start_plain_item(&mut self, owner: Value, key: Value) -> Outcome {
        let source = self.plain(owner);
        match self.object(source) {
            Some(Object::List(_) | Object::Tuple(_) | Object::Range(_)) => {
                match self.choose(source, key, "")? {
                    Choice::One(position) => Ok(self.item_at(source, position).unwrap_or_default()),
                    Choice::Several(picked) => self.slice_of(source, picked),
                }
            }
            Some(Object::Text(text))
                if let (Value::Int(at), true) = (key, text.length == text.text.len())
                    && let Some(&byte) = usize::try_from(at)
                        .ok()
                        .and_then(|at| text.text.as_bytes().get(at)) =>
            {
                Ok(self.letter(byte.into()))
            }
            Some(Object::Text(_)) => {
                let picked = match self.choose(source, key, "")? {
                    Choice::One(at) => Picked {
                        start: at as i64,
                        stop: at as i64 + 1,
                        step: 1,
                    },
                    Choice::Several(picked) => picked,
                };
                self.slice_of(source, picked)
            }
            Some(Object::Dict(_)) => match self.dict_get(source, key)? {
                Some(value) => Ok(value),
                None => match self.special(owner, "__missing__", Args::of(&[key])) {
                    Some((callee, args)) => call_instead(callee, args),
                    None => self.raise_with("KeyError", &[key]),
                },
            },
            // A hint such as `list[int]` does all that the class itself does.
            Some(Object::Class(_))
                if self.class_lacks(self.class_itself(source), "__class_getitem__") =>
            {
                Ok(source)
            }
            Some(Object::Class(class)) => {
                type_error(format!("type '{}' is not subscriptable", class.name))
            }
            _ => type_error(format!(
                "'{}' object is not subscriptable",
                self.type_name(owner)
            )),
        }
    }

    fn choose(&mut self, source: Value, key: Value, doing: &str) -> Outcome<Choice> {
        if let Some(&Object::Slice(parts)) = self.object(key) {
            // Working out a bound can run code, which can shorten a list.
            let parts = parts.map(|part| {
                self.slice_bound(part)
                    .map(|bound| bound.map_or(Value::None, Value::Int))
            });
            let [start, stop, step] = parts;
            let length = self.plain_length(source).unwrap_or(0);
            return self
                .pick([start?, stop?, step?], length)
                .map(Choice::Several);
        }
        let index = self.as_index(key)?;
        let length = self.plain_length(source).unwrap_or(0) as i64;
        if let Some(Value::Int(index)) = index
            && (-length..length).contains(&index)
        {
            return Ok(Choice::One(
                if index < 0 { index + length } else { index } as usize
            ));
        }
        match (index, self.type_name(source)) {
            (Some(Value::Int(_)), "str") => raise("IndexError", "string index out of range"),
            (Some(_), "range") => raise("IndexError", "range object index out of range"),
            (Some(Value::Int(_)), kind) => {
                raise("IndexError", format!("{kind} {doing}index out of range"))
            }
            (Some(_), _) => raise("IndexError", "cannot fit 'int' into an index-sized integer"),
            (None, "str") => type_error(format!(
                "string indices must be integers, not '{}'",
                self.type_name(key)
            )),
            (None, kind) => type_error(format!(
                "{kind} indices must be integers or slices, not {}",
                self.type_name(key)
            )),
        }
    }

    fn slice_of(&mut self, source: Value, picked: Picked) -> Outcome {
        let Some(shared) = source.as_ref().map(|source| self.heap.share(source)) else {
            return Ok(source);
        };
        match &*shared {
            Object::Text(text) if text.length == text.text.len() => {
                self.reserve(picked.count() * 4)?;
                Ok(self.new_text(
                    picked
                        .positions()
                        .map(|at| text.text.as_bytes()[at] as char)
                        .collect::<String>(),
                ))
            }
            Object::Text(text) => {
                self.reserve(text.length * 8)?;
                let letters: Vec<char> = text.text.chars().collect();
                Ok(self.new_text(picked.positions().map(|at| letters[at]).collect::<String>()))
            }
            Object::Range(range) => {
                let at = |position: i64| range.step.checked_mul(position)?.checked_add(range.start);
                match (
                    at(picked.start),
                    at(picked.stop),
                    range.step.checked_mul(picked.step),
                ) {
                    (Some(start), Some(stop), Some(step)) => {
                        Ok(self.add(Object::Range(Range { start, stop, step })))
                    }
                    _ => unsupported("a range with such large numbers"),
                }
            }
            other => {
                self.reserve(picked.count() * VALUE_BYTES)?;
                let items: Vec<Value> = picked
                    .positions()
                    .filter_map(|at| self.item_at(source, at))
                    .collect();
                Ok(if matches!(other, Object::List(_)) {
                    self.new_list(items)
                } else {
                    self.new_tuple(items)
                })
            }
        }
    }

    pub fn set_item(&mut self, owner: Value, key: Value, value: Value) -> Outcome<()> {
        let outcome = self.start_set_item(owner, key, value);
        self.settle(outcome).map(drop)
    }

    pub(crate) fn start_set_item(&mut self, owner: Value, key: Value, value: Value) -> Outcome {
        if self.may_be_special(owner)
            && let Some((callee, args)) =
                self.special(owner, "__setitem__", Args::of(&[key, value]))
        {
            return call_instead(callee, args);
        }
        let target = self.plain(owner);
        match self.object(target) {
            Some(Object::Dict(_)) => self.dict_set(target, key, value)?,
            Some(Object::List(_)) if matches!(self.object(key), Some(Object::Slice(_))) => {
                self.set_slice(target, key, value)?
            }
            Some(Object::List(_)) => {
                if let Choice::One(position) = self.choose(target, key, "assignment ")? {
                    self.list_mut(target)?[position] = value;
                }
            }
            _ => {
                return type_error(format!(
                    "'{}' object does not support item assignment",
                    self.type_name(owner)
                ));
            }
        }
        Ok(Value::None)
    }

    fn set_slice(&mut self, list: Value, slice: Value, value: Value) -> Outcome<()> {
        if !self.is_iterable(value) {
            return type_error("can only assign an iterable");
        }
        let new = self.items(value)?;
        let Choice::Several(picked) = self.choose(list, slice, "")? else {
            return Ok(());
        };
        self.spend(self.plain_length(list).unwrap_or(0) / MOVES_PER_STEP)?;
        self.grow(new.len().saturating_sub(picked.count()) * VALUE_BYTES)?;
        let items = self.list_mut(list)?;
        if picked.step == 1 {
            items.splice(
                picked.start as usize..picked.stop.max(picked.start) as usize,
                new,
            );
        } else if new.len() == picked.count() {
            picked
                .positions()
                .zip(new)
                .for_each(|(position, item)| items[position] = item);
        } else {
            let (given, wanted) = (new.len(), picked.count());
            return value_error(format!(
                "attempt to assign sequence of size {given} to extended slice of size {wanted}"
            ));
        }
        Ok(())
    }

    pub fn delete_item(&mut self, owner: Value, key: Value) -> Outcome<()> {
        if self.call_special(owner, "__delitem__", &[key])?.is_some() {
            return Ok(());
        }
        let target = self.plain(owner);
        match self.object(target) {
            Some(Object::Dict(_)) => match self.dict_remove(target, key)? {
                Some(_) => Ok(()),
                None => self.raise_with("KeyError", &[key]),
            },
            Some(Object::List(_)) => match self.choose(target, key, "assignment ")? {
                Choice::One(position) => self.list_remove(target, position).map(drop),
                Choice::Several(picked) => {
                    let mut kept = vec![true; self.plain_length(target).unwrap_or(0)];
                    self.spend(kept.len())?;
                    picked
                        .positions()
                        .for_each(|position| kept[position] = false);
                    let mut kept = kept.into_iter();
                    self.list_mut(target)?.retain(|_| kept.next() == Some(true));
                    Ok(())
                }
            },
            _ => type_error(format!(
                "'{}' object doesn't support item deletion",
                self.type_name(owner)
            )),
        }
    }

    pub fn list_mut(&mut self, list: Value) -> Outcome<&mut Vec<Value>> {
        match self.object_mut(self.plain(list)) {
            Some(Object::List(items)) => Ok(items),
            _ => type_error("a list is needed"),
        }
    }

    pub fn list_extend(&mut self, list: Value, items: &[Value]) -> Outcome<()> {
        self.grow(items.len() * VALUE_BYTES)?;
        self.list_mut(list)?.extend_from_slice(items);
        Ok(())
    }

    pub fn list_remove(&mut self, list: Value, position: usize) -> Outcome {
        let Some(after) = self.list_mut(list)?.len().checked_sub(position + 1) else {
            return raise("IndexError", "pop index out of range");
        };
        self.spend(after / MOVES_PER_STEP)?;
        Ok(self.list_mut(list)?.remove(position))
    }
}
