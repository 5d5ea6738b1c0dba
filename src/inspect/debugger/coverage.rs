//! The lines that a run has never come to.

use std::collections::BTreeMap;

use super::play::Play;
use super::sources::Spot;

/// For each line on which a statement starts, whether it has run.
#[derive(Default)]
pub struct Coverage(BTreeMap<Spot, bool>);

impl Coverage {
    pub fn of(play: &Play) -> Self {
        let mut lines = BTreeMap::new();
        for (module, line, has_run) in play.game().machine().lines_run() {
            if let Some(spot) = play.spot(module, line) {
                *lines.entry(spot).or_default() |= has_run;
            }
        }
        Self(lines)
    }

    pub fn has_run(&self, spot: Spot) -> bool {
        self.0.get(&spot) == Some(&true)
    }

    /// The start of the statement that this line belongs to.
    pub fn statement(&self, spot: Spot, text: &str) -> Option<Spot> {
        let code = text.trim_start();
        let first_word = code
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next();
        let statement = match first_word {
            _ if code.is_empty() || code.starts_with('#') => None,
            Some("else" | "except" | "finally" | "global" | "nonlocal") => {
                self.0.range(spot..).next()
            }
            _ => self.0.range(..=spot).next_back(),
        };
        statement
            .map(|(start, _)| *start)
            .filter(|start| start.file == spot.file)
    }

    /// The same, if that statement has never run.
    pub fn unrun_statement(&self, spot: Spot, text: &str) -> Option<Spot> {
        self.statement(spot, text)
            .filter(|&start| !self.has_run(start))
    }
}
