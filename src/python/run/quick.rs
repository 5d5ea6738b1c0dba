//! The instructions that games spend their time in, for the values that they usually meet.
//!
//! Each case does what `step` would. Anything else leaves the loop untouched, for `step` to do.

use crate::budget::MOST_CALLS;
use crate::data::code::{Comparison, Op, Operator};
use crate::data::heap::Heap;
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::stack::{Frame, Then};
use crate::data::value::Value;
use crate::machine::{Machine, Tables};

/// Ints up to this size are exact as floats.
const EXACT: u64 = 1 << 53;
const SPARE_SLOTS: usize = 64;

#[inline(always)]
fn exact_float(value: Value) -> Option<f64> {
    match value {
        Value::Float(number) => Some(number),
        Value::Int(number) if number.unsigned_abs() <= EXACT => Some(number as f64),
        _ => None,
    }
}

#[inline(always)]
fn arithmetic(operator: Operator, left: Value, right: Value) -> Option<Value> {
    if let (Value::Int(a), Value::Int(b)) = (left, right) {
        match operator {
            Operator::Add => return a.checked_add(b).map(Value::Int),
            Operator::Subtract => return a.checked_sub(b).map(Value::Int),
            Operator::Multiply => return a.checked_mul(b).map(Value::Int),
            Operator::FloorDivide if b > 0 => return Some(Value::Int(a.div_euclid(b))),
            Operator::Remainder if b > 0 => return Some(Value::Int(a.rem_euclid(b))),
            _ => {}
        }
    }
    let (a, b) = (exact_float(left)?, exact_float(right)?);
    match operator {
        Operator::Add => Some(Value::Float(a + b)),
        Operator::Subtract => Some(Value::Float(a - b)),
        Operator::Multiply => Some(Value::Float(a * b)),
        Operator::Divide if b != 0.0 => Some(Value::Float(a / b)),
        _ => None,
    }
}

#[inline(always)]
fn compare(how: Comparison, left: Value, right: Value) -> Option<bool> {
    how.between(exact_float(left)?, exact_float(right)?)
}

#[inline(always)]
fn attribute(heap: &Heap, owner: Value, name: Name) -> Option<Value> {
    let Object::Instance(instance) = &heap[owner.as_ref()?] else {
        return None;
    };
    let native = match &instance.native {
        Some(_) if instance.intercepts => return None,
        Some(native) => native.get(name),
        None => None,
    };
    native.or_else(|| instance.attributes.get(name))
}

/// The function that an instance's class has for a call such as `actor.draw()`.
fn method(heap: &Heap, tables: &Tables, owner: Value, name: Name) -> Option<Value> {
    let Object::Instance(instance) = &heap[owner.as_ref()?] else {
        return None;
    };
    let class = |class| match &heap[class] {
        Object::Class(class) => Some(class),
        _ => None,
    };
    let mut ancestors = class(instance.class)?.order.iter();
    let found = *ancestors.find_map(|&ancestor| class(ancestor)?.attributes.get(&name))?;
    let binds = match found {
        Value::Builtin(index) => tables.builtins[index].0.is_method,
        _ => matches!(heap[found.as_ref()?], Object::Function(_)),
    };
    (binds && instance.attributes.get(name).is_none()).then_some(found)
}

#[inline(always)]
fn store_attribute(heap: &mut Heap, owner: Value, name: Name, value: Value) -> Option<()> {
    let Object::Instance(instance) = &mut heap[owner.as_ref()?] else {
        return None;
    };
    if instance.intercepts {
        return None;
    }
    if !instance
        .native
        .as_mut()
        .is_some_and(|native| native.set(name, value))
    {
        *instance.attributes.get_mut(name)? = value;
    }
    Some(())
}

#[inline(always)]
fn items(heap: &Heap, value: Value) -> Option<&[Value]> {
    match &heap[value.as_ref()?] {
        Object::List(items) | Object::Tuple(items) => Some(items),
        _ => None,
    }
}

