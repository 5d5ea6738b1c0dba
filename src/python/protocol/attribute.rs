//! Reading attributes.

use crate::data::args::Args;
use crate::data::name::Name;
use crate::data::object::{Instance, Object, Type};
use crate::data::signal::{Outcome, Signal, call_instead, raise, unsupported};
use crate::data::value::{Ref, Value};
use crate::machine::Machine;

const STEPS_PER_MISS: usize = 100;

pub(crate) enum FoundAttribute {
    Value(Value),
    /// A function, and the receiver that it is to be bound to.
    Method(Value, Value),
    /// What a property's getter gives for this owner.
    Getter(Value, Value),
}

impl Machine {
    pub fn attribute(&mut self, owner: Value, name: &str) -> Outcome {
        let name = self.name(name);
        self.get_attribute(owner, name)
    }

    #[inline]
    pub fn get_attribute(&mut self, owner: Value, name: Name) -> Outcome {
        self.evident_attribute(owner, name)
            .map_or_else(|| self.work_out_attribute(owner, name), Ok)
    }

    fn work_out_attribute(&mut self, owner: Value, name: Name) -> Outcome {
        let outcome = self.start_attribute(owner, name);
        self.settle(outcome)
    }

    /// None where Python would raise AttributeError.
    pub fn optional_attribute(&mut self, owner: Value, name: Name) -> Outcome<Option<Value>> {
        if self.find_attribute(owner, name).is_none() && self.is_plainly_missing(owner, name) {
            return self.spend(STEPS_PER_MISS / 10).map(|()| None);
        }
        match self.get_attribute(owner, name) {
            Err(signal) if self.is_error(&signal, "AttributeError") => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    pub(crate) fn start_attribute(&mut self, owner: Value, name: Name) -> Outcome {
        match self.find_attribute(owner, name) {
            Some(found) => self.take_found(found, name),
            None => self.missing_attribute(owner, name, true),
        }
    }

    /// `object.__getattribute__`, which does not try `__getattr__`.
    pub(crate) fn start_plain_attribute(&mut self, owner: Value, name: Name) -> Outcome {
        match self.find_attribute(owner, name) {
            Some(found) => self.take_found(found, name),
            None => self.missing_attribute(owner, name, false),
        }
    }

    fn take_found(&mut self, found: FoundAttribute, name: Name) -> Outcome {
        match found {
            FoundAttribute::Value(value) => Ok(value),
            FoundAttribute::Method(function, receiver) => {
                Ok(self.add(Object::Method { function, receiver }))
            }
            FoundAttribute::Getter(getter, owner) => {
                self.use_property(owner, name, getter, "getter", &[owner])
            }
        }
    }

    /// What `owner.name(…)` calls and its receiver, or unbound, unless finding out runs code.
    #[inline(always)]
    pub(crate) fn evident_method(&self, owner: Value, name: Name) -> Option<[Value; 2]> {
        if let Some(Object::Instance(instance)) = self.object(owner)
            && name.index() >= self.quick_names
            && instance.attributes.surely_lacks(name)
            && let Some(function) = self.inherited(instance.class, name)
            && self.binds(function)
        {
            return Some([function, owner]);
        }
        self.search_for_evident_method(owner, name)
    }

    #[inline(never)]
    fn search_for_evident_method(&self, owner: Value, name: Name) -> Option<[Value; 2]> {
        match self.find_attribute(owner, name)? {
            FoundAttribute::Method(function, receiver) => Some([function, receiver]),
            FoundAttribute::Value(value) => Some([value, Value::Unbound]),
            FoundAttribute::Getter(..) => None,
        }
    }

    /// `owner.name`, unless that runs code or binds a method.
    #[inline(always)]
    pub(crate) fn evident_attribute(&self, owner: Value, name: Name) -> Option<Value> {
        if let Some(Object::Instance(instance)) = self.object(owner) {
            let found = match &instance.native {
                Some(native) if let Some(value) = native.remembered(name) => return Some(value),
                Some(_) if name.index() < self.quick_names => None,
                _ => instance.attributes.at_guess(name, self.lookups.guess(name)),
            };
            if found.is_some() {
                return found;
            }
        }
        std::hint::cold_path();
        self.search_for_evident_attribute(owner, name).bound()
    }

    /// Unbound for none, which comes back in registers.
    #[inline(never)]
    fn search_for_evident_attribute(&self, owner: Value, name: Name) -> Value {
        match owner
            .bound()
            .and_then(|owner| self.find_attribute(owner, name))
        {
            Some(FoundAttribute::Value(value)) => value,
            _ => Value::Unbound,
        }
    }

    /// One that an instance holds itself, or that its native part does.
    #[inline(always)]
    fn own_attribute(&self, instance: &Instance, name: Name) -> Option<Value> {
        if name.index() < self.quick_names
            && let Some(native) = &instance.native
            && !(instance.intercepts && self.overrides(instance.class, name))
            && let Some(value) = native.ask(name)
        {
            return Some(value);
        }
        let position = instance
            .attributes
            .position(name, self.lookups.guess(name))?;
        Some(instance.attributes.all()[position].1)
    }

    #[inline(always)]
    pub(crate) fn find_attribute(&self, owner: Value, name: Name) -> Option<FoundAttribute> {
        match self.object(owner) {
            Some(Object::Instance(instance)) => match self.own_attribute(instance, name) {
                Some(value) => Some(FoundAttribute::Value(value)),
                None => match self.inherited(instance.class, name) {
                    Some(found) => Some(self.described(found, owner)),
                    None => instance
                        .native
                        .as_ref()?
                        .data()
                        .get(name)
                        .map(FoundAttribute::Value),
                },
            },
            Some(&Object::Module(module)) => {
                self.global_named(module, name).map(FoundAttribute::Value)
            }
            _ => self.find_on_other(owner, name),
        }
    }

    fn find_on_other(&self, owner: Value, name: Name) -> Option<FoundAttribute> {
        match (owner, self.object(owner)) {
            (Value::Ref(class), Some(Object::Class(_))) => {
                Some(self.described_on_class(self.inherited(class, name)?, owner))
            }
            (_, Some(&Object::Super { after, receiver })) => {
                self.find_in_super(after, receiver, name)
            }
            (_, Some(Object::Function(function)))
                if let Some(value) = function.attributes.get(name) =>
            {
                Some(FoundAttribute::Value(value))
            }
            _ => Some(self.described(self.inherited(self.class_of(owner), name)?, owner)),
        }
    }

    fn find_in_super(&self, after: Ref, receiver: Value, name: Name) -> Option<FoundAttribute> {
        let class = self.class_itself(receiver);
        let order = &self.class(class).order;
        let later = &order[order.iter().position(|&class| class == after)? + 1..];
        match (self.look_in(later, name), self.object(receiver)?) {
            (Some((_, found)), Object::Class(_)) => Some(self.described_on_class(found, receiver)),
            (Some((_, found)), _) => Some(self.described(found, receiver)),
            (None, Object::Instance(instance)) => instance
                .native
                .as_ref()?
                .data()
                .get(name)
                .map(FoundAttribute::Value),
            (None, _) => None,
        }
    }

    /// Whether the program's own class has taken over one of a native part's attributes.
    #[inline(never)]
    pub(super) fn overrides(&self, class: Ref, name: Name) -> bool {
        let class = self.class(class);
        class.intercepts
            && self
                .look_in(&class.order, name)
                .is_some_and(|(owner, _)| !self.class(owner).hidden)
    }

    #[inline(always)]
    fn described(&self, attribute: Value, instance: Value) -> FoundAttribute {
        match self.object(attribute) {
            Some(&Object::Property { get, .. }) => FoundAttribute::Getter(get, instance),
            _ if self.binds(attribute) => FoundAttribute::Method(attribute, instance),
            _ => self.described_on_class(attribute, self.class_of(instance).into()),
        }
    }

    fn described_on_class(&self, attribute: Value, class: Value) -> FoundAttribute {
        match self.object(attribute) {
            Some(&Object::StaticMethod(function)) => FoundAttribute::Value(function),
            Some(&Object::ClassMethod(function)) => FoundAttribute::Method(function, class),
            _ => FoundAttribute::Value(attribute),
        }
    }

    /// The attributes that the interpreter works out.
    fn computed_attribute(&mut self, owner: Value, name: &str) -> Outcome<Option<Value>> {
        let classes = |classes: &[Ref]| {
            classes
                .iter()
                .map(|&class| class.into())
                .collect::<Vec<Value>>()
        };
        let bound = ["start", "stop", "step"]
            .iter()
            .position(|part| *part == name);
        Ok(Some(match (name, self.object(owner), bound) {
            ("__class__", ..) => self.class_of(owner).into(),
            ("__dict__", Some(Object::Instance(_) | Object::Class(_) | Object::Module(_)), _) => {
                self.call_now(self.built_in("_Namespace"), Args::of(&[owner]))?
            }
            ("__name__", Some(Object::Class(class)), _) => self.new_text(class.name.clone()),
            ("__qualname__", Some(Object::Class(class)), _) => {
                self.new_text(class.qualified_name.clone())
            }
            ("__bases__", Some(Object::Class(class)), _) => self.new_tuple(classes(&class.bases)),
            ("__mro__", Some(Object::Class(class)), _) => self.new_tuple(classes(&class.order)),
            ("__module__", Some(Object::Class(_) | Object::Instance(_)), _) => {
                self.new_text(self.module_of_class(self.class_itself(owner)).to_owned())
            }
            ("__name__", ..)
                if self.binds(owner)
                    || matches!(
                        self.type_name(owner),
                        "method" | "builtin_function_or_method"
                    ) =>
            {
                let qualified = self.function_name(owner);
                self.new_text(qualified.rsplit('.').next().unwrap_or_default())
            }
            ("__qualname__", Some(Object::Function(_) | Object::Method { .. }), _) => {
                self.new_text(self.function_name(owner))
            }
            ("__doc__", Some(Object::Function(function)), _)
                if let code = &self.program.codes[function.code as usize]
                    && !code.hidden =>
            {
                code.docstring
                    .clone()
                    .map_or(Value::None, |text| self.new_text(text))
            }
            ("__self__", Some(&Object::Method { receiver, .. }), _) => receiver,
            ("__func__", Some(&Object::Method { function, .. }), _) => function,
            ("fget", Some(&Object::Property { get, .. }), _) => get,
            ("fset", Some(&Object::Property { set, .. }), _) => set,
            (_, Some(Object::Slice(parts)), Some(index)) => parts[index],
            (_, Some(Object::Range(range)), Some(index)) => {
                [range.start, range.stop, range.step][index].into()
            }
            _ => return Ok(None),
        }))
    }

    fn missing_attribute(&mut self, owner: Value, name: Name, asks_class: bool) -> Outcome {
        let text = self.name_text(name).to_owned();
        if let Some(value) = self.computed_attribute(owner, &text)? {
            return Ok(value);
        }
        self.spend(STEPS_PER_MISS)?;
        let (lacks, whose, subject) = match self.object(owner) {
            Some(&Object::Module(module)) => {
                let whose = self.modules[module].name.to_string();
                (
                    self.module_lacks(module, &text),
                    whose.clone(),
                    format!("module '{whose}'"),
                )
            }
            Some(Object::Class(class)) => {
                let lacks = [self.class_itself(owner), self.class_for(Type::Class)]
                    .iter()
                    .any(|&class| self.class_lacks(class, &text));
                (
                    lacks,
                    class.name.clone(),
                    format!("type object '{}'", class.name),
                )
            }
            other => {
                let real = if let Some(&Object::Super { receiver, .. }) = other {
                    receiver
                } else {
                    owner
                };
                let lacks = self.class_lacks(self.class_of(real), &text)
                    || matches!(&*text, "__module__" | "__weakref__");
                (
                    lacks,
                    self.type_name(real).to_owned(),
                    format!("'{}' object", self.type_name(owner)),
                )
            }
        };
        if lacks {
            return unsupported(format!("{whose}.{text}"));
        }
        if asks_class && self.has_special(owner, "__getattr__") {
            let argument = self.new_text(&*text);
            if let Some((callee, args)) = self.special(owner, "__getattr__", Args::of(&[argument]))
            {
                return call_instead(callee, args);
            }
        }
        let message = format!("{subject} has no attribute '{text}'");
        Err(Box::new(Signal::Missing {
            class: "AttributeError",
            message,
            owner,
            name,
        }))
    }

    pub(super) fn use_property(
        &self,
        owner: Value,
        name: Name,
        function: Value,
        role: &str,
        args: &[Value],
    ) -> Outcome {
        if function.is_none() {
            let (name, class) = (self.name_text(name), self.type_name(owner));
            return raise(
                "AttributeError",
                format!("property '{name}' of '{class}' object has no {role}"),
            );
        }
        call_instead(function, Args::of(args))
    }
}
