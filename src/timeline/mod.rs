//! Recorded runs: seeking, events, line steps, comparing and playing back.

mod clock;
pub mod compare;
mod deck;
mod event;
mod moments;
mod recording;
mod rival;
mod run;
mod script;
#[cfg(test)]
mod tests;
mod trace;

pub use clock::Input;
pub use deck::{Deck, Stop};
pub use event::{Event, Events};
pub use moments::{Moment, Moments};
pub use recording::Recording;
pub use rival::{Rival, Role};
pub use run::{MOST_FRAMES, Run};
pub use script::Script;
pub use trace::Trace;
