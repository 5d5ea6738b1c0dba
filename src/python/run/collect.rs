//! The instructions that loop over collections, build them and take them apart.

use crate::data::code::{Conversion, Op};
use crate::data::heap::VALUE_BYTES;
use crate::data::object::Object;
use crate::data::signal::{Outcome, type_error, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

impl Machine {
    /// For a loop over anything but a list, tuple or range.
    pub(super) fn start_loop(&mut self, slot: u16) -> Outcome<()> {
        let source = self.stack.pop();
        *self.local(slot) = self.iterate(source)?;
        *self.local(slot + 1) = Value::None;
        Ok(())
    }

    pub(super) fn next_from_iterator(&mut self, source: Value, target: u32) -> Outcome<()> {
        if let Some(Object::Generator(_)) = self.object(source) {
            return self.resume(source, Value::None, Some(target));
        }
        if let Some(item) = self.next(source)? {
            self.stack.push(item);
            self.frame().pc = target;
        }
        Ok(())
    }

    pub(super) fn add_to_display(&mut self, op: Op) -> Outcome<()> {
        let value = self.stack.pop();
        if op == Op::Insert {
            let key = self.stack.pop();
            return self.dict_set(self.stack.peek(0), key, value);
        }
        let display = self.stack.peek(0);
        let is_set = matches!(self.object(display), Some(Object::Set(_)));
        match op {
            Op::Merge { as_arguments } => self.merge(display, value, as_arguments),
            Op::Append if is_set => self.set_add(display, value),
            Op::Append => self.list_extend(display, &[value]),
            _ if is_set => self.set_update(display, value),
            _ if !self.is_iterable(value) => type_error(format!(
                "Value after * must be an iterable, not {}",
                self.type_name(value)
            )),
            _ => {
                let items = self.items(value)?;
                self.list_extend(display, &items)
            }
        }
    }

    fn merge(&mut self, dict: Value, other: Value, as_arguments: bool) -> Outcome<()> {
        let Some(entries) = self.mapping_entries(other)? else {
            return type_error(format!(
                "'{}' object is not a mapping",
                self.type_name(other)
            ));
        };
        for (key, value) in entries {
            if as_arguments && self.dict_get(dict, key)?.is_some() {
                let function = self.function_name(self.stack.peek(2));
                let key = self.repr(key)?;
                return type_error(format!(
                    "{function}() got multiple values for keyword argument {key}"
                ));
            }
            self.dict_set(dict, key, value)?;
        }
        Ok(())
    }

    /// CPython freezes the constants, stores that set again in its own order, and copies it.
    pub(super) fn constant_set(&mut self) -> Outcome {
        let constants = self.stack.pop();
        let frozen = self.new_set(constants)?;
        let in_order = self.items(frozen)?;
        let in_order = self.new_tuple(in_order);
        let stored = self.new_set(in_order)?;
        self.new_set(stored)
    }

    /// At most `most` items, so that an endless generator can be unpacked.
    fn items_to_unpack(&mut self, source: Value, most: usize) -> Outcome<Vec<Value>> {
        if let Some(Object::List(items) | Object::Tuple(items)) = self.object(source) {
            let items = items[..items.len().min(most)].to_vec();
            self.reserve(items.len() * VALUE_BYTES)?;
            return Ok(items);
        }
        if !self.is_iterable(source) {
            return type_error(format!(
                "cannot unpack non-iterable {} object",
                self.type_name(source)
            ));
        }
        self.first_items(source, most)
    }

    /// The items of a list or a tuple that has just so many.
    #[inline(always)]
    pub(super) fn evident_items(&self, source: Value, count: usize) -> Option<&[Value]> {
        match self.object(source)? {
            Object::List(items) | Object::Tuple(items) if items.len() == count => Some(items),
            _ => None,
        }
    }

    /// Pushes exactly `count` items, the first on top.
    pub(super) fn unpack(&mut self, source: Value, count: usize) -> Outcome<()> {
        let items = self.items_to_unpack(source, count + 1)?;
        if items.len() > count {
            return value_error(format!("too many values to unpack (expected {count})"));
        }
        if items.len() < count {
            return value_error(format!(
                "not enough values to unpack (expected {count}, got {})",
                items.len()
            ));
        }
        items.iter().rev().for_each(|&item| self.stack.push(item));
        Ok(())
    }

    /// `first, second = source`.
    #[inline]
    pub fn unpack_pair(&mut self, source: Value) -> Outcome<[Value; 2]> {
        if let Some(&[first, second]) = self.evident_items(source, 2) {
            return Ok([first, second]);
        }
        self.unpack(source, 2)?;
        Ok([self.stack.pop(), self.stack.pop()])
    }

    pub(super) fn unpack_around(&mut self, before: usize, after: usize) -> Outcome<()> {
        let source = self.stack.pop();
        let mut items = self.items_to_unpack(source, usize::MAX)?;
        let (least, got) = (before + after, items.len());
        if got < least {
            return value_error(format!(
                "not enough values to unpack (expected at least {least}, got {got})"
            ));
        }
        let middle = items.drain(before..got - after).collect();
        items.insert(before, self.new_list(middle));
        items.reverse();
        self.stack.extend(&items);
        Ok(())
    }

    pub(super) fn format_field(&mut self, conversion: Conversion, has_spec: bool) -> Outcome {
        let spec = if has_spec {
            self.stack.pop()
        } else {
            Value::None
        };
        let spec = self.text(spec).unwrap_or_default().to_owned();
        let value = self.stack.pop();
        let converted = match conversion {
            Conversion::None => None,
            Conversion::Str => Some(self.str(value)?),
            Conversion::Repr => Some(self.repr(value)?),
        };
        let value = converted.map_or(value, |text| self.new_text(text));
        let text = self.format(value, &spec)?;
        Ok(self.new_text(text))
    }

    pub(super) fn join_texts(&mut self, count: usize) -> Outcome {
        let pieces = self.stack.pop_many(count).to_vec();
        let length = pieces
            .iter()
            .filter_map(|&piece| self.text(piece))
            .map(str::len)
            .fold(0, usize::saturating_add);
        self.reserve(length)?;
        let joined: String = pieces
            .iter()
            .filter_map(|&piece| self.text(piece))
            .collect();
        Ok(self.new_text(joined))
    }
}
