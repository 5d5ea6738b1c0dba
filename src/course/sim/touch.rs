//! The steps of the small whole game: the clock, lives, and touching things.

use std::sync::Arc;

use super::quest::{COIN_SCORE, POWER_FRAMES};
use super::report::Stepping;
use super::world::World;
use super::{Detail, Feature, Listener, Platformer, Prop, PropKind, Stmt};

impl Platformer {
    /// Python's `things` list, each with its place in the level. Crates are tiles instead.
    pub fn things(&self) -> impl Iterator<Item = (usize, Prop)> {
        self.world
            .level
            .things
            .iter()
            .copied()
            .enumerate()
            .filter(|(index, thing)| {
                thing.kind != PropKind::Crate
                    && self.has(thing.kind.feature())
                    && self.quest.taken >> index & 1 == 0
            })
    }
}

impl<O: Listener<Platformer>> Stepping<'_, Platformer, O> {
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
        let is = |frame: &mut Self, stmt, kind: PropKind| {
            frame.game.has(kind.feature()) && frame.test(stmt, thing.kind == kind)
        };
        if is(self, Stmt::IfCoin, PropKind::Coin) {
            self.take(Stmt::TakeCoin, index);
            self.game.quest.score += COIN_SCORE;
            self.did(Stmt::Score);
        }
        if is(self, Stmt::IfStar, PropKind::Star) {
            self.take(Stmt::TakeStar, index);
            self.game.quest.power = POWER_FRAMES;
            self.did(Stmt::PowerUp);
        }
        if is(self, Stmt::IfSpikes, PropKind::Spikes) {
            self.lose_life(Stmt::SpikesLife);
            self.respawn(Stmt::SpikesRespawn);
        }
        if is(self, Stmt::IfFlag, PropKind::Flag) {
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
