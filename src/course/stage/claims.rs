//! The numbers in a lesson's words. `{vy@30=18}` shows what the core gives, and claims that it is 18.

use std::str::FromStr;

use super::program_claims::lone_equals;
use crate::level::tunnel;
use crate::sim::{Knob, Platformer, Rect, Series, limits};
use crate::timeline::{Event, Run, compare};
use base::names;
use base::numbers;
use base::prose;

/// The longest demonstration: half a minute.
pub const MOST_DEMO_FRAMES: usize = 1800;

/// A frame: `40`, `landed` or `landed-1`. In a program it may be the first in which some Python is true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct When {
    event: Option<Event>,
    offset: isize,
    condition: Option<Series>,
}

impl FromStr for When {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, offset) = text.split_at(
            text.find(|c: char| !c.is_alphabetic())
                .unwrap_or(text.len()),
        );
        let event = if name.is_empty() {
            None
        } else {
            Some(names::named("event", name)?)
        };
        let offset = if offset.is_empty() {
            Ok(0)
        } else {
            offset.replace(' ', "").parse()
        };
        let wrong = |_| {
            format!(
                "\"{}\" is not a frame. Write it like 40, landed or landed+10.",
                prose::excerpt(text)
            )
        };
        Ok(Self {
            event,
            offset: offset.map_err(wrong)?,
            condition: None,
        })
    }
}

impl When {
    pub(super) fn read(text: &str, is_program: bool) -> Result<Self, String> {
        let is_a_programs = |when: &Self| {
            when.event.is_none_or(|event| {
                (Event::Printed | Event::Sounded | Event::Failed).contains(event)
            })
        };
        match text.parse() {
            parsed if !is_program || parsed.as_ref().is_ok_and(is_a_programs) => parsed,
            _ if lone_equals(text).is_some() => Err(format!(
                "\"{}\" sets a value. To compare, write ==.",
                prose::excerpt(text)
            )),
            _ => Ok(Self {
                condition: Some(Series::at_path(&format!("bool({text})"))),
                ..Self::default()
            }),
        }
    }

    pub(super) fn is_a_condition(self) -> bool {
        self.condition.is_some()
    }

    /// The frame that it stands for, if the run's last is the one that it waits for.
    pub(super) fn found_at_the_end_of(self, run: &Run) -> Option<usize> {
        let has_event = self
            .event
            .is_some_and(|event| run.events_at(run.last_frame()).contains(event));
        let is_true = self
            .condition
            .is_some_and(|condition| run.furthest().value(condition) == Some(1.0));
        (has_event || is_true).then(|| run.last_frame().saturating_add_signed(self.offset.max(0)))
    }

    /// None if it goes by an event or a condition.
    pub(super) fn number(self) -> Option<usize> {
        self.offset
            .try_into()
            .ok()
            .filter(|_| self.event.is_none() && self.condition.is_none())
    }

    pub fn frame(self, run: &Run) -> Result<usize, String> {
        if let Some(condition) = self.condition {
            return super::program_claims::first_true(run, condition);
        }
        let first = |event: Event| {
            let never =
                || format!("\"{event}\" never happens in this run. Change the keys or the setup.");
            run.find(0..=run.last_frame(), event.into())
                .ok_or_else(never)
        };
        let frame = self
            .event
            .map_or(Ok(0), first)?
            .checked_add_signed(self.offset);
        let inside = frame.filter(|&frame| frame <= run.last_frame());
        inside.ok_or(format!(
            "That frame is outside the demonstration. Use one from 0 to {}.",
            run.last_frame()
        ))
    }
}

pub struct Evidence {
    pub run: Run,
    pub other: Option<Run>,
    /// The frame at which the demonstration stops.
    pub end: usize,
}

impl Evidence {
    /// A term, or two with ` - ` or ` + ` between them.
    pub fn value(&self, expression: &str) -> Result<f64, String> {
        if self.is_plain_python(expression) {
            return self.term(expression.trim());
        }
        match (expression.split_once(" - "), expression.split_once(" + ")) {
            (Some((left, right)), _) => Ok(self.term(left.trim())? - self.term(right.trim())?),
            (_, Some((left, right))) => Ok(self.term(left.trim())? + self.term(right.trim())?),
            _ => self.term(expression.trim()),
        }
    }

    fn other(&self) -> Result<&Run, String> {
        self.other
            .as_ref()
            .ok_or("This needs a second run. Add versus = { … } to the step.".into())
    }

