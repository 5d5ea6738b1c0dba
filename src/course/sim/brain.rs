//! Enemies that decide: five behaviours and the Patrol / Chase / Return machine.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

/// A wanderer picks a new heading this often.
pub const WANDER_FRAMES: u32 = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Brain {
    #[default]
    Patrol,
    Chase,
    Flee,
    Wander,
    Guard,
    Machine,
}

/// What a skeleton or a ghost is doing now: its `state` in the Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Mood {
    Patrol,
    Chase,
    Return,
    Flee,
    Wander,
    Scatter,
    Frightened,
}

impl Mood {
    /// The number that stands for it in plots and in lessons' claims.
    pub fn number(self) -> f64 {
        match self {
            Self::Patrol => 0.0,
            Self::Chase => 1.0,
            Self::Return => 2.0,
            Self::Flee => 3.0,
            Self::Wander => 4.0,
            Self::Scatter => 5.0,
            Self::Frightened => 6.0,
        }
    }

    /// A steered skeleton would turn straight back, so at an edge it waits instead.
    pub fn is_steered(self) -> bool {
        matches!(self, Self::Chase | Self::Return | Self::Flee)
    }
}
