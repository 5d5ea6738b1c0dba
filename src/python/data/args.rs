//! The arguments of a call.

use std::ops::Deref;

use smallvec::SmallVec;

use super::name::Name;
use super::value::Value;

/// Indexing gives the positional arguments. A method's receiver is the first.
#[derive(Clone, Debug, Default)]
pub struct Args {
    pub positional: SmallVec<[Value; 4]>,
    pub named: Vec<(Name, Value)>,
}

impl Args {
    pub fn of(positional: &[Value]) -> Self {
        Self {
            positional: SmallVec::from_slice(positional),
            named: Vec::new(),
        }
    }

    pub fn with_first(mut self, first: Value) -> Self {
        self.positional.insert(0, first);
        self
    }

    pub fn optional(&self, index: usize) -> Option<Value> {
        self.positional.get(index).copied()
    }
}

impl Deref for Args {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.positional
    }
}
