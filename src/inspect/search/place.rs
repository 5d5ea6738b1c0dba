//! A line to look at, with its frame and a sentence in the program's own names.

use super::recording::Recording;
use super::slice::{Lead, origins};
use crate::debugger::Ran;
use crate::diagnose::plain_words;
use crate::outline::Outline;
use crate::sources::{Sources, Spot};
use base::prose::excerpt;
use python::{Fault, tokens};

const MOST_CAUSES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub frame: u64,
    /// The step of that frame's trace in which the line runs.
    pub step: Option<usize>,
    pub words: String,
    /// What sort of slip it is, if a small edit there makes the wrong thing go. It never gives the edit.
    pub hint: Option<String>,
    /// That edit is one that a person would make, disturbs nothing else, and has no rival.
    pub is_proved: bool,
}

/// What one run of a line did, to follow "Line 7".
fn deed(ran: &Ran, text: &str) -> String {
    let code = tokens::without_comment(text).trim();
    let test = code.split_once(' ').map_or(code, |(_, test)| test);
    let ingredients = ran.ingredients();
    let changing = ingredients
        .iter()
        .filter(|it| it.seen.value.as_ref().is_none());
    let reasons = Vec::from_iter(
        changing
            .take(2)
            .map(|it| format!("{} was {}", it.label, it.seen)),
    );
    let reason = match &reasons[..] {
        [] => String::new(),
        _ => format!(", when {}", reasons.join(" and ")),
    };
    match (ran.outcome, ran.writes.last(), &ran.returned) {
        (Some(holds), ..) => {
            let truth = if holds { "True" } else { "False" };
            format!(
                "found that {} was {truth}",
                excerpt(test.trim_end_matches(':'))
            )
        }
        (.., Some(answer)) => format!("gave back {answer}{reason}"),
        (_, Some(write), _) => match write.was.as_ref().filter(|was| **was != write.seen) {
            Some(was) => format!("changed {} from {was} to {}", write.label, write.seen),
            None => format!("set {} to {}", write.label, write.seen),
        },
        _ => format!("ran {}{reason}", excerpt(code)),
    }
}

impl Place {
    pub fn at(recording: &Recording, spot: Spot, frame: u64, words: String) -> Self {
        let runs = recording.traces.get(&frame).map_or(&[][..], |it| &it.runs);
        Self {
            file: recording.sources.name(spot.file).into(),
            line: spot.line,
            frame,
            step: runs
                .iter()
                .rfind(|it| it.spot == spot)
                .map(|it| it.last_step),
            words,
            hint: None,
            is_proved: false,
        }
    }

    fn of_run(recording: &Recording, frame: u64, run: usize) -> Self {
        let ran = &recording.traces[&frame].runs[run];
        let deed = deed(ran, recording.sources.line(ran.spot));
        let words = match frame {
            0 => format!("Before the game began, line {} {deed}.", ran.spot.line),
            _ => format!("In frame {frame}, line {} {deed}.", ran.spot.line),
        };
        Self {
            step: Some(ran.last_step),
            ..Self::at(recording, ran.spot, frame, words)
        }
    }

    pub fn of(recording: &Recording, lead: &Lead) -> Self {
        let (spot, line) = (lead.spot, lead.spot.line);
        let code = excerpt(tokens::without_comment(recording.sources.line(spot)).trim());
        match (lead.shown_by, lead.first_run) {
            (Some((frame, run)), _) => Self::of_run(recording, frame, run),
            (None, Some(frame)) => {
                let words = format!("In frame {frame}, line {line} first ran {code}.");
                Self::at(recording, spot, frame, words)
            }
            (None, None) => {
                let frame = recording.end();
                let words = format!("By frame {frame}, line {line} had never run: {code}");
                Self::at(recording, spot, frame, words)
            }
        }
    }
}

/// The lines that made what a crash stumbled on, each with a sentence that says so.
fn causes_of_crash(recording: &Recording, fault: &Fault, frame: u64) -> Vec<Place> {
    let crash = fault.trace.last().and_then(|site| {
        let spot = recording.spot(site.module, site.line)?;
        let trace = recording.traces.get(&frame).filter(|it| !it.is_cut)?;
        let starts_it = |ran: &Ran| ran.spot.file == spot.file && ran.spot.line <= spot.line;
        let step = trace
            .steps
            .iter()
            .rfind(|it| match recording.game.fault().is_some() {
                true => starts_it(&trace.runs[it.ran]),
                false => trace.runs[it.ran].spot == spot,
            })?;
        let stumbled_on = recording.sources.text(spot.file).get(site.bytes.clone())?;
        Some((trace.runs[step.ran].spot, step.ran, stumbled_on))
    });
    let Some((spot, run, stumbled_on)) = crash else {
        return Vec::new();
    };
    let mut found = origins(recording, frame, run);
    found.retain(|(read, at, run)| {
        stumbled_on.contains(&read.label) && recording.traces[at].runs[*run].spot != spot
    });
    // A loop only hands on what was made elsewhere, and a number is seldom of the wrong kind.
    found.sort_by_key(|(read, at, run)| {
        let is_a_number = read.seen.value.as_number().is_some();
        (
            recording.traces[at].runs[*run].is_loop,
            is_a_number && fault.class == "TypeError",
        )
    });
    let cause = |(read, at, run): (&crate::debugger::Fact, u64, usize)| {
        let place = Place::of_run(recording, at, run);
        let line = recording
            .sources
            .describe(recording.traces[&at].runs[run].spot);
        let article = if read.seen.to_string().contains(" of ") {
            "a "
        } else {
            ""
        };
        let words = format!(
            "There {} was {article}{}, as {line} left it.",
            read.label, read.seen
        );
        Place { words, ..place }
    };
    found.into_iter().take(MOST_CAUSES).map(cause).collect()
}

/// Where it stopped, and then the causes.
pub fn places_of_fault(recording: &Recording, fault: &Fault, frame: u64) -> Vec<Place> {
    let spot = Spot {
        file: recording.sources.index_of(&fault.file).unwrap_or(0),
        line: fault.line,
    };
    let words = format!(
        "In frame {frame} the game stopped on line {}. {}",
        fault.line,
        plain_words(
            fault,
            recording
                .sources
                .files
                .get(&fault.file)
                .map_or("", String::as_str)
        )
    );
    let crash = Place {
        file: fault.file.clone(),
        ..Place::at(recording, spot, frame, words)
    };
    [vec![crash], causes_of_crash(recording, fault, frame)].concat()
}

/// The first hint, which names functions and no line.
pub fn where_to_look(places: &[Place], sources: &Sources) -> String {
    let function_of = |place: &Place| {
        let text = sources.files.get(&place.file)?;
        let tree = python::parse(text).ok();
        let outline = Outline::of(text, &tree);
        let statement = outline
            .statements
            .iter()
            .rfind(|it| it.line <= place.line)?;
        let function = statement
            .function
            .map_or(statement, |it| &outline.statements[it]);
        Some(format!("in {}()", function.definition()?.name))
    };
    let parts = places
        .iter()
        .map(|it| function_of(it).unwrap_or("at the lines outside your functions".into()));
    let parts = Vec::from_iter(
        indexmap::IndexSet::<_>::from_iter(parts)
            .into_iter()
            .take(2),
    );
    let when = match places.first().map_or(0, |it| it.frame) {
        0 => "before the game begins".into(),
        frame => format!("near frame {frame}"),
    };
    format!(
        "It seems to go wrong {when}. Look {}.",
        parts.join(", and then ")
    )
}
