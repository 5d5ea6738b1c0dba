//! The games themselves. Nothing here knows of a screen, a file or a clock.

mod actors;
pub mod astar;
pub mod brain;
pub mod dungeon;
mod edit;
mod ghosts;
pub mod grid;
mod learner;
mod platformer;
mod quest;
mod random;
mod rect;
mod report;
mod series;
mod setup;
mod step;
mod switches;
#[cfg(test)]
pub mod tests;
mod think;
mod touch;
mod tuning;
mod world;

use base::input::Key;

pub use actors::Player;
pub use edit::Edit;
pub use learner::Decision;
pub use platformer::Platformer;
pub use quest::{Prop, PropKind};
pub use random::Random;
pub use rect::{Point, Rect};
pub use report::{Detail, LineReport, Listener, Reason, Stmt};
pub use series::Series;
pub use setup::{Level, Row, Setup, Spawn, limits};
pub use switches::{Bug, Bugs, Feature, Features};
pub use think::next_mood;
pub use tuning::{Knob, Tuning};

/// The keys that the course's games read, in the order in which messages name them.
pub const KEYS: [Key; 6] = [Key::W, Key::A, Key::S, Key::D, Key::Space, Key::R];
pub const WIDTH: f64 = 800.0;
pub const HEIGHT: f64 = 600.0;
pub const FRAMES_PER_SECOND: usize = 60;
pub const TILE_W: f64 = 60.0;
pub const TILE_H: f64 = 30.0;
pub const PLAYER_W: f64 = 32.0;
pub const PLAYER_H: f64 = 48.0;
pub const MONSTER_W: f64 = 52.0;
pub const MONSTER_H: f64 = 61.0;
/// The empty strip under the boots in the `padded-sprite` picture.
pub const SPRITE_PADDING: f64 = 10.0;
pub const SKY: [u8; 3] = [92, 148, 200];

/// The numbers of the small whole game and of the ghosts, which the Python quotes too.
pub mod rules {
    pub use super::ghosts::{AHEAD, mode_length};
    pub use super::learner::{DROP_SPEED, KNEE};
    pub use super::quest::{COIN_SCORE, LIVES, POWER_FRAMES};
    pub use super::random::{INCREMENT, MODULUS, MULTIPLIER, SEED};
}
