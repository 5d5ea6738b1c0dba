//! A program's numbers, taken from how things move and not from what they are called.

use super::rig::{JumpKeys, ProgramRig, rect};
use crate::level::field::stands_on;
use crate::level::patrol::{self, Patrol, Walk};
use crate::sim::{FRAMES_PER_SECOND, Tuning, limits};
use inspect::lab::{Area, Trial};

const MOST_FALL_FRAMES: usize = 600;
const MOST_PATROL_FRAMES: usize = 6000;

/// Without the noise of subtracting two positions.
fn rounded(distance: f64) -> f64 {
    (distance * 1e8).round() / 1e8
}

/// What cannot be measured, such as a jump that is not written yet, stays as in `usual`.
pub fn tuning(rig: &ProgramRig, usual: Tuning) -> Result<(Tuning, Option<JumpKeys>), String> {
    let mut tuning = Tuning {
        move_speed: walk(rig)?,
        ..usual
    };
    (tuning.gravity, tuning.max_fall) = fall(rig)?;
    let take_off = take_off(rig)?;
    if let Some((_, first_step)) = take_off {
        tuning.jump_speed = rounded(first_step - tuning.gravity);
    }
    Ok((tuning, take_off.map(|(jump, _)| jump)))
}

fn open_air(rig: &ProgramRig) -> Trial {
    ProgramRig::without(rig.alone(), &rig.cast.solids)
}

fn put(trial: &mut Trial, left: f64, top: f64) -> Result<(), String> {
    let place = Area {
        left,
        top,
        ..trial.player
    };
    trial.put(place).ok_or("he cannot be picked up".into())
}

fn walk(rig: &ProgramRig) -> Result<f64, String> {
    let mut game = open_air(rig);
    let mut speeds = Vec::new();
    for _ in 0..5 {
        put(&mut game, 10.0, 10.0)?;
        speeds.push(rounded(rig.step(&mut game, &[rig.right])?.left - 10.0));
    }
    match speeds[1..] {
        [speed, .., last] if speed == last && speed > 0.0 => Ok(speed),
        _ => Err("he does not walk at one speed".into()),
    }
}

/// Gravity and the cap. He is put back at the top after each frame, so the fall never ends.
fn fall(rig: &ProgramRig) -> Result<(f64, f64), String> {
    let mut game = open_air(rig);
    let room = game.lab.scene.window().height / 2.0;
    let mut drops: Vec<f64> = Vec::new();
    let mut cap = limits::TUNING;
    while drops.len() < MOST_FALL_FRAMES && drops.last().is_none_or(|&drop| drop < room) {
        put(&mut game, rig.start.player.left, 0.0)?;
        let drop = rig.step(&mut game, &[])?.top;
        if drops
            .last()
            .is_some_and(|&last| last > 0.0 && rounded(drop - last) <= 0.0)
        {
            cap = rounded(drop);
            break;
        }
        drops.push(drop);
    }
    match drops[..] {
        [first, second, ..] if second > first => Ok((rounded(second - first), cap)),
        _ => Err("his fall does not speed up".into()),
    }
}

/// The key that lifts him off the ground, and his first step upward.
fn take_off(rig: &ProgramRig) -> Result<Option<(JumpKeys, f64)>, String> {
    let mut standing = rig.alone();
    for _ in 0..=rig.landing {
        rig.step(&mut standing, &[])?;
    }
    let from = rect(standing.player);
    let others = rig
        .cast
        .solids
        .iter()
        .filter(|tile| !stands_on(&from, &rect(tile.area)));
    let standing = ProgramRig::without(standing, others);
    for key in rig.cast.spare_keys.iter().copied() {
        let mut game = standing.clone();
        let mut top = from.top;
        let mut steps = Vec::new();
        for _ in 0..3 {
            let now = rig.step(&mut game, &[key])?.top;
            steps.push(now - std::mem::replace(&mut top, now));
        }
        // A key that puts him back at the start lifts him once, and a jump goes on rising.
        if let Some(delay) = steps
            .windows(2)
            .position(|pair| pair[0] < 0.0 && pair[1] < 0.0)
        {
            return Ok(Some((JumpKeys { key, delay }, steps[delay])));
        }
    }
    Ok(None)
}

pub fn patrols(rig: &ProgramRig) -> Result<Vec<Patrol>, String> {
    let mut game = rig.start.clone();
    let body = |game: &Trial, it| rect(game.area(it).unwrap_or(it.area));
    let monsters = &rig.cast.skeletons;
    let mut walks: Vec<_> = monsters
        .iter()
        .map(|monster| Walk::from(body(&game, monster)))
        .collect();
    for _ in 0..MOST_PATROL_FRAMES {
        if walks.iter().all(Walk::is_enough) {
            break;
        }
        put(&mut game, 0.0, -50_000.0)?;
        rig.step(&mut game, &[])?;
        for (walk, monster) in walks.iter_mut().zip(monsters) {
            walk.see(body(&game, monster));
        }
    }
    let player_width = rig.start.player.width;
    Ok(patrol::of_walks(&walks, player_width))
}

/// Whether the skeletons change where he is, within a second of landing.
pub fn is_caught_at_once(rig: &ProgramRig) -> Result<bool, String> {
    let mut among_them = rig.start.clone();
    let mut alone = rig.alone();
    for _ in 0..rig.landing + FRAMES_PER_SECOND {
        if rig.step(&mut among_them, &[])? != rig.step(&mut alone, &[])? {
            return Ok(true);
        }
    }
    Ok(false)
}
