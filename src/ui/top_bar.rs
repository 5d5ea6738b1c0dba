//! The stages, the screens and the menu.

use egui::{Align, Button, Layout, Ui};
use strum::IntoEnumIterator;

use super::controls::{Commands, command_check, command_icon, command_item, command_switch};
use super::icons;
use super::theme::set_text_size;
use super::widgets::{choice, item, menu, named};
use app::work::Screen;
use app::{Command, Dialog, Showing};
use base::prose::excerpt;
use course::stage::Catalogue;

/// In a narrower bar, the tabs fit only if all the words are smaller.
const ROOM_FOR_TABS: f32 = 800.0;
const CLASS_TAB: f32 = 70.0;

pub struct Bar<'a> {
    pub screen: Screen,
    pub run: Showing<'a>,
    pub catalogue: &'a Catalogue,
    pub has_class: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

pub fn show(bar: &Bar, ui: &mut Ui, out: &mut Commands) {
    ui.horizontal(|ui| {
        // Pupils have no use for Class, so it shows only while it is in use.
        let is_marking = bar.has_class || bar.screen == Screen::Class;
        let width = ui.available_width() - if is_marking { CLASS_TAB } else { 0.0 };
        if width < ROOM_FOR_TABS {
            set_text_size(ui, 13.0);
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 4.0;
        }
        stages(bar, ui, out, width);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools(bar, ui, out);
            ui.separator();
            for screen in Screen::iter()
                .rev()
                .filter(|&screen| screen != Screen::Class || is_marking)
            {
                if choice(ui, bar.screen == screen, screen.to_string()).clicked() {
                    out.push(Command::Show(screen));
                }
            }
            if width > 930.0 {
                ui.separator();
                command_icon(ui, out, icons::REDO, Command::Redo, bar.can_redo);
                command_icon(ui, out, icons::UNDO, Command::Undo, bar.can_undo);
            }
        });
    });
}

fn stages(bar: &Bar, ui: &mut Ui, out: &mut Commands, width: f32) {
    let current = bar.run.has_stage_switches.then(|| bar.run.stage());
    let has_buttons = width > 1130.0;
    for stage in bar
        .catalogue
        .featured_stages()
        .take(if has_buttons { 4 } else { 0 })
    {
        let text = if width > 1390.0 {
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
        |stage| match width > 860.0 {
            true => stage.label(),
            false => format!("stage {}", stage.id),
        },
    );
    let button =
        Button::new(format!("{} {}", excerpt(&text), icons::DOWN)).selected(hidden.is_some());
    menu(ui, button, "More stages", |ui| {
        for stage in &bar.catalogue.stages {
            if item(ui, &stage.label()) {
                out.push(Command::PickStage(stage.id.clone()));
            }
        }
    });
}

/// The buttons at the right, from right to left. A lesson on a projector has them on its card.
pub fn tools(bar: &Bar, ui: &mut Ui, out: &mut Commands) {
    let layout = bar.run.layout();
    menu(ui, Button::new(icons::MENU), "Menu", |ui| {
        main_menu(bar, ui, out)
    });
    command_switch(
        ui,
        out,
        icons::PROJECTOR,
        Command::ToggleProjector,
        layout.projector,
    );
    ui.add_enabled_ui(bar.run.has_sliders, |ui| {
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

fn main_menu(bar: &Bar, ui: &mut Ui, out: &mut Commands) {
    use Command::*;
    for command in [
        AskForFiles,
        OpenDialog(Dialog::SaveEverything),
        Share,
        OpenDialog(Dialog::Export),
        CopyCode,
        SaveView,
    ] {
        let is_offered = match command {
            // What is exported is the course's game.
            OpenDialog(Dialog::Export) => !bar.run.is_edited(),
            Share => ![Screen::Work, Screen::Class].contains(&bar.screen),
            _ => true,
        };
        if is_offered {
            command_item(ui, out, command);
        }
    }
    if !bar.run.is_edited() && bar.run.has_run {
        command_item(ui, out, KeepMoment);
        command_item(ui, out, EditListing);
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
        for (command, enabled) in [(Undo, bar.can_undo), (Redo, bar.can_redo)] {
            if ui
                .add_enabled(enabled, Button::new(command.label()))
                .clicked()
            {
                out.push(command);
            }
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("Text size");
        command_icon(ui, out, " A- ", SmallerText, true);
        command_icon(ui, out, " A+ ", LargerText, true);
    });
    let settings = bar.run.settings();
    command_check(ui, out, ToggleDark, settings.dark);
    command_check(ui, out, ToggleClicker, settings.clicker);
    command_check(ui, out, ToggleTouchButtons, settings.touch_buttons);
    command_check(ui, out, ToggleTeacherNotes, settings.teacher_notes);
    ui.separator();
    for dialog in [Dialog::Keys, Dialog::About, Dialog::StartFresh] {
        command_item(ui, out, OpenDialog(dialog));
    }
}
