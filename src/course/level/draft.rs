//! The level being drawn.

use base::built_in;
use serde::{Deserialize, Serialize};

use crate::listing::PupilFile;
use crate::sim::{Level, Point, Row, Setup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub start: Point,
    pub level: Level,
}

impl Draft {
    pub fn of(setup: &Setup) -> Self {
        Self {
            start: setup.start,
            level: Level {
                things: Vec::new(),
                ..setup.level.clone()
            },
        }
    }

    pub fn bare() -> Self {
        let ground = Row {
            x: 0.0,
            y: 570.0,
            tiles: 5,
        };
        Self {
            start: [120.0, 100.0],
            level: Level {
                rows: vec![ground],
                ..Level::default()
            },
        }
    }

    pub fn staircase() -> Self {
        let file = PupilFile::read(built_in::text("assets/examples/staircase.py"))
            .expect("the tests read the staircase");
        Self::of(&file.applied_to(&Setup::default()))
    }

    pub fn applied_to(&self, base: &Setup) -> Setup {
        Setup {
            start: self.start,
            level: self.level.clone(),
            ..base.clone()
        }
    }

    /// The nearest place on a platform's top.
    pub fn snapped(&self, [x, y]: Point) -> Point {
        let on_top = |row: &Row| [x.clamp(row.x, row.rect().right()), row.y];
        let distance = |[to_x, to_y]: &Point| (to_x - x).hypot(to_y - y);
        self.level
            .rows
            .iter()
            .map(on_top)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or([x, y])
    }

    /// Moves a platform, and the skeletons that stand on it.
    pub fn move_row(&mut self, index: usize, [x, y]: Point) {
        let old = self.level.rows[index];
        let riding =
            |[at, feet]: Point| feet == old.y && (old.x..=old.rect().right()).contains(&at);
        for monster in self
            .level
            .monsters
            .iter_mut()
            .filter(|monster| riding(monster.home))
        {
            monster.home = [monster.home[0] + x - old.x, y];
        }
        self.level.rows[index] = Row { x, y, ..old };
    }
}
