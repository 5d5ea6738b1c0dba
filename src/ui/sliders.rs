//! The constants, as sliders with typed entry, and the presets.

use egui::{Align, DragValue, Layout, RichText, Slider, Ui};
use strum::IntoEnumIterator;

use super::widgets::{choice, icon, named};
use super::{App, icons};
use crate::sim::{Edit, Knob, Setup, limits};
use crate::words::exact;

const PRESETS: [(&str, f64, f64); 4] = [
    ("moon", 0.2, 5.0),
    ("normal", 0.6, 5.0),
    ("heavy", 1.5, 5.0),
    ("fast", 0.6, 12.0),
];

/// The values that a slider stops at: from the first, in steps that widen away from the usual value.
fn stops(knob: Knob) -> Vec<f64> {
    let (first, stretches): (i32, &[(i32, i32)]) = match knob {
        Knob::Gravity => (
            -200,
            &[(0, 20), (150, 5), (300, 10), (500, 50), (2500, 100)],
        ),
        Knob::MoveSpeed => (0, &[(2000, 50)]),
        Knob::MaxFall => (0, &[(3000, 100), (12_000, 200)]),
        Knob::JumpSpeed => (-3000, &[(0, 50)]),
        Knob::MonsterSpeed => (0, &[(1000, 50)]),
        Knob::ChaseAt | Knob::GiveUpAt => (0, &[(40_000, 1000)]),
    };
    let next = |&at: &i32| {
        stretches
            .iter()
            .find(|&&(end, _)| at < end)
            .map(|(_, step)| at + step)
    };
    std::iter::successors(Some(first), next)
        .map(|hundredths| f64::from(hundredths) / 100.0)
        .collect()
}

/// A box for a constant. It takes a decimal comma too, and nothing past the limit.
pub fn number_box(ui: &mut Ui, value: &mut f64, name: &str) -> egui::Response {
    let parse = |text: &str| {
        limits::check(
            "",
            text.trim().replace(',', ".").parse().ok()?,
            limits::TUNING,
        )
        .ok()
    };
    let entry = DragValue::new(value)
        .speed(0.0)
        .update_while_editing(false)
        .custom_parser(parse);
    let entry = entry
        .custom_formatter(|value, _| exact(value))
        .clip_text(true);
    let response = ui
        .add_sized([56.0, ui.spacing().interact_size.y], entry)
        .on_hover_cursor(egui::CursorIcon::Text);
    named(response, name).on_hover_text(format!("Type a number from -{0} to {0}", limits::TUNING))
}

/// The setup that Reset goes back to.
pub fn usual_setup(app: &App) -> &Setup {
    app.lesson()
        .map_or(&app.stage.setup, |guide| &guide.step.demo.setup)
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let setup = app.deck.setup();
    if setup.maze.is_none() {
        for knob in Knob::iter().filter(|&knob| knob <= Knob::MaxFall || setup.has(knob.feature()))
        {
            let used = setup.has(knob.feature());
            let scope = ui.add_enabled_ui(used, |ui| slider(app, ui, knob, setup.tuning.get(knob)));
            scope.response.on_disabled_hover_text(format!(
                "Only the {} feature uses {knob}.",
                knob.feature()
            ));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = if app.projector { 2.0 } else { 6.0 };
            ui.spacing_mut().item_spacing.x = 4.0;
            for (name, gravity, speed) in PRESETS {
                if choice(
                    ui,
                    (setup.tuning.gravity, setup.tuning.move_speed) == (gravity, speed),
                    name,
                )
                .clicked()
                {
                    app.change(Edit::Set(Knob::Gravity, gravity));
                    app.change(Edit::Set(Knob::MoveSpeed, speed));
                }
            }
        });
    }
}

fn slider(app: &mut App, ui: &mut Ui, knob: Knob, old: f64) {
    let (mut value, usual, stops) = (old, usual_setup(app).tuning.get(knob), stops(knob));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(knob.to_string()).monospace());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            if !app.projector
                && icon(
                    ui,
                    icons::RESET,
                    &format!("Put {knob} back to {}", exact(usual)),
                    old != usual,
                )
            {
                value = usual;
            }
            let entry = number_box(ui, &mut value, &format!("{knob} value"));
            if knob == Knob::Gravity && std::mem::take(&mut app.keyboard.wants_gravity) {
                entry.request_focus();
                let mut state = egui::TextEdit::load_state(ui, entry.id).unwrap_or_default();
                let ends = [0, exact(value).len()].map(egui::text::CCursor::new);
                state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
                state.store(ui, entry.id);
            }
        });
    });
    let mut index = stops
        .partition_point(|&stop| stop < value)
        .min(stops.len() - 1);
    ui.spacing_mut().slider_width = ui.available_width() - 2.0;
    ui.spacing_mut().interact_size.y = 22.0;
    let slider = Slider::new(&mut index, 0..=stops.len() - 1)
        .show_value(false)
        .smart_aim(false);
    if named(ui.add(slider), &knob.to_string()).changed() {
        value = stops[index];
    }
    ui.add_space(4.0);
    if value != old {
        app.change(Edit::Set(knob, value));
    }
}
