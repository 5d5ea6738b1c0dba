//! Somebody else's feel table, to read. The user's own rows are not touched.

use app::FeelCommand;
use egui::{Grid, Label, RichText, ScrollArea, Ui};

use crate::ui::controls::{Commands, main_button};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{icon, strong};
use app::{Command, FeelView};
use base::numbers::exact;
use base::prose::excerpt;
use course::feel::{Feel, Table};

/// More than a class's worth of rows under one name are only on the map.
const MOST_ROWS_SHOWN: usize = 100;

pub fn show(lab: &FeelView, index: usize, table: &Table, ui: &mut Ui, out: &mut Commands) {
    ui.horizontal(|ui| {
        main_button(
            ui,
            out,
            icons::BACK,
            palette(ui).accent,
            Command::Feel(FeelCommand::ReadTable(None)),
        );
        if icon(ui, icons::BACK, "Previous table", index > 0) {
            out.push(Command::Feel(FeelCommand::ReadTable(Some(index - 1))));
        }
        if icon(
            ui,
            icons::ON,
            "Next table",
            index + 1 < lab.state.class.len(),
        ) {
            out.push(Command::Feel(FeelCommand::ReadTable(Some(index + 1))));
        }
        if ui.button("Add these rows to mine").clicked() {
            out.push(Command::Feel(FeelCommand::TakeRows(index)));
        }
        ui.add(Label::new(strong(excerpt(&table.name))).truncate());
    });
    let words = ((ui.available_width() - 320.0) / 2.0).max(80.0);
    ScrollArea::vertical()
        .id_salt("their table")
        .auto_shrink(false)
        .show(ui, |ui| {
            Grid::new("their rows")
                .striped(true)
                .max_col_width(words.max(100.0))
                .spacing([14.0, 4.0])
                .show(ui, |ui| {
                    let knobs = table.knobs();
                    let names = Vec::from_iter(knobs.iter().map(ToString::to_string));
                    for title in ["", ""]
                        .into_iter()
                        .chain(names.iter().map(String::as_str))
                        .chain(["how it felt", "suits"])
                    {
                        ui.label(RichText::new(title).size(13.0).weak());
                    }
                    ui.end_row();
                    for (row, number) in table.rows.iter().zip(1..).take(MOST_ROWS_SHOWN) {
                        if icon(ui, icons::PLAY, &format!("Try their row {number}"), true) {
                            let constants =
                                Feel::KNOBS.map(|knob| (knob.to_string(), row.tuning().get(knob)));
                            out.extend([Command::SetConstants(constants.into()), Command::Restart]);
                        }
                        ui.label(if row.keep { "★" } else { "" });
                        for &knob in &knobs {
                            ui.label(exact(row.tuning().get(knob)));
                        }
                        ui.label(&row.felt);
                        ui.label(&row.suits);
                        ui.end_row();
                    }
                });
        });
}
