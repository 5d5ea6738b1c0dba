//! A pupil's own level: editing it, and checking it by playing it.

mod check;
mod draft;
pub mod patrol;
pub mod picture;
mod pit;
pub mod reach;
#[cfg(not(target_arch = "wasm32"))]
pub mod report;
#[cfg(test)]
mod tests;
pub mod tunnel;

pub use check::{Kind, Place, Review};
pub use draft::Draft;
pub use pit::PitRig;

use crate::sim::{Bugs, Feature, Features, Setup};

/// The features of stage 10, with which a level is judged.
pub const MOVEMENT: Features = enumset::enum_set!(
    Feature::Walk
        | Feature::Gravity
        | Feature::Platforms
        | Feature::Land
        | Feature::Jump
        | Feature::Walls
        | Feature::Edges
        | Feature::Respawn
);

/// The same level and tuning, with just these features and no bugs.
pub fn with_only(setup: &Setup, features: Features) -> Setup {
    Setup {
        features,
        bugs: Bugs::empty(),
        ..setup.clone()
    }
}
