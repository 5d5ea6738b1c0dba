//! An editor of Python, with colours, line numbers and a place for marks. It knows nothing of the app.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align, Align2, Color32, CursorIcon, Event, FontId, Frame, Galley, Id, Key, Margin, Pos2, Rect,
    Role, ScrollArea, Sense, Shape, TextBuffer, TextEdit, TextFormat, Ui, WidgetInfo, pos2, vec2,
};

use super::theme::{Palette, palette};
use super::widgets::{named, remembering};
use crate::listing::colours::{self, Ink};
use crate::own::typing::{self, Stroke};

/// A longer line is not parsed for its colours.
const LONGEST_COLOURED: usize = 2000;

/// How one line is marked.
#[derive(Default)]
pub struct Look {
    pub fill: Option<Color32>,
    /// Before the line's number.
    pub sign: Option<(&'static str, Color32)>,
    pub is_dim: bool,
    /// Stands at the right, and can be clicked.
    pub note: Option<(String, Color32)>,
}

/// Lines count from 1.
pub enum Action {
    /// The whole new text.
    Typed(String),
    ClickedNumber(usize),
    ClickedLine(usize),
    ClickedNote(usize),
}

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

fn coloured(text: &str, font: &FontId, colours: &Palette) -> LayoutJob {
    let is_tame = text.lines().all(|line| line.len() < LONGEST_COLOURED);
    let pieces = if is_tame {
        colours::pieces(text)
    } else {
        vec![(text, Ink::Plain)]
    };
    let mut job = LayoutJob::default();
    for (piece, ink) in pieces.into_iter().filter(|(piece, _)| !piece.is_empty()) {
        let colour = match (ink, piece) {
            (Ink::Keyword, _) => colours.accent,
            (Ink::Number, _) => colours.warm,
            (Ink::Text, _) => colours.good,
            (_, "vy") => colours.vy,
            (_, "vx") => colours.vx,
            _ if piece.starts_with('#') => colours.soft,
            _ => colours.ink,
        };
        job.append(
            piece,
            0.0,
            TextFormat {
                line_height: Some((font.size * 1.4).round()),
                valign: Align::Center,
                ..TextFormat::simple(font.clone(), colour)
            },
        );
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(font.clone(), colours.ink));
    }
    job
}

/// The colours are worked out again only when the text changes.
fn lay_out(ui: &Ui, text: &str, font: &FontId) -> Arc<Galley> {
    let colours = palette(ui);
    let job = remembering(
        ui,
        "editor's colours",
        |kept: &mut Option<(LayoutJob, f32, Color32)>| {
            kept.take_if(|(job, size, ink)| {
                job.text != text || *size != font.size || *ink != colours.ink
            });
            kept.get_or_insert_with(|| (coloured(text, font, colours), font.size, colours.ink))
                .0
                .clone()
        },
    );
    ui.painter().layout_job(job)
}

fn selection(ui: &Ui, id: Id, text: &str) -> Option<Range<usize>> {
    let range = TextEdit::load_state(ui, id)?.cursor.char_range()?;
    let byte = |cursor: CCursor| {
        text.char_indices()
            .nth(cursor.index.into())
            .map_or(text.len(), |(byte, _)| byte)
    };
    let [start, end] = range.sorted_cursors().map(byte);
    Some(start..end)
}

fn select(ui: &Ui, id: Id, text: &str, bytes: Range<usize>) {
    let [start, end] =
        [bytes.start, bytes.end].map(|byte| CCursor::new(text[..byte].chars().count()));
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ui, id);
}

fn stroke_of(event: &Event) -> Option<Stroke> {
    let &Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    match key {
        _ if modifiers.command || modifiers.alt => None,
        Key::Enter => Some(Stroke::Enter),
        Key::Tab if modifiers.shift => Some(Stroke::BackTab),
        Key::Tab => Some(Stroke::Tab),
        Key::Backspace => Some(Stroke::Backspace),
        _ => None,
    }
}

