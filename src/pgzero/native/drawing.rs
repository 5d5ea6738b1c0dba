//! The module `_drawing`: putting images, shapes and text on a Surface.

use std::rc::Rc;

use super::arguments::{colour, items, numbers, pixel_pair, tuple_of};
use super::body::{Body, bounds};
use super::state::state;
use super::surface::{draw, stamp, surface};
use crate::bounds::Coordinate;
use crate::paint::{Font, Imprint, PixelArea, Shape, Text, TextSize};
use python::{Args, Builtin, Machine, Native, Outcome, Value, raise, type_error};

#[derive(Clone)]
struct FontFile(Font);

impl Native for FontFile {}

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::method("draw", 0..=0, draw_actor),
    Builtin::function("colour", 1..=1, |machine, args| {
        let colour = colour(machine, args[0])?;
        Ok(tuple_of(machine, colour))
    }),
    Builtin::function("blit", 3..=3, blit),
    Builtin::function("fill", 2..=2, |machine, args| {
        let area = surface(machine, args[0])?.canvas.area();
        shape(machine, args, Shape::Box { area, width: 0 })
    }),
    Builtin::function("rect", 4..=4, |machine, args| {
        let area = area(machine, args[2])?;
        let width = whole(machine, args[3])?;
        shape(machine, args, Shape::Box { area, width })
    }),
    Builtin::function("rounded", 5..=5, |machine, args| {
        let area = area(machine, args[2])?;
        let corners = pixel_pair(machine, args[3], "a size is needed")?;
        let width = whole(machine, args[4])?;
        shape(
            machine,
            args,
            Shape::Rounded {
                area,
                corners,
                width,
            },
        )
    }),
    Builtin::function("line", 5..=5, |machine, args| {
        let from = pixel_pair(machine, args[2], "invalid start_pos argument")?;
        let to = pixel_pair(machine, args[3], "invalid end_pos argument")?;
        let width = whole(machine, args[4])?;
        shape(machine, args, Shape::Line { from, to, width })
    }),
    Builtin::function("circle", 5..=5, |machine, args| {
        let centre = pixel_pair(
            machine,
            args[2],
            "center argument must be a pair of numbers",
        )?;
        let Some([radius]) = numbers(machine, &args[3..4]) else {
            return type_error("radius argument must be a number");
        };
        let width = whole(machine, args[4])?;
        shape(
            machine,
            args,
            Shape::Circle {
                centre,
                radius: radius.pixel().max(0),
                width,
            },
        )
    }),
    Builtin::function("polygon", 3..=3, |machine, args| {
        let given = machine.sequence(args[2]).unwrap_or_default().to_vec();
        machine.reserve(given.len() * 64)?;
        let points = given
            .iter()
            .map(|&point| pixel_pair(machine, point, "points must be number pairs"));
        let points = points.collect::<Outcome<_>>()?;
        shape(machine, args, Shape::Polygon(points))
    }),
    Builtin::function("init_font", 2..=2, |machine, args| {
        let bytes = machine
            .text(args[1])
            .and_then(|path| machine.folder().read(path));
        let Some(font) = bytes.and_then(Font::new) else {
            return Ok(false.into());
        };
        machine
            .set_native(args[0], FontFile(font))
            .map(|()| true.into())
    }),
    Builtin::function("text", 16..=16, text),
    Builtin::function("text_size", 3..=3, text_size),
];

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

/// The arguments begin with the Surface and the colour.
fn shape(machine: &mut Machine, args: &Args, shape: Shape) -> Outcome {
    let colour = colour(machine, args[1])?;
    draw(machine, args[0], Imprint::Shape(shape, colour), None)
}

fn draw_actor(machine: &mut Machine, args: &Args) -> Outcome {
    let Some(&Body {
        bounds,
        surface: Some(image),
    }) = machine.native(args[0])
    else {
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
    let mark = stamp(machine, image, bounds.spans.map(|span| span.start.pixel()))?;
    draw(machine, window, mark, args[0].as_ref())
}

fn blit(machine: &mut Machine, args: &Args) -> Outcome {
    surface(machine, args[1])?;
    let place = items(machine, args[2])?;
    let at = match numbers(machine, &place) {
        Some(pair) => pair.map(Coordinate::pixel),
        None => match area(machine, args[2]) {
            Ok(area) => [area.x, area.y],
            Err(signal) if matches!(*signal, python::Signal::New { .. }) => {
                return type_error("invalid destination position for blit");
            }
            Err(signal) => return Err(signal),
        },
    };
    let mark = stamp(machine, args[1], at)?;
    draw(machine, args[0], mark, None)
}

fn unless_none<T>(value: Value, read: impl FnOnce(Value) -> Outcome<T>) -> Outcome<Option<T>> {
    (!value.is_none()).then(|| read(value)).transpose()
}

fn float_pair(machine: &mut Machine, value: Value) -> Outcome<[f64; 2]> {
    match items(machine, value)?[..] {
        [first, second] => Ok([machine.float(first)?, machine.float(second)?]),
        _ => type_error("two numbers are needed"),
    }
}

/// `ptext.py` has checked the arguments, and filled in those that were left out.
fn text(machine: &mut Machine, args: &Args) -> Outcome {
    let words = Text::new(machine.text(args[1]).unwrap_or_default());
    machine.spend(words.words.len())?;
    let effect_colour = unless_none(args[12], |value| colour(machine, value))?.unwrap_or_default();
    let [degrees, opacity] = float_pair(machine, args[13])?;
    let text = Text {
        font: machine
            .native(args[2])
            .map(|file: &FontFile| file.0.clone()),
        size: match args[3] {
            Value::Int(points) => TextSize::Points(points.clamp(1, 1 << 16) as i32),
            room => TextSize::Fitting(pixel_pair(machine, room, "a size is needed")?),
        },
        width: unless_none(args[4], |value| machine.float(value))?,
        line_height: machine.float(args[5])?,
        align: machine.float(args[6])?,
        colour: colour(machine, args[7])?,
        gradient: unless_none(args[8], |value| colour(machine, value))?,
        background: unless_none(args[9], |value| colour(machine, value))?,
        outline: unless_none(args[10], |value| Ok((machine.float(value)?, effect_colour)))?,
        shadow: unless_none(args[11], |value| {
            Ok((float_pair(machine, value)?, effect_colour))
        })?,
        degrees,
        opacity: (opacity * 255.0) as u8,
        at: float_pair(machine, args[14])?,
        anchor: float_pair(machine, args[15])?,
        ..words
    };
    draw(machine, args[0], Imprint::Text(Rc::new(text)), None)
}

/// Takes the words, the font and its size.
fn text_size(machine: &mut Machine, args: &Args) -> Outcome {
    let words = Text::new(machine.text(args[0]).unwrap_or_default());
    machine.spend(50 + 4 * words.words.len())?;
    let text = Text {
        font: machine
            .native(args[1])
            .map(|file: &FontFile| file.0.clone()),
        size: TextSize::Points(machine.int(args[2])?.clamp(1, 1 << 16) as i32),
        ..words
    };
    let [_, _, width, height] = text.area();
    Ok(tuple_of(machine, [width as i64, height as i64]))
}
