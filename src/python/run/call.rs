//! Calling anything that can be called.

use crate::data::args::Args;
use crate::data::code::Op;
use crate::data::object::{Function, Object, Type};
use crate::data::signal::{Outcome, Signal, call_instead, type_error};
use crate::data::stack::Then;
use crate::data::value::Value;
use crate::machine::{BUILTINS, Builtin, Machine};

const STEPS_PER_BUILTIN: usize = 14;

impl Machine {
    /// Runs a call to its end, on Rust's stack.
    pub fn call_now(&mut self, callee: Value, args: Args) -> Outcome {
        self.complete(|machine| machine.invoke(callee, args))
    }

    /// `start` pushes a value, or a call that will.
    pub(crate) fn complete(&mut self, start: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome {
        self.nested(|machine| {
            let floor = machine.frames.len();
            start(machine)?;
            machine.drive(floor, None)?;
            Ok(machine.stack.pop())
        })
    }

    /// Makes the call that an operation left to its caller, if it did.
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

    pub(super) fn pop_call(&mut self, op: Op) -> Outcome<(Value, Args)> {
        let args = match op {
            Op::CallMethod(count) => {
                let values = self.stack.pop_many(count as usize + 1);
                Args::of(if values[0] == Value::Unbound {
                    &values[1..]
                } else {
                    values
                })
            }
            Op::CallNamed(count, names) => {
                let names = &self.program.keywords[names as usize];
                let (positional, named) = self
                    .stack
                    .pop_many(count as usize)
                    .split_at(count as usize - names.len());
                Args {
                    named: names.iter().copied().zip(named.iter().copied()).collect(),
                    ..Args::of(positional)
                }
            }
            Op::Call(count) => Args::of(self.stack.pop_many(count as usize)),
            _ => {
                let [list, dict] = self.stack.pop_array();
                let mut args = Args::of(&self.items(list)?);
                for (key, value) in self.mapping_entries(dict)?.unwrap_or_default() {
                    if self.text(key).is_none() {
                        return type_error("keywords must be strings");
                    }
                    args.named.push((self.name_from(key)?, value));
                }
                args
            }
        };
        Ok((self.stack.pop(), args))
    }

    /// Pushes the result, or a call that will.
    pub(crate) fn invoke(&mut self, mut callee: Value, mut args: Args) -> Outcome<()> {
        loop {
            let outcome = match (callee, self.object(callee)) {
                (Value::Builtin(index), _) => self.call_builtin(index, args),
                (_, Some(Object::Function(_))) => {
                    return self.enter(callee, args, Then::Push, callee);
                }
                (Value::Ref(class), Some(Object::Class(_))) => {
                    match self.instantiate(class, args) {
                        Ok(()) => return Ok(()),
                        Err(signal) => Err(signal),
                    }
                }
                (_, Some(&Object::Method { function, receiver })) => {
                    call_instead(function, args.with_first(receiver))
                }
                (_, Some(&Object::StaticMethod(function))) => call_instead(function, args),
                _ => match self.special(callee, "__call__", args) {
                    Some((callee, args)) => call_instead(callee, args),
                    None => type_error(format!(
                        "'{}' object is not callable",
                        self.type_name(callee)
                    )),
                },
            };
            match outcome.map_err(|signal| *signal) {
                Ok(result) => {
                    self.stack.push(result);
                    return Ok(());
                }
                Err(Signal::Call {
                    callee: next,
                    args: passed,
                }) => (callee, args) = (next, passed),
                Err(signal) => return Err(Box::new(signal)),
            }
            self.spend(1 + args.len())?;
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
            (Value::Builtin(index), _) => match self.tables.builtins[index] {
                (builtin, Some(owner)) => format!("{}.{}", <&str>::from(owner), builtin.name),
                (builtin, None) => {
                    let module = self
                        .tables
                        .first_builtins
                        .partition_point(|&first| first <= index)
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

    fn call_builtin(&mut self, index: usize, mut args: Args) -> Outcome {
        let (builtin, owner) = self.tables.builtins[index];
        self.spend(STEPS_PER_BUILTIN)?;
        let given = args.len().checked_sub(usize::from(builtin.is_method));
        let fits = given.is_some_and(|given| builtin.arity.contains(&given));
        if !fits || !(builtin.takes_keywords || args.named.is_empty()) {
            return type_error(misuse(
                builtin,
                &self.function_name(Value::Builtin(index)),
                given,
                fits,
            ));
        }
        if let Some(position) = builtin.drains
            && let Some(Object::Generator(_)) =
                args.optional(position).and_then(|value| self.object(value))
        {
            let args = args
                .with_first(position.into())
                .with_first(Value::Builtin(index));
            return call_instead(self.built_in("_drained"), args);
        }
        if let Some(owner) = owner.filter(|&owner| builtin.is_method && owner != Type::Object) {
            if !self.is_instance(args[0], self.class_for(owner)) {
                let (name, owner, kind) =
                    (builtin.name, <&str>::from(owner), self.type_name(args[0]));
                return type_error(format!(
                    "descriptor '{name}' for '{owner}' objects doesn't apply to a '{kind}' object"
                ));
            }
            args.positional[0] = self.plain(args[0]);
        }
        (builtin.run)(self, &args)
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

fn misuse(builtin: &Builtin, full_name: &str, given: Option<usize>, count_fits: bool) -> String {
    let (least, most) = (*builtin.arity.start(), *builtin.arity.end());
    let Some(given) = given else {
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
