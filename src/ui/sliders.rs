//! The constants, as sliders with typed entry, and the presets.

use egui::{Align, Align2, FontId, Label, Layout, Pos2, Rect, RichText, Ui, vec2};

use super::controls::Commands;
use super::icons;
use super::number_box::number_box;
use super::theme::{bold, palette};
use super::widgets::{choice, icon, named};
use app::{Command, NumberBox, Showing, Slider};
use base::names;
use base::numbers::exact;
use course::sim::Knob;

const ROW: f32 = 22.0;
/// GRAVITY, MOVE_SPEED and MAX_FALL, which come first.
const BASIC_SLIDERS: usize = 3;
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
    let is_wide = ui.available_width() > 270.0;
    let sliders = showing.sliders();
    // On the wall, a few sliders have room to say what they do.
    let has_help = !showing.layout().projector || sliders.len() <= BASIC_SLIDERS + 1;
    for (index, slider) in sliders.iter().enumerate() {
        let scope = ui.add_enabled_ui(slider.unused.is_none(), |ui| {
            match showing.layout().projector {
                true if is_wide || index >= BASIC_SLIDERS => {
                    in_a_row(showing, ui, out, slider, is_wide)
                }
                _ => stacked(showing, ui, out, slider, has_help),
            }
        });
        if let Some(why) = &slider.unused {
            scope.response.on_disabled_hover_text(why);
        }
    }
}

fn name(ui: &mut Ui, slider: &Slider, size: f32) {
    let key =
        names::named("constant", &slider.name).map(|knob| Command::FocusConstant(knob).tooltip());
    let help = format!("{}\n{}", slider.purpose, key.unwrap_or_default());
    ui.label(RichText::new(&slider.name).font(FontId::monospace(size)))
        .on_hover_text(help);
}

/// On the wall, where there is no room for a row of its own for the rail.
fn in_a_row(showing: &Showing, ui: &mut Ui, out: &mut Commands, slider: &Slider, is_wide: bool) {
    let size = if is_wide { 14.0 } else { 11.0 };
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        name(ui, slider, size);
        ui.add_space(
            (left + size * 0.6 * "MONSTER_SPEED ".len() as f32 - 4.0 - ui.cursor().left()).max(0.0),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            value(showing, ui, out, slider, false);
            let place = rail(ui, out, slider, &slider.name, 15.0);
            earlier_tag(ui, slider, place);
        });
    });
}

/// Where a value is on the rail.
fn spot(slider: &Slider, value: f64, rail: Rect) -> Pos2 {
    let share = stop_of(slider, value) as f32 / (slider.stops.len() - 1).max(1) as f32;
    rail.shrink2(vec2(rail.height() / 2.5, 0.0))
        .lerp_inside([share, 0.5])
}

fn stop_of(slider: &Slider, value: f64) -> usize {
    slider
        .stops
        .partition_point(|&stop| stop < value)
        .min(slider.stops.len() - 1)
}

/// After a rewind, on the end of the rail that is further from the handle.
fn earlier_tag(ui: &Ui, slider: &Slider, rail: Rect) {
    let Some(then) = slider.then else { return };
    let colours = palette(ui);
    let words =
        ui.painter()
            .layout_no_wrap(format!("was {}", exact(then)), bold(12.0), colours.warm);
    let is_left = spot(slider, slider.value, rail).x < rail.center().x;
    let side = if is_left {
        Align2::RIGHT_CENTER
    } else {
        Align2::LEFT_CENTER
    };
    let plate = side.align_size_within_rect(words.size() + vec2(6.0, 0.0), rail);
    ui.painter().rect_filled(plate, 4, colours.marker);
    ui.painter()
        .galley(plate.min + vec2(3.0, 0.0), words, colours.warm);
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
fn rail(ui: &mut Ui, out: &mut Commands, slider: &Slider, label: &str, height: f32) -> Rect {
    let stops = &slider.stops;
    let mut index = stop_of(slider, slider.value);
    ui.spacing_mut().slider_width = (ui.available_width() - 2.0).max(20.0);
    ui.spacing_mut().interact_size.y = height;
    let rail = egui::Slider::new(&mut index, 0..=stops.len() - 1)
        .show_value(false)
        .smart_aim(false);
    let response = named(ui.add(rail), label);
    if let Some(then) = slider.then {
        let ring = (2.5, palette(ui).warm);
        ui.painter().circle(
            spot(slider, then, response.rect),
            height / 4.0,
            palette(ui).paper,
            ring,
        );
    }
    if response.changed() {
        out.push(Command::SetConstants(vec![(
            slider.name.clone(),
            stops[index],
        )]));
    }
    response.rect
}

/// For a narrow column: the rail goes under the name.
fn stacked(showing: &Showing, ui: &mut Ui, out: &mut Commands, slider: &Slider, has_help: bool) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_slim = showing.layout().projector;
    let help = match slider.then {
        Some(then) => {
            RichText::new(format!("this frame used {}", exact(then))).color(palette(ui).warm)
        }
        None => RichText::new(slider.purpose).weak(),
    };
    let help = help.size(if showing.layout().projector {
        12.0
    } else {
        14.0
    });
    let is_wide = ui.available_width() > 420.0;
    if is_slim {
        ui.spacing_mut().interact_size.y = 18.0;
    }
    ui.horizontal(|ui| {
        name(ui, slider, if is_slim { 15.0 } else { 16.0 });
        if is_wide {
            ui.label(help.clone());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            value(showing, ui, out, slider, !is_slim);
        });
    });
    if !has_help {
        let place = rail(ui, out, slider, &slider.name, 15.0);
        return earlier_tag(ui, slider, place);
    }
    if !is_wide {
        ui.label(help);
    }
    rail(
        ui,
        out,
        slider,
        &slider.name,
        if is_slim { 15.0 } else { ROW },
    );
    ui.add_space(4.0);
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
