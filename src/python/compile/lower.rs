//! From instructions to steps. A step takes in the loads before its instruction, and the store or jump after it.

use crate::data::code::{Compiled, Op};
use crate::data::step::{NO_JUMP, Operand, Slot, Step};

/// Two loads, the instruction, and what takes its result.
const LONGEST: usize = 4;

impl Compiled {
    /// The step at this place. It never runs into the next statement.
    pub fn step_at(&self, pc: usize) -> Step {
        let later = self.origins[pc + 1..].iter().take(LONGEST - 1);
        let code = self.origins[pc].code;
        let length = 1 + later
            .take_while(|it| it.starts_line.is_none() && it.code == code)
            .count();
        let (ops, height) = (&self.ops[pc..][..length], self.origins[pc].height);
        let loads = ops
            .iter()
            .take_while(|&&op| Operand::pushed_by(op).is_some())
            .count();
        let fused = (loads < length)
            .then(|| Group { ops, loads, height }.step())
            .flatten();
        let mut step = fused.unwrap_or_else(|| self.single_step_at(pc));
        self.look_past_jump(&mut step);
        step
    }

    /// Takes in what a jump always leads to.
    fn look_past_jump(&self, step: &mut Step) {
        match step {
            Step::Next {
                skips, to, target, ..
            } if let Op::StoreLocal(local) = self.ops[*target as usize] => {
                (*skips, *to) = (1, local.into());
            }
            Step::Link {
                skips: skips @ 0,
                target,
                ..
            } if let [Op::Swap(1), Op::Pop, Op::JumpIf(false, beyond), ..] =
                self.ops[*target as usize..] =>
            {
                (*skips, *target) = (3, beyond);
            }
            _ => {}
        }
    }

    /// The step for just this instruction.
    #[inline]
    pub fn single_step_at(&self, pc: usize) -> Step {
        let (ops, height) = (&self.ops[pc..=pc], self.origins[pc].height);
        match Operand::pushed_by(ops[0]) {
            Some(from) => Step::Move {
                length: 1,
                to: height,
                from,
            },
            None => Group {
                ops,
                loads: 0,
                height,
            }
            .step()
            .unwrap_or(Step::General { height, op: ops[0] }),
        }
    }
}

/// Some loads, an instruction, and perhaps more.
struct Group<'a> {
    ops: &'a [Op],
    loads: usize,
    /// Before the loads.
    height: u32,
}

