//! The controls of time: play, step, scrub, speed and "pause when".

use egui::{Align, Button, FontId, Layout, Rect, RichText, Shape, Slider, Stroke, Ui, pos2, vec2};

use super::controls::{Commands, command_icon, command_item};
use super::icons;
use super::layout::{slim_bar_frame, within};
use super::theme::{self, Palette, palette};
use super::widgets::{item, menu, named};
use app::{Command, GameCommand, Showing};
use course::timeline::{Event, Events};

const SLOWDOWNS: [f64; 5] = [1.0, 2.0, 4.0, 10.0, 20.0];
/// The width that one event mark needs.
const MARK: f32 = 9.0;

/// Along the foot of the window, if the screen has a run.
pub fn panel(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    if showing.has_run {
        egui::Panel::bottom("transport")
            .frame(slim_bar_frame(ui, showing.layout().projector))
            .resizable(false)
            .show(ui, |ui| show(showing, ui, out));
    }
}

pub fn height(showing: &Showing) -> f32 {
    if showing.layout().projector {
        28.0
    } else {
        30.0
    }
}

pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    theme::slim_on_the_wall(ui, showing.layout().projector);
    let row = vec2(ui.available_width(), height(showing));
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(row.y);
        let roomy = ui.available_width() > 800.0;
        ui.spacing_mut().item_spacing.x = if roomy { 5.0 } else { 3.0 };
        buttons(showing, ui, out, roomy);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            pause_when(showing, ui, out);
            speed(showing, ui, out);
            timeline(showing, ui, out, ui.available_rect_before_wrap());
        });
    });
}

fn buttons(showing: &Showing, ui: &mut Ui, out: &mut Commands, roomy: bool) {
    let button = |ui: &mut Ui, out: &mut Commands, glyph: &str, command: Command| {
        let enabled = showing.can(&command);
        command_icon(ui, out, glyph, command, enabled);
    };
    button(ui, out, icons::RESTART, Command::Restart);
    if roomy {
        button(ui, out, icons::EVENT_BACK, Command::EventBack);
    }
    button(ui, out, icons::BACK, Command::FrameBack);
    let glyph = if showing.playback().is_playing() {
        icons::PAUSE
    } else {
        icons::PLAY
    };
    let name = Command::PlayOrPause.tooltip();
    let play = Button::new(RichText::new(format!("  {glyph}  ")).color(palette(ui).paper))
        .fill(palette(ui).accent);
    if named(ui.add(play), &name).on_hover_text(name).clicked() {
        out.push(Command::PlayOrPause);
    }
    button(ui, out, icons::ON, Command::FrameOn);
    if roomy {
        button(ui, out, icons::EVENT_ON, Command::EventOn);
    }
    ui.add_space(6.0);
    button(ui, out, icons::LINE_BACK, Command::LineBack);
    button(
        ui,
        out,
        &format!("{} line", icons::LINE_ON),
        Command::LineOn,
    );
    if showing.is_edited() {
        button(ui, out, "over", Command::Game(GameCommand::StepOver));
    }
}

fn speed(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let label = |slowdown: f64| -> String {
        match slowdown {
            1.0 => "Full speed".into(),
            _ => format!("{slowdown:.0} times slower"),
        }
    };
    let now = 1.0 / showing.playback().speed;
    let word = match now {
        1.0 => "",
        ..1.0 => " fast",
        _ => " slow",
    };
    menu(
        ui,
        Button::new(format!("{}{word}", icons::TIMER)),
        "Speed",
        |ui| {
            if now > 1.0 {
                ui.weak(format!(
                    "Now {} times slower",
                    base::numbers::tidy((now * 10.0).round() / 10.0)
                ));
            }
            for slowdown in SLOWDOWNS {
                if item(ui, &label(slowdown)) {
                    out.push(Command::SetSpeed(1.0 / slowdown));
                }
            }
        },
    );
}

