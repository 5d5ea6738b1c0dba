//! Enemies that decide: five behaviours and the Patrol / Chase / Return machine.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::report::Frame;
use super::{Detail, Observer, Platformer, Stmt, Tuning};

/// A wanderer picks a new heading this often.
pub const WANDER_FRAMES: u32 = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Brain {
    #[default]
    Patrol,
    Chase,
    Flee,
    Wander,
    Guard,
    Machine,
}

/// What a skeleton or a ghost is doing now: its `state` in the Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Mood {
    Patrol,
    Chase,
    Return,
    Flee,
    Wander,
    Scatter,
    Frightened,
}

impl Mood {
    /// A steered skeleton would turn straight back, so at an edge it waits instead.
    pub fn is_steered(self) -> bool {
        matches!(self, Self::Chase | Self::Return | Self::Flee)
    }
}

/// The machine's transition function, for the game and the class exercise alike.
pub fn next_mood(mood: Mood, distance: f64, at_post: bool, tuning: &Tuning) -> Mood {
    match mood {
        Mood::Patrol if distance < tuning.chase_at => Mood::Chase,
        Mood::Chase if distance > tuning.give_up_at => Mood::Return,
        Mood::Return if at_post => Mood::Patrol,
        same => same,
    }
}

impl Platformer {
    /// Centre to centre. Not `hypot`, whose last bit differs between Rust and Python.
    pub fn distance_to(&self, m: usize) -> f64 {
        let (player, monster) = (&self.player.body, &self.monsters[m].body);
        let (dx, dy) = (player.x() - monster.x(), player.y() - monster.y());
        (dx * dx + dy * dy).sqrt()
    }

    fn towards(&self, m: usize, x: f64) -> f64 {
        let (gap, speed) = (x - self.monsters[m].body.x(), self.tuning.monster_speed);
        match gap {
            _ if gap.abs() <= speed => 0.0,
            _ if gap > 0.0 => speed,
            _ => -speed,
        }
    }
}

impl<O: Observer> Frame<'_, Platformer, O> {
    #[inline(never)]
    pub(super) fn think(&mut self, m: usize) {
        self.did(Stmt::CallThink);
        self.decide(m);
        self.steer(m);
    }

    fn decide(&mut self, m: usize) {
        let (spawn, tuning) = (self.game.world.level.monsters[m], self.game.tuning);
        let mood = self.game.monsters[m].mood;
        let distance = self.game.distance_to(m);
        self.report(Stmt::Distance, Detail::Value(distance));
        let at_post =
            (self.game.monsters[m].body.x() - spawn.home[0]).abs() <= tuning.monster_speed;
        self.test(Stmt::AtPost, at_post);

        if self.test(Stmt::IfMachine, spawn.brain == Brain::Machine) {
            let next = next_mood(mood, distance, at_post, &tuning);
            let arrows = [
                (Stmt::IfSpotted, Stmt::ToChase, Mood::Chase),
                (Stmt::IfLost, Stmt::ToReturn, Mood::Return),
                (Stmt::IfBack, Stmt::ToPatrol, Mood::Patrol),
            ];
            for (test, change, to) in arrows {
                if self.test(test, next != mood && next == to) {
                    self.set_mood(change, m, to);
                    break;
                }
            }
        } else if self.test(Stmt::IfGuard, spawn.brain == Brain::Guard) {
            let limit = if mood == Mood::Chase {
                tuning.give_up_at
            } else {
                tuning.chase_at
            };
            self.report(Stmt::GuardLimit, Detail::Value(limit));
            self.set_mood(
                Stmt::Guard,
                m,
                if distance < limit {
                    Mood::Chase
                } else {
                    Mood::Return
                },
            );
        } else if self.test(Stmt::IfTimid, spawn.brain == Brain::Flee) {
            self.set_mood(
                Stmt::Timid,
                m,
                if self.game.quest.power > 0 {
                    Mood::Flee
                } else {
                    Mood::Patrol
                },
            );
        } else {
            let only = match spawn.brain {
                Brain::Chase => Mood::Chase,
                Brain::Wander => Mood::Wander,
                _ => Mood::Patrol,
            };
            self.set_mood(Stmt::KeepBrain, m, only);
        }
    }

    fn set_mood(&mut self, stmt: Stmt, m: usize, to: Mood) {
        let from = std::mem::replace(&mut self.game.monsters[m].mood, to);
        self.report(stmt, Detail::Mood { from, to });
    }

    fn steer(&mut self, m: usize) {
        let (mood, speed) = (self.game.monsters[m].mood, self.game.tuning.monster_speed);
        let player_x = self.game.player.body.x();
        let new_heading = self.game.quest.frame % WANDER_FRAMES == 1;
        let (stmt, vx) = if self.test(Stmt::IfChase, mood == Mood::Chase) {
            (Stmt::Chase, self.game.towards(m, player_x))
        } else if self.test(Stmt::IfFlee, mood == Mood::Flee) {
            (
                Stmt::Flee,
                if player_x < self.game.monsters[m].body.x() {
                    speed
                } else {
                    -speed
                },
            )
        } else if self.test(Stmt::IfReturn, mood == Mood::Return) {
            (
                Stmt::Return,
                self.game
                    .towards(m, self.game.world.level.monsters[m].home[0]),
            )
        } else if self.test(Stmt::IfWander, mood == Mood::Wander && new_heading) {
            (
                Stmt::Wander,
                if self.game.quest.random.below(2) == 0 {
                    speed
                } else {
                    -speed
                },
            )
        } else if self.test(Stmt::IfStill, self.game.monsters[m].vx == 0.0) {
            (Stmt::SetOff, speed)
        } else {
            return;
        };
        self.game.monsters[m].vx = vx;
        self.did(stmt);
    }
}
