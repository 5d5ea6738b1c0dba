//! Trimming, padding and replacing.

use super::argument::{BYTES_PER_STEP, Ends, Held, copy, limit};
use super::letters::is_space;
use crate::data::args::Args;
use crate::data::signal::{Outcome, type_error};
use crate::data::value::Value;
use crate::machine::Machine;

pub fn strip(machine: &mut Machine, args: &Args, ends: Ends) -> Outcome {
    let complaint = match ends {
        Ends::Left => "lstrip arg must be None or str",
        Ends::Right => "rstrip arg must be None or str",
        Ends::Both => "strip arg must be None or str",
    };
    let text = Held::new(machine, args[0])?;
    let given = args.optional(1).filter(|given| !given.is_none());
    let given = given
        .map(|given| Held::or_complain(machine, given, complaint))
        .transpose()?;
    if let Some(given) = &given {
        machine.spend(text.len().saturating_mul(given.len()) / BYTES_PER_STEP)?;
    }
    let is_unwanted = |c: char| {
        given
            .as_ref()
            .map_or(is_space(c), |given| given.contains(c))
    };
    let kept = match ends {
        Ends::Left => text.trim_start_matches(is_unwanted),
        Ends::Right => text.trim_end_matches(is_unwanted),
        Ends::Both => text.trim_matches(is_unwanted),
    };
    copy(machine, kept)
}

pub fn remove_end(machine: &mut Machine, args: &Args, end: Ends) -> Outcome {
    let complaint = match end {
        Ends::Left => "removeprefix() argument must be str, not {}",
        _ => "removesuffix() argument must be str, not {}",
    };
    let text = Held::new(machine, args[0])?;
    let unwanted = Held::or_complain(machine, args[1], complaint)?;
    let kept = match end {
        Ends::Left => text.strip_prefix(&*unwanted),
        _ => text.strip_suffix(&*unwanted),
    };
    kept.map_or(Ok(args[0]), |kept| copy(machine, kept))
}

/// How many characters short of `width` the text is, once there is room for them.
fn shortfall(machine: &mut Machine, text: &Held, width: Value, fill: &str) -> Outcome<usize> {
    let width = usize::try_from(machine.int(width)?.max(0)).unwrap_or(usize::MAX);
    let spare = width.saturating_sub(text.length());
    machine.reserve(spare.saturating_mul(fill.len()).saturating_add(text.len()))?;
    Ok(spare)
}

pub fn pad(machine: &mut Machine, args: &Args, ends: Ends) -> Outcome {
    let text = Held::new(machine, args[0])?;
    let complaint = "The fill character must be a unicode character, not {}";
    let fill = args
        .optional(2)
        .map(|fill| Held::or_complain(machine, fill, complaint))
        .transpose()?;
    let fill = fill.as_deref().unwrap_or(" ");
    if fill.chars().count() != 1 {
        return type_error("The fill character must be exactly one character long");
    }
    let spare = shortfall(machine, &text, args[1], fill)?;
    let before = match ends {
        Ends::Left => spare,
        Ends::Right => 0,
        // An odd one out goes on the left of a text whose length is even.
        Ends::Both if text.length().is_multiple_of(2) => spare.div_ceil(2),
        Ends::Both => spare / 2,
    };
    Ok(machine.new_text(fill.repeat(before) + &text + &fill.repeat(spare - before)))
}

pub fn zero_fill(machine: &mut Machine, args: &Args) -> Outcome {
    let text = Held::new(machine, args[0])?;
    let zeros = "0".repeat(shortfall(machine, &text, args[1], "0")?);
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    Ok(machine.new_text([sign, &zeros, digits].concat()))
}

pub fn replace(machine: &mut Machine, args: &Args) -> Outcome {
    let text = Held::new(machine, args[0])?;
    let old = Held::or_complain(machine, args[1], "replace() argument 1 must be str, not {}")?;
    let new = Held::or_complain(machine, args[2], "replace() argument 2 must be str, not {}")?;
    let most = limit(machine, args.optional(3))?;
    let count = text.matches(&*old).take(most).count();
    machine.spend(count)?;
    machine.reserve(count.saturating_mul(new.len()).saturating_add(text.len()))?;
    Ok(machine.new_text(text.replacen(&*old, &new, count)))
}
