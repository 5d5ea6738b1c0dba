//! Modules: their variables, and finding and loading them.

use std::rc::Rc;

use crate::data::args::Args;
use crate::data::code::{CodeSlot, Module, Op};
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{Outcome, Signal, raise, unsupported};
use crate::data::stack::Then;
use crate::data::value::Value;
use crate::machine::{BUILTINS, HOME, Machine};
use base::text;

const PACKAGE_FILE: &str = "/__init__.py";
const MOST_MODULES: usize = 500;

enum Source {
    /// By its place among the machine's own modules.
    Hidden(usize),
    File(String, Rc<[u8]>),
    Folder(String),
}

impl Machine {
    pub(crate) fn add_module(&mut self, name: &str, file: Option<&str>, source: &str) -> usize {
        let index = self.modules.len();
        let module = Module {
            name: name.into(),
            file: file.map(Rc::from),
            source: text::plain_newlines(source.trim_start_matches('\u{feff}')).into(),
            object: self.add(Object::Module(index)),
            starred: false,
            slots: Default::default(),
        };
        Rc::make_mut(&mut self.modules).push(module);
        let path = file.map(|file| format!("{HOME}/{file}"));
        for (variable, text) in [("__name__", Some(name)), ("__file__", path.as_deref())] {
            if let Some(text) = text {
                let text = self.new_text(text);
                self.set_global(index, variable, text);
            }
        }
        index
    }

    /// A variable's place among the globals.
    pub(crate) fn slot(&mut self, module: usize, name: Name) -> u32 {
        if let Some(&slot) = self.modules[module].slots.get(&name) {
            return slot;
        }
        let fallback = (module != BUILTINS).then(|| self.slot(BUILTINS, name));
        let slot = self.globals.len() as u32;
        self.globals.push(Value::Unbound);
        Rc::make_mut(&mut self.slots).push(CodeSlot {
            module: module as u32,
            name,
            fallback: fallback.unwrap_or(slot),
        });
        Rc::make_mut(&mut self.modules)[module]
            .slots
            .insert(name, slot);
        slot
    }

    pub fn set_global(&mut self, module: usize, name: &str, value: Value) {
        let name = self.name(name);
        self.set_global_named(module, name, value);
    }

    pub fn set_global_named(&mut self, module: usize, name: Name, value: Value) {
        let slot = self.slot(module, name);
        self.globals[slot as usize] = value;
    }

    /// Whether the real Python, or the real library, has this name.
    pub(crate) fn knows(&self, owner: &str, name: &str) -> bool {
        self.tables
            .known
            .get(owner)
            .is_some_and(|names| names.contains(name))
    }

    /// What `from ..tail import` means in this module. None if it leaves the top package.
    pub(crate) fn absolute_module(
        &self,
        module: usize,
        dots: usize,
        tail: Option<&str>,
    ) -> Option<String> {
        let module = &self.modules[module];
        let mut parts: Vec<&str> = module.name.split('.').collect();
        let is_package = module
            .file
            .as_deref()
            .is_some_and(|file| file.ends_with(PACKAGE_FILE));
        let kept = match dots {
            0 => 0,
            _ => (parts.len() + usize::from(is_package))
                .checked_sub(dots)
                .filter(|&kept| kept > 0)?,
        };
        parts.truncate(kept);
        parts.extend(tail);
        Some(parts.join("."))
    }

    fn find_source(&self, name: &str) -> Option<Source> {
        if let Some(index) = self
            .tables
            .modules
            .iter()
            .position(|module| module.name == name)
            && !(self.knows("replaceable", name)
                && self.folder.read(&format!("{name}.py")).is_some())
        {
            return Some(Source::Hidden(index));
        }
        let path = name.replace('.', "/");
        let read = |file: String| {
            self.folder
                .read(&file)
                .map(|bytes| Source::File(file, bytes))
        };
        let is_folder = || !self.knows("modules", name) && self.folder.list(&path).is_some();
        read(format!("{path}{PACKAGE_FILE}"))
            .or_else(|| read(format!("{path}.py")))
            .or_else(|| is_folder().then(|| Source::Folder(format!("{path}{PACKAGE_FILE}"))))
    }

