//! The methods of `object`, of functions and properties, and of iterators and generators.

use crate::data::args::Args;
use crate::data::object::Object;
use crate::data::signal::{Outcome, call_instead, raise, type_error, unsupported};
use crate::data::value::Value;
use crate::machine::{Builtin, Machine};

pub static OBJECT: &[Builtin] = &[
    Builtin::function("__new__", 1..=Builtin::ANY, new).with_keywords(),
    Builtin::method("__init__", 0..=Builtin::ANY, init).with_keywords(),
    Builtin::function("__init_subclass__", 0..=1, |_, _| Ok(Value::None)),
    Builtin::method("__getattribute__", 1..=1, |machine, args| {
        let name = machine.name_from(args[1])?;
        machine.start_plain_attribute(args[0], name)
    }),
    Builtin::method("__setattr__", 2..=2, |machine, args| {
        let name = machine.name_from(args[1])?;
        machine.start_plain_set(args[0], name, args[2])
    }),
    Builtin::method("__delattr__", 1..=1, |machine, args| {
        let name = machine.name_from(args[1])?;
        machine.plain_delete(args[0], name).map(|()| Value::None)
    }),
    Builtin::method("__repr__", 0..=0, |machine, args| {
        machine
            .plain_repr(args[0])
            .map(|text| machine.new_text(text))
    }),
    Builtin::method("__str__", 0..=0, |machine, args| {
        machine.repr(args[0]).map(|text| machine.new_text(text))
    }),
];

/// For the common slip of `super.__init__()`, with no brackets after `super`.
pub static SUPER: &[Builtin] =
    &[
        Builtin::function("__init__", 0..=Builtin::ANY, |machine, args| {
            type_error(
                match args.optional(0).map(|first| machine.type_name(first)) {
                    Some(kind) => format!(
                        "descriptor '__init__' requires a 'super' object but received a '{kind}'"
                    ),
                    None => "descriptor '__init__' of 'super' object needs an argument".to_owned(),
                },
            )
        })
        .with_keywords(),
    ];

/// Programs call it to give one Actor a method of its own.
pub static FUNCTION: &[Builtin] = &[Builtin::method("__get__", 1..=2, |machine, args| {
    Ok(match (args[0], args[1]) {
        (function, Value::None) => function,
        (function, receiver) => machine.add(Object::Method { function, receiver }),
    })
})];

pub static PROPERTY: &[Builtin] = &[
    Builtin::method("getter", 1..=1, |machine, args| with_part(machine, args, 0)),
    Builtin::method("setter", 1..=1, |machine, args| with_part(machine, args, 1)),
    Builtin::method("deleter", 1..=1, |machine, args| {
        with_part(machine, args, 2)
    }),
];

pub static ITERATOR: &[Builtin] = &[
    Builtin::method("__iter__", 0..=0, |_, args| Ok(args[0])),
    Builtin::method("__next__", 0..=0, |machine, args| {
        call_instead(machine.built_in("next"), args.clone())
    }),
];

pub static GENERATOR: &[Builtin] = &[
    Builtin::method("send", 1..=1, send),
    Builtin::method("throw", 1..=3, throw),
    Builtin::method("close", 0..=0, close),
];

fn new(machine: &mut Machine, args: &Args) -> Outcome {
    match (args[0], machine.object(args[0])) {
        (Value::Ref(class), Some(Object::Class(_))) => {
            machine.bare_instance(class, &Args::of(&args[1..]))
        }
        (other, _) => type_error(format!(
            "object.__new__(X): X is not a type object ({})",
            machine.type_name(other)
        )),
    }
}

fn init(machine: &mut Machine, args: &Args) -> Outcome {
    let was_made_from_them = machine.plain(args[0]) != args[0]
        || machine.has_special(args[0], "__new__") && !machine.has_special(args[0], "__init__");
    if (args.len() > 1 || !args.named.is_empty()) && !was_made_from_them {
        return type_error(
            "object.__init__() takes exactly one argument (the instance to initialize)",
        );
    }
    Ok(Value::None)
}

fn with_part(machine: &mut Machine, args: &Args, part: usize) -> Outcome {
    let Some(&Object::Property { get, set, delete }) = machine.object(args[0]) else {
        return type_error("a property is needed");
    };
    let mut parts = [get, set, delete];
    parts[part] = args[1];
    let [get, set, delete] = parts;
    Ok(machine.add(Object::Property { get, set, delete }))
}

fn send(machine: &mut Machine, args: &Args) -> Outcome {
    match machine
        .complete(|machine| machine.resume(args[0], args[1], None))?
        .bound()
    {
        Some(given) => Ok(given),
        None => machine.stop_iteration(args[0]),
    }
}

fn throw(machine: &mut Machine, args: &Args) -> Outcome {
    if args.len() > 2 {
        return unsupported("throw() with more than an exception");
    }
    match machine.throw_into(args[0], args[1])? {
        Some(given) => Ok(given),
        None => machine.stop_iteration(args[0]),
    }
}

fn close(machine: &mut Machine, args: &Args) -> Outcome {
    match machine.throw_into(args[0], machine.built_in("GeneratorExit")) {
        Ok(Some(_)) => raise("RuntimeError", "generator ignored GeneratorExit"),
        Err(signal) if !machine.is_error(&signal, "GeneratorExit") => Err(signal),
        _ => Ok(Value::None),
    }
}

impl Machine {
    /// The error for an iterator that has just ended.
    pub(crate) fn stop_iteration(&mut self, iterator: Value) -> Outcome {
        match self.object(iterator) {
            Some(Object::Generator(generator)) if !generator.returned.is_none() => {
                self.raise_with("StopIteration", &[generator.returned])
            }
            _ => self.raise_with("StopIteration", &[]),
        }
    }
}
