//! The parts that make a small whole game: things to touch, score, lives and a second level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::random::Random;
use super::report::Frame;
use super::world::World;
use super::{Detail, Feature, Observer, Platformer, Point, Rect, Stmt};

pub const LIVES: i32 = 3;
pub const COIN_SCORE: u32 = 10;
pub const POWER_FRAMES: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum ThingKind {
    Coin,
    Star,
    Spikes,
    Flag,
    Crate,
}

impl ThingKind {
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
pub struct Thing {
    pub kind: ThingKind,
    /// Its `midbottom`.
    pub at: Point,
}

impl Thing {
    pub fn rect(&self) -> Rect {
        let (w, h) = match self.kind {
            ThingKind::Coin => (24.0, 24.0),
            ThingKind::Star => (32.0, 32.0),
            ThingKind::Spikes => (48.0, 20.0),
            ThingKind::Flag => (36.0, 60.0),
            ThingKind::Crate => (40.0, 40.0),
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
    taken: u64,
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

impl Platformer {
    /// Python's `things` list, each with its place in the level. Crates are tiles instead.
    pub fn things(&self) -> impl Iterator<Item = (usize, Thing)> {
        self.world
            .level
            .things
            .iter()
            .copied()
            .enumerate()
            .filter(|(index, thing)| {
                thing.kind != ThingKind::Crate
                    && self.has(thing.kind.feature())
                    && self.quest.taken >> index & 1 == 0
            })
    }
}

impl<O: Observer> Frame<'_, Platformer, O> {
    /// The top of `update()`. False once the game is over.
    pub(super) fn tick(&mut self) -> bool {
        if self.test(Stmt::IfOver, self.game.quest.is_over()) {
            self.did(Stmt::Over);
            return false;
        }
        self.game.quest.frame = self.game.quest.frame.wrapping_add(1);
        self.did(Stmt::Tick);
        if self.game.has(Feature::PowerUp) {
            self.game.quest.power = self.game.quest.power.saturating_sub(1);
            self.did(Stmt::PowerDown);
        }
        true
    }

    pub(super) fn lose_life(&mut self, stmt: Stmt) {
        if self.game.has(Feature::Hud) {
            self.game.quest.lives -= 1;
            self.did(stmt);
        }
    }

    #[inline(never)]
    pub(super) fn touch_things(&mut self) {
        let body = self.game.player.body;
        let misses = self
            .game
            .things()
            .take_while(|(_, thing)| !body.overlaps(&thing.rect()))
            .count();
        let found = self.game.things().nth(misses);
        self.report(
            Stmt::ThingScan,
            Detail::Scan {
                body,
                misses,
                hit: found.map(|(_, thing)| thing.rect()),
            },
        );
        let Some((index, thing)) = found else { return };
        self.did(Stmt::CallTouch);
        let is = |frame: &mut Self, stmt, kind: ThingKind| {
            frame.game.has(kind.feature()) && frame.test(stmt, thing.kind == kind)
        };
        if is(self, Stmt::IfCoin, ThingKind::Coin) {
            self.take(Stmt::TakeCoin, index);
            self.game.quest.score += COIN_SCORE;
            self.did(Stmt::Score);
        }
        if is(self, Stmt::IfStar, ThingKind::Star) {
            self.take(Stmt::TakeStar, index);
            self.game.quest.power = POWER_FRAMES;
            self.did(Stmt::PowerUp);
        }
        if is(self, Stmt::IfSpikes, ThingKind::Spikes) {
            self.lose_life(Stmt::SpikesLife);
            self.respawn(Stmt::SpikesRespawn);
        }
        if is(self, Stmt::IfFlag, ThingKind::Flag) {
            self.reach_goal();
        }
        self.did(Stmt::ThingBreak);
    }

    fn take(&mut self, stmt: Stmt, index: usize) {
        self.game.quest.taken |= 1 << index;
        self.did(stmt);
    }

    fn reach_goal(&mut self) {
        if self.game.world.setup.second.is_some()
            && self.test(Stmt::IfFirstLevel, !self.game.quest.second)
        {
            self.game.quest.second = true;
            self.did(Stmt::NextLevel);
            self.game.world = Arc::new(World::new(self.game.setup(), true));
            self.game.quest.taken = 0;
            self.game.spawn_monsters();
            self.did(Stmt::BuildLevel);
            self.respawn(Stmt::LevelRespawn);
        } else {
            self.game.quest.won = true;
            self.did(Stmt::Win);
        }
    }
}
