//! The text box, and keeping the right part of it in view.

use std::ops::Range;
use std::sync::Arc;

use egui::{
    Align, Color32, FontId, Frame, Galley, Id, Margin, Rect, ScrollArea, Shape, TextBuffer,
    TextEdit, TextFormat, Ui, pos2, vec2,
};

use super::caret::{follow_change, selection, take_keys};
use super::completing::{Completing, Surroundings};
use super::finding::Finding;
use super::gutter::{self, EditorAction, Gutter};
use super::page::EditorPage;
use crate::ui::code::colours::Inked;
use crate::ui::code::{Look, colours};
use crate::ui::theme::palette;
use crate::ui::widgets::{named, remembering};
use inspect::debugger::typing;
use python::tokens;

const MOST_FOUND_MARKED: usize = 200;

pub struct Editor<'a> {
    /// Tells this text from others, so that each keeps its own caret and scrolling.
    pub salt: &'a str,
    pub text: &'a str,
    /// The paths in its folder, and the other Python there, for completing names.
    pub files: &'a [&'a str],
    pub other_texts: &'a [&'a str],
    pub font_size: f32,
    /// Asked only about the lines in view, with each one's number and text.
    pub look: &'a dyn Fn(usize, &str) -> Look,
    /// A count and a line. It scrolls to the line whenever the count changes.
    pub reveal: (u64, usize),
    pub number_hint: &'a str,
    pub note_hint: &'a str,
}

impl Editor<'_> {
    /// The next editor that is shown takes it.
    pub fn ask_for_keyboard(ui: &Ui) {
        remembering(ui, "editor wants the keyboard", |is_wanted| {
            *is_wanted = true
        });
    }

    /// Fills the room that is left in `ui`.
    pub fn show(&self, ui: &mut Ui) -> Vec<EditorAction> {
        let id = Id::unique(("code editor", self.salt));
        if remembering(ui, "editor wants the keyboard", std::mem::take::<bool>) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let mut text = self.text.to_owned();
        let mut actions = Vec::new();
        remembering(
            &ui.ctx().clone(),
            "editor's helpers",
            |helpers: &mut (Finding, Completing)| {
                helpers.0.show(ui, id, &mut text);
                let room = ui.available_size();
                let scroll = ScrollArea::both()
                    .id_salt(("editor", self.salt))
                    .auto_shrink(false)
                    .animated(false);
                scroll.show(ui, |ui| {
                    self.contents(ui, room, text, helpers, &mut actions)
                });
            },
        );
        actions
    }

    fn contents(
        &self,
        ui: &mut Ui,
        room: egui::Vec2,
        mut text: String,
        (finding, completing): &mut (Finding, Completing),
        actions: &mut Vec<EditorAction>,
    ) {
        let id = Id::unique(("code editor", self.salt));
        let font = FontId::monospace(self.font_size);
        let digits = (self.text.lines().count() + 1).max(10).ilog10() + 1;
        let gutter = (20.0 + digits as f32 * 0.6 * (self.font_size - 2.0)).round();
        let rows = (room.y / row_height(&font)) as usize;
        let first_row = ((ui.clip_rect().top() - ui.cursor().top()) / row_height(&font)) as usize;
        let shown = remembering(ui, "editor's last text", std::mem::take::<String>);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if has_focus && shown != self.text {
            follow_change(ui, id, &shown, &text);
        }
        completing.take_click(ui, id, &mut text);
        if has_focus {
            actions.extend(
                take_keys(ui, id, &mut text, completing, rows.max(2) - 1)
                    .err()
                    .map(EditorAction::Refused),
            );
        }
        let is_indented = text != self.text;
        let fills = ui.painter().add(Shape::Noop);
        let near_rows = first_row.saturating_sub(rows)..first_row + 2 * rows + 2;
        let in_view = |ui: &Ui, text: &str| {
            remembering(
                ui,
                "editor's bytes in view",
                |kept: &mut (String, Range<usize>, Range<usize>)| {
                    if (&*kept.0, &kept.1) != (text, &near_rows) {
                        *kept = (
                            text.into(),
                            near_rows.clone(),
                            bytes_of(text, near_rows.clone()),
                        );
                    }
                    kept.2.clone()
                },
            )
        };
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            lay_out(ui, text.as_str(), &font, in_view(ui, text.as_str()))
        };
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
        let selected = selection(ui, id, &text);
        if let Some(selected) = selected
            .clone()
            .filter(|_| std::mem::take(&mut finding.has_moved))
        {
            ui.scroll_to_rect(
                page.place_of(selected)
                    .expand2(vec2(gutter + 12.0, room.y * 0.3)),
                None,
            );
        }
        let typing_at = selected
            .clone()
            .filter(|bytes| bytes.is_empty() && response.has_focus())
            .map(|bytes| bytes.end);
        completing.follow(
            ui,
            &text,
            typing_at,
            &Surroundings {
                files: self.files,
                other_texts: self.other_texts,
            },
        );
        completing.show(ui, id, &page, &font);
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
        let mut shapes = marks.mark_lines(ui, id, &page, &text, actions);
        let near = in_view(ui, &text);
        let found = finding
            .places
            .iter()
            .filter(|place| near.contains(&place.start))
            .take(MOST_FOUND_MARKED);
        shapes.extend(
            found.map(|place| {
                found_mark(ui, page.place_of(place.clone()), *place == finding.current)
            }),
        );
        shapes.extend(
            typing_at
                .into_iter()
                .flat_map(|caret| bracket_marks(ui, &page, caret)),
        );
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

