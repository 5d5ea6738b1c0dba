//! The plot's numbers as a table.

use egui::{Align, Layout, RichText, ScrollArea, Ui, vec2};

use super::header::choices;
use crate::sim::Series;
use crate::timeline::Trace;
use crate::ui::App;
use crate::ui::theme::palette;
use crate::words::{exact, tidy};

pub fn table(app: &mut App, ui: &mut Ui) {
    let columns = if app.deck.game().is_turn_based() {
        [Series::X, Series::Y]
    } else {
        [Series::Vy, Series::Y]
    };
    let row = |cells: [String; 3]| {
        RichText::new(format!("{:>5} {:>7} {:>8}", cells[0], cells[1], cells[2])).monospace()
    };
    ui.horizontal(|ui| {
        if ui.button("Save as CSV").clicked() {
            let (run, trace) = (app.deck.run(), Trace::of(&app.deck.run().game_at(0)));
            let mut text = trace.header();
            run.walk(0..=run.last_frame(), |frame, game| {
                text += &trace.row(frame, game)
            });
            app.save_file("trace.csv", text);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| choices(app, ui));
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
    let (current, seen) = (app.deck.frame(), ui.scope_id().with("seen"));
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
    let mut clicked = None;
    scroll.show_rows(ui, 22.0, app.deck.horizon() + 1, |ui, rows| {
        app.deck
            .run()
            .walk(rows.start..=rows.end.saturating_sub(1), |frame, game| {
                let [a, b] = columns.map(|series| game.value(series).unwrap_or_default());
                let line = egui::Button::selectable(
                    frame == current,
                    row([frame.to_string(), tidy(a), tidy(b)]),
                );
                if ui
                    .add(line.truncate())
                    .on_hover_text(format!("{}, {}", exact(a), exact(b)))
                    .clicked()
                {
                    clicked = Some(frame);
                }
            });
    });
    clicked.into_iter().for_each(|frame| app.deck.seek(frame));
}
