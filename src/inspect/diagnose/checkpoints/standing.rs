//! Stage 06: he lands and stands, and drops off the end of a ledge.

use crate::diagnose::lab::area::{Area, Way};
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::lab::{Lab, SLACK};
use crate::diagnose::verdict::{Tried, Verdict, all_of, first_sure, not_sure, sure};

/// Two heights, so that he meets the tile at different depths.
const DROPS: [f64; 2] = [38.0, 50.0];
const FRAMES_STOOD: usize = 24;
/// Long enough for a speed that is never reset to pile up.
const FRAMES_WAITED: usize = 36;
/// Whole-number boxes jiggle by a pixel.
const JIGGLE: f64 = 1.5;

pub fn lands(lab: &Lab) -> Verdict {
    let cast = lab.cast();
    let by_himself = std::iter::once_with(|| {
        let ledge = sure(lab.ledge_below_start())?;
        sure((ledge.shared_width(lab.body()) > 0.75 * lab.body().width).then_some(()))?;
        land_on(lab, lab.trial(), ledge)
    });
    // The first and the last tiles, in case a loop stops early.
    let mut places = lab.footholds(DROPS[1] + 4.0);
    let order = |place: &Area| {
        cast.tiles
            .iter()
            .position(|tile| tile.area.x() == place.x() && tile.area.top == place.bottom())
    };
    places.sort_by_key(order);
    let from_each_end = [
        places.iter().take(3).collect::<Vec<_>>(),
        places.iter().rev().take(3).collect(),
    ];
    let dropped = from_each_end
        .into_iter()
        .zip(DROPS)
        .map(|(places, height)| {
            first_sure(places.into_iter().map(|place| {
                let ledge = sure(cast.ledge_under(*place, 1.0))?;
                land_on(
                    lab,
                    lab.trial_at(place.with_bottom(ledge.top - height))?,
                    ledge,
                )
            }))
        });
    all_of(by_himself.chain(dropped))
}

fn land_on(lab: &Lab, mut trial: Trial, ledge: Area) -> Verdict {
    let mut speed = 0.0;
    let mut has_slowed = false;
    let mut depths = Vec::new();
    let mut deepest = trial.clone();
    for _ in 0..400 {
        let step = trial.play(&[])?;
        let depth = trial.player.bottom() - ledge.top;
        if step.across.abs() > JIGGLE {
            return trial.broken("thrown", step.across);
        }
        if trial.player.top > ledge.bottom() || trial.player.top > lab.cast().window.bottom() {
            return if has_slowed {
                trial.broken("sinks", depth)
            } else {
                trial.absent("through")
            };
        }
        // Where the tile is at the window's foot, the pit takes him before he is wholly past it.
        if step.down < -2.0 * lab.body().height {
            return if speed > 0.0 && !has_slowed && !depths.is_empty() {
                trial.absent("through")
            } else {
                trial.broken("thrown", step.down)
            };
        }
        has_slowed |= step.down < speed - 1.01;
        speed = step.down;
        if has_slowed || depth > -1.0 {
            depths.push(depth);
        }
        if trial.player.bottom() > deepest.player.bottom() && depth > 0.0 {
            deepest = trial.clone();
        }
        if depths.len() >= FRAMES_STOOD && (has_slowed || speed.abs() <= JIGGLE) {
            return judge_rest(lab, &trial, &depths, &deepest);
        }
    }
    not_sure()
}

/// `depths` are those of his feet under the tile's top, in each frame since he met it.
fn judge_rest(lab: &Lab, trial: &Trial, depths: &[f64], deepest: &Trial) -> Verdict {
    let late = &depths[depths.len() - FRAMES_STOOD / 2..];
    let rest = late[late.len() - 1];
    let spread = late
        .iter()
        .map(|depth| (depth - rest).abs())
        .fold(0.0, f64::max);
    let dip = depths.iter().map(|depth| depth - rest).fold(0.0, f64::max);
    let is_going_down = late.is_sorted() && late[0] < rest;
    match rest {
        _ if spread > JIGGLE && is_going_down && rest > 0.0 => trial.broken("sinks", rest),
        _ if spread > JIGGLE && !(is_going_down && rest > -SLACK) => {
            trial.broken("bounces", spread)
        }
        _ if rest.abs() > SLACK && lab.is_indirect() && rest.abs() < lab.body().height / 3.0 => {
            not_sure()
        }
        _ if rest > SLACK => trial.broken("sunk", rest),
        _ if rest < -SLACK => trial.broken("hovers", rest),
        _ if dip > JIGGLE + 1.0 && dip > rest.abs() + lab.acceleration() => {
            deepest.broken("dips", dip + rest)
        }
        _ => trial.pass(),
    }
}

