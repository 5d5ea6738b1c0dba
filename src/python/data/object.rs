//! The things that live on the heap.

use std::cell::Cell;

use indexmap::IndexMap;
use num_bigint::BigInt;
use rustc_hash::FxBuildHasher;
use strum::{EnumIter, IntoStaticStr};

use super::dict::Dict;
use super::name::Name;
use super::native::NativePart;
use super::set::Set;
use super::value::{Ref, Value};

/// The classes that the interpreter itself implements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Type {
    Object,
    #[strum(serialize = "type")]
    Class,
    #[strum(serialize = "NoneType")]
    None,
    #[strum(serialize = "NotImplementedType")]
    NotImplemented,
    Ellipsis,
    Int,
    Bool,
    Float,
    Str,
    List,
    Tuple,
    Dict,
    Set,
    Frozenset,
    Range,
    Slice,
    DictKeys,
    DictValues,
    DictItems,
    Iterator,
    Enumerate,
    Zip,
    Reversed,
    Generator,
    Function,
    BuiltinFunctionOrMethod,
    Method,
    Module,
    Property,
    Staticmethod,
    Classmethod,
    Super,
}

/// A plain tag is quicker to test than the one that Rust would hide among the fields.
#[derive(Clone)]
#[repr(u8)]
pub enum Object {
    /// What a slot reads as once its object is collected.
    Freed,
    Text(TextObject),
    /// Only for numbers that do not fit `Value::Int`.
    BigInt(BigInt),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Dict(Dict),
    Set(Set),
    Range(Range),
    Slice([Value; 3]),
    View(DictPart, Ref),
    Iterator(Iter),
    Generator(Generator),
    Function(Function),
    Method {
        function: Value,
        receiver: Value,
    },
    Cell(Value),
    Class(Box<ClassObject>),
    Instance(Instance),
    Module(usize),
    Property {
        get: Value,
        set: Value,
        delete: Value,
    },
    StaticMethod(Value),
    ClassMethod(Value),
    Super {
        after: Ref,
        receiver: Value,
    },
    /// Does not keep its value alive, and holds None once that is gone.
    Weak(Value),
}

#[derive(Clone)]
pub struct TextObject {
    pub text: Box<str>,
    /// In characters.
    pub length: usize,
    /// 0 until it is needed.
    hash: Cell<i64>,
}

impl TextObject {
    pub fn new(text: Box<str>) -> Self {
        Self {
            length: text.chars().count(),
            text,
            hash: Cell::new(0),
        }
    }

