//! The Python: a panel with the whole listing, or a strip of a few lines under the game.

mod line;

use std::sync::Arc;

use egui::{Align, Frame, Layout, ScrollArea, Ui, vec2};

use self::line::{Page, line};
use super::controls::{Commands, command_icon, labelled};
use super::theme::{BODY, palette};
use super::widgets::{icon, remembering};
use super::{icons, scene};
use crate::app::{App, Command, Dialog, GameCommand};
use crate::listing::colours::{self, Ink};
use crate::listing::{Line, Listing, Phase};
use crate::timeline::Pace;

const STRIP_LINES: usize = 4;

/// A listing, kept with its colours until it changes.
struct ColouredListing {
    listing: Listing,
    pieces: Vec<Vec<(String, Ink)>>,
}

fn coloured_listing(ui: &Ui, listing: Listing) -> Arc<ColouredListing> {
    let split = |line: &Line| {
        colours::pieces(&line.text)
            .into_iter()
            .map(|(text, ink)| (text.into(), ink))
            .collect()
    };
    remembering(ui, "listing", |kept: &mut Option<Arc<ColouredListing>>| {
        kept.take_if(|kept| kept.listing != listing);
        kept.get_or_insert_with(|| {
            Arc::new(ColouredListing {
                pieces: listing.lines.iter().map(split).collect(),
                listing,
            })
        })
        .clone()
    })
}

pub fn panel(app: &App, ui: &mut Ui, out: &mut Commands) {
    scene::set_hovered_line(ui, None);
    let focus = app.lesson().map(|guide| guide.focus()).unwrap_or_default();
    let hunting = app.lesson().is_some_and(|guide| guide.is_hunting());
    if focus.is_empty() && !(app.shows_run() && (app.layout().code || hunting)) {
        return;
    }
    let code = coloured_listing(ui, app.playback().game().listing());
    let mut page = Page {
        listing: &code.listing,
        pieces: &code.pieces,
        current: app
            .playback()
            .current_line()
            .and_then(|line| code.listing.line_of(line.id)),
        focus,
        followed: app.followed(),
        size: if app.layout().projector { BODY } else { 14.0 },
        outdent: 0,
    };
    let frame = Frame::new()
        .fill(palette(ui).paper)
        .inner_margin(egui::Margin::symmetric(4, 3));
    if hunting || app.layout().code && !app.layout().projector && ui.available_width() > 760.0 {
        let width = if app.layout().projector {
            ui.available_width()
        } else {
            (ui.available_width() * 0.48).min(540.0)
        };
        egui::Panel::left("code")
            .frame(frame)
            .resizable(false)
            .exact_size(width)
            .show(ui, |ui| whole(app, ui, out, &page, hunting));
    } else {
        page.size = BODY;
        let lines = strip_lines(&page);
        let indent = |&index: &usize| {
            code.listing.lines[index]
                .text
                .chars()
                .take_while(|&c| c == ' ')
                .count()
        };
        page.outdent = lines.iter().map(indent).min().unwrap_or(0);
        let height = 6.0
            + (page.size + 5.0)
                * lines
                    .len()
                    .max(if app.layout().code { STRIP_LINES } else { 0 }) as f32;
        egui::Panel::bottom("strip")
            .frame(frame)
            .resizable(false)
            .exact_size(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                lines
                    .into_iter()
                    .for_each(|index| _ = line(app, ui, out, &page, index, false));
            });
    }
}

/// The lines in focus while the current line is one of them, or else those around the current line.
fn strip_lines(page: &Page) -> Vec<usize> {
    let lines = &page.listing.lines;
    let written = (0..lines.len()).filter(|&index| !lines[index].text.is_empty());
    let focused: Vec<_> = written
        .clone()
        .filter(|&i| page.is_in_focus(&lines[i]))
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

fn whole(app: &App, ui: &mut Ui, out: &mut Commands, page: &Page, hunting: bool) {
    let lines = &page.listing.lines;
    let is_stepped = |line: &Line| line.phase.is_some_and(|phase| phase != Phase::Draw);
    let in_focus = |line: &Line| page.is_in_focus(line);
    if !hunting {
        ui.horizontal(|ui| {
            let only = if app.playback().game().pace() == Pace::Presses {
                "Only the moves"
            } else {
                "Only update()"
            };
            if ui.checkbox(&mut !app.layout().whole_file, only).changed() {
                out.push(Command::ToggleWholeFile);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                labelled(ui, out, Command::Game(GameCommand::EditListing));
                if icon(ui, icons::EXPORT, "Export…", true) {
                    out.push(Command::OpenDialog(Dialog::Export));
                }
                command_icon(app, ui, out, icons::COPY, Command::CopyCode);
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
    let nearby = || lines.iter().position(|line| hinted.contains(&line.id));
    let target = target.or_else(|| nearby().map(|index| index.saturating_sub(2)));
    let follow = remembering(ui, "scrolled to", |shown| {
        std::mem::replace(shown, target) != target
    });
    let all = app.layout().whole_file || hunting || app.playback().game().scene().own().is_some();
    ScrollArea::vertical()
        .id_salt((all, app.lesson().map(|guide| guide.lesson.id.clone())))
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for index in (0..lines.len())
                .filter(|&index| all || is_stepped(&lines[index]) || in_focus(&lines[index]))
            {
                let place = line(app, ui, out, page, index, true);
                if follow && target == Some(index) {
                    let around = place.expand2(vec2(0.0, 70.0));
                    let align = page.current.is_none().then_some(Align::Center);
                    ui.scroll_to_rect_animation(
                        around,
                        align,
                        egui::style::ScrollAnimation::none(),
                    );
                }
            }
        });
}
