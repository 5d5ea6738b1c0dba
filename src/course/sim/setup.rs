//! All that decides a run, apart from the keys.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::brain::Brain;
use super::grid::Maze;
use super::{
    Bug, Bugs, Feature, Features, Knob, PLAYER_H, PLAYER_W, Player, Point, Prop, Rect, TILE_H,
    TILE_W, Tuning,
};
use crate::learn::Teaching;

/// Sizes far above classroom use, past which input is refused.
pub mod limits {
    pub const TUNING: f64 = 1000.0;
    pub const POSITION: f64 = 100_000.0;
    pub const ROWS: usize = 500;
    pub const TILES: usize = 5000;
    pub const MONSTERS: usize = 100;
    pub const THINGS: usize = 64;

    pub fn check(name: &str, value: f64, limit: f64) -> Result<f64, String> {
        if !value.is_finite() {
            Err(format!(
                "{name} is {value}, which is not an ordinary number. Use a number from -{limit} to {limit}."
            ))
        } else if value.abs() > limit {
            Err(format!(
                "{name} is past the limit. Use a number from -{limit} to {limit}."
            ))
        } else {
            Ok(value)
        }
    }

    pub fn count(what: &str, count: usize, limit: usize) -> Result<(), String> {
        if count > limit {
            return Err(format!(
                "There are {count} {what}, and the limit is {limit}. Use fewer."
            ));
        }
        Ok(())
    }
}

/// One entry of `LEVEL`: a platform's top-left corner and its tile count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub x: f64,
    pub y: f64,
    pub tiles: usize,
}

impl Row {
    pub fn rect(&self) -> Rect {
        Rect::from_topleft([self.x, self.y], self.tiles as f64 * TILE_W, TILE_H)
    }
}

/// One entry of `MONSTERS`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub home: Point,
    #[serde(default)]
    pub brain: Brain,
}

impl From<Point> for Spawn {
    fn from(home: Point) -> Self {
        Self {
            home,
            brain: Brain::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    pub rows: Vec<Row>,
    pub monsters: Vec<Spawn>,
    pub things: Vec<Prop>,
}

impl Level {
    pub fn tile_count(&self) -> usize {
        self.rows
            .iter()
            .fold(0, |sum, row| sum.saturating_add(row.tiles))
    }

    pub fn check(&self) -> Result<(), String> {
        limits::count("platforms", self.rows.len(), limits::ROWS)?;
        limits::count("tiles", self.tile_count(), limits::TILES)?;
        limits::count("skeletons", self.monsters.len(), limits::MONSTERS)?;
        limits::count("things", self.things.len(), limits::THINGS)?;
        if self.rows.iter().any(|row| row.tiles == 0) {
            return Err("A platform has 0 tiles. Give it at least 1.".into());
        }
        let corners = self.rows.iter().map(|row| [row.x, row.y]);
        let homes = self.monsters.iter().map(|monster| monster.home);
        let places = self.things.iter().map(|thing| thing.at);
        for value in corners.chain(homes).chain(places).flatten() {
            limits::check("A position", value, limits::POSITION)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub features: Features,
    pub bugs: Bugs,
    /// The player's centre, or his cell in a maze.
    pub start: Point,
    /// The width and height of the player's box.
    pub player: Point,
    pub tuning: Tuning,
    pub level: Level,
    /// The level that the goal leads to.
    pub second: Option<Level>,
    /// With a maze, the game is the dungeon.
    pub maze: Option<Maze>,
    /// What the skeletons go by, if they learn.
    #[serde(skip_serializing_if = "Teaching::is_untouched")]
    pub teaching: Teaching,
    /// The first skeleton is being taught, so it obeys the arrow keys.
    #[serde(skip)]
    pub driven: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            features: Features::empty(),
            bugs: Bugs::empty(),
            start: [600.0, 100.0],
            player: [PLAYER_W, PLAYER_H],
            tuning: Tuning::default(),
            level: Level::default(),
            second: None,
            maze: None,
            teaching: Teaching::default(),
            driven: false,
        }
    }
}

impl Setup {
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    pub fn has_bug(&self, bug: Bug) -> bool {
        self.bugs.contains(bug)
    }

    /// The player at rest, with his centre here.
    pub fn player_at(&self, centre: Point) -> Player {
        let body = Rect::from_centre(centre, self.player[0], self.player[1]);
        Player {
            body,
            vx: 0.0,
            vy: 0.0,
            on_ground: false,
            faces_left: false,
        }
    }

    /// The shortest step that can carry the player from wholly above a tile to wholly below it.
    pub fn tunnel_step(&self) -> f64 {
        TILE_H + self.player[1]
    }

    pub fn is_quest(&self) -> bool {
        !self.features.is_disjoint(Feature::QUEST)
    }

    /// Every setup from outside passes through here before it runs.
    pub fn check(&self) -> Result<(), String> {
        for knob in Knob::iter() {
            limits::check(&knob.to_string(), self.tuning.get(knob), limits::TUNING)?;
        }
        for value in self.start {
            limits::check("The start", value, limits::POSITION)?;
        }
        if self
            .player
            .iter()
            .any(|side| side.fract() != 0.0 || !(12.0..=200.0).contains(side))
        {
            return Err(
                "The player's width and height are out of range. Use whole numbers from 12 to 200."
                    .into(),
            );
        }
        self.teaching.check()?;
        self.level.check()?;
        self.second.iter().try_for_each(Level::check)?;
        let (foreign, game) = match &self.maze {
            Some(maze) => {
                maze.check(self.start)?;
                (self.features - Feature::DUNGEON, "platformer")
            }
            None => (self.features & Feature::DUNGEON, "dungeon"),
        };
        match foreign.iter().next() {
            Some(feature) => Err(format!(
                "The feature {feature} belongs to the {game}. Pick a {game} stage."
            )),
            None => Ok(()),
        }
    }
}