fn found_mark(ui: &Ui, place: Rect, is_selected: bool) -> Shape {
    let edge = if is_selected {
        (2.0, palette(ui).accent)
    } else {
        (1.0, palette(ui).edge)
    };
    egui::epaint::RectShape::new(
        place,
        2,
        palette(ui).marker,
        edge,
        egui::StrokeKind::Outside,
    )
    .into()
}

/// A pair is filled. One with no partner is only outlined, in red.
fn bracket_marks(ui: &Ui, page: &EditorPage, caret: usize) -> Vec<Shape> {
    let place = |at: usize| page.place_of(at..at + 1);
    match typing::bracket_pair(page.galley.text(), caret) {
        Some((own, Some(partner))) => [own, partner]
            .map(|at| Shape::rect_filled(place(at), 2, palette(ui).accent.gamma_multiply(0.25)))
            .into(),
        Some((own, None)) => vec![Shape::rect_stroke(
            place(own),
            2,
            (1.5, palette(ui).bad),
            egui::StrokeKind::Outside,
        )],
        None => Vec::new(),
    }
}

fn row_height(font: &FontId) -> f32 {
    (font.size * 1.4).round()
}

/// Of these lines, counting from 0, and of all of a long string that is partly in them.
fn bytes_of(text: &str, lines: Range<usize>) -> Range<usize> {
    let [start, end] = [lines.start, lines.end].map(|line| {
        text.split_inclusive('\n')
            .take(line)
            .map(str::len)
            .sum::<usize>()
    });
    let prose = tokens::prose(text)
        .take_while(|prose| prose.start < end)
        .filter(|prose| prose.end > start);
    prose.fold(start..end, |all, prose| {
        all.start.min(prose.start)..all.end.max(prose.end)
    })
}

/// Only the bytes that are near the view get colours, so a long file costs little more than a short one.
fn lay_out(ui: &Ui, text: &str, font: &FontId, near: Range<usize>) -> Arc<Galley> {
    let palette = palette(ui);
    let format = |colour| TextFormat {
        line_height: Some(row_height(font)),
        valign: Align::Center,
        ..TextFormat::simple(font.clone(), colour)
    };
    let shown = &text[near.clone()];
    let pieces = remembering(
        ui,
        "editor's colours",
        |kept: &mut (String, Color32, Inked)| {
            if (&*kept.0, kept.1) != (shown, palette.ink) {
                *kept = (shown.into(), palette.ink, colours::inked(shown, palette));
            }
            kept.2.clone().into_iter()
        },
    );
    let pieces =
        pieces.map(|(bytes, colour)| (near.start + bytes.start..near.start + bytes.end, colour));
    let inked = [(0..near.start, palette.ink)]
        .into_iter()
        .chain(pieces)
        .chain([(near.end..text.len(), palette.ink)]);
    ui.painter()
        .layout_job(colours::job(text, &inked.collect(), 0..text.len(), format))
}
