//! How to pick the player up: which of the program's numbers say where he is.

use super::area::Area;
use super::cast::area_of;
use crate::diagnose::experiment::LiftSlot;
use pgzero::{ZeroGame, image_in};
use python::{Object, Value};

/// Tried in turn, since a wall or the floor may push him back.
const NUDGES: [i64; 3] = [-9, 9, -70];
const MOST_CANDIDATES: usize = 24;
const SIDES: [&str; 2] = ["left", "top"];

pub struct Handle {
    /// Across, then down.
    pub slots: [Vec<LiftSlot>; 2],
    /// His picture only follows other numbers, so the box that collides may be another size.
    pub is_indirect: bool,
}

impl Handle {
    /// `play` plays one frame.
    pub fn find(
        base: &ZeroGame,
        player: Value,
        play: impl Fn(&mut ZeroGame) -> bool,
    ) -> Option<Self> {
        let after = |slots: &[LiftSlot], by: i64| {
            let mut game = base.clone();
            slots
                .iter()
                .try_for_each(|slot| slot.shift(&mut game, by))?;
            play(&mut game).then(|| area_of(&game, player))?
        };
        let left_alone = after(&[], 0)?;
        let on_axis = |axis: usize| {
            let along = [Area::x, Area::y][axis];
            let moves_him = |slots: &Vec<LiftSlot>| {
                let follows = |by| {
                    after(slots, by).is_some_and(|area| {
                        (along(area) - along(left_alone) - by as f64).abs() < 4.0
                    })
                };
                NUDGES.into_iter().any(follows)
            };
            let own = LiftSlot::Attribute(player, SIDES[axis].into());
            Some(vec![own.clone()]).filter(moves_him).or_else(|| {
                let near = candidates(base, axis, area_of(base, player)?);
                near.into_iter()
                    .map(|slot| vec![slot, own.clone()])
                    .find(moves_him)
            })
        };
        let slots = [on_axis(0)?, on_axis(1)?];
        Some(Self {
            is_indirect: slots.iter().any(|slots| slots.len() > 1),
            slots,
        })
    }
}

/// The numbers in the program that are near his place on this axis.
fn candidates(game: &ZeroGame, axis: usize, area: Area) -> Vec<LiftSlot> {
    let machine = game.machine();
    let (place, reach) = [(area.x(), area.width), (area.y(), area.height)][axis];
    let is_near = |value: Value| {
        value
            .as_number()
            .is_some_and(|number| (number - place).abs() <= reach)
    };
    let globals = machine
        .variables(game.main())
        .filter(|&(_, value)| is_near(value));
    let mut slots: Vec<LiftSlot> = globals
        .map(|(name, _)| LiftSlot::Global(machine.name_text(name).into()))
        .collect();
    for object in machine.live_objects().into_iter().rev() {
        if image_in(game.machine(), object).is_none()
            && area_of(game, object).is_some_and(|other| other.overlaps(area))
        {
            slots.push(LiftSlot::Attribute(object, SIDES[axis].into()));
        }
        let attributes = machine
            .own_attributes(object)
            .iter()
            .filter(|&&(_, value)| is_near(value));
        slots.extend(
            attributes
                .map(|&(name, _)| LiftSlot::Attribute(object, machine.name_text(name).into())),
        );
        match machine.object(object) {
            Some(Object::List(pair)) if pair.len() == 2 && is_near(pair[axis]) => {
                slots.push(LiftSlot::Item(object, axis.into()))
            }
            Some(Object::Dict(dict)) if dict.len() < 30 => {
                let entries = dict.entries().filter(|&(_, value)| is_near(value));
                slots.extend(entries.map(|(key, _)| LiftSlot::Item(object, key.value)));
            }
            _ => {}
        }
    }
    slots.truncate(MOST_CANDIDATES);
    slots
}
