//! The controls of time: play, step, scrub, speed and "pause when".

use egui::{Align, Button, Layout, Rect, RichText, Shape, Slider, Stroke, Ui, pos2, vec2};
use enumset::EnumSet;

use super::theme::{Palette, palette};
use super::widgets::{icon, item, menu, named};
use super::{App, icons};
use crate::sim::{Feature, Setup};
use crate::timeline::{Event, Events};
use crate::work::Mode;

const SLOWDOWNS: [f64; 5] = [1.0, 2.0, 4.0, 10.0, 20.0];
/// The width that one event mark needs.
const MARK: f32 = 9.0;

impl App {
    pub fn toggle_play(&mut self) {
        if self.mode == Mode::Level && !self.workshop.playing {
            self.play_level();
        } else if self.deck.is_playing() {
            self.deck.pause();
        } else {
            self.deck.play();
        }
    }

    pub fn step_line(&mut self, forward: bool) {
        self.code.open |= self
            .lesson()
            .is_none_or(|guide| guide.step.demo.focus.is_empty());
        if forward {
            self.deck.step_line(self.keyboard.input.held)
        } else {
            self.deck.step_line_back()
        }
    }

    fn event_frame(&self, forward: bool) -> Option<usize> {
        let (run, frame) = (self.deck.run(), self.deck.frame());
        if forward {
            run.find(frame + 1..=self.deck.horizon(), Events::all())
        } else {
            run.find_before(frame, Events::all())
        }
    }

    pub fn go_to_event(&mut self, forward: bool) {
        self.event_frame(forward)
            .into_iter()
            .for_each(|frame| self.deck.seek(frame));
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let roomy = ui.available_width() > 800.0;
        ui.spacing_mut().item_spacing.x = if roomy { 5.0 } else { 3.0 };
        buttons(app, ui, roomy);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if roomy {
                pause_when(app, ui);
            }
            speed(app, ui);
            let unit = if app.deck.game().is_turn_based() {
                "press"
            } else {
                "frame"
            };
            let digits = app.deck.horizon().max(100).ilog10() as usize + 1;
            ui.label(RichText::new(format!("{unit} {:<digits$}", app.deck.frame())).monospace());
            scrubber(app, ui);
        });
    });
}

fn buttons(app: &mut App, ui: &mut Ui, roomy: bool) {
    let started = app.deck.frame() > 0;
    if icon(ui, icons::RESTART, "Restart (Home)", true) {
        app.restart();
    }
    if roomy
        && icon(
            ui,
            icons::EVENT_BACK,
            "Previous event (N)",
            app.event_frame(false).is_some(),
        )
    {
        app.go_to_event(false);
    }
    if icon(ui, icons::BACK, "One frame back (J)", started) {
        app.deck.seek(app.deck.frame() - 1);
    }
    let (glyph, name) = if app.deck.is_playing() {
        (icons::PAUSE, "Pause (P)")
    } else {
        (icons::PLAY, "Play (P)")
    };
    let play = Button::new(RichText::new(format!("  {glyph}  ")).color(palette(ui).paper))
        .fill(palette(ui).accent);
    if named(ui.add(play), name).on_hover_text(name).clicked() {
        app.toggle_play();
    }
    if icon(ui, icons::ON, "One frame on (L)", true) {
        app.deck.step_frame(app.keyboard.input.held);
    }
    if roomy
        && icon(
            ui,
            icons::EVENT_ON,
            "Next event (M)",
            app.event_frame(true).is_some(),
        )
    {
        app.go_to_event(true);
    }
    ui.add_space(6.0);
    if icon(ui, icons::LINE_BACK, "One line back (U)", started) {
        app.step_line(false);
    }
    if icon(
        ui,
        &format!("{} line", icons::LINE_ON),
        "One line on (O)",
        true,
    ) {
        app.step_line(true);
    }
}

fn speed(app: &mut App, ui: &mut Ui) {
    let label = |slowdown: f64| {
        if slowdown == 1.0 {
            "1x".into()
        } else {
            format!("1/{slowdown:.0}")
        }
    };
    menu(
        ui,
        Button::new(format!("{} {}", icons::TIMER, label(1.0 / app.deck.speed))),
        "Speed",
        |ui| {
            for slowdown in SLOWDOWNS {
                if item(ui, &format!("{} speed", label(slowdown))) {
                    app.deck.speed = 1.0 / slowdown;
                }
            }
        },
    );
}

