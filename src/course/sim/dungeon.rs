//! The second game. A tick is one key press, and an IndexError is a halted state.

use std::sync::Arc;

use super::brain::Mood;
use super::ghosts::{AHEAD, Ghosts, mode_length};
use super::grid::{Cell, FLOOR, HEADINGS, Map, Maze, moved};
use super::report::Stepping;
use super::{Bug, Detail, Edit, Feature, Listener, Setup, Stmt};
use base::input::{Key, Keys};

/// Space lets a turn pass. With several keys down, the first here counts.
pub const MOVES: [(Key, Cell); 5] = [
    (Key::W, HEADINGS[0]),
    (Key::A, HEADINGS[1]),
    (Key::S, HEADINGS[2]),
    (Key::D, HEADINGS[3]),
    (Key::Space, [0, 0]),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Dungeon {
    pub setup: Arc<Setup>,
    /// `game.level`: all floor until the walls are put in the map.
    pub map: Arc<Map>,
    pub cell: Cell,
    pub heading: Cell,
    pub faces_left: bool,
    /// Python has stopped with an IndexError.
    pub halted: bool,
    pub ghosts: Ghosts,
}

fn map_in_play(setup: &Setup, maze: &Maze) -> Arc<Map> {
    Arc::new(if setup.has(Feature::MapWalls) {
        maze.map.clone()
    } else {
        maze.map.all_floor()
    })
}

impl Dungeon {
    pub fn new(setup: &Setup, maze: &Maze) -> Self {
        Self {
            setup: Arc::new(setup.clone()),
            map: map_in_play(setup, maze),
            cell: setup.start.map(|value| value as i32),
            heading: [0, 0],
            faces_left: false,
            halted: false,
            ghosts: Ghosts::new(maze),
        }
    }

    pub fn step(&mut self, keys: Keys, observer: &mut impl Listener<Self>) {
        let pressed = MOVES.iter().find(|(key, _)| keys.contains(*key));
        let (Some(&(_, heading)), false) = (pressed, self.halted) else {
            return;
        };
        let mut frame = Stepping {
            game: self,
            observer,
            who: None,
        };
        frame.test(Stmt::IfKey, true);
        frame.game.heading = heading;
        frame.game.faces_left = heading[0] < 0;
        frame.did(Stmt::Heading);
        frame.move_player();
        if frame.game.setup.has(Feature::Ghosts) && !frame.game.halted {
            frame.move_ghosts();
        }
    }

    pub fn edit(&mut self, edit: &Edit) {
        edit.apply_to(Arc::make_mut(&mut self.setup));
        if let Some(maze) = &self.setup.maze {
            self.map = map_in_play(&self.setup, maze);
        }
    }
}

impl<O: Listener<Dungeon>> Stepping<'_, Dungeon, O> {
    fn move_player(&mut self) {
        self.did(Stmt::CallMove);
        let wanted @ [new_x, new_y] = moved(self.game.cell, self.game.heading);
        self.report(Stmt::NewX, Detail::Value(new_x.into()));
        self.report(Stmt::NewY, Detail::Value(new_y.into()));
        if self.game.setup.has(Feature::Solid) {
            let (row, column) = if self.game.setup.has_bug(Bug::SwapXy) {
                (new_x, new_y)
            } else {
                (new_y, new_x)
            };
            let symbol = self.game.map.get(self.game.map.python_cell(row, column));
            self.game.halted = symbol.is_none();
            self.report(
                Stmt::LookUp,
                Detail::Look {
                    wanted,
                    row,
                    column,
                    symbol,
                },
            );
            if symbol != Some(FLOOR) {
                return;
            }
        }
        self.game.cell[0] = new_x;
        self.did(Stmt::StepX);
        self.game.cell[1] = new_y;
        self.did(Stmt::StepY);
    }
}

impl<O: Listener<Dungeon>> Stepping<'_, Dungeon, O> {
    fn move_ghosts(&mut self) {
        self.did(Stmt::CallGhosts);
        self.game.ghosts.timer -= 1;
        self.did(Stmt::Countdown);
        if self.test(
            Stmt::IfPellet,
            self.game.ghosts.pellet == Some(self.game.cell),
        ) {
            self.game.ghosts.pellet = None;
            self.did(Stmt::EatPellet);
            self.set_mode(Stmt::Frighten, Mood::Frightened);
        } else if self.test(Stmt::IfTimeUp, self.game.ghosts.timer == 0) {
            let next = if self.game.ghosts.mode == Mood::Chase {
                Mood::Scatter
            } else {
                Mood::Chase
            };
            self.set_mode(Stmt::NextMode, next);
        }
        self.each(Stmt::EachGhost, AHEAD.len(), Self::move_ghost);
    }

    fn set_mode(&mut self, stmt: Stmt, to: Mood) {
        let from = std::mem::replace(&mut self.game.ghosts.mode, to);
        self.game.ghosts.timer = mode_length(to);
        self.report(stmt, Detail::Mood { from, to });
    }

    fn move_ghost(&mut self, g: usize) {
        let mode = self.game.ghosts.mode;
        let (stmt, target) = if self.test(Stmt::IfHunting, mode == Mood::Chase) {
            (
                Stmt::AimAtPlayer,
                moved(
                    self.game.cell,
                    self.game.heading.map(|step| step * AHEAD[g]),
                ),
            )
        } else if self.test(Stmt::IfScatter, mode == Mood::Scatter) {
            (Stmt::AimAtCorner, self.game.ghosts.members[g].corner)
        } else {
            let size = [self.game.map.width(), self.game.map.height()];
            (
                Stmt::AimAnywhere,
                size.map(|length| self.game.ghosts.random.below(length as u32) as i32),
            )
        };
        self.game.ghosts.members[g].target = target;
        self.did(stmt);
        self.game.ghosts.members[g].walk(&self.game.map);
        self.did(Stmt::GhostWalk);

        let ghost = self.game.ghosts.members[g];
        if !self.test(
            Stmt::IfMet,
            [ghost.cell, ghost.came_from].contains(&self.game.cell),
        ) {
            return;
        }
        if self.test(Stmt::IfEdible, mode == Mood::Frightened) {
            self.game.ghosts.members[g].cell = ghost.corner;
            self.did(Stmt::GhostHome);
        } else {
            self.game.cell = self.game.setup.start.map(|value| value as i32);
            self.did(Stmt::Caught);
        }
    }
}
