//! The module `roles`: who is who in the game that is being checked.

use super::boxes;
use super::library::{charged, lab, part, variable};
use crate::lab::{Figure, Lab};
use python::{Builtin, Machine, Native, Outcome, Value};

impl Native for Figure {}

pub fn figure(machine: &Machine, value: Value) -> Outcome<Figure> {
    part(machine, value, "Thing").cloned()
}

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("is_clear", 1..=1, |machine, args| {
        let (lab, room) = (lab(machine)?, boxes::area(machine, args[0])?);
        machine.spend(
            lab.cast
                .as_ref()
                .map_or(0, |it| it.ledges.len() + it.hazards.len())
                / 4,
        )?;
        Ok(lab.cast.iter().all(|cast| cast.is_clear(room)).into())
    }),
    Builtin::function("is_clear_of_ledges", 1..=1, |machine, args| {
        let (lab, room) = (lab(machine)?, boxes::area(machine, args[0])?);
        let mut ledges = lab.cast.iter().flat_map(|cast| &cast.ledges);
        Ok((!ledges.any(|ledge| ledge.overlaps(room))).into())
    }),
    Builtin::function("ledge_under", 2..=2, |machine, args| {
        let (lab, area) = (lab(machine)?, boxes::area(machine, args[0])?);
        let slack = machine.float(args[1])?;
        let ledge = lab.cast.as_ref().and_then(|it| it.ledge_under(area, slack));
        boxes::new_or_none(machine, ledge)
    }),
    Builtin::function("has_camera", 0..=0, |machine, _| {
        charged(machine, |machine| Ok(lab(machine)?.has_camera().into()))
    }),
    Builtin::function("count_lost", 1..=1, |machine, args| {
        let things = machine.items(args[0])?.into_iter();
        let figures: Vec<Figure> = things
            .map(|it| figure(machine, it))
            .collect::<Outcome<_>>()?;
        charged(machine, |machine| {
            Ok(lab(machine)?.scene.lost_fellows(&figures).into())
        })
    }),
];

fn list<T>(
    machine: &mut Machine,
    items: &[T],
    make: impl Fn(&mut Machine, &T) -> Outcome,
) -> Outcome {
    let made = items
        .iter()
        .map(|item| make(machine, item))
        .collect::<Outcome<_>>()?;
    Ok(machine.new_list(made))
}

fn thing(machine: &mut Machine, figure: &Figure) -> Outcome {
    let class = variable(machine, "_roles", "Thing");
    let thing = machine.new_instance(class, Some(Box::new(figure.clone())))?;
    let attributes = [
        ("box", boxes::new(machine, figure.area)?),
        ("is_actor", figure.is_actor().into()),
        ("is_still", figure.is_still().into()),
        ("pace", figure.travel[0].into()),
    ];
    for (name, value) in attributes {
        let name = machine.name(name);
        machine.set_attribute(thing, name, value)?;
    }
    Ok(thing)
}

/// Sets the module's variables. With no player, the lists are empty.
pub fn fill(machine: &mut Machine, lab: &Lab) -> Outcome<()> {
    let cast = lab.cast.as_ref();
    let mut key = |way: usize| {
        let key = cast.and_then(|cast| cast.keys[way]);
        machine.new_text(key.map(|key| key.to_string()).unwrap_or_default())
    };
    let variables = [
        ("left_key", key(0)),
        ("right_key", key(1)),
        ("window", boxes::new(machine, lab.scene.window())?),
        ("has_player", cast.is_some().into()),
        ("is_seen", cast.is_some_and(|cast| cast.is_seen).into()),
        (
            "is_indirect",
            cast.is_none_or(|cast| cast.is_indirect()).into(),
        ),
        ("sizes_are_guessed", lab.scene.game.has_stand_ins().into()),
        (
            "body",
            boxes::new(machine, cast.map(|it| it.player.area).unwrap_or_default())?,
        ),
        (
            "start",
            boxes::new(machine, cast.map(|it| it.start).unwrap_or_default())?,
        ),
        (
            "spare_keys",
            list(
                machine,
                cast.map_or(&[], |it| &it.spare_keys),
                |machine, key| Ok(machine.new_text(key.to_string())),
            )?,
        ),
        (
            "ledges",
            list(
                machine,
                cast.map_or(&[], |it| &it.ledges),
                |machine, &ledge| boxes::new(machine, ledge),
            )?,
        ),
        (
            "tiles",
            list(machine, cast.map_or(&[], |it| &it.tiles), thing)?,
        ),
        (
            "skeletons",
            list(machine, cast.map_or(&[], |it| &it.skeletons), thing)?,
        ),
        (
            "hazards",
            list(machine, cast.map_or(&[], |it| &it.hazards), thing)?,
        ),
    ];
    let module = machine.find_module("_roles").unwrap_or_default();
    for (name, value) in variables {
        machine.set_global(module, name, value);
    }
    Ok(())
}
