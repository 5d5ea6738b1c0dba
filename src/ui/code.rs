//! The Python: a panel with the whole listing, or a strip of a few lines under the game.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, FontId, Frame, Layout, Rect, Role, ScrollArea, Sense, TextFormat, Ui,
    WidgetInfo, vec2,
};
use enumset::EnumSet;

use super::dialogs::Dialog;
use super::theme::{BODY, Palette, palette};
use super::widgets::icon;
use super::{App, icons};
use crate::listing::colours::{self, Ink};
use crate::listing::notes::{self, Note};
use crate::listing::{Line, Listing, Phase};
use crate::sim::{Setup, Stmt};

const GUTTER: f32 = 16.0;
/// As a share of the code font's size.
const CHARACTER_WIDTH: f32 = 0.6;
const STRIP_LINES: usize = 4;

#[derive(Default)]
pub struct Panel {
    pub open: bool,
    whole_file: bool,
    made: Option<Made>,
    /// The line that was last scrolled into view.
    followed: Option<usize>,
}

/// A listing, kept with its colours until the setup changes.
struct Made {
    setup: Setup,
    listing: Listing,
    pieces: Vec<Vec<(String, Ink)>>,
}

impl Panel {
    fn refresh(&mut self, setup: Setup) {
        if self.made.as_ref().is_none_or(|made| made.setup != setup) {
            let listing = Listing::of(&setup, false);
            let split = |line: &Line| {
                colours::pieces(&line.text)
                    .into_iter()
                    .map(|(text, ink)| (text.into(), ink))
                    .collect()
            };
            self.made = Some(Made {
                pieces: listing.lines.iter().map(split).collect(),
                listing,
                setup,
            });
        }
    }

    pub fn phase_of(&self, stmt: Stmt) -> Option<Phase> {
        let listing = &self.made.as_ref()?.listing;
        listing.lines[listing.line_of(stmt)?].phase
    }
}

/// What all the lines of one picture have in common.
struct Page<'a> {
    made: &'a Made,
    current: Option<usize>,
    focus: EnumSet<Stmt>,
    size: f32,
    /// Leading spaces that every shown line has, and that are left out.
    outdent: usize,
}

pub fn panel(app: &mut App, ui: &mut Ui) {
    app.code.refresh(app.deck.setup());
    app.view.hovered = None;
    let focus = app.lesson().map(|guide| guide.focus()).unwrap_or_default();
    let hunting = app.lesson().is_some_and(|guide| guide.is_hunting());
    let has_run = app
        .lesson()
        .is_none_or(|guide| guide.shows_run() || !focus.is_empty());
    if !(app.code.open || hunting || !focus.is_empty())
        || !has_run
        || app.mode == crate::work::Mode::Level && !app.workshop.playing
    {
        return;
    }
    let Some(made) = app.code.made.take() else {
        return;
    };
    let current = app
        .deck
        .moment()
        .and_then(|moment| made.listing.line_of(moment.report.stmt));
    let mut page = Page {
        made: &made,
        current,
        focus,
        size: if app.projector { BODY } else { 14.0 },
        outdent: 0,
    };
    let frame = Frame::new()
        .fill(palette(ui).paper)
        .inner_margin(egui::Margin::symmetric(4, 3));
    if hunting || app.code.open && !app.projector && ui.available_width() > 760.0 {
        let width = if app.projector {
            ui.available_width()
        } else {
            (ui.available_width() * 0.48).min(540.0)
        };
        egui::Panel::left("code")
            .frame(frame)
            .resizable(false)
            .exact_size(width)
            .show(ui, |ui| whole(app, ui, &page, hunting));
    } else {
        page.size = BODY;
        let lines = strip_lines(&page);
        let indent = |&index: &usize| {
            made.listing.lines[index]
                .text
                .chars()
                .take_while(|&c| c == ' ')
                .count()
        };
        page.outdent = lines.iter().map(indent).min().unwrap_or(0);
        let height = 6.0
            + (page.size + 5.0)
                * lines.len().max(if app.code.open { STRIP_LINES } else { 0 }) as f32;
        egui::Panel::bottom("strip")
            .frame(frame)
            .resizable(false)
            .exact_size(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                lines
                    .into_iter()
                    .for_each(|index| _ = line(app, ui, &page, index, false));
            });
    }
    app.code.made = Some(made);
}

