//! How a skeleton with a brain decides and steers.

use super::brain::{Brain, Mood, WANDER_FRAMES};
use super::report::Stepping;
use super::{Detail, Listener, Platformer, Stmt, Tuning};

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
        let player = &self.player.body;
        let monster = &self.monsters[m].body;
        let dx = player.x() - monster.x();
        let dy = player.y() - monster.y();
        (dx * dx + dy * dy).sqrt()
    }

    fn towards(&self, m: usize, x: f64) -> f64 {
        let gap = x - self.monsters[m].body.x();
        let speed = self.tuning.monster_speed;
        match gap {
            _ if gap.abs() <= speed => 0.0,
            _ if gap > 0.0 => speed,
            _ => -speed,
        }
    }
}

impl<O: Listener<Platformer>> Stepping<'_, Platformer, O> {
    #[inline(never)]
    pub(super) fn think(&mut self, m: usize) {
        self.did(Stmt::CallThink);
        self.decide(m);
        self.steer(m);
        if self.test(Stmt::IfMoving, self.game.monsters[m].vx != 0.0) {
            self.face_its_way(Stmt::SteerFace, m);
        }
    }

    fn decide(&mut self, m: usize) {
        let spawn = self.game.world.level.monsters[m];
        let tuning = self.game.tuning;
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
        let mood = self.game.monsters[m].mood;
        let speed = self.game.tuning.monster_speed;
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
