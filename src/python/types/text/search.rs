//! Looking for one text in another.

use super::argument::{BYTES_PER_STEP, Ends, Held};
use crate::data::args::Args;
use crate::data::object::Object;
use crate::data::signal::{Outcome, type_error, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

/// The part of `text` between a method's optional start and end, and where it starts.
fn window<'a>(
    machine: &mut Machine,
    text: &'a Held,
    args: &Args,
) -> Outcome<Option<(usize, &'a str)>> {
    let length = text.length();
    let mut bound = |index: usize, default: usize| -> Outcome<usize> {
        let Some(given) = args.optional(index).filter(|given| !given.is_none()) else {
            return Ok(default);
        };
        if machine.as_index(given)?.is_none() {
            return type_error(
                "slice indices must be integers or None or have an __index__ method",
            );
        }
        let place = machine.int(given)?;
        let place = if place < 0 {
            place + length as i64
        } else {
            place
        };
        Ok(place.clamp(0, length as i64 + 1) as usize)
    };
    let start = bound(2, 0)?;
    let end = bound(3, length)?.min(length);
    if start > end {
        return Ok(None);
    }
    if length == text.len() {
        return Ok(Some((start, &text[start..end])));
    }
    machine.spend(text.len() / BYTES_PER_STEP)?;
    let byte = |place| {
        text.char_indices()
            .nth(place)
            .map_or(text.len(), |(byte, _)| byte)
    };
    Ok(Some((start, &text[byte(start)..byte(end)])))
}

pub fn find(machine: &mut Machine, args: &Args, from: Ends) -> Outcome {
    let text = Held::unpaid(machine, args[0], "")?;
    let wanted = Held::new(machine, args[1])?;
    let Some((start, part)) = window(machine, &text, args)? else {
        return Ok(Value::Int(-1));
    };
    let found = if from == Ends::Left {
        part.find(&*wanted)
    } else {
        part.rfind(&*wanted)
    };
    let searched = found.filter(|_| from == Ends::Left).unwrap_or(part.len());
    machine.spend(searched / BYTES_PER_STEP)?;
    Ok(found.map_or(Value::Int(-1), |byte| {
        (start + part[..byte].chars().count()).into()
    }))
}

pub fn index(machine: &mut Machine, args: &Args, from: Ends) -> Outcome {
    match find(machine, args, from)? {
        Value::Int(-1) => value_error("substring not found"),
        place => Ok(place),
    }
}

pub fn count(machine: &mut Machine, args: &Args) -> Outcome {
    let text = Held::new(machine, args[0])?;
    let wanted = Held::new(machine, args[1])?;
    let part = window(machine, &text, args)?;
    Ok(part
        .map_or(0, |(_, part)| part.matches(&*wanted).count())
        .into())
}

pub fn has_end(machine: &mut Machine, args: &Args, end: Ends) -> Outcome {
    let name = if end == Ends::Left {
        "startswith"
    } else {
        "endswith"
    };
    let text = Held::unpaid(machine, args[0], "")?;
    let part = window(machine, &text, args)?;
    let (choices, complaint) = match machine.object(machine.plain(args[1])) {
        Some(Object::Tuple(choices)) => (
            choices.clone(),
            format!("tuple for {name} must only contain str"),
        ),
        _ => (
            vec![args[1]],
            format!("{name} first arg must be str or a tuple of str"),
        ),
    };
    machine.spend(choices.len() * 4)?;
    let complaint = complaint + ", not {}";
    for choice in choices {
        let wanted = Held::or_complain(machine, choice, &complaint)?;
        let found = part.is_some_and(|(_, part)| match end {
            Ends::Left => part.starts_with(&*wanted),
            _ => part.ends_with(&*wanted),
        });
        if found {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}
