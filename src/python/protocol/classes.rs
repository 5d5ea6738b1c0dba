//! A value's class, and the special methods that the class defines.

use crate::data::args::Args;
use crate::data::lookups::{Among, Question};
use crate::data::name::Name;
use crate::data::object::{ClassObject, DictPart, Iter, Object, Type};
use crate::data::signal::{Outcome, unsupported};
use crate::data::value::{Ref, Value};
use crate::machine::Machine;

impl Machine {
    #[inline]
    pub fn class_for(&self, kind: Type) -> Ref {
        self.tables.types[kind as usize]
    }

    #[inline]
    pub(crate) fn class(&self, class: Ref) -> &ClassObject {
        match &self.heap[class] {
            Object::Class(class) => class,
            _ => self.class(self.class_for(Type::Object)),
        }
    }

    pub fn class_of(&self, value: Value) -> Ref {
        self.class_for(match value {
            Value::Unbound | Value::None => Type::None,
            Value::NotImplemented => Type::NotImplemented,
            Value::Ellipsis => Type::Ellipsis,
            Value::False | Value::True => Type::Bool,
            Value::Int(_) => Type::Int,
            Value::Float(_) => Type::Float,
            Value::Builtin(_) => Type::BuiltinFunctionOrMethod,
            Value::Ref(object) => match &self.heap[object] {
                Object::Instance(instance) => return instance.class,
                Object::Freed | Object::Cell(_) | Object::Weak(_) => Type::Object,
                Object::Text(_) => Type::Str,
                Object::BigInt(_) => Type::Int,
                Object::List(_) => Type::List,
                Object::Tuple(_) => Type::Tuple,
                Object::Dict(_) => Type::Dict,
                Object::Set(set) if set.frozen => Type::Frozenset,
                Object::Set(_) => Type::Set,
                Object::Range(_) => Type::Range,
                Object::Slice(_) => Type::Slice,
                Object::View(DictPart::Keys, _) => Type::DictKeys,
                Object::View(DictPart::Values, _) => Type::DictValues,
                Object::View(DictPart::Items, _) => Type::DictItems,
                Object::Iterator(Iter::Enumerate { .. }) => Type::Enumerate,
                Object::Iterator(Iter::Zip(_)) => Type::Zip,
                Object::Iterator(Iter::Backward { .. }) => Type::Reversed,
                Object::Iterator(_) => Type::Iterator,
                Object::Generator(_) => Type::Generator,
                Object::Function(_) => Type::Function,
                Object::Method {
                    function: Value::Builtin(index),
                    ..
                } if self.tables.builtins[*index as usize].1.is_some() => {
                    Type::BuiltinFunctionOrMethod
                }
                Object::Method { .. } => Type::Method,
                Object::Class(_) => Type::Class,
                Object::Module(_) => Type::Module,
                Object::Property { .. } => Type::Property,
                Object::StaticMethod(_) => Type::Staticmethod,
                Object::ClassMethod(_) => Type::Classmethod,
                Object::Super { .. } => Type::Super,
            },
        })
    }

    pub fn type_name(&self, value: Value) -> &str {
        // `map` and its like are generators here, and classes in CPython.
        if let Some(Object::Generator(generator)) = self.object(value)
            && let code = &self.program.codes[generator.code as usize]
            && code.hidden
        {
            return &code.name;
        }
        &self.class(self.class_of(value)).name
    }

    pub fn is_subclass(&self, class: Value, ancestor: Ref) -> bool {
        matches!(self.object(class), Some(Object::Class(class)) if class.order.contains(&ancestor))
    }

    pub fn is_instance(&self, value: Value, class: Ref) -> bool {
        self.class(self.class_of(value)).order.contains(&class)
    }

    /// The first of these classes that has the attribute, and its value there.
    pub(crate) fn look_in(&self, classes: &[Ref], name: Name) -> Option<(Ref, Value)> {
        classes
            .iter()
            .find_map(|&class| Some((class, *self.class(class).attributes.get(&name)?)))
    }

    #[inline(always)]
    fn ask(&self, question: Question) -> Option<Value> {
        self.lookups
            .in_class(question, || self.search_ancestors(question))
    }

    #[inline(never)]
    fn search_ancestors(&self, question: Question) -> Option<Value> {
        let order = self.class(question.class).order.iter();
        if question.among == Among::Real {
            return self
                .class_lacks(question.class, self.name_text(question.name))
                .then_some(Value::True);
        }
        order
            .map(|&class| self.class(class))
            .filter(|class| question.among == Among::AllClasses || class.built_in.is_none())
            .find_map(|class| class.attributes.get(&question.name).copied())
    }

    /// An attribute of the class or of its nearest ancestor that has one.
    #[inline(always)]
    pub(crate) fn inherited(&self, class: Ref, name: Name) -> Option<Value> {
        self.ask(Question {
            class,
            name,
            among: Among::AllClasses,
        })
    }

    /// The same, from the classes that are written in Python.
    pub(crate) fn defined_as(&self, class: Ref, name: Name) -> Option<Value> {
        self.ask(Question {
            class,
            name,
            among: Among::Written,
        })
    }

    pub(crate) fn defined(&self, class: Ref, name: &str) -> Option<Value> {
        self.defined_as(class, self.names.find(name)?)
    }

