//! Marking a class: whose files are whose, a mark for each pupil, the teacher's say, and what comes out of it all.

mod arrival;
mod class;
pub mod class_list;
mod feel;
mod hand_in;
mod homework;
mod job;
mod joining;
mod judging;
mod level;
mod mark;
mod markbook;
pub mod marks_csv;
mod names;
mod owners;
pub mod reteach;
mod roll;
mod service_sheet;
mod services;
pub mod slips;
mod stage;
#[cfg(test)]
mod tests;
pub mod thumbnail;
mod veil;

pub use arrival::Arrival;
pub use class::{Choice, Class, Outdated, Pupil, Rule, Say, Task};
pub use hand_in::{HandIn, Opened};
pub use homework::Homework;
pub use job::{Job, Marker, Paper};
pub use joining::{Destination, Doubt, Joined};
pub use mark::{Mark, MarkCell, MarkResult, Remark};
pub use markbook::{Markbook, Row};
pub use owners::Form;
pub use roll::Roll;
pub use service_sheet::ServiceSheet;
pub use services::Account;
pub use veil::Veil;
