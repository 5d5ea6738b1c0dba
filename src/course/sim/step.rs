//! One frame of the platformer, line for line as the pupil's `update()` runs it.

use enumset::EnumSet;

use super::brain::Mood;
use super::report::Stepping;
use super::{Bug, Detail, Feature, HEIGHT, Listener, Platformer, Reason, Rect, Stmt, WIDTH};
use base::input::{Key, Keys};

impl Platformer {
    // One line for each step of the frame, so that their order can be read at a glance.
    #[rustfmt::skip]
    pub fn step(&mut self, keys: Keys, observer: &mut impl Listener<Self>) {
        let features = self.world.setup.features;
        let bugs = self.world.setup.bugs;
        let quest = self.world.setup.is_quest();
        let on = |feature| features.contains(feature);
        let repair_first = bugs.contains(Bug::RepairBeforeMove);
        let mut frame = Stepping { game: self, observer, who: None };

        if quest && !frame.tick() { return; }
        if on(Feature::Walk) { frame.read_keys(keys); }
        if on(Feature::Jump) { frame.jump(keys); }
        if on(Feature::Walk) { frame.move_across(); }
        if on(Feature::Walls) { frame.walls(); }
        if on(Feature::Edges) { frame.edges(); }
        if on(Feature::Land) && repair_first { frame.land(); }
        if on(Feature::Gravity) { frame.fall(); }
        if on(Feature::Land) && !repair_first { frame.land(); }
        if on(Feature::Respawn) { frame.pit(keys); }
        if on(Feature::Patrol) {
            frame.did(Stmt::CallMonsters);
            if on(Feature::Learn) { frame.learners(keys); }
            else { frame.each(Stmt::EachMonster, frame.game.monsters.len(), Stepping::patrol); }
        }
        if on(Feature::Hurt) { frame.hurt(); }
        if quest { frame.touch_things(); }
    }
}