    /// The same on 32 and 64 bits, which a library's hasher is not.
    #[inline]
    pub fn hash(&self) -> i64 {
        if self.hash.get() == 0 {
            let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            self.hash
                .set(self.text.bytes().fold(0xcbf2_9ce4_8422_2325, mix) as i64);
        }
        self.hash.get()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Range {
    pub fn len(self) -> u64 {
        let span =
            (i128::from(self.stop) - i128::from(self.start)) * i128::from(self.step.signum());
        u64::try_from(span).map_or(0, |span| span.div_ceil(self.step.unsigned_abs()))
    }

    #[inline]
    pub fn get(self, position: i64) -> Option<i64> {
        let item = i128::from(self.start) + i128::from(position) * i128::from(self.step);
        let stop = i128::from(self.stop);
        let inside = if self.step > 0 {
            item < stop
        } else {
            item > stop
        };
        inside.then_some(item as i64)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DictPart {
    Keys,
    Values,
    Items,
}

#[derive(Clone)]
pub enum Iter {
    Done,
    /// Over a list, tuple, range or text. In a text the position counts bytes.
    Forward {
        source: Ref,
        position: usize,
    },
    Backward {
        source: Value,
        remaining: usize,
    },
    Dict {
        source: Ref,
        part: DictPart,
        position: usize,
        length: usize,
        removals: u32,
    },
    Set {
        source: Ref,
        position: usize,
        length: usize,
    },
    Enumerate {
        inner: Value,
        count: Value,
    },
    Zip(Vec<Value>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GeneratorState {
    Fresh,
    Waiting,
    Running,
    Finished,
}

#[derive(Clone)]
pub struct Generator {
    pub code: u32,
    pub pc: u32,
    pub state: GeneratorState,
    /// Its locals and stack while it waits.
    pub saved: Vec<Value>,
    pub returned: Value,
}

#[derive(Clone)]
pub struct Function {
    pub code: u32,
    /// In the order of `Parameters::with_defaults`.
    pub defaults: Vec<Value>,
    pub cells: Vec<Value>,
    pub attributes: Attributes,
}

#[derive(Clone)]
pub struct ClassObject {
    pub name: String,
    pub qualified_name: String,
    pub module: usize,
    pub bases: Vec<Ref>,
    /// Where attributes are looked for, starting with the class itself.
    pub order: Vec<Ref>,
    pub attributes: IndexMap<Name, Value, FxBuildHasher>,
    pub built_in: Option<Type>,
    /// Its nearest ancestor that is built in, or itself.
    pub foundation: Type,
    /// Part of a library, not of the program.
    pub hidden: bool,
    /// It has a `__setattr__`, or overrides one of the library's quick names.
    pub intercepts: bool,
}

#[derive(Clone)]
pub struct Instance {
    pub class: Ref,
    /// A copy of `Class::intercepts`, to save a look at each attribute.
    pub intercepts: bool,
    pub native: Option<NativePart>,
    pub attributes: Attributes,
    /// If its class extends a list, an int or the like, that value. Otherwise unbound.
    pub inner: Value,
}

impl Instance {
    /// Says whether the native part took the value.
    #[inline(always)]
    pub fn set_native(&mut self, name: Name, value: Value) -> bool {
        self.native
            .as_mut()
            .is_some_and(|native| native.data_mut().set(name, value))
    }
}

/// An object has few attributes, so a search along them beats hashing.
#[derive(Clone, Default)]
pub struct Attributes {
    entries: Vec<(Name, Value)>,
    /// Has the bit of each name here, so that most other names need no search.
    bits: u64,
}

#[inline(always)]
fn bit_of(name: Name) -> u64 {
    1 << (name.index() % 64)
}

impl Attributes {
    #[inline(always)]
    pub fn surely_lacks(&self, name: Name) -> bool {
        self.bits & bit_of(name) == 0
    }

    #[inline(always)]
    pub fn at_guess(&self, name: Name, guess: &Cell<u8>) -> Option<Value> {
        let &(held, value) = self.entries.get(usize::from(guess.get()))?;
        (held == name).then_some(value)
    }

    /// `guess` is tried first, and is left as the place that was found.
    #[inline(always)]
    pub fn position(&self, name: Name, guess: &Cell<u8>) -> Option<usize> {
        if self.at_guess(name, guess).is_some() {
            return Some(guess.get().into());
        }
        if self.surely_lacks(name) {
            return None;
        }
        let found = self.entries.iter().position(|(held, _)| *held == name)?;
        guess.set(found as u8);
        Some(found)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, position: usize) -> &mut Value {
        &mut self.entries[position].1
    }

    pub fn get(&self, name: Name) -> Option<Value> {
        Some(self.entries[self.position(name, &Cell::default())?].1)
    }

    pub fn set(&mut self, name: Name, value: Value) {
        match self.position(name, &Cell::default()) {
            Some(position) => *self.at_mut(position) = value,
            None => self.entries.push((name, value)),
        }
        self.bits |= bit_of(name);
    }

    pub fn remove(&mut self, name: Name) -> Option<Value> {
        let position = self.position(name, &Cell::default())?;
        Some(self.entries.remove(position).1)
    }

    #[inline(always)]
    pub fn all(&self) -> &[(Name, Value)] {
        &self.entries
    }
}
