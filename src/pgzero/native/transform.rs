//! The module `_transform`: making Surfaces, and reading them.

use std::rc::Rc;

use super::arguments::{colour, pixel_pair, tuple_of};
use super::drawing::area;
use super::state::{check_effort, state};
use super::surface::{Surface, SurfaceLook, picture, surface, surface_mut};
use crate::paint::{BLACK, CLEAR, Picture, PixelArea, Pixels, paint};
use python::{Args, Builtin, Machine, Outcome, Value, raise, value_error};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("init_surface", 3..=3, |machine, args| {
        let size = pixel_pair(
            machine,
            args[1],
            "size needs to be (number width, number height)",
        )?;
        let has_alpha = machine.truth(args[2])?;
        let blank = Picture::plain(
            size.map(|side| side.max(0)),
            if has_alpha { CLEAR } else { BLACK },
        );
        machine.set_native(args[0], Surface::new(blank, SurfaceLook::new(has_alpha))?)?;
        Ok(Value::None)
    }),
    Builtin::function("use_window", 2..=2, |machine, args| {
        let state = state(machine);
        state.window = args[0];
        state.surface_class = args[1];
        Ok(Value::None)
    }),
    Builtin::function("load", 1..=1, |machine, args| {
        let Some(bytes) = machine
            .text(args[0])
            .and_then(|path| machine.folder().read(path))
        else {
            return Ok(Value::None);
        };
        machine.spend(bytes.len() / 64)?;
        Picture::file(bytes).map_or(Ok(Value::None), |picture| {
            make(machine, picture, SurfaceLook::new(true))
        })
    }),
    Builtin::function("stand_in", 1..=1, |machine, args| {
        state(machine).has_stand_ins = true;
        let sizes = state(machine).computer.sizes.unwrap_or_default();
        let picture = Picture::stand_in(machine.text(args[0]).unwrap_or_default(), sizes);
        make(machine, picture, SurfaceLook::new(true))
    }),
    Builtin::method("get_size", 0..=0, |machine, args| {
        let size = surface(machine, args[0])?.canvas.size();
        Ok(tuple_of(machine, size))
    }),
    Builtin::method("get_width", 0..=0, |machine, args| {
        Ok(Value::Int(
            surface(machine, args[0])?.canvas.size()[0].into(),
        ))
    }),
    Builtin::method("get_height", 0..=0, |machine, args| {
        Ok(Value::Int(
            surface(machine, args[0])?.canvas.size()[1].into(),
        ))
    }),
    Builtin::method("copy", 0..=0, |machine, args| {
        let (picture, look) = picture(machine, args[0])?;
        make(machine, picture, look)
    }),
    Builtin::function("convert", 2..=2, |machine, args| {
        let (picture, look) = picture(machine, args[0])?;
        let has_alpha = machine.truth(args[1])?;
        let picture = if has_alpha {
            picture
        } else {
            picture.without_alpha()
        };
        make(machine, picture, SurfaceLook { has_alpha, ..look })
    }),
    Builtin::function("set_look", 3..=3, |machine, args| {
        let opacity = machine.int(args[1])? as u8;
        let key = (!args[2].is_none())
            .then(|| colour(machine, args[2]))
            .transpose()?;
        let look = &mut surface_mut(machine, args[0])?.look;
        *look = SurfaceLook {
            opacity,
            key,
            ..*look
        };
        Ok(Value::None)
    }),
    Builtin::function("get_look", 1..=1, |machine, args| {
        let look = surface(machine, args[0])?.look;
        let key = look.key.map_or(Value::None, |key| tuple_of(machine, key));
        Ok(machine.new_tuple([Value::Int(look.opacity.into()), key]))
    }),
    Builtin::function("set_clip", 2..=2, |machine, args| {
        let wanted = area(machine, args[1])?;
        let surface = surface_mut(machine, args[0])?;
        let whole = surface.canvas.area();
        surface.clip = Some(wanted.shared_with(whole)).filter(|&clip| clip != whole);
        Ok(Value::None)
    }),
    Builtin::function("get_clip", 1..=1, |machine, args| {
        let surface = surface(machine, args[0])?;
        let clip = surface.clip.unwrap_or(surface.canvas.area());
        Ok(tuple_of(machine, [clip.x, clip.y, clip.width, clip.height]))
    }),
    Builtin::function("crop", 2..=2, |machine, args| {
        let (picture, look) = picture(machine, args[0])?;
        let Some(part) = picture.cropped(area(machine, args[1])?) else {
            return value_error("subsurface rectangle outside surface area");
        };
        Surface {
            is_part: true,
            ..Surface::new(part, look)?
        }
        .into_value(machine)
    }),
    Builtin::function("scale", 2..=2, |machine, args| {
        resize(machine, args, Picture::scaled)
    }),
    Builtin::function("smoothscale", 2..=2, |machine, args| {
        resize(machine, args, Picture::smoothly_scaled)
    }),
    Builtin::function("flip", 3..=3, |machine, args| {
        let (picture, look) = picture(machine, args[0])?;
        let flipped = picture.flipped(machine.truth(args[1])?, machine.truth(args[2])?);
        make(machine, flipped, look)
    }),
    Builtin::function("rotate", 2..=2, |machine, args| {
        let (picture, look) = picture(machine, args[0])?;
        let degrees = machine.float(args[1])? as f32;
        let picture = look.key.map_or(picture.clone(), |key| picture.keyed(key));
        make(
            machine,
            picture.rotated(degrees, look.has_alpha || look.key.is_some()),
            look,
        )
    }),
    Builtin::function("pixel", 2..=2, |machine, args| {
        let [x, y] = pixel_pair(machine, args[1], "argument must be a pair of numbers")?;
        match pixels(machine, args[0])?.get(x, y) {
            Some(colour) => Ok(tuple_of(machine, colour)),
            None => raise("IndexError", "pixel index out of range"),
        }
    }),
    Builtin::function("first_overlap", 4..=4, first_overlap),
];

