//! The arguments of a call.

use std::ops::Deref;

use smallvec::SmallVec;

use super::name::Name;
use super::value::Value;

const FEW: usize = 6;

/// Indexing gives the positional arguments. A method's receiver is the first.
#[derive(Clone, Debug, Default)]
pub struct Args {
    pub positional: SmallVec<[Value; FEW]>,
    pub named: Vec<(Name, Value)>,
}

impl Args {
    #[inline(always)]
    pub fn of(positional: &[Value]) -> Self {
        // A fixed number of moves is quicker than a call that copies a few.
        let first = std::array::from_fn(|index| positional.get(index).copied().unwrap_or_default());
        let positional = match positional.len() {
            count @ ..=FEW => SmallVec::from_buf_and_len(first, count),
            _ => SmallVec::from_slice(positional),
        };
        Self {
            positional,
            named: Vec::new(),
        }
    }

    pub fn with_first(mut self, first: Value) -> Self {
        self.positional.insert(0, first);
        self
    }

    #[inline]
    pub fn optional(&self, index: usize) -> Option<Value> {
        self.positional.get(index).copied()
    }
}

impl Deref for Args {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.positional
    }
}
