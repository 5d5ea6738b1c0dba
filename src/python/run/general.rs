//! The instructions that may fail, pay, run other code or start a call. They work on the top of the stack.

use crate::data::args::Args;
use crate::data::code::Op;
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{Outcome, Signal, type_error, unsupported};
use crate::data::stack::{Frame, Then};
use crate::data::step::{Operand, Source};
use crate::data::value::Value;
use crate::machine::Machine;
use crate::protocol::attribute::FoundAttribute;

impl Machine {
    /// Does a step one instruction at a time, up to the one that was not evident.
    pub(super) fn perform_after_loads(&mut self) -> Outcome<()> {
        loop {
            self.steps_left -= 1;
            let frame = self.frame();
            frame.pc += 1;
            let Frame { pc, base, .. } = *frame;
            let op = self.program.ops[pc as usize - 1];
            let Some(operand) = Operand::pushed_by(op) else {
                return self.perform(op);
            };
            match (
                self.read(&self.stack.slots[base as usize..], operand),
                operand.source(),
            ) {
                (Some(value), _) => self.stack.push(value),
                (None, Source::Attribute(..)) => return self.perform(op),
                (None, Source::Global(slot)) => return self.undefined(self.slots[slot].name),
                (None, Source::Slot(slot) | Source::Constant(slot)) => {
                    return self.unbound(slot as u16);
                }
            }
        }
    }

    /// The instructions that give a value.
    #[inline(never)]
    pub(super) fn perform(&mut self, op: Op) -> Outcome<()> {
        let outcome = match op {
            Op::Attribute(name) => {
                let owner = self.stack.pop();
                return self.push_attribute(owner, name);
            }
            Op::LocalAttribute(slot, name) => match self.local(slot).bound() {
                Some(owner) => return self.push_attribute(owner, name),
                None => self.unbound(slot),
            },
            Op::Method(name) => {
                let owner = self.stack.pop();
                let callee = self.get_attribute(owner, name)?;
                self.stack.push(callee);
                Ok(Value::Unbound)
            }
            Op::Item => {
                let [owner, key] = self.stack.pop_array();
                self.start_item(owner, key)
            }
            Op::Binary(operator) => {
                let [left, right] = self.stack.pop_array();
                self.binary(operator, left, right)
            }
            Op::InPlace(operator) => {
                let [left, right] = self.stack.pop_array();
                self.in_place(operator, left, right)
            }
            Op::Compare(how) | Op::Link(how) => {
                let [left, right] = self.stack.pop_array();
                if matches!(op, Op::Link(_)) {
                    self.stack.push(right);
                }
                self.compare(how, left, right)
            }
            Op::Not => {
                let operand = self.stack.pop();
                self.truth(operand).map(|truth| (!truth).into())
            }
            Op::Unary(operator) => {
                let operand = self.stack.pop();
                self.unary(operator, operand)
            }
            Op::List(count) => {
                let items = self.stack.pop_many(count as usize).to_vec();
                Ok(self.new_list(items))
            }
            Op::Set => Ok(self.add(Object::Set(Default::default()))),
            Op::Dict => Ok(self.new_dict()),
            Op::Slice => {
                let parts = self.stack.pop_array();
                Ok(self.add(Object::Slice(parts)))
            }
            Op::ListToTuple => {
                let list = self.stack.pop();
                self.items(list).map(|items| self.new_tuple(items))
            }
            Op::ConstantSet => self.constant_set(),
            Op::Format {
                conversion,
                has_spec,
            } => self.format_field(conversion, has_spec),
            Op::Join(count) => self.join_texts(count as usize),
            Op::Function(code) => Ok(self.make_function(code)),
            Op::Delegated(slot) => {
                let source = *self.local(slot);
                Ok(match self.object(source) {
                    Some(Object::Generator(generator)) => generator.returned,
                    _ => Value::None,
                })
            }
            Op::Matches => {
                let [exception, classes] = self.stack.pop_array();
                self.is_caught_by(exception, classes).map(Value::from)
            }
            _ => return self.act(op),
        };
        self.push_outcome(outcome)
    }

