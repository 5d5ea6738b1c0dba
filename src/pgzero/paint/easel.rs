//! Following a window from frame to frame. Most of it stays as it was, and is not painted again.

use super::colour::{CLEAR, Colour};
use super::painter::{paint_stroke, paint_window, reach_of};
use super::picture::{Picture, Recipe, Stroke, fingerprint};
use super::pixels::{PixelArea, Pixels};

const TILE: i32 = 64;

#[derive(Clone, Default)]
pub struct Easel {
    /// Only the areas that are being handed over are right.
    scratch: Option<Pixels>,
    /// For each square, row by row, a fingerprint of all that was drawn there. Empty if that is not known.
    tiles: Vec<u64>,
}

impl Easel {
    /// The areas that may differ from the last picture, each with its pixels as opaque words.
    pub fn changes(&mut self, picture: &Picture) -> Vec<(PixelArea, Vec<u32>)> {
        match picture.recipe() {
            Recipe::Drawn(under, strokes) if let &Recipe::Plain(colour) = under.recipe() => {
                self.repaint(picture.size(), colour, strokes)
            }
            _ => {
                self.tiles.clear();
                let pixels = paint_window(picture);
                vec![(pixels.area(), pixels.opaque_words(pixels.area()))]
            }
        }
    }

    fn repaint(
        &mut self,
        size: [i32; 2],
        ground: Colour,
        strokes: &[Stroke],
    ) -> Vec<(PixelArea, Vec<u32>)> {
        let reaches = Vec::from_iter(strokes.iter().map(|stroke| reach_of(stroke, size)));
        let tiles = tiles_of(size, ground, strokes, &reaches);
        let areas = changed_areas(size, &self.tiles, &tiles);
        self.tiles = tiles;
        self.scratch.take_if(|pixels| pixels.size != size);
        let pixels = self
            .scratch
            .get_or_insert_with(|| Pixels::filled(size, CLEAR));
        let painted = |area: PixelArea| {
            pixels.fill(area, ground);
            for (stroke, reach) in strokes.iter().zip(&reaches) {
                if reach.shared_with(area).count() > 0 {
                    paint_stroke(stroke, pixels, area);
                }
            }
            (area, pixels.opaque_words(area))
        };
        areas.into_iter().map(painted).collect()
    }
}

fn tiles_along(length: i32) -> usize {
    ((length + TILE - 1) / TILE) as usize
}

fn tiles_of(size: [i32; 2], ground: Colour, strokes: &[Stroke], reaches: &[PixelArea]) -> Vec<u64> {
    let across = tiles_along(size[0]);
    let mut tiles = vec![fingerprint(&(size, ground)); across * tiles_along(size[1])];
    for (stroke, reach) in strokes.iter().zip(reaches).filter(|(_, it)| it.count() > 0) {
        let own = fingerprint(stroke);
        let columns = (reach.x / TILE) as usize..tiles_along(reach.columns().end);
        for row in (reach.y / TILE) as usize..tiles_along(reach.rows().end) {
            for tile in &mut tiles[row * across..][columns.clone()] {
                *tile = fingerprint(&(*tile, own));
            }
        }
    }
    tiles
}

/// Each stretch of changed squares in a row, or the whole window if most have changed.
fn changed_areas(size: [i32; 2], before: &[u64], now: &[u64]) -> Vec<PixelArea> {
    let is_changed =
        Vec::from_iter((0..now.len()).map(|tile| before.get(tile) != Some(&now[tile])));
    if 2 * is_changed.iter().filter(|&&it| it).count() >= now.len() {
        return vec![PixelArea::new([0, 0], size)];
    }
    let mut areas = Vec::new();
    for (y, row) in (0..)
        .step_by(TILE as usize)
        .zip(is_changed.chunks(tiles_along(size[0])))
    {
        let mut x = 0;
        for stretch in row.chunk_by(bool::eq) {
            let width = stretch.len() as i32 * TILE;
            areas.extend(stretch[0].then(|| PixelArea::new([x, y], [width, TILE]).within(size)));
            x += width;
        }
    }
    areas
}
