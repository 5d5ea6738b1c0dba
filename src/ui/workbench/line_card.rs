//! One run of one line: what it did, what it compared, and what it was made from.

use egui::{Button, FontId, Grid, RichText, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{marked, named};
use app::{Asked, Command, GameCommand, Sight};
use base::numbers::tidy;
use base::prose::excerpt;
use course::listing::notes::{comparisons, truth};
use course::sim::{Rect, Series};
use inspect::debugger::{HitTest, Moment, Play, Ran, TestShape, Trace};

const MOST_COMPARISONS: usize = 6;
const SIZE: f32 = 14.0;

pub fn title(sight: &Sight) -> String {
    let Some((step, ran)) = sight
        .moment
        .step
        .and_then(|step| Some((step, sight.trace.ran(step)?)))
    else {
        return format!("The end of frame {}", sight.moment.frame);
    };
    let line = ran.spot.line;
    match ran.outcome {
        _ if sight.trace.is_cut && step + 1 == sight.trace.steps.len() => {
            format!("This frame is too long to follow past line {line}")
        }
        _ if sight.trace.goes_in(step) => format!("Line {line} calls one of your functions"),
        Some(holds) => format!("The test on line {line} is {}", truth(holds)),
        None if sight.play.fault().is_some() => format!("Your game stopped on line {line}"),
        None => format!("Line {line} has just run"),
    }
}

pub fn show(ui: &mut Ui, out: &mut Commands, play: &Play, trace: &Trace, moment: Moment) {
    let Some((step, ran)) = moment.step.and_then(|step| Some((step, trace.ran(step)?))) else {
        return;
    };
    let colours = palette(ui);
    let ends_at = trace.steps[step].ends_at;
    ui.add(
        egui::Label::new(code(play.sources().line(ran.spot).trim()).color(colours.soft)).truncate(),
    );
    for write in ran.writes.iter().filter(|write| write.at < ends_at).take(4) {
        let words = match write.was.as_ref().map(ToString::to_string) {
            Some(was) if was == write.seen.to_string() => {
                format!("{} is still {}", write.label, write.seen)
            }
            Some(was) => format!("{} was {was}, and is now {}", write.label, write.seen),
            None => format!("{} is now {}", write.label, write.seen),
        };
        let colour = Series::kind_of(&write.label).map_or(colours.ink, |kind| colours.series(kind));
        ui.label(RichText::new(words).color(colour))
            .on_hover_text(write.seen.exact());
    }
    if let Some(returned) = ran.returned.as_ref().filter(|_| !trace.goes_in(step)) {
        ui.label(format!("It gives back {returned}"));
    }
    match trace.test_at(step).filter(|test| *test.steps.end() == step) {
        Some(test) => inspector(ui, trace, test),
        None if !trace.goes_in(step) => compared(ui, trace, ran.compared.iter().copied()),
        None => {}
    }
    ingredients(ui, out, trace, moment, "Made from");
}

fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(FontId::monospace(SIZE))
}

fn rows(ui: &mut Ui, rows: impl Iterator<Item = (String, String, bool)>) {
    let colours = palette(ui);
    let mut rows = rows.peekable();
    if rows.peek().is_some() {
        Grid::new("comparisons")
            .min_row_height(18.0)
            .spacing([14.0, 1.0])
            .show(ui, |ui| {
                for (text, numbers, holds) in rows {
                    let (glyph, colour) = if holds {
                        (icons::TICK, colours.good)
                    } else {
                        (icons::CROSS, colours.bad)
                    };
                    ui.label(code(excerpt(&text)));
                    named(
                        ui.label(code(format!("{glyph} {numbers}")).color(colour)),
                        &format!("{numbers} is {}", truth(holds)),
                    );
                    ui.end_row();
                }
            });
    }
}

fn compared(ui: &mut Ui, trace: &Trace, indexes: impl DoubleEndedIterator<Item = usize>) {
    let last: Vec<_> = indexes
        .rev()
        .take(MOST_COMPARISONS)
        .map(|index| &trace.compared[index])
        .collect();
    rows(
        ui,
        last.iter().rev().map(|one| {
            (
                one.code.clone(),
                format!("{} {} {}", one.left, one.symbol, one.right),
                one.holds,
            )
        }),
    );
}

/// The program's own comparisons for its own function, and the usual four for `colliderect`.
fn inspector(ui: &mut Ui, trace: &Trace, test: &HitTest) {
    let colours = palette(ui);
    let colour = if test.hit { colours.good } else { colours.ink };
    match (test.shape, &test.function) {
        (TestShape::Point([x, y]), _) => {
            let (glyph, found) = if test.hit {
                (icons::TICK, "found something")
            } else {
                (icons::CROSS, "found nothing")
            };
            marked(
                ui,
                glyph,
                colour,
                &format!("The probe at ({}, {}) {found}", tidy(x), tidy(y)),
            );
        }
        (TestShape::Boxes(..), Some(function)) => {
            compared(ui, trace, test.compared.clone());
            ui.colored_label(
                colour,
                format!(
                    "So {function}() says {} for the two marked boxes",
                    truth(test.hit)
                ),
            );
        }
        (TestShape::Boxes(a, b), None) => {
            let [a, b] = [a, b].map(|[left, top, w, h]| Rect { left, top, w, h });
            rows(
                ui,
                comparisons(&a, &b)
                    .into_iter()
                    .map(|row| (row.code.into(), row.numbers, row.holds)),
            );
            ui.colored_label(
                colour,
                if test.hit {
                    "The two marked boxes overlap"
                } else {
                    "The two marked boxes do not overlap"
                },
            );
        }
    }
}

/// A button for each value that the line read, which asks where that came from.
pub fn ingredients(ui: &mut Ui, out: &mut Commands, trace: &Trace, moment: Moment, heading: &str) {
    let Some((step, ran)): Option<(usize, &Ran)> =
        moment.step.and_then(|step| Some((step, trace.ran(step)?)))
    else {
        return;
    };
    let mut reads = ran.ingredients();
    reads.retain(|read| read.at < trace.steps[step].ends_at);
    let answers: Vec<_> = ran
        .answers
        .iter()
        .filter(|answer| answer.step < step)
        .collect();
    if reads.is_empty() && answers.is_empty() {
        return;
    }
    let colours = palette(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        ui.weak(heading);
        let mut chip = |label: &str, value: String, exact: String| {
            let colour = Series::kind_of(label).map_or(colours.ink, |kind| colours.series(kind));
            let text = code(format!("{} = {value}", excerpt(label))).color(colour);
            let button = Button::new(text)
                .fill(colours.paper)
                .stroke((1.0, colours.accent))
                .wrap_mode(egui::TextWrapMode::Extend);
            named(ui.add(button), &format!("Why is {label} {value}?"))
                .on_hover_text(format!("Why is it {exact}?"))
                .clicked()
        };
        for answer in answers {
            if chip(
                &format!("{}()", answer.function),
                answer.seen.to_string(),
                answer.seen.exact(),
            ) {
                out.push(Command::Game(GameCommand::Follow(Moment {
                    step: Some(answer.step),
                    ..moment
                })));
            }
        }
        for read in reads {
            if chip(&read.label, read.seen.to_string(), read.seen.exact()) {
                out.push(Command::Game(GameCommand::Why(Asked {
                    label: read.label.clone(),
                    target: read.target,
                    moment,
                    tick: read.at,
                })));
            }
        }
        let hint = RichText::new("Click one to ask why.")
            .small()
            .color(colours.soft);
        ui.add(egui::Label::new(hint).extend());
    });
}
