//! Drawing is recorded as plain data, and painted only when somebody looks.
//!
//! A [`GameWindow`] collects [`Stroke`]s. A [`Picture`] is a recipe for pixels, and is cheap to clone.
//! [`paint`] follows recipes, and gives pygame's pixels for everything but lettering.

mod canvas;
mod colour;
mod easel;
mod hidden;
mod lettering;
mod painter;
mod picture;
mod pixels;
mod shapes;
mod spare_letters;
mod stand_in;
mod svg;

pub use canvas::{Effort, GameWindow};
pub use colour::{BLACK, CLEAR, Colour, named_colour};
pub use easel::Easel;
pub use lettering::{Font, Text, TextSize};
pub use painter::{paint, paint_window};
pub use picture::{Imprint, MOST_PIXELS, Picture, Stroke, StrokeSource};
pub use pixels::{PixelArea, Pixels};
pub use shapes::Shape;
pub use spare_letters::{SpareLetter, lend_letters};
pub use stand_in::{SKELETON, SKELETON_SHEET, StandInSizes};
pub use svg::Svg;
