//! What several of the class's panels use.

use egui::{Color32, Id, Label, Response, RichText, TextEdit, Ui};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::{Palette, palette};
use crate::ui::widgets::{card, named};
use app::marking::{MarkResult, Row, Veil};
use app::{ClassCommand, Command};

pub fn ask(out: &mut Commands, command: ClassCommand) {
    out.push(Command::Class(command));
}

/// A check's glyph, colour and word.
pub fn look(passed: Option<bool>, colours: &Palette) -> (&'static str, Color32, &'static str) {
    match passed {
        Some(true) => (icons::TICK, colours.good, "passed"),
        Some(false) => (icons::CROSS, colours.bad, "failed"),
        None => ("?", colours.warm, "not sure"),
    }
}

pub fn colour_of(row: &Row, colours: &Palette) -> Color32 {
    match row.result {
        Some(MarkResult::Done) => colours.good,
        Some(MarkResult::NotYet) => colours.bad,
        Some(MarkResult::NotSure | MarkResult::Nothing) => colours.warm,
        None => colours.soft,
    }
}

/// Such as "not yet · 9/14".
pub fn standing(row: &Row, out_of: u32) -> String {
    match row.score.filter(|_| out_of > 0) {
        Some(score) => format!("{} · {score}/{out_of}", row.status()),
        None => row.status(),
    }
}

pub fn soft(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(14.0).color(palette(ui).soft)).wrap())
}

/// A box for the teacher's words.
pub struct WordsBox<'a> {
    pub id: Id,
    pub name: &'a str,
    pub hint: &'a str,
    pub rows: usize,
}

impl WordsBox<'_> {
    /// Gives the new text. While names are hidden, so are the words, once they are typed.
    pub fn show(&self, text: &str, veil: &Veil, ui: &mut Ui) -> Option<String> {
        let veiled = veil.comment(text);
        if veiled != text && !ui.memory(|memory| memory.has_focus(self.id)) {
            card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(veiled).wrap())
                    .on_hover_text("Show the names to read or change it.")
            });
            return None;
        }
        let mut shown = text.to_owned();
        let entry = TextEdit::multiline(&mut shown)
            .id(self.id)
            .hint_text(self.hint)
            .desired_rows(self.rows);
        let frame = card(ui).corner_radius(4).stroke((1.0, palette(ui).edge));
        let is_typing = ui.memory(|memory| memory.has_focus(self.id));
        let frame = if is_typing {
            frame.stroke((1.0, palette(ui).accent))
        } else {
            frame
        };
        let response = named(
            ui.add(entry.frame(frame).desired_width(f32::INFINITY)),
            self.name,
        );
        response.changed().then_some(shown)
    }
}
