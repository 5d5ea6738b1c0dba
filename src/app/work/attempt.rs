//! How far a pupil has got with one challenge.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    /// None while the code is as the challenge gives it.
    pub text: Option<String>,
    pub solved: bool,
    /// The answer was shown before it was solved.
    pub saw_answer: bool,
}
