//! What each instruction does, for any values.

use crate::data::args::Args;
use crate::data::code::{CodeKind, Op};
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{Outcome, Signal, type_error, unsupported};
use crate::data::stack::{Frame, Then};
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

    pub(super) fn fetch(&mut self) -> Op {
        self.steps_left -= 1;
        let pc = self.frame().pc;
        self.frame().pc += 1;
        if self.ran.get(pc as usize) != Some(&true) {
            let ran = std::rc::Rc::make_mut(&mut self.ran);
            ran.resize(self.program.ops.len(), false);
            ran[pc as usize] = true;
            self.ran_count += 1;
        }
        self.program.ops[pc as usize]
    }

    pub(super) fn step(&mut self) -> Outcome<()> {
        let op = self.fetch();
        self.execute(op)
    }

    pub(super) fn execute(&mut self, op: Op) -> Outcome<()> {
        match self.perform(op) {
            Ok(result) => {
                result
                    .into_iter()
                    .for_each(|result| self.stack.push(result));
                Ok(())
            }
            Err(signal) => match *signal {
                Signal::Call { callee, args }
                    if matches!(op, Op::StoreAttribute(_) | Op::StoreItem) =>
                {
                    self.invoke_for_effect(callee, args)
                }
                Signal::Call { callee, args } => self.invoke(callee, args),
                _ => Err(signal),
            },
        }
    }

    /// Gives the value to push, if there is one.
    #[inline]
    fn perform(&mut self, op: Op) -> Outcome<Option<Value>> {
        Ok(Some(match op {
            Op::Constant(index) => self.program.constants[index as usize],
            Op::Local(slot) => self.read_local(slot)?,
            Op::Shared(slot) => self.read_shared(slot)?,
            Op::Global(slot) => self.read_global(slot)?,
            Op::LocalAttribute(slot, name) => {
                let owner = self.read_local(slot)?;
                self.start_attribute(owner, name)?
            }
            Op::Attribute(name) => {
                let owner = self.stack.pop();
                self.start_attribute(owner, name)?
            }
            Op::Item => {
                let [owner, key] = self.stack.pop_array();
                self.start_item(owner, key)?
            }
            Op::Copy(depth) => self.stack.peek(depth as usize),
            Op::Binary(operator) => {
                let [left, right] = self.stack.pop_array();
                self.binary(operator, left, right)?
            }
            Op::InPlace(operator) => {
                let [left, right] = self.stack.pop_array();
                self.in_place(operator, left, right)?
            }
            Op::Unary(operator) => {
                let operand = self.stack.pop();
                self.unary(operator, operand)?
            }
            Op::Not => {
                let operand = self.stack.pop();
                Value::Bool(!self.truth(operand)?)
            }
            Op::Compare(how) => {
                let [left, right] = self.stack.pop_array();
                self.compare(how, left, right)?
            }
            Op::List(count) => {
                let items = self.stack.pop_many(count as usize).to_vec();
                self.new_list(items)
            }
            Op::Tuple(count) => {
                let items = self.stack.pop_many(count as usize).to_vec();
                self.new_tuple(items)
            }
            Op::Set => self.add(Object::Set(Default::default())),
            Op::Dict => self.new_dict(),
            Op::Slice => {
                let parts = self.stack.pop_array();
                self.add(Object::Slice(parts))
            }
            Op::ListToTuple => {
                let list = self.stack.pop();
                let items = self.items(list)?;
                self.new_tuple(items)
            }
            Op::ConstantSet => self.constant_set()?,
            Op::Format {
                conversion,
                has_spec,
            } => self.format_field(conversion, has_spec)?,
            Op::Join(count) => self.join_texts(count as usize)?,
            Op::Method(name) => self.find_method(name)?,
            Op::Function(code) => self.make_function(code),
            Op::Delegated(slot) => {
                let source = *self.local(slot);
                match self.object(source) {
                    Some(Object::Generator(generator)) => generator.returned,
                    _ => Value::None,
                }
            }
            Op::Matches => {
                let [exception, classes] = self.stack.pop_array();
                Value::Bool(self.is_caught_by(exception, classes)?)
            }
            _ => return self.act(op).map(|()| None),
        }))
    }

    /// The instructions that push nothing, or see to it themselves.
    #[inline]
    fn act(&mut self, op: Op) -> Outcome<()> {
        match op {
            Op::StoreLocal(slot) => *self.local(slot) = self.stack.pop(),
            Op::DeleteLocal(slot) => {
                self.read_local(slot)?;
                *self.local(slot) = Value::Unbound;
            }
            Op::StoreShared(slot) => {
                let value = self.stack.pop();
                self.write_shared(slot, value);
            }
            Op::DeleteShared(slot) => {
                self.read_shared(slot)?;
                self.write_shared(slot, Value::Unbound);
            }
            Op::StoreGlobal(slot) => self.globals[slot as usize] = self.stack.pop(),
            Op::DeleteGlobal(slot) => {
                if std::mem::replace(&mut self.globals[slot as usize], Value::Unbound)
                    == Value::Unbound
                {
                    return self.undefined(self.slots[slot as usize].name);
                }
            }
            Op::ClassVariable(name) => {
                let class = self.local(0).as_ref();
                if let Some(&value) =
                    class.and_then(|class| self.class(class).attributes.get(&name))
                {
                    self.stack.push(value);
                    self.frame().pc += 1;
                }
            }
            Op::StoreAttribute(name) => {
                let [value, owner] = self.stack.pop_array();
                self.start_set_attribute(owner, name, value)?;
            }
            Op::DeleteAttribute(name) => {
                let owner = self.stack.pop();
                self.delete_attribute(owner, name)?;
            }
            Op::StoreItem => {
                let [value, owner, key] = self.stack.pop_array();
                self.start_set_item(owner, key, value)?;
            }
            Op::DeleteItem => {
                let [owner, key] = self.stack.pop_array();
                self.delete_item(owner, key)?;
            }
            Op::Pop | Op::Discard => self.stack.top -= 1,
            Op::Swap(depth) => self
                .stack
                .slots
                .swap(self.stack.top - 1, self.stack.top - 1 - depth as usize),
            Op::Nothing => {}
            Op::Jump(target) => self.frame().pc = target,
            Op::JumpIf(wanted, target) | Op::JumpOrPop(wanted, target) => {
                let jumps = self.truth(self.stack.peek(0))? == wanted;
                if jumps {
                    self.frame().pc = target;
                }
                if !jumps || matches!(op, Op::JumpIf(..)) {
                    self.stack.pop();
                }
            }
            Op::Iterate(slot) => self.start_loop(slot)?,
            Op::Next(slot, target) => self.next_round(slot, target)?,
            Op::Append | Op::Extend | Op::Insert | Op::Merge { .. } => self.add_to_display(op)?,
            Op::Unpack(count) => self.unpack(count as usize)?,
            Op::UnpackAround(before, after) => {
                self.unpack_around(before as usize, after as usize)?
            }
            Op::Call(_) | Op::CallMethod(_) | Op::CallNamed(..) | Op::CallSpread => {
                let (callee, args) = self.pop_call(op)?;
                self.invoke(callee, args)?;
            }
            Op::Class(name) => self.start_class(name)?,
            Op::FinishClass => self.finish_class()?,
            Op::Return => self.return_from_call()?,
            Op::Yield => self.suspend_generator(),
            Op::Raise => {
                let raised = self.stack.pop();
                return Err(Box::new(Signal::Raise(self.as_exception(raised)?)));
            }
            Op::Import(name) => {
                let module = self.name_text(name).to_owned();
                self.import(&module)?;
            }
            Op::ImportFrom(name) => {
                let outcome = self.import_from(name);
                self.excuse_if_unused(outcome)?;
            }
            Op::ImportAll => self.import_all()?,
            Op::Unsupported(words) => {
                return unsupported(
                    self.text(self.program.constants[words as usize])
                        .unwrap_or("this"),
                );
            }
            _ => unreachable!("`perform` does the instructions that give a value"),
        }
        Ok(())
    }

    fn invoke_for_effect(&mut self, callee: Value, args: Args) -> Outcome<()> {
        if self.is_plain_function(callee) {
            return self.enter(callee, args, Then::Discard, callee);
        }
        self.call_now(callee, args).map(drop)
    }

    fn return_from_call(&mut self) -> Outcome<()> {
        let result = self.stack.pop();
        let Frame { base, then, .. } = *self.frame();
        self.frames.pop();
        self.stack.top = base as usize;
        match then {
            Then::Push => self.stack.slots[base as usize - 1] = result,
            Then::Discard => self.stack.top -= 1,
            Then::KeepInstance if !result.is_none() => {
                return type_error(format!(
                    "__init__() should return None, not '{}'",
                    self.type_name(result)
                ));
            }
            Then::KeepInstance | Then::Keep => {}
            Then::Resume(target) => {
                let generator = self.stack.pop();
                self.finish_generator(generator, result);
                if target.is_none() {
                    self.stack.push(Value::Unbound);
                }
            }
        }
        Ok(())
    }

    fn read_local(&mut self, slot: u16) -> Outcome {
        self.local(slot)
            .bound()
            .map_or_else(|| self.unbound(slot), Ok)
    }

    fn read_shared(&mut self, slot: u16) -> Outcome {
        let cell = *self.local(slot);
        match self.object(cell) {
            Some(&Object::Cell(value)) if value != Value::Unbound => Ok(value),
            _ => self.unbound(slot),
        }
    }

    fn write_shared(&mut self, slot: u16, value: Value) {
        let cell = *self.local(slot);
        if let Some(Object::Cell(held)) = self.object_mut(cell) {
            *held = value;
        }
    }

    fn read_global(&mut self, slot: u32) -> Outcome {
        let about = self.slots[slot as usize];
        let value = self.globals[slot as usize]
            .bound()
            .or(self.globals[about.fallback as usize].bound());
        value.map_or_else(|| self.undefined(about.name), Ok)
    }

    fn unbound(&mut self, slot: u16) -> Outcome {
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

    fn undefined<T>(&self, name: Name) -> Outcome<T> {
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
