//! The platformer's Python. Its order of lines is the order of `sim::step`.

use strum::IntoEnumIterator;

use super::listing::{Phase, Writer};
use super::patrol::GROUND_AT;
use crate::art::Sprite;
use crate::sim::{Bug, Feature, HEIGHT, Knob, Level, Point, SKY, Stmt, TILE_H, TILE_W, WIDTH};
use crate::words::exact;

const OVERLAPS: &str = "def overlaps(a, b):
    return (a.left < b.right and a.right > b.left
            and a.top < b.bottom and a.bottom > b.top)";

pub(super) fn point([x, y]: Point) -> String {
    format!("({}, {})", exact(x), exact(y))
}

pub(super) fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\n    {item},")).collect();
    format!(
        "{name} = [{items}{}]",
        if items.is_empty() { "" } else { "\n" }
    )
}

pub(super) fn rows_text(name: &str, level: &Level) -> String {
    list(
        name,
        level
            .rows
            .iter()
            .map(|row| format!("({}, {}, {})", exact(row.x), exact(row.y), row.tiles)),
    )
}

pub(super) fn homes_text(name: &str, level: &Level) -> String {
    list(
        name,
        level.monsters.iter().map(|monster| point(monster.home)),
    )
}

/// A level as a pupil pastes it at the top of the file.
pub fn level_text(level: &Level, start: Point) -> String {
    format!(
        "{}\n{}\nSTART_POS = {}\n",
        rows_text("LEVEL", level),
        homes_text("MONSTERS", level),
        point(start)
    )
}

