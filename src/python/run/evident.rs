//! The loop that games spend their time in. A step here runs no other code and cannot fail. When its values need
//! more than that, it changes nothing and leaves the instruction to `general`.

use crate::budget::{MOST_CALLS, STEPS_PER_OBJECT};
use crate::data::code::Op;
use crate::data::object::Object;
use crate::data::stack::{Frame, Then};
use crate::data::step::{Operand, Source, Step};
use crate::data::value::Value;
use crate::machine::Machine;
use crate::protocol::number::evident_operation;

/// When to stop.
pub struct Until {
    pub calls_left: usize,
    /// It is looked at only where the program jumps.
    pub steps_left: i64,
    pub new_bytes: usize,
}

pub enum Exit {
    Stop,
    /// This instruction has been fetched and paid for, and is still to do.
    General(Op),
    /// The same for a call, with so many values over its callee.
    Call(u16),
    /// The next step's values were not evident.
    Stuck,
}

impl Machine {
    /// None for a variable that is not set, or an attribute that is not evident.
    #[inline(always)]
    pub(super) fn read(&self, slots: &[Value], operand: Operand) -> Option<Value> {
        match operand.source() {
            Source::Slot(slot) => slots[slot].bound(),
            Source::Attribute(owner, name) => self.evident_attribute(slots[owner], name),
            Source::Constant(index) => Some(self.program.constants[index]),
            Source::Global(slot) => {
                let built_in = || self.globals[self.slots[slot].fallback as usize].bound();
                self.globals[slot].bound().or_else(built_in)
            }
        }
    }

    /// Runs `first`, which is the step at the innermost call's place, and goes on in `steps`.
    #[inline(always)]
    pub(super) fn run_evident(&mut self, first: &Step, steps: &[Step], until: &Until) -> Exit {
        let Frame { code, base, .. } = *self.frame();
        self.stack
            .make_room(base as usize + self.program.codes[code as usize].room);
        let mut stack = std::mem::take(&mut self.stack.slots);
        let exit = self.run_on(&mut stack, first, steps, until);
        self.stack.slots = stack;
        exit
    }

