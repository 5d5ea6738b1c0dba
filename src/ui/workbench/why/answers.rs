//! A card for each question. Its help comes in steps: where to look, the lines, and the sort of slip.

use egui::{Align, Frame, Label, Layout, ProgressBar, Role, Ui, WidgetInfo};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, icon, marked, named, strong};
use app::{BenchView, Command, Help, Question, WhyCommand};
use inspect::why::{Answer, where_to_look};

/// Without `has_all`, only the complaints, which are checks.
pub fn cards(bench: &BenchView, ui: &mut Ui, out: &mut Commands, has_all: bool) {
    let questions = bench.state.questions.list.iter().enumerate();
    for (index, question) in questions.filter(|(_, it)| has_all || it.is_a_complaint()) {
        let colours = palette(ui);
        let (sign, colour, said) = match question.is_met {
            _ if question.is_an_oddity() => (icons::WARNING, colours.warm, "odd"),
            _ if question.doubt().is_some() => ("?", colours.warm, "not sure"),
            Some(true) => (icons::TICK, colours.good, "passed"),
            Some(false) => (icons::CROSS, colours.bad, "failed"),
            None => ("…", colours.soft, "waiting"),
        };
        let fill = colours.paper.lerp_to_gamma(colour, 0.08);
        Frame::new()
            .fill(fill)
            .corner_radius(6)
            .inner_margin(6)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if !question.is_an_oddity() && icon(ui, icons::TRASH, "Forget this", true) {
                            out.push(Command::Why(WhyCommand::Forget(index)));
                        }
                        if next_help(question).is_some_and(|label| button(ui, icons::HINT, label)) {
                            out.push(Command::Why(WhyCommand::MoreHelp(index)));
                        }
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            let title = strong(format!("{sign} {}", question.title)).color(colour);
                            let name = format!("{}: {said}", question.title);
                            ui.add(Label::new(title).wrap())
                                .widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
                        });
                    });
                });
                if question.is_asked || question.doubt().is_some() {
                    help(bench, ui, out, index, question);
                }
            });
    }
}

fn next_help(question: &Question) -> Option<&'static str> {
    let places = question.places();
    match question.help {
        _ if question.is_met != Some(false) || question.doubt().is_some() => None,
        _ if !question.is_asked => Some("Where do I look?"),
        Help::What if !places.is_empty() => Some("Which lines?"),
        Help::Near if places.iter().any(|it| it.hint.is_some()) => Some("Tell me more"),
        _ => None,
    }
}

fn help(bench: &BenchView, ui: &mut Ui, out: &mut Commands, index: usize, question: &Question) {
    let (accent, Some(game)) = (palette(ui).accent, bench.program) else {
        return;
    };
    match &question.answer {
        None => {
            let bar = ProgressBar::new(question.progress() as f32).desired_height(8.0);
            named(ui.add(bar), "Trying small changes");
        }
        Some(Answer::Holds) if question.is_a_complaint() => {}
        Some(Answer::Holds) => {
            _ = ui.label("On these keys, that version plays just as yours does now.")
        }
        Some(Answer::NotSure(why)) => _ = ui.label(why),
        Some(Answer::Places(places)) if question.help == Help::What => marked(
            ui,
            icons::HINT,
            accent,
            &where_to_look(places, &game.sources()),
        ),
        Some(Answer::Places(places)) => {
            if places.len() > 1 && !places[0].is_proved {
                ui.weak("platlab is not sure which it is. The likeliest is first.");
            }
            for (number, place) in places.iter().enumerate() {
                let file = if place.file == game.main {
                    String::new()
                } else {
                    format!(" of {}", place.file)
                };
                ui.horizontal(|ui| {
                    if button(ui, icons::PLAY, &format!("Play line {}{file}", place.line)) {
                        out.push(Command::Why(WhyCommand::Play(index, number)));
                    }
                    ui.add(Label::new(&place.words).wrap());
                });
                let hint = place.hint.as_ref().filter(|_| question.help == Help::Line);
                hint.into_iter()
                    .for_each(|it| marked(ui, icons::HINT, accent, it));
            }
        }
    }
}
