//! The countdown of a "Your turn" step. It goes on while other steps are looked at.

#[derive(Clone, Debug, PartialEq)]
pub struct Timer {
    /// The key of its step.
    pub(super) step: String,
    /// In seconds, as it was last stopped or started.
    left: f64,
    started: Option<f64>,
}

impl Timer {
    pub(super) fn new(step: String, minutes: u32) -> Self {
        Self {
            step,
            left: f64::from(minutes) * 60.0,
            started: None,
        }
    }

    pub(super) fn left(&self, now: f64) -> f64 {
        (self.left - self.started.map_or(0.0, |started| now - started)).max(0.0)
    }

    pub(super) fn is_running(&self, now: f64) -> bool {
        self.started.is_some() && self.left(now) > 0.0
    }

    pub(super) fn start_or_stop(&mut self, now: f64) {
        self.left = self.left(now);
        self.started = self.started.xor(Some(now));
    }

    pub(super) fn add_minute(&mut self, now: f64) {
        self.left = self.left(now) + 60.0;
        self.started = self.started.map(|_| now);
    }

    /// When the seconds on show next change.
    pub(super) fn due(&self, now: f64) -> Option<f64> {
        let left = self.left(now);
        self.is_running(now)
            .then(|| now + left - (left.ceil() - 1.0))
    }
}
