//! The one search for a slip, whether a check failed, the game crashed or the pupil complained.
//!
//! A [`Recording`] plays the run and traces its telling frames. `slice` follows the wrong value back through
//! those traces, which ranks the lines. `edits` makes small changes to each, and a [`Search`] plays them from
//! snapshots, the likeliest and cheapest first. Whoever asked then says whether the wrong thing has gone.

mod code;
mod edits;
mod place;
mod recording;
mod slice;
mod store;
mod trials;

pub use edits::{Edit, Odds, Slip};
pub use place::{Place, places_of_fault, where_to_look};
pub use recording::{Recording, Rerun};
pub use slice::Seed;
pub use store::SIDES;
pub use trials::{Hints, Search, Trial};
