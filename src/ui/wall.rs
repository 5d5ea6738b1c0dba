//! Play on a projector: the game, and all round it the sliders, the switches and the plot.

use egui::{CentralPanel, Rect, Ui, Vec2, vec2};

use super::controls::Commands;
use super::layout::{fitted, side_frame, split, within};
use super::{asides, code, scene, switches};
use app::Showing;

/// The game's share of the screen, with a little over for rounding.
const LEAST_SHARE: f32 = 0.405;
const LEAST_COLUMN: f32 = 212.0;
/// A screen that is this much wider than the game has room for everything else beside it.
const WIDE_COLUMN: f32 = 290.0;
const LEAST_BAND: f32 = 60.0;
const LEAST_ASIDE: Vec2 = vec2(170.0, 60.0);
const SPACE: f32 = 4.0;

/// The size of a game of this shape that takes its share of the screen.
pub fn least_game(ui: &Ui, shape: Vec2) -> Vec2 {
    shape * (LEAST_SHARE * ui.ctx().content_rect().area() / (shape.x * shape.y)).sqrt()
}

pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    CentralPanel::default()
        .frame(side_frame(ui).inner_margin(3))
        .show(ui, |ui| card(showing, ui, out));
}

fn card(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let area = ui.max_rect();
    let shape = scene::size(showing.playback().game());
    let strip = code::Strip::of(showing, ui);
    let mut beside = asides::wanted(showing, None);
    let largest = fitted(shape, area.size() - vec2(LEAST_COLUMN + SPACE, 0.0));
    let is_wide = area.width() - largest.x >= WIDE_COLUMN;
    let mut size = match is_wide && beside.len() < 2 {
        true => largest,
        false => least_game(ui, shape).min(largest),
    };
    if strip.is_some() {
        size = fitted(
            shape,
            size.min(area.size() - vec2(0.0, code::STRIP_HEIGHT + SPACE)),
        );
    }
    let game = Rect::from_min_size(area.min, size);
    let mut band = Some(
        area.with_min_y(game.bottom() + SPACE)
            .with_max_x(game.right()),
    );
    band.take_if(|band| band.height() < LEAST_BAND);
    if let Some(strip) = strip {
        band.take()
            .inspect(|&band| strip.show(showing, ui, out, band));
    }

    let mut column = area.with_min_x(game.right() + SPACE);
    let mut controls = within(ui, column.shrink2(vec2(2.0, 0.0)), "sliders");
    switches::with_sliders(showing, &mut controls, out, column.height());
    column.min.y = controls.min_rect().bottom() + SPACE;

    // A plot can be read in a flat place, and nothing else can.
    let under = band.zip(beside.iter().position(asides::Aside::is_flat));
    let mut under = under.map(|(band, plot)| (band, beside.remove(plot)));
    if let Some((band, _)) = under
        .as_mut()
        .filter(|(band, _)| beside.is_empty() && column.top() <= band.top())
    {
        band.max.x = area.right();
    }
    let is_row = column.height() / (beside.len() as f32) < 1.5 * LEAST_ASIDE.y
        && column.width() > 2.0 * LEAST_ASIDE.x;
    let fitting = (column.size() / LEAST_ASIDE).floor();
    beside.truncate(if is_row {
        fitting.x * fitting.y.min(1.0)
    } else {
        fitting.y
    } as usize);
    let mut places = split(column, beside.len(), is_row);
    if let Some((band, plot)) = under {
        beside.insert(0, plot);
        places.insert(0, band);
    }
    scene::show_in(showing, ui, out, game);
    asides::show(showing, ui, out, &beside, places);
}
