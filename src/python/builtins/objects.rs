//! The built-in functions about classes and attributes.

use crate::data::args::Args;
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{self, Outcome, call_instead, raise, type_error};
use crate::data::value::Value;
use crate::machine::{BUILTINS, Machine};

pub fn type_of(machine: &mut Machine, args: &Args) -> Outcome {
    match args.len() {
        1 => Ok(machine.class_of(args[0]).into()),
        2 => type_error("type() takes 1 or 3 arguments"),
        _ => machine.make_class(args[0], args[1], args[2]),
    }
}

fn descends(
    machine: &mut Machine,
    class: Value,
    ancestors: Value,
    complaint: &str,
) -> Outcome<bool> {
    match (ancestors, machine.object(ancestors)) {
        (Value::Ref(ancestor), Some(Object::Class(_))) => Ok(machine.is_subclass(class, ancestor)),
        (_, Some(Object::Tuple(_))) => {
            for ancestor in machine.items(ancestors)? {
                if machine.nested(|machine| descends(machine, class, ancestor, complaint))? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        (_, Some(Object::Function(function)))
            if machine.program.codes[function.code as usize].hidden =>
        {
            signal::unsupported(format!("{} as a class", machine.function_name(ancestors)))
        }
        _ => type_error(complaint),
    }
}

pub fn is_instance(machine: &mut Machine, args: &Args) -> Outcome {
    let complaint = "isinstance() arg 2 must be a type, a tuple of types, or a union";
    descends(
        machine,
        machine.class_of(args[0]).into(),
        args[1],
        complaint,
    )
    .map(Value::from)
}

pub fn is_subclass(machine: &mut Machine, args: &Args) -> Outcome {
    if !matches!(machine.object(args[0]), Some(Object::Class(_))) {
        return type_error("issubclass() arg 1 must be a class");
    }
    let complaint = "issubclass() arg 2 must be a class, a tuple of classes, or a union";
    descends(machine, args[0], args[1], complaint).map(Value::from)
}

pub fn id(machine: &mut Machine, args: &Args) -> Outcome {
    Ok(Value::Int(match args[0] {
        Value::Ref(object) => i64::from(object.serial()) * 16,
        small => machine.hash(small)?.wrapping_mul(2) | 1,
    }))
}

pub fn get_attribute(machine: &mut Machine, args: &Args) -> Outcome {
    let name = machine.name_from(args[1])?;
    match args.optional(2) {
        Some(default) => Ok(machine
            .optional_attribute(args[0], name)?
            .unwrap_or(default)),
        None => machine.start_attribute(args[0], name),
    }
}

pub fn has_attribute(machine: &mut Machine, args: &Args) -> Outcome {
    let name = machine.name_from(args[1])?;
    Ok(machine.optional_attribute(args[0], name)?.is_some().into())
}

pub fn set_attribute(machine: &mut Machine, args: &Args) -> Outcome {
    let name = machine.name_from(args[1])?;
    machine
        .set_attribute(args[0], name, args[2])
        .map(|()| Value::None)
}

pub fn delete_attribute(machine: &mut Machine, args: &Args) -> Outcome {
    let name = machine.name_from(args[1])?;
    machine
        .delete_attribute(args[0], name)
        .map(|()| Value::None)
}

pub fn globals(machine: &mut Machine, _: &Args) -> Outcome {
    let module = machine.frames.last().map_or(BUILTINS, |frame| {
        machine.program.codes[frame.code as usize].module
    });
    call_instead(
        machine.built_in("_Namespace"),
        Args::of(&[machine.modules[module].object]),
    )
}

pub fn super_of(machine: &mut Machine, args: &Args) -> Outcome {
    match args[..] {
        [] => raise("RuntimeError", "super(): no arguments"),
        [Value::Ref(after), receiver]
            if machine.is_subclass(machine.class_itself(receiver).into(), after) =>
        {
            Ok(machine.add(Object::Super { after, receiver }))
        }
        [class, ..] if !matches!(machine.object(class), Some(Object::Class(_))) => {
            type_error(format!(
                "super() argument 1 must be a type, not {}",
                machine.type_name(class)
            ))
        }
        [_] => signal::unsupported("super() with one argument"),
        _ => type_error("super(type, obj): obj must be an instance or subtype of type"),
    }
}

pub fn property(machine: &mut Machine, args: &Args) -> Outcome {
    let parts = machine.bind("property", args, ["fget", "fset", "fdel", "doc"])?;
    let [get, set, delete, _] = parts.map(Option::unwrap_or_default);
    Ok(machine.add(Object::Property { get, set, delete }))
}

pub fn unsupported(machine: &mut Machine, args: &Args) -> Outcome {
    signal::unsupported(machine.str(args[0])?)
}

/// The keys of an instance's, class's or module's `__dict__`.
fn names_of(machine: &mut Machine, owner: Value) -> Outcome<Vec<Name>> {
    let names: Vec<Name> = match machine.object(owner) {
        Some(Object::Class(class)) => class.attributes.keys().copied().collect(),
        Some(&Object::Module(module)) => machine.variables(module).map(|(name, _)| name).collect(),
        _ => machine
            .own_attributes(owner)
            .iter()
            .map(|(name, _)| *name)
            .collect(),
    };
    machine.spend(names.len()).map(|()| names)
}

pub fn own_names(machine: &mut Machine, args: &Args) -> Outcome {
    let texts = names_of(machine, args[0])?
        .into_iter()
        .map(|name| machine.new_text(machine.name_text(name).to_owned()))
        .collect();
    Ok(machine.new_list(texts))
}

pub fn owns(machine: &mut Machine, args: &Args) -> Outcome {
    let names = names_of(machine, args[0])?;
    let name = machine
        .text(args[1])
        .and_then(|text| machine.find_name(text));
    Ok(name.is_some_and(|name| names.contains(&name)).into())
}
