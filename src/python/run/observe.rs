//! Telling an observer what each instruction does.

use super::evident::Until;
use crate::data::code::{CodeKind, Op};
use crate::data::event::{Flow, Observed, Target};
use crate::data::signal::{Outcome, Signal};
use crate::data::value::Value;
use crate::machine::Machine;

impl Machine {
    pub(super) fn tell(&self, event: Observed) -> Outcome<()> {
        match self
            .observer
            .as_ref()
            .map(|observer| observer.borrow_mut().see(self, event))
        {
            Some(Flow::Stop) => Err(Box::new(Signal::Stop)),
            Some(Flow::Go) | None => Ok(()),
        }
    }

    /// Runs one instruction.
    pub(super) fn step_observed(&mut self, until: &Until) -> Outcome<()> {
        let pc = self.frame().pc as usize;
        let (op, origin) = (self.program.ops[pc], self.program.origins[pc]);
        let code = &self.program.codes[origin.code as usize];
        let (hidden, kind) = (code.hidden, code.kind);
        // An event's site is that of the last instruction to be fetched.
        self.frame().pc += 1;
        if let Some(line) = origin.starts_line.filter(|_| !hidden) {
            self.tell(Observed::Line(line as usize))?;
        }
        if !hidden || matches!(op, Op::StoreAttribute(_)) {
            self.tell_before(op, kind)?;
        }
        self.frame().pc -= 1;
        if hidden {
            return self.execute_one(until);
        }
        let read = self.read_by(op);
        let operands = matches!(op, Op::Compare(_) | Op::Link(_))
            .then(|| (self.stack.peek(1), self.stack.peek(0)));
        let depth = self.frames.len();
        self.execute_one(until)?;
        match (op, read, operands) {
            _ if self.frames.len() != depth => Ok(()),
            (Op::Method(_), Some(target), _) => {
                self.tell(Observed::Read(target, self.stack.peek(1)))
            }
            (_, Some(target), _) => self.tell(Observed::Read(target, self.stack.peek(0))),
            (Op::Compare(how) | Op::Link(how), _, Some((left, right))) => {
                self.tell(Observed::Compare {
                    how,
                    left,
                    right,
                    result: self.stack.peek(0),
                })
            }
            _ => Ok(()),
        }
    }

    /// The variable, attribute or item that an instruction is about to read or write.
    fn target_of(&mut self, op: Op) -> Option<Target> {
        Some(match op {
            Op::Local(slot) | Op::StoreLocal(slot) => Target::Local(self.local_name(slot)?),
            Op::Shared(slot) | Op::StoreShared(slot) => {
                Target::Shared(self.local_name(slot)?, self.local(slot).as_ref()?)
            }
            Op::Global(slot) | Op::StoreGlobal(slot) => {
                let slot = self.slots[slot as usize];
                Target::Global {
                    module: slot.module as usize,
                    name: slot.name,
                }
            }
            Op::LocalAttribute(slot, name) => Target::Attribute(*self.local(slot), name),
            Op::Attribute(name) | Op::StoreAttribute(name) | Op::Method(name) => {
                Target::Attribute(self.stack.peek(0), name)
            }
            Op::Item | Op::StoreItem => Target::Item(self.stack.peek(1), self.stack.peek(0)),
            _ => return None,
        })
    }

    fn read_by(&mut self, op: Op) -> Option<Target> {
        self.target_of(op)
            .filter(|_| depth_of_written(op).is_none())
    }

    fn tell_before(&mut self, op: Op, kind: CodeKind) -> Outcome<()> {
        let event = match op {
            Op::LocalAttribute(slot, _) => {
                let owner = self.local_name(slot).zip(self.local(slot).bound());
                owner.map(|(name, value)| Observed::Read(Target::Local(name), value))
            }
            Op::JumpIf(..) => self.evident_truth(self.stack.peek(0)).map(Observed::Test),
            Op::Next(slot, _) => match (*self.local(slot), *self.local(slot + 1)) {
                (source, Value::Int(position)) => Some(Observed::Take {
                    source,
                    position: position as usize,
                }),
                _ => None,
            },
            Op::Call(count) | Op::CallNamed(count, _) | Op::CallMethod(count) => {
                let count = count as usize + usize::from(matches!(op, Op::CallMethod(_)));
                let args = &self.stack.live()[self.stack.top - count..];
                let args = args.strip_prefix(&[Value::Unbound]).unwrap_or(args);
                Some(Observed::Call {
                    callee: self.stack.peek(count),
                    args,
                })
            }
            Op::Return if kind == CodeKind::Function && !self.is_in_generator() => {
                Some(Observed::Leave(self.stack.peek(0)))
            }
            Op::Discard => Some(Observed::Discard(self.stack.peek(0))),
            _ => depth_of_written(op).and_then(|depth| {
                Some(Observed::Write(self.target_of(op)?, self.stack.peek(depth)))
            }),
        };
        event.map_or(Ok(()), |event| self.tell(event))
    }

    fn is_in_generator(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| self.program.codes[frame.code as usize].is_generator)
    }
}

/// How far down the stack the value is that an instruction stores.
fn depth_of_written(op: Op) -> Option<usize> {
    match op {
        Op::StoreLocal(_) | Op::StoreShared(_) | Op::StoreGlobal(_) => Some(0),
        Op::StoreAttribute(_) => Some(1),
        Op::StoreItem => Some(2),
        _ => None,
    }
}
