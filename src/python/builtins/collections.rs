//! The built-in functions that make collections, and go through them.

use crate::data::args::Args;
use crate::data::code::{Comparison, Operator};
use crate::data::object::{Iter, Object, Range};
use crate::data::signal::{Outcome, call_instead, type_error, unsupported, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

pub fn items(machine: &mut Machine, args: &Args) -> Outcome<Vec<Value>> {
    args.optional(0)
        .map_or(Ok(Vec::new()), |source| machine.items(source))
}

pub fn set(machine: &mut Machine, args: &Args, frozen: bool) -> Outcome {
    let source = args.optional(0).unwrap_or_else(|| machine.new_tuple([]));
    let set = machine.new_set(source)?;
    machine.set_mut(set)?.frozen = frozen;
    Ok(set)
}

pub fn dict(machine: &mut Machine, args: &Args) -> Outcome {
    let dict = machine.new_dict();
    machine
        .fill_dict(dict, args.optional(0), args)
        .map(|()| dict)
}

/// One argument alone is the stop.
fn start_stop_step(args: &Args) -> [Option<Value>; 3] {
    match args[..] {
        [stop] => [None, Some(stop), None],
        _ => [0, 1, 2].map(|index| args.optional(index)),
    }
}

pub fn range(machine: &mut Machine, args: &Args) -> Outcome {
    let mut bounds = [0, 0, 1];
    for (bound, given) in bounds.iter_mut().zip(start_stop_step(args)) {
        match given.map(|given| machine.int(given)) {
            Some(Err(signal)) if machine.is_error(&signal, "OverflowError") => {
                return unsupported("a range with such large numbers");
            }
            Some(given) => *bound = given?,
            None => {}
        }
    }
    match bounds {
        [_, _, 0] => value_error("range() arg 3 must not be zero"),
        [start, stop, step] => Ok(machine.add(Object::Range(Range { start, stop, step }))),
    }
}

pub fn slice(machine: &mut Machine, args: &Args) -> Outcome {
    Ok(machine.add(Object::Slice(
        start_stop_step(args).map(Option::unwrap_or_default),
    )))
}

pub fn enumerate(machine: &mut Machine, args: &Args) -> Outcome {
    let [Some(source), start] = machine.bind("enumerate", args, ["iterable", "start"])? else {
        return type_error("enumerate() missing required argument 'iterable'");
    };
    let count = start.map_or(Ok(0), |start| machine.int(start))?.into();
    let inner = machine.iterate(source)?;
    Ok(machine.add(Object::Iterator(Iter::Enumerate { inner, count })))
}

pub fn zip(machine: &mut Machine, args: &Args) -> Outcome {
    let [strict] = machine.named("zip", args, ["strict"])?;
    if machine.truth(strict.unwrap_or_default())? {
        return unsupported("zip() with strict=True");
    }
    let sources = args
        .iter()
        .map(|&source| machine.iterate(source))
        .collect::<Outcome<_>>()?;
    Ok(machine.add(Object::Iterator(Iter::Zip(sources))))
}

pub fn reversed(machine: &mut Machine, args: &Args) -> Outcome {
    if let Some(result) = machine.call_special(args[0], "__reversed__", &[])? {
        return Ok(result);
    }
    let source = match machine.object(machine.plain(args[0])) {
        Some(Object::List(_) | Object::Tuple(_) | Object::Range(_) | Object::Text(_)) => args[0],
        Some(Object::Dict(_) | Object::View(..)) => machine
            .items(args[0])
            .map(|items| machine.new_list(items))?,
        _ if machine.has_special(args[0], "__getitem__") => args[0],
        _ => {
            return type_error(format!(
                "'{}' object is not reversible",
                machine.type_name(args[0])
            ));
        }
    };
    let remaining = machine.length(source)?;
    Ok(machine.add(Object::Iterator(Iter::Backward { source, remaining })))
}

pub fn iter(machine: &mut Machine, args: &Args) -> Outcome {
    if args.len() == 2 {
        return unsupported("iter() with two arguments");
    }
    match machine.special(args[0], "__iter__", Args::default()) {
        Some((callee, args)) => call_instead(callee, args),
        None => machine.iterate(args[0]),
    }
}

pub fn next(machine: &mut Machine, args: &Args) -> Outcome {
    match machine.object(args[0]) {
        Some(Object::Iterator(_)) => match machine.next(args[0])?.or(args.optional(1)) {
            Some(item) => Ok(item),
            None => machine.stop_iteration(args[0]),
        },
        Some(Object::Generator(_)) => {
            call_instead(machine.built_in("_next_of_generator"), args.clone())
        }
        _ if machine.has_special(args[0], "__next__") => {
            call_instead(machine.built_in("_next_of_object"), args.clone())
        }
        _ => type_error(format!(
            "'{}' object is not an iterator",
            machine.type_name(args[0])
        )),
    }
}

pub fn sum(machine: &mut Machine, args: &Args) -> Outcome {
    let [_, start] = machine.bind("sum", args, ["", "start"])?;
    let mut total = start.unwrap_or(Value::Int(0));
    if machine.text(total).is_some() {
        return type_error("sum() can't sum strings [use ''.join(seq) instead]");
    }
    let iterator = machine.iterate(args[0])?;
    while let Some(item) = machine.next(iterator)? {
        machine.reserve(4 * size_of::<Value>())?;
        total = machine.binary(Operator::Add, total, item)?;
    }
    Ok(total)
}

/// `min` or `max`. Of equal items, the first wins.
pub fn extreme(machine: &mut Machine, args: &Args, name: &str, better: Comparison) -> Outcome {
    let [key, default] = machine.named(name, args, ["key", "default"])?;
    if default.is_some() && args.len() > 1 {
        return type_error(format!(
            "Cannot specify a default for {name}() with multiple positional arguments"
        ));
    }
    let gathered = if args.len() == 1 {
        machine.items(args[0])?
    } else {
        Vec::new()
    };
    let items = if args.len() == 1 {
        &gathered[..]
    } else {
        &args[..]
    };
    let [first, rest @ ..] = items else {
        return default.map_or_else(
            || value_error(format!("{name}() arg is an empty sequence")),
            Ok,
        );
    };
    if let Some(key) = key.filter(|key| !key.is_none()) {
        let items = machine.new_tuple(items);
        return call_instead(
            machine.built_in("_extreme_by"),
            Args::of(&[items, key, Value::from(better == Comparison::Less)]),
        );
    }
    machine.spend(3 * rest.len())?;
    rest.iter().try_fold(*first, |best, &item| {
        Ok(if machine.is_so(better, item, best)? {
            item
        } else {
            best
        })
    })
}
