//! What the modules that are written in Python cannot do for themselves.

use crate::data::args::Args;
use crate::data::heap::{VALUE_BYTES, bytes};
use crate::data::object::Object;
use crate::data::signal::{Outcome, unsupported};
use crate::data::value::Value;
use crate::machine::{Builtin, HOME, Machine};

/// Asking the host may mean asking a disk.
const STEPS_PER_VISIT: usize = 2000;

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("home", 0..=0, |machine, _| Ok(machine.new_text(HOME))),
    Builtin::function("folder_names", 1..=1, folder_names),
    Builtin::function("folder_text", 1..=1, folder_text),
    Builtin::function("index", 1..=1, index),
    Builtin::function("loaded_module", 1..=1, |machine, args| {
        machine.spend(machine.modules.len())?;
        let found = machine
            .text(args[0])
            .and_then(|name| machine.find_module(name));
        Ok(found.map_or(Value::None, |module| machine.modules[module].object))
    }),
    Builtin::function("shallow_copy", 1..=1, |machine, args| {
        shallow_copy(machine, args[0])
    }),
];

/// A program can import this module too, so the path is checked here as well as in `files.py`.
fn path(machine: &mut Machine, value: Value) -> Outcome<String> {
    machine.spend(STEPS_PER_VISIT)?;
    let path = machine.str(value)?;
    if path.starts_with('/')
        || path.contains(['\\', ':'])
        || path.split('/').any(|part| part == "..")
    {
        return unsupported("a path outside the program's own folder");
    }
    Ok(path)
}

fn folder_names(machine: &mut Machine, args: &Args) -> Outcome {
    let path = path(machine, args[0])?;
    let Some(names) = machine.folder.list(&path) else {
        return Ok(Value::None);
    };
    machine.reserve(names.len() * VALUE_BYTES)?;
    let names = names
        .into_iter()
        .map(|name| machine.new_text(name))
        .collect();
    Ok(machine.new_list(names))
}

fn folder_text(machine: &mut Machine, args: &Args) -> Outcome {
    let path = path(machine, args[0])?;
    let Some(bytes) = machine.folder.read(&path) else {
        return unsupported(format!("reading the file {path}"));
    };
    machine.reserve(bytes.len())?;
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(machine.new_text(text)),
        Err(_) => unsupported("a file that is not UTF-8"),
    }
}

/// Python's `operator.index`.
fn index(machine: &mut Machine, args: &Args) -> Outcome {
    match machine.as_index(args[0])? {
        Some(whole) => Ok(whole),
        None => machine.int(args[0]).map(Value::Int),
    }
}

/// What cannot change is its own copy.
fn shallow_copy(machine: &mut Machine, value: Value) -> Outcome {
    let mut copy = match machine.object(value) {
        Some(
            object @ (Object::List(_) | Object::Dict(_) | Object::Set(_) | Object::Instance(_)),
        ) => object.clone(),
        Some(Object::Generator(_) | Object::Iterator(_) | Object::View(..) | Object::Module(_)) => {
            return unsupported(format!("a copy of a {}", machine.type_name(value)));
        }
        _ => return Ok(value),
    };
    machine.reserve(bytes(&copy))?;
    if let Object::Instance(instance) = &mut copy {
        instance.inner = shallow_copy(machine, instance.inner)?;
    }
    Ok(machine.add(copy))
}
