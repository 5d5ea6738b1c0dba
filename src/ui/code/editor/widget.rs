//! The text box, and keeping the right part of it in view.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Color32, FontId, Frame, Galley, Id, Margin, Rect, ScrollArea, Shape, TextBuffer,
    TextEdit, TextFormat, Ui, pos2, vec2,
};

use super::caret::{follow_change, indent};
use super::gutter::{self, EditorAction, Gutter};
use super::page::EditorPage;
use crate::ui::code::{Look, colours};
use crate::ui::theme::palette;
use crate::ui::widgets::{named, remembering};

pub struct Editor<'a> {
    /// Tells this text from others, so that each keeps its own caret and scrolling.
    pub salt: &'a str,
    pub text: &'a str,
    pub font_size: f32,
    /// Asked only about the lines in view, with each one's number and text.
    pub look: &'a dyn Fn(usize, &str) -> Look,
    /// A count and a line. It scrolls to the line whenever the count changes.
    pub reveal: (u64, usize),
    pub number_hint: &'a str,
    pub note_hint: &'a str,
}

impl Editor<'_> {
    /// Fills the room that is left in `ui`.
    pub fn show(&self, ui: &mut Ui) -> Vec<EditorAction> {
        let room = ui.available_size();
        let mut actions = Vec::new();
        let scroll = ScrollArea::both()
            .id_salt(("editor", self.salt))
            .auto_shrink(false)
            .animated(false);
        scroll.show(ui, |ui| self.contents(ui, room, &mut actions));
        actions
    }

    fn contents(&self, ui: &mut Ui, room: egui::Vec2, actions: &mut Vec<EditorAction>) {
        let id = Id::unique(("code editor", self.salt));
        let font = FontId::monospace(self.font_size);
        let digits = (self.text.lines().count() + 1).max(10).ilog10() + 1;
        let gutter = (20.0 + digits as f32 * 0.6 * (self.font_size - 2.0)).round();
        let mut text = self.text.to_owned();
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let shown = remembering(ui, "editor's last text", std::mem::take::<String>);
        if has_focus {
            if shown != text {
                follow_change(ui, id, &shown, &text);
            }
            indent(ui, id, &mut text);
        }
        let is_indented = text != self.text;
        let fills = ui.painter().add(Shape::Noop);
        let mut layouter =
            |ui: &Ui, text: &dyn TextBuffer, _: f32| lay_out(ui, text.as_str(), &font);
        let margin = Margin {
            left: gutter as i8 + 6,
            right: 12,
            top: 4,
            bottom: 24,
        };
        ui.visuals_mut().selection.bg_fill = palette(ui).accent.gamma_multiply(0.28);
        ui.visuals_mut().selection.stroke.color = palette(ui).ink;
        let output = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(Frame::new().inner_margin(margin))
            .desired_width(room.x - 14.0)
            .min_size(room - vec2(14.0, 14.0))
            .layouter(&mut layouter)
            .show(ui);
        let response = named(output.response.response.clone(), "Your code");
        let page = EditorPage {
            galley: &output.galley,
            origin: output.galley_pos,
            view: ui.clip_rect(),
            gutter,
        };
        let caret = output.cursor_range.map(|range| {
            page.galley
                .pos_from_cursor(range.primary)
                .translate(page.origin.to_vec2())
        });
        if let Some(caret) = caret.filter(|caret| {
            has_focus
                && (is_indented
                    || response.changed() && caret.left() < page.view.left() + gutter + 6.0)
        }) {
            ui.scroll_to_rect(caret.expand2(vec2(gutter + 12.0, 4.0)), None);
        }
        self.scroll_if_asked(ui, &page, caret.filter(|_| has_focus));
        if response.clicked()
            && let Some(line) = response
                .interact_pointer_pos()
                .and_then(|pointer| page.line_under(pointer))
        {
            actions.push(EditorAction::ClickedLine(line));
        }
        if let Some(line) = caret
            .filter(|_| has_focus)
            .and_then(|caret| page.line_under(caret.center()))
        {
            actions.extend(gutter::by_key(ui, line));
        }
        let marks = Gutter {
            font_size: self.font_size,
            look: self.look,
            number_hint: self.number_hint,
            note_hint: self.note_hint,
        };
        let shapes = marks.mark_lines(ui, id, &page, &text, actions);
        ui.painter().set(fills, shapes);
        if text != self.text {
            actions.push(EditorAction::Typed(text.clone()));
        }
        remembering(ui, "editor's last text", |kept| *kept = text);
    }

    fn scroll_if_asked(&self, ui: &Ui, page: &EditorPage, caret: Option<Rect>) {
        let (count, line) = self.reveal;
        let seen = remembering(ui, "editor's last scroll", |seen: &mut (u64, f32)| {
            std::mem::replace(seen, (count, page.view.height()))
        });
        let Some(row) = caret.filter(|_| seen.0 == count).or(page.row(line)) else {
            return;
        };
        // A card that opens under the editor must not cover the caret, or else the line that it is about.
        let was_in_view = row.bottom() < page.view.top() + seen.1 && row.top() > page.view.top();
        if seen.0 != count || was_in_view && seen.1 > page.view.height() {
            let is_near = page
                .view
                .expand(row.height() * 3.0)
                .y_range()
                .contains(row.center().y);
            let place = Rect::from_min_size(
                pos2(
                    if seen.0 == count {
                        page.view.left()
                    } else {
                        page.origin.x - page.gutter - 6.0
                    },
                    row.top(),
                ),
                vec2(1.0, row.height()),
            );
            if is_near {
                ui.scroll_to_rect(place.expand2(vec2(0.0, row.height() * 2.0)), None);
            } else {
                ui.scroll_to_rect(
                    place.translate(vec2(0.0, -page.view.height() * 0.2)),
                    Some(Align::TOP),
                );
            }
        }
    }
}

/// The colours are worked out again only when the text changes.
fn lay_out(ui: &Ui, text: &str, font: &FontId) -> Arc<Galley> {
    let palette = palette(ui);
    let format = |colour| TextFormat {
        line_height: Some((font.size * 1.4).round()),
        valign: Align::Center,
        ..TextFormat::simple(font.clone(), colour)
    };
    let coloured = || colours::job(text, &colours::inked(text, palette), 0..text.len(), format);
    let job = remembering(
        ui,
        "editor's colours",
        |kept: &mut Option<(LayoutJob, f32, Color32)>| {
            kept.take_if(|(job, size, ink)| {
                job.text != text || *size != font.size || *ink != palette.ink
            });
            kept.get_or_insert_with(|| (coloured(), font.size, palette.ink))
                .0
                .clone()
        },
    );
    ui.painter().layout_job(job)
}
