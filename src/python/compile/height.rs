//! How high the stack is at each instruction. It is the same by every way of getting there.

use std::rc::Rc;

use crate::data::code::{Code, Op, Origin};

/// The change of height on going to the next instruction. None if that never happens.
fn change(op: Op, codes: &[Rc<Code>]) -> Option<i64> {
    use Op::*;
    Some(match op {
        Jump(_) | Return | Raise | Unsupported(_) => return None,
        Constant(_) | Local(_) | Shared(_) | Global(_) | LocalAttribute(..) | Copy(_) | Set
        | Dict | Method(_) | Delegated(_) | Import(_) => 1,
        DeleteLocal(_) | DeleteShared(_) | DeleteGlobal(_) | ClassVariable(_) | Attribute(_)
        | Swap(_) | Unary(_) | Not | Link(_) | Nothing | Next(..) | ListToTuple | ConstantSet
        | FinishClass | Yield | ImportFrom(_) => 0,
        StoreLocal(_)
        | StoreShared(_)
        | StoreGlobal(_)
        | DeleteAttribute(_)
        | Item
        | Pop
        | Discard
        | Binary(_)
        | InPlace(_)
        | Compare(_)
        | JumpIf(..)
        | JumpOrPop(..)
        | Iterate(_)
        | Append
        | Extend
        | Merge { .. }
        | Class(_)
        | Matches
        | ImportAll => -1,
        StoreAttribute(_) | DeleteItem | Slice | Insert | CallSpread => -2,
        StoreItem => -3,
        List(count) | Tuple(count) | Join(count) => 1 - i64::from(count),
        Unpack(count) => i64::from(count) - 1,
        UnpackAround(before, after) => i64::from(before) + i64::from(after),
        Format { has_spec, .. } => -i64::from(has_spec),
        Call(count) | CallNamed(count, _) => -i64::from(count),
        CallMethod(count) => -1 - i64::from(count),
        Function(code) => 1 - codes[code as usize].parameters.with_defaults.len() as i64,
    })
}

/// Sets each origin's height, and the code's room.
pub fn measure(code: &mut Code, ops: &[Op], origins: &mut [Origin], codes: &[Rc<Code>]) {
    let locals = code.locals.len() as i64;
    let mut is_measured = vec![false; ops.len()];
    let mut waiting = vec![(code.entry, locals)];
    while let Some((pc, height)) = waiting.pop() {
        let at = (pc - code.entry) as usize;
        if std::mem::replace(&mut is_measured[at], true) {
            debug_assert_eq!(i64::from(origins[at].height), height, "in {}", code.name);
            continue;
        }
        origins[at].height = height as u32;
        code.room = code.room.max(height as usize);
        waiting.extend(origins[at].handler.map(|handler| (handler, locals + 1)));
        waiting.extend(match ops[at] {
            Op::Jump(target) | Op::JumpOrPop(_, target) => Some((target, height)),
            Op::JumpIf(_, target) => Some((target, height - 1)),
            Op::Next(_, target) => Some((target, height + 1)),
            _ => None,
        });
        waiting.extend(change(ops[at], codes).map(|change| (pc + 1, height + change)));
    }
}
