//! How an experiment ends.

use super::experiment::Experiment;
use python::Fault;

#[derive(Clone)]
pub struct Symptom {
    /// Its words are in the stage file, under this name.
    pub id: &'static str,
    /// What stands for `{n}` in those words.
    pub amount: f64,
    pub experiment: Experiment,
    /// Numbers in the program that would be right as the second.
    pub wrong_numbers: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub enum Shortfall {
    /// There is no sign of the feature, which may only mean that it is not written yet.
    Absent(Symptom),
    /// The feature is there, and wrong.
    Broken(Symptom),
    Crash(Fault, Experiment),
    NotSure,
}

pub type Tried<T> = Result<T, Box<Shortfall>>;

/// A pass keeps its experiment, to show what should happen.
pub type Verdict = Tried<Experiment>;

pub fn not_sure<T>() -> Tried<T> {
    Err(Box::new(Shortfall::NotSure))
}

pub fn sure<T>(found: Option<T>) -> Tried<T> {
    found.map_or_else(not_sure, Ok)
}

pub fn is_not_sure<T>(tried: &Tried<T>) -> bool {
    matches!(
        tried.as_ref().map_err(|failure| &**failure),
        Err(Shortfall::NotSure)
    )
}

pub fn is_absent<T>(tried: &Tried<T>) -> bool {
    matches!(
        tried.as_ref().map_err(|failure| &**failure),
        Err(Shortfall::Absent(_))
    )
}

/// The first of several tries that could be set up.
pub fn first_sure<T>(tries: impl IntoIterator<Item = Tried<T>>) -> Tried<T> {
    tries
        .into_iter()
        .find(|tried| !is_not_sure(tried))
        .unwrap_or_else(not_sure)
}

/// Joins tries at the same thing in several places. To work in some and be absent in others is broken.
pub fn all_of(tries: impl IntoIterator<Item = Verdict>) -> Verdict {
    let mut passed = None;
    let mut absent = None;
    for tried in tries {
        match tried.map_err(|failure| *failure) {
            Ok(experiment) => passed = passed.or(Some(experiment)),
            Err(Shortfall::Absent(symptom)) => absent = absent.or(Some(symptom)),
            Err(Shortfall::NotSure) => {}
            Err(failure) => return Err(Box::new(failure)),
        }
    }
    match (passed, absent) {
        (Some(_), Some(symptom)) => Err(Box::new(Shortfall::Broken(symptom))),
        (None, Some(symptom)) => Err(Box::new(Shortfall::Absent(symptom))),
        (passed, None) => sure(passed),
    }
}
