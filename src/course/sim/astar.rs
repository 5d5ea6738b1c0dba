//! A*, one expansion at a time, with its working left open to look at.

use std::collections::BTreeMap;

use super::dungeon::Dungeon;
use super::grid::{Cell, FOUNTAIN, HEADINGS, Map, moved};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchCell {
    /// Steps from the start.
    pub g: i32,
    /// Steps to the goal if there were no walls.
    pub h: i32,
    /// False while the cell is on the frontier.
    pub visited: bool,
    parent: Option<Cell>,
}

impl SearchCell {
    pub fn f(&self) -> i32 {
        self.g + self.h
    }
}

pub struct AStar {
    pub nodes: BTreeMap<Cell, SearchCell>,
    /// The cell expanded last.
    pub current: Option<Cell>,
    pub expansions: usize,
    goal: Cell,
}

impl AStar {
    /// From the player to the fountain, or to the last floor cell if there is none.
    pub fn of(game: &Dungeon, expansions: usize) -> Self {
        let fountain = game
            .map
            .cells()
            .find(|&cell| game.map.get(cell) == Some(FOUNTAIN));
        let goal = fountain.or_else(|| {
            game.map
                .cells()
                .filter(|&cell| game.map.is_floor(cell))
                .last()
        });
        Self::run(&game.map, game.cell, goal.unwrap_or(game.cell), expansions)
    }

    /// The search after at most `expansions` steps. The goal itself need not be floor.
    pub fn run(map: &Map, start: Cell, goal: Cell, expansions: usize) -> Self {
        let mut search = Self {
            nodes: BTreeMap::new(),
            current: None,
            expansions: 0,
            goal,
        };
        search.offer(start, 0, None);
        while search.expansions < expansions && search.expand(map) {}
        search
    }

    fn offer(&mut self, cell: Cell, g: i32, parent: Option<Cell>) {
        if self.nodes.get(&cell).is_none_or(|known| g < known.g) {
            let h = (cell[0] - self.goal[0]).abs() + (cell[1] - self.goal[1]).abs();
            self.nodes.insert(
                cell,
                SearchCell {
                    g,
                    h,
                    visited: false,
                    parent,
                },
            );
        }
    }

    fn expand(&mut self, map: &Map) -> bool {
        if self.found() {
            return false;
        }
        let frontier = self.nodes.iter_mut().filter(|(_, node)| !node.visited);
        let Some((&cell, node)) = frontier.min_by_key(|(_, node)| (node.f(), node.h)) else {
            return false;
        };
        node.visited = true;
        let g = node.g + 1;
        self.current = Some(cell);
        self.expansions += 1;
        for next in HEADINGS.map(|heading| moved(cell, heading)) {
            if !self.found() && (map.is_floor(next) || next == self.goal) {
                self.offer(next, g, Some(cell));
            }
        }
        true
    }

    pub fn found(&self) -> bool {
        self.current == Some(self.goal)
    }

    /// From the cell expanded last back to the start.
    pub fn route(&self) -> Vec<Cell> {
        std::iter::successors(self.current, |cell| self.nodes[cell].parent).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    #[test]
    fn routes_are_as_short_as_a_flood_finds() {
        let mut random = Random::default();
        let mut solved = 0;
        for _ in 0..300 {
            let mut row = || {
                (0..10)
                    .map(|_| if random.below(10) < 3 { '#' } else { '.' })
                    .collect::<String>()
            };
            let mut map =
                Map::parse(&(0..10).map(|_| row()).collect::<Vec<_>>().join("\n")).unwrap();
            let start = [8, 1];
            let goal = [1, 8];
            map.paint(goal, '.');
            let mut steps = std::collections::BTreeMap::from([(start, 0)]);
            let mut flood = std::collections::VecDeque::from([start]);
            while let Some(cell) = flood.pop_front() {
                for next in HEADINGS.map(|to| moved(cell, to)) {
                    if map.is_floor(next) && !steps.contains_key(&next) {
                        steps.insert(next, steps[&cell] + 1);
                        flood.push_back(next);
                    }
                }
            }
            let theirs = steps.get(&goal).copied();
            let ours = AStar::run(&map, start, goal, usize::MAX);
            assert_eq!(
                ours.found().then(|| ours.route().len() - 1),
                theirs,
                "{map:?}"
            );
            solved += usize::from(ours.found());
        }
        assert!(
            (50..290).contains(&solved),
            "the mazes should mix solvable and unsolvable: {solved}"
        );
    }
}
