//! How to pick the player up: which of the program's numbers say where he is.

use std::cmp::Reverse;

use super::area::Area;
use super::census::{Census, Figure};
use super::experiment::LiftSlot;
use super::scene::Scene;
use pgzero::ZeroGame;

/// Tried in turn, since a wall or the floor may push him back.
const NUDGES: [f64; 3] = [-9.0, 9.0, -70.0];
const MOST_CANDIDATES: usize = 24;

#[derive(Clone)]
pub struct Handle {
    /// Across, then down.
    pub slots: [Vec<LiftSlot>; 2],
    /// His picture only follows other numbers, so the box that collides may be another size.
    pub is_indirect: bool,
}

impl Handle {
    /// The first of his parts that stays where it is put, or else the numbers that his picture follows.
    pub fn find<'a>(
        scene: &Scene,
        parts: &'a [Figure],
        area: impl Fn(&ZeroGame, &Figure) -> Option<Area>,
    ) -> Option<(Self, &'a Figure)> {
        let after = |part: &Figure, slots: &[LiftSlot], by: f64| {
            let mut game = scene.game.clone();
            slots.iter().try_for_each(|it| it.shift(&mut game, by))?;
            scene.play(&mut game, &[])?;
            area(&game, part)
        };
        let moves = |part: &Figure, left_alone: Area, axis: usize, slots: &[LiftSlot]| {
            NUDGES.into_iter().any(|by| {
                let moved = after(part, slots, by);
                moved.is_some_and(|moved| (left_alone.step_to(moved)[axis] - by).abs() < 4.0)
            })
        };
        let own = |part: &Figure, axis| Vec::from_iter(LiftSlot::side(part, &scene.game, axis));
        for part in parts.iter().filter(|part| part.value().is_some()) {
            let slots = [0, 1].map(|axis| own(part, axis));
            let left_alone = after(part, &[], 0.0)?;
            if (0..2).all(|axis| moves(part, left_alone, axis, &slots[axis])) {
                let is_indirect = false;
                return Some((Self { slots, is_indirect }, part));
            }
        }
        let (him, census) = (&parts[0], Census::of(&scene.game));
        let left_alone = after(him, &[], 0.0)?;
        let on_axis = |axis: usize| {
            let numbers = numbers_near(&census, him, axis).into_iter();
            let numbers = numbers.map(|path| vec![LiftSlot::Number(path.into())]);
            let sides = Vec::from_iter(parts.iter().flat_map(|part| own(part, axis)));
            (std::iter::once(Vec::new()).chain(numbers))
                .map(|number| [number, sides.clone()].concat())
                .find(|slots| !slots.is_empty() && moves(him, left_alone, axis, slots))
        };
        let (slots, is_indirect) = ([on_axis(0)?, on_axis(1)?], true);
        Some((Self { slots, is_indirect }, him))
    }
}

/// Those that are kept with him come first, and those in lists last.
fn numbers_near(census: &Census, him: &Figure, axis: usize) -> Vec<String> {
    let area = him.area;
    let (place, reach) = [(area.x(), area.width), (area.y(), area.height)][axis];
    let mut paths = census.numbers(|number| (number - place).abs() <= reach);
    let own = him.path.as_deref().unwrap_or_default();
    paths.sort_by_key(|path| {
        let parts = path.split('.').zip(own.split('.'));
        let shared = parts.take_while(|(a, b)| a == b).count();
        (Reverse(shared), path.matches('[').count())
    });
    paths.truncate(MOST_CANDIDATES);
    paths
}
