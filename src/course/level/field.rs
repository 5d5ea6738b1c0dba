//! A level as boxes, in a window of any size, and the core set up to play it.

use super::budget::step_cost;
use crate::sim::{
    Bugs, Feature, Features, HEIGHT, Level, MONSTER_H, MONSTER_W, Platformer, Player, Point, Rect,
    Row, Setup, TILE_H, TILE_W, Tuning, WIDTH,
};
use base::input::Keys;
use base::numbers::tidy;

/// The features of stage 10, with which a level is judged.
pub const MOVEMENT: Features = enumset::enum_set!(
    Feature::Walk
        | Feature::Gravity
        | Feature::Platforms
        | Feature::Land
        | Feature::Jump
        | Feature::Walls
        | Feature::Edges
        | Feature::Respawn
);

/// The same level and tuning, with just these features and no bugs.
pub fn with_only(setup: &Setup, features: Features) -> Setup {
    Setup {
        features,
        bugs: Bugs::empty(),
        ..setup.clone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub rect: Rect,
    pub tiles: usize,
}

impl Platform {
    /// As it is written in `LEVEL`.
    pub fn name(&self) -> String {
        format!(
            "({}, {}, {})",
            tidy(self.rect.left),
            tidy(self.rect.top),
            self.tiles
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub window: Point,
    pub platforms: Vec<Platform>,
    /// The player and the skeletons, where they start.
    pub player: Rect,
    pub monsters: Vec<Rect>,
    pub tuning: Tuning,
    /// Whether the side of a platform stops him.
    pub walls: bool,
}

impl Field {
    pub fn of(setup: &Setup) -> Self {
        let rows = setup.level.rows.iter();
        let homes = setup.level.monsters.iter().map(|monster| monster.home);
        Self {
            window: [WIDTH, HEIGHT],
            platforms: rows
                .map(|row| Platform {
                    rect: row.rect(),
                    tiles: row.tiles,
                })
                .collect(),
            player: setup.player_at(setup.start).body,
            monsters: homes
                .map(|home| Rect::from_midbottom(home, MONSTER_W, MONSTER_H))
                .collect(),
            tuning: setup.tuning,
            walls: true,
        }
    }

    pub fn rects(&self) -> impl Iterator<Item = Rect> + Clone {
        self.platforms.iter().map(|platform| platform.rect)
    }

    /// Whether he has room to stand anywhere on it. One that others cover is a part of a wall.
    pub fn is_ledge(&self, rect: &Rect) -> bool {
        let Rect { w, h, .. } = self.player;
        let is_in_the_way = |other: &Rect| other.top < rect.top && other.bottom() > rect.top - h;
        let mut covers: Vec<_> = self.rects().filter(is_in_the_way).collect();
        covers.sort_by(|a, b| a.left.total_cmp(&b.left));
        // The least that his left side can be, with his toes on it.
        let mut free = rect.left - w + 1e-6;
        for cover in covers {
            if cover.left - w < free {
                free = free.max(cover.right());
            }
        }
        free < rect.right()
    }

    pub fn is_off_window(&self, rect: &Rect) -> bool {
        let [width, height] = self.window;
        rect.left >= width || rect.right() <= 0.0 || rect.top >= height || rect.bottom() <= 0.0
    }
}

/// The player alone on a field.
///
/// The core knows one tile and one window. Another platform is covered with overlapping tiles, after
/// doubling every length until a tile fits into it, which floats do exactly.
pub struct FieldTrial {
    game: Platformer,
    zoom: f64,
    window: Point,
    pub step_cost: usize,
}

const MOST_ZOOM: f64 = 16.0;

fn zoomed(rect: Rect, zoom: f64) -> Rect {
    Rect::from_topleft(
        [rect.left * zoom, rect.top * zoom],
        rect.w * zoom,
        rect.h * zoom,
    )
}

/// Rows of tiles that together cover just this box.
fn covering(rect: Rect) -> Vec<Row> {
    let tiles = (rect.w / TILE_W + 1e-9).floor().max(1.0) as usize;
    let layers = (rect.h / TILE_H - 1e-9).ceil().max(1.0) as usize;
    let mut rows = Vec::new();
    for layer in 0..layers {
        let y = rect.top + (layer as f64 * TILE_H).min(rect.h - TILE_H).max(0.0);
        rows.push(Row {
            x: rect.left,
            y,
            tiles,
        });
        if rect.w - tiles as f64 * TILE_W > 1e-6 {
            rows.push(Row {
                x: rect.right() - TILE_W,
                y,
                tiles: 1,
            });
        }
    }
    rows
}

impl FieldTrial {
    pub fn new(field: &Field) -> Self {
        let mut zoom = 1.0;
        while zoom < MOST_ZOOM
            && field
                .rects()
                .any(|rect| rect.w * zoom < TILE_W || rect.h * zoom < TILE_H)
        {
            zoom *= 2.0;
        }
        let window = field.window.map(|side| side * zoom);
        let mut features = MOVEMENT - Feature::Respawn;
        if window[0] != WIDTH {
            features -= Feature::Edges;
        }
        if !field.walls {
            features -= Feature::Walls;
        }
        let mut tuning = field.tuning;
        for speed in [
            &mut tuning.gravity,
            &mut tuning.move_speed,
            &mut tuning.max_fall,
            &mut tuning.jump_speed,
        ] {
            *speed *= zoom;
        }
        let rows = field.rects().flat_map(|rect| covering(zoomed(rect, zoom)));
        let body = zoomed(field.player, zoom);
        let setup = Setup {
            features,
            tuning,
            player: [body.w, body.h],
            level: Level {
                rows: rows.collect(),
                ..Level::default()
            },
            ..Setup::default()
        };
        let mut game = Platformer::new(&setup);
        game.player.body = body;
        Self {
            game,
            zoom,
            window,
            step_cost: step_cost(&setup.level),
        }
    }

    pub fn player(&self) -> Player {
        let player = self.game.player;
        Player {
            body: zoomed(player.body, 1.0 / self.zoom),
            vy: player.vy / self.zoom,
            ..player
        }
    }

    pub fn set_player(&mut self, player: Player) {
        self.game.player = Player {
            body: zoomed(player.body, self.zoom),
            vy: player.vy * self.zoom,
            ..player
        };
    }

    /// False once he has fallen out of the window.
    pub fn step(&mut self, keys: Keys) -> bool {
        self.game.step(keys, &mut ());
        let [width, height] = self.window;
        let body = &mut self.game.player.body;
        if width != WIDTH {
            body.left = body.left.min(width - body.w).max(0.0);
        }
        body.top <= height
    }
}

pub fn stands_on(body: &Rect, top: &Rect) -> bool {
    (body.bottom() - top.top).abs() < 1e-6 && body.left < top.right() && top.left < body.right()
}
