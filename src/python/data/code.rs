//! Compiled Python: instructions, and where each came from.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::layered::Layered;
use super::name::Name;
use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    MatrixMultiply,
}

/// An operator's symbol, and the names of its special methods.
pub struct Spelling {
    pub symbol: &'static str,
    pub method: &'static str,
    pub reflected: &'static str,
    pub in_place: &'static str,
}

impl Operator {
    pub fn spelling(self) -> Spelling {
        macro_rules! spelling {
            ($symbol:literal, $method:literal) => {
                Spelling {
                    symbol: $symbol,
                    method: concat!("__", $method, "__"),
                    reflected: concat!("__r", $method, "__"),
                    in_place: concat!("__i", $method, "__"),
                }
            };
        }
        match self {
            Self::Add => spelling!("+", "add"),
            Self::Subtract => spelling!("-", "sub"),
            Self::Multiply => spelling!("*", "mul"),
            Self::Divide => spelling!("/", "truediv"),
            Self::FloorDivide => spelling!("//", "floordiv"),
            Self::Remainder => spelling!("%", "mod"),
            Self::Power => spelling!("**", "pow"),
            Self::ShiftLeft => spelling!("<<", "lshift"),
            Self::ShiftRight => spelling!(">>", "rshift"),
            Self::And => spelling!("&", "and"),
            Self::Or => spelling!("|", "or"),
            Self::Xor => spelling!("^", "xor"),
            Self::MatrixMultiply => spelling!("@", "matmul"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Minus,
    Plus,
    Invert,
}

/// The bits of the first six say when each holds: 1 for no order, 2 for less, 4 for greater and 8 for equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal = 8,
    NotEqual = 1 | 2 | 4,
    Less = 2,
    LessOrEqual = 2 | 8,
    Greater = 4,
    GreaterOrEqual = 4 | 8,
    Is = 16,
    IsNot,
    In,
    NotIn,
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Is => "is",
            Self::IsNot => "is not",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }

    #[inline(always)]
    pub fn is_about_order(self) -> bool {
        (self as u8) < Self::Is as u8
    }

    /// None for `is` and `in`.
    #[inline(always)]
    pub fn between<T: PartialOrd>(self, a: T, b: T) -> Option<bool> {
        self.is_about_order().then(|| self.orders(a, b))
    }

    /// For one that `is_about_order`.
    #[inline(always)]
    pub fn orders<T: PartialOrd>(self, a: T, b: T) -> bool {
        let order = u32::from(a <= b) + 2 * u32::from(a >= b);
        self as u32 >> order & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    Str,
    Repr,
}

/// Between statements the stack holds only locals: loops and `try` keep their state in unnamed ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Constant(u32),
    Local(u16),
    StoreLocal(u16),
    DeleteLocal(u16),
    /// A local that holds a cell, shared with inner functions.
    Shared(u16),
    StoreShared(u16),
    DeleteShared(u16),
    Global(u32),
    StoreGlobal(u32),
    DeleteGlobal(u32),
    /// In a class's body: its attribute if it has one, skipping the next instruction.
    ClassVariable(Name),
    Attribute(Name),
    /// `Local` and `Attribute` in one, since games do little else.
    LocalAttribute(u16, Name),
    StoreAttribute(Name),
    DeleteAttribute(Name),
    Item,
    StoreItem,
    DeleteItem,

    Pop,
    /// `Pop` at the end of a statement.
    Discard,
    /// Pushes the value that is this far below the top.
    Copy(u8),
    /// Swaps the top with the value that is this far below it.
    Swap(u8),

    Binary(Operator),
    InPlace(Operator),
    Unary(Unary),
    Not,
    Compare(Comparison),
    /// The same inside a chain such as `left <= x < right`: the right side stays, under the answer.
    Link(Comparison),

    Nothing,
    Jump(u32),
    JumpIf(bool, u32),
    /// For `and` and `or`: the value stays if the jump is taken.
    JumpOrPop(bool, u32),
    /// Starts a loop, whose state is in this local and the next.
    Iterate(u16),
    /// If the loop has a next value, pushes it and jumps.
    Next(u16, u32),

    List(u32),
    Tuple(u32),
    Set,
    Dict,
    Slice,
    /// These add to the list, set or dict beneath.
    Append,
    Extend,
    Insert,
    Merge {
        as_arguments: bool,
    },
    ListToTuple,
    /// Builds a set of constants in the way that gives CPython's order.
    ConstantSet,
    Unpack(u16),
    UnpackAround(u16, u16),
    Format {
        conversion: Conversion,
        has_spec: bool,
    },
    Join(u32),

    /// Pushes a function and its receiver, or a value and unbound.
    Method(Name),
    Call(u16),
    CallMethod(u16),
    /// Counts a receiver too. The last arguments have the names in this entry of `Compiled::keywords`.
    CallNamed(u16, u32),
    /// Takes a list and a dict.
    CallSpread,
    Function(u32),
    /// Takes the body and a tuple of bases, and runs the body.
    Class(Name),
    FinishClass,
    Return,
    Yield,
    /// Ends a `yield from`, whose loop is in this local, with what the generator returned.
    Delegated(u16),

    Raise,
    /// Takes an exception and the classes of an `except`.
    Matches,
    /// Pushes the module with this dotted name, whose parents are loaded.
    Import(Name),
    ImportFrom(Name),
    ImportAll,
    /// Stops, with this constant as the words.
    Unsupported(u32),
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(target)
            | Self::JumpIf(_, target)
            | Self::JumpOrPop(_, target)
            | Self::Next(_, target) => Some(target),
            _ => None,
        }
    }
}

