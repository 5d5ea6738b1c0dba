//! The menus under the sliders: features, overlays, bugs, brains and comparing.

use egui::{RichText, Ui};
use strum::{EnumMessage, IntoEnumIterator};

use super::controls::{Commands, command_check, labelled};
use super::icons;
use super::theme::palette;
use super::widgets::{button, choice, named, strong, text_menu};
use crate::app::{App, Command};
use crate::sim::brain::Brain;
use crate::sim::{Bug, Edit, Feature, Features, Setup};
use crate::stage::{Overlay, Overlays};
use crate::timeline::Role;
use crate::work::Screen;

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands) {
    let setup = app.setup();
    let locked = app.in_challenge() || app.screen() == Screen::Feel;
    // The dungeon has no sliders, so its passes have the room to stand in the open.
    if setup.maze.is_some() && !locked {
        features(app, ui, out, setup);
    }
    type Group = (&'static str, fn(&App, &mut Ui, &mut Commands, &Setup), bool);
    let groups: [Group; 5] = [
        ("Show", overlays, true),
        ("Features", features, !locked && setup.maze.is_none()),
        ("Bugs", bugs, !locked),
        ("Compare", comparing, !locked),
        ("Brains", brains, !locked && setup.has(Feature::Think)),
    ];
    ui.horizontal_wrapped(|ui| {
        for (title, body, _) in groups.into_iter().filter(|group| group.2) {
            text_menu(ui, title, |ui| {
                ui.set_min_width(210.0);
                ui.spacing_mut().interact_size.y = 22.0;
                body(app, ui, out, setup);
            });
        }
    });
    ui.horizontal(|ui| {
        if matches!(app.screen(), Screen::Play | Screen::Lesson) && setup != app.usual_setup() {
            if button(ui, icons::RESET, Command::Reset.label()) {
                out.push(Command::Reset);
            }
            let what = if app.screen() == Screen::Play {
                "Stage"
            } else {
                "Step"
            };
            ui.colored_label(palette(ui).warm, format!("{what} is changed"));
        }
    });
}

fn features_for(app: &App, setup: &Setup) -> Features {
    match () {
        () if setup.maze.is_some() => Feature::DUNGEON,
        () if setup.is_quest() || app.stage().setup.is_quest() => Feature::COURSE | Feature::QUEST,
        () => Feature::COURSE,
    }
}

fn needs_note(ui: &mut Ui, name: &str, missing: Features) {
    if !missing.is_empty() {
        let names: Vec<_> = missing.iter().map(|feature| feature.to_string()).collect();
        ui.label(
            RichText::new(format!("{name} needs {}", names.join(", ")))
                .small()
                .color(palette(ui).warm),
        );
    }
}

fn features(app: &App, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for feature in features_for(app, setup) {
        let name = feature.to_string();
        let mut on = setup.has(feature);
        ui.horizontal(|ui| {
            let is_new = app.stage().new.contains(feature);
            let text = if is_new {
                strong(&name)
            } else {
                RichText::new(&name)
            };
            if ui
                .checkbox(&mut on, text)
                .on_hover_text(feature.get_documentation().unwrap_or_default())
                .changed()
            {
                out.push(Command::Switch(Edit::Feature(feature, on)));
            }
            if is_new {
                ui.label(
                    RichText::new(" new ")
                        .small()
                        .color(palette(ui).paper)
                        .background_color(palette(ui).good),
                );
            }
        });
        if on {
            needs_note(ui, &name, feature.needs() - setup.features);
        }
    }
}

fn bugs(_: &App, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for bug in Bug::iter().filter(|&bug| {
        bug.feature()
            .is_some_and(|feature| Feature::DUNGEON.contains(feature))
            == setup.maze.is_some()
    }) {
        let name = bug.to_string();
        let mut on = setup.has_bug(bug);
        if ui
            .checkbox(&mut on, &name)
            .on_hover_text(bug.get_documentation().unwrap_or_default())
            .changed()
        {
            out.push(Command::Switch(Edit::Bug(bug, on)));
        }
        if on {
            needs_note(
                ui,
                &name,
                bug.feature().into_iter().collect::<Features>() - setup.features,
            );
        }
    }
}

fn brains(_: &App, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for (m, monster) in setup.level.monsters.iter().enumerate() {
        ui.label(strong(format!("Skeleton {m}")));
        for brain in Brain::iter() {
            if ui
                .radio(monster.brain == brain, brain.to_string())
                .clicked()
            {
                out.push(Command::Switch(Edit::Brain(m, brain)));
            }
        }
    }
}

pub fn overlays_for(setup: &Setup) -> Overlays {
    use Overlay::*;
    if setup.maze.is_some() {
        return Text | Astar | Targets | Diagram | Loop;
    }
    let usual = Probes
        | Boxes
        | Arrows
        | Repair
        | Lamp
        | Trail
        | Ranges
        | Grid
        | Magnifier
        | Leap
        | Parabola;
    if setup.is_quest() {
        usual | Rings | Parts | Loop | Diagram
    } else {
        usual
    }
}

fn overlays(app: &App, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for overlay in overlays_for(setup) {
        let name = overlay.get_documentation().unwrap_or_default();
        if ui
            .checkbox(&mut app.view().show.contains(overlay), name)
            .changed()
        {
            out.push(Command::ToggleOverlay(overlay));
        }
    }
    command_check(ui, out, Command::TogglePlots, !app.view().plot.is_empty());
    let count = app
        .playback()
        .game()
        .scene()
        .platformer()
        .map_or(0, |game| game.monsters.len());
    if count > 0 {
        ui.label(strong("Follow"));
        for who in [None].into_iter().chain((0..count).map(Some)) {
            if ui
                .radio(
                    app.view().watch == who,
                    who.map_or("the player".into(), |m| format!("skeleton {m}")),
                )
                .clicked()
            {
                out.push(Command::Watch(who));
            }
        }
    }
}

fn comparing(app: &App, ui: &mut Ui, out: &mut Commands, _: &Setup) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let choices = [
        (
            Role::Pinned,
            icons::PIN,
            "Pin this run",
            "Keeps it, keys and all, beside the next one.",
        ),
        (
            Role::Versus,
            icons::FORK,
            "Race against this setup",
            "It plays on your keys while you change the other.",
        ),
    ];
    for (role, glyph, text, help) in choices {
        let button = choice(
            ui,
            app.playback().other(role).is_some(),
            format!("{glyph} {text}"),
        );
        if named(button, text).on_hover_text(help).clicked() {
            out.push(Command::ToggleOtherRun(role));
        }
    }
    if app.playback().other(Role::Earlier).is_some()
        && button(ui, icons::CROSS, "Hide the earlier run")
    {
        out.push(Command::ToggleOtherRun(Role::Earlier));
    }
    comparison_buttons(app, ui, out);
}

pub fn comparison_buttons(app: &App, ui: &mut Ui, out: &mut Commands) {
    if app.playback().partner().is_some() {
        command_check(ui, out, Command::ToggleSideBySide, app.view().side_by_side);
        if app.can(&Command::FirstDifference) {
            labelled(ui, out, Command::FirstDifference);
        }
    }
}
