//! The constants, as sliders with typed entry, and the presets.

use egui::{Align, FontId, Label, Layout, RichText, Ui, vec2};

use super::controls::Commands;
use super::icons;
use super::number_box::number_box;
use super::widgets::{choice, icon, named};
use app::{Command, NumberBox, Showing, Slider};
use base::numbers::exact;
use course::sim::Knob;

const ROW: f32 = 22.0;
const PRESETS: [(&str, f64, f64); 4] = [
    ("moon", 0.2, 5.0),
    ("normal", 0.6, 5.0),
    ("heavy", 1.5, 5.0),
    ("fast", 0.6, 12.0),
];

/// Sets the two constants that a game's feel is mostly made of.
pub fn set_feel(gravity: f64, move_speed: f64) -> Command {
    Command::SetConstants(vec![
        (Knob::Gravity.to_string(), gravity),
        (Knob::MoveSpeed.to_string(), move_speed),
    ])
}

pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    for slider in &showing.sliders() {
        let scope = ui.add_enabled_ui(slider.unused.is_none(), |ui| {
            stacked(showing, ui, out, slider)
        });
        if let Some(why) = &slider.unused {
            scope.response.on_disabled_hover_text(why);
        }
    }
}

pub fn presets(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let tuning = showing.setup().tuning;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = if showing.layout().projector { 2.0 } else { 6.0 };
        ui.spacing_mut().item_spacing.x = if showing.layout().projector { 2.0 } else { 4.0 };
        for (name, gravity, speed) in PRESETS {
            if choice(
                ui,
                (tuning.gravity, tuning.move_speed) == (gravity, speed),
                name,
            )
            .clicked()
            {
                out.push(set_feel(gravity, speed));
            }
        }
    });
}

/// Its reset button and its box, from right to left.
fn value(showing: &Showing, ui: &mut Ui, out: &mut Commands, slider: &Slider, has_reset: bool) {
    let Slider {
        name, value, usual, ..
    } = slider;
    let put_back = format!("Put {name} back to {}", exact(*usual));
    if has_reset && icon(ui, icons::RESET, &put_back, value != usual) {
        out.push(Command::SetConstants(vec![(name.clone(), *usual)]));
    }
    number_box(
        showing,
        ui,
        out,
        NumberBox::Constant(name.clone()),
        *value,
        &format!("{name} value"),
    );
}

/// It fills the width that is left.
fn rail(ui: &mut Ui, out: &mut Commands, slider: &Slider, label: &str, height: f32) {
    let stops = &slider.stops;
    let mut index = stops
        .partition_point(|&stop| stop < slider.value)
        .min(stops.len() - 1);
    ui.spacing_mut().slider_width = (ui.available_width() - 2.0).max(20.0);
    ui.spacing_mut().interact_size.y = height;
    let rail = egui::Slider::new(&mut index, 0..=stops.len() - 1)
        .show_value(false)
        .smart_aim(false);
    if named(ui.add(rail), label).changed() {
        out.push(Command::SetConstants(vec![(
            slider.name.clone(),
            stops[index],
        )]));
    }
}

/// For a narrow column: the rail goes under the name.
fn stacked(showing: &Showing, ui: &mut Ui, out: &mut Commands, slider: &Slider) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_slim = showing.layout().projector;
    let help = RichText::new(slider.purpose)
        .size(if is_slim { 12.0 } else { 14.0 })
        .weak();
    let is_wide = ui.available_width() > 420.0;
    if is_slim {
        ui.spacing_mut().interact_size.y = 18.0;
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new(&slider.name).monospace());
        if is_wide {
            ui.label(help.clone());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            value(showing, ui, out, slider, !is_slim);
        });
    });
    if !is_wide {
        ui.label(help);
    }
    rail(
        ui,
        out,
        slider,
        &slider.name,
        if is_slim { 14.0 } else { ROW },
    );
    ui.add_space(if is_slim { 0.0 } else { 4.0 });
}

/// For a wide and low place: each slider is one row.
pub fn in_rows(showing: &Showing, ui: &mut Ui, out: &mut Commands, sliders: &[Slider]) {
    let longest = sliders
        .iter()
        .take(5)
        .map(|slider| slider.name.chars().count())
        .max();
    let name_width = (longest.unwrap_or(0) as f32 * 8.4 + 2.0).min(ui.available_width() * 0.36);
    for slider in sliders {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 3.0;
            ui.allocate_ui_with_layout(
                vec2(name_width, ROW),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(name_width);
                    ui.add(
                        Label::new(RichText::new(&slider.name).font(FontId::monospace(14.0)))
                            .truncate(),
                    );
                },
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                value(showing, ui, out, slider, true);
                rail(ui, out, slider, &format!("{} slider", slider.name), ROW);
            });
        });
    }
}
