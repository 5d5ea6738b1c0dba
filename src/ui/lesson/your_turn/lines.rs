//! The lines to type, each group under the words that say where it goes.

use egui::text::LayoutJob;
use egui::{Align2, FontId, Role, ScrollArea, Sense, Stroke, TextFormat, Ui, WidgetInfo, vec2};

use crate::ui::code::colours;
use crate::ui::theme::{self, Palette, palette};
use course::listing::Typing;
use course::stage::Turn;

/// These are shares of the size of the type.
const LETTER: f32 = 0.602;
const GUTTER: f32 = 1.2;
const PITCH: f32 = 1.22;
const BLANK: f32 = 0.4;
const HEADING: f32 = 1.45;

const SIZES: [f32; 2] = [9.0, 24.0];
/// Below this size, lines longer than `LONG_LINE` are broken.
const COMFORTABLE: f32 = 11.0;
const LONG_LINE: usize = 48;
const DELETE: &str = "  take this out";

pub fn height(turn: &Turn, size: f32) -> f32 {
    let lines = turn.additions.iter().flat_map(|addition| &addition.lines);
    let code: f32 = lines.map(|(_, text)| pitch(text)).sum();
    size * (code + HEADING * turn.additions.len() as f32)
}

fn pitch(text: &str) -> f32 {
    if text.is_empty() { BLANK } else { PITCH }
}

fn width(turn: &Turn, size: f32) -> f32 {
    let lines = turn.additions.iter().flat_map(|addition| &addition.lines);
    let letters = lines.map(|(typing, text)| {
        text.chars().count() + usize::from(*typing == Typing::Delete) * DELETE.len()
    });
    size * (GUTTER + LETTER * letters.max().unwrap_or(0) as f32)
}

pub fn size_for_width(turn: &Turn, room: f32) -> f32 {
    room / width(turn, 1.0)
}

/// As large as fits.
pub fn filling(ui: &mut Ui, turn: &Turn) {
    let room = ui.available_size() - vec2(4.0, 4.0);
    let fitted = |turn: Turn| {
        let size = size_for_width(&turn, room.x).min(room.y / height(&turn, 1.0));
        (size, turn)
    };
    let whole = fitted(turn.clone());
    let broken = fitted(with_long_lines_broken(turn));
    let is_worth_it = whole.0 < COMFORTABLE && broken.0 > whole.0;
    let (size, turn) = if is_worth_it { broken } else { whole };
    show(ui, &turn, size.clamp(SIZES[0], SIZES[1]));
}

/// Only after a comma inside brackets, so that what is copied from the wall is still Python.
fn with_long_lines_broken(turn: &Turn) -> Turn {
    let broken = |(typing, text): &(Typing, String)| {
        let is_in_brackets =
            |at: usize| text[..at].matches('(').count() > text[..at].matches(')').count();
        let is_in_quotes = |at: usize| text[..at].matches(['"', '\'']).count() % 2 == 1;
        let mut commas = text.rmatch_indices(", ").map(|(at, _)| at + 1);
        let end = commas.find(|&at| at <= LONG_LINE && is_in_brackets(at) && !is_in_quotes(at));
        let Some(end) = end.filter(|_| text.len() > LONG_LINE) else {
            return vec![(*typing, text.clone())];
        };
        let hang = " ".repeat(text.len() - text.trim_start().len() + 4);
        vec![
            (*typing, text[..end].into()),
            (*typing, hang + &text[end + 1..]),
        ]
    };
    let mut turn = turn.clone();
    for addition in &mut turn.additions {
        addition.lines = addition.lines.iter().flat_map(broken).collect();
    }
    turn
}

pub fn show(ui: &mut Ui, turn: &Turn, size: f32) {
    let area = ScrollArea::both()
        .id_salt(turn.before.len())
        .auto_shrink(false);
    let mut style = egui::style::ScrollStyle::solid();
    style.bar_width = 8.0;
    ui.spacing_mut().scroll = style;
    area.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let across = width(turn, size).max(ui.available_width());
        let is_numbered = turn.additions.len() > 1;
        for (index, addition) in turn.additions.iter().enumerate() {
            let place = match is_numbered {
                true => format!("{}. {}", index + 1, addition.place),
                false => addition.place.clone(),
            };
            let row = row(ui, &place, vec2(across, size * HEADING));
            let (font, ink) = (theme::bold(size), palette(ui).ink);
            ui.painter()
                .text(row.left_bottom(), Align2::LEFT_BOTTOM, place, font, ink);
            for (typing, text) in &addition.lines {
                line(ui, *typing, text, size, across);
            }
        }
    });
}

fn row(ui: &mut Ui, name: &str, size: egui::Vec2) -> egui::Rect {
    let (place, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
    place
}

fn coloured(typing: Typing, text: &str, size: f32, colours: &Palette) -> LayoutJob {
    let format = |colour| {
        let plain = |colour| TextFormat::simple(FontId::monospace(size), colour);
        match typing {
            Typing::Find => plain(colours.soft),
            Typing::Delete => TextFormat {
                strikethrough: Stroke::new(1.0, colours.bad),
                ..plain(colours.bad)
            },
            _ => plain(colour),
        }
    };
    let mut job = colours::job(text, &colours::inked(text, colours), 0..text.len(), format);
    if typing == Typing::Delete {
        let format = TextFormat::simple(FontId::monospace(size), colours.bad);
        job.append(DELETE, 0.0, format);
    }
    job
}

fn line(ui: &mut Ui, typing: Typing, text: &str, size: f32, across: f32) {
    let colours = palette(ui);
    let (verb, sign, colour, fill) = match typing {
        Typing::Find => ("Find", "", colours.soft, colours.button),
        Typing::Delete => ("Delete", "-", colours.bad, colours.bad.gamma_multiply(0.1)),
        Typing::Add => ("Add", "+", colours.good, colours.good.gamma_multiply(0.1)),
    };
    let code = text.trim_start();
    let place = row(
        ui,
        &format!("{verb}: {code}"),
        vec2(across, size * pitch(text)),
    );
    let painter = ui.painter();
    painter.rect_filled(place, 0, fill);
    if code.is_empty() {
        return;
    }
    let font = FontId::monospace(size);
    painter.text(place.left_center(), Align2::LEFT_CENTER, sign, font, colour);
    let x = |letters: usize| place.left() + size * (GUTTER + LETTER * letters as f32);
    let indent = text.len() - code.len();
    // One guide for each four spaces, so that they can be counted.
    for level in (0..indent).step_by(4) {
        painter.vline(
            x(level),
            place.y_range(),
            (1.0, colours.edge.gamma_multiply(0.6)),
        );
    }
    let galley = painter.layout_job(coloured(typing, code, size, colours));
    let corner = egui::pos2(x(indent), place.center().y - galley.size().y / 2.0);
    painter.galley(corner, galley, colours.ink);
}
