//! The names of a plot's limits, where no curve runs through them.

use egui::{Align2, Rect, Ui, pos2};
use egui_plot::{PlotPoint, PlotTransform};

use super::Curves;
use crate::ui::theme::palette;
use base::numbers::tidy;

const STRIDE: usize = 12;

pub fn is_crossed(place: Rect, curves: &Curves, transform: &PlotTransform) -> bool {
    let at = |[x, y]: [f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
    let lines = curves.others.iter().chain([&curves.own, &curves.formula]);
    let mut segments = lines.flat_map(|points| points.windows(2));
    let mut limits = curves.limits.iter().map(|limit| at([0.0, limit.1]).y);
    segments.any(|ends| Rect::from_two_pos(at(ends[0]), at(ends[1])).intersects(place.expand(2.0)))
        || limits.any(|y| place.y_range().contains(y))
}

/// Each goes above or below its line, as far to the left as is free. With no free place, it is left out.
pub fn limits(ui: &Ui, curves: &Curves, transform: &PlotTransform) {
    let inside = *transform.frame();
    let colour = palette(ui).soft;
    let font = egui::FontId::proportional(if inside.height() < 90.0 { 11.0 } else { 14.0 });
    let mut taken: Vec<Rect> = Vec::new();
    for (name, value) in &curves.limits {
        let words =
            ui.painter()
                .layout_no_wrap(format!("{name} {}", tidy(*value)), font.clone(), colour);
        let y = transform.position_from_point_y(*value);
        let lefts = (4..inside.width() as usize)
            .step_by(STRIDE)
            .map(|x| inside.left() + x as f32);
        let mut places = lefts.flat_map(|x| {
            [(Align2::LEFT_BOTTOM, y - 4.0), (Align2::LEFT_TOP, y + 4.0)]
                .map(|(corner, y)| corner.anchor_size(pos2(x, y), words.size()))
        });
        let is_free = |place: &Rect| {
            inside.contains_rect(*place)
                && !taken.iter().any(|other| other.intersects(*place))
                && !is_crossed(*place, curves, transform)
        };
        if let Some(place) = places.find(is_free) {
            taken.push(place.expand2(egui::vec2(6.0, 0.0)));
            ui.painter().galley(place.min, words, colour);
        }
    }
}
