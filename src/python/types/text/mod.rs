//! The methods of `str`.

mod argument;
mod braces;
mod change;
mod letters;
mod percent;
mod search;
mod split;

use std::ops::RangeInclusive;

use crate::machine::{Builtin, BuiltinFn};
use argument::Ends;
use letters::{all, is_digit, is_numeric, is_space, recase, test};

const fn method(name: &'static str, arity: RangeInclusive<usize>, run: BuiltinFn) -> Builtin {
    Builtin::method(name, arity, run)
}

pub static METHODS: &[Builtin] = &[
    method("format", 0..=Builtin::ANY, braces::format).with_keywords(),
    method("format_map", 1..=1, braces::format_map),
    method("join", 1..=1, split::join).draining(1),
    method("split", 0..=2, |m, args| split::split(m, args, Ends::Left)).with_keywords(),
    method("rsplit", 0..=2, |m, args| {
        split::split(m, args, Ends::Right)
    })
    .with_keywords(),
    method("splitlines", 0..=1, split::lines).with_keywords(),
    method("partition", 1..=1, |m, args| {
        split::partition(m, args, Ends::Left)
    }),
    method("rpartition", 1..=1, |m, args| {
        split::partition(m, args, Ends::Right)
    }),
    method("find", 1..=3, |m, args| search::find(m, args, Ends::Left)),
    method("rfind", 1..=3, |m, args| search::find(m, args, Ends::Right)),
    method("index", 1..=3, |m, args| search::index(m, args, Ends::Left)),
    method("rindex", 1..=3, |m, args| {
        search::index(m, args, Ends::Right)
    }),
    method("count", 1..=3, search::count),
    method("startswith", 1..=3, |m, args| {
        search::has_end(m, args, Ends::Left)
    }),
    method("endswith", 1..=3, |m, args| {
        search::has_end(m, args, Ends::Right)
    }),
    method("strip", 0..=1, |m, args| change::strip(m, args, Ends::Both)),
    method("lstrip", 0..=1, |m, args| {
        change::strip(m, args, Ends::Left)
    }),
    method("rstrip", 0..=1, |m, args| {
        change::strip(m, args, Ends::Right)
    }),
    method("removeprefix", 1..=1, |m, args| {
        change::remove_end(m, args, Ends::Left)
    }),
    method("removesuffix", 1..=1, |m, args| {
        change::remove_end(m, args, Ends::Right)
    }),
    method("center", 1..=2, |m, args| change::pad(m, args, Ends::Both)),
    method("rjust", 1..=2, |m, args| change::pad(m, args, Ends::Left)),
    method("ljust", 1..=2, |m, args| change::pad(m, args, Ends::Right)),
    method("zfill", 1..=1, change::zero_fill),
    method("replace", 2..=3, change::replace),
    method("upper", 0..=0, |m, args| recase(m, args, str::to_uppercase)),
    method("lower", 0..=0, |m, args| recase(m, args, str::to_lowercase)),
    method("casefold", 0..=0, |m, args| recase(m, args, letters::fold)),
    method("capitalize", 0..=0, |m, args| {
        recase(m, args, letters::capitalize)
    }),
    method("title", 0..=0, |m, args| recase(m, args, letters::title)),
    method("swapcase", 0..=0, |m, args| recase(m, args, letters::swap)),
    method("isalpha", 0..=0, |m, args| {
        all(m, args, char::is_alphabetic)
    }),
    method("isalnum", 0..=0, |m, args| {
        all(m, args, char::is_alphanumeric)
    }),
    method("isdecimal", 0..=0, |m, args| {
        all(m, args, letters::is_decimal)
    }),
    method("isdigit", 0..=0, |m, args| all(m, args, is_digit)),
    method("isnumeric", 0..=0, |m, args| all(m, args, is_numeric)),
    method("isspace", 0..=0, |m, args| all(m, args, is_space)),
    method("isascii", 0..=0, |m, args| test(m, args, str::is_ascii)),
    method("isupper", 0..=0, |m, args| test(m, args, letters::is_upper)),
    method("islower", 0..=0, |m, args| test(m, args, letters::is_lower)),
    method("istitle", 0..=0, |m, args| test(m, args, letters::is_title)),
    method("isidentifier", 0..=0, |m, args| {
        test(m, args, letters::is_identifier)
    }),
    method("isprintable", 0..=0, |m, args| {
        test(m, args, letters::is_printable)
    }),
];
