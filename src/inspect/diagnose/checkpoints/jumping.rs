//! Stage 07: he jumps, from the ground only, and bumps his head.

use crate::diagnose::lab::area::Area;
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::lab::{Lab, SLACK};
use crate::diagnose::verdict::{Tried, Verdict, first_sure, not_sure, sure};
use pgzero::KeyCode;

const HEADROOM: f64 = 70.0;
const LEAST_RISE: f64 = 12.0;
/// Some games jump higher while the key is held.
const HELD: usize = 8;
const LONGEST_JUMP: usize = 400;
/// A double or a triple jump is a fair choice.
const MOST_AIR_JUMPS: usize = 3;

/// The key that lifts him most, the trial in which it did, and how high.
fn take_off(lab: &Lab, standing: &Trial) -> Tried<(KeyCode, Trial, f64)> {
    let mut best = None;
    for &key in lab
        .jump_key
        .get()
        .map_or(&lab.cast().spare_keys[..], std::slice::from_ref)
    {
        let mut trial = standing.clone();
        let mut rise: f64 = 0.0;
        for _ in 0..HELD {
            trial.play(&[key])?;
            rise = rise.max(standing.player.top - trial.player.top);
        }
        if rise >= LEAST_RISE {
            lab.jump_key.get_or_init(|| key);
            return Ok((key, trial, rise));
        }
        if best.as_ref().is_none_or(|(_, _, highest)| rise > *highest) {
            best = Some((key, trial, rise));
        }
    }
    match best {
        Some((_, trial, rise)) if rise > 1.5 => trial.broken("tiny", rise),
        Some((_, trial, _)) => trial.absent("none"),
        None => standing.absent("none"),
    }
}

pub fn jumps(lab: &Lab) -> Verdict {
    first_sure(lab.trials_standing(HEADROOM).map(|standing| {
        let (key, mut trial, _) = take_off(lab, &standing?)?;
        let in_the_air = trial.clone();
        if lab.settle(&mut trial, LONGEST_JUMP).is_err() {
            let is_still_up = trial.player.bottom() < in_the_air.player.bottom();
            return if is_still_up {
                trial.broken("never-lands", 0.0)
            } else {
                not_sure()
            };
        }
        let stood = trial.player.top;
        trial.play_for(3, &[key])?;
        let has_room = lab.is_clear(
            trial
                .player
                .with_top(stood)
                .grown(0.0, -SLACK)
                .swept(0.0, -20.0),
        );
        if has_room && trial.player.top >= stood - 1.0 {
            trial.broken("only-once", 0.0)
        } else {
            trial.pass()
        }
    }))
}

/// A trial in which he has just left the ground.
fn rising(lab: &Lab, standing: Tried<Trial>) -> Tried<(KeyCode, Trial)> {
    let mut trial = standing?;
    let key = match lab.jump_key.get() {
        Some(&key) => key,
        None => sure(take_off(lab, &trial).ok())?.0,
    };
    let rise: f64 = trial
        .play_for(2, &[key])?
        .iter()
        .map(|step| -step.down)
        .sum();
    sure((rise > 1.0).then_some((key, trial)))
}

/// Waits until he is falling in the open, taps the key, and says whether he went up.
fn jumps_again(lab: &Lab, trial: &mut Trial, key: KeyCode, frames_falling: usize) -> Tried<bool> {
    let mut fallen = 0;
    for _ in 0..LONGEST_JUMP {
        let speed = trial.play(&[])?.down;
        fallen = if speed > 0.0 { fallen + 1 } else { 0 };
        if fallen >= frames_falling {
            sure(
                lab.is_clear(trial.player.swept(0.0, 4.0 * speed + SLACK))
                    .then_some(()),
            )?;
            return Ok(trial
                .play_for(2, &[key])?
                .iter()
                .any(|step| step.down < -2.0));
        }
    }
    not_sure()
}

pub fn cannot_jump_in_the_air(lab: &Lab) -> Verdict {
    first_sure(lab.trials_standing(HEADROOM).map(|standing| {
        let mut walked_off = standing.clone()?;
        let (key, mut trial) = rising(lab, standing)?;
        trial.play_for(HELD, &[key])?;
        let mut air_jumps = 0;
        while jumps_again(lab, &mut trial, key, 2)? {
            air_jumps += 1;
            if air_jumps > MOST_AIR_JUMPS {
                return trial.broken("again", air_jumps as f64);
            }
        }
        if air_jumps > 0 {
            return trial.pass();
        }
        // A few frames' grace after a ledge is a fair choice too.
        let late_jump = walked_off.put(lab.open_air(4.0, 160.0).unwrap_or(lab.high_up()));
        match late_jump.and_then(|()| jumps_again(lab, &mut walked_off, key, 14)) {
            Ok(true) => walked_off.broken("after-falling", 0.0),
            _ => trial.pass(),
        }
    }))
}

pub fn bumps_his_head(lab: &Lab) -> Verdict {
    let under = |tile: Area| lab.body().with_x(tile.x()).with_top(tile.bottom() + 3.0);
    let tiles = lab.cast().tiles.iter().map(|tile| tile.area);
    let mut ceilings: Vec<Area> = tiles
        .filter(|&tile| lab.is_in_view(under(tile).grown(4.0, 0.0).swept(0.0, 25.0)))
        .collect();
    ceilings.sort_by_key(|&tile| lab.is_patrolled(tile.grown(0.0, lab.body().height)));
    let (key, jumping) = first_sure(
        lab.trials_standing(40.0)
            .map(|standing| rising(lab, standing)),
    )?;
    first_sure(ceilings.into_iter().take(3).map(|tile| {
        let mut trial = jumping.clone();
        trial.put(under(tile))?;
        bump(lab, trial, key, tile)
    }))
}

fn bump(lab: &Lab, mut trial: Trial, key: KeyCode, tile: Area) -> Verdict {
    let longest_hang = 8.0 + 1.5 * (6.0 / lab.acceleration()).sqrt();
    let slack = if lab.is_indirect() {
        lab.body().height / 3.0
    } else {
        SLACK
    };
    let mut frames_hung = 0.0;
    let mut has_reached = false;
    for _ in 0..90 {
        let step = trial.play(&[key])?;
        let gap = trial.player.top - tile.bottom();
        has_reached |= step.down <= 0.0;
        frames_hung += if gap < 3.0 { 1.0 } else { 0.0 };
        match gap {
            _ if step.across.abs() > 2.0 => return trial.broken("thrown", step.across),
            _ if gap < -slack => return trial.absent("through"),
            _ if frames_hung > longest_hang => return trial.broken("hangs", frames_hung),
            _ if step.down > 2.0 * SLACK + lab.gentle_drop() => {
                return trial.broken("thrown", step.down);
            }
            12.0.. if has_reached => return trial.pass(),
            12.0.. => break,
            _ => {}
        }
    }
    not_sure()
}
