//! What opens under the code: a mistake, a crash, an answer, or the line that the game is paused on.

use egui::{Align, Color32, Frame, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use super::{folder, line_card};
use crate::ui::controls::{Commands, labelled};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, icon, marked, named, remembering, strong};
use app::{Answer, BenchView, Command, FolderCommand, GameCommand, Keep, Sight};
use course::art::Sprite;
use inspect::debugger::Moment;
use inspect::diagnose::plain_words;
use python::{Fault, FaultKind};

pub fn clash(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let Some((name, _)) = &bench.state.clash else {
        return;
    };
    let frame = Frame::new()
        .fill(palette(ui).marker)
        .inner_margin(Margin::symmetric(8, 4));
    Panel::top("clash")
        .frame(frame)
        .resizable(false)
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                marked(
                    ui,
                    icons::WARNING,
                    palette(ui).ink,
                    &format!("{name} has changed on disk, and here too. Which do you want?"),
                );
                let choices = [
                    (Keep::Both, "Both changes"),
                    (Keep::Mine, "The code here"),
                    (Keep::Theirs, "The file on disk"),
                ];
                for (keep, label) in choices
                    .into_iter()
                    .skip(usize::from(!bench.can_keep_both()))
                {
                    if ui.button(label).clicked() {
                        out.push(Command::Game(GameCommand::Settle(keep)));
                    }
                }
            });
        });
}

fn card(ui: &mut Ui, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    let most = ui.available_height() * 0.45;
    let fill = palette(ui).paper.lerp_to_gamma(colour, 0.07);
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(10, 8));
    // A panel never shrinks by itself, so it is given the height that its contents last had.
    let known = remembering(ui, "card's height", |height: &mut f32| *height);
    let panel = Panel::bottom("card under the code")
        .frame(frame)
        .resizable(false)
        .exact_size(known.clamp(20.0, most.max(20.0)) + 18.0);
    let shown = panel.show(ui, |ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .show(ui, contents)
            .content_size
            .y
    });
    if (shown.inner - known).abs() > 0.5 {
        remembering(ui, "card's height", |height: &mut f32| {
            *height = shown.inner
        });
        ui.request_repaint();
    }
    let place = shown.response.rect;
    ui.painter()
        .hline(place.x_range(), place.top() + 1.0, (2.5, colour));
}

pub fn under_the_code(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let state = bench.state;
    let colours = palette(ui);
    if let Some(fault) = &state.mistake {
        return card(ui, colours.bad, |ui| {
            fault_words(bench, ui, out, fault);
            if state.has_run {
                ui.weak("The game still shows the last code that worked.");
            }
        });
    }
    let Some(sight) = &state.sight else { return };
    let is_asking = state.answer.is_some() || state.searching().is_some();
    match (sight.play.fault(), sight.moment.step) {
        _ if sight.play.question().is_some() && !is_asking => {}
        (Some(fault), None) if !is_asking => {
            card(ui, colours.bad, |ui| crash(bench, ui, out, sight, fault))
        }
        (None, None) if sight.play.has_quit() && !is_asking => card(ui, colours.accent, |ui| {
            ui.label(strong("The program called exit(), so it has ended."));
            labelled(ui, out, Command::Restart);
        }),
        (_, step) if step.is_some() || is_asking => {
            card(ui, colours.accent, |ui| explanation(bench, ui, out, sight))
        }
        _ => {}
    }
}

