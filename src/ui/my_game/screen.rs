//! Divides the screen between its panels.

use egui::{CentralPanel, Frame, Panel, Rect, Ui, UiBuilder};

use super::{cards, code, dock, picture, welcome};
use crate::app::{App, Tab};
use crate::ui::checks;
use crate::ui::controls::Commands;
use crate::ui::layout::GAP;
use crate::ui::theme::palette;

const LEAST_DOCK: f32 = 178.0;
const LEAST_LIST: f32 = 236.0;
const MOST_DOCK: f32 = 300.0;

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let ground = Frame::new().fill(colours.panel).inner_margin(6);
    let Some(program) = app.program() else {
        CentralPanel::default()
            .frame(ground)
            .show(ui, |ui| welcome::show(ui, out));
        return;
    };
    cards::clash(app, ui, out);
    if app.layout().code {
        let width = (ui.available_width() * 0.47).min(720.0);
        let panel = Panel::left("my code")
            .frame(Frame::new().fill(colours.paper))
            .resizable(false)
            .exact_size(width);
        panel.show(ui, |ui| {
            cards::under_the_code(app, ui, out);
            code::show(app, ui, out, program);
        });
    } else {
        cards::under_the_code(app, ui, out);
    }
    CentralPanel::default().frame(ground).show(ui, |ui| {
        if let Some(replay) = &app.checklist().replay {
            let room = ui.max_rect();
            let top = room.with_max_y(room.top() + room.height() * 0.62);
            let bottom = checks::replay(app, ui, out, replay, top);
            return checks::list(app, ui, out, room.with_min_y(bottom + GAP));
        }
        picture::toolbar(app, ui, out);
        let room = ui.available_rect_before_wrap();
        let mut game = room;
        if app.checklist().is_open {
            let height = (room.height() * 0.5).min(MOST_DOCK);
            game.max.y -= height + GAP;
            checks::list(app, ui, out, room.with_min_y(room.bottom() - height));
        } else if app.layout().sliders {
            let spare = room.height() - GAP - room.width() * 0.75;
            let height = spare
                .clamp(
                    if app.my_game().tab == Tab::Sliders {
                        LEAST_DOCK
                    } else {
                        LEAST_LIST
                    },
                    MOST_DOCK,
                )
                .min(room.height() * 0.45);
            game.max.y -= height + GAP;
            dock::show(
                app,
                ui,
                out,
                Rect::from_min_max(room.left_bottom() - egui::vec2(0.0, height), room.max),
            );
        }
        picture::show(
            app,
            &mut ui.new_child(UiBuilder::new().id_salt("picture").max_rect(game)),
            out,
        );
    });
}
