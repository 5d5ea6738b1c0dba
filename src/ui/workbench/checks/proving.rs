//! For the author of a homework: adding checks, and trying them on broken copies of the solution.

use egui::{Button, RichText, Ui};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::button;
use app::{BenchView, CheckCommand, Command, GameCommand, WhyCommand};

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    let list = &bench.state.checklist;
    let Some((homework, game)) = list
        .homework
        .as_ref()
        .zip(bench.program)
        .filter(|_| list.is_done)
    else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        if game.code.contains_key(&homework.name)
            && button(ui, icons::PLUS, "Add a check by showing")
        {
            out.push(Command::Why(WhyCommand::PointForACheck));
        }
        let passes = !list.report.rows.is_empty() && list.report.shortfall().is_none();
        let text = if list.proving.is_some() {
            "Put the broken copies away"
        } else {
            "Try the homework on broken copies"
        };
        if passes
            && ui
                .button(text)
                .on_hover_text("For a teacher: finds the slips that no check would notice")
                .clicked()
        {
            out.push(Command::Check(CheckCommand::ToggleProving));
        }
    });
    let Some(proving) = &list.proving else { return };
    ui.label(proving.summary());
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 20.0;
    for slip in &proving.unnoticed {
        let text = RichText::new(format!("Line {}: {}", slip.line, slip.words))
            .size(14.0)
            .color(palette(ui).warm);
        if ui.add(Button::new(text).frame(false).truncate()).clicked() {
            out.push(Command::Game(GameCommand::ShowLine(
                game.main.clone(),
                slip.line,
            )));
        }
    }
}
