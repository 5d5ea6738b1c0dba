//! Stage 03: he walks both ways, and stops.

use crate::diagnose::lab::Lab;
use crate::diagnose::lab::area::Way;
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::verdict::{Symptom, Tried, Verdict, all_of, first_sure, sure};

const HELD: usize = 6;
const ROOM: f64 = 70.0;
/// No walk is as fast as this.
const LEAP: f64 = 60.0;

/// Trials with room to walk. If he cannot be picked up, his own start will have to do.
fn trials(lab: &Lab) -> impl Iterator<Item = Tried<Trial>> {
    let has_a_little_room = lab.is_clear(lab.body().grown(10.0, -2.0));
    lab.trials_in_open_air(ROOM, 0.0)
        .chain(has_a_little_room.then(|| Ok(lab.trial())))
}

pub fn walks(lab: &Lab) -> Verdict {
    let mut paces = Vec::new();
    let tries = Way::BOTH.into_iter().map(|way| {
        let (trial, pace) = first_sure(trials(lab).map(|trial| walk(lab, trial?, way)))?;
        paces.push(pace);
        match paces[..] {
            [right, left] if (right - left).abs() > 0.3 => trial.broken("uneven", right - left),
            _ => trial.pass(),
        }
    });
    all_of(tries)
}

/// The symptom for a game in which no walk could be measured, once a repair has shown that to be a slip.
pub fn is_thrown_about(lab: &Lab) -> Symptom {
    let mut trial = lab.trial();
    trial
        .play_for(HELD, lab.cast().key(Way::Right).as_slice())
        .ok();
    trial.symptom("thrown", 0.0)
}

fn walk(lab: &Lab, mut trial: Trial, way: Way) -> Tried<(Trial, f64)> {
    let [still, backwards] = match way {
        Way::Left => ["not-left", "left-goes-right"],
        Way::Right => ["not-right", "right-goes-left"],
    };
    let drift: f64 = trial
        .play_for(2, &[])?
        .iter()
        .map(|step| step.across.abs())
        .sum();
    if drift > 0.0 {
        return trial.broken("drifts", drift);
    }
    let steps = trial.play_for(HELD, lab.cast().key(way).as_slice())?;
    let steps: Vec<f64> = steps.iter().map(|step| step.across * way.sign()).collect();
    let distance: f64 = steps.iter().sum();
    if let Some(leap) = steps.iter().find(|step| step.abs() > LEAP) {
        return trial.broken("leaps", *leap);
    }
    match distance {
        0.0 => trial.absent(still),
        ..0.0 => trial.broken(backwards, distance),
        _ if steps[2..].iter().all(|step| *step == 0.0) => trial.broken("one-step", distance),
        _ => Ok((trial, distance / HELD as f64)),
    }
}

/// Slowing down by friction is a fair choice. Sliding on at full speed is not.
pub fn stops(lab: &Lab) -> Verdict {
    let stop = |trial: Tried<Trial>, way: Way| {
        let mut trial = trial?;
        let pace = trial.play_for(3, &[sure(lab.cast().key(way))?])?[2].across * way.sign();
        sure((pace > 0.0).then_some(()))?;
        let let_go = trial.player.x();
        if trial.play_for(HELD, &[])?[HELD - 1].across * way.sign() < 0.95 * pace {
            return trial.pass();
        }
        let mut longer = trial.clone();
        let is_still_sliding = longer
            .play_for(24, &[])
            .is_ok_and(|steps| steps.iter().all(|step| step.across.abs() < LEAP));
        let shown = if is_still_sliding && !longer.is_disturbed {
            longer
        } else {
            trial
        };
        shown.broken("slides", shown.player.x() - let_go)
    };
    all_of(
        Way::BOTH
            .into_iter()
            .map(|way| first_sure(trials(lab).map(|trial| stop(trial, way)))),
    )
}
