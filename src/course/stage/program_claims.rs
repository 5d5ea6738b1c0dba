//! The numbers in the words of a step that plays a program. They are its own Python.

use base::prose::excerpt;

use super::claims::{Evidence, When};
use crate::sim::Series;
use crate::timeline::{Game, Run};

const SUMMARIES: [&str; 4] = ["min:", "max:", "span:", "first:"];

/// The place of the `=` that makes a claim, which is in no comparison and no brackets.
pub(super) fn lone_equals(text: &str) -> Option<usize> {
    let is_lone = |&at: &usize| {
        !text[..at].ends_with(['=', '<', '>', '!'])
            && !text[at + 1..].starts_with('=')
            && !text[at..].contains([')', ']'])
    };
    text.match_indices('=').map(|(at, _)| at).find(is_lone)
}

fn number(game: &dyn Game, python: &str) -> Result<f64, String> {
    let play = game
        .scene()
        .program()
        .ok_or("This needs a program. Add program = \"game.py\".")?;
    let python = python.trim();
    let no_value = |fault: Box<python::Fault>| match play.fault() {
        Some(crash) => format!(
            "The program stops at line {} ({}), so {} has no value.",
            crash.line,
            crash.headline(),
            excerpt(python)
        ),
        None => format!(
            "{} has no value in frame {} ({}). Correct it.",
            excerpt(python),
            play.frame(),
            fault.headline()
        ),
    };
    let (number, text) = play.evaluate(python).map_err(no_value)?;
    number.ok_or(format!(
        "{} is {}, and a number is needed here.",
        excerpt(python),
        excerpt(&text)
    ))
}

pub(super) fn first_true(run: &Run, condition: Series) -> Result<usize, String> {
    let mut found = None;
    run.walk(0..=run.last_frame(), |frame, game| {
        found = found.or_else(|| (game.value(condition) == Some(1.0)).then_some(frame))
    });
    let python = condition.to_string();
    let python = &python["bool(".len()..python.len() - 1];
    let never = || {
        format!(
            "{} never becomes true in this run. Change the keys.",
            excerpt(python)
        )
    };
    found.ok_or_else(|| {
        number(run.furthest(), &condition.to_string())
            .err()
            .map_or_else(never, |cause| {
                cause.replacen(&excerpt(&condition.to_string()), &excerpt(python), 1)
            })
    })
}

/// An error says why it has a value in no frame.
pub(super) fn values(run: &Run, end: usize, python: &str) -> Result<Vec<f64>, String> {
    let (series, mut values) = (Series::at_path(python.trim()), Vec::new());
    run.walk(0..=end, |_, game| values.extend(game.value(series)));
    match values.is_empty() {
        true => Ok(vec![number(&*run.game_at(end), python)?]),
        false => Ok(values),
    }
}

impl Evidence {
    /// It has none of the words that only a stage file knows.
    pub(super) fn is_plain_python(&self, text: &str) -> bool {
        self.run.start().scene().program().is_some()
            && !["@", "other.", "difference"]
                .iter()
                .chain(&SUMMARIES)
                .any(|sign| text.contains(sign))
    }

    pub(super) fn program_term(&self, run: &Run, text: &str) -> Result<f64, String> {
        let end = self.end.min(run.last_frame());
        let extreme = |python, pick: fn(f64, f64) -> f64| {
            Ok::<_, String>(
                values(run, end, python)?
                    .into_iter()
                    .reduce(pick)
                    .unwrap_or_default(),
            )
        };
        match (
            SUMMARIES
                .iter()
                .find_map(|&sign| Some((sign, text.strip_prefix(sign)?))),
            text.rsplit_once('@'),
        ) {
            (Some(("min:", python)), _) => extreme(python, f64::min),
            (Some(("max:", python)), _) => extreme(python, f64::max),
            (Some(("span:", python)), _) => {
                Ok(extreme(python, f64::max)? - extreme(python, f64::min)?)
            }
            (Some((_, python)), _) => Ok(When::read(python, true)?.frame(run)? as f64),
            (None, Some((python, when))) => number(
                &*run.game_at(When::read(when.trim(), true)?.frame(run)?),
                python,
            ),
            (None, None) => number(&*run.game_at(end), text)
                .or_else(|cause| (text == "frame").then_some(end as f64).ok_or(cause)),
        }
    }

    /// A value that is not a number.
    pub(super) fn program_text(&self, python: &str) -> Option<String> {
        let game = self.run.game_at(self.end);
        Some(game.scene().program()?.evaluate(python).ok()?.1)
    }
}
