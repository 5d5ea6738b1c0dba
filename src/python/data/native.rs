//! The part of an instance, or of the machine, that a library keeps in Rust.

use std::any::Any;
use std::cell::{Cell, OnceCell};

use dyn_clone::DynClone;

use super::name::Name;
use super::value::Value;

/// A box's edges are among this many of a library's first names, and a level's boxes are measured far more often than moved.
const REMEMBERED: usize = 8;

/// A library's own data, inside an instance or as the machine's state.
pub trait Native: Any + DynClone {
    /// An attribute, or None. It is asked first about `Library::quick_names`, and last about other names.
    /// The answer is remembered until the part is next borrowed to be changed.
    fn get(&self, _name: Name) -> Option<Value> {
        None
    }

    /// The quick way to set one. False means "set it as usual".
    fn set(&mut self, _name: Name, _value: Value) -> bool {
        false
    }

    /// Every value that it holds, or the collector will free them.
    fn references(&self, _visit: &mut dyn FnMut(Value)) {}

    fn bytes(&self) -> usize {
        size_of_val(self)
    }
}

dyn_clone::clone_trait_object!(Native);

pub struct NativePart {
    data: Box<dyn Native>,
    /// Unbound where there is none yet.
    answers: OnceCell<Box<[Cell<Value>; REMEMBERED]>>,
}

impl Clone for NativePart {
    fn clone(&self) -> Self {
        Self::new(self.data.clone())
    }
}

impl NativePart {
    pub fn new(data: Box<dyn Native>) -> Self {
        Self {
            data,
            answers: OnceCell::new(),
        }
    }

    #[inline(always)]
    pub fn data(&self) -> &dyn Native {
        &*self.data
    }

    #[inline(always)]
    pub fn data_mut(&mut self) -> &mut dyn Native {
        if let Some(answers) = self.answers.get_mut() {
            answers.iter().for_each(|answer| answer.set(Value::Unbound));
        }
        &mut *self.data
    }

    #[inline(always)]
    pub fn remembered(&self, name: Name) -> Option<Value> {
        self.answers.get()?.get(name.index())?.get().bound()
    }

    /// Remembers the answer.
    pub fn ask(&self, name: Name) -> Option<Value> {
        let answer = self.data.get(name)?;
        if name.index() < REMEMBERED {
            let none_yet = || Box::new([const { Cell::new(Value::Unbound) }; REMEMBERED]);
            self.answers.get_or_init(none_yet)[name.index()].set(answer);
        }
        Some(answer)
    }
}
