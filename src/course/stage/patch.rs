//! Changes to a setup, as files, flags and links give them.

use crate::learn::{Examples, Sensors};
use crate::sim::brain::Brain;
use crate::sim::grid::{Map, Maze};
use crate::sim::{Bugs, Features, Knob, Level, Point, Prop, Row, Setup, Spawn, limits};
use base::names;
use base::numbers;
use base::prose;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    pub set: Vec<(Knob, f64)>,
    pub on: Features,
    pub off: Features,
    pub bugs: Bugs,
    /// Bugs to take out.
    pub mend: Bugs,
    pub start: Option<Point>,
    pub player: Option<Point>,
    pub rows: Option<Vec<Row>>,
    pub monsters: Option<Vec<Spawn>>,
    pub brains: Vec<Brain>,
    pub things: Option<Vec<Prop>>,
    pub map: Option<Map>,
    pub examples: Option<Examples>,
    pub sensors: Option<Sensors>,
    pub depth: Option<usize>,
}

/// `GRAVITY` and `0.2`.
pub fn parse_setting(name: &str, value: &str) -> Result<(Knob, f64), String> {
    let knob: Knob = names::named("constant", name)?;
    let name = knob.to_string();
    Ok((
        knob,
        limits::check(&name, numbers::typed(&name, value)?, limits::TUNING)?,
    ))
}

/// `600,100`.
pub fn parse_point(text: &str) -> Result<Point, String> {
    let coordinate = |text| {
        limits::check(
            "The start",
            numbers::typed("The start", text)?,
            limits::POSITION,
        )
    };
    match text
        .trim()
        .trim_matches(['(', ')'])
        .split(',')
        .collect::<Vec<_>>()[..]
    {
        [x, y] => Ok([coordinate(x)?, coordinate(y)?]),
        _ => Err(format!(
            "\"{}\" is not a point. Write two numbers, like 600,100.",
            prose::excerpt(text)
        )),
    }
}

impl Patch {
    pub(super) fn applied_to_level(&self, level: &Level) -> Level {
        let mut monsters = self.monsters.as_ref().unwrap_or(&level.monsters).clone();
        for (monster, &brain) in monsters.iter_mut().zip(&self.brains) {
            monster.brain = brain;
        }
        let rows = self.rows.as_ref().unwrap_or(&level.rows).clone();
        Level {
            rows,
            monsters,
            things: self.things.as_ref().unwrap_or(&level.things).clone(),
        }
    }

    /// The patched setup, checked against every limit.
    pub fn applied_to(&self, base: &Setup) -> Result<Setup, String> {
        if let Some(feature) = (self.on & self.off).iter().next() {
            return Err(format!(
                "The feature {feature} is switched both on and off. Keep one of the two."
            ));
        }
        let mut setup = Setup {
            features: (base.features | self.on) - self.off,
            bugs: (base.bugs | self.bugs) - self.mend,
            start: self.start.unwrap_or(base.start),
            player: self.player.unwrap_or(base.player),
            tuning: base.tuning,
            level: self.applied_to_level(&base.level),
            second: base.second.clone(),
            maze: self
                .map
                .clone()
                .map(|map| Maze { map })
                .or_else(|| base.maze.clone()),
            teaching: base.teaching.changed(|new| {
                new.examples = self.examples.as_ref().unwrap_or(&new.examples).clone();
                new.sensors = self.sensors.unwrap_or(new.sensors);
                new.depth = self.depth.unwrap_or(new.depth);
            }),
            driven: false,
        };
        if self.brains.len() > setup.level.monsters.len() {
            return Err(
                "There are more brains than monsters. Give one brain for each monster.".into(),
            );
        }
        for &(knob, value) in &self.set {
            setup.tuning.set(knob, value);
        }
        setup.check().map(|()| setup)
    }
}
