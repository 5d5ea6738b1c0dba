//! Looking at a machine without running anything.

use super::data::code::{Code, CodeKind, Site};
use super::data::name::Name;
use super::data::object::Object;
use super::data::step::Step;
use super::data::value::{Ref, Value};
use super::machine::Machine;

/// One of the program's own calls in progress.
pub struct Call {
    pub function: String,
    pub site: Site,
    pub locals: Vec<(Name, Value)>,
}

impl Machine {
    fn of_input(&self, name: &str) -> Option<Value> {
        self.global(self.find_module("builtins")?, name)
    }

    /// The prompt of an `input()` that has had no reply.
    pub fn question(&self) -> Option<&str> {
        self.text(self.of_input("_question")?)
    }

    /// How many calls of `input()` have had one.
    pub fn replies_taken(&self) -> usize {
        match self.of_input("_replies") {
            Some(Value::Int(count)) => count as usize,
            _ => 0,
        }
    }

    /// None for an instruction of a library's.
    pub(super) fn site_of(&self, pc: u32) -> Option<Site> {
        let origin = self.program.origins.get(pc as usize)?;
        let code = &self.program.codes[origin.code as usize];
        (!code.hidden).then(|| self.site_in(code, pc))
    }

    #[inline]
    fn site_in(&self, code: &Code, pc: u32) -> Site {
        let origin = &self.program.origins[pc as usize];
        Site {
            module: code.module,
            line: origin.line as usize,
            bytes: origin.start as usize..origin.end as usize,
        }
    }

    /// The instruction that each call is at, the innermost last.
    pub(super) fn positions(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.frames
            .iter()
            .map(|frame| frame.position(&self.program.codes[frame.code as usize]))
    }

    /// Where the program's own code is now.
    #[inline]
    pub fn site(&self) -> Option<Site> {
        let mut calls = self.frames.iter().rev();
        let (frame, code) = calls.find_map(|frame| {
            let code = &self.program.codes[frame.code as usize];
            (!code.hidden).then_some((frame, code))
        })?;
        Some(self.site_in(code, frame.position(code)))
    }

    /// How many calls are in progress, a library's included.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Whether the innermost call is a library's.
    pub fn is_in_library(&self) -> bool {
        self.frames
            .last()
            .is_none_or(|frame| self.program.codes[frame.code as usize].hidden)
    }

    /// The module and line of each statement of the program's own, and whether it has ever run.
    pub fn lines_run(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        self.program
            .own_statements
            .iter()
            .map(|&(pc, module, line)| {
                (
                    module,
                    line as usize,
                    !matches!(self.steps[pc], Step::Unrun),
                )
            })
    }

    /// It grows whenever a statement runs for the first time, and costs nothing to ask.
    pub fn novelty(&self) -> usize {
        self.ran_count
    }

    /// About how much memory a clone keeps to itself once the original has played on.
    pub fn clone_bytes(&self) -> usize {
        self.heap.slots() * 12 + self.globals.len() * size_of::<Value>() + self.heap.new_bytes
    }

    pub fn find_name(&self, text: &str) -> Option<Name> {
        self.names.find(text)
    }

    pub fn trace(&self) -> Vec<Site> {
        self.positions().filter_map(|pc| self.site_of(pc)).collect()
    }

    /// The innermost is last. A comprehension counts as part of the call that it is in.
    pub fn calls(&self) -> Vec<Call> {
        let mut calls: Vec<Call> = Vec::new();
        for (frame, pc) in self.frames.iter().zip(self.positions()) {
            let Some(site) = self.site_of(pc) else {
                continue;
            };
            let code = &self.program.codes[frame.code as usize];
            let values = &self.stack.slots[frame.base as usize..];
            let locals = code.locals.iter().zip(values).filter_map(|(name, &value)| {
                let value = match self.object(value) {
                    Some(Object::Cell(shared)) => *shared,
                    _ => value,
                };
                Some(((*name)?, value.bound()?))
            });
            match calls.last_mut() {
                Some(outer) if code.kind == CodeKind::Comprehension => outer.locals.extend(locals),
                _ => calls.push(Call {
                    function: code.name.clone(),
                    site,
                    locals: locals.collect(),
                }),
            }
        }
        calls
    }

