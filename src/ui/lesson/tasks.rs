//! The two steps of a challenge in which the pupil acts.

use egui::Ui;

use crate::app::{App, Command, Hunt, Progress};
use crate::ui::controls::Commands;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, choice, marked};
use crate::ui::{icons, switches};

pub fn find_line(app: &App, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = app.lesson() else { return };
    let (Some(challenge), &Progress::Hunting { hunt, hints }) =
        (guide.challenge(), &guide.progress)
    else {
        return;
    };
    let colours = palette(ui);
    match hunt {
        Hunt::Found if challenge.missing => {
            return marked(
                ui,
                icons::TICK,
                colours.good,
                "Found: some code is missing after the marked line.",
            );
        }
        Hunt::Found => {
            return marked(
                ui,
                icons::TICK,
                colours.good,
                "Found: the slip is in the marked code.",
            );
        }
        Hunt::Missed => marked(ui, icons::CROSS, colours.bad, "Not that line. Try another."),
        Hunt::Looking => _ = ui.label(&guide.step.say),
    }
    if let Some(hint) = challenge.hints[..hints].last() {
        marked(ui, icons::HINT, colours.accent, hint);
    }
    ui.horizontal(|ui| {
        let text = if hints < challenge.hints.len() {
            "Hint"
        } else {
            "Show me"
        };
        if button(ui, icons::HINT, text) {
            out.push(Command::NextStep);
        }
        switches::comparison_buttons(app, ui, out);
    });
}

pub fn fix(app: &App, ui: &mut Ui, out: &mut Commands) {
    let Some((guide, challenge)) = app
        .lesson()
        .and_then(|guide| Some((guide, guide.challenge()?)))
    else {
        return;
    };
    let last = match &guide.progress {
        Progress::Fixing { tried, verdict } => tried.last().map(|&index| (index, verdict)),
        _ => None,
    };
    ui.horizontal_wrapped(|ui| {
        for (index, fix) in challenge.fixes.iter().enumerate() {
            if choice(ui, last.is_some_and(|(last, _)| last == index), &fix.label).clicked() {
                out.push(Command::TryFix(index));
            }
        }
    });
    match last {
        None => _ = ui.label(&guide.step.say),
        Some(_) if app.playback().stop.is_some() => _ = ui.label("Running it…"),
        Some((index, verdict)) => {
            let (glyph, colour) = if verdict.is_right() {
                (icons::TICK, palette(ui).good)
            } else {
                (icons::CROSS, palette(ui).bad)
            };
            let matched = verdict.matches.iter().filter(|&&matched| matched).count();
            let text = format!(
                "{} Right in {matched} of {} test runs.",
                challenge.fixes[index].says,
                verdict.matches.len()
            );
            marked(ui, glyph, colour, &text);
        }
    }
}
