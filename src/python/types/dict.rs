//! The methods of `dict`.

use crate::data::args::Args;
use crate::data::object::{DictPart, Object};
use crate::data::signal::{Outcome, raise, type_error, value_error};
use crate::data::value::Value;
use crate::machine::{Builtin, Machine};

pub static METHODS: &[Builtin] = &[
    Builtin::method("__init__", 0..=1, update)
        .with_keywords()
        .draining(1),
    Builtin::method("update", 0..=1, update)
        .with_keywords()
        .draining(1),
    Builtin::method("keys", 0..=0, |machine, args| {
        view(machine, args, DictPart::Keys)
    }),
    Builtin::method("values", 0..=0, |machine, args| {
        view(machine, args, DictPart::Values)
    }),
    Builtin::method("items", 0..=0, |machine, args| {
        view(machine, args, DictPart::Items)
    }),
    Builtin::method("get", 1..=2, |machine, args| {
        Ok(machine
            .dict_get(args[0], args[1])?
            .or(args.optional(2))
            .unwrap_or_default())
    }),
    Builtin::method("setdefault", 1..=2, set_default),
    Builtin::method("pop", 1..=2, |machine, args| {
        match machine.dict_remove(args[0], args[1])?.or(args.optional(2)) {
            Some(value) => Ok(value),
            None => machine.raise_with("KeyError", &args[1..2]),
        }
    }),
    Builtin::method("popitem", 0..=0, pop_item),
    Builtin::method("clear", 0..=0, |machine, args| {
        *machine.dict_mut(args[0])? = Default::default();
        Ok(Value::None)
    }),
    Builtin::method("copy", 0..=0, |machine, args| {
        let copy = machine.new_dict();
        machine.dict_update(copy, args[0]).map(|()| copy)
    }),
    Builtin::function("fromkeys", 1..=2, from_keys).draining(0),
];

fn view(machine: &mut Machine, args: &Args, part: DictPart) -> Outcome {
    Ok(args[0]
        .as_ref()
        .map_or(Value::None, |dict| machine.add(Object::View(part, dict))))
}

fn update(machine: &mut Machine, args: &Args) -> Outcome {
    machine
        .fill_dict(args[0], args.optional(1), args)
        .map(|()| Value::None)
}

fn set_default(machine: &mut Machine, args: &Args) -> Outcome {
    if let Some(held) = machine.dict_get(args[0], args[1])? {
        return Ok(held);
    }
    let default = args.optional(2).unwrap_or_default();
    machine
        .dict_set(args[0], args[1], default)
        .map(|()| default)
}

fn pop_item(machine: &mut Machine, args: &Args) -> Outcome {
    let dict = machine.dict_mut(args[0])?;
    match dict.len().checked_sub(1).and_then(|last| dict.remove(last)) {
        Some((key, value)) => Ok(machine.new_tuple([key.value, value])),
        None => raise("KeyError", "popitem(): dictionary is empty"),
    }
}

fn from_keys(machine: &mut Machine, args: &Args) -> Outcome {
    let dict = machine.new_dict();
    for key in machine.items(args[0])? {
        machine.dict_set(dict, key, args.optional(1).unwrap_or_default())?;
    }
    Ok(dict)
}

impl Machine {
    /// From a source, and then from the named arguments.
    pub(crate) fn fill_dict(
        &mut self,
        dict: Value,
        source: Option<Value>,
        args: &Args,
    ) -> Outcome<()> {
        source.map_or(Ok(()), |source| self.dict_update(dict, source))?;
        args.named.iter().try_for_each(|&(name, value)| {
            let key = self.new_text(self.name_text(name).to_owned());
            self.dict_set(dict, key, value)
        })
    }

    /// From a mapping, or from pairs.
    pub fn dict_update(&mut self, dict: Value, source: Value) -> Outcome<()> {
        if let Some(entries) = self.mapping_entries(source)? {
            return entries
                .into_iter()
                .try_for_each(|(key, value)| self.dict_set(dict, key, value));
        }
        for (index, pair) in self.items(source)?.into_iter().enumerate() {
            let element = format_args!("dictionary update sequence element #{index}");
            if !self.is_iterable(pair) {
                return type_error(format!("cannot convert {element} to a sequence"));
            }
            match self.items(pair)?[..] {
                [key, value] => self.dict_set(dict, key, value)?,
                ref other => {
                    return value_error(format!(
                        "{element} has length {}; 2 is required",
                        other.len()
                    ));
                }
            }
        }
        Ok(())
    }
}