    /// Whether an instance has an attribute of its own by this name, or its class defines one.
    pub fn has_own_or_defined(&self, instance: Value, name: Name) -> bool {
        matches!(self.object(instance), Some(Object::Instance(it))
            if it.attributes.get(name).or_else(|| self.defined_as(it.class, name)).is_some())
    }

    /// The only way to set or remove a class's attribute. Gives what it was.
    pub(crate) fn change_class(
        &mut self,
        class: Ref,
        name: Name,
        value: Option<Value>,
    ) -> Option<Value> {
        self.lookups.forget(name);
        match (&mut self.heap[class], value) {
            (Object::Class(class), Some(value)) => class.attributes.insert(name, value),
            (Object::Class(class), None) => class.attributes.shift_remove(&name),
            _ => None,
        }
    }

    /// Only these can have special methods.
    #[inline(always)]
    pub(crate) fn may_be_special(&self, value: Value) -> bool {
        matches!(
            self.object(value),
            Some(Object::Instance(_) | Object::Class(_))
        )
    }

    /// There are no metaclasses. In their place, `len(Colour)` looks for `Colour.__class_len__`.
    fn find_special(&self, value: Value, name: &'static str) -> Option<Value> {
        match (value, self.object(value)?) {
            (_, Object::Instance(instance)) => {
                self.defined_as(instance.class, self.lookups.name(&self.names, name)?)
            }
            (Value::Ref(class), Object::Class(_)) => {
                self.defined(class, &format!("__class_{}", &name[2..]))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn has_special(&self, value: Value, name: &'static str) -> bool {
        self.may_be_special(value) && self.find_special(value, name).is_some()
    }

    /// The call that a special method such as `__len__` needs, if the value's class defines it.
    pub fn special(&self, value: Value, name: &'static str, args: Args) -> Option<(Value, Args)> {
        let method = self.find_special(value, name)?;
        Some(match self.object(method) {
            Some(&Object::StaticMethod(function)) => (function, args),
            Some(&Object::ClassMethod(function)) => {
                (function, args.with_first(self.class_itself(value).into()))
            }
            _ if self.binds(method) => (method, args.with_first(value)),
            _ => (method, args),
        })
    }

    #[inline]
    pub fn call_special(
        &mut self,
        value: Value,
        name: &'static str,
        args: &[Value],
    ) -> Outcome<Option<Value>> {
        if self.has_special(value, name) {
            self.run_special(value, name, args)
        } else {
            Ok(None)
        }
    }

    fn run_special(
        &mut self,
        value: Value,
        name: &'static str,
        args: &[Value],
    ) -> Outcome<Option<Value>> {
        self.special(value, name, Args::of(args))
            .map(|(callee, args)| self.call_now(callee, args))
            .transpose()
    }

    /// A class, or else the value's class.
    pub(crate) fn class_itself(&self, value: Value) -> Ref {
        match (value, self.object(value)) {
            (Value::Ref(class), Some(Object::Class(_))) => class,
            _ => self.class_of(value),
        }
    }

    /// Whether, found in a class, it takes the instance as its first argument.
    #[inline(always)]
    pub(crate) fn binds(&self, value: Value) -> bool {
        match value {
            Value::Builtin(index) => self.tables.builtins[index as usize].0.is_method,
            _ => matches!(self.object(value), Some(Object::Function(_))),
        }
    }

    /// A library's class can set `__module__` to the real one's.
    pub(crate) fn module_of_class(&self, class: Ref) -> &str {
        let class = self.class(class);
        let stated = self
            .names
            .find("__module__")
            .and_then(|name| class.attributes.get(&name));
        stated
            .and_then(|&stated| self.text(stated))
            .unwrap_or(&self.modules[class.module].name)
    }

    /// An operator that failed may be one that only the real library's class has.
    pub(crate) fn refuse_if_lacking(&self, value: Value, method: &str) -> Outcome<()> {
        let mut classes = self.class(self.class_of(value)).order.iter();
        if self.defined(self.class_of(value), method).is_none()
            && classes.any(|&class| {
                self.class(class).built_in.is_none() && self.really_has(class, method)
            })
        {
            return unsupported(format!("{}.{method}", self.type_name(value)));
        }
        Ok(())
    }

    fn really_has(&self, class: Ref, name: &str) -> bool {
        let about = self.class(class);
        about.hidden
            && self.knows(
                &format!("{}.{}", self.module_of_class(class), about.name),
                name,
            )
    }

    /// For an attribute that has not been found: whether there is no more to it than an AttributeError.
    pub(crate) fn is_plainly_missing(&self, owner: Value, name: Name) -> bool {
        matches!(self.object(owner), Some(Object::Instance(instance))
            if self.ask(Question { class: instance.class, name, among: Among::Real }).is_none())
            && !self.name_text(name).starts_with("__")
            && !self.has_special(owner, "__getattr__")
    }

    /// Whether the real library's class, or one of its bases, has an attribute that ours lacks.
    pub(crate) fn class_lacks(&self, class: Ref, name: &str) -> bool {
        self.class(class)
            .order
            .iter()
            .any(|&class| self.really_has(class, name))
    }
}