fn make(machine: &mut Machine, picture: Picture, look: SurfaceLook) -> Outcome {
    Surface::new(picture, look)?.into_value(machine)
}

fn resize(machine: &mut Machine, args: &Args, how: fn(&Picture, [i32; 2]) -> Picture) -> Outcome {
    let (picture, look) = picture(machine, args[0])?;
    let size = pixel_pair(machine, args[1], "size must be two numbers")?;
    if size.iter().any(|&side| side < 0) {
        return value_error("Cannot scale to negative size");
    }
    make(machine, how(&picture, size), look)
}

/// Paints now. A picture is paid for unless it is among the last few that were asked for.
fn pixels(machine: &mut Machine, value: Value) -> Outcome<Rc<Pixels>> {
    let (picture, _) = picture(machine, value)?;
    let read = &mut state(machine).pictures_read;
    if !read.contains(&picture.id()) {
        read.rotate_right(1);
        read[0] = picture.id();
        let effort = &mut state(machine).effort;
        effort.paint(picture.work() + PixelArea::new([0, 0], picture.size()).count());
        check_effort(effort)?;
    }
    Ok(paint(&picture))
}

/// The first place where two Surfaces are both more solid than a threshold, as a Mask finds it:
/// in upright strips that end at every 64th column of either, each from the top.
fn first_overlap(machine: &mut Machine, args: &Args) -> Outcome {
    let offset = pixel_pair(machine, args[2], "offset must be two numbers")?;
    let [own_threshold, other_threshold] =
        pixel_pair(machine, args[3], "two thresholds are needed")?;
    let other_area = PixelArea::new(offset, surface(machine, args[1])?.canvas.size());
    let shared = other_area.within(surface(machine, args[0])?.canvas.size());
    if shared.count() == 0 {
        return Ok(Value::None);
    }
    machine.spend(shared.count() as usize / 4)?;
    let own = pixels(machine, args[0])?;
    let other = pixels(machine, args[1])?;
    let solid = |pixels: &Pixels, x, y, threshold| {
        pixels
            .get(x, y)
            .is_some_and(|colour| i32::from(colour[3]) > threshold)
    };
    let columns: Vec<_> = shared.columns().collect();
    let strips = columns.chunk_by(|_, x| x % 64 != 0 && (x - offset[0]) % 64 != 0);
    let mut places = strips.flat_map(|strip| {
        shared
            .rows()
            .flat_map(move |y| strip.iter().map(move |&x| [x, y]))
    });
    let found = places.find(|&[x, y]| {
        solid(&own, x, y, own_threshold)
            && solid(&other, x - offset[0], y - offset[1], other_threshold)
    });
    Ok(found.map_or(Value::None, |place| tuple_of(machine, place)))
}
