//! The stages, the four modes and the menu.

use egui::{Align, Button, Layout, Ui};
use strum::IntoEnumIterator;

use super::dialogs::Dialog;
use super::widgets::{choice, icon_switch, item, menu, named};
use super::{App, icons};
use crate::listing::Listing;
use crate::work::Mode;

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let roomy = ui.available_width() > 1000.0;
        stages(app, ui, roomy);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools(app, ui);
            ui.separator();
            for mode in Mode::iter().rev() {
                if choice(ui, app.mode == mode, mode.to_string()).clicked() {
                    if mode == Mode::Lesson && app.mode == mode {
                        app.guide = None;
                    }
                    app.set_mode(mode);
                }
            }
        });
    });
}

fn stages(app: &mut App, ui: &mut Ui, roomy: bool) {
    let stages = app.catalogue.stages.clone();
    let current = (app.mode == Mode::Play).then(|| app.stage.clone());
    let has_buttons = ui.available_width() > 860.0;
    for stage in stages
        .iter()
        .filter(|stage| stage.featured && has_buttons)
        .take(4)
    {
        let text = if roomy {
            stage.label()
        } else {
            stage.id.clone()
        };
        if named(
            choice(ui, current.as_ref() == Some(stage), text),
            &stage.label(),
        )
        .clicked()
        {
            app.pick_stage(stage.clone());
        }
    }
    let hidden = current.filter(|stage| !(stage.featured && has_buttons));
    let text = hidden.as_ref().map_or(
        if has_buttons { "more" } else { "stages" }.into(),
        |stage| stage.label(),
    );
    let button = Button::new(format!("{} {}", crate::words::excerpt(&text), icons::DOWN))
        .selected(hidden.is_some());
    menu(ui, button, "More stages", |ui| {
        for stage in &stages {
            if item(ui, &stage.label()) {
                app.pick_stage(stage.clone());
            }
        }
    });
}

/// The buttons at the right, from right to left. A lesson on a projector has them on its card.
pub fn tools(app: &mut App, ui: &mut Ui) {
    menu(ui, Button::new(icons::MENU), "Menu", |ui| {
        main_menu(app, ui)
    });
    let mut projector = app.projector;
    icon_switch(ui, icons::PROJECTOR, "Projector mode (F)", &mut projector);
    if projector != app.projector {
        app.set_projector(ui.ctx(), projector);
    }
    ui.add_enabled_ui(app.mode != Mode::Level, |ui| {
        icon_switch(ui, icons::SLIDERS, "Sliders (T)", &mut app.sliders_open)
    });
    if app.projector {
        icon_switch(ui, icons::CODE, "Code (C)", &mut app.code.open);
    } else {
        app.code.open ^= named(
            choice(ui, app.code.open, format!("{} Code", icons::CODE)),
            "Code (C)",
        )
        .clicked();
    }
}

fn main_menu(app: &mut App, ui: &mut Ui) {
    if item(ui, "Open…") {
        app.host.ask_for_files();
        app.tell("You can also drop files on the window.");
    }
    if item(ui, "Save as…") {
        app.save_work_as();
    }
    if item(ui, "Share this moment…") {
        app.share();
    }
    if item(ui, "Export the game…") {
        app.dialog = Some(Dialog::Export { probes: false });
    }
    if item(ui, "Copy code") {
        app.copy(
            ui.ctx(),
            "The code",
            Listing::of(&app.deck.setup(), false).text(),
        );
    }
    if item(ui, "Save this view as a picture") {
        app.saver.picture_in = Some(2);
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("Text size");
        for (text, name, by) in [(" A- ", "Smaller text", -1), (" A+ ", "Larger text", 1)] {
            if named(ui.button(text), name).clicked() {
                app.resize_text(by);
            }
        }
    });
    let settings = &mut app.work.settings;
    ui.checkbox(&mut settings.dark, "Dark theme");
    ui.checkbox(&mut settings.clicker, "Arrows and Space step the lesson");
    ui.checkbox(&mut settings.touch_buttons, "On-screen game buttons");
    ui.separator();
    if item(ui, "Keys (?)") {
        app.dialog = Some(Dialog::Keys);
    }
    if item(ui, "About platlab") {
        app.dialog = Some(Dialog::About);
    }
    if item(ui, "Start fresh…") {
        app.dialog = Some(Dialog::StartFresh);
    }
}
