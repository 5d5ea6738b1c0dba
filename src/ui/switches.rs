//! The menus under the sliders: features, overlays, bugs, brains and comparing.

use egui::{Panel, RichText, ScrollArea, Ui};
use strum::{EnumMessage, IntoEnumIterator};

use super::controls::{Commands, command_check, labelled};
use super::layout::side_frame;
use super::theme::{self, palette};
use super::widgets::{button, choice, close_menu, fitting, named, remembering, strong, text_menu};
use super::{icons, sliders};
use app::{Command, Showing};
use course::sim::brain::Brain;
use course::sim::{Bug, Edit, Feature, Features, Series, Setup};
use course::stage::{Overlay, Overlays};
use course::timeline::Role;

const MOST_OWN_FEATURES: usize = 4;

/// The column at the right, if it is open.
pub fn panel(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    if showing.layout().sliders {
        let width = if showing.layout().projector {
            200.0
        } else {
            268.0
        };
        panel_with(showing, ui, width, |ui| {
            with_sliders(showing, ui, out, ui.max_rect().height())
        });
    }
}

pub fn panel_with(showing: &Showing, ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let margin = if showing.layout().projector { 5 } else { 8 };
    Panel::right("sliders")
        .frame(side_frame(ui).inner_margin(margin))
        .resizable(false)
        .exact_size(width)
        .show(ui, contents);
}

/// In at most this height. If something must scroll it is the sliders, so that the switches stay in sight.
pub fn with_sliders(showing: &Showing, ui: &mut Ui, out: &mut Commands, height: f32) {
    theme::slim_on_the_wall(ui, showing.layout().projector);
    if showing.layout().projector {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 19.0;
        ui.spacing_mut().button_padding = egui::vec2(4.0, 1.0);
        ui.spacing_mut().icon_width = 15.0;
    }
    let ctx = ui.ctx().clone();
    remembering(&ctx, "height of the switches", |known: &mut f32| {
        let room = (height - *known).max(40.0);
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height(room)
            .min_scrolled_height(room)
            .show(ui, |ui| sliders::show(showing, ui, out));
        let top = ui.cursor().top();
        show(showing, ui, out);
        let used = ui.cursor().top() - top;
        if (std::mem::replace(known, used) - used).abs() > 0.5 {
            ctx.request_repaint();
        }
    });
}

/// What this stage is about stands in the open: its new features, and the probe dots.
fn own_switches(showing: &Showing, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    let new = showing.stage().new & features_for(showing, setup);
    let has_probes = showing.stage().setup.has(Feature::Patrol);
    if new.is_empty() && !has_probes {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        // A stage that adds many, as game AI does, leaves them to the menu.
        for feature in new.iter().filter(|_| new.len() <= MOST_OWN_FEATURES) {
            let mut on = setup.has(feature);
            let switch = ui.checkbox(&mut on, feature.to_string());
            let help = feature.get_documentation().unwrap_or_default();
            if named(switch, &format!("This stage's {feature}"))
                .on_hover_text(help)
                .changed()
            {
                out.push(Command::Switch(Edit::Feature(feature, on)));
            }
        }
        let mut shown = showing.view().show.contains(Overlay::Probes);
        if has_probes && ui.checkbox(&mut shown, "probe dots").changed() {
            out.push(Command::ToggleOverlay(Overlay::Probes));
        }
    });
}

fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let setup = showing.setup();
    let locked = !showing.has_switches;
    if !showing.sliders().is_empty() && !showing.is_a_lessons_program() {
        sliders::presets(showing, ui, out);
    }
    if showing.has_stage_switches && setup.maze.is_none() {
        own_switches(showing, ui, out, setup);
    }
    // The dungeon has no sliders, so its passes have the room to stand in the open.
    if setup.maze.is_some() && !locked {
        features(showing, ui, out, setup);
    }
    type SwitchMenu = (
        &'static str,
        fn(&Showing, &mut Ui, &mut Commands, &Setup),
        bool,
    );
    let groups: [SwitchMenu; 5] = [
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
                body(showing, ui, out, setup);
            });
        }
    });
    ui.horizontal(|ui| {
        if let Some(what) = showing.resets.filter(|_| showing.is_setup_changed()) {
            if button(ui, icons::RESET, Command::Reset.label()) {
                out.push(Command::Reset);
            }

            let text = format!("{what} is changed");
            let font = egui::TextStyle::Body.resolve(ui.style());
            let font = fitting(ui, &text, font, ui.available_width(), 11.0);
            ui.label(RichText::new(text).font(font).color(palette(ui).warm));
        }
    });
}