impl<O: Listener<Platformer>> Stepping<'_, Platformer, O> {
    fn read_keys(&mut self, keys: Keys) {
        if !self.game.has_bug(Bug::NoVxReset) {
            self.game.player.vx = 0.0;
            self.did(Stmt::ResetVx);
        }
        if self.test(Stmt::IfLeft, keys.contains(Key::A)) {
            self.game.player.vx = -self.game.tuning.move_speed;
            self.did(Stmt::GoLeft);
            self.face_player(Stmt::FaceLeft, true);
        }
        if self.test(Stmt::IfRight, keys.contains(Key::D)) {
            self.game.player.vx = self.game.tuning.move_speed;
            self.did(Stmt::GoRight);
            self.face_player(Stmt::FaceRight, false);
        }
    }

    /// The class's player has one picture until he learns to jump.
    fn face_player(&mut self, stmt: Stmt, left: bool) {
        if self.game.has(Feature::Jump) {
            self.game.player.faces_left = left;
            self.did(stmt);
        }
    }

    fn jump(&mut self, keys: Keys) {
        let may = self.game.player.on_ground || self.game.has_bug(Bug::JumpInAir);
        if self.test(Stmt::IfJump, keys.contains(Key::Space) && may) {
            self.game.player.vy = self.game.tuning.jump_speed;
            self.did(Stmt::Jump);
        }
    }

    fn move_across(&mut self) {
        let x = self.game.player.body.x() + self.game.player.vx;
        self.game
            .player
            .body
            .set_x(if self.game.has_bug(Bug::WholePixels) {
                x.trunc()
            } else {
                x
            });
        self.did(Stmt::MoveX);
    }

    fn walls(&mut self) {
        let mut next = 0;
        while let Some(tile) = self.scan_tiles(Stmt::WallScan, &mut next) {
            if self.test(Stmt::IfWallRight, self.game.player.vx > 0.0) {
                self.repair(Stmt::WallRight, tile, |body| body.set_right(tile.left));
            } else if self.test(Stmt::IfWallLeft, self.game.player.vx < 0.0) {
                self.repair(Stmt::WallLeft, tile, |body| body.left = tile.right());
            }
        }
    }

    fn edges(&mut self) {
        if self.test(Stmt::IfEdgeLeft, self.game.player.body.left < 0.0) {
            self.game.player.body.left = 0.0;
            self.did(Stmt::EdgeLeft);
        } else if self.test(Stmt::IfEdgeRight, self.game.player.body.right() > WIDTH) {
            self.game.player.body.set_right(WIDTH);
            self.did(Stmt::EdgeRight);
        }
    }

    fn fall(&mut self) {
        let tuning = self.game.tuning;
        let faster = self.game.player.vy + tuning.gravity;
        let (vy, capped) = if self.game.has_bug(Bug::GravityIsSpeed) {
            (tuning.gravity, false)
        } else if faster < tuning.max_fall {
            (faster, false)
        } else {
            (tuning.max_fall, true)
        };
        self.game.player.vy = vy;
        self.report(Stmt::AddGravity, Detail::Accelerated { capped });

        let from = self.game.player.body;
        self.game.player.body.set_y(from.y() + vy);
        let to = self.game.player.body;
        self.report(
            Stmt::MoveY,
            Detail::Fell {
                from,
                to,
                skipped: self.game.world.terrain.skipped(&from, &to),
            },
        );
    }

    fn land(&mut self) {
        if !self.game.has_bug(Bug::NoGroundReset) {
            self.game.player.on_ground = false;
            self.did(Stmt::ResetGround);
        }
        let mut next = 0;
        while let Some(tile) = self.scan_tiles(Stmt::LandScan, &mut next) {
            if self.test(Stmt::IfFalling, self.game.player.vy > 0.0) {
                self.repair(Stmt::Land, tile, |body| body.set_bottom(tile.top));
                self.game.player.on_ground = true;
                self.did(Stmt::SetGround);
            } else if self.test(Stmt::IfRising, self.game.player.vy < 0.0) {
                self.repair(Stmt::Bump, tile, |body| body.top = tile.bottom());
                if self.game.has_bug(Bug::CeilingIsGround) {
                    self.game.player.on_ground = true;
                    self.did(Stmt::CeilingGround);
                }
            }
            if !self.game.has_bug(Bug::NoVyReset) {
                self.game.player.vy = 0.0;
                self.did(Stmt::ResetVy);
            }
        }
    }

    fn pit(&mut self, keys: Keys) {
        let fell = self.game.player.body.top > HEIGHT;
        if self.game.has(Feature::Hud) && self.test(Stmt::IfPitLife, fell) {
            self.lose_life(Stmt::PitLife);
        }
        if self.test(Stmt::IfPit, fell || keys.contains(Key::R)) {
            self.respawn(Stmt::PitRespawn);
        }
    }

    #[inline(always)]
    fn patrol(&mut self, m: usize) {
        let thinks = self.game.has(Feature::Think);
        let probe_first = self.game.has_bug(Bug::ProbeBeforeMove);
        let turns_once = !self.game.has_bug(Bug::TurnPerCheck);
        let was = self.game.monsters[m].body.left;
        let mut reasons = EnumSet::empty();
        if thinks {
            self.think(m);
            self.report(Stmt::Remember, Detail::Value(was));
        }
        if probe_first {
            self.probe(m, &mut reasons);
        }
        let monster = &mut self.game.monsters[m];
        monster.body.set_x(monster.body.x() + monster.vx);
        self.did(Stmt::MonsterMove);
        if !probe_first {
            self.probe(m, &mut reasons);
        }
        self.bounce(m, &mut reasons);
        if !turns_once {
            return self.face_its_way(Stmt::MonsterFace, m);
        }
        let turn = !reasons.is_empty();
        if thinks
            && self.test(
                Stmt::IfWait,
                turn && self.game.monsters[m].mood.is_steered(),
            )
        {
            self.game.monsters[m].body.left = was;
            self.did(Stmt::Wait);
        } else if self.test(Stmt::IfTurn, turn) {
            self.reverse(Stmt::Turn, m, reasons);
            self.face_its_way(Stmt::MonsterFace, m);
        }
    }

    pub(super) fn face_its_way(&mut self, stmt: Stmt, m: usize) {
        self.game.monsters[m].faces_left = self.game.monsters[m].vx < 0.0;
        self.did(stmt);
    }

    #[inline(always)]
    fn probe(&mut self, m: usize, reasons: &mut EnumSet<Reason>) {
        let body = self.game.monsters[m].body;
        let rightward = self.game.monsters[m].vx > 0.0;
        let on_the_right = rightward != self.game.has_bug(Bug::ProbeSwapped);
        let toes = if on_the_right {
            body.right() + 1.0
        } else {
            body.left - 1.0
        };
        self.report(Stmt::Toes, Detail::Value(toes));

        let point = [toes, body.bottom() + 2.0];
        let hit = self.game.world.terrain.tile_at(point);
        self.game.monsters[m].found_floor = Some(hit.is_some());
        self.report(Stmt::Probe, Detail::Probe { point, hit });
        if hit.is_some() {
            return;
        }
        if self.game.has_bug(Bug::TurnPerCheck) {
            self.reverse(Stmt::LedgeTurn, m, Reason::Ledge.into());
        } else {
            reasons.insert(Reason::Ledge);
        }
    }

    /// A skeleton against the tiles, then against the window's edges.
    #[inline(always)]
    fn bounce(&mut self, m: usize, reasons: &mut EnumSet<Reason>) {
        let mut next = 0;
        while let Some(tile) = self.scan_tiles(Stmt::MonsterScan, &mut next) {
            if self.test(Stmt::IfSnapRight, self.game.monsters[m].vx > 0.0) {
                self.repair(Stmt::SnapRight, tile, |body| body.set_right(tile.left));
            } else {
                self.repair(Stmt::SnapLeft, tile, |body| body.left = tile.right());
            }
            self.note(Stmt::WallTurn, m, Reason::Wall, reasons);
        }
        if self.test(Stmt::IfOffLeft, self.game.monsters[m].body.left < 0.0) {
            self.game.monsters[m].body.left = 0.0;
            self.did(Stmt::OffLeft);
            self.note(Stmt::LeftTurn, m, Reason::Edge, reasons);
        } else if self.test(Stmt::IfOffRight, self.game.monsters[m].body.right() > WIDTH) {
            self.game.monsters[m].body.set_right(WIDTH);
            self.did(Stmt::OffRight);
            self.note(Stmt::RightTurn, m, Reason::Edge, reasons);
        }
    }

    /// `turn = True`.
    #[inline(always)]
    fn note(&mut self, stmt: Stmt, m: usize, reason: Reason, reasons: &mut EnumSet<Reason>) {
        if self.game.has_bug(Bug::TurnPerCheck) {
            self.reverse(stmt, m, reason.into());
        } else {
            reasons.insert(reason);
            self.did(stmt);
        }
    }

    pub(super) fn reverse(&mut self, stmt: Stmt, m: usize, reasons: EnumSet<Reason>) {
        self.game.monsters[m].vx = -self.game.monsters[m].vx;
        self.game.tally.turns = self.game.tally.turns.saturating_add(1);
        self.report(stmt, Detail::Turned(reasons));
    }

    fn hurt(&mut self) {
        if self.game.has(Feature::PowerUp)
            && !self.test(Stmt::IfNoPower, self.game.quest.power == 0)
        {
            return;
        }
        let body = self.game.player.body;
        let monsters = &self.game.monsters;
        let found = monsters
            .iter()
            .position(|monster| body.overlaps(&monster.body));
        let misses = found.unwrap_or(monsters.len());
        let hit = found.map(|m| monsters[m].body);
        self.report(Stmt::HurtScan, Detail::Scan { body, misses, hit });
        if hit.is_some() {
            self.lose_life(Stmt::HurtLife);
            self.respawn(Stmt::HurtRespawn);
            self.did(Stmt::HurtBreak);
        }
    }

    pub(super) fn respawn(&mut self, call: Stmt) {
        self.did(call);
        self.game.player.body = self
            .game
            .world
            .setup
            .player_at(self.game.world.setup.start)
            .body;
        self.did(Stmt::ToStart);
        self.game.player.vx = 0.0;
        self.did(Stmt::StopVx);
        self.game.player.vy = 0.0;
        self.did(Stmt::StopVy);
        if !self.game.has(Feature::Monsters) || self.game.has_bug(Bug::NoSendHome) {
            return;
        }
        self.each(Stmt::EachHome, self.game.monsters.len(), |frame, m| {
            frame.game.monsters[m].body = frame.game.home_body(m);
            frame.did(Stmt::SendHome);
            frame.game.monsters[m].vx = frame.game.tuning.monster_speed;
            frame.did(Stmt::HomeVx);
            frame.game.monsters[m].faces_left = false;
            frame.did(Stmt::HomeFace);
            if frame.game.has(Feature::Think) {
                frame.game.monsters[m].mood = Mood::Patrol;
                frame.did(Stmt::HomeMood);
            }
        });
    }

    /// The box of whoever the current lines are about.
    #[inline(always)]
    fn body(&mut self) -> &mut Rect {
        match self.who {
            Some(m) => &mut self.game.monsters[m].body,
            None => &mut self.game.player.body,
        }
    }

    /// `for p in platforms: if overlaps(…, p):`, from tile `next` to the next hit.
    #[inline(always)]
    fn scan_tiles(&mut self, stmt: Stmt, next: &mut usize) -> Option<Rect> {
        let body = *self.body();
        let terrain = &self.game.world.terrain;
        let found = terrain.next_overlap(&body, *next);
        let end = found.unwrap_or(terrain.tiles.len());
        let hit = found.map(|index| terrain.tiles[index]);
        self.report(
            stmt,
            Detail::Scan {
                body,
                misses: end - *next,
                hit,
            },
        );
        *next = end + 1;
        hit
    }

    #[inline(always)]
    fn repair(&mut self, stmt: Stmt, tile: Rect, push: impl FnOnce(&mut Rect)) {
        let from = *self.body();
        push(self.body());
        let to = *self.body();
        self.report(stmt, Detail::Repaired { from, to, tile });
    }
}
