//! The values that stand beside a line once it has run.

use crate::sim::grid::FLOOR;
use crate::sim::{Detail, Game, Rect, Series, Stmt};
use crate::timeline::Moment;
use crate::words::{counted, tidy};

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

/// The value that a line assigns, with its name in the code.
fn assigned(stmt: Stmt, m: usize) -> Option<(Series, &'static str)> {
    use Stmt::*;
    Some(match stmt {
        ResetVx | GoLeft | GoRight | StopVx => (Series::Vx, "vx"),
        Jump | AddGravity | ResetVy | StopVy => (Series::Vy, "vy"),
        MoveX | EdgeLeft | EdgeRight | StepX => (Series::X, "x"),
        MoveY | StepY => (Series::Y, "y"),
        ResetGround | SetGround | CeilingGround => (Series::OnGround, "on_ground"),
        MonsterMove | OffLeft | OffRight | Wait | SendHome => (Series::MonsterX(m), "m.x"),
        Turn | HomeVx | Chase | Flee | Return | Wander | SetOff => (Series::MonsterVx(m), "m.vx"),
        PitLife | HurtLife | SpikesLife => (Series::Lives, "lives"),
        PowerDown | PowerUp => (Series::Power, "power"),
        Score => (Series::Score, "score"),
        _ => return None,
    })
}

/// A value as Python would name it.
pub fn shown(series: Series, value: f64) -> String {
    match series.mood(value) {
        Some(mood) => mood.to_string(),
        None if series == Series::OnGround => truth(value != 0.0).into(),
        None => tidy(value),
    }
}

pub fn of(moment: &Moment, before: &Game) -> Option<Note> {
    let report = moment.report;
    let stmt = if matches!(report.detail, Detail::Turned(_)) {
        Stmt::Turn
    } else {
        report.stmt
    };
    if let Some((series, name)) = assigned(stmt, report.who.unwrap_or(0)) {
        let (was, is) = (
            shown(series, before.value(series)?),
            shown(series, moment.game.value(series)?),
        );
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
        Detail::Value(value) => (tidy(value), format!("is {}", tidy(value))),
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
            (
                found.into(),
                format!("{found} at ({}, {})", tidy(x), tidy(y)),
            )
        }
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
pub struct Comparison {
    pub code: &'static str,
    pub numbers: String,
    pub holds: bool,
    /// How the boxes miss when it does not hold.
    pub miss: &'static str,
}

pub fn comparisons(a: &Rect, b: &Rect) -> [Comparison; 4] {
    const WORDS: [(&str, &str); 4] = [
        ("a.left < b.right", "too far right"),
        ("a.right > b.left", "too far left"),
        ("a.top < b.bottom", "too low"),
        ("a.bottom > b.top", "too high"),
    ];
    let sides = a.comparisons(b);
    std::array::from_fn(|i| {
        let ((code, miss), (smaller, larger)) = (WORDS[i], sides[i]);
        let (low, high) = (tidy(smaller), tidy(larger));
        let numbers = if code.contains('<') {
            format!("{low} < {high}")
        } else {
            format!("{high} > {low}")
        };
        Comparison {
            code,
            numbers,
            holds: smaller < larger,
            miss,
        }
    })
}