    fn term(&self, text: &str) -> Result<f64, String> {
        let (run, text) = match text.strip_prefix("other.") {
            Some(rest) => (self.other()?, rest),
            None => (&self.run, text),
        };
        if run.start().scene().program().is_some() && text != "difference" {
            return self.program_term(run, text);
        }
        let series = |name| names::pick("value", name, Series::all(limits::MONSTERS));
        let missing =
            || format!("\"{text}\" has no value in this run. Check the skeleton's number.");
        let setup = run.start().setup().unwrap_or_default();
        let tuning = setup.tuning;
        if let Some((summary, name)) = text.split_once(':') {
            let summary = names::pick("summary", summary, ["count", "min", "max", "span"])?;
            if summary == "count" {
                let event: Event = names::named("event", name)?;
                return Ok((0..=self.end)
                    .filter(|&frame| run.events_at(frame).contains(event))
                    .count() as f64);
            }
            let series = series(name)?;
            let mut values = Vec::new();
            run.walk(0..=self.end, |_, game| values.extend(game.value(series)));
            let extreme =
                |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).ok_or_else(missing);
            return match summary {
                "min" => extreme(f64::min),
                "max" => extreme(f64::max),
                _ => Ok(extreme(f64::max)? - extreme(f64::min)?),
            };
        }
        if let Some((name, when)) = text.split_once('@') {
            return run
                .game_at(when.parse::<When>()?.frame(run)?)
                .value(series(name)?)
                .ok_or_else(missing);
        }
        match text {
            "buried" => {
                let game = Platformer::new(&setup);
                let is_buried = |body: &Rect| game.tiles().iter().any(|tile| tile.overlaps(body));
                Ok(game.monsters.iter().filter(|m| is_buried(&m.body)).count() as f64)
            }
            "falls" | "turns" => {
                let game = run.game_at(self.end);
                let tally = game.scene().platformer().ok_or_else(missing)?.tally;
                Ok(if text == "falls" {
                    tally.falls
                } else {
                    tally.turns
                }
                .into())
            }
            "tunnel_step" => Ok(setup.tunnel_step()),
            "tunnel_percent" => Ok((100.0 * tunnel::share_of_drops(&setup)).round()),
            "jump_formula" => Ok(tuning.jump_speed.powi(2) / (2.0 * tuning.gravity)),
            "difference" => {
                let found = compare::first_unequal_frame(&self.run, self.other()?, self.end);
                Ok(found.map_or(-1.0, |frame| frame as f64))
            }
            _ => {
                if let Ok(number) = text.parse() {
                    Ok(number)
                } else if let Some(figure) = setup.teaching.model().figure(text) {
                    Ok(figure as f64)
                } else if let Ok(knob) = names::named::<Knob>("constant", text) {
                    Ok(tuning.get(knob))
                } else if let Ok(when) = text.parse::<When>() {
                    Ok(when.frame(run)? as f64)
                } else {
                    run.game_at(self.end)
                        .value(series(text)?)
                        .ok_or_else(missing)
                }
            }
        }
    }

    /// Whether a claim such as `y@60 > 600` is true. `=` compares as displayed.
    pub fn holds(&self, claim: &str) -> Result<bool, String> {
        let wrong = || {
            format!(
                "\"{}\" has no <, > or =. Write it like \"y@60 > 600\".",
                prose::excerpt(claim)
            )
        };
        if self.is_plain_python(claim) && lone_equals(claim).is_none() {
            return Ok(self.term(&format!("bool({claim})"))? == 1.0);
        }
        let at = claim.find(['<', '>', '=']).ok_or_else(wrong)?;
        let sign = &claim[at..=at + usize::from(claim[at + 1..].starts_with('='))];
        let left = self.value(&claim[..at])?;
        let right = self.value(&claim[at + sign.len()..])?;
        Ok(match sign {
            "<=" => left <= right,
            ">=" => left >= right,
            "<" => left < right,
            ">" => left > right,
            _ => numbers::tidy(left) == numbers::tidy(right),
        })
    }

    pub fn verify(&self, claim: &str) -> Result<(), String> {
        if self.holds(claim)? {
            return Ok(());
        }
        let found = self
            .shown(claim.split(['<', '>', '=', '!']).next().unwrap_or_default())
            .unwrap_or("False".into());
        Err(format!(
            "\"{claim}\" is not true: the game gives {found}. Change the claim or the setup."
        ))
    }

    fn shown(&self, expression: &str) -> Result<String, String> {
        match expression.strip_prefix('!') {
            Some(expression) => self.value(expression).map(numbers::exact),
            None => self
                .value(expression)
                .map(numbers::tidy)
                .or_else(|cause| self.program_text(expression).ok_or(cause)),
        }
    }

    /// The text with each `{…}` replaced by its number. `{!…}` shows every digit.
    pub fn fill(&self, text: &str) -> Result<String, String> {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (inside, after) = part
                .split_once('}')
                .ok_or("A { has no closing }. Add one.")?;
            let (expression, claimed) = lone_equals(inside).map_or((inside, None), |at| {
                (&inside[..at], Some(inside[at + 1..].trim()))
            });
            let shown = self.shown(expression)?;
            if claimed.is_some_and(|claimed| claimed != shown) {
                return Err(format!(
                    "{{{inside}}} is not true: the game gives {shown}. Change the number or the setup."
                ));
            }
            filled += &(shown + after);
        }
        Ok(filled)
    }
}
