//! What the screen shows until there is a program.

use egui::{Rect, RichText, Shape, Stroke, Ui, UiBuilder, vec2};

use crate::ui::controls::{Commands, main_button};
use crate::ui::icons;
use crate::ui::theme::{bold, palette};
use app::Command;

pub fn show(run: &app::Showing, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let place = Rect::from_center_size(
        ui.max_rect().center(),
        vec2(640.0, 420.0).min(ui.available_size()),
    );
    ui.painter().rect_filled(place, 4, colours.paper);
    let corners = [
        place.left_top(),
        place.right_top(),
        place.right_bottom(),
        place.left_bottom(),
        place.left_top(),
    ];
    ui.painter().extend(Shape::dashed_line(
        &corners,
        Stroke::new(2.0, colours.accent),
        10.0,
        7.0,
    ));
    ui.scope_builder(UiBuilder::new().max_rect(place.shrink(24.0)), |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.label(RichText::new(icons::CODE).size(44.0).color(colours.accent));
            ui.label(RichText::new("Drop your platformer.py here").font(bold(28.0)));
            ui.label("Play it, rewind it, and ask it why.");
            ui.weak("Drop its whole folder or a zip, and your pictures come too.\nYou can also copy your code, and press Ctrl+V.");
            ui.add_space(6.0);
            ui.spacing_mut().button_padding = vec2(14.0, 6.0);
            main_button(ui, out, icons::PLUS, colours.accent, Command::AskForFiles);
            if ui.button("Start a new game").clicked() {
                out.push(Command::NewGame(None));
            }
            crate::ui::work::games_from_stages(run, "Start from a stage", ui, out);
        });
    });
}
