//! Turns real time and real key presses into whole frames.

use base::input::{Input, Keys};

/// A longer gap between two repaints is a stall, and is not caught up.
const STALL_SECONDS: f64 = 0.12;
/// A repaint this early still gets its step, so that a 60 Hz screen does not stutter.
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

/// The keyboard and the mouse as they are now.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub held: Input,
    /// Pressed since the last step, even if let go again.
    pub tapped: Keys,
}

impl Controls {
    pub fn take(&mut self) -> Input {
        Input {
            keys: self.held.keys | std::mem::take(&mut self.tapped),
            ..self.held
        }
    }

    pub fn take_taps(&mut self) -> Input {
        Input {
            keys: std::mem::take(&mut self.tapped),
            ..self.held
        }
    }
}