    pub fn module_count(&self) -> usize {
        self.modules.len()
    }

    pub fn module_object(&self, module: usize) -> Value {
        self.modules[module].object
    }

    pub fn find_module(&self, name: &str) -> Option<usize> {
        self.modules.iter().position(|module| &*module.name == name)
    }

    /// The name and text of a module that is one of the program's own files.
    pub fn file_of(&self, module: usize) -> Option<(&str, &str)> {
        let module = self.modules.get(module)?;
        Some((module.file.as_deref()?, &module.source))
    }

    pub fn global(&self, module: usize, name: &str) -> Option<Value> {
        self.global_named(module, self.names.find(name)?)
    }

    #[inline]
    pub fn global_named(&self, module: usize, name: Name) -> Option<Value> {
        let (slots, guess) = (&self.modules.get(module)?.slots, self.lookups.guess(name));
        let slot = match slots.get_index(guess.get().into()) {
            Some((&held, &slot)) if held == name => slot,
            _ => {
                let (position, _, &slot) = slots.get_full(&name)?;
                guess.set(position as u8);
                slot
            }
        };
        self.globals[slot as usize].bound()
    }

    /// A module's variables that are set.
    pub fn variables(&self, module: usize) -> impl Iterator<Item = (Name, Value)> {
        let slots = self.modules[module].slots.iter();
        slots.filter_map(|(&name, &slot)| Some((name, self.globals[slot as usize].bound()?)))
    }

    /// The attributes that were set on an instance itself.
    pub fn own_attributes(&self, value: Value) -> &[(Name, Value)] {
        match self.object(value) {
            Some(Object::Instance(instance)) => instance.attributes.all(),
            Some(Object::Function(function)) => function.attributes.all(),
            _ => &[],
        }
    }

    /// An instance's attribute, if reading it takes no code.
    pub fn peek_attribute(&self, value: Value, name: &str) -> Option<Value> {
        let name = self.names.find(name)?;
        let Object::Instance(instance) = self.object(value)? else {
            return None;
        };
        let native = instance
            .native
            .as_ref()
            .and_then(|native| native.data().get(name));
        native.or_else(|| instance.attributes.get(name))
    }

    /// Roughly Python's `dir`.
    pub fn attribute_names(&self, value: Value) -> Vec<Name> {
        let class = match (value, self.object(value)) {
            (_, Some(&Object::Module(module))) => {
                return self.variables(module).map(|(name, _)| name).collect();
            }
            (Value::Ref(class), Some(Object::Class(_))) => class,
            _ => self.class_of(value),
        };
        let mut names: Vec<Name> = self
            .own_attributes(value)
            .iter()
            .map(|(name, _)| *name)
            .collect();
        for &ancestor in &self.class(class).order {
            names.extend(self.class(ancestor).attributes.keys());
        }
        let quick = self.tables.library.names[..self.quick_names].iter();
        let quick = quick.filter(|name| self.peek_attribute(value, name).is_some());
        names.extend(quick.filter_map(|name| self.names.find(name)));
        names
    }

    /// Every object that the program can still reach, the oldest first.
    pub fn live_objects(&self) -> Vec<Value> {
        let mut objects: Vec<Ref> = self.heap.reachable(self.roots()).collect();
        objects.sort();
        objects.into_iter().map(Value::Ref).collect()
    }

    /// Whether a value from another moment of the same run means anything now.
    pub fn holds(&self, value: Value) -> bool {
        value.as_ref().is_none_or(|object| self.heap.holds(object))
    }

    /// The positional parameters of a function or method written in Python, with its `self`.
    pub fn parameter_names(&self, function: Value) -> Option<Vec<&str>> {
        match self.object(function)? {
            Object::Method { function, .. } => self.parameter_names(*function),
            Object::Function(function) => {
                let code = &self.program.codes[function.code as usize];
                let names = code.locals[..code.parameters.positional].iter().flatten();
                Some(names.map(|&name| self.name_text(name)).collect())
            }
            _ => None,
        }
    }
}
