//! The methods of lists, tuples and ranges.

use crate::data::args::Args;
use crate::data::code::Comparison;
use crate::data::heap::VALUE_BYTES;
use crate::data::signal::{Outcome, call_instead, raise, value_error};
use crate::data::value::Value;
use crate::machine::{Builtin, Machine};
use crate::protocol::item::MOVES_PER_STEP;

/// Below this length, CPython sorts by insertion.
const SHORT_LIST: usize = 64;

pub static SEARCHING: &[Builtin] = &[
    Builtin::method("index", 1..=3, index),
    Builtin::method("count", 1..=1, count),
];

pub static CHANGING: &[Builtin] = &[
    Builtin::method("__init__", 0..=1, |machine, args| {
        let items = args
            .optional(1)
            .map_or(Ok(Vec::new()), |items| machine.items(items))?;
        machine.list_mut(args[0])?.clear();
        machine.list_extend(args[0], &items).map(|()| Value::None)
    }),
    Builtin::method("append", 1..=1, |machine, args| {
        machine
            .list_extend(args[0], &args[1..])
            .map(|()| Value::None)
    }),
    Builtin::method("extend", 1..=1, |machine, args| {
        let items = machine.items(args[1])?;
        machine.list_extend(args[0], &items).map(|()| Value::None)
    })
    .draining(1),
    Builtin::method("insert", 2..=2, insert),
    Builtin::method("remove", 1..=1, remove),
    Builtin::method("pop", 0..=1, pop),
    Builtin::method("clear", 0..=0, |machine, args| {
        *machine.list_mut(args[0])? = Vec::new();
        Ok(Value::None)
    }),
    Builtin::method("copy", 0..=0, |machine, args| {
        machine.items(args[0]).map(|items| machine.new_list(items))
    }),
    Builtin::method("reverse", 0..=0, |machine, args| {
        machine.spend(machine.plain_length(args[0]).unwrap_or(0))?;
        machine.list_mut(args[0])?.reverse();
        Ok(Value::None)
    }),
    Builtin::method("sort", 0..=0, sort).with_keywords(),
];

fn index(machine: &mut Machine, args: &Args) -> Outcome {
    let bounds = [2, 3, 4].map(|index| args.optional(index).unwrap_or_default());
    let among = machine.pick(bounds, machine.plain_length(args[0]).unwrap_or(0))?;
    match machine.position_of(args[0], args[1], among.start as usize..among.stop as usize)? {
        Some(position) => Ok(position.into()),
        None if machine.type_name(args[0]) == "tuple" => {
            value_error("tuple.index(x): x not in tuple")
        }
        None => value_error(format!(
            "{} is not in {}",
            machine.repr(args[1])?,
            machine.type_name(args[0])
        )),
    }
}

fn count(machine: &mut Machine, args: &Args) -> Outcome {
    let mut count = 0;
    let mut start = 0;
    while let Some(position) = machine.position_of(args[0], args[1], start..usize::MAX)? {
        count += 1;
        start = position + 1;
    }
    Ok(Value::Int(count))
}

fn insert(machine: &mut Machine, args: &Args) -> Outcome {
    let index = machine.int(args[1])?;
    let length = machine.list_mut(args[0])?.len();
    let position = if index < 0 {
        index + length as i64
    } else {
        index
    }
    .clamp(0, length as i64) as usize;
    machine.spend((length - position) / MOVES_PER_STEP)?;
    machine.grow(VALUE_BYTES)?;
    machine.list_mut(args[0])?.insert(position, args[2]);
    Ok(Value::None)
}

fn remove(machine: &mut Machine, args: &Args) -> Outcome {
    match machine.position_of(args[0], args[1], 0..usize::MAX)? {
        Some(position) => machine.list_remove(args[0], position).map(|_| Value::None),
        None => value_error("list.remove(x): x not in list"),
    }
}

fn pop(machine: &mut Machine, args: &Args) -> Outcome {
    let index = args
        .optional(1)
        .map_or(Ok(-1), |index| machine.int(index))?;
    match machine.list_mut(args[0])?.len() as i64 {
        0 => raise("IndexError", "pop from empty list"),
        length if (-length..length).contains(&index) => {
            machine.list_remove(args[0], index.rem_euclid(length) as usize)
        }
        _ => raise("IndexError", "pop index out of range"),
    }
}

fn sort(machine: &mut Machine, args: &Args) -> Outcome {
    let [key, reverse] = machine.named("sort", args, ["key", "reverse"])?;
    let reverse = reverse.unwrap_or(Value::False);
    match key.filter(|key| !key.is_none()) {
        Some(key) => call_instead(
            machine.built_in("_sort_by"),
            Args::of(&[args[0], key, reverse]),
        ),
        None => machine.sort_by_keys(args[0], args[0], reverse),
    }
}

impl Machine {
    /// Puts a list in the order of the keys, keeping equal ones as they were.
    pub(crate) fn sort_by_keys(&mut self, list: Value, keys: Value, reverse: Value) -> Outcome {
        let reverse = self.int(reverse)? != 0;
        let mut pairs: Vec<(Value, Value)> = self
            .items(keys)?
            .into_iter()
            .zip(self.items(list)?)
            .collect();
        self.reserve(pairs.len() * 4 * VALUE_BYTES)?;
        reverse.then(|| pairs.reverse());
        self.merge_sort(&mut pairs)?;
        reverse.then(|| pairs.reverse());
        *self.list_mut(list)? = pairs.into_iter().map(|(_, item)| item).collect();
        Ok(Value::None)
    }

    /// Compares the same pairs as CPython, so an error names the same two types in the same order.
    fn insertion_sort(&mut self, pairs: &mut [(Value, Value)]) -> Outcome<()> {
        let mut is_before = |a: (Value, Value), b: (Value, Value)| {
            self.spend(3)?;
            self.is_so(Comparison::Less, a.0, b.0)
        };
        let [first, second, ..] = *pairs else {
            return Ok(());
        };
        let falls = is_before(second, first)?;
        let mut run = 2;
        while run < pairs.len() && is_before(pairs[run], pairs[run - 1])? == falls {
            run += 1;
        }
        if falls {
            pairs[..run].reverse();
        }
        for next in run..pairs.len() {
            let mut places = 0..next;
            while !places.is_empty() {
                let middle = places.start + places.len() / 2;
                if is_before(pairs[next], pairs[middle])? {
                    places.end = middle;
                } else {
                    places.start = middle + 1;
                }
            }
            pairs[places.start..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Rust's own sorts cannot stop for an error, and may panic at an order that makes no sense.
    fn merge_sort(&mut self, pairs: &mut [(Value, Value)]) -> Outcome<()> {
        if pairs.len() < SHORT_LIST {
            return self.insertion_sort(pairs);
        }
        let middle = pairs.len().div_ceil(2);
        self.merge_sort(&mut pairs[..middle])?;
        self.merge_sort(&mut pairs[middle..])?;
        let mut right = middle;
        let mut next = 0;
        let first_half = pairs[..middle].to_vec();
        for waiting in first_half {
            self.spend(6)?;
            while right < pairs.len() && self.is_so(Comparison::Less, pairs[right].0, waiting.0)? {
                pairs[next] = pairs[right];
                right += 1;
                next += 1;
            }
            pairs[next] = waiting;
            next += 1;
        }
        Ok(())
    }
}
