//! What a skeleton senses, and what it can do.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumMessage};

/// A minute's teaching makes about 100.
const MOST_EXAMPLES: usize = 10_000;
const MOST_DISTANCE: f64 = 1e9;

pub type Sensors = EnumSet<Sensor>;

// The doc comment of each sensor is its tooltip.
#[derive(EnumSetType, Debug, Display, EnumIter, EnumMessage, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Sensor {
    /// Is there floor just past its toes?
    FloorAhead,
    /// Is there a wall, or the window's edge, just in front?
    WallAhead,
    /// How many pixels in front the player is. Behind is minus.
    PlayerAhead,
    /// How many pixels higher the player is. Lower is minus.
    PlayerAbove,
}

impl Sensor {
    pub fn is_yes_or_no(self) -> bool {
        matches!(self, Self::FloorAhead | Self::WallAhead)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Walk,
    Turn,
    Wait,
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Walk, Self::Turn, Self::Wait];
}

/// A value for each sensor, in their order. Yes is 1 and no is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Senses(pub [f64; 4]);

impl Senses {
    pub fn get(&self, sensor: Sensor) -> f64 {
        self.0[sensor as usize]
    }

    pub fn has_floor(&self) -> bool {
        self.get(Sensor::FloorAhead) != 0.0
    }

    pub fn has_wall(&self) -> bool {
        self.get(Sensor::WallAhead) != 0.0
    }

    /// Nothing is in its way.
    pub fn is_clear(&self) -> bool {
        self.has_floor() && !self.has_wall()
    }

    /// The ground in front of it, as a number from 0 to 3.
    pub fn situation(&self) -> usize {
        2 * usize::from(self.has_floor()) + usize::from(self.has_wall())
    }

    /// A reading as it is shown.
    pub fn text(&self, sensor: Sensor) -> String {
        match self.get(sensor) {
            value if !sensor.is_yes_or_no() => base::numbers::tidy(value),
            0.0 => "no".into(),
            _ => "yes".into(),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        for sensor in Sensors::all() {
            let value = self.get(sensor);
            if sensor.is_yes_or_no() && value != 0.0 && value != 1.0 {
                return Err(format!("{sensor} is {value}. Use 1 for yes, or 0 for no."));
            }
            if !(-MOST_DISTANCE..=MOST_DISTANCE).contains(&value) {
                return Err(format!(
                    "{sensor} is past the limit. Use a distance in pixels."
                ));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// Keeps it apart from an equal one, when it is deleted or two windows merge.
    pub id: u32,
    pub senses: Senses,
    pub action: Action,
}

/// Oldest first. Cheap to clone, since every step of the history holds a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Example>", into = "Vec<Example>")]
pub struct Examples(Arc<[Example]>);

impl From<Vec<Example>> for Examples {
    fn from(examples: Vec<Example>) -> Self {
        Self(examples.into())
    }
}

impl From<Examples> for Vec<Example> {
    fn from(examples: Examples) -> Self {
        examples.to_vec()
    }
}

impl std::ops::Deref for Examples {
    type Target = [Example];

    fn deref(&self) -> &[Example] {
        &self.0
    }
}

impl Examples {
    pub fn check(&self) -> Result<(), String> {
        if self.len() > MOST_EXAMPLES {
            return Err(format!(
                "That makes {} examples, and the limit is {MOST_EXAMPLES}. Use fewer.",
                self.len()
            ));
        }
        self.iter().try_for_each(|example| example.senses.check())
    }
}
