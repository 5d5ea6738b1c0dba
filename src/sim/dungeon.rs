//! The second game. A tick is one key press, and an IndexError is a halted state.

use std::sync::Arc;

use super::ghosts::Haunt;
use super::grid::{Cell, FLOOR, HEADINGS, Map, Maze};
use super::report::Frame;
use super::{Bug, Detail, Edit, Feature, Key, Keys, Observer, Setup, Stmt};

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
    pub haunt: Haunt,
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
            haunt: Haunt::new(maze),
        }
    }

    pub fn step(&mut self, keys: Keys, observer: &mut impl Observer) {
        let pressed = MOVES.iter().find(|(key, _)| keys.contains(*key));
        let (Some(&(_, heading)), false) = (pressed, self.halted) else {
            return;
        };
        let mut frame = Frame {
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

    pub(super) fn edit(&mut self, edit: &Edit) {
        edit.apply_to(Arc::make_mut(&mut self.setup));
        if let Some(maze) = &self.setup.maze {
            self.map = map_in_play(&self.setup, maze);
        }
    }
}

impl<O: Observer> Frame<'_, Dungeon, O> {
    fn move_player(&mut self) {
        self.did(Stmt::CallMove);
        let wanted @ [new_x, new_y] = super::grid::moved(self.game.cell, self.game.heading);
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
