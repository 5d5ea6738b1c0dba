//! The box in which a game's `input()` is answered.

use egui::{Align2, Area, Id, Key, Order, Rect, TextEdit, Ui};

use crate::ui::controls::Commands;
use crate::ui::theme::palette;
use crate::ui::widgets::{card, named, remembering, strong};
use app::{Command, GameCommand, Sight};

/// A menu is often printed just before its question.
const LINES_BEFORE: usize = 6;

pub fn show(question: &str, sight: &Sight, ui: &Ui, game: Rect, out: &mut Commands) {
    let (console, id) = (sight.play.console(), Id::unique("reply"));
    let area = Area::new(Id::unique("question"))
        .order(Order::Foreground)
        .fade_in(false);
    area.pivot(Align2::CENTER_CENTER)
        .fixed_pos(game.center())
        .show(ui.ctx(), |ui| {
            card(ui)
                .stroke((2.0, palette(ui).accent))
                .inner_margin(12)
                .show(ui, |ui| {
                    ui.set_width((game.width() - 60.0).clamp(120.0, 420.0));
                    // The last of the prints is the question itself.
                    let last =
                        console.count() - usize::from(!question.is_empty()).min(console.count());
                    let earlier = (last.saturating_sub(LINES_BEFORE)..last)
                        .filter_map(|index| console.get(index));
                    earlier
                        .filter(|line| line.frame == sight.play.frame())
                        .for_each(|line| _ = ui.label(&*line.text));
                    ui.label(strong(
                        question.lines().last().unwrap_or("Type your answer"),
                    ));
                    remembering(&ui.ctx().clone(), "reply", |text: &mut String| {
                        let entry = TextEdit::singleline(text)
                            .id(id)
                            .return_key(None)
                            .background_color(palette(ui).button);
                        let entry =
                            named(ui.add(entry.desired_width(f32::INFINITY)), "Your answer");
                        // It has the keyboard unless something else does, so that an answer is never taken for shortcuts.
                        if ui.memory(|memory| memory.focused().is_none()) {
                            entry.request_focus();
                        }
                        if ui.button("OK").clicked()
                            || entry.has_focus() && ui.input(|input| input.key_pressed(Key::Enter))
                        {
                            out.push(Command::Game(GameCommand::Reply(std::mem::take(text))));
                            entry.surrender_focus();
                        }
                    });
                });
        });
}
