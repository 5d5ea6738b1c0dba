//! The modules that a check can import, and what they share.

use std::rc::Rc;

use super::{boxes, roles, trial};
use crate::lab::Lab;
use python::{Library, Machine, ModuleSpec, Native, Outcome, Value, type_error};

/// The attributes that are read in every frame.
pub const QUICK: [&str; 13] = [
    "left",
    "top",
    "width",
    "height",
    "right",
    "bottom",
    "x",
    "y",
    "across",
    "down",
    "blur",
    "frame",
    "is_disturbed",
];

pub static LIBRARY: Library = Library {
    names: &QUICK,
    quick_names: QUICK.len(),
    known: "",
    modules: &[
        ModuleSpec {
            name: "_box",
            functions: boxes::METHODS,
            source: "class Box: pass",
        },
        ModuleSpec {
            name: "_trial",
            functions: trial::METHODS,
            source: "class Trial: pass",
        },
        ModuleSpec {
            name: "_roles",
            functions: roles::FUNCTIONS,
            source: "class Thing: pass",
        },
        ModuleSpec::python("platlab", include_str!("lib/platlab.py")),
    ],
};

#[derive(Clone, Default)]
pub struct Workshop {
    pub lab: Option<Rc<Lab>>,
    /// A frame of more steps than this is given up.
    pub patience: u64,
    pub box_class: Value,
}

impl Native for Workshop {}

pub fn workshop(machine: &mut Machine) -> &mut Workshop {
    machine.state_mut()
}

pub fn lab(machine: &mut Machine) -> Outcome<Rc<Lab>> {
    let lab = workshop(machine).lab.clone();
    lab.map_or_else(
        || type_error("a game can be played only inside a check"),
        Ok,
    )
}

/// One of the variables of a module that is loaded.
pub fn variable(machine: &Machine, module: &str, name: &str) -> Value {
    let found = machine
        .find_module(module)
        .and_then(|it| machine.global(it, name));
    found.unwrap_or_default()
}

/// Makes the functions of `_box` and `_trial` the methods of their classes.
pub fn attach_methods(machine: &mut Machine) -> Outcome<()> {
    for (module, class) in [("_box", "Box"), ("_trial", "Trial")] {
        let class = variable(machine, module, class);
        let module = machine.find_module(module).into_iter();
        let variables = Vec::from_iter(module.flat_map(|it| machine.variables(it)));
        for (name, value) in variables {
            if matches!(value, Value::Builtin(_)) {
                machine.set_attribute(class, name, value)?;
            }
        }
    }
    workshop(machine).box_class = variable(machine, "_box", "Box");
    Ok(())
}

/// The native part of an argument. `wanted` names its class.
pub fn part<'a, T: Native>(machine: &'a Machine, value: Value, wanted: &str) -> Outcome<&'a T> {
    let given = || {
        type_error(format!(
            "a {wanted} is needed, not {}",
            machine.type_name(value)
        ))
    };
    machine.native(value).map_or_else(given, Ok)
}

/// Makes the check pay for what the game did meanwhile.
pub fn charged<T>(
    machine: &mut Machine,
    work: impl FnOnce(&mut Machine) -> Outcome<T>,
) -> Outcome<T> {
    let meter = lab(machine)?.scene.meter.clone();
    let used = meter.used();
    let done = work(machine)?;
    machine.spend((meter.used() - used) as usize)?;
    Ok(done)
}
