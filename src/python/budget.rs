//! The limits that end a runaway, and the collection of garbage.

use super::data::object::Object;
use super::data::signal::{Limit, Outcome, over_limit};
use super::data::value::Value;
use super::machine::{Machine, Printed};

/// Between two refills. An instruction is one step, and heavier work pays more.
pub const MOST_STEPS: i64 = 50_000_000;
pub const MOST_BYTES: usize = 160_000_000;
/// Between two refills.
const MOST_PRINT_BYTES: usize = 1_000_000;
/// What a print costs beyond its text, so that a flood of empty ones ends too.
const PRINT_OVERHEAD: usize = 10;
/// CPython's own limit.
pub const MOST_CALLS: usize = 1000;
/// Small enough for the browser's stack.
const MOST_NESTING: usize = 100;
pub const STEPS_PER_OBJECT: i64 = 8;
const BYTES_PER_STEP: usize = 16;

impl Machine {
    /// Gives a new frame its full allowance of steps and prints.
    pub fn refill(&mut self) {
        self.refill_with(MOST_STEPS);
    }

    pub fn refill_with(&mut self, steps: i64) {
        self.steps_left = steps;
        self.last_steps = steps / 50;
        self.last_loops.clear();
        self.print_bytes_left = MOST_PRINT_BYTES;
    }

    pub fn steps_left(&self) -> i64 {
        self.steps_left
    }

    /// A step is about as much work as copying a few values.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps_left = self.steps_left.saturating_sub_unsigned(steps as u64);
        if self.steps_left < 0 {
            over_limit(Limit::Steps)
        } else {
            Ok(())
        }
    }

    /// Asks before a large object is built, and pays for the work of filling it.
    pub fn reserve(&mut self, bytes: usize) -> Outcome<()> {
        if self.bytes_in_use().saturating_add(bytes) > MOST_BYTES {
            return over_limit(Limit::Memory);
        }
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Pays for an object that is about to grow where it is.
    pub fn grow(&mut self, bytes: usize) -> Outcome<()> {
        self.reserve(bytes)?;
        self.heap.new_bytes += bytes;
        Ok(())
    }

    pub fn bytes_in_use(&self) -> usize {
        self.heap.kept_bytes + self.heap.new_bytes
    }

    /// Runs work that uses Rust's stack and may come back here.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.nesting >= MOST_NESTING {
            return over_limit(Limit::Other(format!(
                "Lists or special methods are more than {MOST_NESTING} deep inside each other here. \
                 Does one use itself?"
            )));
        }
        self.nesting += 1;
        let outcome = work(self);
        self.nesting -= 1;
        outcome
    }

    pub fn print(&mut self, text: String) -> Outcome<()> {
        let Some(left) = self
            .print_bytes_left
            .checked_sub(text.len() + PRINT_OVERHEAD)
        else {
            return over_limit(Limit::Other(format!(
                "This prints more than {} MB in one frame. Is it in a loop that never ends?",
                MOST_PRINT_BYTES / 1_000_000
            )));
        };
        self.print_bytes_left = left;
        let site = self.site();
        self.printed.push(Printed { text, site });
        Ok(())
    }

    /// The program's own come before the library's, since a search most often ends among them.
    pub(super) fn roots(&self) -> impl Iterator<Item = Value> {
        self.roots_after(0)
    }

    /// Leaves out so many constants.
    fn roots_after(&self, constants: usize) -> impl Iterator<Item = Value> {
        let mut others = Vec::from_iter(self.modules.iter().map(|module| module.object));
        others.extend(self.tables.types.iter().map(|&class| Value::Ref(class)));
        others.extend(&self.tables.letters);
        if let Some(state) = &self.state {
            state.references(&mut |value| others.push(value));
        }
        let held = self.globals.iter().rev().chain(self.stack.live());
        let constants = &self.program.constants[constants..];
        held.chain(constants).copied().chain(others)
    }

    /// Only between instructions, when Rust holds no values.
    #[inline]
    pub(super) fn collect_if_due(&mut self) -> Outcome<()> {
        if self.heap.new_bytes < self.heap.room_for_garbage() {
            return Ok(());
        }
        self.collect_garbage(self.heap.is_due_in_full());
        self.reserve(0)
    }

    pub fn collect(&mut self) {
        self.collect_garbage(true);
    }

    fn collect_garbage(&mut self, is_full: bool) {
        let mut heap = std::mem::take(&mut self.heap);
        let known = if is_full { 0 } else { self.old_constants };
        heap.collect(self.roots_after(known), is_full);
        self.heap = heap;
        if is_full {
            self.old_constants = self.program.constants.len();
        }
    }

    /// What a weak reference points to, or None if nothing else holds that now.
    pub fn follow_weak(&mut self, weak: Value) -> Outcome {
        let Some(&Object::Weak(value)) = self.object(weak) else {
            return Ok(Value::None);
        };
        let Value::Ref(target) = value else {
            return Ok(value);
        };
        if self.globals.iter().rev().any(|&global| global == value) {
            return Ok(value);
        }
        let passed = self
            .heap
            .reachable(self.roots())
            .position(|object| object == target);
        self.spend(self.heap.slots() / 8 + 2 * passed.unwrap_or(self.heap.slots()))?;
        Ok(passed.map_or(Value::None, |_| value))
    }
}
