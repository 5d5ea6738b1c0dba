//! The plot's numbers as a table.

use egui::{Align, Layout, RichText, ScrollArea, Ui, vec2};

use super::header::choices;
use crate::ui::controls::{Commands, labelled};
use crate::ui::theme::palette;
use app::{Command, Showing};
use base::numbers::exact;
use base::numbers::tidy;
use course::sim::Series;

const PITCH: f32 = 22.0;
/// Above and below a row's digits.
const ROW_MARGIN: f32 = 2.0;
/// A narrower table has one column of values.
const WIDE: f32 = 230.0;

/// True for two repaints, since in the first the scrolling stops at the rows that there were before.
fn has_just_moved(ui: &Ui, frame: usize) -> bool {
    let seen = ui.scope_id().with("seen");
    let [older, last] = ui.data_mut(|data| {
        let frames = data.get_temp_mut_or(seen, [usize::MAX; 2]);
        std::mem::replace(frames, [frames[1], frame])
    });
    if last != frame {
        ui.request_repaint();
    }
    [older, last] != [frame; 2]
}

pub fn table(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let mut columns = showing.playback().game().plots();
    // What is being plotted comes first.
    columns.sort_by_key(|series| !showing.view().plot.contains(series));
    columns.truncate(if ui.available_width() < WIDE { 1 } else { 2 });
    let row = |frame: String, cells: &mut dyn Iterator<Item = String>| {
        let cells = String::from_iter(cells.map(|cell| format!(" {cell:>7}")));
        RichText::new(format!("{frame:>5}{cells}")).monospace()
    };
    if showing.guide.is_none() || !showing.layout().projector {
        ui.horizontal(|ui| {
            labelled(ui, out, Command::SaveTrace);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                choices(showing, ui, out)
            });
        });
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = PITCH;
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    let names = &mut columns.iter().map(Series::to_string);
    ui.label(row("frame".into(), names).color(palette(ui).soft));
    let in_sight = (ui.available_height() / PITCH).floor().max(1.0);
    let current = showing.playback().frame();
    let mut scroll = ScrollArea::vertical()
        .auto_shrink(false)
        .max_height(in_sight * PITCH - 1.0)
        .min_scrolled_height(PITCH);
    if has_just_moved(ui, current) {
        let last_top = (showing.playback().horizon() + 1) as f32 - in_sight;
        let top = (current as f32 - (in_sight / 2.0).floor()).min(last_top);
        scroll = scroll.vertical_scroll_offset(PITCH * top.max(0.0) + 0.5);
    }
    scroll.show_rows(ui, PITCH, showing.playback().horizon() + 1, |ui, frames| {
        for frame in frames {
            // Half a row of digits is easily misread.
            let (top, room) = (ui.cursor().top(), ui.clip_rect().expand(ROW_MARGIN));
            if top < room.top() || top + PITCH > room.bottom() {
                ui.add_space(PITCH);
                continue;
            }
            let sample = |&series| showing.playback().run().sample(series, frame);
            let values = Vec::from_iter(columns.iter().map(sample));
            let cells = &mut values.iter().map(|value| value.map_or("-".into(), tidy));
            let line = egui::Button::selectable(frame == current, row(frame.to_string(), cells));
            let digits = Vec::from_iter(values.into_iter().flatten().map(exact));
            if ui
                .add(line.truncate())
                .on_hover_text(format!("Python has {}", digits.join(", ")))
                .clicked()
            {
                out.push(Command::Seek(frame));
            }
        }
    });
}