fn possible_events(setup: &Setup) -> Events {
    if setup.maze.is_some() {
        return Event::Blocked
            | Event::Crashed
            | Event::Collected
            | Event::Decided
            | Event::Respawned;
    }
    let usual = Event::Landed
        | Event::Bumped
        | Event::Capped
        | Event::Tunnelled
        | Event::Turned
        | Event::Respawned;
    if setup.has(Feature::Think) {
        usual | Event::Decided | Event::Collected
    } else {
        usual
    }
}

fn pause_when(app: &mut App, ui: &mut Ui) {
    let armed = !app.deck.pause_when.is_empty() || !app.deck.breakpoints.is_empty();
    menu(
        ui,
        Button::new("Pause when…").selected(armed),
        "Pause when…",
        |ui| {
            for event in possible_events(&app.deck.setup()) | app.deck.pause_when {
                ui.horizontal(|ui| {
                    let (_, spot) = ui.allocate_space(vec2(14.0, 14.0));
                    ui.painter().add(mark(event, spot.center(), palette(ui)));
                    if ui
                        .checkbox(&mut app.deck.pause_when.contains(event), event.label())
                        .changed()
                    {
                        app.deck.pause_when ^= event;
                    }
                });
            }
            if !app.deck.breakpoints.is_empty() && item(ui, "Forget the lines I clicked") {
                app.deck.breakpoints = EnumSet::new();
            }
        },
    );
}

/// Each kind of event has a shape of its own as well as a colour.
pub fn mark(event: Event, at: egui::Pos2, colours: &Palette) -> Shape {
    let polygon = |corners: &[[f32; 2]], fill| {
        Shape::convex_polygon(
            corners.iter().map(|&[x, y]| at + vec2(x, y)).collect(),
            fill,
            Stroke::NONE,
        )
    };
    match event {
        Event::Landed => polygon(&[[-5.0, -4.0], [5.0, -4.0], [0.0, 5.0]], colours.good),
        Event::Bumped | Event::Blocked => {
            polygon(&[[0.0, -5.0], [5.0, 4.0], [-5.0, 4.0]], colours.warm)
        }
        Event::Capped => polygon(
            &[[-5.0, -2.0], [5.0, -2.0], [5.0, 2.0], [-5.0, 2.0]],
            colours.vy,
        ),
        Event::Tunnelled | Event::Crashed => polygon(
            &[[0.0, -6.0], [5.0, 0.0], [0.0, 6.0], [-5.0, 0.0]],
            colours.bad,
        ),
        Event::Respawned => Shape::circle_stroke(at, 3.5, (2.0, colours.bad)),
        Event::Changed => polygon(
            &[[-1.5, -6.0], [1.5, -6.0], [1.5, 6.0], [-1.5, 6.0]],
            colours.accent,
        ),
        Event::Collected | Event::Decided => polygon(
            &[[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]],
            colours.y,
        ),
        Event::Turned => Shape::circle_filled(at, 2.5, colours.soft),
    }
}

fn scrubber(app: &mut App, ui: &mut Ui) {
    let (mut frame, horizon) = (app.deck.frame(), app.deck.horizon());
    let last = app.deck.run().last_frame().max(1);
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
    let response = named(
        ui.add(
            Slider::new(&mut frame, 0..=last)
                .show_value(false)
                .smart_aim(false),
        ),
        "Timeline",
    );
    if response.changed() {
        app.deck.seek(frame);
    }
    let rail = response
        .rect
        .shrink2(vec2(response.rect.height() / 2.5, 0.0));
    let slots = ((rail.width() / MARK) as usize).max(1);
    for slot in 0..slots {
        let frames = slot * (last + 1) / slots..((slot + 1) * (last + 1) / slots).min(horizon + 1);
        let events =
            (!frames.is_empty()).then(|| app.deck.run().events_near(frames.start..=frames.end - 1));
        let Some(event) = events.and_then(|events| events.iter().next()) else {
            continue;
        };
        let at = pos2(
            rail.left() + rail.width() * frames.start as f32 / last as f32,
            rail.top() + 2.0,
        );
        ui.painter().add(mark(event, at, palette(ui)));
        if ui.rect_contains_pointer(Rect::from_center_size(at, vec2(MARK, 20.0))) {
            response.clone().on_hover_text_at_pointer(event.label());
        }
    }
}
