//! Instructions in the form that is run: each names the slots that it reads and writes, so nothing is pushed or popped.
//!
//! There is a step at the place of every `Op`. It may stand for the next few as well, and says how many in `length`.

use super::code::{Comparison, Op, Operator};
use super::name::Name;

/// A place in the innermost call: its locals, and then its stack.
pub type Slot = u32;

/// A slot, a constant, a global or a local's attribute, in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operand(u32);

pub enum Source {
    Slot(usize),
    Constant(usize),
    Global(usize),
    Attribute(usize, Name),
}

pub const MOST_LOADS: usize = 3;
const ATTRIBUTES: u32 = 1 << 30;
const CONSTANTS: u32 = 2 << 30;
const GLOBALS: u32 = 3 << 30;
/// An attribute's name has the bits above those of its owner's slot.
const OWNERS: u32 = 1 << 8;

impl Operand {
    pub fn slot(slot: Slot) -> Self {
        Self(slot)
    }

    /// What the instruction pushes, if that is all that it does.
    #[inline(always)]
    pub fn pushed_by(op: Op) -> Option<Self> {
        match op {
            Op::Local(slot) => Some(Self(slot.into())),
            Op::Constant(index) => Some(Self(CONSTANTS + index)),
            Op::Global(index) => Some(Self(GLOBALS + index)),
            Op::LocalAttribute(slot, name)
                if u32::from(slot) < OWNERS && name.index() < (ATTRIBUTES / OWNERS) as usize =>
            {
                Some(Self(
                    ATTRIBUTES + name.index() as u32 * OWNERS + u32::from(slot),
                ))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn source(self) -> Source {
        let index = (self.0 % ATTRIBUTES) as usize;
        if self.0 < ATTRIBUTES {
            Source::Slot(self.0 as usize)
        } else if self.0 < CONSTANTS {
            Source::Attribute(index % OWNERS as usize, Name::at(index / OWNERS as usize))
        } else if self.0 < GLOBALS {
            Source::Constant(index)
        } else {
            Source::Global(index)
        }
    }
}

/// A jump that a value decides. It takes in the instructions that would only pass that value on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub target: u32,
    /// The slot that the value is left in.
    pub to: u16,
    /// How many instructions it takes in, which are paid for.
    pub skips: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Step {
    /// In place of the start of a statement that has never run. So coverage costs nothing afterwards.
    Unrun,
    /// For `run::general`, with the height of the stack.
    General {
        height: u32,
        op: Op,
    },
    Skip,
    Move {
        length: u8,
        to: Slot,
        from: Operand,
    },
    SetGlobal {
        length: u8,
        global: u32,
        from: Operand,
    },
    FromCell {
        to: Slot,
        cell: Slot,
    },
    Swap(Slot, Slot),
    Attribute {
        length: u8,
        to: Slot,
        owner: Operand,
        name: Name,
    },
    SetAttribute {
        length: u8,
        value: Operand,
        owner: Operand,
        name: Name,
    },
    /// The receiver goes in the next slot.
    Method {
        length: u8,
        to: Slot,
        owner: Operand,
        name: Name,
    },
    Item {
        length: u8,
        to: Slot,
        owner: Operand,
        key: Operand,
    },
    Operate {
        length: u8,
        operator: Operator,
        to: Slot,
        left: Operand,
        right: Operand,
    },
    Not {
        length: u8,
        to: Slot,
        operand: Operand,
    },
    Compare {
        length: u8,
        how: Comparison,
        to: Slot,
        left: Operand,
        right: Operand,
    },
    /// A comparison and the jump after it.
    Branch {
        length: u8,
        how: Comparison,
        jumps_if: bool,
        left: Operand,
        right: Operand,
        jump: Leap,
    },
    /// A `Branch` on false in a chain of comparisons. The right side goes in `to`.
    Link {
        length: u8,
        how: Comparison,
        to: Slot,
        left: Operand,
        right: Operand,
        jump: Leap,
    },
    Jump(u32),
    JumpIf {
        length: u8,
        wanted: bool,
        test: Operand,
        jump: Leap,
    },
    Iterate {
        length: u8,
        state: Slot,
        source: Operand,
    },
    /// `skips` is 1 when `to` is the local that the loop's first instruction would store the item in.
    Next {
        skips: u8,
        state: Slot,
        to: Slot,
        target: u32,
    },
    Tuple {
        first: Slot,
        count: u32,
    },
    Unpack {
        first: Slot,
        count: u32,
    },
    /// The arguments follow the callee. The last `loads` of all these are still to be read.
    Call {
        loads: u8,
        count: u16,
        callee: Slot,
        last: [Operand; MOST_LOADS],
    },
    Return {
        length: u8,
        result: Operand,
    },
}
