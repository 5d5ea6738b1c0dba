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
    pub named: SmallVec<[(Name, Value); 4]>,
}

impl Args {
    #[inline(always)]
    pub fn of(positional: &[Value]) -> Self {
        let mut args = Self::default();
        args.extend(positional);
        args
    }

    /// One by one, since a wider copy waits for the values that have just been stored.
    #[inline(always)]
    pub fn extend(&mut self, values: &[Value]) {
        for &value in values {
            self.positional.push(value);
        }
    }

    #[inline(always)]
    pub fn prepend(&mut self, first: Value) {
        let last = self
            .positional
            .iter_mut()
            .fold(first, |carried, held| std::mem::replace(held, carried));
        self.positional.push(last);
    }

    pub fn with_first(mut self, first: Value) -> Self {
        self.prepend(first);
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
