//! What stands beside the lines: their numbers, signs and values.

use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Key, Rect, Role, Sense, Shape, Ui, WidgetInfo, vec2,
};
use python::tokens;

use super::page::EditorPage;
use crate::ui::code::look::{Look, paint_note};
use crate::ui::theme::palette;

/// Lines count from 1.
pub enum EditorAction {
    /// The whole new text.
    Typed(String),
    /// Why a paste was not taken.
    Refused(String),
    ClickedNumber(usize),
    ClickedLine(usize),
    ClickedNote(usize),
}

/// The keyboard's way to the number and the value of the caret's line.
pub fn by_key(ui: &Ui, line: usize) -> Vec<EditorAction> {
    match ui.input(|input| [Key::F9, Key::F2].map(|key| input.key_pressed(key))) {
        [true, _] => vec![EditorAction::ClickedNumber(line)],
        [_, true] => vec![
            EditorAction::ClickedLine(line),
            EditorAction::ClickedNote(line),
        ],
        _ => Vec::new(),
    }
}

pub struct Gutter<'a> {
    pub font_size: f32,
    pub look: &'a dyn Fn(usize, &str) -> Look,
    pub number_hint: &'a str,
    pub note_hint: &'a str,
}

impl Gutter<'_> {
    /// Paints what goes over the text, and gives what goes under it.
    pub fn mark_lines(
        &self,
        ui: &Ui,
        id: Id,
        page: &EditorPage,
        text: &str,
        actions: &mut Vec<EditorAction>,
    ) -> Vec<Shape> {
        let colours = palette(ui);
        let painter = ui.painter();
        let small = self.font_size - 2.0;
        let mut fills = Vec::new();
        let gutter = page.view.with_max_x(page.view.left() + page.gutter);
        let rows = text
            .split('\n')
            .zip(1..)
            .filter_map(|(text, line)| Some((text, line, page.row(line)?)));
        let rows: Vec<_> = rows
            .filter(|(.., row)| row.y_range().intersects(page.view.y_range()))
            .collect();
        painter.rect_filled(gutter, 0, colours.panel);
        for (text, line, row) in rows {
            let look = (self.look)(line, text);
            let across = Rect::from_x_y_ranges(page.view.x_range(), row.y_range());
            let number = across.with_max_x(gutter.right());
            if look.is_dim {
                painter.rect_filled(
                    across.with_min_x(gutter.right()),
                    0,
                    look.fill(colours)
                        .unwrap_or(colours.paper)
                        .gamma_multiply(0.48),
                );
            }
            if let Some(fill) = look.fill(colours) {
                fills.push(Shape::rect_filled(across, 0, fill));
                painter.rect_filled(number, 0, fill);
            }
            let button = ui.interact(number, id.with(("number", line)), Sense::CLICK);
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Line {line}")));
            let at = number.left_center() + vec2(8.0, 0.0);
            if !look.paint_sign(painter, at, small, colours) && button.hovered() {
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    "●",
                    FontId::proportional(small),
                    colours.edge,
                );
            }
            painter.text(
                number.right_center() - vec2(4.0, 0.0),
                Align2::RIGHT_CENTER,
                line,
                FontId::monospace(small),
                colours.soft,
            );
            if button
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text(self.number_hint)
                .clicked()
            {
                actions.push(EditorAction::ClickedNumber(line));
            }
            // A value may cover a comment.
            let code_share = tokens::without_comment(text).len() as f32 / text.len().max(1) as f32;
            let room = across.with_min_x(row.left() + row.width() * code_share);
            if look
                .note
                .is_some_and(|note| self.note(ui, id, line, room, note))
            {
                actions.push(EditorAction::ClickedNote(line));
            }
        }
        fills
    }

    /// Whether it was clicked. It is left out where it would cover the code.
    fn note(
        &self,
        ui: &Ui,
        id: Id,
        line: usize,
        room: Rect,
        (text, colour): (String, Color32),
    ) -> bool {
        let galley = ui.painter().layout_no_wrap(
            text.clone(),
            FontId::proportional(self.font_size - 1.0),
            colour,
        );
        let size = vec2(galley.size().x + 12.0, room.height() - 2.0);
        if size.x + 8.0 > room.width() {
            return false;
        }
        let place = Align2::RIGHT_CENTER.anchor_size(room.right_center() - vec2(4.0, 0.0), size);
        let response = ui.interact(place, id.with(("note", line)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Line {line} gave {text}"))
        });
        let colours = palette(ui);
        let fill = if response.hovered() {
            colours.tint
        } else {
            colours.panel
        };
        paint_note(ui.painter(), place, galley, fill);
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(self.note_hint)
            .clicked()
    }
}
