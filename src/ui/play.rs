//! The Play screen.

use app::Showing;
use egui::{Ui, Vec2};

use super::controls::Commands;
use super::layout::{GAP, side_frame, slim_bar_frame, split};
use super::theme::palette;
use super::{asides, centre, code, learn, scene, switches, wall};

pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let layout = showing.layout();
    if showing.can_teach {
        learn::bars(showing, ui, out, slim_bar_frame(ui, layout.projector));
    } else if layout.projector && layout.sliders {
        return wall::show(showing, ui, out);
    }
    let mut beside = asides::wanted(showing, None);
    match shared_column(showing, ui.available_size()).filter(|_| beside.len() == 1) {
        Some(width) => switches::panel_with(showing, ui, width, |ui| {
            let column = ui.max_rect();
            switches::with_sliders(showing, ui, out, column.height() * 0.68);
            let under = split(column.with_min_y(ui.cursor().top()), 1, false);
            asides::show(showing, ui, out, &std::mem::take(&mut beside), under);
        }),
        None => switches::panel(showing, ui, out),
    }
    code::panel(showing, ui, out);
    learn::column(showing, ui, out, side_frame(ui));
    centre::panel(
        ui,
        |ui| checkpoint(showing, ui),
        |ui, area| centre::show(showing, ui, out, area, beside),
    );
}

/// The width of a column for the sliders with one aside under them, if the game is the larger for it.
fn shared_column(showing: &Showing, room: Vec2) -> Option<f32> {
    let shape = scene::size(showing.playback().game());
    let layout = showing.layout();
    let is_alone = !showing.view().side_by_side && !layout.code && !showing.can_teach;
    let spare = room.x - (room.y - 42.0) * shape.x / shape.y - 2.0 * GAP;
    (layout.sliders && is_alone && !layout.projector && spare > 300.0).then_some(spare.min(600.0))
}

fn checkpoint(showing: &Showing, ui: &mut Ui) {
    if showing.layout().projector || showing.can_teach {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(&showing.stage().checkpoint);
        if !showing.layout().sliders && showing.is_setup_changed() {
            ui.colored_label(palette(ui).warm, "(changed)");
        }
    });
}
