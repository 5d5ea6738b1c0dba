//! Making classes and their instances.

use crate::data::args::Args;
use crate::data::name::Name;
use crate::data::object::{ClassObject, Object, Type};
use crate::data::signal::{Outcome, call_instead, type_error, unsupported};
use crate::data::stack::Then;
use crate::data::value::{Ref, Value};
use crate::machine::{BUILTINS, Machine, SpecialNames};

const BYTES_PER_CLASS: usize = 1000;
const MOST_ANCESTORS: usize = 50;
/// Python would call these by itself, and platlab would not.
const UNSUPPORTED_METHODS: [&str; 6] = [
    "__get__",
    "__set__",
    "__delete__",
    "__set_name__",
    "__getattribute__",
    "__del__",
];

impl Machine {
    pub(super) fn start_class(&mut self, name: Name) -> Outcome<()> {
        let [body, bases] = self.stack.pop_array();
        let Some(Object::Function(function)) = self.object(body) else {
            return type_error("a class needs a body");
        };
        let code = self.program.codes[function.code as usize].clone();
        let name = self.name_text(name).to_owned();
        let class = self.empty_class(name, code.qualified_name.clone(), bases, code.module)?;
        self.enter(body, &Args::of(&[class]), Then::Keep, class)
    }

    /// `type(name, bases, attributes)`.
    pub(crate) fn make_class(&mut self, name: Value, bases: Value, attributes: Value) -> Outcome {
        let (Some(entries), Some(name), Some(_)) = (
            self.mapping_entries(attributes)?,
            self.text(name),
            self.sequence(bases),
        ) else {
            return type_error("type() needs a name, a tuple of bases and a dict");
        };
        let module = self.site().map_or(BUILTINS, |site| site.module);
        let class = self.empty_class(name.to_owned(), name.to_owned(), bases, module)?;
        for (name, value) in entries {
            let name = self.name_from(name)?;
            self.set_attribute(class, name, value)?;
        }
        self.stack.push(class);
        self.finish_class()?;
        Ok(self.stack.pop())
    }

    fn empty_class(
        &mut self,
        name: String,
        qualified_name: String,
        bases: Value,
        module: usize,
    ) -> Outcome {
        let bases = self
            .items(bases)?
            .into_iter()
            .map(|base| self.as_base(base));
        let mut bases: Vec<Ref> = bases.collect::<Outcome<_>>()?;
        if bases.is_empty() {
            bases.push(self.class_for(Type::Object));
        }
        self.reserve(name.len() + BYTES_PER_CLASS)?;
        let order = self.ancestors(&bases)?;
        let foundation = order.iter().find_map(|&class| self.class(class).built_in);
        let class = ClassObject {
            name,
            qualified_name,
            module,
            order,
            foundation: foundation.unwrap_or(Type::Object),
            bases,
            attributes: Default::default(),
            built_in: None,
            hidden: self.modules[module].file.is_none(),
            intercepts: false,
        };
        Ok(self.add_class(class).into())
    }

    /// Its `order` lacks only itself.
    pub(crate) fn add_class(&mut self, class: ClassObject) -> Ref {
        let added = self.heap.add(Object::Class(Box::new(class)));
        if let Object::Class(class) = &mut self.heap[added] {
            class.order.insert(0, added);
        }
        added
    }

    fn as_base(&self, base: Value) -> Outcome<Ref> {
        match (base, self.object(base)) {
            (Value::Ref(base), Some(Object::Class(class))) => match class.built_in {
                None | Some(Type::Object | Type::Int | Type::Float | Type::Str) => Ok(base),
                Some(Type::List | Type::Tuple | Type::Dict | Type::Set | Type::Frozenset) => {
                    Ok(base)
                }
                Some(_) => unsupported(format!("a class that extends {}", class.name)),
            },
            _ => unsupported(format!("a class that extends a {}", self.type_name(base))),
        }
    }

    /// Python's order of ancestors: each comes before its own bases, and otherwise as listed.
    fn ancestors(&self, bases: &[Ref]) -> Outcome<Vec<Ref>> {
        let mut lines: Vec<&[Ref]> = bases
            .iter()
            .map(|&base| &self.class(base).order[..])
            .collect();
        lines.push(bases);
        let mut order = Vec::new();
        while !lines.is_empty() {
            let is_free = |head: &Ref| lines.iter().all(|line| !line[1..].contains(head));
            let Some(next) = lines.iter().map(|line| line[0]).find(is_free) else {
                let names: Vec<&str> = bases.iter().map(|&base| &*self.class(base).name).collect();
                let names = names.join(", ");
                return type_error(format!(
                    "Cannot create a consistent method resolution\norder (MRO) for bases {names}"
                ));
            };
            order.push(next);
            if order.len() > MOST_ANCESTORS {
                return unsupported(format!("a class with over {MOST_ANCESTORS} ancestors"));
            }
            lines
                .iter_mut()
                .filter(|line| line[0] == next)
                .for_each(|line| *line = &line[1..]);
            lines.retain(|line| !line.is_empty());
        }
        if order
            .iter()
            .filter(|&&class| self.class(class).built_in.is_some())
            .count()
            > 2
        {
            return type_error("multiple bases have instance lay-out conflict");
        }
        Ok(order)
    }

