//! One line of Python, with its marks and its values.

use std::ops::Range;

use egui::{FontId, Rect, Role, Sense, TextFormat, Ui, WidgetInfo, vec2};

use super::colours::{self, Inked};
use super::excerpt::indent;
use super::look::{Look, paint_note};
use crate::ui::controls::Commands;
use crate::ui::scene;
use crate::ui::theme::palette;
use app::{Command, Hunt, Showing, StepProgress};
use course::listing::notes::Note;
use course::listing::{Line, LineId, Listing};
use course::sim::{Detail, Stmt};
use course::stage::{Aim, SlipPlace};
use course::timeline::LineRun;

const GUTTER: f32 = 16.0;
const SIGN: f32 = 13.0;
/// As a share of the code font's size.
const CHARACTER_WIDTH: f32 = 0.6;

/// The letters that are kept free for the value beside a line.
const VALUE_LETTERS: usize = 6;
/// The rest of a broken line stands this many letters further in.
const HANG: usize = 2;
pub const GAP_HEIGHT: f32 = 7.0;

pub fn pitch(size: f32) -> f32 {
    (size * 1.3).round()
}

/// The size of type in which a line of this length, and its value, fit the width.
pub fn size_to_fit(letters: usize, width: f32) -> f32 {
    ((width - GUTTER) / (CHARACTER_WIDTH * (letters + VALUE_LETTERS) as f32)).floor()
}

/// The bytes of the line that go on each row. A line that is too long is broken at spaces, never made small.
pub fn breaks(line: &Line, outdent: usize, size: f32, width: f32) -> Vec<Range<usize>> {
    let text = &line.text;
    let across = ((width - GUTTER - 2.0) / (CHARACTER_WIDTH * size)) as usize;
    let value = if line.steps { VALUE_LETTERS } else { 0 };
    let mut room = across.saturating_sub(indent(line).saturating_sub(outdent));
    let mut start = indent(line);
    let mut rows = Vec::new();
    while text[start..].chars().count() + value > room.max(12) {
        let fits = text[start..].char_indices().nth(room.max(12));
        let end = fits.map_or(text.len(), |(offset, _)| start + offset);
        let space = text[start..end].rfind([' ', '(']).filter(|&at| at > 0);
        let cut = space.map_or(end, |at| start + at + 1);
        if cut == text.len() {
            break;
        }
        room = room.saturating_sub(if rows.is_empty() { HANG } else { 0 });
        rows.push(start..cut);
        start = cut;
    }
    rows.push(start..text.len());
    rows
}

/// What all the lines on show have in common.
pub struct Page<'a> {
    pub listing: &'a Listing,
    pub pieces: &'a [Inked],
    pub current: Option<usize>,
    pub focus: Vec<LineId>,
    /// The skeleton or ghost whose values are shown.
    pub followed: usize,
    pub size: f32,
    /// Leading spaces that every shown line has, and that are left out.
    pub outdent: usize,
}

impl Page<'_> {
    pub fn is_in_focus(&self, index: usize) -> bool {
        match self.listing.lines[index].id {
            _ if self.focus.contains(&LineId::Number(index)) => true,
            LineId::Node(_) => self.focus.contains(&course::sim::Stmt::Decide.into()),
            id => self.focus.contains(&id),
        }
    }
}

/// The line's latest run in this frame, for the skeleton being followed.
fn latest_run<'a>(showing: &'a Showing, page: &Page, id: LineId) -> Option<&'a LineRun> {
    let playback = showing.playback();
    let mut runs = showing
        .lines_so_far()
        .iter()
        .filter(|line| line.id == id && line.concerns(Some(page.followed)));
    // A loop that found something says more than its last round of misses.
    let hit = runs
        .clone()
        .find(|line| matches!(line.detail, Detail::Scan { hit: Some(_), .. }));
    let is_current = playback.current_line().is_some_and(|line| line.id == id);
    hit.filter(|_| !is_current).or_else(|| runs.next_back())
}

/// A loop over skeletons or ghosts says which of them the values under it belong to.
fn round_note(showing: &Showing, page: &Page, id: LineId) -> Option<Note> {
    let who = match id.stmt()? {
        Stmt::EachMonster | Stmt::EachHome => "skeleton",
        Stmt::EachGhost => "ghost",
        _ => return None,
    };
    let text = format!("{who} {}", page.followed);
    let has_run = showing
        .lines_so_far()
        .iter()
        .any(|line| line.id == id && line.who == Some(page.followed));
    has_run.then(|| Note {
        short: text.clone(),
        long: text,
        about: None,
    })
}

fn margin(page: &Page, line: &Line) -> f32 {
    GUTTER + indent(line).saturating_sub(page.outdent) as f32 * CHARACTER_WIDTH * page.size
}

/// The mark for lines that an excerpt leaves out, at the indentation of the first.
pub fn left_out(ui: &mut Ui, page: &Page, first: usize) {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), GAP_HEIGHT), Sense::hover());
    let name = "Some lines are left out here";
    response.widget_info(|| WidgetInfo::labeled(Role::Code, true, name));
    response.on_hover_text(name);
    let start = place.left_center() + vec2(margin(page, &page.listing.lines[first]) + 3.0, 0.0);
    for dot in 0..3 {
        let centre = start + vec2(dot as f32 * 7.0, 0.0);
        ui.painter().circle_filled(centre, 1.8, palette(ui).soft);
    }
}

fn is_missed(showing: &Showing, index: usize) -> bool {
    let progress = showing.guide.map(|guide| &guide.progress);
    matches!(progress, Some(&StepProgress::Hunting { click: Some((line, Aim::Miss)), .. }) if line == index)
}

