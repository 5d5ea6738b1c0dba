//! A pupil's own program, made ready to be stopped and questioned.
//!
//! A [`Play`] is one moment of it, and a [`Trace`] is one frame, line by line. Nothing is noted while
//! the game plays: a frame is played again, with an observer, when somebody asks about it.

mod cast;
pub mod completion;
mod console;
pub mod controls;
mod line_kinds;
pub mod numbers;
pub mod path;
mod play;
mod probes;
mod search;
mod seen;
mod trace;
mod tracer;
pub mod typing;
mod view;
mod why_not;

pub use crate::coverage::Coverage;
pub use crate::sources::{Sources, Spot};
pub use cast::Protagonist;
pub use console::{Console, Voice};
pub use play::Play;
pub use search::{Found, Moment, Past, PastSearch, Wanted};
pub use seen::Seen;
pub use trace::{Compared, Fact, HitTest, Ran, TestShape, Tick, Trace};
pub use tracer::Depth;
pub(crate) use tracer::{CHANGING_METHODS, Tracer};
pub use view::Tableau;
pub use why_not::why_not;