impl Group<'_> {
    /// The instruction's operands, and the slot of the first. None if it does not take all the loads.
    fn operands<const N: usize>(&self) -> Option<([Operand; N], Slot)> {
        let stacked = N.checked_sub(self.loads)?;
        // An instruction that is never reached has no height.
        let first = self.height.checked_sub(stacked as u32)?;
        let operand = |index: usize| {
            let load = index
                .checked_sub(stacked)
                .and_then(|load| Operand::pushed_by(self.ops[load]));
            load.unwrap_or(Operand::slot(first + index as u32))
        };
        Some((std::array::from_fn(operand), first))
    }

    fn following(&self) -> Option<Op> {
        self.ops.get(self.loads + 1).copied()
    }

    /// The step's length, and where its result goes if that would be left in `slot`.
    fn ending(&self, slot: Slot) -> (u8, Slot) {
        match self.following() {
            Some(Op::StoreLocal(local)) => (self.loads as u8 + 2, local.into()),
            _ => (self.loads as u8 + 1, slot),
        }
    }

    fn step(&self) -> Option<Step> {
        let (op, length) = (self.ops[self.loads], self.loads as u8 + 1);
        Some(match op {
            Op::StoreLocal(to) => {
                let ([from], _) = self.operands()?;
                Step::Move {
                    length,
                    to: to.into(),
                    from,
                }
            }
            Op::StoreGlobal(global) => {
                let ([from], _) = self.operands()?;
                Step::SetGlobal {
                    length,
                    global,
                    from,
                }
            }
            Op::Attribute(name) => {
                let ([owner], slot) = self.operands()?;
                let (length, to) = self.ending(slot);
                Step::Attribute {
                    length,
                    to,
                    owner,
                    name,
                }
            }
            Op::StoreAttribute(name) => {
                let ([value, owner], _) = self.operands()?;
                Step::SetAttribute {
                    length,
                    value,
                    owner,
                    name,
                }
            }
            Op::Method(name) => {
                let ([owner], to) = self.operands()?;
                Step::Method {
                    length,
                    to,
                    owner,
                    name,
                }
            }
            Op::Item => {
                let ([owner, key], slot) = self.operands()?;
                let (length, to) = self.ending(slot);
                Step::Item {
                    length,
                    to,
                    owner,
                    key,
                }
            }
            Op::Binary(operator) | Op::InPlace(operator) => {
                let ([left, right], slot) = self.operands()?;
                let (length, to) = self.ending(slot);
                Step::Operate {
                    length,
                    operator,
                    to,
                    left,
                    right,
                }
            }
            Op::Not => {
                let ([operand], slot) = self.operands()?;
                let (length, to) = self.ending(slot);
                Step::Not {
                    length,
                    to,
                    operand,
                }
            }
            Op::Compare(how) => {
                let ([left, right], slot) = self.operands()?;
                let ((length, to), jumps_if, target) = match self.following() {
                    Some(Op::JumpIf(wanted, target) | Op::JumpOrPop(wanted, target)) => {
                        ((length + 1, slot), Some(wanted), target)
                    }
                    _ => (self.ending(slot), None, 0),
                };
                Step::Compare {
                    length,
                    how,
                    jumps_if,
                    to,
                    left,
                    right,
                    target,
                }
            }
            Op::Link(how) => {
                let ([left, right], to) = self.operands()?;
                let (skips, target) = match self.following() {
                    Some(Op::JumpOrPop(false, target)) => (0, target),
                    _ => (NO_JUMP, 0),
                };
                Step::Link {
                    length: length + u8::from(skips != NO_JUMP),
                    how,
                    skips,
                    to,
                    left,
                    right,
                    target,
                }
            }
            Op::JumpIf(wanted, target) => {
                let ([test], _) = self.operands()?;
                Step::JumpIf {
                    length,
                    wanted,
                    test,
                    target,
                }
            }
            Op::Iterate(state) => {
                let ([source], _) = self.operands()?;
                Step::Iterate {
                    length,
                    state: state.into(),
                    source,
                }
            }
            Op::Return => {
                let ([result], _) = self.operands()?;
                Step::Return { length, result }
            }
            _ if self.loads == 0 => return self.step_on_the_stack(op),
            _ => return None,
        })
    }

    /// For the instructions that take in no loads.
    fn step_on_the_stack(&self, op: Op) -> Option<Step> {
        let height = self.height;
        let below = |count: u32| height.checked_sub(count);
        Some(match op {
            Op::Nothing | Op::Pop | Op::Discard => Step::Skip,
            Op::Shared(cell) => Step::FromCell {
                to: height,
                cell: cell.into(),
            },
            Op::Copy(depth) => Step::Move {
                length: 1,
                to: height,
                from: Operand::slot(below(1 + u32::from(depth))?),
            },
            Op::Swap(1) if self.following() == Some(Op::Pop) => Step::Move {
                length: 2,
                to: below(2)?,
                from: Operand::slot(below(1)?),
            },
            Op::Swap(depth) => Step::Swap(below(1)?, below(1 + u32::from(depth))?),
            Op::Jump(target) => Step::Jump(target),
            Op::JumpOrPop(wanted, target) => Step::JumpIf {
                length: 1,
                wanted,
                test: Operand::slot(below(1)?),
                target,
            },
            Op::Next(state, target) => Step::Next {
                skips: 0,
                state: state.into(),
                to: height,
                target,
            },
            Op::Tuple(count) => Step::Tuple {
                first: below(count)?,
                count,
            },
            Op::Unpack(count) => Step::Unpack {
                first: below(1)?,
                count: count.into(),
            },
            Op::Call(count) | Op::CallMethod(count) => {
                let count = count + u16::from(matches!(op, Op::CallMethod(_)));
                Step::Call {
                    count,
                    callee: below(1 + u32::from(count))?,
                    op,
                }
            }
            _ => return None,
        })
    }
}
