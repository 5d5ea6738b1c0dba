//! A card for each thing.

use app::work::Listed;
use app::{Command, WorkCommand, WorkView};
use egui::{
    Align, Button, Color32, CursorIcon, Frame, Id, Label, Layout, Pos2, Rect, RichText, ScrollArea,
    Sense, StrokeKind, TextEdit, Ui, UiBuilder, pos2, vec2,
};

use super::ago;
use super::sketches::{self, line};
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::layout::fitted;
use crate::ui::pictures::Pictures;
use crate::ui::theme::{BODY, bold, palette};
use crate::ui::widgets::{card, item, menu, named, remembering, select_all};

const LEAST_WIDTH: f32 = 212.0;
const MARGIN: f32 = 6.0;
const NAME_MARGIN: egui::Vec2 = vec2(4.0, 2.0);
const GAP: f32 = 10.0;
/// The name and the line under it.
const FOOT: f32 = 62.0;

pub fn show(view: &WorkView, things: &[Listed], ui: &mut Ui, out: &mut Commands) {
    let room = ui.available_width() - 12.0;
    let columns = ((room + GAP) / (LEAST_WIDTH + GAP)).floor().max(1.0);
    let width = ((room + GAP) / columns - GAP).max(60.0);
    let size = vec2(width, (width - 2.0 * MARGIN) * 0.75 + 2.0 * MARGIN + FOOT);
    let rows: Vec<_> = things.chunks(columns as usize).collect();
    ui.spacing_mut().item_spacing.y = GAP;
    remembering(
        &ui.ctx().clone(),
        "my work's pictures",
        |pictures: &mut Pictures| {
            pictures.begin_repaint();
            let scroll = ScrollArea::vertical()
                .id_salt(view.state.shows_bin)
                .auto_shrink(false);
            scroll.show_rows(ui, size.y, rows.len(), |ui, range| {
                for row in &rows[range] {
                    let (_, strip) = ui.allocate_space(vec2(room, size.y));
                    for (column, listed) in row.iter().enumerate() {
                        let place = Rect::from_min_size(
                            strip.min + vec2((width + GAP) * column as f32, 0.0),
                            size,
                        );
                        ui.painter().add(card(ui).paint(place.shrink(MARGIN + 1.0)));
                        let builder = UiBuilder::new()
                            .id_salt(listed.id)
                            .max_rect(place.shrink(MARGIN));
                        contents(view, listed, pictures, &mut ui.new_child(builder), out);
                    }
                }
            });
        },
    );
}

fn contents(
    view: &WorkView,
    listed: &Listed,
    pictures: &mut Pictures,
    ui: &mut Ui,
    out: &mut Commands,
) {
    let (id, thing) = (listed.id, listed.thing);
    let colours = palette(ui);
    ui.spacing_mut().item_spacing.y = 3.0;
    let sense = if thing.in_bin {
        Sense::hover()
    } else {
        Sense::click()
    };
    let (frame, picture) = ui.allocate_exact_size(ui.available_size() - vec2(0.0, FOOT), sense);
    ui.painter().rect_filled(frame, 4, colours.tint);
    match view
        .picture(listed)
        .and_then(|png| pictures.texture(ui, png))
    {
        Some(texture) => {
            let place = Rect::from_center_size(
                frame.center(),
                fitted(texture.resolution_vec2(), frame.size()),
            );
            ui.painter().image(
                texture.id(),
                place,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        None => sketches::draw(&thing.content, ui, frame),
    }
    if !thing.in_bin {
        picture.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Open {}", thing.name))
        });
        if picture.hovered() || picture.has_focus() {
            ui.painter()
                .rect_stroke(frame, 4, (3.0, colours.accent), StrokeKind::Inside);
        }
        if picture.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            out.push(Command::OpenThing(id));
        }
    }
    let name_box = Id::unique(("name", id));
    name(listed, name_box, ui, out);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !thing.in_bin {
            let title = Button::new(icons::MENU);
            menu(ui, title, &format!("More for {}", thing.name), |ui| {
                actions(listed, name_box, ui, out)
            });
        } else if named(ui.button("Put back"), &format!("Put back {}", thing.name)).clicked() {
            out.push(Command::Work(WorkCommand::PutBack(id)));
        }
        let about = match thing.in_bin {
            _ if !thing.from.is_empty() => format!("From {}", thing.from),
            true => thing.kind().to_string(),
            false => format!(
                "{}, {}",
                thing.kind(),
                ago(listed.time, view.run.work().time)
            ),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(4.0);
            ui.add(Label::new(RichText::new(about).size(13.0).color(colours.soft)).truncate());
        });
    });
}

fn actions(listed: &Listed, name_box: Id, ui: &mut Ui, out: &mut Commands) {
    let id = listed.id;
    if item(ui, "Open") {
        out.push(Command::OpenThing(id));
    }
    if item(ui, "Rename") {
        ui.memory_mut(|memory| memory.request_focus(name_box));
        select_all(ui, name_box, &listed.thing.name);
    }
    for (text, command) in [
        ("Make a copy", Command::Work(WorkCommand::Copy(id))),
        ("Save as a file…", Command::SaveThing(id)),
        ("Delete", Command::Work(WorkCommand::Delete(id))),
    ] {
        if item(ui, text) {
            out.push(command);
        }
    }
}

/// It looks like a title until it is clicked.
fn name(listed: &Listed, name_box: Id, ui: &mut Ui, out: &mut Commands) {
    let mut name = listed.thing.name.clone();
    let is_typing = ui.memory(|memory| memory.has_focus(name_box));
    let mut entry = TextEdit::singleline(&mut name)
        .id(name_box)
        .font(bold(BODY))
        .hint_text("Type a name")
        .desired_width(f32::INFINITY);
    if !is_typing {
        entry = entry
            .frame(Frame::new().inner_margin(NAME_MARGIN))
            .text_color(Color32::TRANSPARENT);
    }
    let response = named(ui.add(entry), &format!("Name of {}", listed.thing.name));
    if !is_typing {
        // A text box would cut a long name off in mid-letter.
        line(
            ui.painter(),
            response.rect.shrink2(NAME_MARGIN),
            &name,
            bold(BODY),
            palette(ui).ink,
        );
    }
    if response
        .on_hover_text(format!("{name}\nClick to rename it"))
        .changed()
    {
        out.push(Command::Work(WorkCommand::Rename(listed.id, name)));
    }
}