    pub(super) fn finish_class(&mut self) -> Outcome<()> {
        let Value::Ref(class) = self.stack.peek(0) else {
            return Ok(());
        };
        let defines = |machine: &Self, name: &str| {
            machine
                .names
                .find(name)
                .is_some_and(|name| machine.class(class).attributes.contains_key(&name))
        };
        if let Some(method) = UNSUPPORTED_METHODS
            .iter()
            .find(|method| defines(self, method))
        {
            return unsupported(format!("a class with {method}"));
        }
        let is_unhashable = defines(self, "__eq__") && !defines(self, "__hash__");
        let [hash, set_attribute, hook] =
            ["__hash__", "__setattr__", "__init_subclass__"].map(|name| self.name(name));
        let quick_names = self.quick_names;
        let intercepts = self
            .class(class)
            .order
            .iter()
            .map(|&class| self.class(class))
            .any(|class| {
                let is_caught = |name: &Name| {
                    *name == set_attribute || !class.hidden && name.index() < quick_names
                };
                class.built_in.is_none() && class.attributes.keys().any(is_caught)
            });
        if let Object::Class(class) = &mut self.heap[class] {
            class.intercepts = intercepts;
        }
        if is_unhashable {
            self.change_class(class, hash, Some(Value::None));
        }
        if let Some((_, hook)) = self.look_in(&self.class(class).order[1..], hook) {
            let hook = match self.object(hook) {
                Some(&Object::ClassMethod(function)) => function,
                _ => hook,
            };
            self.call_now(hook, Args::of(&[class.into()]))?;
        }
        Ok(())
    }

    /// Pushes the instance, or the `__init__` that will leave it.
    pub(super) fn instantiate(&mut self, class: Ref, args: &mut Args) -> Outcome<()> {
        let SpecialNames { new, init, .. } = self.tables.special_names;
        if self.defined_as(class, new).is_some() {
            let args = std::mem::take(args).with_first(class.into());
            return call_instead(self.built_in("_construct"), args).map(drop);
        }
        let instance = self.bare_instance(class, args)?;
        let does_nothing = |init: &Value| matches!(*init, Value::Builtin(index) if self.tables.builtins[index as usize].1 == Some(Type::Object));
        match self
            .inherited(class, init)
            .filter(|init| !does_nothing(init))
        {
            Some(init) => {
                args.prepend(instance);
                if self.is_plain_function(init) {
                    return self.enter(init, args, Then::KeepInstance, instance);
                }
                let outcome = match init {
                    Value::Builtin(index) => self.call_builtin(index, args),
                    _ => call_instead(init, std::mem::take(args)),
                };
                self.settle(outcome)?;
            }
            None if self.plain(instance) != instance
                || args.is_empty() && args.named.is_empty() => {}
            None => return type_error(format!("{}() takes no arguments", self.class(class).name)),
        }
        self.stack.push(instance);
        Ok(())
    }

    pub(super) fn is_plain_function(&self, value: Value) -> bool {
        matches!(self.object(value), Some(Object::Function(function)) if !self.program.codes[function.code as usize].is_generator)
    }

    /// The function that calling a built-in class comes to.
    pub(super) fn constructor(&self, kind: Type) -> Outcome {
        self.tables.constructors[kind as usize].map_or_else(
            || unsupported(format!("making a {} this way", <&str>::from(kind))),
            Ok,
        )
    }

    /// What `object.__new__` gives. A value that cannot change is made here, from the arguments.
    pub(crate) fn bare_instance(&mut self, class: Ref, args: &Args) -> Outcome {
        let inner = match self.class(class).foundation {
            Type::Object => return self.new_instance(class.into(), None),
            kind @ (Type::List | Type::Dict | Type::Set) => {
                self.call_now(self.constructor(kind)?, Args::default())?
            }
            kind => self.call_now(self.constructor(kind)?, args.clone())?,
        };
        if self.class(class).built_in.is_some() {
            return Ok(inner);
        }
        let instance = self.new_instance(class.into(), None)?;
        if let Some(Object::Instance(instance)) = self.object_mut(instance) {
            instance.inner = inner;
        }
        Ok(instance)
    }
}