fn features_for(showing: &Showing, setup: &Setup) -> Features {
    match () {
        () if setup.maze.is_some() => Feature::DUNGEON,
        () if setup.is_quest() || showing.stage().setup.is_quest() => {
            Feature::COURSE | Feature::QUEST
        }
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

fn features(showing: &Showing, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for feature in features_for(showing, setup) {
        let name = feature.to_string();
        let mut on = setup.has(feature);
        ui.horizontal(|ui| {
            let is_new = showing.stage().new.contains(feature);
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

fn bugs(_: &Showing, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for bug in Bug::iter().filter(|&bug| {
        bug.feature()
            .is_some_and(|feature| Feature::DUNGEON.contains(feature))
            == setup.maze.is_some()
    }) {
        let name = bug.to_string();
        let mut on = setup.has_bug(bug);
        if ui
            .checkbox(&mut on, bug.get_documentation().unwrap_or(&name))
            .on_hover_text(format!("In a link or a stage file: {name}"))
            .changed()
        {
            out.push(Command::Switch(Edit::Bug(bug, on)));
            close_menu(ui);
        }
        if on {
            needs_note(
                ui,
                "This bug",
                bug.feature().into_iter().collect::<Features>() - setup.features,
            );
        }
    }
}

fn brains(_: &Showing, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    for (m, monster) in setup.level.monsters.iter().enumerate() {
        ui.label(strong(format!("Skeleton {m}")));
        for brain in Brain::iter() {
            if ui
                .radio(monster.brain == brain, brain.to_string())
                .clicked()
            {
                out.push(Command::Switch(Edit::Brain(m, brain)));
                close_menu(ui);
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
    if setup.has(Feature::Learn) {
        usual | Tally
    } else if setup.is_quest() {
        usual | Rings | Parts | Loop | Diagram
    } else {
        usual
    }
}

fn overlays(showing: &Showing, ui: &mut Ui, out: &mut Commands, setup: &Setup) {
    let offered = if showing.is_a_lessons_program() {
        Overlay::Probes | Overlay::Boxes | Overlay::Grid
    } else {
        overlays_for(setup)
    };
    for overlay in offered {
        let name = overlay.get_documentation().unwrap_or_default();
        if ui
            .checkbox(&mut showing.view().show.contains(overlay), name)
            .changed()
        {
            out.push(Command::ToggleOverlay(overlay));
        }
    }
    command_check(
        ui,
        out,
        Command::TogglePlots,
        !showing.view().plot.is_empty(),
    );
    let game = showing.playback().game();
    let count = (0..)
        .take_while(|&m| game.value(Series::MonsterX(m)).is_some())
        .count();
    if count > 0 {
        ui.label(strong("Follow"));
        for who in [None].into_iter().chain((0..count).map(Some)) {
            if ui
                .radio(
                    showing.view().watch == who,
                    who.map_or("the player".into(), |m| format!("skeleton {m}")),
                )
                .clicked()
            {
                out.push(Command::Watch(who));
                close_menu(ui);
            }
        }
    }
}

fn comparing(showing: &Showing, ui: &mut Ui, out: &mut Commands, _: &Setup) {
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
            showing.playback().other(role).is_some(),
            format!("{glyph} {text}"),
        );
        if named(button, text).on_hover_text(help).clicked() {
            out.push(Command::ToggleOtherRun(role));
            close_menu(ui);
        }
    }
    if showing.playback().other(Role::Earlier).is_some()
        && button(ui, icons::CROSS, "Hide the earlier run")
    {
        out.push(Command::ToggleOtherRun(Role::Earlier));
        close_menu(ui);
    }
    comparison_buttons(showing, ui, out);
}

pub fn comparison_buttons(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    if showing.playback().partner().is_some() {
        command_check(
            ui,
            out,
            Command::ToggleSideBySide,
            showing.view().side_by_side,
        );
        if showing.can(&Command::FirstDifference) {
            labelled(ui, out, Command::FirstDifference);
        }
    }
}
