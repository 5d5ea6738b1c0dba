//! The module `_drawing`: putting images and shapes on a Surface.

use super::arguments::{colour, number, pair, pixel_pair, tuple_of};
use super::body::{Body, bounds};
use super::state::state;
use super::surface::{draw, stamp, surface};
use crate::bounds::{Bounds, Coordinate};
use crate::paint::{Imprint, PixelArea, Shape};
use python::{Args, Builtin, Machine, Outcome, Value, raise, type_error};

/// A Surface and a colour.
type Brush = [Value; 2];

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::method("draw", 0..=0, draw_actor),
    Builtin::function("colour", 1..=1, |machine, args| {
        let colour = colour(machine, args[0])?;
        Ok(tuple_of(machine, colour))
    }),
    // Gives the box that it changed.
    Builtin::function("blit", 3..=3, |machine, args| {
        let at = blit(machine, args[0], args[1], args[2])?;
        let (target, image) = (surface(machine, args[0])?, surface(machine, args[1])?);
        let clip = target.clip.unwrap_or(target.canvas.area());
        let changed = Bounds::from(PixelArea::new(at, image.canvas.size())).clipped(&clip.into());
        Ok(machine.new_tuple(changed.map(Value::from)))
    }),
    Builtin::function("rect", 4..=4, |machine, args| {
        let area = area(machine, args[2])?;
        let width = whole(machine, args[3])?;
        shape(machine, [args[0], args[1]], Shape::Box { area, width })
    }),
    Builtin::function("rounded", 5..=5, |machine, args| {
        let area = area(machine, args[2])?;
        let corners = pixel_pair(machine, args[3], "a size is needed")?;
        let width = whole(machine, args[4])?;
        shape(
            machine,
            [args[0], args[1]],
            Shape::Rounded {
                area,
                corners,
                width,
            },
        )
    }),
    Builtin::function("line", 5..=5, |machine, args| {
        let ends = [pair(machine, args[2])?, pair(machine, args[3])?];
        line(machine, [args[0], args[1]], ends, args[4])
    }),
    Builtin::function("circle", 5..=5, |machine, args| {
        let centre = pair(machine, args[2])?;
        circle(machine, [args[0], args[1]], centre, args[3], args[4])
    }),
    Builtin::function("polygon", 3..=3, |machine, args| {
        let given = machine.sequence(args[2]).unwrap_or_default().to_vec();
        machine.reserve(given.len() * 64)?;
        let points = given
            .iter()
            .map(|&point| pixel_pair(machine, point, "points must be number pairs"));
        let points = points.collect::<Outcome<_>>()?;
        shape(machine, [args[0], args[1]], Shape::Polygon(points))
    }),
];

impl From<PixelArea> for Bounds {
    fn from(area: PixelArea) -> Self {
        let numbers = [area.x, area.y, area.width, area.height];
        Self::new(numbers.map(|it| Coordinate::Whole(it.into())), true)
    }
}

fn whole(machine: &mut Machine, value: Value) -> Outcome<i32> {
    Ok(machine.int(value)?.clamp(-1, 1 << 20) as i32)
}

pub fn area(machine: &mut Machine, value: Value) -> Outcome<PixelArea> {
    let [x, y, width, height] = bounds(machine, &[value], true)?
        .numbers()
        .map(Coordinate::pixel);
    Ok(PixelArea {
        x,
        y,
        width,
        height,
    })
}

pub fn line(
    machine: &mut Machine,
    brush: Brush,
    ends: [Option<[i32; 2]>; 2],
    width: Value,
) -> Outcome {
    let (from, to) = match ends {
        [None, _] => return type_error("invalid start_pos argument"),
        [_, None] => return type_error("invalid end_pos argument"),
        [Some(from), Some(to)] => (from, to),
    };
    let width = whole(machine, width)?;
    shape(machine, brush, Shape::Line { from, to, width })
}

pub fn circle(
    machine: &mut Machine,
    brush: Brush,
    centre: Option<[i32; 2]>,
    radius: Value,
    width: Value,
) -> Outcome {
    let Some(centre) = centre else {
        return type_error("center argument must be a pair of numbers");
    };
    let Some(radius) = number(machine, radius) else {
        return type_error("radius argument must be a number");
    };
    let (radius, width) = (radius.pixel().max(0), whole(machine, width)?);
    shape(
        machine,
        brush,
        Shape::Circle {
            centre,
            radius,
            width,
        },
    )
}

pub fn shape(machine: &mut Machine, [target, paint]: Brush, shape: Shape) -> Outcome {
    let colour = colour(machine, paint)?;
    draw(machine, target, Imprint::Shape(shape, colour), None)
}

fn draw_actor(machine: &mut Machine, args: &Args) -> Outcome {
    let placed = |body: &Body| {
        Some((
            body.surface?,
            body.bounds.spans.each_ref().map(|span| span.start.pixel()),
        ))
    };
    let Some((image, at)) = machine.native(args[0]).and_then(placed) else {
        let kind = machine.type_name(args[0]);
        return raise(
            "AttributeError",
            format!("'{kind}' object has no attribute '_surf'"),
        );
    };
    let state = state(machine);
    if !state.started {
        return raise(
            "AttributeError",
            "'NoneType' object has no attribute 'blit'",
        );
    }
    let window = state.window;
    let mark = stamp(machine, image, at)?;
    draw(machine, window, mark, args[0].as_ref())
}

/// Gives the corner where the image went.
pub fn blit(machine: &mut Machine, target: Value, image: Value, place: Value) -> Outcome<[i32; 2]> {
    surface(machine, image)?;
    let at = match pair(machine, place)? {
        Some(corner) => corner,
        None => match area(machine, place) {
            Ok(area) => [area.x, area.y],
            Err(signal) if matches!(*signal, python::Signal::New { .. }) => {
                return type_error("invalid destination position for blit");
            }
            Err(signal) => return Err(signal),
        },
    };
    let mark = stamp(machine, image, at)?;
    draw(machine, target, mark, None).map(|_| at)
}