impl Writer<'_> {
    fn has_any(&self, features: &[Feature]) -> bool {
        features.iter().any(|&feature| self.has(feature))
    }

    pub(super) fn platformer(&mut self) {
        use Feature::*;
        self.constants();
        self.make_player();
        if self.setup.is_quest() {
            self.quest_setup();
        } else {
            if self.has_any(&[Platforms, Land, Walls, Patrol]) {
                self.plain("platforms = []");
            }
            self.with(Platforms, |w| w.make_tiles("LEVEL"));
            self.gap();
            if self.has_any(&[Monsters, Patrol, Hurt]) {
                self.plain("monsters = []");
            }
            self.with(Monsters, |w| w.make_monsters("for home in MONSTERS:"));
        }
        if self.has_any(&[Land, Walls, Patrol, Hurt]) || self.setup.is_quest() {
            self.gap();
            self.line(Stmt::Overlaps, OVERLAPS);
        }
        self.with(Patrol, |w| w.helper(GROUND_AT));
        self.function("def update():", Phase::Input, Self::update);
        self.with(Patrol, |w| {
            w.function(
                "def update_monsters():",
                Phase::Update,
                Self::update_monsters,
            );
            w.with(Think, Self::think);
        });
        if self.setup.is_quest() {
            self.function("def touch(t):", Phase::Collisions, Self::touch);
        }
        if self.has_any(&[Respawn, Hurt, Hazards, Goal]) {
            self.function("def respawn():", Phase::Update, Self::respawn);
        }
        self.function("def draw():", Phase::Draw, Self::draw);
    }

    fn constants(&mut self) {
        self.plain(&format!("WIDTH = {WIDTH}\nHEIGHT = {HEIGHT}"));
        self.with(Feature::Platforms, |w| {
            w.plain(&format!("TILE_W = {TILE_W}\nTILE_H = {TILE_H}"))
        });
        for knob in Knob::iter() {
            let owner = if knob == Knob::MonsterSpeed {
                Feature::Monsters
            } else {
                knob.feature()
            };
            self.with(owner, |w| {
                w.line(
                    knob.line(),
                    &format!("{knob} = {}", exact(w.setup.tuning.get(knob))),
                )
            });
        }
        self.line(
            Stmt::StartPos,
            &format!("START_POS = {}", point(self.setup.start)),
        );
        self.gap();
        self.with(Feature::Platforms, |w| {
            w.line(Stmt::Level, &rows_text("LEVEL", &w.setup.level))
        });
        self.with(Feature::Monsters, |w| {
            w.line(Stmt::Monsters, &homes_text("MONSTERS", &w.setup.level))
        });
        self.gap();
    }

    fn make_player(&mut self) {
        let picture = Sprite::player(self.setup);
        self.line(
            Stmt::MakePlayer,
            &format!("player = Actor(\"{picture}\", pos=START_POS)"),
        );
        self.with(Feature::Walk, |w| {
            w.plain(&format!("player.picture = \"{picture}\""))
        });
        self.plain("player.vx = 0\nplayer.vy = 0\nplayer.on_ground = False");
        self.gap();
    }

    pub(super) fn make_tiles(&mut self, rows: &str) {
        let anchor = if self.bug(Bug::TileByPos) {
            "pos"
        } else {
            "topleft"
        };
        let indent = if self.bug(Bug::AppendOutsideLoop) {
            "    "
        } else {
            "        "
        };
        self.line(Stmt::EachRow, &format!("for x, y, count in {rows}:"));
        self.line(Stmt::EachTile, "    for i in range(count):");
        self.line(
            Stmt::PlaceTile,
            &format!("        p = Actor(\"tile\", {anchor}=(x + i * TILE_W, y))"),
        );
        self.line(Stmt::AppendTile, &format!("{indent}platforms.append(p)"));
    }

    fn monster_anchor(&self) -> &'static str {
        if self.bug(Bug::MonsterByPos) {
            "pos"
        } else {
            "midbottom"
        }
    }

    pub(super) fn make_monsters(&mut self, header: &str) {
        self.plain(header);
        self.indented(|w| {
            w.line(
                Stmt::PlaceMonster,
                &format!("m = Actor(\"skeleton\", {}=home)", w.monster_anchor()),
            );
            w.plain("m.home = home\nm.vx = MONSTER_SPEED");
            w.with(Feature::Think, |w| {
                w.plain("m.brain = brain\nm.state = \"patrol\"")
            });
            if w.probes && w.has(Feature::Patrol) {
                w.plain("m.probe = m.midbottom");
            }
            w.plain("monsters.append(m)");
        });
    }

    fn update(&mut self) {
        let repair_first = self.bug(Bug::RepairBeforeMove);
        if self.setup.is_quest() {
            self.tick();
        }
        self.part(Feature::Walk, Phase::Input, Self::read_keys);
        self.with(Feature::Jump, Self::jump);
        self.with(Feature::Walk, Self::move_across);
        self.part(Feature::Walls, Phase::Collisions, Self::walls);
        self.part(Feature::Edges, Phase::Collisions, Self::edges);
        if repair_first {
            self.part(Feature::Land, Phase::Collisions, Self::land);
        }
        self.part(Feature::Gravity, Phase::Update, Self::fall);
        if !repair_first {
            self.part(Feature::Land, Phase::Collisions, Self::land);
        }
        self.part(Feature::Respawn, Phase::Collisions, Self::pit);
        self.part(Feature::Patrol, Phase::Update, |w| {
            w.line(Stmt::CallMonsters, "update_monsters()")
        });
        self.part(Feature::Hurt, Phase::Collisions, Self::hurt);
        if self.setup.is_quest() {
            self.scan_things();
        }
    }

    fn read_keys(&mut self) {
        let picture = Sprite::player(self.setup);
        if !self.bug(Bug::NoVxReset) {
            self.line(Stmt::ResetVx, "player.vx = 0");
        }
        self.line(Stmt::IfLeft, "if keyboard.a:");
        self.line(Stmt::GoLeft, "    player.vx = -MOVE_SPEED");
        self.line(
            Stmt::FaceLeft,
            &format!("    player.picture = \"{picture}_left\""),
        );
        self.line(Stmt::IfRight, "if keyboard.d:");
        self.line(Stmt::GoRight, "    player.vx = MOVE_SPEED");
        self.line(
            Stmt::FaceRight,
            &format!("    player.picture = \"{picture}\""),
        );
    }

    fn jump(&mut self) {
        let condition = if self.bug(Bug::JumpInAir) {
            ""
        } else {
            " and player.on_ground"
        };
        self.line(Stmt::IfJump, &format!("if keyboard.space{condition}:"));
        self.line(Stmt::Jump, "    player.vy = JUMP_SPEED");
    }

    fn move_across(&mut self) {
        self.phase = Some(Phase::Update);
        let text = if self.bug(Bug::WholePixels) {
            "= int(player.x + player.vx)"
        } else {
            "+= player.vx"
        };
        self.line(Stmt::MoveX, &format!("player.x {text}"));
    }

    fn walls(&mut self) {
        self.scan(Stmt::WallScan, "player", "p", "platforms", |w| {
            w.line(Stmt::IfWallRight, "if player.vx > 0:");
            w.line(Stmt::WallRight, "    player.right = p.left");
            w.line(Stmt::IfWallLeft, "elif player.vx < 0:");
            w.line(Stmt::WallLeft, "    player.left = p.right");
        });
    }

    fn edges(&mut self) {
        self.line(Stmt::IfEdgeLeft, "if player.left < 0:");
        self.line(Stmt::EdgeLeft, "    player.left = 0");
        self.line(Stmt::IfEdgeRight, "elif player.right > WIDTH:");
        self.line(Stmt::EdgeRight, "    player.right = WIDTH");
    }

    fn fall(&mut self) {
        let vy = if self.bug(Bug::GravityIsSpeed) {
            "GRAVITY"
        } else {
            "min(player.vy + GRAVITY, MAX_FALL)"
        };
        self.line(Stmt::AddGravity, &format!("player.vy = {vy}"));
        self.line(Stmt::MoveY, "player.y += player.vy");
    }

    fn land(&mut self) {
        if !self.bug(Bug::NoGroundReset) {
            self.line(Stmt::ResetGround, "player.on_ground = False");
        }
        self.scan(Stmt::LandScan, "player", "p", "platforms", |w| {
            w.line(Stmt::IfFalling, "if player.vy > 0:");
            w.line(Stmt::Land, "    player.bottom = p.top");
            w.line(Stmt::SetGround, "    player.on_ground = True");
            w.line(Stmt::IfRising, "elif player.vy < 0:");
            w.line(Stmt::Bump, "    player.top = p.bottom");
            if w.bug(Bug::CeilingIsGround) {
                w.line(Stmt::CeilingGround, "    player.on_ground = True");
            }
            if !w.bug(Bug::NoVyReset) {
                w.line(Stmt::ResetVy, "player.vy = 0");
            }
        });
    }

    fn pit(&mut self) {
        self.with(Feature::Hud, |w| {
            w.line(Stmt::IfPitLife, "if player.top > HEIGHT:");
            w.indented(|w| w.lose_life(Stmt::PitLife));
        });
        self.line(Stmt::IfPit, "if player.top > HEIGHT or keyboard.r:");
        self.line(Stmt::PitRespawn, "    respawn()");
    }

    fn hurt(&mut self) {
        let scan = |w: &mut Self| {
            w.scan(Stmt::HurtScan, "player", "m", "monsters", |w| {
                w.lose_life(Stmt::HurtLife);
                w.line(Stmt::HurtRespawn, "respawn()");
                w.line(Stmt::HurtBreak, "break");
            });
        };
        if self.has(Feature::PowerUp) {
            self.line(Stmt::IfNoPower, "if game.power == 0:");
            self.indented(scan);
        } else {
            scan(self);
        }
    }

    fn respawn(&mut self) {
        self.line(Stmt::ToStart, "player.pos = START_POS");
        self.line(Stmt::StopVx, "player.vx = 0");
        self.line(Stmt::StopVy, "player.vy = 0");
        if !self.bug(Bug::NoSendHome) {
            self.with(Feature::Monsters, |w| {
                w.line(Stmt::EachHome, "for m in monsters:");
                w.line(
                    Stmt::SendHome,
                    &format!("    m.{} = m.home", w.monster_anchor()),
                );
                w.line(Stmt::HomeVx, "    m.vx = MONSTER_SPEED");
                w.with(Feature::Think, |w| {
                    w.line(Stmt::HomeMood, "    m.state = \"patrol\"")
                });
            });
        }
    }

    fn draw(&mut self) {
        self.plain(&format!(
            "screen.fill(({}, {}, {}))",
            SKY[0], SKY[1], SKY[2]
        ));
        self.with(Feature::Platforms, |w| {
            w.plain("for p in platforms:\n    p.draw()")
        });
        if self.setup.is_quest() {
            self.plain("for t in things:\n    t.draw()");
        }
        self.with(Feature::Monsters, |w| {
            w.plain("for m in monsters:");
            w.plain("    screen.blit(\"skeleton_left\" if m.vx < 0 else \"skeleton\", m.topleft)");
            if w.probes && w.has(Feature::Patrol) {
                w.plain("    if ground_at(*m.probe):\n        screen.draw.filled_circle(m.probe, 4, \"green\")");
                w.plain("    else:\n        screen.draw.circle(m.probe, 5, \"red\")");
            }
        });
        let walks = self.has(Feature::Walk);
        self.line(
            Stmt::DrawPlayer,
            if walks {
                "screen.blit(player.picture, player.topleft)"
            } else {
                "player.draw()"
            },
        );
        self.with(Feature::Hud, Self::draw_hud);
    }
}
