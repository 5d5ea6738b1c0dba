//! Two ghosts that share a Chase / Scatter / Frightened machine.

use super::brain::Mood;
use super::dungeon::Dungeon;
use super::grid::{Cell, HEADINGS, Map, Maze, moved};
use super::random::Random;
use super::report::Frame;
use super::{Detail, Observer, Stmt};

/// How many cells in front of the player each ghost aims.
pub const AHEAD: [i32; 2] = [0, 3];

/// How many key presses a mode lasts.
pub fn mode_length(mode: Mood) -> i32 {
    match mode {
        Mood::Scatter => 6,
        Mood::Frightened => 10,
        _ => 14,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    pub cell: Cell,
    pub target: Cell,
    came_from: Cell,
    corner: Cell,
}

impl Ghost {
    /// To the neighbour nearest its target, turning back only in a dead end.
    fn walk(&mut self, map: &Map) {
        let cost = |&cell: &Cell| {
            let [dx, dy] = [0, 1].map(|axis| i64::from(cell[axis] - self.target[axis]));
            (cell == self.came_from, dx * dx + dy * dy)
        };
        let open = HEADINGS
            .iter()
            .map(|&heading| moved(self.cell, heading))
            .filter(|&cell| map.is_floor(cell));
        let next = open.min_by_key(cost).unwrap_or(self.cell);
        self.came_from = std::mem::replace(&mut self.cell, next);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haunt {
    pub ghosts: [Ghost; 2],
    pub mode: Mood,
    pub timer: i32,
    pub pellet: Option<Cell>,
    random: Random,
}

impl Haunt {
    pub fn new(maze: &Maze) -> Self {
        Self {
            ghosts: maze.corners().map(|corner| Ghost {
                cell: corner,
                target: corner,
                came_from: corner,
                corner,
            }),
            mode: Mood::Scatter,
            timer: mode_length(Mood::Scatter),
            pellet: maze.pellet(),
            random: Random::default(),
        }
    }
}

impl<O: Observer> Frame<'_, Dungeon, O> {
    pub(super) fn move_ghosts(&mut self) {
        self.did(Stmt::CallGhosts);
        self.game.haunt.timer -= 1;
        self.did(Stmt::Countdown);
        if self.test(
            Stmt::IfPellet,
            self.game.haunt.pellet == Some(self.game.cell),
        ) {
            self.game.haunt.pellet = None;
            self.did(Stmt::EatPellet);
            self.set_mode(Stmt::Frighten, Mood::Frightened);
        } else if self.test(Stmt::IfTimeUp, self.game.haunt.timer == 0) {
            let next = if self.game.haunt.mode == Mood::Chase {
                Mood::Scatter
            } else {
                Mood::Chase
            };
            self.set_mode(Stmt::NextMode, next);
        }
        self.each(Stmt::EachGhost, AHEAD.len(), Self::move_ghost);
    }

    fn set_mode(&mut self, stmt: Stmt, to: Mood) {
        let from = std::mem::replace(&mut self.game.haunt.mode, to);
        self.game.haunt.timer = mode_length(to);
        self.report(stmt, Detail::Mood { from, to });
    }

    fn move_ghost(&mut self, g: usize) {
        let mode = self.game.haunt.mode;
        let (stmt, target) = if self.test(Stmt::IfHunting, mode == Mood::Chase) {
            (
                Stmt::AimAtPlayer,
                moved(
                    self.game.cell,
                    self.game.heading.map(|step| step * AHEAD[g]),
                ),
            )
        } else if self.test(Stmt::IfScatter, mode == Mood::Scatter) {
            (Stmt::AimAtCorner, self.game.haunt.ghosts[g].corner)
        } else {
            let size = [self.game.map.width(), self.game.map.height()];
            (
                Stmt::AimAnywhere,
                size.map(|length| self.game.haunt.random.below(length as u32) as i32),
            )
        };
        self.game.haunt.ghosts[g].target = target;
        self.did(stmt);
        self.game.haunt.ghosts[g].walk(&self.game.map);
        self.did(Stmt::GhostWalk);

        let ghost = self.game.haunt.ghosts[g];
        if !self.test(
            Stmt::IfMet,
            [ghost.cell, ghost.came_from].contains(&self.game.cell),
        ) {
            return;
        }
        if self.test(Stmt::IfEdible, mode == Mood::Frightened) {
            self.game.haunt.ghosts[g].cell = ghost.corner;
            self.did(Stmt::GhostHome);
        } else {
            self.game.cell = self.game.setup.start.map(|value| value as i32);
            self.did(Stmt::Caught);
        }
    }
}
