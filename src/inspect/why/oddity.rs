//! Makes sure of a sighting, by finding the line that did it in a trace of its frame.

use super::lookout::{Sighting, Sign};
use crate::debugger::{Compared, Fact, Ran, Seen, TestShape, Trace, path};
use crate::lab::{Experiment, Meter};
use crate::search::{Place, Recording, SIDES};
use pgzero::{Program, box_of};
use python::{Target, Value, tokens};

#[derive(Clone, Debug, PartialEq)]
pub struct Oddity {
    pub slip: &'static str,
    /// What can be seen. It names no line.
    pub what: String,
    pub place: Place,
    /// Its line may only be where another slip shows.
    pub may_be_an_effect: bool,
    pub run: Experiment,
}

pub struct Confirming {
    sighting: Sighting,
    recording: Recording,
}

/// A write that is worked out from what it replaces, with the old number and the new.
fn adjustments(trace: &Trace) -> impl Iterator<Item = (&Ran, &Fact, f64, f64)> {
    let writes = trace
        .runs
        .iter()
        .flat_map(|ran| ran.writes.iter().map(move |it| (ran, it)));
    writes.filter_map(|(ran, write)| {
        let old = ran.reads.iter().find(|read| read.target == write.target)?;
        Some((
            ran,
            write,
            old.seen.value.as_number()?,
            write.seen.value.as_number()?,
        ))
    })
}

impl Confirming {
    /// `run` is the one in which it was sighted.
    pub fn new(
        program: &Program,
        run: &Experiment,
        sighting: Sighting,
        meter: &Meter,
    ) -> Option<Self> {
        let recording = Recording::new(program, run.clone().until(sighting.frame), meter).ok()?;
        Some(Self {
            sighting,
            recording,
        })
    }

    /// Plays a frame, and says whether there are more.
    pub fn advance(&mut self) -> bool {
        self.recording.play_on()
    }