fn is_answered(showing: &Showing) -> bool {
    let progress = showing.guide.map(|guide| &guide.progress);
    matches!(progress, Some(StepProgress::Hunting { hunt, .. }) if *hunt != Hunt::Looking)
}

/// An empty line, which may be where some code is missing.
fn gap(showing: &Showing, ui: &mut Ui, out: &mut Commands, index: usize) -> Rect {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("The gap at line {}", index + 1))
    });
    let colours = palette(ui);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(place, 4, colours.tint);
    }
    let look = Look {
        is_missed: is_missed(showing, index),
        ..Look::default()
    };
    look.paint_sign(
        ui.painter(),
        place.left_center() + vec2(GUTTER / 2.0, 0.0),
        SIGN,
        colours,
    );
    if response.clicked() {
        out.push(Command::ClickLine(LineId::Number(index)));
    }
    place
}

pub fn line(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    page: &Page,
    index: usize,
    in_panel: bool,
) -> Rect {
    let line = &page.listing.lines[index];
    let colours = palette(ui);
    let width = ui.available_width();
    let hunting = showing.guide.is_some_and(|guide| guide.is_hunting());
    if line.text.is_empty() {
        return if hunting {
            gap(showing, ui, out, index)
        } else {
            ui.allocate_space(vec2(width, 8.0)).1
        };
    }
    let is_current = page.current == Some(index);
    let ran = latest_run(showing, page, line.id);
    let round = round_note(showing, page, line.id);
    let marked = showing.guide.map_or(&[][..], |guide| guide.marked());
    let is_short = marked.contains(&SlipPlace::MissingAfter(index));
    let in_focus =
        page.is_in_focus(index) && (!is_short || marked.contains(&SlipPlace::Wrong(index)));
    let dim = line.steps && ran.is_none() && !showing.lines_so_far().is_empty() && !hunting;
    let note = round
        .or_else(|| ran?.note.clone())
        .filter(|_| page.listing.line_of(line.id) == Some(index));
    let answers_pointer = hunting || line.steps || line.id.stmt().is_some();
    let rows = breaks(line, page.outdent, page.size, width);
    let hang = |row: usize| (row.min(1) * HANG) as f32 * CHARACTER_WIDTH * page.size;
    let code: Vec<_> = rows
        .iter()
        .map(|row| {
            let format = |colour| {
                TextFormat::simple(
                    FontId::monospace(page.size),
                    if dim { colours.edge } else { colour },
                )
            };
            ui.painter().layout_job(colours::job(
                &line.text,
                &page.pieces[index],
                row.clone(),
                format,
            ))
        })
        .collect();
    let last = code.len() - 1;
    let end = margin(page, line) + hang(last) + code[last].size().x + 6.0;
    let spare = width - end - 8.0;
    let note = note.and_then(|note| {
        let colour = note
            .about
            .map_or(colours.soft, |series| colours.series(series));
        let lay = |text: String| {
            ui.painter()
                .layout_no_wrap(text, FontId::proportional(page.size - 1.0), colour)
        };
        let long =
            (is_current || !in_panel && !showing.playback().is_playing()).then(|| lay(note.long));
        let long =
            long.filter(|long| long.size().x < spare || in_panel && long.size().x < width - 12.0);
        long.or_else(|| Some(lay(note.short)).filter(|short| short.size().x < spare))
    });
    let pitch = pitch(page.size) + if in_panel { 1.0 } else { 0.0 };
    let note_below = note.as_ref().is_some_and(|note| note.size().x >= spare);
    let height = pitch * (code.len() + usize::from(note_below)) as f32;
    let (place, response) = ui.allocate_exact_size(
        vec2(width, height),
        if answers_pointer {
            Sense::click()
        } else {
            Sense::hover()
        },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Code, true, line.text.trim()));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }

    let painter = ui.painter();
    let lit = answers_pointer && (response.hovered() || response.has_focus());
    let is_added = |feature| showing.stage().new.contains(feature) && !showing.in_challenge();
    let look = Look {
        is_missed: is_missed(showing, index),
        is_current,
        stops_here: showing.playback().breakpoints.contains(&line.id),
        is_found: in_focus && is_answered(showing),
        is_under_pointer: lit,
        is_in_focus: in_focus && in_panel,
        is_new: line.feature.is_some_and(is_added),
        ..Look::default()
    };
    if let Some(fill) = look.fill(colours) {
        painter.rect_filled(place, 4, fill);
    }
    look.paint_sign(
        painter,
        place.min + vec2(GUTTER / 2.0, pitch / 2.0),
        SIGN,
        colours,
    );
    for (row, code) in code.into_iter().enumerate() {
        let middle = vec2(margin(page, line) + hang(row), pitch * (row as f32 + 0.5));
        let corner = place.min + middle - vec2(0.0, code.size().y / 2.0);
        painter.galley(corner, code, colours.ink);
    }
    if is_short {
        let bar = Rect::from_center_size(place.center_bottom(), vec2(width - GUTTER, 3.0));
        painter.rect_filled(bar, 1, colours.good);
        painter.circle_filled(bar.left_center(), 4.0, colours.good);
    }
    if let Some(note) = note {
        let size = vec2(note.size().x + 8.0, pitch - 2.0);
        let left = if note_below {
            width - size.x - 2.0
        } else {
            end
        };
        let chip = Rect::from_min_size(place.left_bottom() + vec2(left, 1.0 - pitch), size);
        let fill = if is_current {
            colours.paper
        } else {
            colours.button.gamma_multiply(0.6)
        };
        paint_note(painter, chip, note, fill);
    }
    if lit {
        scene::set_hovered_line(ui, line.id.stmt());
    }
    if response.clicked() && (hunting || line.steps) {
        out.push(Command::ClickLine(if hunting {
            LineId::Number(index)
        } else {
            line.id
        }));
    }
    place
}
