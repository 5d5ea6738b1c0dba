//! All that the timeline, the plot, the code panel and the transport know of a game.

use std::task::Poll;

use dyn_clone::DynClone;

use super::{Events, LineRun};
use crate::listing::{LineId, Listing};
use crate::sim::dungeon::Dungeon;
use crate::sim::{Edit, Platformer, Point, Series, Setup};
use base::input::{Input, Key};
use inspect::debugger::Play;

pub type AnyGame = Box<dyn Game>;

/// Work that may still be done, in units of about 10 ns. It is counted and never timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget(u64);

impl Budget {
    /// What fits between two repaints.
    pub const SLICE: Self = Self(400_000);
    pub const ENDLESS: Self = Self(u64::MAX);

    pub fn left(self) -> u64 {
        self.0
    }

    pub fn spend(&mut self, units: u64) {
        self.0 = self.0.saturating_sub(units);
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// What makes a game take a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Frames,
    Presses,
}

impl Pace {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Frames => "frame",
            Self::Presses => "press",
        }
    }
}

/// What is to be drawn. Only the scene and its overlays tell the games apart.
pub enum Scene<'a> {
    Platformer(&'a Platformer),
    Dungeon(&'a Dungeon),
    Program(&'a Play),
}

/// Python has stopped, and further steps do nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    /// None where the game is left just as it was on that line.
    pub line: Option<LineId>,
    pub message: String,
}

/// What will happen if no key is pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    Open,
    Still,
    FallsForEver,
}

/// A game at one moment. A clone is its snapshot, and the same input always gives the same next moment.
pub trait Game: DynClone + 'static {
    /// Plays one frame, and pays for it. A frame that outlasts the budget gives `Pending`, and goes on
    /// at the next call, which has the same input.
    fn step(&mut self, input: Input, budget: &mut Budget) -> Poll<Events>;

    /// Plays one whole frame, however long it takes, and gives what that cost.
    fn finish_step(&mut self, input: Input) -> u64 {
        let mut budget = Budget::ENDLESS;
        while self.step(input, &mut budget).is_pending() {}
        Budget::ENDLESS.left() - budget.left()
    }

    /// The lines that the next frame would run, in order.
    fn lines(&self, input: Input) -> Vec<LineRun>;

    /// The game inside the next frame, just after `lines(input)[index]`.
    fn after_line(&self, input: Input, index: usize) -> AnyGame;

    /// The game before frame 0, if its one step there runs lines: the top level of a program.
    fn before_start(&self) -> Option<AnyGame> {
        None
    }

    /// The same game at frame 0.
    fn restarted(&self) -> AnyGame;

    fn scene(&self) -> Scene<'_>;

    /// The width and height of its window.
    fn size(&self) -> Point;

    fn listing(&self) -> Listing;

    fn value(&self, series: Series) -> Option<f64>;

    /// The values that the plot offers unasked. They are sampled in every recording.
    fn plots(&self) -> Vec<Series> {
        Vec::new()
    }

    /// Every number that a player could see, in an order that two runs of one game share.
    fn visible_numbers(&self) -> Vec<f64>;

    /// The key that it takes this one for, if it reads it at all.
    fn key_for(&self, pressed: Key) -> Option<Key>;

    fn reads_pointer(&self) -> bool {
        false
    }

    /// The constants that are worth a line across the plot of this value.
    fn limits(&self, _series: Series) -> Vec<(String, f64)> {
        Vec::new()
    }

    /// The events that can be waited for.
    fn events(&self) -> Events;

    fn pace(&self) -> Pace {
        Pace::Frames
    }

    fn fault(&self) -> Option<Halt> {
        None
    }

    fn outlook(&self) -> Outlook {
        Outlook::Open
    }

    /// About how much memory a clone holds, if that is enough to matter.
    fn snapshot_bytes(&self) -> usize {
        0
    }

    fn course(&self) -> Option<&dyn CourseGame> {
        None
    }

    fn course_mut(&mut self) -> Option<&mut dyn CourseGame> {
        None
    }
}

dyn_clone::clone_trait_object!(Game);

/// What the course's games have besides: a setup, which can be edited as they run.
pub trait CourseGame {
    fn setup(&self) -> Setup;

    /// Makes a change from this moment on.
    fn edit(&mut self, edit: &Edit);

    /// The columns of a trace, after `frame`.
    fn columns(&self) -> Vec<Series>;
}

impl dyn Game {
    /// The setup in force, for one of the course's games.
    pub fn setup(&self) -> Option<Setup> {
        self.course().map(CourseGame::setup)
    }
}

impl<'a> Scene<'a> {
    pub fn platformer(self) -> Option<&'a Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
            _ => None,
        }
    }

    pub fn program(self) -> Option<&'a Play> {
        match self {
            Self::Program(play) => Some(play),
            _ => None,
        }
    }

    pub fn dungeon(self) -> Option<&'a Dungeon> {
        match self {
            Self::Dungeon(game) => Some(game),
            _ => None,
        }
    }
}
