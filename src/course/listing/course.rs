//! The course's games as Python: the values that a setup puts into the templates.

use strum::IntoEnumIterator;

use super::template::Writer;
use super::{Listing, learnt};
use crate::art::{SKELETON_SCALE, Sprite, skeleton_subrect};
use crate::sim::brain::{Mood, WANDER_FRAMES};
use crate::sim::dungeon::MOVES;
use crate::sim::grid::{CELL, Cell, HEADINGS, Maze};
use crate::sim::rules::{
    AHEAD, COIN_SCORE, INCREMENT, LIVES, MODULUS, MULTIPLIER, POWER_FRAMES, SEED, mode_length,
};
use crate::sim::{
    Bug, FRAMES_PER_SECOND, Feature, HEIGHT, Knob, Level, Point, PropKind, SKY, Setup, TILE_H,
    TILE_W, WIDTH,
};
use base::numbers::exact;

#[derive(Default)]
struct Values(Vec<(String, String)>);

impl Values {
    fn set(&mut self, name: impl ToString, value: impl ToString) {
        self.0.push((name.to_string(), value.to_string()));
    }
}

impl Listing {
    /// With `probes`, the game draws its probe dots.
    pub fn of(setup: &Setup, probes: bool) -> Self {
        let mut values = Values::default();
        values.set("START", point(setup.start));
        values.set("SEED", SEED);
        values.set("MULTIPLIER", MULTIPLIER);
        values.set("INCREMENT", INCREMENT);
        values.set("MODULUS", MODULUS);
        let file = match &setup.maze {
            Some(maze) => {
                dungeon(&mut values, setup, maze);
                "dungeon.py"
            }
            None => {
                platformer(&mut values, setup);
                "platformer.py"
            }
        };
        learnt::with_tree(Writer::listing(file, setup, probes, values.0), setup)
    }
}

pub(super) fn point([x, y]: Point) -> String {
    format!("({}, {})", exact(x), exact(y))
}

fn cell(cell: Cell) -> String {
    point(cell.map(f64::from))
}

/// A list with one item to a line.
fn tall_list(items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\n    {item},")).collect();
    if items.is_empty() {
        "[]".into()
    } else {
        format!("[{items}\n]")
    }
}

fn rows(level: &Level) -> String {
    tall_list(
        level
            .rows
            .iter()
            .map(|row| format!("({}, {}, {})", exact(row.x), exact(row.y), row.tiles)),
    )
}

fn homes(level: &Level) -> String {
    tall_list(level.monsters.iter().map(|monster| point(monster.home)))
}

/// A level as a pupil pastes it at the top of the file.
pub fn level_text(level: &Level, start: Point) -> String {
    format!(
        "LEVEL = {}\nMONSTERS = {}\nSTART_POS = {}\n",
        rows(level),
        homes(level),
        point(start)
    )
}

fn platformer(values: &mut Values, setup: &Setup) {
    values.set("WIDTH", WIDTH);
    values.set("HEIGHT", HEIGHT);
    values.set("TILE_W", TILE_W);
    values.set("TILE_H", TILE_H);
    values.set("SKY", format!("({}, {}, {})", SKY[0], SKY[1], SKY[2]));
    values.set("PLAYER", Sprite::player(setup));
    values.set("SUBRECT", skeleton_subrect());
    values.set("SCALE", SKELETON_SCALE);
    values.set("LIVES", LIVES);
    values.set("COIN_SCORE", COIN_SCORE);
    values.set("POWER_FRAMES", POWER_FRAMES);
    values.set("WANDER_FRAMES", WANDER_FRAMES);
    values.set("FRAMES_PER_SECOND", FRAMES_PER_SECOND);
    for knob in Knob::iter() {
        values.set(knob, exact(setup.tuning.get(knob)));
    }
    for (name, value) in learnt::values(setup) {
        values.set(name, value);
    }
    level(values, setup, &setup.level, "");
    if let Some(second) = &setup.second {
        level(values, setup, second, "_2");
    }
    level_names(values, setup);
}

