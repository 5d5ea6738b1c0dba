//! Two ghosts that share a Chase / Scatter / Frightened machine.

use super::brain::Mood;
use super::grid::{Cell, HEADINGS, Map, Maze, moved};
use super::random::Random;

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
    pub(super) came_from: Cell,
    pub(super) corner: Cell,
}

impl Ghost {
    /// To the neighbour nearest its target, turning back only in a dead end.
    pub(super) fn walk(&mut self, map: &Map) {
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
pub struct Ghosts {
    pub members: [Ghost; 2],
    pub mode: Mood,
    pub timer: i32,
    pub pellet: Option<Cell>,
    pub(super) random: Random,
}

impl Ghosts {
    pub fn new(maze: &Maze) -> Self {
        Self {
            members: maze.corners().map(|corner| Ghost {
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