fn pause_when(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let armed =
        !showing.playback().pause_when.is_empty() || !showing.playback().breakpoints.is_empty();
    menu(
        ui,
        Button::new("Pause when…").selected(armed),
        "Pause when…",
        |ui| {
            for event in showing.playback().latest().events() | showing.playback().pause_when {
                ui.horizontal(|ui| {
                    let (_, spot) = ui.allocate_space(vec2(14.0, 14.0));
                    ui.painter().add(mark(event, spot.center(), palette(ui)));
                    if ui
                        .checkbox(
                            &mut showing.playback().pause_when.contains(event),
                            event.label(),
                        )
                        .changed()
                    {
                        out.push(Command::PauseWhen(event));
                        ui.close();
                    }
                });
            }
            if !showing.playback().breakpoints.is_empty() {
                command_item(ui, out, Command::ForgetLines);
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
        Event::Tunnelled | Event::Crashed | Event::Failed | Event::Fell => polygon(
            &[[0.0, -6.0], [5.0, 0.0], [0.0, 6.0], [-5.0, 0.0]],
            colours.bad,
        ),
        Event::Odd => polygon(&[[-5.0, -5.0], [5.0, -5.0], [0.0, 6.0]], colours.warm),
        Event::Respawned => Shape::circle_stroke(at, 3.5, (2.0, colours.bad)),
        Event::Changed => polygon(
            &[[-1.5, -6.0], [1.5, -6.0], [1.5, 6.0], [-1.5, 6.0]],
            colours.accent,
        ),
        Event::Collected | Event::Decided | Event::Sounded => polygon(
            &[[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]],
            colours.y,
        ),
        Event::Turned | Event::Printed => Shape::circle_filled(at, 2.5, colours.soft),
    }
}

/// The rail and the frame's number, and under them the key to the rail's marks.
fn timeline(showing: &Showing, ui: &mut Ui, out: &mut Commands, place: Rect) {
    let (upper, lower) = place
        .with_max_x(place.right() - 3.0)
        .split_top_bottom_at_fraction(0.6);
    let mut row = within(ui, upper, "timeline");
    row.spacing_mut().interact_size.y = upper.height();
    let marked = row.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let unit = showing.playback().game().pace().unit();
        let digits = showing.playback().horizon().max(100).ilog10() as usize + 1;
        ui.label(
            RichText::new(format!("{unit} {:<digits$}", showing.playback().frame())).monospace(),
        );
        ui.add_space(5.0);
        scrubber(showing, ui, out)
    });
    // A name such as "tunnelled" would give a challenge away.
    if !showing.guide.is_some_and(|guide| guide.hides_answer()) {
        key(ui, marked.inner, lower);
    }
}

/// As many as fit, the foremost first.
fn key(ui: &Ui, mut events: Events, place: Rect) {
    let colours = palette(ui);
    let font = FontId::proportional((place.height() - 0.5).floor());
    let mut at = place.left_center() + vec2(8.0, 0.0);
    while let Some(event) = Event::foremost(events) {
        events -= event;
        let words = ui
            .painter()
            .layout_no_wrap(event.label().into(), font.clone(), colours.soft);
        let size = words.size();
        if at.x + 7.0 + size.x <= place.right() {
            ui.painter().add(mark(event, at, colours));
            ui.painter()
                .galley(at + vec2(7.0, -size.y / 2.0), words, colours.soft);
            at.x += size.x + 19.0;
        }
    }
}

/// Gives the kinds of event that it has marked.
fn scrubber(showing: &Showing, ui: &mut Ui, out: &mut Commands) -> Events {
    let mut marked = Events::new();
    let mut frame = showing.playback().frame();
    let horizon = showing.playback().horizon();
    let last = showing.playback().run().last_frame().max(1);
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
        out.push(Command::Seek(frame));
    }
    let rail = response
        .rect
        .shrink2(vec2(response.rect.height() / 2.5, 0.0));
    let slots = ((rail.width() / MARK) as usize).max(1);
    for slot in 0..slots {
        let frames = slot * (last + 1) / slots..((slot + 1) * (last + 1) / slots).min(horizon + 1);
        let events = (!frames.is_empty()).then(|| {
            showing
                .playback()
                .run()
                .events_near(frames.start..=frames.end - 1)
        });
        let odd = showing
            .oddities
            .iter()
            .find(|it| frames.contains(&(it.place.frame as usize)));
        let events = events.map(|it| it | Events::from_iter(odd.map(|_| Event::Odd)));
        let Some(event) = events.and_then(Event::foremost) else {
            continue;
        };
        let at = pos2(
            rail.left() + rail.width() * frames.start as f32 / last as f32,
            rail.top() + 3.0,
        );
        marked |= event;
        ui.painter().add(mark(event, at, palette(ui)));
        if ui.rect_contains_pointer(Rect::from_center_size(at, vec2(MARK, 20.0))) {
            response
                .clone()
                .on_hover_text_at_pointer(odd.map_or(event.label(), |it| &it.what));
        }
    }
    marked
}
