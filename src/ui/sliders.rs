//! The constants, as sliders with typed entry, and the presets.

use egui::{Align, Layout, RichText, Slider, Ui};

use super::controls::Commands;
use super::icons;
use super::number_box::number_box;
use super::widgets::{choice, icon, named};
use app::{App, Command, NumberBox};
use base::names;
use base::numbers::exact;
use course::sim::Knob;
use course::timeline::Constant;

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

/// What a constant does, in a few words.
fn purpose(knob: Knob) -> &'static str {
    match knob {
        Knob::Gravity => "how hard he is pulled down",
        Knob::MoveSpeed => "how fast he walks",
        Knob::MaxFall => "the fastest he can fall",
        Knob::JumpSpeed => "his push up; minus is up",
        Knob::MonsterSpeed => "how fast skeletons walk",
        Knob::ChaseAt => "this near, it chases him",
        Knob::GiveUpAt => "this far, it gives up",
    }
}

/// Sets the two constants that a game's feel is mostly made of.
pub fn set_feel(gravity: f64, move_speed: f64) -> Command {
    Command::SetConstants(vec![
        (Knob::Gravity.to_string(), gravity),
        (Knob::MoveSpeed.to_string(), move_speed),
    ])
}

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    let constants = app.playback().latest().constants();
    for constant in &constants {
        let scope = ui.add_enabled_ui(constant.unused.is_none(), |ui| {
            slider(app, ui, out, constant)
        });
        if let Some(why) = &constant.unused {
            scope.response.on_disabled_hover_text(why);
        }
    }
}

pub fn presets(app: &App, ui: &mut Ui, out: &mut Commands) {
    let tuning = app.setup().tuning;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = if app.layout().projector { 2.0 } else { 6.0 };
        ui.spacing_mut().item_spacing.x = if app.layout().projector { 2.0 } else { 4.0 };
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

fn slider(app: &App, ui: &mut Ui, out: &mut Commands, Constant { name, value, .. }: &Constant) {
    let Ok(knob) = names::named::<Knob>("constant", name) else {
        return;
    };
    let usual = app.usual_setup().tuning.get(knob);
    let set = |value| Command::SetConstants(vec![(name.clone(), value)]);
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_slim = app.layout().projector;
    let help = RichText::new(purpose(knob))
        .size(if is_slim { 12.0 } else { 14.0 })
        .weak();
    let is_wide = ui.available_width() > 420.0;
    if is_slim {
        ui.spacing_mut().interact_size.y = 18.0;
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).monospace());
        if is_wide {
            ui.label(help.clone());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            let put_back = format!("Put {name} back to {}", exact(usual));
            if !app.layout().projector && icon(ui, icons::RESET, &put_back, *value != usual) {
                out.push(set(usual));
            }
            number_box(
                app,
                ui,
                out,
                NumberBox::Constant(name.clone()),
                *value,
                &format!("{name} value"),
            );
        });
    });
    if !is_wide {
        ui.label(help);
    }
    let stops = stops(knob);
    let mut index = stops
        .partition_point(|stop| stop < value)
        .min(stops.len() - 1);
    ui.spacing_mut().slider_width = ui.available_width() - 2.0;
    ui.spacing_mut().interact_size.y = if is_slim { 14.0 } else { 22.0 };
    let slider = Slider::new(&mut index, 0..=stops.len() - 1)
        .show_value(false)
        .smart_aim(false);
    if named(ui.add(slider), name).changed() {
        out.push(set(stops[index]));
    }
    ui.add_space(if is_slim { 0.0 } else { 4.0 });
}
