//! A list that only grows, and whose clones share its start.

use std::ops::Index;
use std::rc::Rc;

#[derive(Clone)]
pub struct Layered<T> {
    shared: Rc<[T]>,
    own: Vec<T>,
}

impl<T> Default for Layered<T> {
    fn default() -> Self {
        Self {
            shared: Rc::default(),
            own: Vec::new(),
        }
    }
}

impl<T: Copy> Layered<T> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        match index.checked_sub(self.shared.len()) {
            Some(later) => self.own.get(later),
            None => self.shared.get(index),
        }
    }

    pub fn extend(&mut self, items: Vec<T>) {
        self.own.extend(items);
    }

    /// Clones from now on need not copy what is here.
    pub fn share(&mut self) {
        self.shared = [&self.shared[..], &std::mem::take(&mut self.own)]
            .concat()
            .into();
    }
}

impl<T: Copy> Index<usize> for Layered<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is in the list")
    }
}
