//! The program's variables, or what is inside one of them.

use egui::{Align, Button, FontId, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::named;
use app::{Asked, BenchView, Command, GameCommand, Sight};
use course::sim::Series;
use inspect::debugger::Tick;
use inspect::debugger::path::{self, Member};

const ROW: f32 = 22.0;

fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(FontId::monospace(14.0))
}

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let state = bench.state;
    let Some(sight) = &state.sight else { return };
    let browsed = &state.browsed;
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.horizontal(|ui| {
        if !browsed.is_empty() {
            let up = ui.button(code(format!("{} {browsed}", icons::BACK)));
            if named(up, &format!("Out of {browsed}")).clicked() {
                out.push(Command::Game(GameCommand::Browse(
                    path::parent(browsed).into(),
                )));
            }
        }
        let hint = if browsed.is_empty() {
            "Click an Actor in the game, or a number to plot it."
        } else {
            "Click a number to plot it."
        };
        ui.add(Label::new(RichText::new(hint).small().color(palette(ui).soft)).truncate());
    });
    let mut members = path::members(sight.play.game(), browsed);
    if members.is_empty() {
        ui.weak("There is nothing here in this frame.");
    }
    // The constants have their sliders.
    members.sort_by_key(|member| browsed.is_empty() && member.label == member.label.to_uppercase());
    let scroll = ScrollArea::vertical()
        .id_salt(("values", browsed))
        .auto_shrink(false)
        .min_scrolled_height(ROW);
    scroll.show_rows(ui, ROW, members.len(), |ui, rows| {
        members[rows]
            .iter()
            .for_each(|member| row(bench, ui, out, sight, member))
    });
}

fn row(bench: &BenchView, ui: &mut Ui, out: &mut Commands, sight: &Sight, member: &Member) {
    let colours = palette(ui);
    let Member {
        label,
        path,
        target,
        seen,
    } = member;
    let colour = Series::kind_of(label).map_or(colours.ink, |kind| colours.series(kind));
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let why = Button::new(RichText::new("why?").small().color(colours.accent))
                .fill(colours.paper);
            if named(ui.add(why), &format!("Why {path}?"))
                .on_hover_text("Go to the line that last changed it")
                .clicked()
            {
                let tick = sight
                    .moment
                    .step
                    .and_then(|step| sight.trace.steps.get(step))
                    .map_or(Tick::MAX, |step| step.ends_at);
                let asked = Asked {
                    label: path.clone(),
                    target: *target,
                    moment: sight.moment,
                    tick,
                };
                out.push(Command::Game(GameCommand::Why(asked)));
            }
            let shown: String = seen
                .to_string()
                .chars()
                .take((ui.available_width() / 15.0) as usize)
                .collect();
            if seen.value.as_number().is_some() {
                let is_plotted = bench
                    .run
                    .view()
                    .plot
                    .iter()
                    .any(|series| series.to_string() == *path);
                let number = Button::new(code(shown))
                    .selected(is_plotted)
                    .min_size(vec2(70.0, ROW));
                if named(ui.add(number), &format!("Plot {path}"))
                    .on_hover_text(seen.exact())
                    .clicked()
                {
                    out.push(Command::Game(GameCommand::Plot(path.clone())));
                }
            } else if seen.value.as_ref().is_some()
                && sight.play.game().machine().text(seen.value).is_none()
            {
                if named(
                    ui.button(code(format!("{shown} {}", icons::ON))),
                    &format!("Look inside {path}"),
                )
                .clicked()
                {
                    out.push(Command::Game(GameCommand::Browse(path.clone())));
                }
            } else {
                ui.label(code(shown)).on_hover_text(seen.to_string());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(code(label).color(colour)).truncate())
            });
        });
    });
}
