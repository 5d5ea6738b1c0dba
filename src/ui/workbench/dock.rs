//! Under the game: the sliders, the values or the console, and the plot beside them.

use egui::{Button, FontId, Rect, ScrollArea, Ui, vec2};
use strum::IntoEnumIterator;

use super::values;
use crate::ui::controls::Commands;
use crate::ui::layout::{boxed, split};
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, named, remembering};
use crate::ui::{plot, sliders};
use app::{BenchView, Command, GameCommand, Tab};
use inspect::debugger::{Console, Voice};

const ROW: f32 = 22.0;

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, place: Rect) {
    let plotted = bench
        .run
        .view()
        .plot
        .first()
        .filter(|_| bench.state.has_run);
    let parts = split(place, 1 + usize::from(plotted.is_some()), true);
    boxed(ui, parts[0], 0, |ui| tabs(bench, ui, out));
    if let Some(&series) = plotted {
        boxed(ui, parts[1], 1, |ui| {
            plot::show(&bench.run, ui, out, series, false)
        });
    }
}

fn tabs(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let state = bench.state;
    let console = state.sight.as_ref().map(|sight| sight.last.console());
    let printed = console.map_or(0, Console::count);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for tab in Tab::iter() {
            let text = match (tab, printed) {
                (Tab::Console, 1..=999) => format!("{tab} {printed}"),
                (Tab::Console, 1000..) => format!("{tab} 999+"),
                _ => tab.to_string(),
            };
            if named(choice(ui, state.tab == tab, text), &format!("{tab} tab")).clicked() {
                out.push(Command::Game(GameCommand::ShowTab(tab)));
            }
        }
    });
    match state.tab {
        Tab::Sliders => sliders(bench, ui, out),
        Tab::Values => values::show(bench, ui, out),
        Tab::Console => match console.filter(|_| printed > 0) {
            Some(console) => prints(bench, ui, out, console),
            None => _ = ui.weak("Whatever your code prints shows here. Try print(player.vy) at the end of update()."),
        },
    }
}

fn sliders(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let sliders = &bench.state.sliders;
    if sliders.is_empty() && bench.state.has_run {
        ui.weak("A number at the top of your file, such as GRAVITY = 0.6, gets a slider here.");
        return;
    }
    ScrollArea::vertical()
        .id_salt("sliders")
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.add_enabled_ui(bench.state.mistake.is_none(), |ui| {
                sliders::in_rows(&bench.run, ui, out, sliders)
            });
        });
}

/// The whole recording's prints. Those still to come are faint.
fn prints(bench: &BenchView, ui: &mut Ui, out: &mut Commands, console: &Console) {
    let colours = palette(ui);
    let now = bench.run.playback().frame();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = vec2(3.0, 0.0);
    let mut scroll = ScrollArea::vertical()
        .id_salt("console")
        .auto_shrink(false)
        .min_scrolled_height(ROW);
    let so_far = console.count_until(now);
    let was = remembering(ui, "prints so far", |known: &mut usize| {
        std::mem::replace(known, so_far)
    });
    if was != so_far && !ui.ui_contains_pointer() {
        scroll =
            scroll.vertical_scroll_offset((ROW * so_far as f32 - ui.available_height()).max(0.0));
    }
    scroll.show_rows(ui, ROW, console.count(), |ui, rows| {
        for (index, entry) in rows.filter_map(|index| Some((index, console.get(index)?))) {
            let colour = match entry.voice {
                _ if entry.frame > now => colours.edge,
                Voice::Program => colours.ink,
                Voice::Error => colours.bad,
                Voice::Platlab => colours.soft,
            };
            let mut text = egui::text::LayoutJob::default();
            text.append(
                &format!("{:>4} ", entry.frame),
                0.0,
                egui::TextFormat::simple(FontId::monospace(12.0), colours.soft),
            );
            text.append(
                &entry.text,
                0.0,
                egui::TextFormat::simple(FontId::monospace(14.0), colour),
            );
            let fill = if entry.frame == now && !bench.run.playback().is_playing() {
                colours.marker
            } else {
                colours.paper
            };
            let row = ui.add(Button::new(text).fill(fill).truncate());
            let hint = format!("{}\nGo to frame {}", entry.text, entry.frame);
            if named(
                row,
                &format!("Frame {} printed {}", entry.frame, entry.text),
            )
            .on_hover_text(hint)
            .clicked()
            {
                out.push(Command::Game(GameCommand::GoToPrint(index)));
            }
        }
    });
}
