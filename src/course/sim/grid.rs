//! The dungeon's map, written as text.

use serde::{Deserialize, Serialize};

use super::Point;

/// A column and a row.
pub type Cell = [i32; 2];

pub const FLOOR: char = '.';
pub const WALL: char = '#';
pub const FOUNTAIN: char = 'F';
pub const MOST_CELLS_ACROSS: usize = 20;
/// The side of a cell in the exported game, in pixels.
pub const CELL: f64 = 60.0;
/// Up, left, down, right: the order in which ties are settled.
pub const HEADINGS: [Cell; 4] = [[0, -1], [-1, 0], [0, 1], [1, 0]];

pub fn moved([x, y]: Cell, [dx, dy]: Cell) -> Cell {
    [x + dx, y + dy]
}

/// A rectangle of known symbols; no other kind can be made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Map {
    rows: Vec<Vec<char>>,
}

impl Map {
    /// Takes bare rows, or the quoted rows of a Python list.
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_list_bracket = |line: &str| line.ends_with('[') || line == "]";
        let rows: Vec<Vec<char>> = text
            .lines()
            .map(|line| {
                line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"',".contains(c))
            })
            .filter(|line| !line.is_empty() && !is_list_bracket(line))
            .map(|line| {
                line.chars()
                    .map(|c| if c == 'f' { FOUNTAIN } else { c })
                    .collect()
            })
            .collect();
        let width = rows
            .first()
            .ok_or("The map is empty. Type rows of . for floor and # for wall.")?
            .len();
        if width.max(rows.len()) > MOST_CELLS_ACROSS {
            let height = rows.len();
            let most = MOST_CELLS_ACROSS;
            return Err(format!(
                "The map is {width} by {height}, and the limit is {most} by {most}. Make it smaller."
            ));
        }
        for (y, row) in rows.iter().enumerate() {
            if let Some(x) = row
                .iter()
                .position(|symbol| ![FLOOR, WALL, FOUNTAIN].contains(symbol))
            {
                return Err(format!(
                    "Row {y}, column {x} (counting from 0): {:?} is not a map symbol. \
                     Use . for floor, # for wall or F for the fountain.",
                    row[x]
                ));
            }
            if row.len() != width {
                return Err(format!(
                    "Row {y}, column {} (counting from 0): this row has {} cells, but row 0 has {width}. \
                     Make every row the same length.",
                    row.len().min(width),
                    row.len()
                ));
            }
        }
        Ok(Self { rows })
    }

    pub fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn get(&self, [x, y]: Cell) -> Option<char> {
        self.rows
            .get(usize::try_from(y).ok()?)?
            .get(usize::try_from(x).ok()?)
            .copied()
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.get(cell) == Some(FLOOR)
    }

    /// The cell that Python's `level[row][column]` reads: a negative index counts from the far side.
    pub fn python_cell(&self, row: i32, column: i32) -> Cell {
        let wrap = |index: i32, length| if index < 0 { index + length } else { index };
        [wrap(column, self.width()), wrap(row, self.height())]
    }

    pub fn paint(&mut self, cell: Cell, symbol: char) {
        if self.get(cell).is_some() {
            self.rows[cell[1] as usize][cell[0] as usize] = symbol;
        }
    }

    pub fn all_floor(&self) -> Self {
        Self {
            rows: vec![vec![FLOOR; self.rows[0].len()]; self.rows.len()],
        }
    }

    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().collect()).collect()
    }
}

impl TryFrom<String> for Map {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

impl From<Map> for String {
    fn from(map: Map) -> Self {
        map.lines().join("\n")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maze {
    pub map: Map,
}

impl Maze {
    /// Each ghost's own corner, where it also starts.
    pub fn corners(&self) -> [Cell; 2] {
        let right = (self.map.width() - 2).max(0);
        let bottom = (self.map.height() - 2).max(0);
        [[right.min(1), bottom], [right, bottom]]
    }

    /// The power pellet lies on the first floor cell.
    pub fn pellet(&self) -> Option<Cell> {
        self.map.cells().find(|&cell| self.map.is_floor(cell))
    }

    pub fn check(&self, [x, y]: Point) -> Result<(), String> {
        if x.fract() == 0.0 && y.fract() == 0.0 && self.map.get([x as i32, y as i32]).is_some() {
            return Ok(());
        }
        let right = self.map.width() - 1;
        let bottom = self.map.height() - 1;
        Err(format!(
            "The start {x},{y} is not a cell of the map. Use whole numbers from 0,0 to {right},{bottom}."
        ))
    }
}
