//! The module `_actor`: fitting an Actor's box and anchor to its image.

use super::body::set_pair;
use super::names::Word;
use super::surface::Surface;
use crate::bounds::BoxPart;
use python::{Args, Builtin, Machine, Operator, Outcome, Value, value_error};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("calculate_anchor", 3..=3, |machine, args| {
        let axis = usize::from(machine.text(args[1]) == Some("y"));
        anchor_along(machine, args[0], axis, args[2])
    }),
    Builtin::function("turn_anchor", 5..=5, |machine, args| {
        let anchor = turned(machine, [args[0], args[1]], [args[2], args[3]], args[4])?;
        Ok(machine.new_tuple(anchor))
    }),
    Builtin::function("fit_image", 1..=1, |machine, args| {
        let size = size_of(machine, args[0], Word::Image)?;
        set_pair(machine, args[0], [BoxPart::Length; 2], size)
    }),
    Builtin::method("place_anchor", 0..=0, place_anchor),
];

fn size_of(machine: &mut Machine, actor: Value, image: Word) -> Outcome<[Value; 2]> {
    let image = machine.get_attribute(actor, image.name())?;
    if let Some(Surface { canvas, .. }) = machine.native(image) {
        return Ok(canvas.size().map(|side| Value::Int(side.into())));
    }
    let measure = machine.attribute(image, "get_size")?;
    let size = machine.call_now(measure, Args::default())?;
    machine.unpack_pair(size)
}

/// `place` is a word or a number, and `length` is the image's.
fn anchor_along(machine: &mut Machine, place: Value, axis: usize, length: Value) -> Outcome {
    let part = match (machine.text(place), axis) {
        (None, _) => return machine.call_now(machine.built_in("float"), Args::of(&[place])),
        (Some("center" | "middle"), _) => 0.5,
        (Some("left"), 0) | (Some("top"), 1) => 0.0,
        (Some("right"), 0) | (Some("bottom"), 1) => 1.0,
        (Some(_), _) => {
            let (place, axis) = (machine.repr(place)?, ["x", "y"][axis]);
            return value_error(format!("{place} is not a valid {axis}-anchor name"));
        }
    };
    machine.binary(Operator::Multiply, length, part.into())
}

/// Where a point of an image is, in the box around the image once it is turned.
fn turned(
    machine: &mut Machine,
    point: [Value; 2],
    size: [Value; 2],
    degrees: Value,
) -> Outcome<[Value; 2]> {
    let turn = -machine.float(degrees)?.to_radians();
    if turn.is_infinite() {
        return value_error("math domain error");
    }
    let (rise, run) = (turn.sin(), turn.cos());
    let (width, height) = (machine.float(size[0])?, machine.float(size[1])?);
    let x = machine.float(point[0])? - width * 0.5;
    let y = machine.float(point[1])? - height * 0.5;
    let middle_x = ((width * run).abs() + (height * rise).abs()) * 0.5;
    let middle_y = ((width * rise).abs() + (height * run).abs()) * 0.5;
    machine.spend(30)?;
    Ok([
        middle_x + (x * run - y * rise),
        middle_y + (x * rise + y * run),
    ]
    .map(Value::from))
}

fn place_anchor(machine: &mut Machine, args: &Args) -> Outcome {
    let actor = args[0];
    let given = machine.get_attribute(actor, Word::AnchorAsGiven.name())?;
    let [across, down] = machine.unpack_pair(given)?;
    let size = size_of(machine, actor, Word::UprightImage)?;
    let mut anchor = [
        anchor_along(machine, across, 0, size[0])?,
        anchor_along(machine, down, 1, size[1])?,
    ];
    let upright = machine.new_tuple(anchor);
    machine.set_attribute(actor, Word::UprightAnchor.name(), upright)?;
    let degrees = machine.get_attribute(actor, Word::Turn.name())?;
    if machine.truth(degrees)? {
        anchor = turned(machine, anchor, size, degrees)?;
    }
    machine.spend(40)?;
    set_pair(machine, actor, [BoxPart::AnchorOffset; 2], anchor)
}