    pub fn finish(mut self) -> Option<Oddity> {
        let Sighting { sign, thing, frame } = self.sighting;
        [frame.saturating_sub(1), frame]
            .into_iter()
            .for_each(|it| self.recording.trace(it));
        let (recording, game) = (&self.recording, &self.recording.game);
        let (trace, machine) = (recording.traces.get(&frame)?, game.machine());
        let thing = thing.map(Value::Ref).filter(|&it| machine.holds(it));
        let name = thing
            .and_then(|it| path::to(game, it))
            .unwrap_or("Something".into());
        let moves_along = |write: &Fact, axis: usize| match write.target {
            Target::Attribute(owner, side) => {
                Some(owner) == thing && SIDES[axis].contains(&machine.name_text(side))
            }
            _ => false,
        };
        let (ran, slip, what, why) = match sign {
            Sign::Shivers => {
                let turns = |trace| adjustments(trace).filter(|it| it.2 == -it.3 && it.2 != 0.0);
                let before = Vec::from_iter(
                    turns(recording.traces.get(&(frame - 1))?).map(|it| it.1.target),
                );
                let (ran, write, ..) = turns(trace).find(|it| before.contains(&it.1.target))?;
                let why = format!(
                    "turns {} round in every frame, so it never gets away.",
                    write.label
                );
                (
                    ran,
                    "shivers",
                    format!("{name} gets stuck, and shivers."),
                    why,
                )
            }
            Sign::Leaps => {
                let (ran, write, old, new) =
                    adjustments(trace).find(|it| moves_along(it.1, 1) && it.2 - it.3 > 50.0)?;
                let why = format!(
                    "changes {} by {:.0} all at once. A jump changes a speed instead.",
                    write.label,
                    old - new
                );
                (
                    ran,
                    "leaps",
                    format!("{name} leaps up in a single frame, and then falls."),
                    why,
                )
            }
            Sign::Leaves(axis, is_forward) => {
                let outward = |it: &(&Ran, &Fact, f64, f64)| {
                    if is_forward { it.3 - it.2 } else { it.2 - it.3 }
                };
                let own = adjustments(trace).filter(|it| moves_along(it.1, axis));
                let (ran, write, ..) = own.max_by(|a, b| outward(a).total_cmp(&outward(b)))?;
                let window = game.window().size().map(f64::from)[axis];
                let (border, own) = (
                    if is_forward { 0.0 } else { window },
                    write.seen.value.as_number()?,
                );
                let is_about = |sides: [&Seen; 2]| {
                    let [at, limit] = sides.map(|it| it.value.as_number().unwrap_or(f64::NAN));
                    (at - own).abs() < 100.0 && (limit - border).abs() < 60.0
                };
                let mut tests = trace.compared.iter();
                let is_a_guard = |it: &Compared| {
                    let has_a_limit = it
                        .code
                        .split(it.symbol)
                        .any(|side| !side.contains(char::is_lowercase));
                    has_a_limit
                        && (is_about([&it.left, &it.right]) || is_about([&it.right, &it.left]))
                };
                tests.any(is_a_guard).then_some(())?;
                let side = [["left", "right"], ["top", "bottom"]][axis][usize::from(is_forward)];
                let what = format!(
                    "{name} leaves by the {side} of the window, and never comes back. It turns at the other side."
                );
                (
                    ran,
                    "leaves",
                    what,
                    format!(
                        "takes {} further out, and nothing brings it back.",
                        write.label
                    ),
                )
            }
            Sign::HitsUnseen => {
                let ran = hit_with_an_effect(trace, box_of(machine, thing?)?)?;
                let why = format!(
                    "still tests {name} for a hit, without asking whether it is in the game."
                );
                (
                    ran,
                    "hits-unseen",
                    format!("{name} is no longer drawn, but can still be hit."),
                    why,
                )
            }
            Sign::Grows(list) => {
                let (list, object) = (machine.name_text(list), thing?.as_ref()?);
                let ran = trace.runs.iter().find(|it| it.changes.contains(&object))?;
                (!recording
                    .sources
                    .files
                    .values()
                    .any(|it| shortens(it, list)))
                .then_some(())?;
                let why =
                    format!("adds to {list} in every frame, and nothing ever takes anything out.");
                (
                    ran,
                    "grows",
                    "A list grows for ever, so the game gets slower and slower.".into(),
                    why,
                )
            }
        };
        let words = format!("Line {} {why}", ran.spot.line);
        Some(Oddity {
            slip,
            what,
            may_be_an_effect: matches!(sign, Sign::Shivers | Sign::Leaves(..)),
            place: Place {
                step: Some(ran.last_step),
                ..Place::at(recording, ran.spot, frame, words)
            },
            run: Experiment {
                subject: thing.filter(|&it| box_of(machine, it).is_some()),
                ..recording.run.clone()
            },
        })
    }
}

/// An `if` that found a hit on this box, and whose block went straight on to change something.
fn hit_with_an_effect(trace: &Trace, ghost: [f64; 4]) -> Option<&Ran> {
    let is_a_point_on_it = |[x, y]: [f64; 2]| {
        (ghost[0]..ghost[0] + ghost[2]).contains(&x) && (ghost[1]..ghost[1] + ghost[3]).contains(&y)
    };
    let mut hits = trace.tests.iter().filter(|test| test.hit);
    hits.find_map(|test| {
        let index = trace.steps.get(*test.steps.start())?.ran;
        let (ran, next) = (&trace.runs[index], trace.runs.get(index + 1..)?);
        let reads_it = ran
            .reads
            .iter()
            .any(|it| it.seen.to_string().starts_with("Actor"));
        let is_its = match test.shape {
            TestShape::Boxes(one, other) => one == ghost || other == ghost,
            TestShape::Point(point) => is_a_point_on_it(point) && reads_it,
        };
        let first = next.iter().find(|it| it.call == ran.call)?;
        let acts = first.outcome.is_none() && !first.is_loop;
        (is_its
            && ran.outcome == Some(true)
            && acts
            && (first.writes.len() + first.changes.len() + first.answers.len()) > 0)
            .then_some(ran)
    })
}

/// Whether some line takes from the list, or starts it afresh in a function.
fn shortens(source: &str, list: &str) -> bool {
    let tokens = tokens::of(source);
    tokens
        .windows(4)
        .any(|four| match [0, 1, 2, 3].map(|it| four[it].text) {
            [_, name, ".", "remove" | "pop" | "clear"]
            | ["del", name, ..]
            | [_, name, "[", ":"] => name == list,
            [_, name, "=", _] => name == list && source[..four[1].start].ends_with([' ', '\t']),
            _ => false,
        })
}
