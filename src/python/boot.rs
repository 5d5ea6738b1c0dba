//! Starting a machine: its tables, its built-in classes and the module `builtins`.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::data::args::Args;
use super::data::name::{Known, Names};
use super::data::object::{ClassObject, Type};
use super::data::signal::Outcome;
use super::data::value::Value;
use super::machine::{BUILTINS, Folder, Library, Machine, SpecialNames, Tables};
use super::{builtins, modules, types};

impl Machine {
    pub fn new(library: &'static Library, folder: Rc<dyn Folder>) -> Self {
        let mut names = Names::default();
        library.names.iter().for_each(|name| _ = names.intern(name));
        let tables = Rc::new(tables(library, &mut names));
        let mut machine = Self {
            heap: Default::default(),
            stack: Default::default(),
            frames: Vec::new(),
            globals: Vec::new(),
            slots: Default::default(),
            modules: Default::default(),
            program: Default::default(),
            old_constants: 0,
            names,
            lookups: Default::default(),
            quick_names: library.quick_names,
            texts: Default::default(),
            tables,
            folder,

            state: None,
            printed: Vec::new(),
            steps_left: 0,
            last_steps: 0,
            last_loops: Vec::new(),
            print_bytes_left: 0,
            nesting: 0,
            showing: Vec::new(),
            observer: None,
            steps: Rc::default(),
            ran_count: 0,
        };
        machine.refill();
        let letters = ('\0'..='\x7f')
            .map(|letter| machine.letter(letter))
            .collect();
        machine.tables_mut().letters = letters;
        machine.add_hidden_module(BUILTINS);
        Type::iter().for_each(|kind| machine.add_type(kind));
        machine.run_builtins().expect("every test starts a machine");
        machine.refill();
        machine
    }

    fn tables_mut(&mut self) -> &mut Tables {
        Rc::get_mut(&mut self.tables).expect("a machine that is starting has no clones")
    }

    /// `Type` lists each class after its base.
    fn add_type(&mut self, kind: Type) {
        let base = match kind {
            Type::Object => None,
            Type::Bool => Some(self.class_for(Type::Int)),
            _ => Some(self.class_for(Type::Object)),
        };
        let name: &str = kind.into();
        let class = self.add_class(ClassObject {
            name: name.to_owned(),
            qualified_name: name.to_owned(),
            module: BUILTINS,
            bases: base.into_iter().collect(),
            order: base.map_or_else(Vec::new, |base| self.class(base).order.clone()),
            attributes: Default::default(),
            built_in: Some(kind),
            foundation: kind,
            hidden: true,
            intercepts: false,
        });
        self.tables_mut().types.push(class);
        for method in types::methods(kind).into_iter().flatten() {
            let value = Value::Builtin(self.tables.builtins.len() as u64);
            self.tables_mut().builtins.push((method, Some(kind)));
            let name = self.name(method.name);
            self.change_class(class, name, Some(value));
        }
        // A function in `builtins` with the class's name is what calling the class does.
        let constructor = self.global(BUILTINS, name);
        self.tables_mut().constructors.push(constructor);
        if kind == Type::Object || constructor.is_some() {
            self.set_global(BUILTINS, name, class.into());
        }
    }

    fn run_builtins(&mut self) -> Outcome {
        self.set_global(BUILTINS, "NotImplemented", Value::NotImplemented);
        let body = self.compile_module(BUILTINS, None)?;
        self.call_now(body, Args::default())
    }
}

fn tables(library: &'static Library, names: &mut Names) -> Tables {
    let modules: Vec<_> = [&builtins::MODULE]
        .into_iter()
        .chain(library.modules)
        .chain(modules::MODULES)
        .collect();
    let mut builtins = Vec::new();
    let mut first_builtins = Vec::new();
    for module in &modules {
        first_builtins.push(builtins.len());
        builtins.extend(module.functions.iter().map(|function| (function, None)));
    }
    let mut known: FxHashMap<&str, Known> = FxHashMap::default();
    for (owner, names) in library.known_lines() {
        known.entry(owner).or_default().0.push(names);
    }
    Tables {
        library,
        modules,
        builtins,
        first_builtins,
        types: Default::default(),
        constructors: Default::default(),
        letters: Vec::new(),
        special_names: SpecialNames {
            new: names.intern("__new__"),
            init: names.intern("__init__"),
            slots: names.intern("__slots__"),
            new_attribute: names.intern("__new_attribute__"),
        },
        known,
    }
}
