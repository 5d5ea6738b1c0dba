//! The names that the library's Rust knows by number.

use python::Name;
use strum::{FromRepr, VariantNames};

use crate::bounds::BoxPart;

#[derive(Clone, Copy, PartialEq, FromRepr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum Word {
    X, Y, W, H, Left, Top, Right, Bottom, Width, Height, CenterX, CenterY,
    /// An Actor's image as it is drawn.
    #[strum(serialize = "_surf")] Image,

    Text, Pos, FontName, FontSize, Color, Background, GColor, OWidth, OColor, Shadow, SColor, WidthEm, LineHeight,
    Align, Alpha, Anchor, Angle, Surf, SysFontName, Antialias, Bold, Italic, Underline, Strip, Cache,
    TopLeft, MidTop, TopRight, MidLeft, Center, MidRight, BottomLeft, MidBottom, BottomRight,
    /// In place of a font's size: the box that the text must fit.
    #[strum(serialize = "_room")] Room,
    #[strum(serialize = "DEFAULT_FONT_NAME")] DefaultFontName,
    #[strum(serialize = "DEFAULT_FONT_SIZE")] DefaultFontSize,
    #[strum(serialize = "_screen")] Screen,
    Surface, Rect,
    #[strum(serialize = "_orig_surf")] UprightImage,
    #[strum(serialize = "_anchor_value")] AnchorAsGiven,
    #[strum(serialize = "_untransformed_anchor")] UprightAnchor,
    #[strum(serialize = "_angle")] Turn,
    #[strum(serialize = "WIDTH")] WindowWidth,
    #[strum(serialize = "HEIGHT")] WindowHeight,
}

pub const ALL: &[&str] = Word::VARIANTS;
/// The attributes that the interpreter reads and writes without a call.
pub const QUICK: &[&str] = ALL.split_at(Word::Text as usize).0;
pub const SURFACE: usize = Word::Image as usize;

impl Word {
    pub const fn name(self) -> Name {
        Name::at(self as usize)
    }
}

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
