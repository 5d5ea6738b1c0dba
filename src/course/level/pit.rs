//! Gaps in the ground, and whether he gets over one.

use super::field::{Field, MOVEMENT};
use super::reach::{Reach, ReachSearch};
use crate::sim::{Feature, Level, Platformer, Player, Point, Rect, Row, Setup, TILE_W, Tuning};
use base::input::{Key, Keys};

const MOST_FRAMES: usize = 3600;

/// A gap that he fits into, between two platforms of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pit {
    pub left: f64,
    pub right: f64,
    /// The platform on the side where he starts, and the one across from it.
    pub near: usize,
    pub far: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing {
    Made,
    Impossible,
    /// Something else keeps him from its near side.
    NeverThere,
}

/// `start` is the x from which he sets out.
pub fn pits(field: &Field, start: f64) -> Vec<Pit> {
    let mut rest: Vec<_> = field
        .rects()
        .enumerate()
        .filter(|(_, rect)| !field.is_off_window(rect))
        .collect();
    rest.sort_by(|(_, a), (_, b)| b.top.total_cmp(&a.top));
    let lowest = rest.first().map_or(0.0, |(_, rect)| rect.top);
    // Ground need not be level: anything too low to walk under counts.
    let is_low = |(_, rect): &mut (usize, Rect)| lowest - rect.bottom() < field.player.h;
    let mut ground: Vec<_> = rest.extract_if(.., is_low).collect();
    let mut found = gaps_in(&mut ground, field.player.w, start);
    // Until there is a pit, so does a higher platform that carries the ground further out.
    for (index, rect) in rest {
        let carries_on = ground.iter().all(|(_, low)| rect.left < low.left)
            || ground.iter().all(|(_, low)| rect.right() > low.right());
        if found.is_empty() && carries_on {
            ground.push((index, rect));
            found = gaps_in(&mut ground, field.player.w, start);
        }
    }
    found
}

fn gaps_in(ground: &mut [(usize, Rect)], narrowest: f64, start: f64) -> Vec<Pit> {
    ground.sort_by(|(_, a), (_, b)| a.left.total_cmp(&b.left));
    let mut pits = Vec::new();
    let mut reached: Option<(usize, f64)> = None;
    for &(index, rect) in &*ground {
        if let Some((bank, left)) = reached.filter(|(_, left)| rect.left - left >= narrowest) {
            let starts_left = start < f64::midpoint(left, rect.left);
            let (near, far) = if starts_left {
                (bank, index)
            } else {
                (index, bank)
            };
            pits.push(Pit {
                left,
                right: rect.left,
                near,
                far,
            });
        }
        if reached.is_none_or(|(_, right)| rect.right() > right) {
            reached = Some((index, rect.right()));
        }
    }
    pits
}

impl Pit {
    /// How much higher the far side is.
    pub fn rise(&self, field: &Field) -> f64 {
        field.platforms[self.near].rect.top - field.platforms[self.far].rect.top
    }

    /// What the search for routes makes of it. None while that is not known.
    pub(super) fn crossing(&self, field: &Field, search: &ReachSearch) -> Option<Crossing> {
        let platforms = || field.rects().zip(&search.rows);
        let reached = || platforms().filter(|(_, reach)| matches!(reach, Reach::Route(_)));
        let is_beyond = |rect: &Rect| match field.platforms[self.far].rect.left == self.right {
            true => rect.left >= self.right,
            false => rect.right() <= self.left,
        };
        if reached().any(|(rect, _)| is_beyond(&rect)) {
            return Some(Crossing::Made);
        }
        let near = field.platforms[self.near].rect;
        let is_on_the_bank = |rect: &Rect| rect.left < near.right() && near.left < rect.right();
        let mut beyond = platforms().filter(|(rect, _)| is_beyond(rect));
        let is_open = beyond.any(|(_, reach)| matches!(reach, Reach::Searching | Reach::NotSure));
        (!is_open).then(|| match reached().any(|(rect, _)| is_on_the_bank(&rect)) {
            true => Crossing::Impossible,
            false => Crossing::NeverThere,
        })
    }
}

/// Open ground with one gap in it.
pub struct PitRig {
    game: Platformer,
    width: f64,
    rise: f64,
}

impl PitRig {
    pub fn new(width: f64, rise: f64, player: Point) -> Self {
        let near = Row {
            x: -TILE_W,
            y: 0.0,
            tiles: 1,
        };
        let far = Row {
            x: width,
            y: -rise,
            tiles: 20,
        };
        let setup = Setup {
            features: MOVEMENT - Feature::Edges - Feature::Respawn,
            player,
            level: Level {
                rows: vec![near, far],
                ..Level::default()
            },
            ..Setup::default()
        };
        Self {
            game: Platformer::new(&setup),
            width,
            rise,
        }
    }

    /// The rig for a level's first pit.
    pub fn of(setup: &Setup) -> Option<Self> {
        let field = Field::of(setup);
        let pit = *pits(&field, setup.start[0]).first()?;
        Some(Self::new(
            pit.right - pit.left,
            pit.rise(&field),
            setup.player,
        ))
    }

    /// Whether a jump from the last pixel of the near side lands on the far side.
    pub fn clears(&mut self, tuning: Tuning) -> bool {
        let game = &mut self.game;
        game.tuning = tuning;
        let [width, height] = game.world.setup.player;
        // He keeps out from under a high far side until his feet are above it.
        let left = (self.width - width).min(-1.0);
        game.player = Player {
            on_ground: true,
            ..game
                .world
                .setup
                .player_at([left + width / 2.0, -height / 2.0])
        };
        let forward = if tuning.move_speed < 0.0 {
            Key::A
        } else {
            Key::D
        };
        for frame in 0..MOST_FRAMES {
            let body = game.player.body;
            let is_next_to_it = body.right() + tuning.move_speed.abs() > self.width;
            let waits = is_next_to_it && body.bottom() > -self.rise || body.right() > self.width;
            let mut keys = if waits { Keys::new() } else { forward.into() };
            if frame == 0 {
                keys |= Key::Space;
            }
            game.step(keys, &mut ());
            let body = game.player.body;
            if game.player.on_ground || body.top > (-self.rise).max(0.0) {
                return game.player.on_ground && body.right() > self.width;
            }
        }
        false
    }
}
