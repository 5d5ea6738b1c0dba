//! How a setup differs from its stage's. Only differences are kept, so two windows' changes combine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use course::learn::Sensors;
use course::sim::grid::{Map, Maze};
use course::sim::{Bug, Edit, Feature, Knob, Level, Point, Setup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Changes {
    pub start: Option<Point>,
    pub player: Option<Point>,
    pub map: Option<Map>,
    pub depth: Option<usize>,
    pub sensors: Option<Sensors>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<Knob, f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub features: BTreeMap<Feature, bool>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bugs: BTreeMap<Bug, bool>,
    pub level: Option<Level>,
    pub second: Option<Level>,
}

fn if_changed<T: Clone + PartialEq>(old: &T, new: &T) -> Option<T> {
    (old != new).then(|| new.clone())
}

impl Changes {
    pub fn between(usual: &Setup, setup: &Setup) -> Self {
        let knobs = Knob::iter().filter(|&knob| usual.tuning.get(knob) != setup.tuning.get(knob));
        Self {
            start: if_changed(&usual.start, &setup.start),
            player: if_changed(&usual.player, &setup.player),
            map: if_changed(&usual.maze, &setup.maze)
                .flatten()
                .map(|maze| maze.map),
            depth: if_changed(&usual.teaching.depth, &setup.teaching.depth),
            sensors: if_changed(&usual.teaching.sensors, &setup.teaching.sensors),
            set: knobs.map(|knob| (knob, setup.tuning.get(knob))).collect(),
            features: (usual.features ^ setup.features)
                .iter()
                .map(|feature| (feature, setup.has(feature)))
                .collect(),
            bugs: (usual.bugs ^ setup.bugs)
                .iter()
                .map(|bug| (bug, setup.has_bug(bug)))
                .collect(),
            level: if_changed(&usual.level, &setup.level),
            second: if_changed(&usual.second, &setup.second).flatten(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn unchecked(&self, usual: &Setup) -> Setup {
        let mut edits: Vec<_> = self
            .set
            .iter()
            .map(|(&knob, &value)| Edit::Set(knob, value))
            .collect();
        edits.extend(
            self.features
                .iter()
                .map(|(&feature, &on)| Edit::Feature(feature, on)),
        );
        edits.extend(self.bugs.iter().map(|(&bug, &on)| Edit::Bug(bug, on)));
        let mut setup = usual.clone().edited(&edits);
        setup.start = self.start.unwrap_or(setup.start);
        setup.player = self.player.unwrap_or(setup.player);
        setup.maze = self.map.clone().map(|map| Maze { map }).or(setup.maze);
        setup.level = self.level.clone().unwrap_or(setup.level);
        setup.second = self.second.clone().or(setup.second);
        setup.teaching = setup.teaching.changed(|new| {
            new.depth = self.depth.unwrap_or(new.depth);
            new.sensors = self.sensors.unwrap_or(new.sensors);
        });
        setup
    }

    /// Changes that no longer fit, because the stage's file is another one now, are left out.
    pub fn applied_to(&self, usual: &Setup) -> Setup {
        let mut setup = self.unchecked(usual);
        if let Some(maze) = &setup.maze {
            let last = [maze.map.width() - 1, maze.map.height() - 1];
            setup.start =
                [0, 1].map(|axis| setup.start[axis].round().clamp(0.0, last[axis].into()));
        }
        if setup.check().is_ok() {
            setup
        } else {
            usual.clone()
        }
    }

    /// The limits that hold whatever the stage is.
    pub fn check(&self) -> Result<(), String> {
        Setup {
            features: Default::default(),
            maze: None,
            ..self.unchecked(&Setup::default())
        }
        .check()
    }
}
