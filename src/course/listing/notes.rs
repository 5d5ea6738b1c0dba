//! The values that stand beside a line once it has run.

use super::template::target_of;
use crate::sim::grid::FLOOR;
use crate::sim::{Detail, LineReport, Rect, Series, Stmt};
use base::numbers::tidy;
use base::prose::counted;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// What fits beside the line.
    pub short: String,
    pub long: String,
    /// The quantity that the line changed.
    pub about: Option<Series>,
}

pub fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

/// The value that a line changes, going by what its Python assigns to, and the name to show for it.
fn assigned(report: &LineReport) -> Option<(Series, &'static str)> {
    let stmt = match report.detail {
        Detail::Turned(_) => Stmt::Turn,
        _ => report.stmt,
    };
    let (owner, attribute) = target_of(stmt)?.split_once('.')?;
    let m = report.who.unwrap_or(0);
    match (owner, attribute, report.detail) {
        (_, _, Detail::Repaired { .. }) => None,
        ("m", "vx", _) => Some((Series::MonsterVx(m), "m.vx")),
        ("m", "x" | "left" | "right" | "pos" | "midbottom", _) => {
            Some((Series::MonsterX(m), "m.x"))
        }
        ("player", "left" | "right", _) => Some((Series::X, "x")),
        ("player" | "game", name, _) => Some((Series::named(name)?, name)),
        _ => None,
    }
}

/// A value as Python would name it.
pub fn shown(series: Series, value: f64) -> String {
    match series.mood(value) {
        Some(mood) => mood.to_string(),
        None if series == Series::OnGround => truth(value != 0.0).into(),
        None => tidy(value),
    }
}

/// `values` gives a value before and after the line.
pub fn of(report: &LineReport, values: impl Fn(Series) -> Option<(f64, f64)>) -> Option<Note> {
    if let Some((series, name)) = assigned(report) {
        let (before, after) = values(series)?;
        let was = shown(series, before);
        let is = shown(series, after);
        let long = if was == is {
            format!("{name} is still {is}")
        } else {
            format!("{name} was {was}, is {is}")
        };
        return Some(Note {
            short: is,
            long,
            about: Some(series),
        });
    }
    let (short, long) = match report.detail {
        Detail::Test(holds) => (truth(holds).into(), truth(holds).into()),
        Detail::Value(value) => match target_of(report.stmt) {
            // A bare "is" would seem to be about the last name in the line.
            Some(name) => (tidy(value), format!("{name} is {}", tidy(value))),
            None => (tidy(value), format!("is {}", tidy(value))),
        },
        Detail::Scan { misses, hit, .. } => {
            let tries = counted(misses, "time");
            (
                truth(hit.is_some()).into(),
                format!(
                    "False {tries}{}",
                    if hit.is_some() { ", then True" } else { "" }
                ),
            )
        }
        Detail::Repaired { from, to, .. } => {
            let distance = tidy((to.left - from.left).abs() + (to.top - from.top).abs());
            (
                format!("{distance} px"),
                format!("pushed out by {distance} px"),
            )
        }
        Detail::Probe { point: [x, y], hit } => {
            let found = if hit.is_some() { "floor" } else { "no floor" };
            // The line's value is the probe's answer, negated.
            let value = truth(hit.is_none());
            (
                format!("{value}: {found}"),
                format!("{value}: {found} at ({}, {})", tidy(x), tidy(y)),
            )
        }
        Detail::Sensed { sensor, value, .. } if sensor.is_yes_or_no() => (
            truth(value != 0.0).into(),
            format!("is {}", truth(value != 0.0)),
        ),
        Detail::Sensed { value, .. } => (tidy(value), format!("is {}", tidy(value))),
        Detail::Chose(action) => (action.to_string(), format!("is \"{action}\"")),
        Detail::Reached { holds, .. } => (truth(holds?).into(), truth(holds?).into()),
        Detail::Mood { from, to } => (to.to_string(), format!("was {from}, is {to}")),
        Detail::Look {
            row,
            column,
            symbol,
            ..
        } => {
            let found = symbol.map_or("IndexError".into(), |symbol| format!("\"{symbol}\""));
            let verdict = symbol.map_or("Python stops", |symbol| {
                if symbol == FLOOR {
                    "he moves"
                } else {
                    "he stays"
                }
            });
            (
                found.clone(),
                format!("level[{row}][{column}] gives {found}: {verdict}"),
            )
        }
        _ => return None,
    };
    Some(Note {
        short,
        long,
        about: None,
    })
}

/// One of the four comparisons of `overlaps(a, b)`.
pub struct BoxComparison {
    pub code: &'static str,
    pub numbers: String,
    pub holds: bool,
    /// How the boxes miss when it does not hold.
    pub miss: &'static str,
}

pub fn comparisons(a: &Rect, b: &Rect) -> [BoxComparison; 4] {
    const WORDS: [(&str, &str); 4] = [
        ("a.right > b.left", "too far left"),
        ("a.left < b.right", "too far right"),
        ("a.bottom > b.top", "too high"),
        ("a.top < b.bottom", "too low"),
    ];
    let sides = a.comparisons(b);
    std::array::from_fn(|i| {
        let (code, miss) = WORDS[i];
        let (smaller, larger) = sides[i];
        let low = tidy(smaller);
        let high = tidy(larger);
        let numbers = if code.contains('<') {
            format!("{low} < {high}")
        } else {
            format!("{high} > {low}")
        };
        BoxComparison {
            code,
            numbers,
            holds: smaller < larger,
            miss,
        }
    })
}
