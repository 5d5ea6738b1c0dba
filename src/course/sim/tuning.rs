//! The constants at the top of the pupil's file.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Feature, Stmt};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumIter,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Knob {
    Gravity,
    MoveSpeed,
    MaxFall,
    JumpSpeed,
    MonsterSpeed,
    ChaseAt,
    GiveUpAt,
}

impl Knob {
    /// Its slider is there even on a stage that does not use it.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Gravity | Self::MoveSpeed | Self::MaxFall)
    }

    /// The line that sets this constant.
    pub fn line(self) -> Stmt {
        match self {
            Self::Gravity => Stmt::Gravity,
            Self::MoveSpeed => Stmt::MoveSpeed,
            Self::MaxFall => Stmt::MaxFall,
            Self::JumpSpeed => Stmt::JumpSpeed,
            Self::MonsterSpeed => Stmt::MonsterSpeed,
            Self::ChaseAt => Stmt::ChaseAt,
            Self::GiveUpAt => Stmt::GiveUpAt,
        }
    }

    /// The feature whose code reads this constant.
    pub fn feature(self) -> Feature {
        match self {
            Self::Gravity | Self::MaxFall => Feature::Gravity,
            Self::MoveSpeed => Feature::Walk,
            Self::JumpSpeed => Feature::Jump,
            Self::MonsterSpeed => Feature::Patrol,
            Self::ChaseAt | Self::GiveUpAt => Feature::Think,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", default, deny_unknown_fields)]
pub struct Tuning {
    pub gravity: f64,
    pub move_speed: f64,
    pub max_fall: f64,
    pub jump_speed: f64,
    pub monster_speed: f64,
    pub chase_at: f64,
    pub give_up_at: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            gravity: 0.6,
            move_speed: 5.0,
            max_fall: 18.0,
            jump_speed: -14.0,
            monster_speed: 2.0,
            chase_at: 120.0,
            give_up_at: 200.0,
        }
    }
}

impl Tuning {
    pub fn get(mut self, knob: Knob) -> f64 {
        *self.slot(knob)
    }

    pub fn set(&mut self, knob: Knob, value: f64) {
        *self.slot(knob) = value;
    }

    fn slot(&mut self, knob: Knob) -> &mut f64 {
        match knob {
            Knob::Gravity => &mut self.gravity,
            Knob::MoveSpeed => &mut self.move_speed,
            Knob::MaxFall => &mut self.max_fall,
            Knob::JumpSpeed => &mut self.jump_speed,
            Knob::MonsterSpeed => &mut self.monster_speed,
            Knob::ChaseAt => &mut self.chase_at,
            Knob::GiveUpAt => &mut self.give_up_at,
        }
    }
}
