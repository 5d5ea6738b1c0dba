//! What can be asked for on the "My game" screen.

use strum::{Display, EnumIter};

use base::input::Input;
use bundle::Bundle;
use course::sim::Point;
use course::timeline::Playback;
use inspect::debugger::{Moment, Spot, Tick};
use python::Target;

use super::folder::FolderCommand;

/// A program to open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    pub bundle: Bundle,
    /// A path in the bundle. With none, the likeliest is taken.
    pub main: Option<String>,
    /// The folder on this computer that the bundle's paths start from. With it, Save writes to the files, and they are watched.
    pub home: Option<String>,
    pub start: Start,
}

/// A run to show. With no input and frame 0, the game simply plays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    /// The input of frames 1, 2, 3 and on. `controls::recorded` makes it from a script.
    pub inputs: Vec<Input>,
    /// To `input()`, in order.
    pub replies: Vec<String>,
    pub frame: usize,
    /// A step inside that frame.
    pub step: Option<usize>,
    /// Plays from frame 0 and stops at `frame`, instead of opening there.
    pub plays_there: bool,
    /// Lines to mark in the editor until the code changes: a file's name and a line in it.
    pub marks: Vec<(String, usize)>,
}

impl Start {
    pub(crate) fn of(playback: &Playback) -> Self {
        Self {
            inputs: playback.run().inputs().to_vec(),
            frame: playback.frame(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter)]
pub enum Tab {
    #[default]
    Sliders,
    Values,
    Console,
}

/// A value, and the moment at which it was seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Asked {
    pub label: String,
    pub target: Target,
    pub moment: Moment,
    pub tick: Tick,
}

/// The answers to "this file has changed on disk too".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Mine,
    Theirs,
    Both,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameCommand {
    /// Replaces the recording of the program on show.
    Show(Start),

    /// Scrolls the editor to a line of a file.
    ShowLine(String, usize),
    /// The whole text of the file on show.
    Type(String),
    /// To the `input()` that the game has stopped at.
    Reply(String),
    Folder(FolderCommand),
    Save,
    Settle(Keep),
    /// To the earlier version at this place in the list.
    GoBack(usize),

    StepOver,
    StepBackOver,
    GoTo(Moment),
    /// A line of the file on show, as it is numbered in the editor.
    ClickNumber(usize),
    Why(Asked),
    WhyNot(Spot),
    /// Follows a link in an answer, with a way back.
    Follow(Moment),
    Back,
    CloseAnswer,
    /// To where a line of the console was printed.
    GoToPrint(usize),

    PickActor(Point),
    /// Lists what is at this path. The empty path lists the variables.
    Browse(String),
    Plot(String),
    ShowTab(Tab),
    ForgetGhost,
}
