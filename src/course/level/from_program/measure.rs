//! A program's numbers, taken from how things move and not from what they are called.

use super::cast::{body, put_away};
use super::rig::{JumpKeys, ProgramRig};
use crate::level::field::stands_on;
use crate::level::patrol::{self, Patrol, Walk};
use crate::sim::{FRAMES_PER_SECOND, Tuning, limits};
use pgzero::ZeroGame;
use python::Value;

const MOST_FALL_FRAMES: usize = 600;
const MOST_PATROL_FRAMES: usize = 6000;

/// Without the noise of subtracting two positions.
fn rounded(distance: f64) -> f64 {
    (distance * 1e8).round() / 1e8
}

fn place(game: &mut ZeroGame, player: Value, side: &str, at: f64) {
    game.set_attribute(player, side, Value::Float(at)).ok();
}

/// What cannot be measured, such as a jump that is not written yet, stays as in `usual`.
pub fn tuning(rig: &mut ProgramRig, usual: Tuning) -> Result<(Tuning, Option<JumpKeys>), String> {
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

fn open_air(rig: &ProgramRig) -> ZeroGame {
    let mut game = rig.alone();
    rig.cast
        .tiles
        .iter()
        .for_each(|&tile| put_away(&mut game, tile));
    game
}

fn walk(rig: &mut ProgramRig) -> Result<f64, String> {
    let mut game = open_air(rig);
    let mut speeds = Vec::new();
    for _ in 0..5 {
        place(&mut game, rig.cast.player, "left", 10.0);
        place(&mut game, rig.cast.player, "top", 10.0);
        speeds.push(rounded(rig.step(&mut game, &[rig.cast.right])?.left - 10.0));
    }
    match speeds[1..] {
        [speed, .., last] if speed == last && speed > 0.0 => Ok(speed),
        _ => Err("he does not walk at one speed".into()),
    }
}

/// Gravity and the cap. He is put back at the top after each frame, so the fall never ends.
fn fall(rig: &mut ProgramRig) -> Result<(f64, f64), String> {
    let mut game = open_air(rig);
    let room = f64::from(game.window().size()[1]) / 2.0;
    let mut drops: Vec<f64> = Vec::new();
    let mut cap = limits::TUNING;
    while drops.len() < MOST_FALL_FRAMES && drops.last().is_none_or(|&drop| drop < room) {
        place(&mut game, rig.cast.player, "top", 0.0);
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
fn take_off(rig: &mut ProgramRig) -> Result<Option<(JumpKeys, f64)>, String> {
    let mut standing = rig.alone();
    for _ in 0..=rig.cast.landing {
        rig.step(&mut standing, &[])?;
    }
    let from = body(&standing, rig.cast.player);
    for &tile in &rig.cast.tiles {
        if !stands_on(&from, &body(&standing, tile)) {
            put_away(&mut standing, tile);
        }
    }
    for key in standing.keys_used() {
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

pub fn patrols(rig: &mut ProgramRig) -> Result<Vec<Patrol>, String> {
    let mut game = rig.cast.start.clone();
    let monsters = rig.cast.monsters.clone();
    let mut walks: Vec<_> = monsters
        .iter()
        .map(|&monster| Walk::from(body(&game, monster)))
        .collect();
    for _ in 0..MOST_PATROL_FRAMES {
        if walks.iter().all(Walk::is_enough) {
            break;
        }
        put_away(&mut game, rig.cast.player);
        rig.step(&mut game, &[])?;
        for (walk, &monster) in walks.iter_mut().zip(&monsters) {
            walk.see(body(&game, monster));
        }
    }
    let player_width = body(&game, rig.cast.player).w;
    Ok(patrol::of_walks(&walks, player_width))
}

/// Whether the skeletons change where he is, within a second of landing.
pub fn is_caught_at_once(rig: &mut ProgramRig) -> Result<bool, String> {
    let mut among_them = rig.cast.start.clone();
    let mut alone = rig.alone();
    for _ in 0..rig.cast.landing + FRAMES_PER_SECOND {
        if rig.step(&mut among_them, &[])? != rig.step(&mut alone, &[])? {
            return Ok(true);
        }
    }
    Ok(false)
}
