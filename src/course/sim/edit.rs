//! The changes that a running game can take.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::brain::Brain;
use super::{Bug, Feature, Knob, Point, Setup};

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

    /// The edits that turn one setup into the other, if edits alone can.
    pub fn between(old: &Setup, new: &Setup) -> Option<Vec<Self>> {
        let mut edits = Vec::new();
        for knob in Knob::iter().filter(|&knob| old.tuning.get(knob) != new.tuning.get(knob)) {
            edits.push(Self::Set(knob, new.tuning.get(knob)));
        }
        for feature in old.features ^ new.features {
            edits.push(Self::Feature(feature, new.has(feature)));
        }
        for bug in old.bugs ^ new.bugs {
            edits.push(Self::Bug(bug, new.has_bug(bug)));
        }
        let skeletons = old.level.monsters.iter().zip(&new.level.monsters);
        for (index, (was, is)) in skeletons.enumerate() {
            if was.brain != is.brain {
                edits.push(Self::Brain(index, is.brain));
            }
        }
        (old.clone().edited(&edits) == *new).then_some(edits)
    }

    /// Whether it is a change of the rules, and not only of where the player is.
    pub fn is_setting(&self) -> bool {
        !matches!(self, Self::Carry(_))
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

impl Setup {
    pub fn edited(mut self, edits: &[Edit]) -> Self {
        for edit in edits {
            edit.apply_to(&mut self);
        }
        self
    }
}
