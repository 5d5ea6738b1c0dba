//! A Python value: small ones whole, and the rest by their place on the heap.

/// An object's slot on the heap, with a serial number so that a reused slot is a new identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ref(u64);

impl Ref {
    pub fn new(slot: usize, serial: u32) -> Self {
        Self(u64::from(serial) << 32 | slot as u64)
    }

    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    /// Counts up as objects are made.
    pub fn serial(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// `==` here compares the bits' meaning in Rust. Python's `==` is `Machine::equal`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(u64)]
pub enum Value {
    /// What a variable holds before it is set. A program never sees it.
    Unbound,
    #[default]
    None,
    NotImplemented,
    Ellipsis,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// By its place in the machine's table of builtins.
    Builtin(usize),
    Ref(Ref),
}

impl Value {
    /// Python's `is`.
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            _ => self == other,
        }
    }

    pub fn bound(self) -> Option<Self> {
        (!matches!(self, Self::Unbound)).then_some(self)
    }

    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    pub fn as_ref(self) -> Option<Ref> {
        match self {
            Self::Ref(object) => Some(object),
            _ => None,
        }
    }

    /// A float, a small int or a bool.
    pub fn as_number(self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(number),
            Self::Int(number) => Some(number as f64),
            Self::Bool(truth) => Some(f64::from(truth)),
            _ => None,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<Ref> for Value {
    fn from(object: Ref) -> Self {
        Self::Ref(object)
    }
}
