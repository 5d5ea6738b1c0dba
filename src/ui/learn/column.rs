//! The column beside the game: what the skeleton senses, its tree, and its examples.

use egui::{Frame, Panel, Rect, RichText, Ui};
use strum::EnumMessage;

use super::examples::examples;
use super::tree::tree;
use crate::ui::controls::Commands;
use crate::ui::layout::{GAP, boxed, split, within};
use crate::ui::scene::WINDOW;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{choice, named};
use app::{Command, Mode, Showing};
use course::learn::Sensors;

const WIDEST: f32 = 620.0;
/// Under this width, the sensors go one to a row.
const TWO_SENSORS: f32 = 400.0;
const WITH_TITLE: f32 = 480.0;
/// Under this height, the tree and the table take turns.
const BOTH: f32 = 420.0;
const TREE_SHARE: f32 = 0.56;

pub fn column(showing: &Showing, ui: &mut Ui, out: &mut Commands, side: Frame) {
    // A race needs the width for its two games.
    if !showing.can_teach || showing.learning_mode() == Mode::Race && showing.view().side_by_side {
        return;
    }
    let room = ui.available_size();
    let spare = room.x - room.y * WINDOW.x / WINDOW.y;
    let least = if showing.layout().projector {
        205.0
    } else {
        300.0
    };
    Panel::right("teaching")
        .frame(side.inner_margin(egui::Margin {
            left: 0,
            ..6.into()
        }))
        .resizable(false)
        .exact_size(spare.max(least).min(WIDEST))
        .show(ui, |ui| cards(showing, ui, out));
}

fn cards(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let area = ui.max_rect();
    let is_small = showing.layout().projector || area.width() < 300.0;
    theme::set_text_size(ui, if is_small { 13.0 } else { 15.0 });
    let row = ui.spacing().interact_size.y;
    let across = if area.width() < TWO_SENSORS { 1 } else { 2 };
    let rows = Sensors::all().len() / across;
    let (top, rest) = area.split_top_bottom_at_y(area.top() + row * rows as f32 + 10.0);
    boxed(ui, top, "sensors", |ui| sensors(showing, ui, out, across));
    let rest = rest.with_min_y(rest.top() + GAP);
    if rest.height() >= BOTH {
        let (upper, lower) = rest.split_top_bottom_at_fraction(TREE_SHARE);
        boxed(ui, upper, "tree", |ui| tree(showing, ui, out));
        boxed(ui, lower.with_min_y(lower.top() + GAP), "examples", |ui| {
            examples(showing, ui, out)
        });
        return;
    }
    let (tabs, page) = rest.split_top_bottom_at_y(rest.top() + row + 4.0);
    within(ui, tabs, "tabs").horizontal(|ui| {
        for (name, is_table) in [("Tree", false), ("Examples", true)] {
            if choice(ui, showing.view().shows_examples == is_table, name).clicked() {
                out.push(Command::ShowExamples(is_table));
            }
        }
    });
    match showing.view().shows_examples {
        true => boxed(ui, page, "examples", |ui| examples(showing, ui, out)),
        false => boxed(ui, page, "tree", |ui| tree(showing, ui, out)),
    }
}

/// A switch for each, with what it reads now.
fn sensors(showing: &Showing, ui: &mut Ui, out: &mut Commands, across: usize) {
    let decision = showing.decision();
    let mut area = ui.max_rect();
    if area.width() > WITH_TITLE {
        let size = egui::TextStyle::Body.resolve(ui.style()).size;
        area.min.x = ui
            .label(RichText::new("Sensors").font(theme::bold(size)))
            .rect
            .right()
            + 14.0;
    }
    let columns = split(area, across, true);
    let height = ui.spacing().interact_size.y;
    let down = Sensors::all().len() / across;
    for (index, sensor) in Sensors::all().iter().enumerate() {
        let column = columns[index / down];
        let top = column.top() + height * (index % down) as f32;
        let place = Rect::from_x_y_ranges(column.x_range(), top..=top + height);
        within(ui, place, &sensor.to_string()).horizontal(|ui| {
            let mut is_on = showing.teaching().sensors.contains(sensor);
            let switch = ui.checkbox(&mut is_on, RichText::new(sensor.to_string()).monospace());
            let help = sensor.get_documentation().unwrap_or_default();
            if named(switch, &format!("Sensor {sensor}"))
                .on_hover_text(help)
                .changed()
            {
                out.push(Command::ToggleSensor(sensor));
            }
            if is_on && decision.probes.iter().any(|&(read, _)| read == sensor) {
                ui.add_space(4.0);
                let reading = RichText::new(decision.senses.text(sensor)).monospace();
                ui.label(reading.color(palette(ui).accent));
            }
        });
    }
}
