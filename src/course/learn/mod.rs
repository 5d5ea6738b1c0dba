//! Learning from examples: a decision tree, its Python, and what a skeleton is taught.

mod example;
mod model;
mod moments;
pub mod python;
pub mod sheet;
mod table;
mod teaching;
#[cfg(test)]
mod tests;
mod tree;

pub use example::{Action, Example, Examples, Senses, Sensor, Sensors};
pub use model::{Guess, Model, Score};
pub use moments::Moments;
pub use table::DataTable;
pub use teaching::{MOST_DEPTH, Material, Teaching, USUAL_DEPTH};
pub use tree::{Fork, Node, Tree};
