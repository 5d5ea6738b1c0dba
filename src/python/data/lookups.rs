//! What recent searches for attributes found. It never changes a result, so a clone starts with none.

use std::cell::{Cell, OnceCell};

use super::name::{Name, Names};
use super::value::{Ref, Value};

const ROWS: usize = 128;
const CLASSES_IN_A_ROW: usize = 8;
const SPELLINGS: usize = 61;
const GUESSES: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub class: Ref,
    pub name: Name,
    pub among: Among,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    AllClasses,
    /// Those that are written in Python.
    Written,
    /// The real library's classes, which ours stand for.
    Real,
}

/// The answer is unbound if no class has the name.
type Row = [Cell<Option<(Question, Value)>>; CLASSES_IN_A_ROW];

type Spelling = Cell<Option<(&'static str, Name)>>;

pub struct Lookups {
    /// A name is only ever in one row.
    in_classes: OnceCell<Box<[Row; ROWS]>>,
    guesses: [Cell<u8>; GUESSES],
    /// By the address of the text.
    spellings: OnceCell<Box<[Spelling; SPELLINGS]>>,
}

impl Default for Lookups {
    fn default() -> Self {
        Self {
            in_classes: OnceCell::new(),
            spellings: OnceCell::new(),
            guesses: [const { Cell::new(0) }; GUESSES],
        }
    }
}

impl Clone for Lookups {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lookups {
    /// Where an attribute of this name last was among an instance's or a module's.
    #[inline(always)]
    pub fn guess(&self, name: Name) -> &Cell<u8> {
        &self.guesses[name.index() % GUESSES]
    }

    #[inline(always)]
    pub fn in_class(
        &self,
        question: Question,
        search: impl FnOnce() -> Option<Value>,
    ) -> Option<Value> {
        let rows = self.in_classes.get_or_init(|| {
            Box::new([const { [const { Cell::new(None) }; CLASSES_IN_A_ROW] }; ROWS])
        });
        let kept = &rows[question.name.index() % ROWS]
            [(question.class.slot() + question.among as usize) % CLASSES_IN_A_ROW];
        match kept.get() {
            Some((asked, answer)) if asked == question => answer.bound(),
            _ => {
                let found = search();
                kept.set(Some((question, found.unwrap_or(Value::Unbound))));
                found
            }
        }
    }

    /// `Names::find`, without hashing the text each time.
    #[inline]
    pub fn name(&self, names: &Names, text: &'static str) -> Option<Name> {
        let spellings = self
            .spellings
            .get_or_init(|| Box::new([const { Cell::new(None) }; SPELLINGS]));
        let kept = &spellings[text.as_ptr().addr() % SPELLINGS];
        match kept.get() {
            Some((known, name)) if std::ptr::eq(known, text) => Some(name),
            _ => names
                .find(text)
                .inspect(|&name| kept.set(Some((text, name)))),
        }
    }

    /// For when any class's attribute of this name changes.
    pub fn forget(&mut self, name: Name) {
        if let Some(rows) = self.in_classes.get_mut() {
            rows[name.index() % ROWS] = Default::default();
        }
    }
}
