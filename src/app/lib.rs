//! The screens and what can be done on them. It draws nothing, and changes only by a `Command`.

mod answers;
mod attempts;
mod checks;
mod class;
mod command;
mod dispatch;
mod editing;
mod feel;
mod guide;
mod handing_in;
mod host;
mod lab;
mod learn;
mod lesson;
mod level;
pub mod marking;
mod memory;
mod mending;
mod my_game;
mod names;
mod notice;
mod opening;
mod saving;
mod screens;
mod state;
#[cfg(test)]
mod tests;
mod time;
mod timer;
mod view;
mod visit;
mod visiting;
mod what_if;
pub mod work;
mod workshop;
mod your_turn;

pub use checks::checklist::{CheckCommand, Checklist, Help};
pub use checks::replay::{Replay, Shot};
pub use command::{Command, Dialog, NumberBox, TurnCommand, Words};
pub use guide::{Hunt, Progress};
pub use host::{Clip, Delivery, Host, Incoming, Outgoing};
pub use learn::command::LearnCommand;
pub use learn::state::Mode;
pub use memory::Memory;
pub use my_game::command::{Asked, GameCommand, Keep, Layer, Opening, Start, Tab};
pub use my_game::state::{Answer, Sight, Slider};
pub use names::NAMED;
pub use notice::{Notice, Tone};
pub use state::App;
pub use view::Request;
pub use workshop::{Activity, Tool};
pub use your_turn::Outcome;

#[cfg(test)]
use testing as _;
