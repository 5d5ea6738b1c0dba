//! Asking about a run: "that's wrong", "it worked before", and what looks odd with nobody asking.

mod backdrop;
mod changes;
mod comparison;
mod complaint;
mod expectation;
mod inquiry;
mod lookout;
mod oddity;
mod offers;
mod showing;
mod survey;
#[cfg(test)]
mod tests;
mod thing;

pub use crate::search::{Place, where_to_look};
pub use comparison::Comparison;
pub use complaint::{Complaint, Wish};
pub use inquiry::{Answer, Inquiry};
pub use lookout::{Lookout, Sighting};
pub use oddity::{Confirming, Oddity};
pub use offers::Lately;
pub use showing::Fact;
pub use survey::Survey;
pub use thing::{Pointed, Thing};
