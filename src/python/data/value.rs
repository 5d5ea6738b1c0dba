//! A Python value: small ones whole, and the rest by their place on the heap.

/// An object's slot on the heap, with a serial number so that a reused slot is a new identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ref(u64);

impl Ref {
    #[inline(always)]
    pub fn new(slot: usize, serial: u32) -> Self {
        Self(u64::from(serial) << 32 | slot as u64)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    /// Counts up as objects are made.
    #[inline(always)]
    pub fn serial(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// An `f64`, kept as its bits.
#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl PartialEq for Float {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl std::fmt::Debug for Float {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.get().fmt(f)
    }
}

/// `==` here compares the bits' meaning in Rust. Python's `==` is `Machine::equal`.
///
/// Each variant holds one 64-bit integer or nothing. Only then does Rust pass a value in two registers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    /// What a variable holds before it is set. A program never sees it.
    Unbound,
    #[default]
    None,
    NotImplemented,
    Ellipsis,
    False,
    True,
    Int(i64),
    Float(Float),
    /// By its place in the machine's table of builtins.
    Builtin(u64),
    Ref(Ref),
}

impl Value {
    /// Python's `is`.
    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.0 == b.0,
            _ => self == other,
        }
    }

    #[inline(always)]
    pub fn bound(self) -> Option<Self> {
        (!matches!(self, Self::Unbound)).then_some(self)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    #[inline(always)]
    pub fn as_ref(self) -> Option<Ref> {
        match self {
            Self::Ref(object) => Some(object),
            _ => None,
        }
    }

    /// A float, a small int or a bool.
    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(number.get()),
            Self::Int(number) => Some(number as f64),
            _ => self.as_bool().map(f64::from),
        }
    }

    #[inline(always)]
    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::False => Some(false),
            Self::True => Some(true),
            _ => None,
        }
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self::Float(Float(number.to_bits()))
    }
}

impl From<Ref> for Value {
    #[inline(always)]
    fn from(object: Ref) -> Self {
        Self::Ref(object)
    }
}
