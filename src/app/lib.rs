//! Saved work, marking, and the screens. It draws nothing, and changes only by a [`Command`].

mod app;
mod command;
mod courses;
mod desk;
mod dispatch;
mod editing;
mod giving;
mod handing_in;
mod host;
mod links;
pub mod marking;
mod memory;
mod names;
mod navigation;
mod opening;
mod pooling;
mod programs;
mod pupils;
mod saving;
mod screens;
mod showing;
mod slider;
mod sounding;
#[cfg(test)]
mod tests;
mod undoing;
pub mod work;
mod workbench;

pub use app::{App, Borrowed, OnShow};
pub use command::{Command, Dialog, NumberBox};
pub use desk::notice::{Notice, Tone};
pub use desk::view::{Layout, Request, View};
pub use host::{Clip, Cue, Delivery, Host, Incoming, Loudspeaker, Outgoing};
pub use memory::Memory;
pub use names::NAMED;
pub use screens::class::{ClassCommand, ClassQuestion, ClassTab, ClassView, Preview, SayChange};
pub use screens::feel::{FeelCommand, FeelView, Words};
pub use screens::lesson::guide::{Guide, Hunt, StepProgress};
pub use screens::lesson::view::{LessonView, TurnOutcome};
pub use screens::lesson::{LessonCommand, TurnCommand};
pub use screens::level::{LevelCommand, LevelView, Tool};
pub use screens::play::command::LearnCommand;
pub use screens::play::drive::Mode;
pub use screens::work::{WorkCommand, WorkView};
pub use showing::Showing;
pub use slider::Slider;
pub use workbench::checks::checklist::{CheckCommand, Checklist, Help};
pub use workbench::checks::replay::{Replay, Shot};
pub use workbench::command::{Asked, GameCommand, Keep, Opening, Start, Tab};
pub use workbench::folder::FolderCommand;
pub use workbench::media;
pub use workbench::state::{Answer, Sight, Workbench};
pub use workbench::view::BenchView;
pub use workbench::why::state::{Pointing, Question, Questions, WhyCommand};

#[cfg(test)]
use testing as _;
