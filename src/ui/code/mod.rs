//! Python on screen: a whole listing, a strip of a few lines, or an editor. All three share their colours and marks.

pub mod colours;
mod editor;
mod excerpt;
mod line;
mod look;

use std::sync::Arc;

use egui::{Align, Frame, Layout, Rect, ScrollArea, Ui, vec2};

use self::colours::{Inked, inked};
pub use self::editor::{EDITOR_KEYS, Editor, EditorAction};
use self::excerpt::{ExcerptRow, excerpt, indent, with_gaps};
use self::line::{Page, left_out, line};
pub use self::look::Look;
use super::controls::{Commands, command_icon, labelled};
use super::layout::within;
use super::theme::{BODY, palette};
use super::widgets::{icon, remembering};
use super::{icons, scene};
use app::{Command, Dialog, Showing};
use course::listing::{Line, Listing, Phase};
use course::stage::SlipPlace;
use course::timeline::Pace;

const STRIP_LINES: usize = 4;
const MOST_STRIP_LINES: usize = 6;
const STRIP_MARGIN: f32 = 3.0;
pub const STRIP_HEIGHT: f32 = (BODY + 5.0) * STRIP_LINES as f32 + 4.0 * STRIP_MARGIN;
/// This many lines of a listing are in sight on any screen.
const FIRST_PAGE: usize = 11;
const SMALLEST: f32 = 11.0;

/// A listing, kept with its colours until it changes.
struct ColouredListing {
    listing: Listing,
    pieces: Vec<Inked>,
    ink: egui::Color32,
}

fn coloured_listing(ui: &Ui, listing: Listing) -> Arc<ColouredListing> {
    let colours = palette(ui);
    remembering(ui, "listing", |kept: &mut Option<Arc<ColouredListing>>| {
        kept.take_if(|kept| kept.listing != listing || kept.ink != colours.ink);
        kept.get_or_insert_with(|| {
            Arc::new(ColouredListing {
                pieces: listing
                    .lines
                    .iter()
                    .map(|line| inked(&line.text, colours))
                    .collect(),
                ink: colours.ink,
                listing,
            })
        })
        .clone()
    })
}

fn page<'a>(showing: &Showing, code: &'a ColouredListing, size: f32) -> Page<'a> {
    let current = showing.playback().current_line();
    Page {
        listing: &code.listing,
        pieces: &code.pieces,
        current: current.and_then(|line| code.listing.line_of(line.id)),
        focus: showing.guide.map(|guide| guide.focus()).unwrap_or_default(),
        followed: showing.followed(),
        size,
        outdent: 0,
    }
}

fn is_hunting(showing: &Showing) -> bool {
    showing.guide.is_some_and(|guide| guide.is_hunting())
}

/// Whether a lesson shows the whole listing, and not a few lines of it.
pub fn wants_listing(showing: &Showing) -> bool {
    is_hunting(showing) || showing.has_run && showing.layout().code && !showing.layout().projector
}

/// The code of a screen other than a lesson, if it is asked for.
pub fn panel(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let Some(strip) = Strip::of(showing, ui) else {
        return;
    };
    let frame = Frame::new().fill(palette(ui).paper);
    if !showing.layout().projector && ui.available_width() > 760.0 {
        egui::Panel::left("code")
            .frame(frame.inner_margin(egui::Margin::symmetric(4, 3)))
            .resizable(false)
            .exact_size((ui.available_width() * 0.48).min(540.0))
            .show(ui, |ui| listing(showing, ui, out));
    } else {
        egui::Panel::bottom("strip")
            .frame(frame)
            .resizable(false)
            .exact_size(STRIP_HEIGHT)
            .show(ui, |ui| strip.show(showing, ui, out, ui.max_rect()));
    }
}

pub fn listing(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    scene::set_hovered_line(ui, None);
    let code = coloured_listing(ui, showing.playback().game().listing());
    let size = if ui.available_width() < 400.0 && showing.layout().projector {
        12.0
    } else if ui.available_width() < 400.0 || showing.layout().projector {
        13.0
    } else {
        14.0
    };
    whole(
        showing,
        ui,
        out,
        &page(showing, &code, size),
        is_hunting(showing),
    );
}

/// A few lines: those in focus while the current line is one of them, or else those around the current line.
pub struct Strip {
    code: Arc<ColouredListing>,
    wanted: Vec<usize>,
    current: Option<usize>,
    largest: f32,
}

