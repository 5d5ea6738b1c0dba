//! Stage 04: he falls faster and faster, up to a cap.

use crate::diagnose::lab::Lab;
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::verdict::{Tried, Verdict, first_sure, is_absent, is_not_sure, not_sure};

const ROOM: f64 = 100.0;
const FRAMES: usize = 12;
/// A Rect holds whole numbers, so under a weak gravity several steps can be equal.
const FLAT_FRAMES: usize = 12;
const NO_CAP: f64 = 150.0;

pub fn speeds_up(lab: &Lab) -> Verdict {
    // At his own start he may be standing on a floor that is only a number.
    let mut tries: Vec<Verdict> = Vec::new();
    for trial in lab.trials_in_open_air(4.0, ROOM) {
        match fall(lab, trial) {
            tried if is_absent(&tried) || is_not_sure(&tried) => tries.push(tried),
            tried => return tried,
        }
    }
    if tries.iter().all(is_not_sure) && lab.is_clear(lab.body().grown(0.0, 4.0)) {
        return fall(lab, Ok(lab.trial()));
    }
    first_sure(tries)
}

fn fall(lab: &Lab, trial: Tried<Trial>) -> Verdict {
    let mut trial = trial?;
    let top = trial.player.top;
    let mut drops = Vec::new();
    while drops.len() < FRAMES && trial.player.top - top + 2.0 * drops.last().unwrap_or(&0.0) < ROOM
    {
        drops.push(trial.play(&[])?.down);
    }
    let first_frame = lab.body().y() - lab.cast().start.y();
    let first = if first_frame > 0.0 {
        first_frame.min(drops[0])
    } else {
        drops[0]
    };
    let last = drops[drops.len() - 1];
    let gain = (last - first) / drops.len() as f64;
    match trial.player.top - top {
        0.0 => trial.absent("floats"),
        distance if distance < 0.0 => trial.broken("rises", distance),
        distance if last <= 0.0 => trial.broken("stops", distance),
        _ if first > 6.0 * gain.max(0.0) + 8.0 => trial.broken("sudden", first),
        _ if gain < 0.005 => trial.broken("steady", last),
        _ => trial.pass(),
    }
}

pub fn levels_off(lab: &Lab) -> Verdict {
    let by_himself = lab.cast().tiles.is_empty().then(|| long_fall(lab.trial()));
    match by_himself {
        Some(tried) if tried.is_ok() || is_absent(&tried) => tried,
        _ => long_fall(lab.trial_at(lab.high_up())?),
    }
}

fn long_fall(mut trial: Trial) -> Verdict {
    let mut speed = 0.0;
    let mut flat = 0;
    for _ in 0..600 {
        let drop = trial.play(&[])?.down;
        match drop {
            _ if drop.abs() > 10.0 * NO_CAP => return not_sure(),
            _ if drop > NO_CAP => return trial.absent("never"),
            _ if drop < speed - 1.5 => return trial.broken("slows", speed),
            _ if drop > 0.0 && (drop - speed).abs() < 1e-3 => flat += 1,
            _ => flat = 0,
        }
        if flat == FLAT_FRAMES {
            return trial.pass();
        }
        speed = drop;
    }
    not_sure()
}
