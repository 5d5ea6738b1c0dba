//! Identifiers, kept once each and compared as numbers.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

impl Name {
    /// The opposite of `index`.
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// For one of `Library::names`, its place in that list.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Default)]
pub struct Names(Rc<IndexSet<Rc<str>, FxBuildHasher>>);

impl Names {
    pub fn find(&self, text: &str) -> Option<Name> {
        self.0.get_index_of(text).map(|index| Name(index as u32))
    }

    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let (index, _) = Rc::make_mut(&mut self.0).insert_full(text.into());
            Name(index as u32)
        })
    }

    pub fn text(&self, name: Name) -> &str {
        self.0.get_index(name.index()).map_or("", |text| text)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// The names that a real module or class has, as lines of words.
#[derive(Default)]
pub struct Known(pub Vec<&'static str>);

impl Known {
    pub fn contains(&self, name: &str) -> bool {
        self.0
            .iter()
            .any(|line| line.contains(name) && line.split(' ').any(|word| word == name))
    }
}
