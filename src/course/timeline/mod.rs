//! Recorded runs of any game: seeking, events, line steps, comparing and playing back.

mod clock;
pub mod compare;
mod course;
mod event;
mod game;
mod line_run;
mod other_run;
mod patrol;
mod playback;
mod playing;
mod program;
mod recording;
mod run;
mod script;
#[cfg(test)]
mod tests;
mod trace;

pub use clock::Controls;
pub use course::new_game;
pub use event::{Event, Events};
pub use game::{AnyGame, Budget, CourseGame, Game, Pace, Scene};
pub use line_run::LineRun;
pub use other_run::{OtherRun, Role};
pub use patrol::PatrolScore;
pub use playback::{Playback, State, Stop};
pub use recording::Recording;
pub use run::{MOST_FRAMES, Run};
pub use script::Script;
pub use trace::CsvTrace;
