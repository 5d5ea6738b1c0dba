//! The Class screen's panels, its toolbar, and what it shows before a class is opened.

use app::ClassCommand;
use egui::{Button, CentralPanel, Panel, ProgressBar, RichText, ScrollArea, Ui};

use super::{grid, side};
use crate::ui::controls::{Commands, command_check, command_item, labelled, main_button};
use crate::ui::icons;
use crate::ui::theme::{bold, palette, slim_on_the_wall};
use crate::ui::widgets::{choice, menu, named, text_menu};
use app::marking::{Class, Homework};
use app::{ClassView, Command};

const ASSIGNMENT_BUTTON: egui::Vec2 = egui::vec2(320.0, 40.0);
const SIDE_WIDTH: f32 = 290.0;
/// In a narrower window, what to reteach goes under the grid.
const ROOM_FOR_A_SIDE: f32 = 1150.0;

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let frame = crate::ui::layout::side_frame(ui);
    let Some(class) = view.class else {
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| welcome(ui, out));
        return;
    };
    Panel::top("class tools")
        .frame(frame.inner_margin(5))
        .resizable(false)
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| tools(view, class, ui, out))
        });
    if class.needs_an_assignment() {
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| ask_for_an_assignment(class, ui, out));
        return;
    }
    let panel = if ui.available_width() > ROOM_FOR_A_SIDE {
        Panel::right("reteach").exact_size(SIDE_WIDTH)
    } else {
        Panel::bottom("reteach under").exact_size((ui.available_height() * 0.27).min(190.0))
    };
    panel.frame(frame).resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            slim_on_the_wall(ui, view.projector);
            side::show(class, ui, out)
        });
    });
    let paper = frame.fill(palette(ui).paper).inner_margin(4);
    CentralPanel::default()
        .frame(paper)
        .show(ui, |ui| grid::show(class, ui, out));
}

fn welcome(ui: &mut Ui, out: &mut Commands) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.25);
        ui.label(RichText::new("Drop your class's work here").font(bold(28.0)));
        ui.add_space(8.0);
        ui.label("The zip from Moodle, Teams or Google Classroom, a folder, or several files.");
        ui.add_space(16.0);
        main_button(
            ui,
            out,
            icons::PLUS,
            palette(ui).accent,
            Command::AskForFiles,
        );
        labelled(ui, out, Command::AskForFolder);
        ui.add_space(16.0);
        ui.weak("It is marked on this computer. Nothing is sent anywhere, and nothing is kept.");
    });
}

fn ask_for_an_assignment(class: &Class, ui: &mut Ui, out: &mut Commands) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.2);
        ui.label(RichText::new("Which assignment do you want to mark?").font(bold(28.0)));
        ui.add_space(16.0);
        ScrollArea::vertical().show(ui, |ui| {
            for name in class.assignments() {
                if ui
                    .add(Button::new(name).min_size(ASSIGNMENT_BUTTON))
                    .clicked()
                {
                    out.push(Command::Class(ClassCommand::SetAssignment(name.into())));
                }
            }
        });
    });
}

fn tools(view: &ClassView, class: &Class, ui: &mut Ui, out: &mut Commands) {
    slim_on_the_wall(ui, view.projector);
    ui.label("Homework");
    let button = Button::new(format!("{} {}", class.title, icons::DOWN)).selected(true);
    menu(ui, button, "Homework", |ui| {
        for homework in Homework::all(view.catalogue) {
            if choice(
                ui,
                homework == class.homework,
                homework.title(view.catalogue),
            )
            .clicked()
            {
                out.push(Command::Class(ClassCommand::SetHomework(homework)));
                ui.close();
            }
        }
    });
    if let Some(chosen) = class.assignment() {
        ui.label("Assignment");
        let button = Button::new(format!("{chosen} {}", icons::DOWN)).selected(true);
        menu(ui, button, "Assignment", |ui| {
            for name in class.assignments() {
                if choice(ui, name == chosen, name).clicked() {
                    out.push(Command::Class(ClassCommand::SetAssignment(name.into())));
                    ui.close();
                }
            }
        });
    }
    text_menu(ui, "Open", |ui| {
        for command in [
            Command::AskForFiles,
            Command::AskForFolder,
            Command::Class(ClassCommand::CloseClass),
        ] {
            command_item(ui, out, command);
        }
    });
    ui.add_enabled_ui(view.is_marked, |ui| {
        labelled(ui, out, Command::Class(ClassCommand::SaveMarkbook));
        labelled(ui, out, Command::Class(ClassCommand::SaveSlips));
        if class.homework == Homework::Feel {
            labelled(ui, out, Command::ShowClassTables);
        }
    });
    command_check(
        ui,
        out,
        Command::Class(ClassCommand::ToggleNames),
        class.names_hidden,
    );
    if !class.is_done() && !class.needs_an_assignment() {
        let marked = class.marked().count();
        let text = format!("Marked {marked} of {}", class.size());
        let bar = ProgressBar::new(marked as f32 / class.size() as f32).fill(palette(ui).accent);
        named(ui.add(bar.desired_width(120.0).desired_height(12.0)), &text);
        ui.label(text);
    }
}