/// What is known of one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub code: u32,
    pub line: u32,
    pub start: u32,
    pub end: u32,
    /// The line of the statement that it begins, if it begins one.
    pub starts_line: Option<u32>,
    /// Where an exception goes.
    pub handler: Option<u32>,
    /// How many values its call has on the stack before it runs, the locals included.
    pub height: u32,
}

/// A place in one of a program's own files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub module: usize,
    /// Counts from 1.
    pub line: usize,
    /// The expression or statement, in the source with plain newlines.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeKind {
    #[default]
    Module,
    Class,
    Function,
    Comprehension,
}

/// They are the first locals, in this order: positional, keyword-only, `*args`, `**kwargs`.
#[derive(Clone, Debug, Default)]
pub struct Parameters {
    pub positional_only: usize,
    pub positional: usize,
    pub keyword_only: usize,
    pub has_rest: bool,
    pub has_named_rest: bool,
    pub with_defaults: Vec<usize>,
}

/// The body of a module, class, function or comprehension.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub kind: CodeKind,
    pub name: String,
    pub qualified_name: String,
    pub module: usize,
    /// Part of a library, so never shown.
    pub hidden: bool,
    pub entry: u32,
    pub parameters: Parameters,
    pub locals: Vec<Option<Name>>,
    /// The most values that a call of it has on the stack.
    pub room: usize,
    /// The locals that inner functions share.
    pub cells: Vec<u16>,
    /// For each cell taken from the enclosing function, its local there and here.
    pub captures: Vec<(u16, u16)>,
    pub is_generator: bool,
    /// It has a `yield from`.
    pub delegates: bool,
    pub docstring: Option<String>,
    /// The number of arguments, if a call with that many needs no more than a new frame.
    pub plain_arity: Option<u16>,
    /// A library's function may be only the Python signature of this global, which it calls with its parameters.
    pub forwards_to: Option<u32>,
}

/// All the code compiled so far. It only grows.
#[derive(Clone, Default)]
pub struct Compiled {
    pub ops: Vec<Op>,
    pub origins: Layered<Origin>,
    /// The first instruction, the module and the line of each statement that is not a library's.
    pub own_statements: Vec<(usize, usize, u32)>,
    pub codes: Vec<Rc<Code>>,
    pub constants: Vec<Value>,
    pub keywords: Vec<Rc<[Name]>>,
}

#[derive(Clone)]
pub struct Module {
    pub name: Rc<str>,
    /// None for a library's module.
    pub file: Option<Rc<str>>,
    pub source: Rc<str>,
    pub object: Value,
    /// Someone has imported `*` from it.
    pub starred: bool,
    /// Each variable's place among the machine's globals.
    pub slots: IndexMap<Name, u32, FxBuildHasher>,
}

/// What one of the machine's globals is.
#[derive(Clone, Copy)]
pub struct CodeSlot {
    pub module: u32,
    pub name: Name,
    /// The built-in of the same name.
    pub fallback: u32,
}
