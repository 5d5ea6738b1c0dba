//! Generators: calls that are put away on the heap between values.

use crate::python::data::object::{GeneratorState, Object};
use crate::python::data::signal::{Outcome, type_error, value_error};
use crate::python::data::stack::{Frame, Then};
use crate::python::data::value::Value;
use crate::python::machine::Machine;

impl Machine {
    /// `target` is as in `Then::Resume`.
    pub(in crate::python) fn resume(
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
            base: 0,
            then: Then::Resume(target),
        };
        self.push_frame(frame, generator, &waiting.saved.clone())?;
        if state == GeneratorState::Waiting {
            self.stack.push(sent);
        }
        if let Some(Object::Generator(running)) = self.object_mut(generator) {
            running.state = GeneratorState::Running;
            running.saved.clear();
        }
        Ok(())
    }

    pub(super) fn suspend_generator(&mut self) {
        let given = self.stack.pop();
        let Frame { pc, base, then, .. } = *self.frame();
        self.frames.pop();
        let saved = self.stack.pop_many(self.stack.top - base as usize).to_vec();
        let generator = self.stack.pop();
        if let Some(Object::Generator(waiting)) = self.object_mut(generator) {
            waiting.pc = pc;
            waiting.state = GeneratorState::Waiting;
            waiting.saved = saved;
        }
        self.stack.push(given);
        if let Then::Resume(Some(target)) = then {
            self.frame().pc = target;
        }
    }

    pub(in crate::python) fn finish_generator(&mut self, generator: Value, returned: Value) {
        if let Some(Object::Generator(finished)) = self.object_mut(generator) {
            finished.state = GeneratorState::Finished;
            finished.returned = returned;
            finished.saved = Vec::new();
        }
    }
}
