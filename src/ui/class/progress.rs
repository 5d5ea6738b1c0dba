//! Each pupil over the weeks.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::parts::{ask, colour_of, standing};
use crate::ui::controls::Commands;
use crate::ui::layout::side_frame;
use crate::ui::theme::palette;
use crate::ui::widgets::{named, strong};
use app::marking::{MarkResult, Markbook};
use app::work::Id;
use app::{ClassCommand, ClassView};

const ROW: f32 = 32.0;
const NAME: f32 = 190.0;
const DONE: f32 = 80.0;
const CELL: f32 = 200.0;

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui_with_layout(
        vec2(width, ROW),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_width(width);
            ui.add(Label::new(text).truncate());
        },
    );
}

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let Some(class) = view.class else { return };
    let register = class.register(class.names_hidden);
    side_frame(ui)
        .fill(palette(ui).paper)
        .inner_margin(12)
        .show(ui, |ui| {
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                ui.horizontal(|ui| {
                    cell(ui, NAME, strong("Pupil"));
                    cell(ui, DONE, strong("Done"));
                    for (book, number) in view.weeks.iter().zip(1..) {
                        cell(ui, CELL, strong(format!("{number}. {}", book.title)));
                    }
                });
                ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    ROW,
                    register.len(),
                    |ui, range| {
                        for (pupil, name) in &register[range] {
                            ui.horizontal(|ui| line(view.weeks, pupil.id, name, ui, out));
                        }
                    },
                );
            });
        });
}

fn line(weeks: &[Markbook], pupil: Id, name: &str, ui: &mut Ui, out: &mut Commands) {
    let rows = Vec::from_iter(weeks.iter().map(|book| book.row(pupil)));
    let done = rows
        .iter()
        .flatten()
        .filter(|row| row.result == Some(MarkResult::Done))
        .count();
    cell(ui, NAME, RichText::new(name));
    cell(
        ui,
        DONE,
        RichText::new(format!("{done} of {}", rows.iter().flatten().count())),
    );
    for ((book, row), number) in weeks.iter().zip(rows).zip(1..) {
        let Some(row) = row else {
            cell(ui, CELL, RichText::new(""));
            continue;
        };
        let colour = colour_of(row, palette(ui));
        let button = Button::new(RichText::new(standing(row, book.out_of())).color(colour))
            .fill(colour.gamma_multiply(0.1));
        if named(
            ui.add_sized([CELL, ROW], button.truncate()),
            &format!("{name}, homework {number}: {}", row.status()),
        )
        .clicked()
        {
            ask(out, ClassCommand::ShowTask(book.task));
            ask(out, ClassCommand::Review(pupil));
        }
    }
}