/// The lines in focus while the current line is one of them, or else those around the current line.
fn strip_lines(page: &Page) -> Vec<usize> {
    let lines = &page.made.listing.lines;
    let written = (0..lines.len()).filter(|&index| !lines[index].text.is_empty());
    let focused: Vec<_> = written
        .clone()
        .filter(|&i| lines[i].stmt.is_some_and(|stmt| page.focus.contains(stmt)))
        .collect();
    if !focused.is_empty()
        && page
            .current
            .is_none_or(|current| focused.contains(&current))
    {
        return focused.into_iter().take(5).collect();
    }
    let first_stepped = || {
        lines
            .iter()
            .position(|line| line.phase.is_some())
            .unwrap_or(0)
    };
    let middle = page.current.unwrap_or_else(|| first_stepped() + 1);
    let first = written
        .clone()
        .rev()
        .find(|&index| index < middle)
        .unwrap_or(0);
    written
        .filter(|&index| index >= first)
        .take(STRIP_LINES)
        .collect()
}

fn whole(app: &mut App, ui: &mut Ui, page: &Page, hunting: bool) {
    let lines = &page.made.listing.lines;
    let is_stepped = |line: &Line| line.phase.is_some_and(|phase| phase != Phase::Draw);
    let in_focus = |line: &Line| line.stmt.is_some_and(|stmt| page.focus.contains(stmt));
    if !hunting {
        ui.horizontal(|ui| {
            let mut only_update = !app.code.whole_file;
            ui.checkbox(
                &mut only_update,
                if page.made.setup.maze.is_some() {
                    "Only the moves"
                } else {
                    "Only update()"
                },
            );
            app.code.whole_file = !only_update;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if super::widgets::button(ui, icons::EXPORT, "Export…") {
                    app.dialog = Some(Dialog::Export { probes: false });
                }
                if icon(ui, icons::COPY, "Copy code", true) {
                    app.copy(ui.ctx(), "The code", page.made.listing.text());
                }
            });
        });
    }
    let target = page
        .current
        .filter(|_| !hunting || page.focus.is_empty())
        .or_else(|| lines.iter().position(in_focus));
    let hinted = app
        .lesson()
        .map(|guide| guide.last_hint_lines())
        .unwrap_or_default();
    let nearby = || {
        lines
            .iter()
            .position(|line| line.stmt.is_some_and(|stmt| hinted.contains(stmt)))
    };
    let target = target.or_else(|| nearby().map(|index| index.saturating_sub(2)));
    let follow = std::mem::replace(&mut app.code.followed, target) != target;
    let all = app.code.whole_file || hunting;
    ScrollArea::vertical()
        .id_salt((all, app.lesson().map(|guide| guide.lesson.id.clone())))
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for index in (0..lines.len())
                .filter(|&index| all || is_stepped(&lines[index]) || in_focus(&lines[index]))
            {
                let place = line(app, ui, page, index, true);
                if follow && target == Some(index) {
                    let (around, align) = (
                        place.expand2(vec2(0.0, 70.0)),
                        page.current.is_none().then_some(Align::Center),
                    );
                    ui.scroll_to_rect_animation(
                        around,
                        align,
                        egui::style::ScrollAnimation::none(),
                    );
                }
            }
        });
}

/// The note of the line's latest run in this frame, if it has run, for the skeleton being followed.
fn latest_run(app: &App, stmt: Stmt) -> Option<Option<Note>> {
    let followed = app
        .deck
        .moment()
        .and_then(|moment| moment.report.who)
        .or(app.view.watch)
        .unwrap_or(0);
    let so_far = app.deck.lines_so_far();
    let runs = || {
        so_far.iter().enumerate().filter(|(_, m)| {
            m.report.stmt == stmt && m.report.who.is_none_or(|who| who == followed)
        })
    };
    // A loop that found something says more than its last round of misses.
    let hit = runs().find(|(_, m)| {
        matches!(
            m.report.detail,
            crate::sim::Detail::Scan { hit: Some(_), .. }
        )
    });
    let is_current = app
        .deck
        .moment()
        .is_some_and(|moment| moment.report.stmt == stmt);
    let (index, moment) = hit.filter(|_| !is_current).or_else(|| runs().next_back())?;
    Some(notes::of(moment, app.deck.moments().game_before(index)))
}

fn coloured(page: &Page, index: usize, dim: bool, size: f32, colours: &Palette) -> LayoutJob {
    let (mut job, mut skip) = (LayoutJob::default(), page.outdent);
    for (text, ink) in &page.made.pieces[index] {
        let colour = match ink {
            _ if dim => colours.edge,
            Ink::Keyword => colours.accent,
            Ink::Number => colours.warm,
            Ink::Text => colours.good,
            Ink::Plain if text == "vy" => colours.vy,
            Ink::Plain if text == "vx" => colours.vx,
            Ink::Plain => colours.ink,
        };
        let cut = skip.min(text.len());
        skip -= cut;
        // The indentation keeps its size, so that a line set smaller still lines up.
        let size = if job.text.trim().is_empty() && text.trim().is_empty() {
            page.size
        } else {
            size
        };
        job.append(
            &text[cut..],
            0.0,
            TextFormat::simple(FontId::monospace(size), colour),
        );
    }
    job
}

