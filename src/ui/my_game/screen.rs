//! Divides the screen between its panels.

use egui::{CentralPanel, Frame, Panel, Rect, Ui, UiBuilder};

use super::{cards, code, dock, picture, welcome};
use crate::ui::checks;
use crate::ui::controls::Commands;
use crate::ui::layout::GAP;
use crate::ui::lesson::your_turn;
use crate::ui::scene::WINDOW;
use crate::ui::theme::palette;
use app::{App, Tab};

const LEAST_DOCK: f32 = 178.0;
const LEAST_LIST: f32 = 236.0;
const LEAST_CHECKLIST: f32 = 190.0;
const LEAST_SIDE: f32 = 480.0;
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
            your_turn::above_editor(app, ui);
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
            checks::list(app, ui, out, take_spare(&mut game, LEAST_CHECKLIST));
        } else if app.layout().sliders {
            let least = match app.my_game().tab {
                Tab::Sliders => LEAST_DOCK,
                _ => LEAST_LIST,
            };
            dock::show(app, ui, out, take_spare(&mut game, least));
        }
        picture::show(
            app,
            &mut ui.new_child(UiBuilder::new().id_salt("picture").max_rect(game)),
            out,
        );
    });
}

/// Takes a panel's place from the game's: what a picture would leave empty, beside it or else under it.
fn take_spare(game: &mut Rect, least_height: f32) -> Rect {
    let room = *game;
    let shape = WINDOW.x / WINDOW.y;
    let beside = room.width() - GAP - room.height() * shape;
    if beside > LEAST_SIDE * 0.6 {
        let width = beside.max(LEAST_SIDE);
        game.max.x -= width + GAP;
        return room.with_min_x(room.right() - width);
    }
    let under = room.height() - GAP - room.width() / shape;
    let height = under
        .clamp(least_height, MOST_DOCK)
        .min(room.height() * 0.45);
    game.max.y -= height + GAP;
    room.with_min_y(room.bottom() - height)
}