impl Strip {
    pub fn of(showing: &Showing, ui: &Ui) -> Option<Self> {
        scene::set_hovered_line(ui, None);
        let has_focus = showing.guide.is_some_and(|guide| !guide.focus().is_empty());
        if !(has_focus || showing.has_run && showing.layout().code) {
            return None;
        }
        let code = coloured_listing(ui, showing.playback().game().listing());
        let page = page(showing, &code, BODY);
        let lines = &code.listing.lines;
        let written = (0..lines.len()).filter(|&index| !lines[index].text.is_empty());
        let is_in_focus = |&index: &usize| page.is_in_focus(index);
        let mut wanted: Vec<_> = written.clone().filter(is_in_focus).collect();
        let current = page.current;
        if wanted.is_empty() || current.is_some_and(|current| !wanted.contains(&current)) {
            let first_stepped = lines.iter().position(|line| line.phase.is_some());
            let middle = current.unwrap_or(first_stepped.unwrap_or(0) + 1);
            let first = written.clone().rev().find(|&index| index < middle);
            let around = written.filter(|&index| index >= first.unwrap_or(0));
            wanted = around.take(STRIP_LINES).collect();
        }
        // One line alone does not show which block it is in.
        if let [only] = wanted[..] {
            let around = only.saturating_sub(1)..lines.len().min(only + 2);
            wanted = Vec::from_iter(around.filter(|&index| !lines[index].text.is_empty()));
        }
        let largest = if showing.layout().projector {
            BODY
        } else {
            BODY + 6.0
        };
        Some(Self {
            code,
            wanted,
            current,
            largest,
        })
    }

    /// The rows, how many spaces they all begin with, and their size of type.
    fn set(&self, room: egui::Vec2) -> (Vec<ExcerptRow>, usize, f32) {
        let lines = &self.code.listing.lines;
        let fitting = (room.y / line::pitch(13.0)) as usize;
        let most = fitting.max(self.wanted.len().min(5)).min(MOST_STRIP_LINES);
        let rows = excerpt(lines, &self.wanted, self.current, most);
        let shown = || {
            rows.iter()
                .filter_map(|row| row.line())
                .map(|index| &lines[index])
        };
        let outdent = shown().map(indent).min().unwrap_or(0);
        let longest = shown().map(|line| line.text.len() - outdent).max();
        // It is better to break one long line than to make them all small.
        let mut size = line::size_to_fit(longest.unwrap_or(0), room.x).clamp(13.0, self.largest);
        while size > SMALLEST && self.rows_height(&rows, outdent, size, room.x) > room.y {
            size -= 1.0;
        }
        (rows, outdent, size)
    }

    fn rows_height(&self, rows: &[ExcerptRow], outdent: usize, size: f32, width: f32) -> f32 {
        let height = |row: &ExcerptRow| match *row {
            ExcerptRow::Gap(_) => line::GAP_HEIGHT,
            ExcerptRow::Line(index) => {
                let line = &self.code.listing.lines[index];
                line::pitch(size) * line::breaks(line, outdent, size, width).len() as f32
            }
        };
        rows.iter().map(height).sum()
    }

    /// What it needs in a column of this width.
    pub fn height(&self, width: f32) -> f32 {
        let width = width - 2.0 * STRIP_MARGIN;
        let (rows, outdent, size) = self.set(vec2(width, 1000.0));
        self.rows_height(&rows, outdent, size, width) + 2.0 * STRIP_MARGIN + 0.5
    }

    pub fn show(&self, showing: &Showing, ui: &mut Ui, out: &mut Commands, place: Rect) {
        let colours = palette(ui);
        let edge = (1.0, colours.button);
        ui.painter()
            .rect(place, 8, colours.paper, edge, egui::StrokeKind::Inside);
        let inside = place.shrink(STRIP_MARGIN);
        let (rows, outdent, size) = self.set(inside.size());
        let page = Page {
            outdent,
            ..page(showing, &self.code, size)
        };
        let spare = inside.height() - self.rows_height(&rows, outdent, size, inside.width());
        let top = inside.top() + (spare / 2.0).clamp(0.0, 8.0);
        let mut ui = within(ui, inside.with_min_y(top), "strip");
        ui.spacing_mut().item_spacing.y = 0.0;
        for row in rows {
            match row {
                ExcerptRow::Line(index) => _ = line(showing, &mut ui, out, &page, index, false),
                ExcerptRow::Gap(first) => left_out(&mut ui, &page, first),
            }
        }
    }
}

/// Where "Find the line" opens: a paragraph a little before the slip, which so has no fixed place.
fn neighbourhood(lines: &[Line], slip: usize) -> usize {
    let is_blank = |index: usize| lines[index].text.is_empty();
    let starts_a_block = |&index: &usize| !is_blank(index) && (index == 0 || is_blank(index - 1));
    let near = slip.saturating_sub(FIRST_PAGE)..=slip;
    let head = near
        .clone()
        .rev()
        .find(|&index| lines[index].text.starts_with("def "));
    head.or(near.clone().find(starts_a_block))
        .unwrap_or(*near.start())
}