pub fn drops_off_a_ledge(lab: &Lab) -> Verdict {
    let mut overhangs = Vec::new();
    let tries = Way::BOTH.into_iter().map(|way| {
        let pace = lab.pace(way)?;
        let (trial, overhang) = first_sure(near_an_end(lab, way).map(|start| {
            let (trial, ledge) = start?;
            walk_off(lab, trial, ledge, way, pace)
        }))?;
        overhangs.push(overhang);
        match overhangs[..] {
            [right, left] if (right - left).abs() > 2.0 * pace + 2.0 => {
                trial.broken("lopsided", right - left)
            }
            _ => trial.pass(),
        }
    });
    all_of(tries)
}

/// Trials in which he stands a short walk from an end with nothing past it.
fn near_an_end(lab: &Lab, way: Way) -> impl Iterator<Item = Tried<(Trial, Area)>> {
    let body = lab.body();
    let is_open = move |ledge: &Area, from: Area| {
        let past = body
            .with_side(way.opposite(), ledge.side(way))
            .with_bottom(ledge.top);
        let path = from.with_bottom(ledge.top).swept(past.x() - from.x(), 0.0);
        let fall = past.swept(way.sign() * 40.0, 0.0);
        lab.is_in_view(path) && lab.is_in_view(fall) && lab.is_clear(fall.swept(0.0, 30.0))
    };
    let by_himself = lab.landed().ok().and_then(|trial| {
        let ledge = lab.cast().ledge_under(trial.player, SLACK)?;
        let walk = (ledge.side(way) - trial.player.x()) * way.sign();
        ((body.width / 2.0..200.0).contains(&walk) && is_open(&ledge, trial.player))
            .then_some(Ok((trial, ledge)))
    });
    let start_on = move |ledge: &Area| {
        let inset = (ledge.width / 2.0).min(1.5 * body.width);
        body.with_x(ledge.side(way) - way.sign() * inset)
            .with_bottom(ledge.top)
    };
    let mut ledges: Vec<Area> = lab
        .cast()
        .ledges
        .iter()
        .copied()
        .filter(|ledge| is_open(ledge, start_on(ledge)))
        .collect();
    ledges.sort_by_key(|ledge| lab.is_patrolled(start_on(ledge)));
    let placed = ledges
        .into_iter()
        .take(3)
        .map(move |ledge| Ok((lab.standing_at(start_on(&ledge))?, ledge)));
    by_himself.into_iter().chain(placed)
}

/// Also gives how far past the end his centre was when he began to fall.
fn walk_off(lab: &Lab, mut trial: Trial, ledge: Area, way: Way, pace: f64) -> Tried<(Trial, f64)> {
    let key = sure(lab.cast().key(way))?;
    trial.play_for(FRAMES_WAITED, &[])?;
    let feet = trial.player.bottom();
    let overhang = |trial: &Trial| (trial.player.x() - ledge.side(way)) * way.sign();
    let mut left_at = overhang(&trial);
    let mut first_drop = 0.0;
    let mut frames_stuck = 0;
    for _ in 0..400 {
        let step = trial.play(&[key])?;
        frames_stuck = if step.across * way.sign() > 0.0 {
            0
        } else {
            frames_stuck + 1
        };
        if step.across.abs() > 3.0 * pace + 10.0 || step.down < -SLACK {
            return trial.broken("thrown", step.across.hypot(step.down));
        }
        if frames_stuck > 8 {
            return trial.broken("stuck", 0.0);
        }
        if step.down <= 0.0 {
            (left_at, first_drop) = (overhang(&trial), 0.0);
        } else if first_drop == 0.0 {
            first_drop = step.down;
        }
        if left_at > lab.body().width + 12.0 * pace {
            return trial.broken("on-air", left_at);
        }
        match trial.player.bottom() - feet {
            ..8.0 => {}
            _ if first_drop > lab.gentle_drop() => return trial.broken("plummets", first_drop),
            _ if left_at < -2.0 * pace - 4.0 => return trial.broken("too-soon", left_at),
            _ => return Ok((trial, left_at)),
        }
    }
    not_sure()
}