fn line(app: &mut App, ui: &mut Ui, page: &Page, index: usize, in_panel: bool) -> Rect {
    let (line, colours, width) = (
        &page.made.listing.lines[index],
        palette(ui),
        ui.available_width(),
    );
    if line.text.is_empty() {
        return ui.allocate_space(vec2(width, 8.0)).1;
    }
    let is_current = page.current == Some(index);
    let ran = line.stmt.and_then(|stmt| latest_run(app, stmt));
    let could_run = line.stmt.is_some_and(|stmt| stmt != Stmt::Update)
        && line.phase.is_some_and(|phase| phase != Phase::Draw);
    let in_focus = line.stmt.is_some_and(|stmt| page.focus.contains(stmt));
    let hunting = app.lesson().is_some_and(|guide| guide.is_hunting());
    let dim = could_run && ran.is_none() && app.deck.frame() > 0 && !hunting;
    let note = ran
        .flatten()
        .filter(|_| line.stmt.and_then(|stmt| page.made.listing.line_of(stmt)) == Some(index));

    // Wrapping would hide the indentation, so a line too long for the panel is set smaller.
    let (indent, letters) = (
        line.text.len() - line.text.trim_start().len(),
        line.text.trim_start().len(),
    );
    let room = width
        - GUTTER
        - 8.0
        - indent.saturating_sub(page.outdent) as f32 * CHARACTER_WIDTH * page.size;
    let fitting = room / (CHARACTER_WIDTH * letters as f32);
    let code = ui.painter().layout_job(coloured(
        page,
        index,
        dim,
        page.size.min(fitting.floor()).max(8.0),
        colours,
    ));
    let spare = width - GUTTER - code.size().x - 16.0;
    let note = note.and_then(|note| {
        let colour = note
            .about
            .map_or(colours.soft, |series| colours.series(series));
        let lay = |text: String| {
            ui.painter()
                .layout_no_wrap(text, FontId::proportional(page.size), colour)
        };
        let long = (is_current || !in_panel && !app.deck.is_playing()).then(|| lay(note.long));
        let long = long.filter(|long| long.size().x < spare || in_panel);
        long.or_else(|| Some(lay(note.short)).filter(|short| short.size().x < spare))
    });
    let pitch = page.size + 5.0;
    let note_below = note.as_ref().is_some_and(|note| note.size().x >= spare);
    let height = pitch * if note_below { 2.0 } else { 1.0 };
    let (place, response) = ui.allocate_exact_size(
        vec2(width, height),
        if line.stmt.is_some() {
            Sense::click()
        } else {
            Sense::hover()
        },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, line.text.trim()));

    let painter = ui.painter();
    let lit = line.stmt.is_some() && (response.hovered() || response.has_focus());
    let fills = [
        (is_current, colours.marker),
        (lit, colours.tint),
        (in_focus && in_panel, colours.tint.gamma_multiply(0.6)),
    ];
    if let Some((_, fill)) = fills.into_iter().find(|fill| fill.0) {
        painter.rect_filled(place, 4, fill);
    }
    let is_new = line
        .feature
        .is_some_and(|feature| app.stage.new.contains(feature))
        && !app.in_challenge();
    let stops_here = line
        .stmt
        .is_some_and(|stmt| app.deck.breakpoints.contains(stmt));
    let signs = [
        (is_current, "▶", colours.ink),
        (stops_here, "●", colours.bad),
        (is_new, "+", colours.good),
    ];
    if let Some((_, sign, colour)) = signs.into_iter().find(|sign| sign.0) {
        painter.text(
            place.min + vec2(GUTTER / 2.0, pitch / 2.0),
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional(13.0),
            colour,
        );
    }
    painter.galley(place.min + vec2(GUTTER, 0.0), code, colours.ink);
    if let Some(note) = note {
        painter.galley(
            place.right_bottom() - note.size() - vec2(8.0, 1.5),
            note,
            colours.ink,
        );
    }
    if lit {
        app.view.hovered = line.stmt;
    }
    match line.stmt.filter(|_| response.clicked()) {
        Some(stmt) if hunting => app.accuse(stmt),
        Some(stmt) if could_run => app.deck.breakpoints ^= stmt,
        _ => {}
    }
    place
}
