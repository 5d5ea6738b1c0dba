//! The attributes that the interpreter reads and writes without a call.

use crate::bounds::BoxPart;

pub const QUICK: &[&str] = &[
    "x", "y", "w", "h", "left", "top", "right", "bottom", "width", "height", "centerx", "centery",
    "_surf", "space", "up", "down", "escape", "a", "d", "s", "r",
];

/// The place of `_surf`, an Actor's image as it is drawn.
pub const SURFACE: usize = 12;

/// The axis and the part of a box that a quick name measures. An Actor has no `w` or `h`.
#[inline(always)]
pub fn measure(index: usize, is_actor: bool) -> Option<(usize, BoxPart)> {
    let part = match index / 2 {
        0 if is_actor => BoxPart::Anchor,
        1 if is_actor => return None,
        0 | 2 => BoxPart::Start,
        3 => BoxPart::End,
        1 | 4 => BoxPart::Length,
        5 => BoxPart::Middle,
        _ => return None,
    };
    Some((index % 2, part))
}
