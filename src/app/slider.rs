//! A number that can be slid, in the course's game or in a pupil's own.

use course::sim::{Knob, Setup};
use strum::IntoEnumIterator;

#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub name: String,
    pub value: f64,
    /// What its reset button goes back to.
    pub usual: f64,
    pub stops: Vec<f64>,
    /// What the frame on show was played with, if that is another number.
    pub then: Option<f64>,
    /// What it does, if that is known.
    pub purpose: &'static str,
    /// Why it has no effect, if it has none.
    pub unused: Option<String>,
}

impl Slider {
    pub(crate) fn all_of(setup: &Setup, usual: &Setup, then: &Setup) -> Vec<Self> {
        let slider = |knob: Knob| Self {
            name: knob.to_string(),
            value: setup.tuning.get(knob),
            usual: usual.tuning.get(knob),
            stops: stops(knob),
            then: Some(then.tuning.get(knob)).filter(|&then| then != setup.tuning.get(knob)),
            purpose: purpose(knob),
            unused: (!setup.has(knob.feature()))
                .then(|| format!("Only the {} feature uses {knob}.", knob.feature())),
        };
        let is_offered =
            |knob: &Knob| setup.maze.is_none() && (knob.is_basic() || setup.has(knob.feature()));
        Knob::iter().filter(is_offered).map(slider).collect()
    }
}

/// The values that a slider stops at: from the first, in steps that widen away from the usual value.
fn stops(knob: Knob) -> Vec<f64> {
    let (first, stretches): (i32, &[(i32, i32)]) = match knob {
        Knob::Gravity => (
            -200,
            &[(0, 20), (150, 5), (300, 10), (500, 50), (2500, 100)],
        ),
        Knob::MoveSpeed => (0, &[(2000, 50)]),
        Knob::MaxFall => (0, &[(3000, 100), (12_000, 200)]),
        Knob::JumpSpeed => (-3000, &[(0, 50)]),
        Knob::MonsterSpeed => (0, &[(1000, 50)]),
        Knob::ChaseAt | Knob::GiveUpAt => (0, &[(40_000, 1000)]),
    };
    let next = |&at: &i32| {
        stretches
            .iter()
            .find(|&&(end, _)| at < end)
            .map(|(_, step)| at + step)
    };
    std::iter::successors(Some(first), next)
        .map(|hundredths| f64::from(hundredths) / 100.0)
        .collect()
}

/// What a constant does, in a few words.
fn purpose(knob: Knob) -> &'static str {
    match knob {
        Knob::Gravity => "how hard he is pulled down",
        Knob::MoveSpeed => "how fast he walks",
        Knob::MaxFall => "the fastest he can fall",
        Knob::JumpSpeed => "his push up; minus is up",
        Knob::MonsterSpeed => "how fast skeletons walk",
        Knob::ChaseAt => "this near, it chases him",
        Knob::GiveUpAt => "this far, it gives up",
    }
}