    /// Pushes the module, or the call that will leave it. Its parent is loaded already.
    pub(super) fn import(&mut self, name: &str) -> Outcome<()> {
        if let Some(module) = self.find_module(name) {
            self.stack.push(self.modules[module].object);
            return Ok(());
        }
        if self.modules.len() >= MOST_MODULES {
            return unsupported(format!("more than {MOST_MODULES} imports"));
        }
        let parent = name.rsplit_once('.');
        let module = match self.find_source(name) {
            Some(Source::Hidden(index)) => self.add_hidden_module(index),
            Some(Source::Folder(file)) => self.add_module(name, Some(&file), ""),
            Some(Source::File(file, bytes)) => match text::text_of(&bytes) {
                Ok(source) => self.add_module(name, Some(&file), source),
                Err(message) => {
                    return Err(Box::new(Signal::Syntax {
                        file,
                        line: 1,
                        class: "",
                        message,
                    }));
                }
            },
            None if self.knows("modules", name)
                || parent.is_some_and(|(parent, last)| self.knows(parent, last)) =>
            {
                return unsupported(format!("the module {name}"));
            }
            None => {
                self.spend(1000)?;
                return raise("ModuleNotFoundError", format!("No module named '{name}'"));
            }
        };
        let object = self.modules[module].object;
        if let Some((parent, last)) = parent
            && let Some(parent) = self.find_module(parent)
        {
            self.set_global(parent, last, object);
        }
        let body = self.compile_module(module, None)?;
        self.enter(body, &Args::default(), Then::Keep, object)
    }

    pub(crate) fn add_hidden_module(&mut self, index: usize) -> usize {
        let spec = self.tables.modules[index];
        let module = self.add_module(spec.name, None, spec.source);
        for (offset, function) in spec.functions.iter().enumerate() {
            self.set_global(
                module,
                function.name,
                Value::Builtin((self.tables.first_builtins[index] + offset) as u64),
            );
        }
        module
    }

    pub(crate) fn import_whole(&mut self, name: &str) -> Outcome<usize> {
        let parents = name.match_indices('.').map(|(dot, _)| &name[..dot]);
        for part in parents.chain([name]) {
            self.complete(|machine| machine.import(part))?;
        }
        self.find_module(name)
            .map_or_else(|| unsupported(format!("the module {name}")), Ok)
    }

    /// Editors add imports that nothing uses. One that platlab lacks is no reason to stop.
    pub(super) fn excuse_if_unused(&mut self, outcome: Outcome<()>) -> Outcome<()> {
        let Some(Signal::Unsupported(what)) = outcome.as_ref().err().map(Box::as_ref) else {
            return outcome;
        };
        let next = self.frame().pc as usize;
        let Some(&Op::StoreGlobal(slot)) = self.program.ops.get(next) else {
            return outcome;
        };
        let name = self.slots[slot as usize].name;
        let reads_it = |(op, pc): (&Op, u32)| {
            matches!(*op, Op::Global(slot) if self.slots[slot as usize].name == name)
                && self.site_of(pc).is_some()
        };
        if self.program.ops.iter().zip(0..).any(reads_it) {
            return outcome;
        }
        self.spend(self.program.ops.len())?;
        let what = self.new_text(what.as_str());
        let stand_in = self.call_now(self.built_in("_Lacking"), Args::of(&[what]))?;
        self.stack.push(stand_in);
        Ok(())
    }

    fn pop_module(&mut self) -> usize {
        let module = self.stack.pop();
        match self.object(module) {
            Some(&Object::Module(index)) => index,
            _ => BUILTINS,
        }
    }

    pub(super) fn import_from(&mut self, name: Name) -> Outcome<()> {
        let module = self.pop_module();
        if let Some(value) = self.global_named(module, name) {
            self.stack.push(value);
            return Ok(());
        }
        let (owner, name) = (
            self.modules[module].name.clone(),
            self.name_text(name).to_owned(),
        );
        let path = format!("{owner}.{name}");
        if self.find_source(&path).is_some() {
            return self.import(&path);
        }
        if self.module_lacks(module, &name) || self.knows("modules", &path) {
            return unsupported(path);
        }
        let file = self.modules[module]
            .file
            .as_deref()
            .unwrap_or("unknown location");
        raise(
            "ImportError",
            format!("cannot import name '{name}' from '{owner}' ({file})"),
        )
    }

    /// Whether a name that one of platlab's modules does not have may be in the real one.
    pub(crate) fn module_lacks(&self, module: usize, name: &str) -> bool {
        let module = &self.modules[module];
        let is_listed = self.tables.known.contains_key(&*module.name);
        module.file.is_none() && (!is_listed || self.knows(&module.name, name))
            || self.knows("builtins.module", name)
    }

    pub(super) fn import_all(&mut self) -> Outcome<()> {
        let from = self.pop_module();
        let code = self.frame().code;
        let into = self.program.codes[code as usize].module;
        let names: Vec<Name> = match self.global(from, "__all__") {
            Some(listed) => self
                .items(listed)?
                .into_iter()
                .map(|name| self.name_from(name))
                .collect::<Outcome<_>>()?,
            None => self
                .variables(from)
                .map(|(name, _)| name)
                .filter(|&name| !self.name_text(name).starts_with('_'))
                .collect(),
        };
        for name in names {
            let value = self.get_attribute(self.modules[from].object, name)?;
            self.set_global_named(into, name, value);
        }
        let is_seen = self.modules[into].file.is_some() && self.modules[from].file.is_none();
        Rc::make_mut(&mut self.modules)[from].starred |= is_seen;
        Ok(())
    }
}
