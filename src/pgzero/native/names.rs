//! The attributes that the interpreter reads and writes without a call.

use crate::bounds::Part;

pub const QUICK: &[&str] = &[
    "x", "y", "w", "h", "left", "top", "right", "bottom", "width", "height", "centerx", "centery",
    "_surf", "space", "up", "down", "escape", "a", "d", "s", "r",
];

/// The place of `_surf`, an Actor's image as it is drawn.
pub const SURFACE: usize = 12;

/// The axis and the part of a box that a quick name measures. An Actor has no `w` or `h`.
#[inline(always)]
pub fn measure(index: usize, is_actor: bool) -> Option<(usize, Part)> {
    let part = match index / 2 {
        0 if is_actor => Part::Anchor,
        1 if is_actor => return None,
        0 | 2 => Part::Start,
        3 => Part::End,
        1 | 4 => Part::Length,
        5 => Part::Middle,
        _ => return None,
    };
    Some((index % 2, part))
}
