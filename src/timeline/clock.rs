//! Turns real time and real key presses into whole frames.

use crate::sim::Keys;

/// A longer gap between two pictures is a stall, and is not caught up.
const STALL_SECONDS: f64 = 0.12;
/// A picture this early still gets its step, so that a 60 Hz screen does not stutter.
const SLACK_STEPS: f64 = 0.2;

#[derive(Default)]
pub struct Clock {
    owed: f64,
}

impl Clock {
    pub fn steps_due(&mut self, seconds: f64, steps_per_second: f64) -> usize {
        let steps = seconds * steps_per_second;
        self.owed += if seconds > STALL_SECONDS {
            steps.min(1.0)
        } else {
            steps
        };
        let due = (self.owed + SLACK_STEPS).floor().max(0.0);
        self.owed -= due;
        due as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Input {
    pub held: Keys,
    /// Pressed since the last step, even if let go again.
    pub tapped: Keys,
}

impl Input {
    pub fn take(&mut self) -> Keys {
        self.held | std::mem::take(&mut self.tapped)
    }
}
