//! Above the game: teach, let go or race. Under it: what to do now, and the three moves.

use egui::{Align, Button, Frame, Label, Layout, Panel, RichText, Ui, vec2};

use crate::ui::controls::{Commands, command_check, labelled, main_button};
use crate::ui::icons;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{fitting, named};
use app::{Command, LearnCommand, Mode, Showing};
use course::learn::Action;

const PROMPT_HEIGHT: f32 = 46.0;

pub fn bars(showing: &Showing, ui: &mut Ui, out: &mut Commands, bar: Frame) {
    Panel::top("modes")
        .frame(bar)
        .resizable(false)
        .show(ui, |ui| ui.horizontal(|ui| modes(showing, ui, out)));
    Panel::bottom("prompt")
        .frame(bar.inner_margin(egui::Margin::symmetric(8, 2)))
        .resizable(false)
        .exact_size(if showing.layout().projector {
            28.0
        } else {
            PROMPT_HEIGHT
        })
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                prompt(showing, ui, out)
            })
        });
}

fn modes(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    theme::slim_on_the_wall(ui, showing.layout().projector);
    let modes = [
        (Mode::Teach, LearnCommand::Teach),
        (Mode::LetGo, LearnCommand::LetGo),
        (Mode::Race, LearnCommand::Race),
    ];
    for ((mode, command), number) in modes.into_iter().zip(1..) {
        let command = Command::Learn(command);
        let text = RichText::new(format!("{number}. {}", command.label()));
        let size = egui::TextStyle::Body.resolve(ui.style()).size;
        let button =
            Button::new(text.font(theme::bold(size))).selected(showing.learning_mode() == mode);
        if named(ui.add(button), command.label())
            .on_hover_text(command.tooltip())
            .clicked()
        {
            out.push(command);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if showing.learning_mode() == Mode::Teach {
            let asking = Command::Learn(LearnCommand::ToggleAsking);
            return command_check(ui, out, asking, showing.asks_at_edges());
        }
        labelled(ui, out, Command::Learn(LearnCommand::Test));
        if showing.first_fall().is_some() {
            let why = Command::Learn(LearnCommand::FindMistake);
            main_button(ui, out, icons::HINT, palette(ui).bad, why);
        }
    });
}

fn prompt(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let is_teaching = showing.learning_mode() == Mode::Teach;
    let is_untaught = !is_teaching && showing.teaching().examples.is_empty();
    let has_moves = is_teaching || showing.can_correct() && !is_untaught;
    if showing.is_asking() {
        let bar = ui.max_rect().expand2(vec2(8.0, 2.0));
        ui.painter().rect_filled(bar, 0, colours.marker);
    }
    // The moves stand under the game, and not out at the far side of a wide window.
    ui.add_space((ui.available_width() - 900.0).max(0.0));
    if is_untaught {
        let start = Button::new(RichText::new("Start teaching").color(colours.paper));
        if ui
            .add(
                start
                    .fill(colours.accent)
                    .min_size(vec2(0.0, ui.available_height() - 4.0)),
            )
            .clicked()
        {
            out.push(Command::Learn(LearnCommand::Teach));
        }
    }
    for action in Action::ALL.into_iter().rev().filter(|_| has_moves) {
        move_button(ui, out, action);
    }
    let text = words(showing, is_untaught);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        // It may take two lines.
        let largest = (ui.available_height() / 2.5).floor().max(11.0);
        let room = 1.7 * ui.available_width();
        let font = fitting(ui, &text, egui::FontId::proportional(largest), room, 10.0);
        ui.add(Label::new(RichText::new(text).font(font).color(colours.ink)).wrap());
    });
}

fn move_button(ui: &mut Ui, out: &mut Commands, action: Action) {
    let (glyph, name) = match action {
        Action::Walk => (icons::ON, "Walk"),
        Action::Turn => (icons::UNDO, "Turn"),
        Action::Wait => (icons::PAUSE, "Wait"),
    };
    let text = RichText::new(format!("{glyph} {name}")).color(palette(ui).paper);
    let button = Button::new(text).fill(palette(ui).action(action));
    if named(
        ui.add(button.min_size(vec2(0.0, ui.available_height() - 4.0))),
        name,
    )
    .clicked()
    {
        out.push(Command::Learn(LearnCommand::Show(action)));
    }
}

fn words(showing: &Showing, is_untaught: bool) -> String {
    if let Some(result) = showing.race_result() {
        return result;
    }
    let decision = showing.decision();
    let senses = decision.senses;
    let situation = match (senses.has_wall(), senses.has_floor()) {
        (true, _) => "A wall is ahead",
        (false, false) => "There is no floor ahead",
        (false, true) => "The way is clear",
    };
    match (showing.learning_mode(), decision.action) {
        (Mode::Teach, _) if showing.is_asking() => format!("{situation}. What should it do? Space turns it."),
        (Mode::Teach, _) => "You are the skeleton. Space or the arrows turn it, and S makes it wait. After a few turns, let go.".into(),
        _ if is_untaught => "These skeletons know nothing yet. Drive one, and they all learn from what you do.".into(),
        (_, Some(action)) if showing.can_correct() => {
            format!("{situation}, and it chose to {action}. If that is wrong, show it the right move.")
        }
        (Mode::Race, _) => "Your model learnt from examples. The rule was written by a person. Which is better?".into(),
        _ => "The tree drives every skeleton, even on ledges that it never saw. Pause to correct it.".into(),
    }
}
