//! GRAVITY against MOVE_SPEED, with one simulated jump for each cell.

use std::ops::RangeInclusive;

use strum::{Display, EnumIter};

use super::FeelRig;
use crate::level::PitRig;
use crate::sim::Tuning;

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter)]
pub enum Shade {
    #[default]
    #[strum(to_string = "jump length")]
    JumpLength,
    #[strum(to_string = "clears the pit")]
    ClearsPit,
}

pub struct FeelMap {
    pub shade: Shade,
    /// Row by row from the top, where GRAVITY is greatest. Clearing the pit is 1, and failing 0.
    pub cells: Vec<Option<f64>>,
    base: Tuning,
    rig: FeelRig,
    pit: Option<PitRig>,
}

impl FeelMap {
    pub const SIDE: usize = 100;
    pub const GRAVITY: RangeInclusive<f64> = 0.0..=3.0;
    pub const MOVE_SPEED: RangeInclusive<f64> = 0.0..=15.0;

    pub fn new(shade: Shade, tuning: Tuning) -> Self {
        let pit = PitRig::of(&super::measure::course(tuning));
        Self {
            shade,
            cells: Vec::new(),
            base: Self::base(tuning),
            rig: FeelRig::default(),
            pit,
        }
    }

    fn base(tuning: Tuning) -> Tuning {
        Tuning {
            max_fall: tuning.max_fall,
            jump_speed: tuning.jump_speed,
            ..Tuning::default()
        }
    }

    pub fn is_for(&self, shade: Shade, tuning: Tuning) -> bool {
        self.shade == shade && self.base == Self::base(tuning)
    }

    pub fn is_done(&self) -> bool {
        self.cells.len() == Self::SIDE * Self::SIDE
    }

    /// The tuning at the middle of a cell.
    pub fn tuning_at(&self, index: usize) -> Tuning {
        let share = |cell: usize| (cell as f64 + 0.5) / Self::SIDE as f64;
        let gravity = Self::GRAVITY.end() * (1.0 - share(index / Self::SIDE));
        Tuning {
            gravity,
            move_speed: Self::MOVE_SPEED.end() * share(index % Self::SIDE),
            ..self.base
        }
    }

    /// Fills cells for about this many steps of the game.
    pub fn advance(&mut self, steps: usize) {
        let mut taken = 0;
        while taken < steps && !self.is_done() {
            let tuning = self.tuning_at(self.cells.len());
            let jump = self.rig.jump(tuning, |_| taken += 1);
            self.cells.push(match self.shade {
                Shade::JumpLength => jump.map(|jump| jump.length),
                Shade::ClearsPit => self.pit.as_mut().map(|pit| f64::from(pit.clears(tuning))),
            });
        }
    }
}
