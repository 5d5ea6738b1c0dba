//! One message at a time, at the foot of the window.

use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order, ScrollArea};

use super::theme::palette;
use super::widgets::{card, icon, marked};
use super::{App, icons};
use crate::feel::Feel;
use crate::timeline::Run;
use crate::work::Work;

const SECONDS: f64 = 4.0;
const LONGER_SECONDS: f64 = 15.0;
const MOST_LINES: usize = 100;

/// What a notice's button brings back or does.
pub enum Offer {
    Run(Box<Run>, usize),
    Row(usize, Feel),
    Work(Box<Work>),
    Download(super::host::Outgoing),
}

pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    offer: Option<Offer>,
    shown_at: Option<f64>,
}

impl Notice {
    pub fn done(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: false,
            offer: None,
            shown_at: None,
        }
    }

    /// Stays until it is closed.
    pub fn problem(text: String) -> Self {
        let more = text.lines().count().saturating_sub(MOST_LINES);
        let lines = text
            .lines()
            .take(MOST_LINES)
            .map(String::from)
            .chain((more > 0).then(|| format!("… and {more} more.")));
        Self {
            is_problem: true,
            ..Self::done(lines.collect::<Vec<_>>().join("\n"))
        }
    }

    pub fn offering(self, offer: Offer) -> Self {
        Self {
            offer: Some(offer),
            ..self
        }
    }
}

impl App {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::done(text));
    }

    pub fn report(&mut self, result: Result<(), String>) {
        if let Err(message) = result {
            self.notice = Some(Notice::problem(message));
        }
    }

    fn accept(&mut self, offer: Offer) {
        match offer {
            Offer::Run(run, frame) => self.show_run(*run, frame, None),
            Offer::Row(index, row) => self
                .work
                .table
                .rows
                .insert(index.min(self.work.table.rows.len()), row),
            Offer::Work(work) => {
                self.work = *work;
                self.resume_work();
            }
            Offer::Download(file) => self.deliver(file, false),
        }
    }
}

pub fn show(app: &mut App, ctx: &Context) {
    let Some(mut notice) = app.notice.take() else {
        return;
    };
    let now = ctx.input(|input| input.time);
    // Replacing the whole work can be undone for as long as the user likes.
    if !notice.is_problem && !matches!(notice.offer, Some(Offer::Work(_))) {
        let left = *notice.shown_at.get_or_insert(now)
            + if notice.offer.is_some() || notice.text.contains('\n') {
                LONGER_SECONDS
            } else {
                SECONDS
            }
            - now;
        if left <= 0.0 {
            return;
        }
        ctx.request_repaint_after(Duration::from_secs_f64(left));
    }
    let (colours, screen) = (palette(ctx), ctx.content_rect());
    let (glyph, colour) = if notice.is_problem {
        (icons::WARNING, colours.bad)
    } else {
        (icons::TICK, colours.ink)
    };
    let glyph = if matches!(notice.offer, Some(Offer::Download(_))) {
        icons::WARNING
    } else {
        glyph
    };
    let (mut closed, mut accepted) = (false, false);
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .fade_in(false);
    area.anchor(Align2::CENTER_BOTTOM, [0.0, -48.0])
        .show(ctx, |ui| {
            card(ui)
                .stroke((2.0, colour))
                .inner_margin(8)
                .show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.vertical(|ui| {
                            ui.set_max_width((screen.width() - 260.0).clamp(100.0, 720.0));
                            let most = screen.height() / 2.0;
                            let scroll = ScrollArea::vertical()
                                .max_height(most)
                                .min_scrolled_height(most);
                            scroll.show(ui, |ui| marked(ui, glyph, colour, &notice.text));
                        });
                        if let Some(offer) = &notice.offer {
                            accepted = ui
                                .button(if matches!(offer, Offer::Download(_)) {
                                    "Save in Downloads"
                                } else {
                                    "Undo"
                                })
                                .clicked();
                        }
                        closed = icon(ui, icons::CROSS, "Close the message", true);
                    });
                });
        });
    match notice.offer.take_if(|_| accepted) {
        Some(offer) => app.accept(offer),
        None => app.notice = (!closed).then_some(notice),
    }
}
