//! How a line of code is marked, in a listing and in the editor alike.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect};

use crate::ui::icons;
use crate::ui::theme::Palette;

/// What is true of a line at the moment on show.
#[derive(Default)]
pub struct Look {
    /// It crashed, or does not compile.
    pub is_trouble: bool,
    /// It was accused, and is fine.
    pub is_missed: bool,
    pub is_current: bool,
    pub stops_here: bool,
    /// A hint or an answer points at it.
    pub is_hinted: bool,
    /// It is the slip that a challenge was about.
    pub is_found: bool,
    pub is_under_pointer: bool,
    /// A lesson's step is about it.
    pub is_in_focus: bool,
    /// This stage added it.
    pub is_new: bool,
    /// It has not run.
    pub is_dim: bool,
    /// Its value.
    pub note: Option<(String, Color32)>,
}

impl Look {
    pub fn fill(&self, colours: &Palette) -> Option<Color32> {
        let fills = [
            (
                self.is_trouble,
                colours.paper.lerp_to_gamma(colours.bad, 0.16),
            ),
            (self.is_current, colours.marker),
            (self.is_found, colours.good.gamma_multiply(0.25)),
            (self.is_hinted || self.is_under_pointer, colours.tint),
            (self.is_in_focus, colours.tint.gamma_multiply(0.6)),
        ];
        fills
            .into_iter()
            .find_map(|(is_so, fill)| is_so.then_some(fill))
    }

    /// Paints the sign that stands before the line. False if it has none.
    pub fn paint_sign(&self, painter: &Painter, at: Pos2, size: f32, colours: &Palette) -> bool {
        let signs = [
            (self.is_trouble, icons::WARNING, colours.bad),
            (self.is_missed, icons::CROSS, colours.bad),
            (self.is_current, "▶", colours.ink),
            (self.stops_here, "●", colours.bad),
            (self.is_hinted, icons::HINT, colours.accent),
            (self.is_new, "+", colours.good),
        ];
        let Some((_, sign, colour)) = signs.into_iter().find(|sign| sign.0) else {
            return false;
        };
        painter.text(
            at,
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional(size),
            colour,
        );
        true
    }
}

/// A line's value, on its plate.
pub fn paint_note(painter: &Painter, place: Rect, note: Arc<Galley>, fill: Color32) {
    painter.rect_filled(place, 5, fill);
    painter.galley(
        place.center() - note.size() / 2.0,
        note,
        Color32::PLACEHOLDER,
    );
}
