//! Exceptions: making them, and finding the `except` that takes them.

use std::rc::Rc;

use crate::data::args::Args;
use crate::data::code::{CodeKind, Site};
use crate::data::object::Object;
use crate::data::signal::{Outcome, Signal, type_error, unsupported};
use crate::data::stack::Then;
use crate::data::value::Value;
use crate::machine::Machine;

/// The attribute in which an exception keeps the instructions at which it was first raised.
const TRACE: &str = "_trace";
const STEPS_PER_EXCEPTION: usize = 20;

impl Machine {
    pub fn new_exception(&mut self, class: &str, args: &[Value]) -> Outcome {
        let exception = self.new_instance(self.built_in(class), None)?;
        let args = self.new_tuple(args);
        self.put_attribute(exception, "args", args);
        Ok(exception)
    }

    fn put_attribute(&mut self, exception: Value, name: &str, value: Value) {
        let name = self.name(name);
        if let Some(Object::Instance(instance)) = self.object_mut(exception) {
            instance.attributes.set(name, value);
        }
    }

    /// Passes on a signal that no program can catch.
    pub(crate) fn exception_of(&mut self, signal: Box<Signal>) -> Outcome {
        match *signal {
            Signal::Raise(exception) => Ok(exception),
            Signal::New { class, message } => {
                let message = self.new_text(message);
                self.new_exception(class, &[message])
            }
            Signal::Missing {
                class,
                message,
                owner,
                name,
            } => {
                let exception = self.exception_of(Box::new(Signal::New { class, message }))?;
                let name = self.new_text(self.name_text(name).to_owned());
                self.put_attribute(exception, "name", name);
                owner
                    .bound()
                    .into_iter()
                    .for_each(|owner| self.put_attribute(exception, "obj", owner));
                Ok(exception)
            }
            _ => Err(signal),
        }
    }

    /// Whether `except` with this built-in class would take it.
    pub fn is_error(&self, signal: &Signal, class: &str) -> bool {
        let Value::Ref(wanted) = self.built_in(class) else {
            return false;
        };
        match signal {
            Signal::Raise(exception) => self.is_instance(*exception, wanted),
            Signal::New { class, .. } | Signal::Missing { class, .. } => {
                self.is_subclass(self.built_in(class), wanted)
            }
            _ => false,
        }
    }

    fn is_exception_class(&self, class: Value) -> bool {
        self.built_in("BaseException")
            .as_ref()
            .is_some_and(|base| self.is_subclass(class, base))
    }

    pub(super) fn as_exception(&mut self, raised: Value) -> Outcome {
        let exception = if self.is_exception_class(raised) {
            self.call_now(raised, Args::default())?
        } else {
            raised
        };
        if !self.is_exception_class(self.class_of(exception).into()) {
            return type_error("exceptions must derive from BaseException");
        }
        Ok(exception)
    }

    pub(super) fn is_caught_by(&self, exception: Value, classes: Value) -> Outcome<bool> {
        let classes = match self.object(classes) {
            Some(Object::Tuple(classes)) => classes,
            _ => std::slice::from_ref(&classes),
        };
        if !classes.iter().all(|&class| self.is_exception_class(class)) {
            return type_error(
                "catching classes that do not inherit from BaseException is not allowed",
            );
        }
        Ok(classes
            .iter()
            .filter_map(|class| class.as_ref())
            .any(|class| self.is_instance(exception, class)))
    }

    pub(crate) fn trace_of(&self, exception: Value) -> Vec<Site> {
        let Some(positions) = self
            .peek_attribute(exception, TRACE)
            .and_then(|trace| self.sequence(trace))
        else {
            return self.trace();
        };
        positions
            .iter()
            .filter_map(|pc| self.site_of(pc.as_number()? as u32))
            .collect()
    }

    /// Goes to the innermost handler above `floor`, or fails.
    pub(super) fn unwind(
        &mut self,
        signal: Box<Signal>,
        floor: usize,
        keep_calls: bool,
    ) -> Outcome<()> {
        let exception = self.exception_of(signal)?;
        self.spend(STEPS_PER_EXCEPTION + self.frames.len())?;
        let positions: Vec<u32> = self.positions().collect();
        if self.peek_attribute(exception, TRACE).is_none() {
            let trace: Vec<Value> = positions.iter().map(|&pc| Value::Int(pc.into())).collect();
            let trace = self.new_tuple(trace);
            self.put_attribute(exception, TRACE, trace);
        }
        let handler_at = |depth: usize| {
            Some((
                depth,
                self.program.origins[positions[depth] as usize].handler?,
            ))
        };
        let Some((depth, handler)) = (floor..positions.len()).rev().find_map(handler_at) else {
            if !keep_calls {
                self.abandon_calls(floor, exception)?;
            }
            return Err(Box::new(Signal::Raise(exception)));
        };
        self.abandon_calls(depth + 1, exception)?;
        let frame = self.frames[depth];
        self.stack.top = frame.base as usize + self.program.codes[frame.code as usize].locals.len();
        self.stack.push(exception);
        self.frame().pc = handler;
        Ok(())
    }

    fn abandon_calls(&mut self, kept: usize, exception: Value) -> Outcome<()> {
        while self.frames.len() > kept {
            let frame = *self.frame();
            let code = self.program.codes[frame.code as usize].clone();
            match frame.then {
                Then::Resume(_)
                    if !code.hidden
                        && self.is_error(&Signal::Raise(exception), "StopIteration") =>
                {
                    return unsupported("a StopIteration that leaves a generator");
                }
                Then::Resume(_) => {
                    self.finish_generator(self.stack.slots[frame.base as usize - 1], Value::None)
                }
                // A module that failed is forgotten, so that importing it tries again.
                Then::Keep if code.kind == CodeKind::Module => {
                    Rc::make_mut(&mut self.modules)[code.module].name = "".into()
                }
                _ => {}
            }
            self.frames.pop();
            self.stack.top = frame.base as usize - 1;
        }
        Ok(())
    }
}
