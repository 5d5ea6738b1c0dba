//! The menus under the sliders: features, overlays, bugs, brains and comparing.

use egui::{RichText, Ui};
use strum::{EnumMessage, IntoEnumIterator};

use super::theme::palette;
use super::widgets::{button, choice, strong, text_menu};
use super::{App, icons, sliders};
use crate::sim::brain::Brain;
use crate::sim::{Bug, Edit, Feature, Features, Series, Setup};
use crate::stage::{Overlay, Overlays};
use crate::timeline::{Rival, Role, compare};
use crate::work::Mode;

/// How far "First difference" looks past the current frame.
const LOOK_AHEAD: usize = 1800;

pub fn show(app: &mut App, ui: &mut Ui) {
    let (setup, locked) = (
        app.deck.setup(),
        app.in_challenge() || app.mode == Mode::Feel,
    );
    // The dungeon has no sliders, so its passes have the room to stand in the open.
    if setup.maze.is_some() && !locked {
        features(app, ui, &setup);
    }
    type Group = (&'static str, fn(&mut App, &mut Ui, &Setup), bool);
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
                body(app, ui, &setup);
            });
        }
    });
    ui.horizontal(|ui| {
        if matches!(app.mode, Mode::Play | Mode::Lesson) && setup != *sliders::usual_setup(app) {
            if button(ui, icons::RESET, "Reset") {
                app.reset();
            }
            let what = if app.mode == Mode::Play {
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
        () if setup.is_quest() || app.stage.setup.is_quest() => Feature::COURSE | Feature::QUEST,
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

fn features(app: &mut App, ui: &mut Ui, setup: &Setup) {
    for feature in features_for(app, setup) {
        let (name, mut on) = (feature.to_string(), setup.has(feature));
        ui.horizontal(|ui| {
            let is_new = app.stage.new.contains(feature);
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
                app.change(Edit::Feature(feature, on));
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

fn bugs(app: &mut App, ui: &mut Ui, setup: &Setup) {
    for bug in Bug::iter().filter(|&bug| (bug == Bug::SwapXy) == setup.maze.is_some()) {
        let (name, mut on) = (bug.to_string(), setup.has_bug(bug));
        if ui
            .checkbox(&mut on, &name)
            .on_hover_text(bug.get_documentation().unwrap_or_default())
            .changed()
        {
            app.change(Edit::Bug(bug, on));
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

fn brains(app: &mut App, ui: &mut Ui, setup: &Setup) {
    for (m, monster) in setup.level.monsters.iter().enumerate() {
        ui.label(strong(format!("Skeleton {m}")));
        for brain in Brain::iter() {
            if ui
                .radio(monster.brain == brain, brain.to_string())
                .clicked()
            {
                app.change(Edit::Brain(m, brain));
                app.watch(Some(m));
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

fn overlays(app: &mut App, ui: &mut Ui, setup: &Setup) {
    for overlay in overlays_for(setup) {
        let name = overlay.get_documentation().unwrap_or_default();
        if ui
            .checkbox(&mut app.view.show.contains(overlay), name)
            .changed()
        {
            app.view.show ^= overlay;
            if overlay == Overlay::Parabola && !app.view.plot.contains(&Series::Y) {
                app.view.plot.push(Series::Y);
            }
        }
    }
    let mut plotted = !app.view.plot.is_empty();
    if ui.checkbox(&mut plotted, "Plot").changed() {
        app.view.plot = if plotted {
            vec![app.stage.plot.first().copied().unwrap_or(Series::X)]
        } else {
            Vec::new()
        };
    }
    let count = app
        .deck
        .game()
        .platformer()
        .map_or(0, |game| game.monsters.len());
    if count > 0 {
        ui.label(strong("Follow"));
        for who in [None].into_iter().chain((0..count).map(Some)) {
            if ui
                .radio(
                    app.view.watch == who,
                    who.map_or("the player".into(), |m| format!("skeleton {m}")),
                )
                .clicked()
            {
                app.watch(who);
            }
        }
    }
}

fn comparing(app: &mut App, ui: &mut Ui, setup: &Setup) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for (role, glyph, text, label, help) in [
        (
            Role::Pinned,
            icons::PIN,
            "Pin this run",
            "pinned",
            "Keeps it, keys and all, as a ghost.",
        ),
        (
            Role::Versus,
            icons::FORK,
            "Race against this setup",
            "other setup",
            "It plays on your keys while you change the other.",
        ),
    ] {
        let kept = app.deck.rival(role).is_some();
        if super::widgets::named(choice(ui, kept, format!("{glyph} {text}")), text)
            .on_hover_text(help)
            .clicked()
        {
            app.deck.remove_rivals(role);
            if !kept {
                let run = if role == Role::Pinned {
                    app.deck.run().clone()
                } else {
                    app.deck.run().with_setup(setup.clone())
                };
                app.deck.add_rival(Rival::new(label, role, run));
            }
        }
    }
    if app.deck.rival(Role::Ghost).is_some() && button(ui, icons::CROSS, "Hide the earlier run") {
        app.deck.remove_rivals(Role::Ghost);
    }
    comparison_buttons(app, ui);
}

pub fn comparison_buttons(app: &mut App, ui: &mut Ui) {
    if app.deck.partner().is_some() {
        if !(app.projector && app.lesson().is_some_and(|guide| guide.is_hunting())) {
            ui.checkbox(&mut app.view.side_by_side, "Side by side");
        }
        if ui.button("First difference").clicked() {
            app.go_to_difference();
        }
    }
}

impl App {
    pub fn watch(&mut self, who: Option<usize>) {
        self.view.watch = who;
        for series in &mut self.view.plot {
            if let (Series::Distance(shown), Some(m)) = (series, who) {
                *shown = m;
            }
        }
    }

    pub fn go_to_difference(&mut self) {
        let Some(partner) = self.deck.partner() else {
            return;
        };
        let last = self.deck.run().last_frame() + LOOK_AHEAD;
        let Some(difference) = compare::first_difference(self.deck.run(), &partner.run, last)
        else {
            return self.tell("The two runs are the same.");
        };
        self.deck.record_up_to(difference.frame);
        self.deck.seek_line(difference.frame, difference.line);
        self.code.open = true;
        if difference.frame == 0 {
            self.tell("They differ before the first update(), so look above it.");
        }
    }
}