fn level(values: &mut Values, setup: &Setup, level: &Level, suffix: &str) {
    let brains: Vec<_> = level
        .monsters
        .iter()
        .map(|monster| format!("\"{}\"", monster.brain))
        .collect();
    let is_wanted = |kind: PropKind| {
        setup.has(kind.feature()) && (kind != PropKind::Crate || setup.has(Feature::Platforms))
    };
    let things = level.things.iter().filter(|thing| is_wanted(thing.kind));
    values.set(format!("LEVEL{suffix}"), rows(level));
    values.set(format!("MONSTERS{suffix}"), homes(level));
    values.set(
        format!("BRAINS{suffix}"),
        format!("[{}]", brains.join(", ")),
    );
    values.set(
        format!("THINGS{suffix}"),
        tall_list(things.map(|thing| format!("(\"{}\", {})", thing.kind, point(thing.at)))),
    );
}

/// The small whole game builds its level in a function, which takes only the lists in use.
fn level_names(values: &mut Values, setup: &Setup) {
    let monsters = setup.has(Feature::Monsters);
    let thinks = setup.has(Feature::Think);
    let in_use = [
        setup.has(Feature::Platforms),
        monsters,
        monsters && thinks,
        true,
    ];
    let arguments = |names: [&str; 4]| {
        let names = names
            .into_iter()
            .zip(in_use)
            .filter_map(|(name, used)| used.then_some(name));
        names.collect::<Vec<_>>().join(", ")
    };
    values.set(
        "LEVEL_PARAMETERS",
        arguments(["rows", "homes", "brains", "items"]),
    );
    values.set(
        "FIRST_LEVEL",
        arguments(["LEVEL", "MONSTERS", "BRAINS", "THINGS"]),
    );
    values.set(
        "SECOND_LEVEL",
        arguments(["LEVEL_2", "MONSTERS_2", "BRAINS_2", "THINGS_2"]),
    );
    let (rows, each, homes) = match (setup.is_quest(), thinks) {
        (false, _) => ("LEVEL", "x, y", "MONSTERS"),
        (true, false) => ("rows", "x, y", "homes"),
        (true, true) => ("rows", "(x, y), brain", "zip(homes, brains)"),
    };
    values.set("ROWS_NAME", rows);
    values.set("EACH_MONSTER", each);
    values.set("HOMES_NAME", homes);
}

fn dungeon(values: &mut Values, setup: &Setup, maze: &Maze) {
    let map = if setup.has(Feature::MapWalls) {
        maze.map.clone()
    } else {
        maze.map.all_floor()
    };
    let moves = MOVES.map(|(key, heading)| {
        format!(
            "    keys.{}: {},\n",
            key.to_string().to_uppercase(),
            cell(heading)
        )
    });
    let modes = [Mood::Chase, Mood::Scatter, Mood::Frightened]
        .map(|mode| format!("\"{mode}\": {}", mode_length(mode)));
    let [first, second] = maze.corners().map(cell);
    values.set("COLUMNS", map.width());
    values.set("ROWS", map.height());
    values.set("CELL", CELL);
    values.set(
        "MAP",
        tall_list(map.lines().into_iter().map(|row| format!("\"{row}\""))),
    );
    values.set("MOVES", format!("{{\n{}}}", moves.concat()));
    values.set("MODE_LENGTH", format!("{{{}}}", modes.join(", ")));
    values.set("HEADINGS", format!("[{}]", HEADINGS.map(cell).join(", ")));
    values.set("PELLET", maze.pellet().map_or("None".into(), cell));
    values.set("FIRST_GHOST", format!("{first}, {}", AHEAD[0]));
    values.set("SECOND_GHOST", format!("{second}, {}", AHEAD[1]));
    values.set(
        "LOOK_UP",
        if setup.has_bug(Bug::SwapXy) {
            "[new_x][new_y]"
        } else {
            "[new_y][new_x]"
        },
    );
}
