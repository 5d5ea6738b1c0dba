//! From instructions to steps. A step takes in the loads before its instruction, and the store or jump after it.

use crate::data::code::{Compiled, Op};
use crate::data::step::{Leap, MOST_LOADS, Operand, Slot, Step};

/// Two loads, the instruction, and what takes its result. Or a call and its loads.
const LONGEST: usize = MOST_LOADS + 1;
/// In a row of `and`s or `or`s.
const MOST_SKIPS: u8 = 32;

impl Compiled {
    /// The step at this place. It never runs into the next statement.
    pub fn step_at(&self, pc: usize) -> Step {
        let later = (pc + 1..pc + LONGEST).map_while(|later| self.origins.get(later));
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
            Step::Link { jump, .. }
                if let [Op::Swap(1), Op::Pop, ..] = self.ops[jump.target as usize..] =>
            {
                *jump = Leap {
                    target: jump.target + 2,
                    to: jump.to - 1,
                    skips: 2,
                };
                self.follow(false, jump);
            }
            Step::Branch {
                jumps_if: truth,
                jump,
                ..
            } => self.follow(*truth, jump),
            Step::JumpIf {
                wanted: truth,
                jump,
                ..
            } => self.follow(*truth, jump),
            _ => {}
        }
    }

    /// Goes on while the value that decided a jump is on top of the stack, and only decides others or is stored.
    fn follow(&self, truth: bool, jump: &mut Leap) {
        while let origin = &self.origins[jump.target as usize]
            && origin.height == u32::from(jump.to) + 1
            && origin.starts_line.is_none()
            && jump.skips < MOST_SKIPS
        {
            jump.target = match self.ops[jump.target as usize] {
                Op::JumpIf(wanted, target) | Op::JumpOrPop(wanted, target) if wanted == truth => {
                    target
                }
                Op::JumpIf(..) | Op::JumpOrPop(..) => jump.target + 1,
                Op::StoreLocal(local) => {
                    (jump.to, jump.target, jump.skips) = (local, jump.target + 1, jump.skips + 1);
                    return;
                }
                _ => return,
            };
            jump.skips += 1;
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

fn leap(target: u32, to: Slot) -> Option<Leap> {
    Some(Leap {
        target,
        to: to.try_into().ok()?,
        skips: 0,
    })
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
                match self.following() {
                    Some(Op::JumpIf(jumps_if, target) | Op::JumpOrPop(jumps_if, target)) => {
                        Step::Branch {
                            length: length + 1,
                            how,
                            jumps_if,
                            left,
                            right,
                            jump: leap(target, slot)?,
                        }
                    }
                    _ => {
                        let (length, to) = self.ending(slot);
                        Step::Compare {
                            length,
                            how,
                            to,
                            left,
                            right,
                        }
                    }
                }
            }
            Op::Link(how) => {
                let ([left, right], to) = self.operands()?;
                let Op::JumpOrPop(false, target) = self.following()? else {
                    return None;
                };
                Step::Link {
                    length: length + 1,
                    how,
                    to,
                    left,
                    right,
                    jump: leap(target, to + 1)?,
                }
            }
            Op::JumpIf(wanted, target) | Op::JumpOrPop(wanted, target) => {
                let ([test], slot) = self.operands()?;
                Step::JumpIf {
                    length,
                    wanted,
                    test,
                    jump: leap(target, slot)?,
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
            Op::Call(count) | Op::CallMethod(count) => {
                let count = count + u16::from(matches!(op, Op::CallMethod(_)));
                let stacked = (1 + usize::from(count)).checked_sub(self.loads)?;
                let load = |index| self.ops.get(index).and_then(|&op| Operand::pushed_by(op));
                Step::Call {
                    loads: self.loads as u8,
                    count,
                    callee: self.height.checked_sub(stacked as u32)?,
                    last: std::array::from_fn(|index| load(index).unwrap_or(Operand::slot(0))),
                }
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
            _ => return None,
        })
    }
}
