//! Dividing the window into places.

use egui::{Frame, Margin, Rect, Ui, UiBuilder, Vec2, vec2};

use super::theme::palette;
use super::widgets::card;

pub const GAP: f32 = 6.0;

pub fn bar_frame(ui: &Ui) -> Frame {
    Frame::new()
        .fill(palette(ui).paper)
        .inner_margin(Margin::symmetric(8, 5))
}

/// On the wall, the game needs every point of the height.
pub fn slim_bar_frame(ui: &Ui, projector: bool) -> Frame {
    match projector {
        true => bar_frame(ui).inner_margin(Margin::symmetric(5, 2)),
        false => bar_frame(ui),
    }
}

pub fn side_frame(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).panel).inner_margin(8)
}

/// The largest size of this shape that fits.
pub fn fitted(shape: Vec2, room: Vec2) -> Vec2 {
    shape * (room / shape).min_elem().max(0.01)
}

/// Equal parts of a rectangle, in a row or a column.
pub fn split(area: Rect, count: usize, in_a_row: bool) -> Vec<Rect> {
    let along = if in_a_row { Vec2::X } else { Vec2::Y };
    let length = ((area.size().dot(along) + GAP) / count as f32 - GAP).max(1.0);
    let size = if in_a_row {
        vec2(length, area.height())
    } else {
        vec2(area.width(), length)
    };
    (0..count)
        .map(|i| Rect::from_min_size(area.min + along * (length + GAP) * i as f32, size))
        .collect()
}

/// A child with no frame, in a place of its own.
pub fn within(ui: &mut Ui, place: Rect, salt: &str) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(salt).max_rect(place))
}

/// A child that cannot spill out of its place.
pub fn boxed(
    ui: &mut Ui,
    place: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    contents: impl FnOnce(&mut Ui),
) {
    let frame = card(ui);
    ui.painter().add(frame.paint(place.shrink(7.0)));
    let inside = Rect::from_min_size(
        place.min + vec2(7.0, 5.0),
        (place.size() - vec2(14.0, 10.0)).max(Vec2::splat(1.0)),
    );
    let mut child = ui.new_child(UiBuilder::new().id_salt(("aside", salt)).max_rect(inside));
    child.shrink_clip_rect(place.shrink(1.0));
    contents(&mut child);
}
