//! Either game behind one face. The timeline, lessons and saves use only this.

use serde::{Deserialize, Serialize};

use super::brain::Brain;
use super::dungeon::Dungeon;
use super::{Bug, Feature, Features, Keys, Knob, Observer, Platformer, Point, Setup};

/// A change that can be made in the middle of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    Set(Knob, f64),
    Feature(Feature, bool),
    Bug(Bug, bool),
    /// A new brain for one skeleton of the first level.
    Brain(usize, Brain),
    /// The player is picked up and held here.
    Carry(Point),
}

impl Edit {
    pub fn apply_to(&self, setup: &mut Setup) {
        match *self {
            Self::Set(knob, value) => setup.tuning.set(knob, value),
            Self::Feature(feature, true) => setup.features |= feature,
            Self::Feature(feature, false) => setup.features -= feature,
            Self::Bug(bug, true) => setup.bugs |= bug,
            Self::Bug(bug, false) => setup.bugs -= bug,
            Self::Brain(index, brain) => {
                if let Some(monster) = setup.level.monsters.get_mut(index) {
                    monster.brain = brain;
                }
            }
            Self::Carry(centre) => setup.start = centre,
        }
    }

    /// Whether both change the same slider or switch.
    pub fn replaces(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set(a, _), Self::Set(b, _)) => a == b,
            (Self::Feature(a, _), Self::Feature(b, _)) => a == b,
            (Self::Bug(a, _), Self::Bug(b, _)) => a == b,
            (Self::Brain(a, _), Self::Brain(b, _)) => a == b,
            (Self::Carry(_), Self::Carry(_)) => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Game {
    Platformer(Platformer),
    Dungeon(Dungeon),
}

impl From<Platformer> for Game {
    fn from(game: Platformer) -> Self {
        Self::Platformer(game)
    }
}

impl From<Dungeon> for Game {
    fn from(game: Dungeon) -> Self {
        Self::Dungeon(game)
    }
}

impl Game {
    pub fn new(setup: &Setup) -> Self {
        match &setup.maze {
            Some(maze) => Dungeon::new(setup, maze).into(),
            None => Platformer::new(setup).into(),
        }
    }

    pub fn step(&mut self, keys: Keys, observer: &mut impl Observer) {
        match self {
            Self::Platformer(game) => game.step(keys, observer),
            Self::Dungeon(game) => game.step(keys, observer),
        }
    }

    pub fn edit(&mut self, edit: &Edit) {
        match self {
            Self::Platformer(game) => game.edit(edit),
            Self::Dungeon(game) => game.edit(edit),
        }
    }

    /// The setup in force now, with every edit so far.
    pub fn setup(&self) -> Setup {
        match self {
            Self::Platformer(game) => game.setup(),
            Self::Dungeon(game) => Setup::clone(&game.setup),
        }
    }

    pub fn features(&self) -> Features {
        match self {
            Self::Platformer(game) => game.world.setup.features,
            Self::Dungeon(game) => game.setup.features,
        }
    }

    /// Whether a tick is a key press and not a sixtieth of a second.
    pub fn is_turn_based(&self) -> bool {
        matches!(self, Self::Dungeon(_))
    }

    pub fn platformer(&self) -> Option<&Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
            Self::Dungeon(_) => None,
        }
    }
}
