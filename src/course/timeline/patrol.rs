//! How well the skeletons have patrolled.

use super::{Game, LineRun, Run};
use crate::learn::Action;
use base::prose::counted;

/// A skeleton is stuck if it was held up this many frames ago, too.
const HELD_UP_SINCE: [usize; 3] = [0, 45, 90];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatrolScore {
    pub turns: usize,
    pub falls: usize,
    /// The skeletons that keep walking into a wall, or waiting at a wall or an edge.
    pub stuck: usize,
}

impl PatrolScore {
    /// `game` is the run at `frame`.
    pub fn of(run: &Run, frame: usize, game: &dyn Game) -> Option<Self> {
        let game = game.scene().platformer()?;
        let mut stuck = Vec::from_iter(0..game.monsters.len());
        for ago in HELD_UP_SINCE {
            if ago >= frame || !run.has_played(frame) {
                stuck.clear();
            }
            if stuck.is_empty() {
                break;
            }
            let lines = run.lines(frame - ago);
            stuck.retain(|&m| is_held_up(&lines, m));
        }
        Some(Self {
            turns: game.tally.turns as usize,
            falls: game.tally.falls as usize,
            stuck: stuck.len(),
        })
    }

    pub fn is_faultless(self) -> bool {
        self.falls == 0 && self.stuck == 0
    }

    /// Such as "no falls, and 1 stuck".
    pub fn faults(self) -> String {
        let falls = match self.falls {
            0 => "no falls".into(),
            falls => counted(falls, "fall"),
        };
        match self.stuck {
            0 => falls,
            stuck => format!("{falls}, and {stuck} stuck"),
        }
    }
}

fn is_held_up(lines: &[LineRun], m: usize) -> bool {
    let decision = LineRun::decision(lines, m);
    match decision.action {
        Some(Action::Walk) => decision.senses.has_wall(),
        Some(Action::Wait) => !decision.senses.is_clear(),
        Some(Action::Turn) | None => false,
    }
}
