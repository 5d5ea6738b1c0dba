//! Crashes inside a library's function, where Python's words are about code that the pupil cannot see.

use crate::outline::last_name;
use python::{Fault, FaultKind};

/// A library that asks for one of these took its value for text.
const TEXT_METHODS: [&str; 6] = ["replace", "split", "lower", "upper", "strip", "startswith"];

/// What was wrong with the call, if the fault's place is a call and the trouble is not in what is written there.
pub fn misuse(fault: &Fault, source: &str) -> Option<String> {
    let site = fault
        .trace
        .last()
        .filter(|_| fault.kind == FaultKind::Crash)?;
    let written = source.get(site.bytes.clone())?;
    let tree = python::parse(written).ok()?;
    let call = tree.body.first()?.as_expr_stmt()?.value.as_call_expr()?;
    let function = last_name(&call.func)?;
    let starts_with_words = (call.arguments.args.first())
        .is_some_and(|first| first.is_string_literal_expr() || first.is_f_string_expr());
    let is_for_words = starts_with_words && function.starts_with("text");
    let wants_a_pair = fault.message.contains("unpack");
    Some(match fault.missing.as_deref() {
        _ if fault.message.contains("'NoneType'") => return None,
        Some(name) if fault.class == "NameError" || written.contains(&format!(".{name}")) => {
            return None;
        }
        Some(name) if TEXT_METHODS.contains(&name) => format!(
            "This line gives {function}() something that is not text. Put a number inside str(), as in str(score)."
        ),
        Some(_) => format!("This line gives {function}() a kind of thing that it cannot use."),
        None if wants_a_pair && is_for_words => format!(
            "This line must give {function}() its words, and then a place such as (10, 20). A comma does not join words to a number: write \"Score: \" + str(score)."
        ),
        None if wants_a_pair => format!(
            "This line gives {function}() something else where it needs two numbers in brackets, such as (10, 20)."
        ),
        None => return None,
    })
}
