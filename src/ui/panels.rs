//! Which panels each screen has, and in what order.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::controls::Commands;
use super::theme::palette;
use super::{
    centre, class, code, feel, learn, lesson, messages, my_game, switches, top_bar, transport,
    workshop,
};
use app::App;
use app::work::Screen;

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let bar = Frame::new()
        .fill(colours.paper)
        .inner_margin(Margin::symmetric(8, 5));
    let side = Frame::new().fill(colours.panel).inner_margin(8);
    if !app.layout().projector || app.open_guide().is_none() {
        Panel::top("top")
            .frame(bar)
            .resizable(false)
            .show(ui, |ui| top_bar::show(app, ui, out));
    }
    messages::strips(app, ui, out);
    if app.open_guide().is_some() {
        let slim = bar.inner_margin(Margin::symmetric(6, 3));
        Panel::top("heading")
            .frame(slim)
            .resizable(false)
            .show(ui, |ui| lesson::heading(app, ui, out));
    }
    if app.lesson().is_some() {
        CentralPanel::default()
            .frame(side.inner_margin(3))
            .show(ui, |ui| lesson::show(app, ui, out));
        return;
    }
    if app.shows_run() {
        Panel::bottom("transport")
            .frame(bar)
            .resizable(false)
            .show(ui, |ui| transport::show(app, ui, out));
    }
    if app.open_guide().is_some() {
        Panel::top("card")
            .frame(bar)
            .resizable(false)
            .show(ui, |ui| lesson::body(app, ui, out));
    }
    match app.screen() {
        Screen::Play if app.can_teach() => learn::bars(app, ui, out, bar),
        Screen::Play => {}
        Screen::Game => return my_game::show(app, ui, out),
        Screen::Lesson => {
            CentralPanel::default()
                .frame(side)
                .show(ui, |ui| lesson::picker(app, ui, out));
            return;
        }
        Screen::Class => return class::panels(app, ui, out, side),
        Screen::Feel => feel::panel(app, ui, out, side),
        Screen::Level => workshop::panels(app, ui, out, side),
    }
    let has_sliders = app.layout().sliders && app.shows_run() && app.screen() != Screen::Level;
    let shared = centre::shared_column(app, ui.available_size()).filter(|_| has_sliders);
    if has_sliders {
        let width = shared.unwrap_or(if app.layout().projector { 200.0 } else { 268.0 });
        Panel::right("sliders")
            .frame(side.inner_margin(if app.layout().projector { 5 } else { 8 }))
            .resizable(false)
            .exact_size(width)
            .show(ui, |ui| slider_column(app, ui, out, shared.is_some()));
    }
    code::panel(app, ui, out);
    learn::column(app, ui, out, side);
    CentralPanel::default()
        .frame(side.inner_margin(6))
        .show(ui, |ui| centre::show(app, ui, out, shared.is_none()));
}

fn slider_column(app: &App, ui: &mut Ui, out: &mut Commands, with_asides: bool) {
    let column = ui.max_rect();
    let height = column.height() * if with_asides { 0.68 } else { 1.0 };
    switches::with_sliders(app, ui, out, height);
    if with_asides {
        let top = ui.cursor().top();
        centre::asides_in(app, ui, out, column.with_min_y(top));
    }
}
