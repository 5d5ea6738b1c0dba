//! Gaps in the ground, and whether a jump gets over one.

use super::MOVEMENT;
use crate::sim::{
    Feature, HEIGHT, Key, Level, Platformer, Player, Row, Setup, TILE_W, Tuning, WIDTH,
};

const MOST_FRAMES: usize = 3600;

/// The left and right of each gap between the lowest platforms that he fits into.
pub fn gaps(setup: &Setup) -> Vec<[f64; 2]> {
    let level = &setup.level;
    let [width, height] = setup.player;
    let visible = || {
        level
            .rows
            .iter()
            .map(Row::rect)
            .filter(|r| r.top < HEIGHT && r.left < WIDTH && r.right() > 0.0)
    };
    let lowest = visible().map(|rect| rect.top).fold(f64::MIN, f64::max);
    // Ground need not be level: anything too low to walk under counts.
    let mut ground: Vec<_> = visible()
        .filter(|rect| lowest - rect.bottom() < height)
        .collect();
    ground.sort_by(|a, b| a.left.total_cmp(&b.left));
    let mut gaps = Vec::new();
    let mut reached = f64::INFINITY;
    for rect in ground {
        if rect.left - reached >= width {
            gaps.push([reached, rect.left]);
        }
        reached = if reached.is_finite() {
            reached.max(rect.right())
        } else {
            rect.right()
        };
    }
    gaps
}

/// Open ground with one gap in it.
pub struct PitRig {
    game: Platformer,
    width: f64,
}

impl PitRig {
    pub fn new(width: f64, player: [f64; 2]) -> Self {
        let rows = vec![
            Row {
                x: -TILE_W,
                y: 0.0,
                tiles: 1,
            },
            Row {
                x: width,
                y: 0.0,
                tiles: 20,
            },
        ];
        let features = MOVEMENT - Feature::Edges - Feature::Respawn;
        let setup = Setup {
            features,
            player,
            level: Level {
                rows,
                ..Level::default()
            },
            ..Setup::default()
        };
        Self {
            game: Platformer::new(&setup),
            width,
        }
    }

    /// The rig for a level's first gap.
    pub fn of(setup: &Setup) -> Option<Self> {
        gaps(setup)
            .first()
            .map(|[left, right]| Self::new(right - left, setup.player))
    }

    /// Whether a jump from the last pixel of the near side lands on the far side.
    pub fn clears(&mut self, tuning: Tuning) -> bool {
        let game = &mut self.game;
        game.tuning = tuning;
        let [width, height] = game.world.setup.player;
        game.player = Player {
            on_ground: true,
            ..game
                .world
                .setup
                .player_at([width / 2.0 - 1.0, -height / 2.0])
        };
        let forward = if tuning.move_speed < 0.0 {
            Key::A
        } else {
            Key::D
        };
        let mut keys = forward | Key::Space;
        for _ in 0..MOST_FRAMES {
            game.step(keys, &mut ());
            let across = game.player.body.right() > self.width;
            if game.player.on_ground || game.player.body.top > 0.0 {
                return game.player.on_ground && across;
            }
            keys = if across {
                Default::default()
            } else {
                forward.into()
            };
        }
        false
    }
}
