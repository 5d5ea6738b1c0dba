//! Taking a text apart, and joining pieces.

use super::argument::{Ends, Held, append, copy, limit};
use super::letters::is_space;
use crate::data::args::Args;
use crate::data::signal::{Outcome, type_error, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

const LINE_ENDS: [char; 10] = [
    '\n', '\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}',
];

pub fn join(machine: &mut Machine, args: &Args) -> Outcome {
    let separator = Held::new(machine, args[0])?;
    if !machine.is_iterable(args[1]) {
        return type_error("can only join an iterable");
    }
    let mut joined = String::new();
    for (index, item) in machine.items(args[1])?.into_iter().enumerate() {
        let Ok(piece) = Held::unpaid(machine, item, "") else {
            let kind = machine.type_name(item);
            return type_error(format!(
                "sequence item {index}: expected str instance, {kind} found"
            ));
        };
        if index > 0 {
            append(machine, &mut joined, &separator)?;
        }
        append(machine, &mut joined, &piece)?;
    }
    Ok(machine.new_text(joined))
}

fn separator(machine: &mut Machine, given: Value, complaint: &str) -> Outcome<Held> {
    let separator = Held::or_complain(machine, given, complaint)?;
    if separator.is_empty() {
        value_error("empty separator")
    } else {
        Ok(separator)
    }
}

pub fn split(machine: &mut Machine, args: &Args, from: Ends) -> Outcome {
    let name = if from == Ends::Left {
        "split"
    } else {
        "rsplit"
    };
    let [_, given, most] = machine.bind(name, args, ["", "sep", "maxsplit"])?;
    let text = Held::new(machine, args[0])?;
    let most = limit(machine, most)?;
    let mut pieces = match given.filter(|given| !given.is_none()) {
        None => copies(machine, words(&text, most, from))?,
        Some(given) => {
            let separator = separator(machine, given, "must be str or None, not {}")?;
            match from {
                Ends::Left => copies(machine, text.splitn(most.saturating_add(1), &*separator))?,
                _ => copies(machine, text.rsplitn(most.saturating_add(1), &*separator))?,
            }
        }
    };
    if from == Ends::Right {
        pieces.reverse();
    }
    Ok(machine.new_list(pieces))
}

fn copies<'a>(machine: &mut Machine, pieces: impl Iterator<Item = &'a str>) -> Outcome<Vec<Value>> {
    pieces.map(|piece| copy(machine, piece)).collect()
}

/// After `cuts` words, all that is left is the last.
fn words(mut rest: &str, mut cuts: usize, from: Ends) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let cut = if from == Ends::Left {
            rest = rest.trim_start_matches(is_space);
            rest.split_once(is_space)
        } else {
            rest = rest.trim_end_matches(is_space);
            rest.rsplit_once(is_space)
                .map(|(before, word)| (word, before))
        };
        let (word, others) = cut.filter(|_| cuts > 0).unwrap_or((rest, ""));
        cuts = cuts.saturating_sub(1);
        rest = others;
        (!word.is_empty()).then_some(word)
    })
}

pub fn lines(machine: &mut Machine, args: &Args) -> Outcome {
    let [_, keep_ends] = machine.bind("splitlines", args, ["", "keepends"])?;
    let keep_ends = keep_ends.map_or(Ok(0), |keep| machine.int(keep))? != 0;
    let text = Held::new(machine, args[0])?;
    let mut rest = &*text;
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let (end, mark) = rest
            .match_indices(LINE_ENDS)
            .next()
            .unwrap_or((rest.len(), ""));
        let next = end
            + if rest[end..].starts_with("\r\n") {
                2
            } else {
                mark.len()
            };
        lines.push(copy(machine, &rest[..if keep_ends { next } else { end }])?);
        rest = &rest[next..];
    }
    Ok(machine.new_list(lines))
}

pub fn partition(machine: &mut Machine, args: &Args, from: Ends) -> Outcome {
    let text = Held::new(machine, args[0])?;
    let separator = separator(machine, args[1], "must be str, not {}")?;
    let around = |(before, after)| [before, &*separator, after];
    let parts = match from {
        Ends::Left => text
            .split_once(&*separator)
            .map_or([&*text, "", ""], around),
        _ => text
            .rsplit_once(&*separator)
            .map_or(["", "", &*text], around),
    };
    let parts = copies(machine, parts.into_iter())?;
    Ok(machine.new_tuple(parts))
}
