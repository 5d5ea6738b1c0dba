//! The calls in progress, and their values.

use super::code::Code;
use super::value::Value;

const SPARE_SLOTS: usize = 128;

/// What becomes of a call's result. The slot under its locals receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Push,
    Discard,
    /// The slot holds the new instance, and `__init__` must return None.
    KeepInstance,
    /// The slot holds the class or module that the call fills in.
    Keep,
    /// The slot holds a generator. A loop jumps here when it yields. Others get unbound when it ends.
    Resume(Option<u32>),
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub code: u32,
    /// The next instruction.
    pub pc: u32,
    /// Where its locals start.
    pub base: u32,
    pub then: Then,
}

impl Frame {
    /// The instruction that it is at.
    #[inline]
    pub fn position(&self, code: &Code) -> u32 {
        self.pc.saturating_sub(1).max(code.entry)
    }
}

/// Slots above `top` are spare, so that a push seldom has to grow it.
#[derive(Default)]
pub struct Stack {
    pub slots: Vec<Value>,
    pub top: usize,
}

impl Clone for Stack {
    fn clone(&self) -> Self {
        Self {
            // Calls that wait on others count on their room.
            slots: if self.top > 1 {
                &self.slots
            } else {
                self.live()
            }
            .to_vec(),
            top: self.top,
        }
    }
}

impl Stack {
    pub fn live(&self) -> &[Value] {
        &self.slots[..self.top]
    }

    #[inline(always)]
    pub fn make_room(&mut self, end: usize) {
        if self.slots.len() < end {
            self.grow(end);
        }
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.slots.resize(end + SPARE_SLOTS, Value::Unbound);
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.make_room(self.top + 1);
        self.slots[self.top] = value;
        self.top += 1;
    }

    /// Pushes unbound values.
    #[inline]
    pub fn fill_to(&mut self, end: usize) {
        self.make_room(end);
        self.slots[self.top..end].fill(Value::Unbound);
        self.top = end;
    }

    pub fn extend(&mut self, values: &[Value]) {
        self.make_room(self.top + values.len());
        self.slots[self.top..][..values.len()].copy_from_slice(values);
        self.top += values.len();
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Value {
        self.top -= 1;
        self.slots[self.top]
    }

    /// In the order in which they were pushed.
    #[inline(always)]
    pub fn pop_many(&mut self, count: usize) -> &[Value] {
        self.top -= count;
        &self.slots[self.top..][..count]
    }

    #[inline(always)]
    pub fn pop_array<const N: usize>(&mut self) -> [Value; N] {
        let popped = self.pop_many(N);
        std::array::from_fn(|index| popped[index])
    }

    #[inline(always)]
    pub fn peek(&self, depth: usize) -> Value {
        self.slots[self.top - 1 - depth]
    }
}
