//! Variables that need more than a slot: shared ones, and the errors for those that are not set.

use crate::data::code::CodeKind;
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{Outcome, Signal, unsupported};
use crate::data::stack::Frame;
use crate::data::value::Value;
use crate::machine::Machine;

impl Machine {
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a call is in progress")
    }

    pub(super) fn local(&mut self, slot: u16) -> &mut Value {
        let base = self.frame().base as usize;
        &mut self.stack.slots[base + slot as usize]
    }

    pub(super) fn local_name(&self, slot: u16) -> Option<Name> {
        self.program.codes[self.frames.last()?.code as usize].locals[slot as usize]
    }

    /// What a local's cell holds, if it is set.
    #[inline(always)]
    pub(super) fn in_cell(&self, cell: Value) -> Option<Value> {
        match self.object(cell)? {
            Object::Cell(value) => value.bound(),
            _ => None,
        }
    }

    pub(super) fn set_cell(&mut self, cell: Value, value: Value) {
        if let Some(Object::Cell(held)) = self.object_mut(cell) {
            *held = value;
        }
    }

    #[cold]
    pub(super) fn unbound<T>(&mut self, slot: u16) -> Outcome<T> {
        let Some(name) = self.local_name(slot) else {
            return unsupported("this");
        };
        let code = self.frame().code;
        let code = &self.program.codes[code as usize];
        let text = self.name_text(name);
        let no_value = "where it is not associated with a value";
        let is_free = code.captures.iter().any(|&(_, inner)| inner == slot);
        let (class, message) = if is_free || code.kind == CodeKind::Class {
            (
                "NameError",
                format!("cannot access free variable '{text}' {no_value} in enclosing scope"),
            )
        } else {
            (
                "UnboundLocalError",
                format!("cannot access local variable '{text}' {no_value}"),
            )
        };
        Err(Box::new(Signal::Missing {
            class,
            message,
            owner: Value::Unbound,
            name,
        }))
    }

    #[cold]
    pub(super) fn undefined<T>(&self, name: Name) -> Outcome<T> {
        let text = self.name_text(name);
        let starred = self
            .modules
            .iter()
            .filter(|module| module.starred)
            .map(|module| &*module.name);
        if starred
            .chain(["builtins"])
            .any(|owner| self.knows(owner, text))
        {
            return unsupported(text);
        }
        let message = format!("name '{text}' is not defined");
        Err(Box::new(Signal::Missing {
            class: "NameError",
            message,
            owner: Value::Unbound,
            name,
        }))
    }
}
