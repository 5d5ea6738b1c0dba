//! The parts that make a small whole game: things to touch, score, lives and a second level.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::random::Random;
use super::{Feature, Point, Rect};

pub const LIVES: i32 = 3;
pub const COIN_SCORE: u32 = 10;
pub const POWER_FRAMES: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum PropKind {
    Coin,
    Star,
    Spikes,
    Flag,
    Crate,
}

impl PropKind {
    pub fn feature(self) -> Feature {
        match self {
            Self::Coin => Feature::Coins,
            Self::Star => Feature::PowerUp,
            Self::Spikes => Feature::Hazards,
            Self::Flag => Feature::Goal,
            Self::Crate => Feature::Obstacles,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub kind: PropKind,
    /// Its `midbottom`.
    pub at: Point,
}

impl Prop {
    pub fn rect(&self) -> Rect {
        let (w, h) = match self.kind {
            PropKind::Coin => (24.0, 24.0),
            PropKind::Star => (32.0, 32.0),
            PropKind::Spikes => (48.0, 20.0),
            PropKind::Flag => (36.0, 60.0),
            PropKind::Crate => (40.0, 40.0),
        };
        Rect::from_midbottom(self.at, w, h)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quest {
    pub frame: u32,
    pub score: u32,
    pub lives: i32,
    /// Frames of safety left.
    pub power: u32,
    pub second: bool,
    pub won: bool,
    pub(super) random: Random,
    /// One bit for each of the level's things.
    pub(super) taken: u64,
}

impl Default for Quest {
    fn default() -> Self {
        let random = Random::default();
        Self {
            frame: 0,
            score: 0,
            lives: LIVES,
            power: 0,
            second: false,
            won: false,
            random,
            taken: 0,
        }
    }
}

impl Quest {
    pub fn is_over(&self) -> bool {
        self.lives <= 0 || self.won
    }
}
