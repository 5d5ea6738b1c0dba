//! Generators: calls that are put away on the heap between values.

use crate::data::object::{GeneratorState, Object};
use crate::data::signal::{Outcome, Signal, type_error, unsupported, value_error};
use crate::data::stack::{Frame, Then};
use crate::data::value::Value;
use crate::machine::Machine;

const STEPS_PER_RESUME: usize = 6;

impl Machine {
    /// `target` is as in `Then::Resume`.
    pub(crate) fn resume(
        &mut self,
        generator: Value,
        sent: Value,
        target: Option<u32>,
    ) -> Outcome<()> {
        let Some(Object::Generator(waiting)) = self.object(generator) else {
            return type_error("a generator is needed");
        };
        let state = waiting.state;
        match state {
            GeneratorState::Running => return value_error("generator already executing"),
            GeneratorState::Fresh if !sent.is_none() => {
                return type_error("can't send non-None value to a just-started generator");
            }
            GeneratorState::Finished => {
                self.finish_generator(generator, Value::None);
                target.is_none().then(|| self.stack.push(Value::Unbound));
                return Ok(());
            }
            GeneratorState::Fresh | GeneratorState::Waiting => {}
        }
        let frame = Frame {
            code: waiting.code,
            pc: waiting.pc,
            base: self.stack.top as u32 + 1,
            then: Then::Resume(target),
        };
        self.spend(STEPS_PER_RESUME + waiting.saved.len() / 4)?;
        self.check_depth(frame)?;
        self.frames.push(frame);
        self.stack.push(generator);
        if let Some(Object::Generator(running)) = generator.as_ref().map(|it| &mut self.heap[it]) {
            running.state = GeneratorState::Running;
            self.stack.extend(&running.saved);
            running.saved.clear();
        }
        if state == GeneratorState::Waiting {
            self.stack.push(sent);
        }
        Ok(())
    }

    /// Raises an exception where a generator waits, and gives what it yields next, if anything.
    pub(crate) fn throw_into(&mut self, generator: Value, raised: Value) -> Outcome<Option<Value>> {
        let signal = Box::new(Signal::Raise(self.as_exception(raised)?));
        let Some(Object::Generator(waiting)) = self.object(generator) else {
            return type_error("a generator is needed");
        };
        if matches!(
            waiting.state,
            GeneratorState::Fresh | GeneratorState::Finished
        ) {
            self.finish_generator(generator, Value::None);
            return Err(signal);
        }
        if self.program.codes[waiting.code as usize].delegates {
            return unsupported("throw() or close() through yield from");
        }
        let floor = self.frames.len();
        let given = self.complete(|machine| {
            machine.resume(generator, Value::None, None)?;
            machine.unwind(signal, floor, false)
        })?;
        Ok(given.bound())
    }

    pub(super) fn suspend_generator(&mut self) {
        let given = self.stack.pop();
        let Frame { pc, base, then, .. } = *self.frame();
        self.frames.pop();
        let (generator, saved) = self
            .stack
            .pop_many(self.stack.top - base as usize + 1)
            .split_at(1);
        if let Some(Object::Generator(waiting)) = generator[0].as_ref().map(|it| &mut self.heap[it])
        {
            waiting.pc = pc;
            waiting.state = GeneratorState::Waiting;
            waiting.saved.extend_from_slice(saved);
        }
        self.stack.push(given);
        if let Then::Resume(Some(target)) = then {
            self.frame().pc = target;
        }
    }

    pub(crate) fn finish_generator(&mut self, generator: Value, returned: Value) {
        if let Some(Object::Generator(finished)) = self.object_mut(generator) {
            finished.state = GeneratorState::Finished;
            finished.returned = returned;
            finished.saved = Vec::new();
        }
    }
}
