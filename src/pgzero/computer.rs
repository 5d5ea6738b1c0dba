//! The ways in which pupils' computers differ, and what platlab says when a program depends on one.

use super::paint::StandInSizes;
use python::{Machine, tokens};

const RUNS_ON: &str = "The game needs lines that come after pgzrun.go(). Mu runs them, and so does platlab here. \
    Thonny and plain Python do not, so move pgzrun.go() to the end.";
const UNDER_A_TEST: &str = "pgzrun.go() is under a test of __name__. Mu opens the game, and so does platlab. \
    Thonny and plain Python open nothing, so take the test away.";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Computer {
    /// For a program that came without its images. With None, they are chosen to suit it.
    pub sizes: Option<StandInSizes>,
    /// A Rect cuts a fraction that it is given, as Mu's pygame does, and does not round it.
    pub cuts_fractions: bool,
    /// As with plain Python, the lines after `pgzrun.go()` never run, whatever they are.
    pub stops_at_go: bool,
}

/// The text of the main file before and after the top-level line that is running.
fn round_this_line(machine: &Machine) -> Option<(&str, &str)> {
    let site = machine.trace().into_iter().next()?;
    let (_, source) = machine.file_of(site.module)?;
    Some((
        source.get(..site.bytes.start)?,
        source.get(site.bytes.end..)?,
    ))
}

/// At `pgzrun.go()`: a note, if the lines after it define or set something.
pub(crate) fn why_it_runs_on(machine: &Machine) -> Option<&'static str> {
    let after = tokens::of(round_this_line(machine)?.1.trim_start());
    let makes_something = after
        .iter()
        .any(|it| matches!(it.text, "def" | "class" | "="));
    makes_something.then_some(RUNS_ON)
}

/// At `pgzrun.go()`: a note, if plain Python would never have come here.
pub(crate) fn why_it_may_not_start(machine: &Machine) -> Option<&'static str> {
    let before = round_this_line(machine)?.0;
    let is_outermost = |line: &&str| line.starts_with(char::is_alphabetic);
    let header = before
        .lines()
        .rfind(is_outermost)
        .filter(|_| !before.ends_with('\n'))?;
    tokens::words(header)
        .any(|word| word == "__name__")
        .then_some(UNDER_A_TEST)
}