impl Machine {
    /// Stops before an instruction that it cannot do, or when the steps left fall to `stop_at`.
    pub(super) fn run_quickly(&mut self, floor: usize, stop_at: i64) {
        self.stack.make_room(SPARE_SLOTS);
        let Self {
            heap,
            frames,
            globals,
            program,
            tables,
            slots: global_slots,
            ran,
            ..
        } = self;
        let Some(&Frame { pc, base, .. }) = frames.last() else {
            return;
        };
        let ops = &program.ops[..];
        let ran = &ran[..];
        let slots = &mut self.stack.slots[..];
        let mut pc = pc as usize;
        let mut base = base as usize;
        let mut top = self.stack.top;
        let mut fuel = self.steps_left - stop_at;

        macro_rules! or_leave {
            ($option:expr) => {
                match $option {
                    Some(found) => found,
                    None => break,
                }
            };
        }
        macro_rules! push {
            ($value:expr) => {{
                let value = $value;
                *or_leave!(slots.get_mut(top)) = value;
                top += 1;
            }};
        }

        while fuel > 0 && ran.get(pc) == Some(&true) {
            let mut next = pc + 1;
            match ops[pc] {
                Op::Constant(index) => push!(program.constants[index as usize]),
                Op::Local(slot) => push!(or_leave!(slots[base + slot as usize].bound())),
                Op::StoreLocal(slot) => {
                    top -= 1;
                    slots[base + slot as usize] = slots[top];
                }
                Op::Global(slot) => {
                    let built_in =
                        || globals[global_slots[slot as usize].fallback as usize].bound();
                    push!(or_leave!(globals[slot as usize].bound().or_else(built_in)));
                }
                Op::StoreGlobal(slot) => {
                    top -= 1;
                    globals[slot as usize] = slots[top];
                }
                Op::LocalAttribute(slot, name) => {
                    push!(or_leave!(attribute(
                        heap,
                        slots[base + slot as usize],
                        name
                    )));
                }
                Op::Attribute(name) => {
                    slots[top - 1] = or_leave!(attribute(heap, slots[top - 1], name))
                }
                Op::StoreAttribute(name) => {
                    or_leave!(store_attribute(heap, slots[top - 1], name, slots[top - 2]));
                    top -= 2;
                }
                Op::Item => {
                    let Value::Int(index @ 0..0x7fff_ffff) = slots[top - 1] else {
                        break;
                    };
                    slots[top - 2] =
                        *or_leave!(or_leave!(items(heap, slots[top - 2])).get(index as usize));
                    top -= 1;
                }
                Op::Pop | Op::Discard => top -= 1,
                Op::Copy(depth) => push!(slots[top - 1 - depth as usize]),
                // A link in a chain such as `left <= x < right`.
                Op::Swap(1)
                    if let [
                        Op::Copy(1),
                        Op::Compare(how),
                        Op::JumpOrPop(false, failed),
                        ..,
                    ] = ops[next..]
                        && let Some(truth) = compare(how, slots[top - 2], slots[top - 1])
                        && fuel > 3 =>
                {
                    slots[top - 2] = slots[top - 1];
                    fuel -= 3;
                    if truth {
                        top -= 1;
                        next += 3;
                    } else {
                        slots[top - 1] = Value::Bool(false);
                        next = failed as usize;
                    }
                }
                Op::Method(name) if name.index() >= tables.library.names.len() => {
                    let receiver = slots[top - 1];
                    let function = or_leave!(method(heap, tables, receiver, name));
                    push!(receiver);
                    slots[top - 2] = function;
                }
                Op::Swap(depth) => slots.swap(top - 1, top - 1 - depth as usize),
                Op::Binary(operator) | Op::InPlace(operator) => {
                    slots[top - 2] =
                        or_leave!(arithmetic(operator, slots[top - 2], slots[top - 1]));
                    top -= 1;
                }
                Op::Compare(how) => {
                    let truth = or_leave!(compare(how, slots[top - 2], slots[top - 1]));
                    // Taking the jump that usually follows saves a round of the loop.
                    if let Some(&Op::JumpIf(wanted, target)) = ops.get(next)
                        && fuel > 1
                    {
                        next = if truth == wanted {
                            target as usize
                        } else {
                            next + 1
                        };
                        top -= 2;
                        fuel -= 1;
                    } else {
                        slots[top - 2] = Value::Bool(truth);
                        top -= 1;
                    }
                }
                Op::Not => {
                    let Value::Bool(truth) = slots[top - 1] else {
                        break;
                    };
                    slots[top - 1] = Value::Bool(!truth);
                }
                Op::Nothing => {}
                Op::Jump(target) => next = target as usize,
                Op::JumpIf(wanted, target) => {
                    let Value::Bool(truth) = slots[top - 1] else {
                        break;
                    };
                    top -= 1;
                    if truth == wanted {
                        next = target as usize;
                    }
                }
                Op::JumpOrPop(wanted, target) => {
                    let Value::Bool(truth) = slots[top - 1] else {
                        break;
                    };
                    if truth == wanted {
                        next = target as usize
                    } else {
                        top -= 1
                    }
                }
                Op::Next(slot, target) => {
                    let state = base + slot as usize;
                    let (Value::Ref(source), Value::Int(position)) =
                        (slots[state], slots[state + 1])
                    else {
                        break;
                    };
                    push!(or_leave!(match &heap[source] {
                        Object::List(items) | Object::Tuple(items) =>
                            items.get(position as usize).copied(),
                        Object::Range(range) => range.get(position).map(Value::Int),
                        _ => None,
                    }));
                    slots[state + 1] = Value::Int(position + 1);
                    next = target as usize;
                }
                op @ (Op::Call(count) | Op::CallMethod(count)) => {
                    let count = count + u16::from(matches!(op, Op::CallMethod(_)));
                    let first = top - count as usize;
                    let Object::Function(function) = &heap[or_leave!(slots[first - 1].as_ref())]
                    else {
                        break;
                    };
                    let code = &program.codes[function.code as usize];
                    let end = first + code.locals.len();
                    let lacks_receiver = count > 0 && matches!(slots[first], Value::Unbound);
                    if code.plain_arity != Some(count)
                        || lacks_receiver
                        || frames.len() >= MOST_CALLS
                    {
                        break;
                    }
                    or_leave!(slots.get_mut(top..end)).fill(Value::Unbound);
                    or_leave!(frames.last_mut()).pc = next as u32;
                    frames.push(Frame {
                        code: function.code,
                        pc: code.entry,
                        base: first as u32,
                        then: Then::Push,
                    });
                    (next, base, top) = (code.entry as usize, first, end);
                }
                Op::Return => {
                    let [
                        ..,
                        caller,
                        Frame {
                            then: Then::Push, ..
                        },
                    ] = frames[floor..]
                    else {
                        break;
                    };
                    slots[base - 1] = slots[top - 1];
                    frames.pop();
                    (next, base, top) = (caller.pc as usize, caller.base as usize, base);
                }
                _ => break,
            }
            pc = next;
            fuel -= 1;
        }

        if let Some(frame) = frames.last_mut() {
            frame.pc = pc as u32;
        }
        self.stack.top = top;
        self.steps_left = fuel + stop_at;
    }
}
