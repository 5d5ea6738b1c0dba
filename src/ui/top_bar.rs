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
use course::stage::{Catalogue, Stage};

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
        // Pupils have no use for Class, so it shows only once there is a class.
        let is_marking = bar.has_class || bar.screen == Screen::Class;
        let width = ui.available_width() - if is_marking { CLASS_TAB } else { 0.0 };
        if width < ROOM_FOR_TABS || bar.run.layout().projector {
            set_text_size(ui, 13.0);
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 4.0;
        }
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
            if bar.run.has_stage_switches {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    stages(bar, ui, out)
                });
            }
        });
    });
}

/// The stages have their titles if there is room, or else only the current one has, or none.
fn stages(bar: &Bar, ui: &mut Ui, out: &mut Commands) {
    let current = bar.run.stage();
    let featured: Vec<_> = bar.catalogue.featured_stages().take(4).collect();
    let texts = |titles: usize| {
        let text = |stage: &Stage| match titles + usize::from(stage.id == current.id) {
            2.. => excerpt(&stage.label()).to_string(),
            _ => excerpt(&stage.id).to_string(),
        };
        let is_hidden = featured.iter().all(|stage| stage.id != current.id);
        let more = if is_hidden {
            text(current)
        } else {
            "more".into()
        };
        (
            Vec::from_iter(featured.iter().map(|stage| text(stage))),
            format!("{more} {}", icons::DOWN),
            is_hidden,
        )
    };
    let width = |text: &String| {
        let font = egui::TextStyle::Button.resolve(ui.style());
        let words = ui
            .painter()
            .layout_no_wrap(text.clone(), font, egui::Color32::PLACEHOLDER);
        words.size().x + 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x
    };
    let fits = |(buttons, more, _): &(Vec<String>, String, bool)| {
        buttons.iter().chain([more]).map(width).sum::<f32>() <= ui.available_width()
    };
    let (buttons, more, is_hidden) = (0..=2)
        .rev()
        .map(texts)
        .find(fits)
        .unwrap_or_else(|| (Vec::new(), texts(0).1, true));
    for (stage, text) in featured.iter().zip(buttons) {
        if named(choice(ui, stage.id == current.id, text), &stage.label()).clicked() {
            out.push(Command::PickStage(stage.id.clone()));
        }
    }
    menu(
        ui,
        Button::new(more).selected(is_hidden),
        "More stages",
        |ui| {
            for stage in &bar.catalogue.stages {
                if item(ui, &stage.label()) {
                    out.push(Command::PickStage(stage.id.clone()));
                }
            }
        },
    );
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
        OpenDialog(Dialog::GiveAway),
        CopyCode,
        SaveView,
    ] {
        let is_offered = match command {
            // What is exported is the course's game.
            OpenDialog(Dialog::Export) => !bar.run.is_edited(),
            OpenDialog(Dialog::GiveAway) => bar.screen == Screen::Game && bar.run.has_run,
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
                ui.close();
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
    command_check(ui, out, ToggleSound, !settings.muted);
    command_check(ui, out, ToggleDark, settings.dark);
    command_check(ui, out, ToggleClicker, settings.clicker);
    command_check(ui, out, ToggleTouchButtons, settings.touch_buttons);
    command_check(ui, out, ToggleTeacherNotes, settings.teacher_notes);
    ui.separator();
    for dialog in [Dialog::Keys, Dialog::About, Dialog::StartFresh] {
        command_item(ui, out, OpenDialog(dialog));
    }
}
