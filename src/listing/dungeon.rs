//! The dungeon's Python.

use super::listing::{Phase, Writer};
use super::platformer::{list, point};
use crate::sim::brain::Mood;
use crate::sim::dungeon::MOVES;
use crate::sim::grid::{CELL, Cell, HEADINGS, Maze};
use crate::sim::rules::{AHEAD, SEED, mode_length};
use crate::sim::{Bug, Feature, Stmt};

const WALK: &str = "def walk(m):
    def cost(cell):
        dx, dy = cell[0] - m.target[0], cell[1] - m.target[1]
        return (cell == m.came_from, dx * dx + dy * dy)
    near = [(m.cell[0] + dx, m.cell[1] + dy) for dx, dy in HEADINGS]
    floor = [(x, y) for x, y in near
             if 0 <= x < COLUMNS and 0 <= y < ROWS and game.level[y][x] == \".\"]
    m.came_from, m.cell = m.cell, min(floor, key=cost, default=m.cell)";

fn cell(cell: Cell) -> String {
    point(cell.map(f64::from))
}

impl Writer<'_> {
    pub(super) fn dungeon(&mut self, maze: &Maze) {
        let map = if self.has(Feature::MapWalls) {
            maze.map.clone()
        } else {
            maze.map.all_floor()
        };
        self.plain(&format!(
            "COLUMNS = {}\nROWS = {}\nCELL = {CELL}",
            map.width(),
            map.height()
        ));
        self.plain("WIDTH = COLUMNS * CELL\nHEIGHT = ROWS * CELL");
        self.line(
            Stmt::StartPos,
            &format!("START_X, START_Y = {}", point(self.setup.start)),
        );
        self.line(
            Stmt::Map,
            &list(
                "MAP",
                map.lines().into_iter().map(|row| format!("\"{row}\"")),
            ),
        );
        self.plain("MOVES = {");
        for (key, heading) in MOVES {
            self.plain(&format!(
                "    keys.{}: {},",
                key.to_string().to_uppercase(),
                cell(heading)
            ));
        }
        self.plain("}");
        self.gap();
        self.plain("game = SimpleNamespace(level=MAP, x=START_X, y=START_Y, heading=(0, 0))");
        self.line(Stmt::MakePlayer, "player = Actor(\"player\")");
        self.with(Feature::Ghosts, |w| w.make_ghosts(maze));
        self.function("def on_key_down(key):", Phase::Input, |w| {
            w.line(Stmt::IfKey, "if key in MOVES:");
            w.line(Stmt::Heading, "    game.heading = MOVES[key]");
            w.line(Stmt::CallMove, "    move_player(game, *game.heading)");
            w.with(Feature::Ghosts, |w| {
                w.line(Stmt::CallGhosts, "    move_ghosts()")
            });
        });
        self.function(
            "def move_player(game, dx, dy):",
            Phase::Update,
            Self::move_player,
        );
        self.with(Feature::Ghosts, |w| {
            w.function("def move_ghosts():", Phase::Update, Self::move_ghosts);
            w.helper("def set_mode(mode):\n    game.mode = mode\n    game.timer = MODE_LENGTH[mode]");
            w.helper("def cell_ahead(cells):\n    dx, dy = game.heading\n    return (game.x + dx * cells, game.y + dy * cells)");
            w.helper(WALK);
            w.random_below();
        });
        self.helper("def middle(x, y):\n    return ((x + 0.5) * CELL, (y + 0.5) * CELL)");
        self.plain("def update():\n    player.pos = middle(game.x, game.y)");
        self.with(Feature::Ghosts, |w| {
            w.plain("    for m in monsters:\n        m.pos = middle(*m.cell)")
        });
        self.function("def draw():", Phase::Draw, Self::draw_dungeon);
    }

    fn make_ghosts(&mut self, maze: &Maze) {
        let modes = [Mood::Chase, Mood::Scatter, Mood::Frightened]
            .map(|m| format!("\"{m}\": {}", mode_length(m)));
        self.gap();
        self.plain(&format!("MODE_LENGTH = {{{}}}", modes.join(", ")));
        self.plain(&format!("HEADINGS = [{}]", HEADINGS.map(cell).join(", ")));
        self.plain("game.mode = \"scatter\"\ngame.timer = MODE_LENGTH[\"scatter\"]");
        self.plain(&format!(
            "game.pellet = {}\ngame.seed = {SEED}",
            maze.pellet().map_or("None".into(), cell)
        ));
        let [first, second] = maze.corners().map(cell);
        self.plain("monsters = []");
        let ghosts = format!(
            "(\"ghost\", {first}, {}), (\"ghost_teal\", {second}, {})",
            AHEAD[0], AHEAD[1]
        );
        self.plain(&format!(
            "for picture, corner, ahead in [{ghosts}]:\n    m = Actor(picture)"
        ));
        self.plain("    m.corner = m.cell = m.came_from = corner\n    m.ahead = ahead\n    monsters.append(m)");
    }

    fn move_player(&mut self) {
        let step = |w: &mut Self| {
            w.line(Stmt::StepX, "game.x = new_x");
            w.line(Stmt::StepY, "game.y = new_y");
        };
        self.line(Stmt::NewX, "new_x = game.x + dx");
        self.line(Stmt::NewY, "new_y = game.y + dy");
        if !self.has(Feature::Solid) {
            return step(self);
        }
        let index = if self.bug(Bug::SwapXy) {
            "[new_x][new_y]"
        } else {
            "[new_y][new_x]"
        };
        self.phase = Some(Phase::Collisions);
        self.with(Feature::Solid, |w| {
            w.line(Stmt::LookUp, &format!("if game.level{index} == \".\":"))
        });
        self.phase = Some(Phase::Update);
        self.indented(step);
    }

    fn move_ghosts(&mut self) {
        self.line(Stmt::Countdown, "game.timer -= 1");
        self.line(Stmt::IfPellet, "if game.pellet == (game.x, game.y):");
        self.line(Stmt::EatPellet, "    game.pellet = None");
        self.line(Stmt::Frighten, "    set_mode(\"frightened\")");
        self.line(Stmt::IfTimeUp, "elif game.timer == 0:");
        self.line(
            Stmt::NextMode,
            "    set_mode(\"scatter\" if game.mode == \"chase\" else \"chase\")",
        );
        self.line(Stmt::EachGhost, "for m in monsters:");
        self.indented(|w| {
            w.line(Stmt::IfHunting, "if game.mode == \"chase\":");
            w.line(Stmt::AimAtPlayer, "    m.target = cell_ahead(m.ahead)");
            w.line(Stmt::IfScatter, "elif game.mode == \"scatter\":");
            w.line(Stmt::AimAtCorner, "    m.target = m.corner");
            w.plain("else:");
            w.line(
                Stmt::AimAnywhere,
                "    m.target = (random_below(COLUMNS), random_below(ROWS))",
            );
            w.line(Stmt::GhostWalk, "walk(m)");
            w.line(Stmt::IfMet, "if (game.x, game.y) in (m.cell, m.came_from):");
            w.line(Stmt::IfEdible, "    if game.mode == \"frightened\":");
            w.line(Stmt::GhostHome, "        m.cell = m.corner");
            w.plain("    else:");
            w.line(Stmt::Caught, "        game.x, game.y = START_X, START_Y");
        });
    }

    fn draw_dungeon(&mut self) {
        self.plain("screen.fill((16, 18, 28))");
        self.plain("for y, row in enumerate(game.level):\n    for x, symbol in enumerate(row):");
        self.indented(|w| {
            w.indented(|w| {
                let floor = "screen.blit(\"floor\", (x * CELL, y * CELL))";
                w.with(Feature::DrawFloors, |w| {
                    w.line(Stmt::DrawCell, "if symbol == \".\":")
                });
                w.plain(&format!(
                    "{}{floor}",
                    if w.has(Feature::DrawFloors) {
                        "    "
                    } else {
                        ""
                    }
                ));
                w.with(Feature::DrawWalls, |w| {
                    w.plain("if symbol == \"#\":\n    screen.blit(\"wall\", (x * CELL, y * CELL))");
                    w.plain(
                        "if symbol == \"F\":\n    screen.blit(\"fountain\", (x * CELL, y * CELL))",
                    );
                });
            });
        });
        self.with(Feature::Ghosts, |w| {
            w.plain("if game.pellet:\n    Actor(\"pellet\", middle(*game.pellet)).draw()");
            w.plain("for m in monsters:\n    if game.mode == \"frightened\":");
            w.plain(
                "        screen.blit(\"ghost_scared\", m.topleft)\n    else:\n        m.draw()",
            );
        });
        self.line(Stmt::DrawPlayer, "player.draw()");
    }
}
