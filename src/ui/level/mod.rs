//! The level workshop.

mod editor;
mod panels;

use app::LevelView;
use egui::{Rect, Ui};

use super::controls::Commands;
use super::layout::{fitted, side_frame};
use super::{asides, centre, code, scene};

pub fn show(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    panels::panels(shop, ui, out, side_frame(ui));
    code::panel(&shop.run, ui, out);
    centre::panel(
        ui,
        |_| {},
        |ui, area| {
            if shop.state.is_drawing {
                let place =
                    Rect::from_center_size(area.center(), fitted(scene::WINDOW, area.size()));
                editor::editor(shop, ui, out, place);
            } else {
                centre::show(&shop.run, ui, out, area, asides::wanted(&shop.run, None));
            }
        },
    );
}
