//! Controls that take their label and key from their command.

use egui::{Button, Color32, RichText, Ui};

use super::theme::palette;
use super::widgets::{close_menu, icon, item, named};
use app::Command;

/// What the panels ask for in one repaint.
pub type Commands = Vec<Command>;

pub fn command_icon(ui: &mut Ui, out: &mut Commands, glyph: &str, command: Command, enabled: bool) {
    if icon(ui, glyph, &command.tooltip(), enabled) {
        out.push(command);
    }
}

pub fn command_switch(ui: &mut Ui, out: &mut Commands, text: &str, command: Command, on: bool) {
    let name = command.tooltip();
    if named(ui.add(Button::new(text).selected(on)), &name)
        .on_hover_text(name)
        .clicked()
    {
        out.push(command);
    }
}

pub fn command_item(ui: &mut Ui, out: &mut Commands, command: Command) {
    if item(ui, &command.tooltip()) {
        out.push(command);
    }
}

pub fn command_check(ui: &mut Ui, out: &mut Commands, command: Command, mut on: bool) {
    if ui.checkbox(&mut on, command.label()).changed() {
        close_menu(ui);
        out.push(command);
    }
}

pub fn labelled(ui: &mut Ui, out: &mut Commands, command: Command) {
    if ui.button(command.label()).clicked() {
        close_menu(ui);
        out.push(command);
    }
}

pub fn main_button(ui: &mut Ui, out: &mut Commands, glyph: &str, fill: Color32, command: Command) {
    let text = RichText::new(format!("{glyph} {}", command.label())).color(palette(ui).paper);
    if named(ui.add(Button::new(text).fill(fill)), command.label()).clicked() {
        out.push(command);
    }
}
