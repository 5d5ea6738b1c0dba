//! The countdown and its buttons.

use egui::{Align, Layout, RichText, Ui};

use crate::ui::controls::{Commands, command_icon};
use crate::ui::icons;
use crate::ui::theme::{self, BODY, palette};
use crate::ui::widgets::fitting;
use app::{Command, LessonView, TurnCommand};

fn digits(view: &LessonView, ui: &mut Ui, size: f32) {
    let (seconds, _) = view.time_left().unwrap_or_default();
    let (text, colour) = match seconds {
        0 => ("Time!".into(), palette(ui).bad),
        _ => (
            format!("{}:{:02}", seconds / 60, seconds % 60),
            palette(ui).ink,
        ),
    };
    let font = fitting(ui, &text, theme::bold(size), ui.available_width(), 12.0);
    ui.label(RichText::new(text).font(font).color(colour));
}

/// From right to left.
fn buttons(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let (seconds, is_running) = view.time_left().unwrap_or_default();
    let mut button = |ui: &mut Ui, glyph, command| {
        command_icon(ui, out, glyph, Command::Turn(command), true);
    };
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 5.0;
    button(ui, icons::RESET, TurnCommand::ResetTimer);
    button(ui, "+1", TurnCommand::AddMinute);
    let glyph = if is_running {
        icons::PAUSE
    } else {
        icons::TIMER
    };
    ui.add_enabled_ui(seconds > 0, |ui| {
        button(ui, glyph, TurnCommand::StartOrStopTimer)
    });
}

pub fn large(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let size = (ui.available_height() * 0.72).floor();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        buttons(view, ui, out);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            digits(view, ui, size)
        });
    });
}

/// In a row that runs from right to left.
pub fn small(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    ui.scope(|ui| buttons(view, ui, out));
    digits(view, ui, BODY);
}
