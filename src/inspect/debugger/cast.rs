//! The paths of the player and of his falling speed. They only decide what is shown first.

use super::path;
use super::play::Play;
use crate::lab::{Lead, Meter, Scene};
use pgzero::{Program, ZeroGame};
use python::Value;

/// No falling speed starts as large as this.
const FASTEST: f64 = 30.0;
const NUDGE: f64 = -7.0;
const MOST_NUMBERS: usize = 16;
/// For the whole search, which is done at every edit.
const MOST_STEPS: u64 = 400_000;

/// Paths, as [`path::follow`] takes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Protagonist {
    pub player: Option<String>,
    pub falling_speed: Option<String>,
}

impl Protagonist {
    pub fn of(start: &Play) -> Self {
        let loaded = Scene::of(
            &Program::alone("", ""),
            start.game().clone(),
            &Meter::default(),
        );
        let found = loaded
            .within(MOST_STEPS)
            .followed_by(&Default::default())
            .and_then(|scene| {
                let lead =
                    Lead::find(&scene, None).filter(|lead| lead.is_steered || lead.falls())?;
                let player = lead.parts[0].path.as_deref()?;
                Some(Self {
                    player: Some(player.into()),
                    falling_speed: falling_speed(&scene, player),
                })
            });
        found.unwrap_or_default()
    }
}

/// The number that lifts him when it is made smaller, and that the game then changes.
fn falling_speed(scene: &Scene, player: &str) -> Option<String> {
    let after = |mut game: ZeroGame| {
        scene.play(&mut game, &[])?;
        Some((path::number(&game, &format!("{player}.top"))?, game))
    };
    let (usual, _) = after(scene.game.clone())?;
    let lifts_him = |number: &str| {
        let (mut game, nudged) = (
            scene.game.clone(),
            path::number(&scene.game, number)? + NUDGE,
        );
        path::set(&mut game, number, Value::from(nudged))?;
        let (top, game) = after(game)?;
        Some(top < usual && path::number(&game, number)? != nudged)
    };
    let holders = indexmap::IndexSet::from([player, path::parent(player), ""]);
    let members = holders
        .into_iter()
        .flat_map(|holder| path::members(&scene.game, holder));
    let is_a_speed = |value: Value| {
        matches!(value, Value::Int(_) | Value::Float(_)) && value.as_number() < Some(FASTEST)
    };
    let numbers = members.filter(|it| is_a_speed(it.seen.value) && !path::is_box_part(&it.label));
    numbers
        .map(|it| it.path)
        .take(MOST_NUMBERS)
        .find(|it| lifts_him(it) == Some(true))
}
