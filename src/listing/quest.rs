//! The Python of the small whole game and of the enemies that decide.

use super::listing::{Phase, Writer};
use super::platformer::{homes_text, list, point, rows_text};
use crate::sim::brain::WANDER_FRAMES;
use crate::sim::rules::{COIN_SCORE, INCREMENT, LIVES, MODULUS, MULTIPLIER, POWER_FRAMES, SEED};
use crate::sim::{FRAMES_PER_SECOND, Feature, Level, Stmt, ThingKind};

const DISTANCE: &str = "def distance_between(a, b):
    dx, dy = a.x - b.x, a.y - b.y
    return sqrt(dx * dx + dy * dy)";

const TOWARDS: &str = "def towards(m, x):
    if abs(x - m.x) <= MONSTER_SPEED:
        return 0
    return MONSTER_SPEED if x - m.x > 0 else -MONSTER_SPEED";

impl Writer<'_> {
    pub(super) fn random_below(&mut self) {
        let next = format!("    game.seed = (game.seed * {MULTIPLIER} + {INCREMENT}) % {MODULUS}");
        self.helper(&format!(
            "def random_below(limit):\n{next}\n    return game.seed % limit"
        ));
    }

    fn second_level(&self) -> Option<&Level> {
        self.setup
            .second
            .as_ref()
            .filter(|_| self.has(Feature::Goal))
    }

    fn level_extras(&mut self, suffix: &str, level: &Level) {
        if self.has(Feature::Monsters) {
            let brains: Vec<_> = level
                .monsters
                .iter()
                .map(|monster| format!("\"{}\"", monster.brain))
                .collect();
            self.with(Feature::Think, |w| {
                w.plain(&format!("BRAINS{suffix} = [{}]", brains.join(", ")))
            });
        }
        let wanted = |kind: ThingKind| {
            self.has(kind.feature()) && (kind != ThingKind::Crate || self.has(Feature::Platforms))
        };
        let things = level.things.iter().filter(|thing| wanted(thing.kind));
        let things = things.map(|thing| format!("(\"{}\", {})", thing.kind, point(thing.at)));
        self.plain(&list(&format!("THINGS{suffix}"), things));
    }

    /// The arguments of `build_level`, from one of three ways to name them.
    fn build_call(&self, [rows, homes, brains, things]: [&str; 4]) -> String {
        let monsters = self.has(Feature::Monsters);
        let used = [
            self.has(Feature::Platforms),
            monsters,
            monsters && self.has(Feature::Think),
            true,
        ];
        let names: Vec<_> = [rows, homes, brains, things]
            .into_iter()
            .zip(used)
            .filter(|n| n.1)
            .map(|n| n.0)
            .collect();
        format!("build_level({})", names.join(", "))
    }

    pub(super) fn quest_setup(&mut self) {
        let setup = self.setup;
        self.level_extras("", &setup.level);
        if let Some(second) = self.second_level().cloned() {
            self.gap();
            self.with(Feature::Platforms, |w| {
                w.plain(&rows_text("LEVEL_2", &second))
            });
            self.with(Feature::Monsters, |w| {
                w.plain(&homes_text("MONSTERS_2", &second))
            });
            self.level_extras("_2", &second);
        }
        self.gap();
        self.plain(&format!(
            "game = SimpleNamespace(frame=0, score=0, lives={LIVES}, power=0,"
        ));
        self.plain(&format!(
            "                       level=1, won=False, seed={SEED})"
        ));
        self.plain("platforms = []\nmonsters = []\nthings = []");
        self.gap();
        self.plain(&format!(
            "def {}:",
            self.build_call(["rows", "homes", "brains", "items"])
        ));
        self.indented(|w| {
            w.plain("platforms.clear()\nmonsters.clear()\nthings.clear()");
            w.with(Feature::Platforms, |w| w.make_tiles("rows"));
            let thinks = w.has(Feature::Think);
            let header = if thinks { "for home, brain in zip(homes, brains):" } else { "for home in homes:" };
            w.with(Feature::Monsters, |w| w.make_monsters(header));
            w.plain("for kind, place in items:\n    t = Actor(kind, midbottom=place)");
            w.plain("    if kind == \"crate\":\n        platforms.append(t)\n    else:\n        things.append(t)");
        });
        self.helper(&self.build_call(["LEVEL", "MONSTERS", "BRAINS", "THINGS"]));
    }

    pub(super) fn tick(&mut self) {
        self.phase = Some(Phase::Update);
        self.line(Stmt::IfOver, "if game.lives <= 0 or game.won:");
        self.line(Stmt::Over, "    return");
        self.line(Stmt::Tick, "game.frame += 1");
        self.with(Feature::PowerUp, |w| {
            w.line(Stmt::PowerDown, "game.power = max(game.power - 1, 0)")
        });
    }

    pub(super) fn lose_life(&mut self, stmt: Stmt) {
        self.with(Feature::Hud, |w| w.line(stmt, "game.lives -= 1"));
    }

    pub(super) fn scan_things(&mut self) {
        self.gap();
        self.phase = Some(Phase::Collisions);
        self.scan(Stmt::ThingScan, "player", "t", "things", |w| {
            w.line(Stmt::CallTouch, "touch(t)");
            w.line(Stmt::ThingBreak, "break");
        });
    }

    pub(super) fn touch(&mut self) {
        self.with(Feature::Coins, |w| {
            w.line(Stmt::IfCoin, "if t.image == \"coin\":");
            w.line(Stmt::TakeCoin, "    things.remove(t)");
            w.line(Stmt::Score, &format!("    game.score += {COIN_SCORE}"));
        });
        self.with(Feature::PowerUp, |w| {
            w.line(Stmt::IfStar, "if t.image == \"star\":");
            w.line(Stmt::TakeStar, "    things.remove(t)");
            w.line(Stmt::PowerUp, &format!("    game.power = {POWER_FRAMES}"));
        });
        self.with(Feature::Hazards, |w| {
            w.line(Stmt::IfSpikes, "if t.image == \"spikes\":");
            w.indented(|w| w.lose_life_and_respawn());
        });
        self.with(Feature::Goal, |w| {
            w.line(Stmt::IfFlag, "if t.image == \"flag\":");
            w.indented(Self::reach_goal);
        });
    }

    fn lose_life_and_respawn(&mut self) {
        self.lose_life(Stmt::SpikesLife);
        self.line(Stmt::SpikesRespawn, "respawn()");
    }

    fn reach_goal(&mut self) {
        let win = |w: &mut Self| w.line(Stmt::Win, "game.won = True");
        if self.second_level().is_none() {
            return win(self);
        }
        self.line(Stmt::IfFirstLevel, "if game.level == 1:");
        self.indented(|w| {
            w.line(Stmt::NextLevel, "game.level = 2");
            w.line(
                Stmt::BuildLevel,
                &w.build_call(["LEVEL_2", "MONSTERS_2", "BRAINS_2", "THINGS_2"]),
            );
            w.line(Stmt::LevelRespawn, "respawn()");
        });
        self.plain("else:");
        self.indented(win);
    }

    pub(super) fn think(&mut self) {
        self.function("def think(m):", Phase::Update, |w| {
            w.decide();
            w.gap();
            w.steer();
        });
        self.helper(DISTANCE);
        self.helper(TOWARDS);
        self.random_below();
    }

    fn decide(&mut self) {
        self.line(Stmt::Distance, "distance = distance_between(player, m)");
        self.line(
            Stmt::AtPost,
            "at_post = abs(m.x - m.home[0]) <= MONSTER_SPEED",
        );
        self.line(Stmt::IfMachine, "if m.brain == \"machine\":");
        self.line(
            Stmt::IfSpotted,
            "    if m.state == \"patrol\" and distance < CHASE_AT:",
        );
        self.line(Stmt::ToChase, "        m.state = \"chase\"");
        self.line(
            Stmt::IfLost,
            "    elif m.state == \"chase\" and distance > GIVE_UP_AT:",
        );
        self.line(Stmt::ToReturn, "        m.state = \"return\"");
        self.line(Stmt::IfBack, "    elif m.state == \"return\" and at_post:");
        self.line(Stmt::ToPatrol, "        m.state = \"patrol\"");
        self.line(Stmt::IfGuard, "elif m.brain == \"guard\":");
        self.line(
            Stmt::GuardLimit,
            "    limit = GIVE_UP_AT if m.state == \"chase\" else CHASE_AT",
        );
        self.line(
            Stmt::Guard,
            "    m.state = \"chase\" if distance < limit else \"return\"",
        );
        self.line(Stmt::IfTimid, "elif m.brain == \"flee\":");
        self.line(
            Stmt::Timid,
            "    m.state = \"flee\" if game.power > 0 else \"patrol\"",
        );
        self.plain("else:");
        self.line(Stmt::KeepBrain, "    m.state = m.brain");
    }

    fn steer(&mut self) {
        self.line(Stmt::IfChase, "if m.state == \"chase\":");
        self.line(Stmt::Chase, "    m.vx = towards(m, player.x)");
        self.line(Stmt::IfFlee, "elif m.state == \"flee\":");
        self.line(
            Stmt::Flee,
            "    m.vx = MONSTER_SPEED if player.x < m.x else -MONSTER_SPEED",
        );
        self.line(Stmt::IfReturn, "elif m.state == \"return\":");
        self.line(Stmt::Return, "    m.vx = towards(m, m.home[0])");
        self.line(
            Stmt::IfWander,
            &format!("elif m.state == \"wander\" and game.frame % {WANDER_FRAMES} == 1:"),
        );
        self.line(
            Stmt::Wander,
            "    m.vx = MONSTER_SPEED if random_below(2) == 0 else -MONSTER_SPEED",
        );
        self.line(Stmt::IfStill, "elif m.vx == 0:");
        self.line(Stmt::SetOff, "    m.vx = MONSTER_SPEED");
    }

    pub(super) fn draw_hud(&mut self) {
        self.plain(&format!("seconds = game.frame // {FRAMES_PER_SECOND}"));
        self.plain("screen.draw.text(f\"Score {game.score}  Lives {game.lives}  Time {seconds}\", (12, 12))");
        self.plain("if game.won or game.lives <= 0:");
        self.plain("    screen.draw.text(\"You win!\" if game.won else \"Game over\", center=(400, 300), fontsize=80)");
    }
}
