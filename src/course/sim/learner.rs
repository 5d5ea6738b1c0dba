//! A skeleton that senses, chooses and acts. The choice is a learnt tree's, or the teacher's keys.

use super::report::Stepping;
use super::{Detail, HEIGHT, Listener, Platformer, Point, Reason, Stmt, WIDTH};
use crate::learn::{Action, Model, Senses, Sensor};
use base::input::{Key, Keys};

/// It has no gravity, and drops at this speed once it has left its ledge.
pub const DROP_SPEED: f64 = 8.0;
/// The wall probe is this far above the feet.
pub const KNEE: f64 = 15.0;

impl Platformer {
    /// The key that turns the driven skeleton round, and the one that walks it on.
    pub fn back_and_on(&self) -> [Key; 2] {
        if self.monsters.first().is_some_and(|driven| driven.vx > 0.0) {
            [Key::Left, Key::Right]
        } else {
            [Key::Right, Key::Left]
        }
    }

    fn is_ground(&self, point: Point) -> bool {
        self.world.terrain.tile_at(point).is_some()
    }
}

impl<O: Listener<Platformer>> Stepping<'_, Platformer, O> {
    #[inline(never)]
    pub(super) fn learners(&mut self, keys: Keys) {
        let is_driven = self.game.world.setup.driven;
        let most = if is_driven { 1 } else { usize::MAX };
        let count = self.game.monsters.len().min(most);
        self.each(Stmt::EachMonster, count, |frame, m| {
            if frame.drops(m) {
                return;
            }
            let senses = frame.sense(m);
            let action = if is_driven {
                frame.obey(keys)
            } else {
                frame.ask_the_tree(senses)
            };
            frame.act(m, action, senses.has_wall());
        });
    }

    fn drops(&mut self, m: usize) -> bool {
        let body = self.game.monsters[m].body;
        let home = self.game.world.level.monsters[m].home;
        let feet = body.bottom() + 2.0;
        self.report(Stmt::Feet, Detail::Value(feet));
        let standing =
            self.game.is_ground([body.left, feet]) || self.game.is_ground([body.right(), feet]);
        self.test(Stmt::Standing, standing);
        let is_below_home = body.bottom() > home[1] + 1.0;
        if !self.test(Stmt::IfDropping, !standing || is_below_home) {
            return false;
        }
        self.game.tally.falls += u32::from(!is_below_home);
        self.game.monsters[m].body.set_y(body.y() + DROP_SPEED);
        self.did(Stmt::Drop);
        if self.test(Stmt::IfGone, self.game.monsters[m].body.top > HEIGHT) {
            self.game.monsters[m].body = super::Rect::from_midbottom(home, body.w, body.h);
            self.did(Stmt::BackHome);
        }
        self.did(Stmt::NextMonster);
        true
    }

    fn sense(&mut self, m: usize) -> Senses {
        let body = self.game.monsters[m].body;
        let player = self.game.player.body;
        let (way, toes) = if self.game.monsters[m].vx > 0.0 {
            (1.0, body.right() + 1.0)
        } else {
            (-1.0, body.left - 1.0)
        };
        self.report(Stmt::Way, Detail::Value(way));
        self.report(Stmt::Toes, Detail::Value(toes));

        let floor = [toes, body.bottom() + 2.0];
        let knee = [toes, body.bottom() - KNEE];
        let is_blocked = self.game.is_ground(knee) || toes <= 0.0 || toes >= WIDTH;
        let ahead = (player.x() - body.x()).trunc() * way + 0.0;
        let above = (body.bottom() - player.bottom()).trunc() + 0.0;
        #[rustfmt::skip]
        let readings = [
            (Stmt::SenseFloor, Sensor::FloorAhead, self.game.is_ground(floor).into(), floor),
            (Stmt::SenseWall, Sensor::WallAhead, is_blocked.into(), knee),
            (Stmt::SenseAhead, Sensor::PlayerAhead, ahead, [player.x(), body.y()]),
            (Stmt::SenseAbove, Sensor::PlayerAbove, above, player.centre()),
        ];
        Senses(readings.map(|(stmt, sensor, value, point)| {
            let sensed = Detail::Sensed {
                sensor,
                value,
                point,
            };
            self.report(stmt, sensed);
            value
        }))
    }

    fn obey(&mut self, keys: Keys) -> Action {
        let [back, _] = self.game.back_and_on();
        let action = if self.test(Stmt::ReadBack, keys.contains(back)) {
            Action::Turn
        } else if keys.contains(Key::Down) {
            Action::Wait
        } else {
            Action::Walk
        };
        self.report(Stmt::Choose, Detail::Chose(action));
        action
    }

    fn ask_the_tree(&mut self, senses: Senses) -> Action {
        let teaching = self.game.world.setup.teaching.clone();
        let model = teaching.model();
        let Some(leaf) = model.path(senses).last() else {
            self.report(Stmt::Choose, Detail::Chose(Model::UNTAUGHT));
            self.did(Stmt::Untaught);
            return Model::UNTAUGHT;
        };
        let action = model.action_at(leaf);
        self.report(Stmt::Choose, Detail::Chose(action));
        for node in model.path(senses) {
            let fork = model.tree.nodes[node].fork;
            let holds = fork.map(|fork| fork.holds(senses.get(model.sensors[fork.sensor])));
            self.report(Stmt::Decide, Detail::Reached { node, holds });
        }
        action
    }

    fn act(&mut self, m: usize, action: Action, is_blocked: bool) {
        let turns = self.test(Stmt::IfTurn, action == Action::Turn);
        if turns {
            self.reverse(Stmt::Turn, m, Reason::Choice.into());
            self.face_its_way(Stmt::MonsterFace, m);
        }
        if self.test(Stmt::IfWalk, turns || action == Action::Walk && !is_blocked) {
            let monster = &mut self.game.monsters[m];
            monster.body.set_x(monster.body.x() + monster.vx);
            self.did(Stmt::MonsterMove);
        }
    }
}

/// One skeleton's choice in one frame, read from that frame's reports.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub senses: Senses,
    /// The sensors that have been read, each with its spot.
    pub probes: Vec<(Sensor, Point)>,
    /// None until it has chosen, and while it falls.
    pub action: Option<Action>,
    /// The nodes of the tree that it has passed through.
    pub path: Vec<usize>,
}

impl Decision {
    pub fn read(&mut self, detail: Detail) {
        match detail {
            Detail::Sensed {
                sensor,
                value,
                point,
            } => {
                self.senses.0[sensor as usize] = value;
                self.probes.push((sensor, point));
            }
            Detail::Chose(action) => self.action = Some(action),
            Detail::Reached { node, .. } => self.path.push(node),
            _ => {}
        }
    }

    /// Plays one frame of the game, for what this skeleton does in it.
    pub fn in_step(game: &mut Platformer, keys: Keys, m: usize) -> Self {
        let mut decision = Self::default();
        game.step(keys, &mut |report: super::LineReport, _: &Platformer| {
            if report.who == Some(m) {
                decision.read(report.detail);
            }
        });
        decision
    }
}
