//! Calling anything that can be called.

use crate::data::args::Args;
use crate::data::object::{Function, Object, Type};
use crate::data::signal::{Outcome, Signal, call_instead, type_error};
use crate::data::stack::Then;
use crate::data::value::Value;
use crate::machine::{BUILTINS, Builtin, Machine};

const STEPS_PER_BUILTIN: usize = 14;

impl Machine {
    /// Runs a call to its end, on Rust's stack.
    pub fn call_now(&mut self, callee: Value, mut args: Args) -> Outcome {
        self.complete(|machine| machine.invoke(callee, &mut args))
    }

    /// `start` pushes a value, or a call that will.
    pub(crate) fn complete(&mut self, start: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome {
        self.nested(|machine| {
            let floor = machine.frames.len();
            start(machine)?;
            if machine.frames.len() > floor {
                machine.drive(floor, None)?;
            }
            Ok(machine.stack.pop())
        })
    }

    /// Makes the call that an operation left to its caller, if it did.
    #[inline]
    pub fn settle(&mut self, outcome: Outcome) -> Outcome {
        outcome.or_else(|signal| match *signal {
            Signal::Call { callee, args } => self.call_now(callee, args),
            _ => Err(signal),
        })
    }

    /// One of the variables of `builtins`.
    pub fn built_in(&self, name: &str) -> Value {
        self.global(BUILTINS, name).unwrap_or_default()
    }

    /// Takes the arguments off the stack. Unbound stands under those of a method that has no receiver.
    #[inline(always)]
    fn pop_arguments(&mut self, count: usize, args: &mut Args) {
        args.extend(match self.stack.pop_many(count) {
            [Value::Unbound, values @ ..] | values => values,
        });
    }

    /// Calls what is under `count` values on the stack.
    #[inline(always)]
    pub(super) fn call_stacked(&mut self, count: usize) -> Outcome<()> {
        let mut args = Args::default();
        self.pop_arguments(count, &mut args);
        let callee = self.stack.pop();
        match self.shortcut(callee, &args) {
            Value::Builtin(index) => {
                let outcome = self.call_builtin(index, &mut args);
                self.push_outcome(outcome)
            }
            _ => self.invoke(callee, &mut args),
        }
    }

    /// The same, when the last values have the names in this entry of `Compiled::keywords`.
    pub(super) fn call_named(&mut self, count: usize, names: u32) -> Outcome<()> {
        let names = self.program.keywords[names as usize].clone();
        let values = self.stack.top - names.len()..self.stack.top;
        self.stack.top = values.start;
        let mut args = Args::default();
        self.pop_arguments(count - names.len(), &mut args);
        let values = self.stack.slots[values].iter().copied();
        args.named.extend(names.iter().copied().zip(values));
        let callee = self.stack.pop();
        self.invoke(callee, &mut args)
    }

    /// What a library's function would only pass these arguments on to, or else the callee.
    #[inline(always)]
    fn shortcut(&self, callee: Value, args: &Args) -> Value {
        if let Some(Object::Function(function)) = self.object(callee)
            && let code = &self.program.codes[function.code as usize]
            && let Some(global) = code.forwards_to
            && code.parameters.positional == args.len()
            && let builtin @ Value::Builtin(_) = self.globals[global as usize]
        {
            return builtin;
        }
        callee
    }

    pub(super) fn call_spread(&mut self) -> Outcome<()> {
        let [list, dict] = self.stack.pop_array();
        let mut args = Args::of(&self.items(list)?);
        for (key, value) in self.mapping_entries(dict)?.unwrap_or_default() {
            if self.text(key).is_none() {
                return type_error("keywords must be strings");
            }
            args.named.push((self.name_from(key)?, value));
        }
        let callee = self.stack.pop();
        self.invoke(callee, &mut args)
    }

    /// Pushes the result, or a call that will. It may change the arguments.
    pub(crate) fn invoke(&mut self, mut callee: Value, args: &mut Args) -> Outcome<()> {
        loop {
            callee = match (callee, self.object(callee)) {
                (Value::Builtin(index), _) => match self.call_builtin(index, args) {
                    Ok(result) => {
                        self.stack.push(result);
                        return Ok(());
                    }
                    Err(signal) => called_instead(signal, args)?,
                },
                (_, Some(Object::Function(_))) => {
                    return self.enter(callee, args, Then::Push, callee);
                }
                (_, Some(Object::Class(class)))
                    if let Some(kind) = class.built_in.filter(|&kind| kind != Type::Object) =>
                {
                    self.constructor(kind)?
                }
                (Value::Ref(class), Some(Object::Class(_))) => {
                    match self.instantiate(class, args) {
                        Ok(()) => return Ok(()),
                        Err(signal) => called_instead(signal, args)?,
                    }
                }
                (_, Some(&Object::Method { function, receiver })) => {
                    args.prepend(receiver);
                    function
                }
                (_, Some(&Object::StaticMethod(function))) => function,
                _ => {
                    let Some((method, passed)) =
                        self.special(callee, "__call__", std::mem::take(args))
                    else {
                        return type_error(format!(
                            "'{}' object is not callable",
                            self.type_name(callee)
                        ));
                    };
                    *args = passed;
                    method
                }
            };
            self.spend(1 + args.len())?;
        }
    }

    /// Pushes an operation's result, or starts the call that it left to its caller.
    #[inline(always)]
    pub(super) fn push_outcome(&mut self, outcome: Outcome) -> Outcome<()> {
        match outcome {
            Ok(result) => {
                self.stack.push(result);
                Ok(())
            }
            Err(signal) => self.start_instead(signal, Then::Push),
        }
    }

    /// The same, when no result is wanted.
    #[inline(always)]
    pub(super) fn drop_outcome(&mut self, outcome: Outcome) -> Outcome<()> {
        outcome
            .map(drop)
            .or_else(|signal| self.start_instead(signal, Then::Discard))
    }

    fn start_instead(&mut self, mut signal: Box<Signal>, then: Then) -> Outcome<()> {
        let Signal::Call {
            callee,
            ref mut args,
        } = *signal
        else {
            return Err(signal);
        };
        self.spend(1 + args.len())?;
        match then {
            Then::Push => self.invoke(callee, args),
            _ if self.is_plain_function(callee) => self.enter(callee, args, then, callee),
            _ => self
                .complete(|machine| machine.invoke(callee, args))
                .map(drop),
        }
    }

    pub fn is_callable(&mut self, value: Value) -> bool {
        match (value, self.object(value)) {
            (Value::Builtin(_), _) => true,
            (
                _,
                Some(
                    Object::Function(_)
                    | Object::Method { .. }
                    | Object::Class(_)
                    | Object::StaticMethod(_),
                ),
            ) => true,
            _ => self.has_special(value, "__call__"),
        }
    }

    /// As Python's messages call it.
    pub fn function_name(&self, callee: Value) -> String {
        match (callee, self.object(callee)) {
            (Value::Builtin(index), _) => match self.tables.builtins[index as usize] {
                (builtin, Some(owner)) => format!("{}.{}", <&str>::from(owner), builtin.name),
                (builtin, None) => {
                    let module = self
                        .tables
                        .first_builtins
                        .partition_point(|&first| first as u64 <= index)
                        - 1;
                    match self.tables.modules[module].name {
                        "math" => format!("math.{}", builtin.name),
                        "_twister" => format!("Random.{}", builtin.name),
                        _ => builtin.name.to_owned(),
                    }
                }
            },
            (_, Some(Object::Function(function))) => self.program.codes[function.code as usize]
                .qualified_name
                .clone(),
            (_, Some(&Object::Method { function, .. }))
                if !matches!(self.object(function), Some(Object::Method { .. })) =>
            {
                self.function_name(function)
            }
            (_, Some(Object::Class(class))) => class.name.clone(),
            _ => self.type_name(callee).to_owned(),
        }
    }

    #[inline(always)]
    pub(super) fn call_builtin(&mut self, index: u64, args: &mut Args) -> Outcome {
        let (builtin, owner) = self.tables.builtins[index as usize];
        self.spend(STEPS_PER_BUILTIN)?;
        let given = args.len().wrapping_sub(usize::from(builtin.is_method));
        let fits =
            (*builtin.arity.start()..=(*builtin.arity.end()).min(args.len())).contains(&given);
        if !fits || !(builtin.takes_keywords || args.named.is_empty()) {
            let name = self.function_name(Value::Builtin(index));
            return type_error(misuse(builtin, &name, args.len(), fits));
        }
        if owner.is_some() || builtin.drains.is_some() {
            self.prepare_arguments(index, args)?;
        }
        (builtin.run)(self, args)
    }

    #[inline(never)]
    fn prepare_arguments(&mut self, index: u64, args: &mut Args) -> Outcome<()> {
        let (builtin, owner) = self.tables.builtins[index as usize];
        if let Some(position) = builtin.drains
            && let Some(Object::Generator(_)) =
                args.optional(position).and_then(|value| self.object(value))
        {
            let args = std::mem::take(args)
                .with_first(position.into())
                .with_first(Value::Builtin(index));
            return call_instead(self.built_in("_drained"), args).map(drop);
        }
        if let Some(owner) = owner.filter(|&owner| builtin.is_method && owner != Type::Object)
            && self.class_of(args[0]) != self.class_for(owner)
        {
            if !self.is_instance(args[0], self.class_for(owner)) {
                let (name, owner, kind) =
                    (builtin.name, <&str>::from(owner), self.type_name(args[0]));
                return type_error(format!(
                    "descriptor '{name}' for '{owner}' objects doesn't apply to a '{kind}' object"
                ));
            }
            args.positional[0] = self.plain(args[0]);
        }
        Ok(())
    }

    pub(super) fn make_function(&mut self, code: u32) -> Value {
        let about = self.program.codes[code as usize].clone();
        let defaults = self
            .stack
            .pop_many(about.parameters.with_defaults.len())
            .to_vec();
        let cells = about
            .captures
            .iter()
            .map(|&(outer, _)| *self.local(outer))
            .collect();
        self.add(Object::Function(Function {
            code,
            defaults,
            cells,
            attributes: Default::default(),
        }))
    }
}

/// Gives the callee of a `Signal::Call`, and its arguments in `args`. Any other signal is passed on.
fn called_instead(mut signal: Box<Signal>, args: &mut Args) -> Outcome {
    let Signal::Call {
        callee,
        args: ref mut passed,
    } = *signal
    else {
        return Err(signal);
    };
    std::mem::swap(args, passed);
    Ok(callee)
}

#[cold]
fn misuse(builtin: &Builtin, full_name: &str, count: usize, count_fits: bool) -> String {
    let (least, most) = (*builtin.arity.start(), *builtin.arity.end());
    let Some(given) = count.checked_sub(builtin.is_method.into()) else {
        return format!("unbound method {full_name}() needs an argument");
    };
    let (bound, wanted) = match (least, most) {
        _ if count_fits => return format!("{full_name}() takes no keyword arguments"),
        (0, 0) => return format!("{full_name}() takes no arguments ({given} given)"),
        (1, 1) => return format!("{full_name}() takes exactly one argument ({given} given)"),
        _ if least == most => ("", least),
        _ if given < least => ("at least ", least),
        _ => ("at most ", most),
    };
    let wanted = base::prose::counted(wanted, "argument");
    format!("{} expected {bound}{wanted}, got {given}", builtin.name)
}
