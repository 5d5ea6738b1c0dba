//! The feel app.state.

mod map;
mod table;
mod theirs;

use app::FeelView;
use egui::Ui;

use super::asides::{self, Extra};
use super::controls::Commands;
use super::layout::side_frame;
use super::{centre, code, switches};

pub fn show(lab: &FeelView, ui: &mut Ui, out: &mut Commands) {
    table::panel(lab, ui, out, side_frame(ui));
    switches::panel(&lab.run, ui, out);
    code::panel(&lab.run, ui, out);
    let map: Extra = &|ui, out| map::map(lab, ui, out);
    let beside = asides::wanted(&lab.run, lab.state.map_open.then_some(map));
    centre::panel(
        ui,
        |_| {},
        |ui, area| centre::show(&lab.run, ui, out, area, beside),
    );
}
