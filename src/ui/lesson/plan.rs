//! Where the parts of a lesson go. It depends on the screen alone, so the picture keeps still from step to step.

use egui::{Rect, Vec2, vec2};

use crate::ui::layout::{GAP, fitted};
use crate::ui::scene::WINDOW;

/// The picture's share of the screen, with a little over half for rounding.
const LEAST_SHARE: f32 = 0.503;
/// Its share of the width, where that makes it larger.
const WIDTH_SHARE: f32 = 0.61;
/// The column beside the picture is never narrower, even with the largest text.
const LEAST_COLUMN: f32 = 165.0;
/// Under this, the space below the picture cannot hold a few lines of code.
const LEAST_BAND: f32 = 64.0;
/// The width in which a whole listing can be read.
const LISTING: f32 = 470.0;
const LISTING_SHARE: f32 = 0.59;

pub struct Plan {
    pub picture: Rect,
    pub transport: Rect,
    /// Right of the picture, for the words.
    pub column: Rect,
    /// Under the picture, on a screen that is tall enough.
    pub band: Option<Rect>,
}

impl Plan {
    /// `area` is what the bars have left of the `screen`, and `bar` is the transport's height.
    pub fn new(screen: Vec2, area: Rect, bar: f32) -> Self {
        let least = (LEAST_SHARE * screen.x * screen.y * WINDOW.x / WINDOW.y).sqrt();
        let width = least.max(area.width() * WIDTH_SHARE);
        Self::with_width(area, bar, width.min(area.width() - LEAST_COLUMN))
    }

    /// For a step whose subject is the code. The picture gives way only as far as the listing needs.
    pub fn for_listing(screen: Vec2, area: Rect, bar: f32) -> Self {
        let usual = Self::new(screen, area, bar);
        let column = LISTING.min(area.width() * LISTING_SHARE);
        match usual.column.width() >= column {
            true => usual,
            false => Self::with_width(area, bar, area.width() - column - GAP),
        }
    }

    fn with_width(area: Rect, bar: f32, width: f32) -> Self {
        let size = fitted(WINDOW, vec2(width, area.height() - bar));
        let picture = Rect::from_min_size(area.min, size);
        let below = area.with_min_y(picture.bottom());
        let column = area.with_min_x(picture.right() + GAP);
        let transport = below.with_min_y(below.bottom() - bar);
        let floor = transport.top() - 2.0;
        let band = Rect::from_x_y_ranges(picture.x_range(), picture.bottom() + 3.0..=floor);
        Self {
            picture,
            transport,
            column: column.with_max_y(floor),
            band: (below.height() - bar >= LEAST_BAND).then_some(band),
        }
    }

    /// The band across the whole screen, which shortens the column.
    pub fn take_wide_band(&mut self) -> Option<Rect> {
        let band = self.band.take()?;
        self.column.max.y = self.picture.bottom();
        Some(band.with_max_x(self.column.right()))
    }
}