    #[inline(never)]
    fn run_on<'a>(
        &mut self,
        stack: &mut [Value],
        first: &'a Step,
        steps: &'a [Step],
        until: &Until,
    ) -> Exit {
        let Frame { pc, base, .. } = *self.frame();
        let mut pc = pc as usize;
        let mut slots = &mut stack[base as usize..];
        // The steps that may be spent, plus `pc`. So an instruction pays by moving `pc` on.
        let mut horizon = self.steps_left - until.steps_left + pc as i64;
        let mut step = first;

        // With the exit comes the stack's height, where the next instruction's is not wanted.
        let (exit, height) = 'steps: loop {
            macro_rules! evident {
                ($answer:expr) => {
                    match $answer {
                        Some(answer) => answer,
                        None => break 'steps (Exit::Stuck, None),
                    }
                };
            }
            macro_rules! read {
                ($operand:expr) => {
                    evident!(self.read(slots, *$operand))
                };
            }
            macro_rules! jump {
                ($target:expr) => {{
                    horizon += $target as i64 - pc as i64;
                    pc = $target as usize;
                    if horizon <= pc as i64 {
                        break (Exit::Stop, None);
                    }
                }};
            }

            macro_rules! leap {
                ($leap:expr, $value:expr) => {{
                    slots[$leap.to as usize] = $value;
                    horizon -= i64::from($leap.skips);
                    jump!($leap.target);
                }};
            }

            match step {
                Step::Unrun => break (Exit::Stop, None),
                Step::General { height, op } => {
                    pc += 1;
                    break (Exit::General(*op), Some(*height as usize));
                }
                Step::Skip => pc += 1,
                Step::Move { length, to, from } => {
                    slots[*to as usize] = read!(from);
                    pc += usize::from(*length);
                }
                Step::SetGlobal {
                    length,
                    global,
                    from,
                } => {
                    self.globals[*global as usize] = read!(from);
                    pc += usize::from(*length);
                }
                Step::FromCell { to, cell } => {
                    slots[*to as usize] = evident!(self.in_cell(slots[*cell as usize]));
                    pc += 1;
                }
                Step::Swap(one, other) => {
                    let values = (read!(&Operand::slot(*one)), read!(&Operand::slot(*other)));
                    (slots[*other as usize], slots[*one as usize]) = values;
                    pc += 1;
                }
                Step::Attribute {
                    length,
                    to,
                    owner,
                    name,
                } => {
                    slots[*to as usize] = evident!(self.evident_attribute(read!(owner), *name));
                    pc += usize::from(*length);
                }
                Step::SetAttribute {
                    length,
                    value,
                    owner,
                    name,
                } => {
                    let (value, owner) = (read!(value), read!(owner));
                    evident!(self.set_own_attribute(owner, *name, value).then_some(()));
                    pc += usize::from(*length);
                }
                Step::Method {
                    length,
                    to,
                    owner,
                    name,
                } => {
                    let [callee, receiver] = evident!(self.evident_method(read!(owner), *name));
                    (slots[*to as usize], slots[*to as usize + 1]) = (callee, receiver);
                    pc += usize::from(*length);
                }
                Step::Item {
                    length,
                    to,
                    owner,
                    key,
                } => {
                    let (item, cost) = evident!(self.evident_item(read!(owner), read!(key)));
                    slots[*to as usize] = item;
                    horizon -= cost as i64;
                    pc += usize::from(*length);
                }
                Step::Operate {
                    length,
                    operator,
                    to,
                    left,
                    right,
                } => {
                    slots[*to as usize] =
                        evident!(evident_operation(*operator, read!(left), read!(right)));
                    pc += usize::from(*length);
                }
                Step::Not {
                    length,
                    to,
                    operand,
                } => {
                    slots[*to as usize] = (!evident!(self.evident_truth(read!(operand)))).into();
                    pc += usize::from(*length);
                }
                Step::Compare {
                    length,
                    how,
                    to,
                    left,
                    right,
                } => {
                    slots[*to as usize] =
                        evident!(self.evident_comparison(*how, read!(left), read!(right))).into();
                    pc += usize::from(*length);
                }
                Step::Branch {
                    length,
                    how,
                    jumps_if,
                    left,
                    right,
                    jump,
                } => {
                    let answer = evident!(self.evident_comparison(*how, read!(left), read!(right)));
                    pc += usize::from(*length);
                    if answer == *jumps_if {
                        leap!(jump, answer.into());
                    }
                }
                Step::Link {
                    length,
                    how,
                    to,
                    left,
                    right,
                    jump,
                } => {
                    let (left, right) = (read!(left), read!(right));
                    let answer = evident!(self.evident_comparison(*how, left, right));
                    slots[*to as usize] = right;
                    pc += usize::from(*length);
                    if !answer {
                        leap!(jump, Value::False);
                    }
                }
                Step::Jump(target) => {
                    pc += 1;
                    jump!(*target);
                }
                Step::JumpIf {
                    length,
                    wanted,
                    test,
                    jump,
                } => {
                    let test = read!(test);
                    let truth = evident!(self.evident_truth(test));
                    pc += usize::from(*length);
                    if truth == *wanted {
                        leap!(jump, test);
                    }
                }
                // A loop over a list, tuple or range keeps its position in a local, and allocates nothing.
                Step::Iterate {
                    length,
                    state,
                    source,
                } => {
                    let source = read!(source);
                    let (Object::List(_) | Object::Tuple(_) | Object::Range(_)) =
                        evident!(self.object(source))
                    else {
                        break (Exit::Stuck, None);
                    };
                    (slots[*state as usize], slots[*state as usize + 1]) = (source, Value::Int(0));
                    pc += usize::from(*length);
                }
                Step::Next {
                    skips,
                    state,
                    to,
                    target,
                } => {
                    let [source, Value::Int(position), ..] = &mut slots[*state as usize..] else {
                        break (Exit::Stuck, None);
                    };
                    pc += 1;
                    if let Some(item) = self.item_at(*source, *position as usize) {
                        *position += 1;
                        slots[*to as usize] = item;
                        horizon -= i64::from(*skips);
                        jump!(target + u32::from(*skips));
                    } else {
                        *source = Value::Unbound;
                    }
                }
                Step::Tuple { first, count } => {
                    let items = &slots[*first as usize..][..*count as usize];
                    slots[*first as usize] = self.heap.add_tuple(items).into();
                    horizon -= STEPS_PER_OBJECT;
                    pc += 1;
                    if self.heap.new_bytes >= until.new_bytes {
                        break (Exit::Stop, None);
                    }
                }
                Step::Unpack { first, count } => {
                    let items =
                        evident!(self.evident_items(slots[*first as usize], *count as usize));
                    for (slot, item) in slots[*first as usize..].iter_mut().zip(items.iter().rev())
                    {
                        *slot = *item;
                    }
                    horizon -= i64::from(*count);
                    pc += 1;
                }
                // When there is nothing to bind, the arguments become the locals where they lie.
                Step::Call {
                    loads,
                    count,
                    callee,
                    last,
                } => {
                    let (first, count) = (*callee as usize + 1, usize::from(*count));
                    let loads = usize::from(*loads);
                    for (to, from) in (first + count - loads..).zip(&last[..loads]) {
                        slots[to] = read!(from);
                    }
                    pc += loads + 1;
                    let Some((mut frame, locals)) = self.plain_call(&slots[first - 1..], count)
                    else {
                        break (Exit::Call(count as u16), Some(first + count));
                    };
                    let caller = self.frame();
                    caller.pc = pc as u32;
                    frame.base = caller.base + first as u32;
                    self.frames.push(frame);
                    slots = &mut stack[frame.base as usize..];
                    slots[count..locals].fill(Value::Unbound);
                    jump!(frame.pc);
                }
                Step::Return { length, result } => {
                    let result = read!(result);
                    let Frame { base, then, .. } = *self.frame();
                    let base = base as usize;
                    match then {
                        Then::Push | Then::Discard => stack[base - 1] = result,
                        Then::Keep => {}
                        Then::KeepInstance if result.is_none() => {}
                        Then::KeepInstance | Then::Resume(_) => break (Exit::Stuck, None),
                    }
                    self.frames.pop();
                    pc += usize::from(*length);
                    if self.frames.len() <= until.calls_left {
                        self.stack.top = base - usize::from(then == Then::Discard);
                        self.steps_left = horizon - pc as i64 + until.steps_left;
                        return Exit::Stop;
                    }
                    let caller = *self.frame();
                    slots = &mut stack[caller.base as usize..];
                    jump!(caller.pc);
                }
            }
            match steps.get(pc) {
                Some(next) => step = next,
                None => break (Exit::Stop, None),
            }
        };

        let height = height.unwrap_or_else(|| self.program.origins[pc].height as usize);
        let frame = self.frame();
        frame.pc = pc as u32;
        self.stack.top = frame.base as usize + height;
        self.steps_left = horizon - pc as i64 + until.steps_left;
        exit
    }

    /// Takes the stack from a callee up. Gives the call's frame, but for its base, and its number of locals.
    #[inline(always)]
    fn plain_call(&self, slots: &[Value], count: usize) -> Option<(Frame, usize)> {
        let Object::Function(function) = self.object(slots[0])? else {
            return None;
        };
        let code = &self.program.codes[function.code as usize];
        let is_plain = code.plain_arity.map(usize::from) == Some(count)
            && code.room < slots.len()
            && (count == 0 || slots[1].bound().is_some())
            && self.frames.len() < MOST_CALLS
            && self.observer.is_none();
        let frame = Frame {
            code: function.code,
            pc: code.entry,
            base: 0,
            then: Then::Push,
        };
        is_plain.then_some((frame, code.locals.len()))
    }
}