fn fault_words(bench: &BenchView, ui: &mut Ui, out: &mut Commands, fault: &Fault) {
    let colours = palette(ui);
    let is_main = bench
        .program
        .is_some_and(|program| program.main == fault.file && bench.state.file == fault.file);
    let line = if is_main {
        format!("line {}", fault.line)
    } else {
        format!("line {} of {}", fault.line, fault.file)
    };
    let title = match fault.kind {
        FaultKind::Syntax => format!("Python cannot read {line}"),
        FaultKind::Unsupported => format!("platlab stopped on {line}. It is not your mistake."),
        FaultKind::Crash | FaultKind::Limit(_) => format!("Your game stopped on {line}"),
    };
    ui.horizontal_wrapped(|ui| {
        named(
            ui.label(strong(format!("{} {title}", icons::WARNING)).color(colours.bad)),
            &title,
        );
        let is_known = bench
            .program
            .is_some_and(|program| program.code.contains_key(&fault.file));
        if is_known && ui.link("Show me").clicked() {
            out.push(Command::Game(GameCommand::ShowLine(
                fault.file.clone(),
                fault.line,
            )));
        }
    });
    let source = bench
        .program
        .map_or("", |program| program.text(&fault.file));
    let plain = plain_words(fault, source);
    ui.label(&plain);
    if let Some(sprite) = Sprite::missed_by(fault).filter(|_| !bench.state.is_challenge()) {
        ui.horizontal_wrapped(|ui| {
            ui.label(strong("Folder has this picture, ready to add."));
            if ui.button(format!("Add {sprite}")).clicked() {
                folder::ask(out, FolderCommand::AddArt(sprite));
            }
        });
    }
    if let Some(meant) = fault
        .suggestion
        .as_ref()
        .filter(|meant| !plain.contains(*meant))
    {
        ui.label(strong(format!("Did you mean {meant}?")));
    }
    if !plain.contains(&fault.headline()) {
        ui.label(
            RichText::new(fault.headline())
                .monospace()
                .size(14.0)
                .color(colours.soft),
        );
    }
}

fn crash(bench: &BenchView, ui: &mut Ui, out: &mut Commands, sight: &Sight, fault: &Fault) {
    fault_words(bench, ui, out, fault);
    let file = sight.play.sources().index_of(&fault.file);
    let on_the_line = sight
        .trace
        .runs
        .iter()
        .rfind(|ran| Some(ran.spot.file) == file && ran.spot.line == fault.line);
    // Of a frame that was cut short, an earlier run of the line is only of use for an endless loop.
    if let Some(ran) =
        on_the_line.filter(|_| !sight.trace.is_cut || matches!(fault.kind, FaultKind::Limit(_)))
    {
        line_card::ingredients(
            ui,
            out,
            &sight.trace,
            Moment {
                step: Some(ran.last_step),
                ..sight.moment
            },
            "It had",
        );
    }
}

fn explanation(bench: &BenchView, ui: &mut Ui, out: &mut Commands, sight: &Sight) {
    let state = bench.state;
    let answer = state.answer.as_ref();
    let words = match (
        state.searching(),
        answer.filter(|answer| !answer.words.is_empty()),
    ) {
        (Some(frame), answer) if answer.is_none_or(|answer| answer.spot.is_none()) => {
            format!("Looking back… frame {frame}")
        }
        (_, Some(answer)) => answer.words.clone(),
        _ => line_card::title(sight),
    };
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if icon(ui, icons::CROSS, "Close this card", true) {
            out.push(Command::Game(GameCommand::CloseAnswer));
        }
        if state.can_go_back() && button(ui, icons::BACK, "Back") {
            out.push(Command::Game(GameCommand::Back));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(3.0);
            ui.add(egui::Label::new(strong(words)).wrap());
        });
    });
    match answer {
        Some(answer) if answer.spot.is_some() => obstacle(ui, out, sight, answer),
        _ => line_card::show(ui, out, &sight.play, &sight.trace, sight.moment),
    }
    if let Some((words, moment)) = answer.and_then(|answer| answer.link.as_ref())
        && ui.link(words).clicked()
    {
        out.push(Command::Game(GameCommand::Follow(*moment)));
    }
}

fn obstacle(ui: &mut Ui, out: &mut Commands, sight: &Sight, answer: &Answer) {
    let unrun = answer.spot.filter(|&spot| !sight.coverage.has_run(spot));
    if let Some((moment, trace)) = &answer.example {
        line_card::show(ui, out, &sight.play, trace, *moment);
        if ui
            .link(format!("Go to that line, in frame {}", moment.frame))
            .clicked()
        {
            out.push(Command::Game(GameCommand::Follow(*moment)));
        }
    } else if let Some(spot) = unrun
        && ui
            .link(format!("Why has line {} never run?", spot.line))
            .clicked()
    {
        out.push(Command::Game(GameCommand::WhyNot(spot)));
    }
}