/// The place to bring to the top of a hunt's listing, so that as much of the slip as fits is in sight.
fn hunt_top(lines: &[Line], places: &[Rect], slip: &[SlipPlace], height: f32) -> Option<f32> {
    let first = slip.iter().map(|place| place.line()).min()?;
    let last = slip.iter().map(|place| place.line()).max()?;
    let with_the_last = places.get(last)?.bottom() + 16.0 - height;
    let opening = places[neighbourhood(lines, first)].top();
    Some(opening.max(with_the_last).min(places[first].top()))
}

fn whole(showing: &Showing, ui: &mut Ui, out: &mut Commands, page: &Page, hunting: bool) {
    let lines = &page.listing.lines;
    let is_stepped = |line: &Line| line.phase.is_some_and(|phase| phase != Phase::Draw);
    if !hunting {
        ui.horizontal(|ui| {
            let only = if showing.playback().game().pace() == Pace::Presses {
                "Only the moves"
            } else {
                "Only update()"
            };
            if ui
                .checkbox(&mut !showing.layout().whole_file, only)
                .changed()
            {
                out.push(Command::ToggleWholeFile);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                labelled(ui, out, Command::EditListing);
                if icon(ui, icons::EXPORT, "Export…", true) {
                    out.push(Command::OpenDialog(Dialog::Export));
                }
                command_icon(ui, out, icons::COPY, Command::CopyCode, true);
            });
        });
    }
    let slip = showing
        .guide
        .filter(|_| hunting)
        .map_or(&[][..], |guide| &guide.slip);
    let is_answered = hunting && !page.focus.is_empty();
    let first_in_focus = (0..lines.len()).find(|&index| page.is_in_focus(index) && !hunting);
    let target = page.current.filter(|_| !is_answered).or(first_in_focus);
    // A clicker cannot scroll, so the answer comes into sight. A pupil's own click leaves the listing where it is.
    let shows_answer = is_answered && (showing.layout().projector || !ui.ui_contains_pointer());
    let step = showing
        .guide
        .map(|guide| (guide.lesson.id.clone(), guide.index));
    let pass = ui.ctx().cumulative_pass_nr();
    let (is_new, is_moved) = remembering(
        ui,
        "scrolled to",
        |(page, moment, when): &mut (_, _, u64)| {
            let wanted = (step, ui.available_size());
            let was_hidden = std::mem::replace(when, pass) + 1 < pass;
            let is_new = std::mem::replace(page, wanted.clone()) != wanted || was_hidden;
            (
                is_new,
                std::mem::replace(moment, (target, is_answered)) != (target, is_answered),
            )
        },
    );
    let follow = is_new || is_moved && (target.is_some() || shows_answer);
    let all = showing.layout().whole_file || hunting || !lines.iter().any(is_stepped);
    // Places that are far apart are brought together.
    let is_folded = |index: usize| {
        let mut pairs = slip
            .windows(2)
            .map(|pair| pair[0].line() + 3..pair[1].line().saturating_sub(2));
        is_answered
            && showing.layout().projector
            && pairs.any(|far| far.len() > FIRST_PAGE && far.contains(&index))
    };
    let height = ui.available_height();
    ScrollArea::vertical()
        .id_salt((all, showing.guide.map(|guide| guide.lesson.id.clone())))
        .auto_shrink(false)
        .animated(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let is_shown = |&index: &usize| {
                all && !is_folded(index)
                    || !all && (is_stepped(&lines[index]) || page.is_in_focus(index))
            };
            let mut places = vec![Rect::NOTHING; lines.len()];
            for row in with_gaps(lines, (0..lines.len()).filter(is_shown)) {
                match row {
                    ExcerptRow::Line(index) => {
                        places[index] = line(showing, ui, out, page, index, true)
                    }
                    ExcerptRow::Gap(first) => left_out(ui, page, first),
                }
            }
            let at_once = egui::style::ScrollAnimation::none();
            let current = target
                .map(|index| places[index])
                .filter(|place| place.is_positive());
            let top = hunt_top(lines, &places, slip, height);
            let top = top.filter(|&top| {
                current.is_none_or(|place| place.top() >= top && place.bottom() <= top + height)
            });
            match (top, current) {
                _ if !follow => {}
                (Some(top), _) => {
                    let place = ui.min_rect().with_min_y(top).with_max_y(top + 1.0);
                    ui.scroll_to_rect_animation(place, Some(Align::Min), at_once)
                }
                (None, Some(place)) => {
                    let align = page.current.is_none().then_some(Align::Center);
                    ui.scroll_to_rect_animation(place.expand2(vec2(0.0, 70.0)), align, at_once)
                }
                (None, None) => {}
            }
        });
}
