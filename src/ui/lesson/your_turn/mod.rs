//! "Your turn": the lines to add, what to look for, and the timer.

mod lines;
mod timer;

use egui::{Align, Button, Layout, Panel, Rect, RichText, ScrollArea, Ui, vec2};

use crate::ui::controls::{Commands, labelled};
use crate::ui::layout::{GAP, boxed, fitted, within};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{marked, named};
use crate::ui::{icons, scene};
use app::{Command, LessonView, TurnCommand, TurnOutcome};
use course::stage::Turn;

const LINES_SHARE: f32 = 0.64;
const PICTURE_SHARE: f32 = 0.42;
/// Of the game's column.
const MOST_BESIDE_EDITOR: f32 = 0.45;

/// The lines are the subject. Beside them, the stage plays as it should.
pub fn show(view: &LessonView, ui: &mut Ui, out: &mut Commands, turn: &Turn) {
    let area = ui.max_rect();
    let (left, right) = area.split_left_right_at_fraction(LINES_SHARE);
    let right = right.with_min_x(right.left() + GAP);
    boxed(ui, left, "lines to add", |ui| lines::filling(ui, turn));

    let room = vec2(right.width(), right.height() * PICTURE_SHARE);
    let size = fitted(scene::WINDOW, room);
    let picture = Rect::from_min_size(right.center_top() - vec2(size.x / 2.0, 0.0), size);
    scene::show_in(&view.run, ui, out, picture);

    let clock = right.with_min_y(right.bottom() - (right.height() * 0.13).clamp(40.0, 80.0));
    boxed(ui, clock, "timer", |ui| timer::large(view, ui, out));

    let words = right
        .with_min_y(picture.bottom() + GAP)
        .with_max_y(clock.top() - GAP);
    let mut ui = within(ui, words, "words of the turn");
    theme::set_text_size(
        &mut ui,
        (words.area().sqrt() / 16.5).clamp(11.0, 22.0).floor(),
    );
    ScrollArea::vertical()
        .min_scrolled_height(0.0)
        .show(&mut ui, |ui| {
            if !view.run.layout().projector {
                ways_to_type(view, ui, out);
            }
            look_for(view, ui, turn);
            say(view, ui);
        });
}

fn say(view: &LessonView, ui: &mut Ui) {
    let words = view.guide.map_or("", |guide| &guide.step.say);
    if !words.is_empty() && !view.is_what_if() {
        ui.label(words);
    }
}

fn look_for(view: &LessonView, ui: &mut Ui, turn: &Turn) {
    let colour = palette(ui).accent;
    ui.colored_label(colour, format!("Run it, and look: {}", turn.look_for));
    if view.is_what_if() {
        ui.colored_label(
            palette(ui).warm,
            "You have changed this step. Home puts it back.",
        );
    }
}

fn ways_to_type(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let has_game = view.has_own_game();
    let text = if has_game {
        "Type it into my game"
    } else {
        "Type it here"
    };
    let label = RichText::new(format!("{} {text}", icons::CODE)).color(palette(ui).paper);
    if named(ui.add(Button::new(label).fill(palette(ui).accent)), text).clicked() {
        crate::ui::code::Editor::ask_for_keyboard(ui);
        out.push(Command::Turn(TurnCommand::Type));
    }
    ui.horizontal_wrapped(|ui| {
        let small = |text| Button::new(RichText::new(text).size(14.0));
        if ui.add(small("Open my own file…")).clicked() {
            out.push(Command::AskForFiles);
        }
        if has_game && ui.add(small("Use the course's code")).clicked() {
            out.push(Command::Turn(TurnCommand::StartFromCourse));
        }
    });
}

/// The card over the editor.
pub fn card(view: &LessonView, ui: &mut Ui, out: &mut Commands, turn: &Turn) {
    let colours = palette(ui);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            timer::small(view, ui, out);
            labelled(ui, out, Command::Turn(TurnCommand::StopTyping));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                match view.outcome() {
                    Some(TurnOutcome::Done) => marked(
                        ui,
                        icons::TICK,
                        colours.good,
                        "Done! Your game passes every check.",
                    ),
                    Some(TurnOutcome::NotSure) => {
                        let words = "platlab is not sure about your game. Play it, and look.";
                        marked(ui, "?", colours.warm, words)
                    }
                    Some(_) => _ = ui.label("Type the green lines, until every check has a tick."),
                    None => _ = ui.label("Type the green lines. This one you check by eye."),
                }
            });
        });
    });
    ui.horizontal_wrapped(|ui| {
        say(view, ui);
        look_for(view, ui, turn);
    });
}

/// The lines stand beside the editor, which keeps its whole height.
pub fn beside_editor(view: &LessonView, ui: &mut Ui) {
    let Some(turn) = view.turn() else { return };
    let most = ui.available_height() * MOST_BESIDE_EDITOR;
    let frame = egui::Frame::new().fill(palette(ui).panel).inner_margin(4);
    let size = lines::size_for_width(turn, ui.available_width() - 24.0).clamp(11.0, 14.0);
    Panel::top("lines to add")
        .frame(frame)
        .resizable(false)
        .exact_size((lines::height(turn, size) + 10.0).min(most))
        .show(ui, |ui| lines::show(ui, turn, size));
}
