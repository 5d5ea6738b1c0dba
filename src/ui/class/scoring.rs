//! Which checks a homework requires, and what they score.

use egui::{DragValue, Grid, ScrollArea, Ui};

use super::parts::{ask, soft};
use crate::ui::controls::Commands;
use crate::ui::layout::side_frame;
use crate::ui::theme::palette;
use crate::ui::widgets::{named, strong};
use app::marking::Rule;
use app::{ClassCommand, ClassView};
use base::prose::counted;

const MOST_POINTS: u32 = 100;

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    side_frame(ui)
        .fill(palette(ui).paper)
        .inner_margin(12)
        .show(ui, |ui| {
            ui.label(strong(format!(
                "{} is out of {}",
                view.book.title,
                counted(view.book.out_of() as usize, "point")
            )));
            soft(
                ui,
                format!(
                    "A pupil is done when every required check passes. {}.",
                    view.book.summary()
                ),
            );
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Grid::new("scoring")
                    .striped(true)
                    .spacing([32.0, 4.0])
                    .show(ui, |ui| {
                        ["Required", "Points", "Passed by"]
                            .into_iter()
                            .for_each(|heading| _ = ui.label(strong(heading)));
                        ui.end_row();
                        for (check, rule) in &view.book.rules {
                            line(view, check, *rule, ui, out);
                            ui.end_row();
                        }
                    });
            });
        });
}

fn line(view: &ClassView, check: &str, mut rule: Rule, ui: &mut Ui, out: &mut Commands) {
    let before = rule;
    // The usual point comes and goes with the tick.
    if ui.checkbox(&mut rule.is_required, check).changed()
        && rule.points == u32::from(before.is_required)
    {
        rule.points = u32::from(rule.is_required);
    }
    named(
        ui.add(
            DragValue::new(&mut rule.points)
                .range(0..=MOST_POINTS)
                .speed(0.1),
        ),
        &format!("Points for {check}"),
    );
    let passes = view.book.rows.iter().filter(|row| {
        row.mark
            .cell(check)
            .is_some_and(|cell| cell.passed == Some(true))
    });
    ui.label(counted(passes.count(), "pupil"));
    if rule != before {
        ask(out, ClassCommand::SetRule(check.into(), rule));
    }
}
