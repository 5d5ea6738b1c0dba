//! A crash in one sentence, for a 12-year-old. Python's own words are shown beside it.

use super::library_calls;
use python::{Fault, FaultKind, Limit};

/// A piece of Python's message, and what it means.
const SYNTAX: [(&str, &str); 16] = [
    (
        "was never closed",
        "A bracket opens on this line, and nothing closes it.",
    ),
    (
        "unterminated",
        "A quote mark opens on this line, and nothing closes it.",
    ),
    (
        "unmatched",
        "This line closes a bracket that was never opened.",
    ),
    (
        "does not match opening",
        "A bracket here is closed by one of another kind.",
    ),
    ("expected ':'", "This line needs a colon at its end."),
    (
        "expected an indented block",
        "The line above ends in a colon, so this one needs more indent.",
    ),
    (
        "unexpected indent",
        "This line has more indent than the one above, and should not.",
    ),
    (
        "unindent does not match",
        "This line's indent does not match any line above it.",
    ),
    (
        "tabs",
        "Some lines start with tabs and some with spaces. Use only spaces.",
    ),
    (
        "forgot a comma",
        "A comma is probably missing on this line.",
    ),
    (
        "'=='",
        "One = sets a value, and two == compare. This line has the wrong one.",
    ),
    (
        "outside function",
        "This line has slipped out of its function. Look at its indent.",
    ),
    (
        "loop",
        "This line has slipped out of its loop. Look at its indent.",
    ),
    (
        "global declaration",
        "The global line must come before the name is used in the function.",
    ),
    (
        "invalid character",
        "This line has a character that Python cannot read, such as a curly quote.",
    ),
    (
        "Missing parentheses",
        "What this line prints must be inside round brackets.",
    ),
];

/// An exception's class, a piece of its message, and what they mean. The first that fits is used.
const CRASHES: [(&str, &str, &str); 24] = [
    (
        "AttributeError",
        "'NoneType'",
        "Something here is None, which means nothing at all. Does a function forget to return?",
    ),
    (
        "TypeError",
        "'NoneType'",
        "Something here is None, which means nothing at all. Does a function forget to return?",
    ),
    (
        "TypeError",
        "required positional",
        "This call gives the function too few things in its brackets.",
    ),
    (
        "TypeError",
        "were given",
        "This call gives the function more things than its def line takes.",
    ),
    (
        "TypeError",
        "was given",
        "This call gives the function more things than its def line takes.",
    ),
    (
        "TypeError",
        "concatenate str",
        "This line joins text to a number. Put the number inside str().",
    ),
    (
        "TypeError",
        "'tuple' object is not callable",
        "A comma is missing between two pairs of brackets.",
    ),
    (
        "TypeError",
        "or slices, not tuple",
        "A comma is missing between two pairs of brackets.",
    ),
    (
        "TypeError",
        "not callable",
        "This line puts round brackets after something that is not a function.",
    ),
    (
        "TypeError",
        "not subscriptable",
        "This line puts square brackets after something that is not a list.",
    ),
    (
        "TypeError",
        "not iterable",
        "This line goes through something that is not a list.",
    ),
    (
        "TypeError",
        "",
        "This line mixes two kinds of thing that do not go together.",
    ),
    (
        "IndexError",
        "",
        "This line asks a list for an item that it does not have. The first is number 0.",
    ),
    (
        "KeyError",
        "No image",
        "There is no picture with this name in the images folder.",
    ),
    (
        "KeyError",
        "No sound",
        "There is no sound with this name in the sounds folder.",
    ),
    (
        "KeyError",
        "",
        "This line looks up something that is not there.",
    ),
    (
        "ValueError",
        "not in list",
        "This line removes something that is not in the list. Was it removed already?",
    ),
    (
        "ValueError",
        "to unpack",
        "The number of names on the left does not match the number of values.",
    ),
    (
        "ValueError",
        "",
        "This line is given a value that it cannot use.",
    ),
    (
        "ZeroDivisionError",
        "",
        "This line divides by zero, which has no answer.",
    ),
    (
        "RecursionError",
        "",
        "A function keeps calling itself, and never stops.",
    ),
    (
        "ModuleNotFoundError",
        "",
        "Python cannot find this file or library. Check its spelling, and that it is in the folder.",
    ),
    (
        "FileNotFoundError",
        "",
        "The file that this line opens is not in the folder.",
    ),
    (
        "InvalidParameter",
        "",
        "Pygame Zero gives this function its values by name, and does not know this name.",
    ),
];

/// `source` is the text of the fault's file. It leaves out "did you mean", which is `Fault::suggestion`.
pub fn plain_words(fault: &Fault, source: &str) -> String {
    if let Some(words) = library_calls::misuse(fault, source) {
        return words;
    }
    let says = |piece: &str| fault.message.contains(piece);
    match (&fault.kind, fault.class.as_str(), &fault.missing) {
        (FaultKind::Unsupported, ..) => {
            "This is a gap in platlab, not a slip of yours. The program may be fine.".into()
        }
        (FaultKind::Limit(Limit::Steps), ..) => {
            "The game goes round and round here, and never gets to draw the next frame.".into()
        }
        (FaultKind::Limit(_), ..) => {
            "This line does far more than a game can do in one frame.".into()
        }
        (FaultKind::Syntax, ..) => {
            let known = SYNTAX.iter().find(|(piece, _)| says(piece));
            known
                .map_or(
                    "Python cannot read this line. Look for a missing or an extra symbol.",
                    |(_, words)| words,
                )
                .into()
        }
        (_, "UnboundLocalError", _) => {
            let name = fault.message.split('\'').nth(1).unwrap_or("a variable");
            format!(
                "This function changes {name}, so Python thinks that it has its own, with no value yet. Is a global line missing?"
            )
        }
        (_, "NameError", Some(name)) if name == "screen" => "Only the functions of the main file have screen. Hand it to a function of another file, as in show(screen).".into(),
        (_, "NameError", Some(name)) => format!(
            "Nothing is called {name} yet. Check its spelling, and that it is set before this line runs."
        ),
        (_, "AttributeError", Some(name)) if !says("'NoneType'") => {
            format!(
                "The thing before the dot has no {name}. Check its spelling, and that it is set before this line runs."
            )
        }
        (_, class, _) => {
            let known = CRASHES
                .iter()
                .find(|(known, piece, _)| *known == class && says(piece));
            known
                .map_or("Python cannot do what this line asks.", |(_, _, words)| {
                    words
                })
                .into()
        }
    }
}

/// The same as a first hint, which does not speak of a line.
pub fn gist(fault: &Fault, source: &str) -> String {
    let words = plain_words(fault, source);
    let first = words
        .split_inclusive(". ")
        .next()
        .unwrap_or_default()
        .trim_end();
    generalised(first)
}

pub fn generalised(first: &str) -> String {
    let general = [
        ("This line", "One line"),
        ("this line", "one line"),
        ("This call", "One call"),
        ("This function", "One function"),
        (" here", ""),
    ];
    (general.iter()).fold(first.into(), |words: String, (own, any)| {
        words.replace(own, any)
    })
}
