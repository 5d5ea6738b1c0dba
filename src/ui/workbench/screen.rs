//! Divides the screen between its panels.

use egui::{CentralPanel, Frame, Panel, Rect, Ui, UiBuilder};

use super::checks;
use super::{cards, code, dock, picture, welcome, why};
use crate::ui::controls::Commands;
use crate::ui::layout::GAP;
use crate::ui::scene::WINDOW;
use crate::ui::theme::palette;
use app::{BenchView, Tab};

const LEAST_DOCK: f32 = 178.0;
const LEAST_LIST: f32 = 236.0;
const LEAST_CHECKLIST: f32 = 180.0;
const LEAST_SIDE: f32 = 480.0;
const MOST_DOCK: f32 = 300.0;

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, above_game: impl FnOnce(&mut Ui)) {
    let colours = palette(ui);
    let ground = Frame::new().fill(colours.panel).inner_margin(6);
    let Some(program) = bench.program else {
        CentralPanel::default()
            .frame(ground)
            .show(ui, |ui| welcome::show(&bench.run, ui, out));
        return;
    };
    cards::clash(bench, ui, out);
    if bench.run.layout().code {
        let width = (ui.available_width() * 0.47).min(720.0);
        let panel = Panel::left("my code")
            .frame(Frame::new().fill(colours.paper))
            .resizable(false)
            .exact_size(width);
        panel.show(ui, |ui| {
            cards::under_the_code(bench, ui, out);
            code::show(bench, ui, out, program);
        });
    } else {
        cards::under_the_code(bench, ui, out);
    }
    above_game(ui);
    let list = if bench.state.questions.is_open {
        why::panel
    } else {
        checks::list
    };
    CentralPanel::default().frame(ground).show(ui, |ui| {
        if let Some(replay) = &bench.state.checklist.replay {
            let room = ui.max_rect();
            let top = room.with_max_y(room.top() + room.height() * 0.62);
            let bottom = checks::replay(bench, ui, out, replay, top);
            return list(bench, ui, out, room.with_min_y(bottom + GAP));
        }
        picture::toolbar(bench, ui, out);
        let room = ui.available_rect_before_wrap();
        let mut game = room;
        if bench.state.questions.is_open {
            list(bench, ui, out, take_spare(&mut game, LEAST_LIST));
        } else if bench.state.checklist.is_open {
            list(bench, ui, out, take_spare(&mut game, LEAST_CHECKLIST));
        } else if bench.run.layout().sliders {
            let least = match bench.state.tab {
                Tab::Sliders => LEAST_DOCK,
                _ => LEAST_LIST,
            };
            dock::show(bench, ui, out, take_spare(&mut game, least));
        }
        picture::show(
            bench,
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
        .min(room.height() * 0.42);
    game.max.y -= height + GAP;
    room.with_min_y(room.bottom() - height)
}
