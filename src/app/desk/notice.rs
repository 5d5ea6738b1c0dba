//! One passing message at a time. What stays true of the saved work is an `Alert` instead.

use crate::Command;

const SECONDS: f64 = 4.0;
const LONGER_SECONDS: f64 = 15.0;
/// The click that ends some typing must not also clear the complaint about it.
const GRACE_SECONDS: f64 = 1.0;
const MOST_LINES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// Goes by itself.
    News,
    /// Goes when the user does something else.
    Problem,
    /// A problem with a typed number.
    Refusal,
}

pub struct Notice {
    pub text: String,
    pub tone: Tone,
    /// A button's label and its command.
    pub offer: Option<(&'static str, Command)>,
    since: f64,
}

impl Notice {
    pub(crate) fn new(tone: Tone, text: &str, now: f64) -> Self {
        let mut lines: Vec<_> = text.lines().take(MOST_LINES).map(String::from).collect();
        let more = text.lines().count() - lines.len();
        if more > 0 {
            lines.push(format!("… and {more} more."));
        }
        Self {
            text: lines.join("\n"),
            tone,
            offer: None,
            since: now,
        }
    }

    pub(crate) fn ends_at(&self) -> Option<f64> {
        let is_long = self.offer.is_some() || self.text.contains('\n');
        (self.tone == Tone::News)
            .then_some(self.since + if is_long { LONGER_SECONDS } else { SECONDS })
    }

    pub(crate) fn ends_with_next_command(&self, now: f64) -> bool {
        self.tone != Tone::Refusal || now > self.since + GRACE_SECONDS
    }
}
