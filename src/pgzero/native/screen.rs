//! The module `_screen`: the methods of `screen` and `screen.draw`.

use super::arguments::{call_library, numbers, plain_number};
use super::body::is_rectangle;
use super::drawing::{self, area, line, shape};
use super::names::Word;
use super::state::state;
use super::surface::{draw, surface};
use crate::bounds::Coordinate;
use crate::paint::{BLACK, Imprint, Shape};
use python::{Args, Builtin, Machine, Outcome, Value, type_error};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("clear", 1..=1, |machine, args| {
        let (target, all) = all_of(machine, args[0])?;
        draw(machine, target, Imprint::Shape(all, BLACK), None)
    }),
    Builtin::function("fill", 2..=2, |machine, args| {
        let (target, all) = all_of(machine, args[0])?;
        shape(machine, [target, args[1]], all)
    }),
    Builtin::function("blit", 3..=3, |machine, args| {
        let target = machine.get_attribute(args[0], Word::Surface.name())?;
        let image = image_for(machine, args[1])?;
        drawing::blit(machine, target, image, args[2]).map(|_| Value::None)
    }),
    Builtin::function("line", 4..=4, |machine, args| {
        let target = surface_of(machine, args[0])?;
        let ends = [
            nearest_pixel(machine, args[1])?,
            nearest_pixel(machine, args[2])?,
        ];
        line(machine, [target, args[3]], ends, Value::Int(1))
    }),
    Builtin::function("circle", 4..=4, |machine, args| circle(machine, args, 1)),
    Builtin::function("filled_circle", 4..=4, |machine, args| {
        circle(machine, args, 0)
    }),
    Builtin::function("rect", 3..=3, |machine, args| rect(machine, args, 1)),
    Builtin::function("filled_rect", 3..=3, |machine, args| rect(machine, args, 0)),
    // Takes the image loader's cache, and `ptext`.
    Builtin::function("use_library", 2..=2, |machine, args| {
        let state = state(machine);
        (state.images, state.ptext) = (args[0], args[1]);
        Ok(Value::None)
    }),
];

/// The Surface that `screen.draw` draws on.
pub fn surface_of(machine: &mut Machine, painter: Value) -> Outcome {
    let screen = machine.get_attribute(painter, Word::Screen.name())?;
    machine.get_attribute(screen, Word::Surface.name())
}

fn all_of(machine: &mut Machine, screen: Value) -> Outcome<(Value, Shape)> {
    let target = machine.get_attribute(screen, Word::Surface.name())?;
    let area = surface(machine, target)?.canvas.area();
    Ok((target, Shape::Box { area, width: 0 }))
}

/// The image of this name. Anything but a name is left as it is.
fn image_for(machine: &mut Machine, name: Value) -> Outcome {
    if machine.text(name).is_none() {
        return Ok(name);
    }
    let loaded = state(machine).images;
    match machine.dict_get(loaded, name)? {
        Some(image) => Ok(image),
        None => call_library(machine, "pgzero.screen", "_load", &[name]),
    }
}

/// Pygame Zero rounds a place, where pygame would cut it.
#[inline]
fn nearest_pixel(machine: &mut Machine, place: Value) -> Outcome<Option<[i32; 2]>> {
    let mut pair = machine.unpack_pair(place)?;
    for part in pair
        .iter_mut()
        .filter(|it| !matches!(plain_number(**it), Some(Coordinate::Whole(_))))
    {
        *part = machine.round(*part)?;
    }
    Ok(numbers(machine, &pair).map(|pair| pair.map(Coordinate::pixel)))
}

fn circle(machine: &mut Machine, args: &Args, width: i64) -> Outcome {
    let target = surface_of(machine, args[0])?;
    let centre = nearest_pixel(machine, args[1])?;
    drawing::circle(machine, [target, args[3]], centre, args[2], width.into())
}

fn rect(machine: &mut Machine, args: &Args, width: i32) -> Outcome {
    if !is_rectangle(machine, args[1]) {
        let method = if width == 0 { "filled_rect" } else { "rect" };
        return type_error(format!("screen.draw.{method}() requires a rect to draw"));
    }
    let (target, area) = (surface_of(machine, args[0])?, area(machine, args[1])?);
    shape(machine, [target, args[2]], Shape::Box { area, width })
}