    fn push_attribute(&mut self, owner: Value, name: Name) -> Outcome<()> {
        let outcome = match self.find_attribute(owner, name) {
            Some(FoundAttribute::Getter(getter, owner)) if !getter.is_none() => {
                let top = self.stack.top;
                match self.object(getter) {
                    Some(&Object::Method { function, receiver }) => {
                        self.stack.push(function);
                        self.stack.push(receiver);
                    }
                    _ => self.stack.push(getter),
                }
                self.stack.push(owner);
                return self.call_stacked(self.stack.top - top - 1);
            }
            _ => self.start_attribute(owner, name),
        };
        self.push_outcome(outcome)
    }

    /// The instructions that push nothing, or see to it themselves.
    #[inline(always)]
    fn act(&mut self, op: Op) -> Outcome<()> {
        match op {
            Op::Shared(slot) => return self.unbound(slot),
            Op::StoreAttribute(name) => {
                let [value, owner] = self.stack.pop_array();
                if let Some((Value::Builtin(index), about)) = self.native_setter(owner, name) {
                    let outcome = self.call_builtin(index, &mut Args::of(&[about, owner, value]));
                    return self.drop_outcome(outcome);
                }
                let outcome = self.start_set_attribute(owner, name, value);
                self.drop_outcome(outcome)?;
            }
            Op::JumpIf(wanted, target) | Op::JumpOrPop(wanted, target) => {
                let jumps = self.truth(self.stack.peek(0))? == wanted;
                self.stack.top -= usize::from(!jumps || matches!(op, Op::JumpIf(..)));
                if jumps {
                    self.frame().pc = target;
                }
            }
            Op::Next(slot, target) => {
                let source = *self.local(slot);
                self.next_from_iterator(source, target)?;
            }
            Op::Unpack(count) => {
                let source = self.stack.pop();
                self.unpack(source, count.into())?;
            }
            Op::Return => self.finish_special_call()?,
            Op::Yield => self.suspend_generator(),
            Op::DeleteLocal(slot) => {
                if std::mem::replace(self.local(slot), Value::Unbound) == Value::Unbound {
                    return self.unbound(slot);
                }
            }
            Op::StoreShared(slot) => {
                let (cell, value) = (*self.local(slot), self.stack.pop());
                self.set_cell(cell, value);
            }
            Op::DeleteShared(slot) => {
                let cell = *self.local(slot);
                if self.in_cell(cell).is_none() {
                    return self.unbound(slot);
                }
                self.set_cell(cell, Value::Unbound);
            }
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
            Op::DeleteAttribute(name) => {
                let owner = self.stack.pop();
                self.delete_attribute(owner, name)?;
            }
            Op::StoreItem => {
                let [value, owner, key] = self.stack.pop_array();
                let outcome = self.start_set_item(owner, key, value);
                self.drop_outcome(outcome)?;
            }
            Op::DeleteItem => {
                let [owner, key] = self.stack.pop_array();
                self.delete_item(owner, key)?;
            }
            Op::Iterate(slot) => self.start_loop(slot)?,
            Op::Append | Op::Extend | Op::Insert | Op::Merge { .. } => self.add_to_display(op)?,
            Op::UnpackAround(before, after) => self.unpack_around(before.into(), after.into())?,
            Op::CallNamed(count, names) => self.call_named(count.into(), names)?,
            Op::CallSpread => self.call_spread()?,
            Op::Class(name) => self.start_class(name)?,
            Op::FinishClass => self.finish_class()?,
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
            _ => unreachable!("the other instructions are always evident"),
        }
        Ok(())
    }

    /// A generator's end, or an `__init__` that returns something.
    fn finish_special_call(&mut self) -> Outcome<()> {
        let result = self.stack.pop();
        let Frame { base, then, .. } = *self.frame();
        self.frames.pop();
        self.stack.top = base as usize;
        let Then::Resume(target) = then else {
            let kind = self.type_name(result);
            return type_error(format!("__init__() should return None, not '{kind}'"));
        };
        let generator = self.stack.pop();
        self.finish_generator(generator, result);
        if target.is_none() {
            self.stack.push(Value::Unbound);
        }
        Ok(())
    }
}
