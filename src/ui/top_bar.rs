//! The stages, the screens and the menu.

use egui::{Align, Button, Layout, Ui};
use strum::IntoEnumIterator;

use super::controls::{Commands, command_check, command_icon, command_item, command_switch};
use super::icons;
use super::theme::set_text_size;
use super::widgets::{choice, item, menu, named};
use app::work::Screen;
use app::{App, Command, Dialog, GameCommand};
use base::prose::excerpt;

/// In a narrower bar, the tab for Class fits only if all the words are smaller.
const ROOM_FOR_CLASS: f32 = 800.0;

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    ui.horizontal(|ui| {
        let width = ui.available_width();
        // Pupils have no use for Class, so it shows only while it is in use.
        let is_marking = app.class().is_some() || app.screen() == Screen::Class;
        if is_marking && width < ROOM_FOR_CLASS {
            set_text_size(ui, 13.0);
            ui.spacing_mut().button_padding.x = 4.0;
        }
        stages(app, ui, out, width);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools(app, ui, out);
            ui.separator();
            for screen in Screen::iter()
                .rev()
                .filter(|&screen| screen != Screen::Class || is_marking)
            {
                if choice(ui, app.chosen_screen() == screen, screen.to_string()).clicked() {
                    out.push(Command::Show(screen));
                }
            }
            if width > 840.0 {
                ui.separator();
                command_icon(app, ui, out, icons::REDO, Command::Redo);
                command_icon(app, ui, out, icons::UNDO, Command::Undo);
            }
        });
    });
}

fn stages(app: &App, ui: &mut Ui, out: &mut Commands, width: f32) {
    let current = (app.screen() == Screen::Play).then(|| app.stage());
    let has_buttons = width > 1040.0;
    for stage in app.featured_stages().take(if has_buttons { 4 } else { 0 }) {
        let text = if width > 1300.0 {
            stage.label()
        } else {
            stage.id.clone()
        };
        let is_current = current.is_some_and(|current| current.id == stage.id);
        if named(choice(ui, is_current, text), &stage.label()).clicked() {
            out.push(Command::PickStage(stage.id.clone()));
        }
    }
    let hidden = current.filter(|stage| !(stage.featured && has_buttons));
    let text = hidden.map_or(
        if has_buttons { "more" } else { "stages" }.into(),
        |stage| match width > 720.0 {
            true => stage.label(),
            false => format!("stage {}", stage.id),
        },
    );
    let button =
        Button::new(format!("{} {}", excerpt(&text), icons::DOWN)).selected(hidden.is_some());
    menu(ui, button, "More stages", |ui| {
        for stage in &app.catalogue().stages {
            if item(ui, &stage.label()) {
                out.push(Command::PickStage(stage.id.clone()));
            }
        }
    });
}

/// The buttons at the right, from right to left. A lesson on a projector has them on its card.
pub fn tools(app: &App, ui: &mut Ui, out: &mut Commands) {
    let layout = app.layout();
    menu(ui, Button::new(icons::MENU), "Menu", |ui| {
        main_menu(app, ui, out)
    });
    command_switch(
        ui,
        out,
        icons::PROJECTOR,
        Command::ToggleProjector,
        layout.projector,
    );
    ui.add_enabled_ui(app.can(&Command::ToggleSliders), |ui| {
        command_switch(
            ui,
            out,
            icons::SLIDERS,
            Command::ToggleSliders,
            layout.sliders,
        )
    });
    let code = if layout.projector {
        icons::CODE.into()
    } else {
        format!("{} Code", icons::CODE)
    };
    command_switch(ui, out, &code, Command::ToggleCode, layout.code);
}

fn main_menu(app: &App, ui: &mut Ui, out: &mut Commands) {
    use Command::*;
    for command in [
        AskForFiles,
        SaveAs,
        Share,
        OpenDialog(Dialog::Export),
        CopyCode,
        SaveView,
    ] {
        // What is exported is the course's game.
        if command != OpenDialog(Dialog::Export) || app.screen() != Screen::Game {
            command_item(ui, out, command);
        }
    }
    if app.screen() != Screen::Game && app.shows_run() {
        command_item(ui, out, Game(GameCommand::EditListing));
    }
    ui.separator();
    for command in [
        AskForFolder,
        OpenDialog(Dialog::HandIn),
        Show(Screen::Class),
    ] {
        command_item(ui, out, command);
    }
    ui.separator();
    ui.horizontal(|ui| {
        for command in [Undo, Redo] {
            if ui
                .add_enabled(app.can(&command), Button::new(command.label()))
                .clicked()
            {
                out.push(command);
            }
        }
    });
    for visit in app.earlier_visits() {
        if item(ui, &format!("Your changes to {}", excerpt(&visit.title))) {
            out.push(ResumeVisit(visit.id));
        }
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("Text size");
        command_icon(app, ui, out, " A- ", SmallerText);
        command_icon(app, ui, out, " A+ ", LargerText);
    });
    let settings = app.settings();
    command_check(ui, out, ToggleDark, settings.dark);
    command_check(ui, out, ToggleClicker, settings.clicker);
    command_check(ui, out, ToggleTouchButtons, settings.touch_buttons);
    command_check(ui, out, ToggleTeacherNotes, settings.teacher_notes);
    ui.separator();
    for dialog in [Dialog::Keys, Dialog::About, Dialog::StartFresh] {
        command_item(ui, out, OpenDialog(dialog));
    }
}
