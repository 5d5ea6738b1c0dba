//! The methods of `str`.

use crate::python::data::signal::{Outcome, unsupported};
use crate::python::data::value::Value;
use crate::python::machine::{Builtin, Machine};

pub static METHODS: &[Builtin] = &[];

impl Machine {
    /// `template % values`.
    pub(in crate::python) fn percent_format(&mut self, _template: &str, _values: Value) -> Outcome {
        unsupported("% on text")
    }
}