/// Takes the keys that are about indentation before the text box sees them. One that comes after other
/// typing waits for the next repaint, with all that follows it, so that the order is kept.
fn indent(ui: &Ui, id: Id, text: &mut String) {
    let is_typing = |event: &Event| {
        matches!(
            event,
            Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut
        )
    };
    let mut events = remembering(ui, "editor's waiting keys", std::mem::take::<Vec<Event>>);
    events.append(&mut ui.input_mut(|input| std::mem::take(&mut input.events)));
    let mut passed: Vec<Event> = Vec::new();
    let mut waiting: Vec<Event> = Vec::new();
    for event in events {
        let stroke = stroke_of(&event);
        if is_typing(&event)
            && (!waiting.is_empty() || stroke.is_some() && passed.iter().any(is_typing))
        {
            waiting.push(event);
        } else if let Some(new) = stroke
            .zip(selection(ui, id, text))
            .and_then(|(stroke, old)| typing::press(text, old, stroke))
        {
            select(ui, id, text, new);
        } else {
            passed.push(event);
        }
    }
    if !waiting.is_empty() {
        ui.request_repaint();
    }
    ui.input_mut(|input| input.events = passed);
    remembering(ui, "editor's waiting keys", |kept| *kept = waiting);
}

/// After an undo, the caret goes to the end of what changed.
fn follow_change(ui: &Ui, id: Id, old: &str, new: &str) {
    let same_start: usize = old
        .chars()
        .zip(new.chars())
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    let ends = old[same_start..]
        .chars()
        .rev()
        .zip(new[same_start..].chars().rev());
    let same_end: usize = ends
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    select(ui, id, new, new.len() - same_end..new.len() - same_end);
}

impl Editor<'_> {
    /// Fills the room that is left in `ui`.
    pub fn show(&self, ui: &mut Ui) -> Vec<Action> {
        let room = ui.available_size();
        let mut actions = Vec::new();
        let scroll = ScrollArea::both()
            .id_salt(("editor", self.salt))
            .auto_shrink(false)
            .animated(false);
        scroll.show(ui, |ui| self.contents(ui, room, &mut actions));
        actions
    }

    fn contents(&self, ui: &mut Ui, room: egui::Vec2, actions: &mut Vec<Action>) {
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
        let page = Page {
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
            actions.push(Action::ClickedLine(line));
        }
        let shapes = self.mark_lines(ui, id, &page, &text, actions);
        ui.painter().set(fills, shapes);
        if text != self.text {
            actions.push(Action::Typed(text.clone()));
        }
        remembering(ui, "editor's last text", |kept| *kept = text);
    }

    fn scroll_if_asked(&self, ui: &Ui, page: &Page, caret: Option<Rect>) {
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

    /// Paints what goes over the text, and gives what goes under it.
    fn mark_lines(
        &self,
        ui: &Ui,
        id: Id,
        page: &Page,
        text: &str,
        actions: &mut Vec<Action>,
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
                    look.fill.unwrap_or(colours.paper).gamma_multiply(0.48),
                );
            }
            if let Some(fill) = look.fill {
                fills.push(Shape::rect_filled(across, 0, fill));
                painter.rect_filled(number, 0, fill);
            }
            let button = ui.interact(number, id.with(("number", line)), Sense::CLICK);
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Line {line}")));
            let hovered = button.hovered().then_some(("●", colours.edge));
            if let Some((sign, colour)) = look.sign.or(hovered) {
                painter.text(
                    number.left_center() + vec2(8.0, 0.0),
                    Align2::CENTER_CENTER,
                    sign,
                    FontId::proportional(small),
                    colour,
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
                actions.push(Action::ClickedNumber(line));
            }
            // A value may cover a comment.
            let comment = text
                .find('#')
                .filter(|&at| !text[..at].contains(['"', '\'']));
            let code_share = comment.map_or(1.0, |at| at as f32 / text.len() as f32);
            let room = across.with_min_x(row.left() + row.width() * code_share);
            if look
                .note
                .is_some_and(|note| self.note(ui, id, line, room, note))
            {
                actions.push(Action::ClickedNote(line));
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
        ui.painter().rect_filled(
            place,
            6,
            if response.hovered() {
                colours.tint
            } else {
                colours.panel
            },
        );
        ui.painter()
            .galley(place.center() - galley.size() / 2.0, galley, colour);
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(self.note_hint)
            .clicked()
    }
}

/// Where the text is on the screen. No line wraps, so each is one row.
struct Page<'a> {
    galley: &'a Galley,
    origin: Pos2,
    view: Rect,
    gutter: f32,
}

impl Page<'_> {
    fn row(&self, line: usize) -> Option<Rect> {
        Some(
            self.galley
                .rows
                .get(line.checked_sub(1)?)?
                .rect()
                .translate(self.origin.to_vec2()),
        )
    }

    fn line_under(&self, pointer: Pos2) -> Option<usize> {
        (1..=self.galley.rows.len()).find(|&line| {
            self.row(line)
                .is_some_and(|row| row.y_range().contains(pointer.y))
        })
    }
}
