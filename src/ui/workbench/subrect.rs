//! One picture, large, on which a part can be dragged out as a `subrect`.

use egui::{Align2, Color32, CursorIcon, Id, Image, Pos2, Rect, Sense, StrokeKind, Ui, vec2};

use super::folder::line_to_copy;
use crate::ui::controls::Commands;
use crate::ui::layout::fitted;
use crate::ui::pictures::Pictures;
use crate::ui::theme::palette;
use crate::ui::widgets::{remembering, surface};
use app::BenchView;

const LARGEST_SIDE: u32 = 2048;
const MOST_ZOOM: f32 = 8.0;
const FOOT: f32 = 84.0;
const IMPORT: &str = "from pgzhelper import *";

pub fn show(
    bench: &BenchView,
    usage: &str,
    id: Id,
    (bytes, size): (&[u8], [u32; 2]),
    pictures: &mut Pictures,
    ui: &mut Ui,
    out: &mut Commands,
) {
    let (colours, whole) = (palette(ui), vec2(size[0] as f32, size[1] as f32));
    ui.weak("Drag over it to use only a part.");
    let room = (ui.available_size() - vec2(0.0, FOOT)).max(vec2(40.0, 40.0));
    let (_, frame) = ui.allocate_space(vec2(room.x, fitted(whole, room.min(whole * MOST_ZOOM)).y));
    let place = Align2::CENTER_TOP.anchor_size(frame.center_top(), fitted(whole, frame.size()));
    ui.painter().rect(
        place,
        0,
        colours.tint,
        (1.0, colours.edge),
        StrokeKind::Outside,
    );
    pictures
        .shrunk(ui, id, bytes, LARGEST_SIDE)
        .inspect(|texture| Image::new(texture).paint_at(ui, place));
    let response = surface(ui, place, "The picture", Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::Crosshair);
    let zoom = place.width() / whole.x;
    let pixel = |pointer: Pos2| {
        ((pointer - place.min) / zoom)
            .round()
            .clamp(vec2(0.0, 0.0), whole)
            .to_pos2()
    };
    let part = remembering(
        &ui.ctx().clone(),
        "subrect",
        |kept: &mut Option<(Id, Rect)>| {
            let ends = ui
                .input(|input| input.pointer.press_origin())
                .zip(response.interact_pointer_pos());
            if let Some((from, to)) = ends.filter(|_| response.dragged()) {
                *kept = Some((id, Rect::from_two_pos(pixel(from), pixel(to))));
            }
            kept.take_if(|(of, _)| *of != id || response.clicked());
            kept.map(|(_, part)| part).filter(Rect::is_positive)
        },
    );
    let Some(part) = part else {
        return line_to_copy(usage, ui, out);
    };
    let shown = (part * zoom).translate(place.min.to_vec2());
    ui.painter()
        .rect_stroke(shown, 0, (4.0, Color32::WHITE), StrokeKind::Outside);
    ui.painter()
        .rect_stroke(shown, 0, (2.0, colours.vy), StrokeKind::Outside);
    let has_helper = bench
        .program
        .is_some_and(|game| game.text(&game.main).contains("pgzhelper"));
    let import = if has_helper {
        String::new()
    } else {
        format!("{IMPORT}\n")
    };
    let call = usage.trim_end_matches(')');
    line_to_copy(
        &format!(
            "{import}{call}, subrect=({}, {}, {}, {}))",
            part.left(),
            part.top(),
            part.width(),
            part.height()
        ),
        ui,
        out,
    );
}
