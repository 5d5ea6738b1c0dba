//! The machine's state, and the parts that a host or a library plugs into it.

use std::cell::RefCell;

use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::data::args::Args;
use super::data::code::{CodeSlot, Compiled, Module, Site};
use super::data::event::{Flow, Observed};
use super::data::heap::Heap;
use super::data::lookups::Lookups;
use super::data::name::{Known, Name, Names};
use super::data::native::Native;
use super::data::object::Type;
use super::data::signal::Outcome;
use super::data::stack::{Frame, Stack};
use super::data::step::Step;
use super::data::value::{Ref, Value};

/// The index of the module `builtins`.
pub(super) const BUILTINS: usize = 0;
/// Where a program believes its folder to be.
pub(super) const HOME: &str = "/game";

/// A running program. Cloning it is cheap, and the clone plays on identically.
#[derive(Clone)]
pub struct Machine {
    pub(super) heap: Heap,
    pub(super) stack: Stack,
    pub(super) frames: Vec<Frame>,
    /// The variables of every module.
    pub(super) globals: Vec<Value>,
    pub(super) slots: Rc<Vec<CodeSlot>>,
    pub(super) modules: Rc<Vec<Module>>,
    pub(super) program: Rc<Compiled>,
    /// How many of its constants the last full collection met.
    pub(super) old_constants: usize,
    /// The program's instructions as they are run.
    pub(super) steps: Rc<Vec<Step>>,
    /// How many statements have run.
    pub(super) ran_count: usize,
    pub(super) names: Names,
    pub(super) lookups: Lookups,
    /// A copy of `Library::quick_names`.
    pub(super) quick_names: usize,
    /// The texts among the constants, so that equal ones are one object.
    pub(super) texts: Rc<FxHashMap<Name, Value>>,
    pub(super) tables: Rc<Tables>,
    pub(super) folder: Rc<dyn Folder>,

    pub(super) state: Option<Box<dyn Native>>,
    pub(super) printed: Vec<Printed>,
    pub(super) steps_left: i64,
    /// With this few steps left, the loops that go round are noted, in case one never ends.
    pub(super) last_steps: i64,
    /// For each, the depth of its call and the jump that goes round.
    pub(super) last_loops: Vec<(usize, u32)>,
    pub(super) print_bytes_left: usize,
    /// How deep Rust's own stack is in containers and in `call_now`.
    pub(super) nesting: usize,
    /// The containers whose `repr` is being written.
    pub(super) showing: Vec<Ref>,
    pub(super) observer: Option<Rc<RefCell<dyn Observer>>>,
}

/// What never changes once a machine has started.
pub(super) struct Tables {
    pub library: &'static Library,
    pub modules: Vec<&'static ModuleSpec>,
    /// Each builtin, and the built-in class whose method it is.
    pub builtins: Vec<(&'static Builtin, Option<Type>)>,
    /// Where each module's functions start among the builtins.
    pub first_builtins: Vec<usize>,
    /// Both are in the order of `Type`.
    pub types: Vec<Ref>,
    pub constructors: Vec<Option<Value>>,
    /// The texts of one ASCII character.
    pub letters: Vec<Value>,
    pub special_names: SpecialNames,
    pub known: FxHashMap<&'static str, Known>,
}

/// The names that are needed whenever an object is made.
pub(super) struct SpecialNames {
    pub new: Name,
    pub init: Name,
    pub slots: Name,
    /// A library's class can have this method, to refuse attributes that it does not know.
    pub new_attribute: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    pub text: String,
    pub site: Option<Site>,
}

/// All that a program may read. Paths have `/` between their parts, and never leave the folder.
pub trait Folder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>>;
    /// The sorted names in a folder, if there is one. The program's own is "".
    fn list(&self, path: &str) -> Option<Vec<String>>;
    /// For the call of `input()` with this number, from 0. With none, the program stops there.
    fn reply(&self, _number: usize) -> Option<Reply> {
        None
    }
}

pub enum Reply {
    /// By a person, so it shows among the prints.
    Typed(String),
    Piped(String),
    EndOfFile,
}

pub struct NoFolder;

impl Folder for NoFolder {
    fn read(&self, _: &str) -> Option<Rc<[u8]>> {
        None
    }

    fn list(&self, _: &str) -> Option<Vec<String>> {
        None
    }
}

pub trait Observer {
    /// `Machine::site` says where the event is.
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow;
}

/// More modules for a machine.
pub struct Library {
    /// The names that its Rust uses, each once. `Name::index` is a place in this list.
    pub names: &'static [&'static str],
    /// This many, from the first, are attributes that its `Native`s answer to.
    pub quick_names: usize,
    pub modules: &'static [ModuleSpec],
    /// What the real library has, as lines of `owner: name name …`. An owner is `modules`, a
    /// module's name, or `module.Class`. Using one that is lacking here is unsupported, not an error.
    /// The owner `replaceable` lists the modules that give way to a program's file of that name.
    pub known: &'static str,
}

impl Library {
    pub const NONE: Self = Self {
        names: &[],
        quick_names: 0,
        modules: &[],
        known: "",
    };

    /// The lines of `known`, with Python's own.
    pub(super) fn known_lines(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let lines = include_str!("known.txt").lines().chain(self.known.lines());
        lines.filter_map(|line| line.split_once(':'))
    }

    /// Whether it or Python has anything by this name.
    pub fn has_word(&self, word: &str) -> bool {
        self.names.contains(&word)
            || Known(self.known_lines().map(|(_, names)| names).collect()).contains(word)
    }
}

/// On import, the functions become the module's variables, and then the source runs unseen.
pub struct ModuleSpec {
    /// With dots for a module in a package, which must be there too.
    pub name: &'static str,
    pub functions: &'static [Builtin],
    pub source: &'static str,
}

impl ModuleSpec {
    pub const fn rust(name: &'static str, functions: &'static [Builtin]) -> Self {
        Self {
            name,
            functions,
            source: "",
        }
    }

    pub const fn python(name: &'static str, source: &'static str) -> Self {
        Self {
            name,
            functions: &[],
            source,
        }
    }
}

pub(super) type BuiltinFn = fn(&mut Machine, &Args) -> Outcome;

/// A function written in Rust. The machine checks the number of positional arguments.
pub struct Builtin {
    pub(super) name: &'static str,
    pub(super) arity: RangeInclusive<usize>,
    pub(super) run: BuiltinFn,
    pub(super) is_method: bool,
    pub(super) takes_keywords: bool,
    pub(super) drains: Option<usize>,
}

impl Builtin {
    /// The end of an arity that has none.
    pub const ANY: usize = usize::MAX;

    pub const fn function(
        name: &'static str,
        arity: RangeInclusive<usize>,
        run: BuiltinFn,
    ) -> Self {
        Self {
            name,
            arity,
            run,
            is_method: false,
            takes_keywords: false,
            drains: None,
        }
    }

    /// In a class, it gets the instance as its first argument, which `arity` does not count.
    pub const fn method(name: &'static str, arity: RangeInclusive<usize>, run: BuiltinFn) -> Self {
        Self {
            is_method: true,
            ..Self::function(name, arity, run)
        }
    }

    /// It takes named arguments, which it reads with `Machine::bind` or `Machine::named`.
    pub const fn with_keywords(self) -> Self {
        Self {
            takes_keywords: true,
            ..self
        }
    }

    /// It reads all of this argument. A generator there is run into a list first, in the open.
    pub const fn draining(self, argument: usize) -> Self {
        Self {
            drains: Some(argument),
            ..self
        }
    }
}
