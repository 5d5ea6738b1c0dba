//! A level's tiles, laid out once so that a step can find them quickly.

use std::ops::Range;

use super::{Bug, Feature, HEIGHT, Level, MONSTER_H, Point, PropKind, Rect, Setup, TILE_H, TILE_W};

const BAND_HEIGHT: f64 = 16.0;
const BANDS: usize = (HEIGHT / BAND_HEIGHT) as usize + 1;

/// A run of tiles in one row. A body that misses its edges misses every tile in it.
#[derive(Clone, Debug, PartialEq)]
struct TileStrip {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
    tiles: Range<usize>,
}

impl TileStrip {
    /// Leaves out most of those that end before `x`.
    #[inline(always)]
    fn tiles_from(&self, x: f64) -> Range<usize> {
        // The spare pixel is more than any rounding.
        let passed = ((x - self.left - 1.0) * (1.0 / TILE_W)) as i32;
        (self.tiles.start + passed.max(0) as usize).min(self.tiles.end - 1)..self.tiles.end
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// In the order that Python's `platforms` list has them.
    pub tiles: Vec<Rect>,
    /// Crates come after the platforms, from this index on.
    pub first_crate: usize,
    /// For each band of heights, the strips that a body whose top is in that band might touch.
    bands: [Vec<TileStrip>; BANDS],
    /// No body that asks about tiles is taller than this.
    tallest: f64,
}

fn band(y: f64) -> usize {
    ((y / BAND_HEIGHT) as i32).clamp(0, BANDS as i32 - 1) as usize
}

impl Terrain {
    pub fn new(level: &Level, setup: &Setup) -> Self {
        let tallest = setup.player[1].max(MONSTER_H) + 1.0;
        let mut terrain = Self {
            tiles: Vec::new(),
            first_crate: 0,
            bands: std::array::from_fn(|_| Vec::new()),
            tallest,
        };
        if !setup.has(Feature::Platforms) {
            return terrain;
        }
        let place = if setup.has_bug(Bug::TileByPos) {
            Rect::from_centre
        } else {
            Rect::from_topleft
        };
        for row in &level.rows {
            let first = if setup.has_bug(Bug::AppendOutsideLoop) {
                row.tiles.saturating_sub(1)
            } else {
                0
            };
            terrain.add(
                (first..row.tiles)
                    .map(|i| place([row.x + i as f64 * TILE_W, row.y], TILE_W, TILE_H)),
            );
        }
        terrain.first_crate = terrain.tiles.len();
        if setup.has(Feature::Obstacles) {
            for thing in level
                .things
                .iter()
                .filter(|thing| thing.kind == PropKind::Crate)
            {
                terrain.add([thing.rect()].into_iter());
            }
        }
        terrain
    }

    fn add(&mut self, tiles: impl Iterator<Item = Rect>) {
        let start = self.tiles.len();
        self.tiles.extend(tiles);
        let (Some(first), Some(last)) = (self.tiles.get(start), self.tiles.last()) else {
            return;
        };
        let strip = TileStrip {
            left: first.left,
            top: first.top,
            right: last.right(),
            bottom: last.bottom(),
            tiles: start..self.tiles.len(),
        };
        for strips in &mut self.bands[band(strip.top - self.tallest)..=band(strip.bottom)] {
            strips.push(strip.clone());
        }
    }

    /// The first tile from index `from` on that `body` overlaps.
    #[inline(always)]
    pub fn next_overlap(&self, body: &Rect, from: usize) -> Option<usize> {
        let right = body.right();
        let bottom = body.bottom();
        self.bands[band(body.top)]
            .iter()
            .filter(|s| {
                s.top < bottom && body.left < s.right && s.left < right && body.top < s.bottom
            })
            .find_map(|s| {
                s.tiles_from(body.left)
                    .find(|&i| i >= from && body.overlaps(&self.tiles[i]))
            })
    }

    /// The first tile that the point is in.
    #[inline(always)]
    pub fn tile_at(&self, [x, y]: Point) -> Option<Rect> {
        self.bands[band(y)]
            .iter()
            .filter(|s| s.left <= x && x < s.right && s.top <= y && y < s.bottom)
            .find_map(|s| {
                self.tiles[s.tiles_from(x)]
                    .iter()
                    .find(|tile| tile.contains([x, y]))
                    .copied()
            })
    }

    /// The tile that a fall from one box to the other passed without ever touching.
    #[inline(always)]
    pub fn skipped(&self, from: &Rect, to: &Rect) -> Option<Rect> {
        if to.top <= from.bottom() {
            return None;
        }
        let beneath = |tile: &&Rect| to.left < tile.right() && tile.left < to.right();
        self.tiles
            .iter()
            .filter(beneath)
            .find(|tile| from.bottom() <= tile.top && tile.bottom() <= to.top)
            .copied()
    }
}

/// The part of a platformer that a step only reads.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub setup: Setup,
    pub level: Level,
    pub terrain: Terrain,
}

impl World {
    pub fn new(setup: Setup, second: bool) -> Self {
        let level = setup
            .second
            .as_ref()
            .filter(|_| second)
            .unwrap_or(&setup.level)
            .clone();
        Self {
            terrain: Terrain::new(&level, &setup),
            level,
            setup,
        }
    }
}
