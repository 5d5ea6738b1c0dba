//! The calls in progress, and their values.

use super::value::Value;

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

/// Slots above `top` are spare, so that the quick loop can push without growing it.
#[derive(Default)]
pub struct Stack {
    pub slots: Vec<Value>,
    pub top: usize,
}

impl Clone for Stack {
    fn clone(&self) -> Self {
        Self {
            slots: self.live().to_vec(),
            top: self.top,
        }
    }
}

impl Stack {
    pub fn live(&self) -> &[Value] {
        &self.slots[..self.top]
    }

    pub fn make_room(&mut self, spare: usize) {
        if self.slots.len() < self.top + spare {
            self.slots.resize(self.top + 2 * spare, Value::Unbound);
        }
    }

    pub fn push(&mut self, value: Value) {
        self.make_room(1);
        self.slots[self.top] = value;
        self.top += 1;
    }

    pub fn extend(&mut self, values: &[Value]) {
        self.make_room(values.len());
        self.slots[self.top..][..values.len()].copy_from_slice(values);
        self.top += values.len();
    }

    pub fn pop(&mut self) -> Value {
        self.top -= 1;
        self.slots[self.top]
    }

    /// In the order in which they were pushed.
    pub fn pop_many(&mut self, count: usize) -> &[Value] {
        self.top -= count;
        &self.slots[self.top..][..count]
    }

    pub fn pop_array<const N: usize>(&mut self) -> [Value; N] {
        let popped = self.pop_many(N);
        std::array::from_fn(|index| popped[index])
    }

    pub fn peek(&self, depth: usize) -> Value {
        self.slots[self.top - 1 - depth]
    }
}
