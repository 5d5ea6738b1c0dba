//! Shares the middle of the window between the game and whatever stands beside it.

use egui::{CentralPanel, Rect, Ui, Vec2, vec2};

use super::asides::{self, Aside};
use super::controls::Commands;
use super::layout::{GAP, fitted, side_frame, split};
use super::scene;
use app::Showing;

/// The places of the games and of the asides, arranged so that the games are as large as they can be.
fn arrange(
    area: Rect,
    shape: Vec2,
    games: usize,
    asides: usize,
    least_height: f32,
) -> (Vec<Rect>, Vec<Rect>) {
    let room = area.size();
    let count = games as f32;
    let column = (room.x * 0.3).max(236.0);
    let row = (room.y * 0.25).max(least_height);
    let layouts = [(true, true), (true, false), (false, true), (false, false)].map(
        |(beside, games_in_a_row)| {
            let block = shape
                * if games_in_a_row {
                    vec2(count, 1.0)
                } else {
                    vec2(1.0, count)
                };
            let reserved = if beside {
                vec2(column + GAP, 0.0)
            } else {
                vec2(0.0, row + GAP)
            };
            let size = fitted(block, room - reserved * asides.min(1) as f32);
            let cramped = if beside {
                room.y / (asides as f32) < 110.0
            } else {
                room.x / (asides as f32) < 236.0
            };
            (
                size.x * size.y * if cramped { 0.5 } else { 1.0 },
                size,
                beside,
                games_in_a_row,
            )
        },
    );
    let (_, size, beside, games_in_a_row) = layouts
        .into_iter()
        .reduce(|a, b| if b.0 > a.0 { b } else { a })
        .unwrap_or_default();
    let (block, rest) = match (asides, beside) {
        (0, _) => (Rect::from_center_size(area.center(), size), area),
        (_, true) => (
            Rect::from_min_size(area.min, size),
            area.with_min_x(area.left() + size.x + GAP),
        ),
        (_, false) => {
            let corner = area.center_top() - vec2(size.x / 2.0, 0.0);
            (
                Rect::from_min_size(corner, size),
                area.with_min_y(area.top() + size.y + GAP),
            )
        }
    };
    // A plot much taller than it is wide only looks odd.
    let rest = if beside {
        rest.with_max_y(
            rest.bottom()
                .min(block.bottom().max(rest.top() + 260.0 * asides as f32)),
        )
    } else {
        rest
    };
    let is_flat = rest.width() / asides as f32 > 236.0 && rest.width() > rest.height();
    (
        split(block, games, games_in_a_row),
        split(
            rest,
            asides,
            !beside && rest.height() / (asides as f32) < 150.0 || is_flat,
        ),
    )
}

/// What is left of the window, if there is room for a picture.
pub fn panel(ui: &mut Ui, heading: impl FnOnce(&mut Ui), contents: impl FnOnce(&mut Ui, Rect)) {
    CentralPanel::default()
        .frame(side_frame(ui).inner_margin(if ui.available_height() < 440.0 { 2 } else { 6 }))
        .show(ui, |ui| {
            heading(ui);
            let area = ui.available_rect_before_wrap();
            if area.size().min_elem() >= 20.0 {
                contents(ui, area);
            }
        });
}

pub fn show(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    area: Rect,
    mut asides: Vec<Aside>,
) {
    if area.width() < 700.0 && asides.len() > 2 {
        asides.retain(|&aside| !matches!(aside, Aside::Decisions));
    }
    let two = showing.view().side_by_side && showing.playback().partner().is_some();
    let least_height = if asides.iter().any(|aside| matches!(aside, Aside::MapText)) {
        280.0
    } else {
        130.0
    };
    let (games, places) = arrange(
        area,
        scene::size(showing.playback().game()),
        1 + usize::from(two),
        asides.len(),
        least_height,
    );
    scene::show(showing, ui, out, games[0], games.get(1).copied());
    asides::show(showing, ui, out, &asides, places);
}
