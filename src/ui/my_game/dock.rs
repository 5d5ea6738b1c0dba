//! Under the game: the sliders, the values or the console, and the plot beside them.

use egui::{Align, Button, FontId, Label, Layout, Rect, RichText, ScrollArea, Ui, vec2};
use strum::IntoEnumIterator;

use super::values;
use crate::ui::controls::Commands;
use crate::ui::layout::{boxed, split};
use crate::ui::number_box::number_box;
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, named, remembering};
use crate::ui::{icons, plot};
use app::{App, Command, GameCommand, NumberBox, Slider, Tab};
use base::numbers::exact;
use inspect::debugger::{Console, Voice};

const ROW: f32 = 22.0;

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands, place: Rect) {
    let plotted = app.view().plot.first().filter(|_| app.my_game().has_run);
    let parts = split(place, 1 + usize::from(plotted.is_some()), true);
    boxed(ui, parts[0], 0, |ui| tabs(app, ui, out));
    if let Some(&series) = plotted {
        boxed(ui, parts[1], 1, |ui| {
            plot::show(app, ui, out, series, false)
        });
    }
}

fn tabs(app: &App, ui: &mut Ui, out: &mut Commands) {
    let state = app.my_game();
    let console = app
        .playback()
        .run()
        .furthest()
        .scene()
        .own()
        .map(|last| last.console());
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
        Tab::Sliders => sliders(app, ui, out),
        Tab::Values => values::show(app, ui, out),
        Tab::Console => match console.filter(|_| printed > 0) {
            Some(console) => prints(app, ui, out, console),
            None => _ = ui.weak("Whatever your code prints shows here. Try print(player.vy) at the end of update()."),
        },
    }
}

fn sliders(app: &App, ui: &mut Ui, out: &mut Commands) {
    let sliders = &app.my_game().sliders;
    if sliders.is_empty() && app.my_game().has_run {
        ui.weak("A number at the top of your file, such as GRAVITY = 0.6, gets a slider here.");
        return;
    }
    let longest = sliders
        .iter()
        .take(5)
        .map(|slider| slider.number.name.chars().count())
        .max()
        .unwrap_or(0);
    let name_width = (longest as f32 * 8.4 + 2.0).min(ui.available_width() * 0.36);
    ScrollArea::vertical()
        .id_salt("sliders")
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.add_enabled_ui(app.my_game().mistake.is_none(), |ui| {
                sliders
                    .iter()
                    .for_each(|one| slider(app, ui, out, one, name_width))
            });
        });
}

fn slider(
    app: &App,
    ui: &mut Ui,
    out: &mut Commands,
    Slider {
        number,
        stops,
        saved,
    }: &Slider,
    name_width: f32,
) {
    let name = &number.name;
    let set = |value| Command::SetConstants(vec![(name.clone(), value)]);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 3.0;
        ui.allocate_ui_with_layout(
            vec2(name_width, ROW),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(name_width);
                ui.add(Label::new(RichText::new(name).font(FontId::monospace(14.0))).truncate());
            },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let usual = saved.unwrap_or(number.value);
            if icon(
                ui,
                icons::RESET,
                &format!("Put {name} back to {}", exact(usual)),
                usual != number.value,
            ) {
                out.push(set(usual));
            }
            number_box(
                app,
                ui,
                out,
                NumberBox::Constant(name.clone()),
                number.value,
                &format!("{name} value"),
            );
            let mut index = stops
                .partition_point(|&stop| stop < number.value)
                .min(stops.len() - 1);
            ui.spacing_mut().slider_width = (ui.available_width() - 2.0).max(20.0);
            ui.spacing_mut().interact_size.y = ROW;
            let rail = egui::Slider::new(&mut index, 0..=stops.len() - 1)
                .show_value(false)
                .smart_aim(false);
            if named(ui.add(rail), &format!("{name} slider")).changed() {
                out.push(set(stops[index]));
            }
        });
    });
}

/// The whole recording's prints. Those still to come are faint.
fn prints(app: &App, ui: &mut Ui, out: &mut Commands, console: &Console) {
    let colours = palette(ui);
    let now = app.playback().frame();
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
            let fill = if entry.frame == now && !app.playback().is_playing() {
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
