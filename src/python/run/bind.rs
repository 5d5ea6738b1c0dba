//! Starting a function written in Python: giving each parameter its argument.

use std::ops::Range;

use crate::budget::MOST_CALLS;
use crate::data::args::Args;
use crate::data::code::{Code, CodeKind};
use crate::data::event::Observed;
use crate::data::object::{Function, Generator, GeneratorState, Object};
use crate::data::signal::{Outcome, raise, type_error};
use crate::data::stack::{Frame, Then};
use crate::data::value::Value;
use crate::machine::Machine;
use base::prose::counted;

impl Machine {
    /// `slot` goes under the call's locals, as `then` needs.
    pub(super) fn enter(
        &mut self,
        function: Value,
        args: &Args,
        then: Then,
        slot: Value,
    ) -> Outcome<()> {
        let shared = function.as_ref().map(|function| self.heap.share(function));
        let Some(Object::Function(function)) = shared.as_deref() else {
            return type_error("a function is needed");
        };
        let code = self.program.codes[function.code as usize].clone();
        self.stack.push(slot);
        let base = self.stack.top;
        let frame = Frame {
            code: function.code,
            pc: code.entry,
            base: base as u32,
            then,
        };
        self.stack.fill_to(base + code.locals.len());
        let mut bound = self.set_parameters(&code, function, args, base);
        if bound.is_ok() && !code.is_generator {
            bound = self.check_depth(frame);
        }
        bound.inspect_err(|_| self.stack.top = base - 1)?;
        for &slot in &code.cells {
            let slot = base + slot as usize;
            self.stack.slots[slot] = self.add(Object::Cell(self.stack.slots[slot]));
        }
        for (&(_, inner), &cell) in code.captures.iter().zip(&function.cells) {
            self.stack.slots[base + inner as usize] = cell;
        }
        if code.is_generator {
            let saved = self.stack.pop_many(code.locals.len()).to_vec();
            self.stack.slots[base - 1] = self.add(Object::Generator(Generator {
                code: function.code,
                pc: code.entry,
                state: GeneratorState::Fresh,
                saved,
                returned: Value::None,
            }));
            return Ok(());
        }
        self.frames.push(frame);
        if code.kind == CodeKind::Function && !code.hidden {
            self.tell(Observed::Enter)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_depth(&mut self, next: Frame) -> Outcome<()> {
        if self.frames.len() >= MOST_CALLS && self.is_too_deep_for(next)? {
            return raise("RecursionError", "maximum recursion depth exceeded");
        }
        Ok(())
    }

    /// CPython runs in C much of what is hidden Python here, so those calls have their own allowance.
    fn is_too_deep_for(&mut self, next: Frame) -> Outcome<bool> {
        self.spend(self.frames.len() / 10)?;
        let is_own = |frame: &&Frame| !self.program.codes[frame.code as usize].hidden;
        let own = self.frames.iter().filter(is_own).count();
        Ok(if is_own(&&next) {
            own >= MOST_CALLS
        } else {
            self.frames.len() - own >= 4 * MOST_CALLS
        })
    }

    /// The call's locals are on the stack from `base`, unbound.
    #[inline]
    fn set_parameters(
        &mut self,
        code: &Code,
        function: &Function,
        args: &Args,
        base: usize,
    ) -> Outcome<()> {
        let wanted = &code.parameters;
        let ordinary = wanted.positional + wanted.keyword_only;
        let (placed, extra) = args.split_at(args.len().min(wanted.positional));
        for (local, &value) in self.stack.slots[base..].iter_mut().zip(placed) {
            *local = value;
        }
        let is_exact = placed.len() == ordinary && extra.is_empty() && args.named.is_empty();
        if is_exact && !wanted.has_rest && !wanted.has_named_rest {
            return Ok(());
        }
        if wanted.has_rest {
            self.stack.slots[base + ordinary] = self.new_tuple(extra);
        }
        let named_rest = wanted.has_named_rest.then(|| self.new_dict());
        if let Some(dict) = named_rest {
            self.stack.slots[base + ordinary + usize::from(wanted.has_rest)] = dict;
        }
        let name = &code.qualified_name;
        for &(keyword, value) in &args.named {
            let slot =
                (wanted.positional_only..ordinary).find(|&slot| code.locals[slot] == Some(keyword));
            let keyword = self.names.text(keyword);
            match (
                slot.map(|slot| &mut self.stack.slots[base + slot]),
                named_rest,
            ) {
                (Some(local @ Value::Unbound), _) => *local = value,
                (Some(_), _) => {
                    return type_error(format!(
                        "{name}() got multiple values for argument '{keyword}'"
                    ));
                }
                (None, Some(dict)) => {
                    let key = self.new_text(keyword.to_owned());
                    self.dict_set(dict, key, value)?;
                }
                (None, None) => {
                    return type_error(format!(
                        "{name}() got an unexpected keyword argument '{keyword}'"
                    ));
                }
            }
        }
        if !extra.is_empty() && !wanted.has_rest {
            return type_error(too_many(code, args.len()));
        }
        let locals = &mut self.stack.slots[base..][..ordinary];
        for (&slot, &default) in wanted.with_defaults.iter().zip(&function.defaults) {
            locals[slot] = locals[slot].bound().unwrap_or(default);
        }
        if locals.iter().all(|local| local.bound().is_some()) {
            return Ok(());
        }
        let locals = &self.stack.slots[base..];
        self.require(
            code,
            locals,
            0..wanted.positional,
            "required positional argument",
        )?;
        self.require(
            code,
            locals,
            wanted.positional..ordinary,
            "required keyword-only argument",
        )
    }

    #[cold]
    fn require(
        &self,
        code: &Code,
        locals: &[Value],
        slots: Range<usize>,
        kind: &str,
    ) -> Outcome<()> {
        let missing = slots
            .filter(|&slot| locals[slot] == Value::Unbound)
            .filter_map(|slot| code.locals[slot]);
        let missing: Vec<String> = missing
            .map(|name| format!("'{}'", self.name_text(name)))
            .collect();
        let listed = match &missing[..] {
            [] => return Ok(()),
            [only] => only.clone(),
            [first, second] => format!("{first} and {second}"),
            [most @ .., last] => format!("{}, and {last}", most.join(", ")),
        };
        type_error(format!(
            "{}() missing {}: {listed}",
            code.qualified_name,
            counted(missing.len(), kind)
        ))
    }
}

fn too_many(code: &Code, given: usize) -> String {
    let most = code.parameters.positional;
    let optional = code
        .parameters
        .with_defaults
        .iter()
        .filter(|&&slot| slot < most)
        .count();
    let wanted = match optional {
        0 => counted(most, "positional argument"),
        _ => format!("from {} to {most} positional arguments", most - optional),
    };
    let verb = if given == 1 { "was" } else { "were" };
    format!(
        "{}() takes {wanted} but {given} {verb} given",
        code.qualified_name
    )
}
