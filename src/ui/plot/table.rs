//! The plot's numbers as a table.

use egui::{Align, Layout, RichText, ScrollArea, Ui, vec2};

use super::header::choices;
use crate::app::{App, Command};
use crate::ui::controls::{Commands, labelled};
use crate::ui::theme::palette;
use crate::words::{exact, tidy};

pub fn table(app: &App, ui: &mut Ui, out: &mut Commands) {
    let plots = app.playback().game().plots();
    let [first, second, ..] = plots[..] else {
        return;
    };
    let columns = [first, second];
    let row = |cells: [String; 3]| {
        RichText::new(format!("{:>5} {:>7} {:>8}", cells[0], cells[1], cells[2])).monospace()
    };
    ui.horizontal(|ui| {
        labelled(ui, out, Command::SaveTrace);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            choices(app, ui, out)
        });
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 22.0;
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    ui.label(
        row([
            "frame".into(),
            columns[0].to_string(),
            columns[1].to_string(),
        ])
        .color(palette(ui).soft),
    );
    let current = app.playback().frame();
    let seen = ui.scope_id().with("seen");
    let mut scroll = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(22.0);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(seen, usize::MAX), current))
        != current
    {
        scroll = scroll.vertical_scroll_offset(
            (22.0 * (current as f32 + 0.5) - ui.available_height() / 2.0).max(0.0),
        );
    }
    scroll.show_rows(ui, 22.0, app.playback().horizon() + 1, |ui, frames| {
        for frame in frames {
            let values = columns.map(|series| app.playback().run().sample(series, frame));
            let [a, b] = values.map(|value| value.map_or("-".into(), tidy));
            let line = egui::Button::selectable(frame == current, row([frame.to_string(), a, b]));
            let digits = values.map(|value| value.map(exact).unwrap_or_default());
            if ui
                .add(line.truncate())
                .on_hover_text(digits.join(", "))
                .clicked()
            {
                out.push(Command::Seek(frame));
            }
        }
    });
}
