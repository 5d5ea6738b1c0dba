//! The table of examples: all of them, or those of one leaf.

use egui::{
    Align, Align2, Button, Color32, FontId, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};

use crate::ui::controls::{Commands, command_item};
use crate::ui::icons;
use crate::ui::theme::{self, bold, palette};
use crate::ui::widgets::{icon, item, named, text_menu};
use app::{Command, LearnCommand, Showing};
use base::prose::counted;
use course::learn::{Example, Guess, Sensor};

/// From this width, a row has room to say what became of it.
const WITH_NOTES: f32 = 380.0;

/// How a row is divided: the sensors that are on, the action, and perhaps a note.
struct ExampleColumns {
    sensors: Vec<Sensor>,
    has_notes: bool,
    /// Of each.
    width: f32,
    size: f32,
}

impl ExampleColumns {
    fn new(showing: &Showing, room: f32) -> Self {
        let sensors: Vec<_> = showing.teaching().sensors.iter().collect();
        let has_notes = room >= WITH_NOTES;
        let margin = if showing.can_teach { 36.0 } else { 10.0 };
        let width = (room - margin) / (sensors.len() + 1 + usize::from(has_notes)) as f32;
        Self {
            sensors,
            has_notes,
            width,
            size: (width / 3.6).clamp(9.0, 15.0).floor(),
        }
    }

    fn paint(&self, ui: &Ui, row: Rect, cells: &[(String, Color32)], font: FontId) {
        for (index, (text, colour)) in cells.iter().enumerate() {
            let at = row.left_center() + vec2(self.width * (index as f32 + 0.5), 0.0);
            ui.painter()
                .text(at, Align2::CENTER_CENTER, text, font.clone(), *colour);
        }
    }
}

pub fn examples(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let teaching = showing.teaching();
    let leaf = showing.picked_leaf();
    let marked = teaching.examples.iter().zip(&teaching.model().outcomes);
    let mut rows: Vec<_> = marked
        .filter(|(_, outcome)| {
            leaf.is_none_or(|leaf| outcome.leaf == leaf && !outcome.is_set_aside)
        })
        .collect();
    if showing.can_teach {
        // The newest is in sight as it arrives.
        rows.reverse();
    }
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    theme::set_text_size(ui, size.min(ui.available_width() / 15.0).clamp(11.0, 15.0));
    if showing.can_teach || leaf.is_some() {
        ui.horizontal(|ui| heading(showing, ui, out, &rows));
    }
    if rows.is_empty() {
        ui.weak("Each example is one moment: what the skeleton sensed, and what you did.");
        return;
    }
    let columns = ExampleColumns::new(showing, ui.available_width());
    let height = columns.size + 6.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    let (top, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let names = columns.sensors.iter().map(|&sensor| short_name(sensor));
    let headings = names
        .chain(["action"])
        .map(|name| (name.into(), palette(ui).ink));
    columns.paint(ui, top, &Vec::from_iter(headings), bold(columns.size));
    // Whole rows only, so that none is cut in half.
    let room = (ui.available_height() / height).floor().max(1.0) * height;
    ScrollArea::vertical()
        .id_salt(leaf)
        .auto_shrink(false)
        .max_height(room)
        .min_scrolled_height(room)
        .show_rows(ui, height, rows.len(), |ui, shown| {
            for index in shown {
                let (place, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
                if index % 2 == 0 {
                    ui.painter().rect_filled(place, 3, palette(ui).panel);
                }
                row(showing, ui, out, &columns, place, rows[index]);
            }
        });
}

fn short_name(sensor: Sensor) -> &'static str {
    match sensor {
        Sensor::FloorAhead => "floor",
        Sensor::WallAhead => "wall",
        Sensor::PlayerAhead => "ahead",
        Sensor::PlayerAbove => "above",
    }
}

fn heading(showing: &Showing, ui: &mut Ui, out: &mut Commands, rows: &[(&Example, &Guess)]) {
    let is_leaf = showing.picked_leaf().is_some();
    let mut title = counted(rows.len(), "example");
    if is_leaf {
        if icon(ui, icons::BACK, "Leave this leaf", true) {
            out.push(Command::PickLeaf(None));
        }
        if ui.available_width() > 300.0 {
            title += " made this leaf";
        }
    }
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    ui.label(RichText::new(title).font(bold(size)));
    if !showing.can_teach {
        return;
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let name = if ui.available_width() > 160.0 {
            "Save, add, delete"
        } else {
            "More"
        };
        text_menu(ui, name, |ui| {
            command_item(ui, out, Command::SaveExamples);
            if item(ui, "Add examples from CSV files…") {
                out.push(Command::AskForFiles);
            }
            if is_leaf && item(ui, "Delete this leaf's examples") {
                let marked = showing
                    .teaching()
                    .examples
                    .iter()
                    .zip(&showing.teaching().model().outcomes);
                // With the ones that were set aside, or they would take the others' place.
                let here =
                    marked.filter(|(_, outcome)| Some(outcome.leaf) == showing.picked_leaf());
                let ids = here.map(|(example, _)| example.id).collect();
                out.push(Command::Learn(LearnCommand::Delete(ids)));
            }
            command_item(ui, out, Command::Learn(LearnCommand::DeleteAll));
        });
    });
}

fn row(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    columns: &ExampleColumns,
    place: Rect,
    (example, outcome): (&Example, &Guess),
) {
    let colours = palette(ui);
    let reading = |&sensor: &Sensor| (example.senses.text(sensor), colours.ink);
    let mut cells: Vec<_> = columns.sensors.iter().map(reading).collect();
    cells.push((example.action.to_string(), colours.action(example.action)));
    let leaf = showing.teaching().model().tree.nodes.get(outcome.leaf);
    let is_tied =
        leaf.is_some_and(|leaf| leaf.votes[leaf.action] == leaf.votes[example.action as usize]);
    let note = match (outcome.is_set_aside, outcome.is_right) {
        (false, true) => None,
        (false, false) if is_tied => Some(("lost a tie", colours.bad)),
        (false, false) => Some(("outvoted", colours.bad)),
        (true, true) => Some(("set aside", colours.soft)),
        (true, false) => Some(("test failed", colours.bad)),
    };
    let note = note.filter(|_| columns.has_notes);
    cells.extend(note.map(|(text, colour)| (text.into(), colour)));
    columns.paint(ui, place, &cells, FontId::proportional(columns.size));
    if showing.can_teach {
        let corner = place.with_min_x(place.right() - 24.0);
        let mut corner = ui.new_child(egui::UiBuilder::new().id_salt(example.id).max_rect(corner));
        corner.spacing_mut().interact_size = vec2(24.0, place.height());
        let bin = Button::new(RichText::new(icons::TRASH).size(columns.size)).frame(false);
        let name = format!("Delete this {}", example.action);
        if named(corner.add(bin), &name).on_hover_text(&name).clicked() {
            out.push(Command::Learn(LearnCommand::Delete(vec![example.id])));
        }
    }
}
