//! The findings, and their help in three presses: what went wrong, the lines to look at, the line and why.

use egui::{Align, Frame, Label, Layout, Ui};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, marked, strong};
use app::{BenchView, CheckCommand, Command, Help};
use inspect::diagnose::{Finding, Kind};

/// The likeliest causes come first, and the others often go when those are mended.
const MOST_SHOWN: usize = 8;

pub fn findings(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let list = &bench.state.checklist;
    for (index, finding) in list.report.findings.iter().enumerate().take(MOST_SHOWN) {
        let colours = palette(ui);
        let is_certain = finding.kind != Kind::Unsupported && !list.report.is_advice(finding);
        let (sign, colour) = if is_certain {
            (icons::CROSS, colours.bad)
        } else {
            (icons::WARNING, colours.warm)
        };
        let title = list
            .report
            .row_of(finding)
            .map_or(title(finding.kind), |row| &row.title);
        let help = list
            .opened()
            .filter(|(opened, ..)| *opened == index)
            .map(|(.., help)| help);
        let frame = Frame::new()
            .fill(colours.paper.lerp_to_gamma(colour, 0.08))
            .corner_radius(6)
            .inner_margin(6);
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    buttons(bench, ui, out, index, finding, help);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(strong(format!("{sign} {title}")).color(colour)).wrap())
                    });
                });
            });
            help.into_iter()
                .for_each(|help| words(bench, ui, finding, help));
        });
    }
}

/// Why platlab is not sure, and the ways in which the pupil can show it.
pub fn doubts(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let (list, colours) = (&bench.state.checklist, palette(ui));
    if !list.is_done || bench.state.is_challenge() {
        return;
    }
    for doubt in list.report.doubts() {
        marked(ui, "?", colours.warm, &doubt);
    }
    let mut offer = |ui: &mut Ui, glyph, label: &str, command| {
        if button(ui, glyph, label) {
            out.push(Command::Check(command));
        }
    };
    if list.report.wants_a_way_in {
        ui.label("Show it the way in: play until he can walk, and then press this.");
        offer(ui, icons::PLAY, "Check from here", CheckCommand::StartHere);
    }
    let is_clear = list.report.doubts().is_empty() && list.report.findings.is_empty();
    let known = list
        .pointers
        .player
        .as_ref()
        .or(list.report.player.as_ref());
    let other = bench
        .state
        .followed
        .as_ref()
        .filter(|&it| !is_clear && Some(it) != known);
    let can_be_checked = !list.report.rows.is_empty()
        && !list
            .report
            .findings
            .iter()
            .any(|it| it.kind.stops_the_game());
    if let Some(path) = other.filter(|_| can_be_checked) {
        offer(
            ui,
            icons::TICK,
            &format!("Check {path} as the player"),
            CheckCommand::ThisIsThePlayer,
        );
    }
    if list.pointers != Default::default() {
        offer(
            ui,
            icons::RESET,
            "Forget what I showed it",
            CheckCommand::ForgetPointers,
        );
    }
    for note in list.report.notes.iter() {
        ui.weak(note);
    }
}

fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::SyntaxError => "Python cannot read it",
        Kind::Crash => "It crashes",
        Kind::Endless => "It freezes",
        Kind::Suspect => "Something looks odd",
        Kind::Checkpoint => "A checkpoint fails",
        Kind::Unsupported => "platlab cannot check all of it",
    }
}

fn buttons(
    bench: &BenchView,
    ui: &mut Ui,
    out: &mut Commands,
    index: usize,
    finding: &Finding,
    help: Option<Help>,
) {
    let next = match (help, finding.near.len()) {
        (None, _) => Some(("What went wrong?", CheckCommand::Open(index))),
        (Some(Help::Line), _) | (_, 0) => None,
        (Some(Help::What), 2..) => Some(("Where do I look?", CheckCommand::MoreHelp)),
        (Some(_), _) => Some(("Which line, and why?", CheckCommand::MoreHelp)),
    };
    if let Some((label, command)) = next
        && button(ui, icons::HINT, label)
    {
        out.push(Command::Check(command));
    }
    let is_hidden =
        help.is_some() && finding.experiment.frame > 0 && bench.state.checklist.replay.is_none();
    if is_hidden && button(ui, icons::PLAY, "Watch") {
        out.push(Command::Check(CheckCommand::Open(index)));
    }
}

fn words(bench: &BenchView, ui: &mut Ui, finding: &Finding, help: Help) {
    ui.label(&finding.what);
    let is_main = bench
        .program
        .is_some_and(|program| program.main == finding.file);
    let file = if is_main {
        String::new()
    } else {
        format!(" of {}", finding.file)
    };
    let hint = match (help, finding.near.split_last()) {
        (Help::Near, Some((last, others))) => {
            let others: Vec<_> = others.iter().map(usize::to_string).collect();
            format!("Look at lines {} and {last}{file}.", others.join(", "))
        }
        (Help::Line, _) if is_main => finding.why.clone(),
        (Help::Line, _) => format!("In {}: {}", finding.file, finding.why),
        _ => return,
    };
    marked(ui, icons::HINT, palette(ui).accent, &hint);
}
