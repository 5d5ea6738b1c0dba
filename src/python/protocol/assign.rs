//! Setting and deleting attributes.

use crate::data::args::Args;
use crate::data::heap::VALUE_BYTES;
use crate::data::name::Name;
use crate::data::object::Object;
use crate::data::signal::{Outcome, call_instead, raise, type_error, unsupported};
use crate::data::value::{Ref, Value};
use crate::machine::Machine;

const MOST_ATTRIBUTES: usize = 500;

impl Machine {
    /// Changes an attribute that an instance already has, unless its class may step in. Says whether it did.
    #[inline(always)]
    pub(crate) fn set_own_attribute(&mut self, owner: Value, name: Name, value: Value) -> bool {
        let Some(Object::Instance(instance)) = owner.as_ref().map(|owner| &mut self.heap[owner])
        else {
            return false;
        };
        if instance.intercepts {
            return false;
        }
        if name.index() < self.quick_names && instance.set_native(name, value) {
            return true;
        }
        let position = instance.attributes.position(name, self.lookups.guess(name));
        position
            .map(|position| *instance.attributes.at_mut(position) = value)
            .is_some()
    }

    pub fn set_attribute(&mut self, owner: Value, name: Name, value: Value) -> Outcome<()> {
        let outcome = self.start_set_attribute(owner, name, value);
        self.settle(outcome).map(drop)
    }

    pub(crate) fn start_set_attribute(
        &mut self,
        owner: Value,
        name: Name,
        value: Value,
    ) -> Outcome {
        if self.set_own_attribute(owner, name, value) {
            return Ok(Value::None);
        }
        if matches!(self.object(owner), Some(Object::Instance(instance)) if instance.intercepts)
            && self.has_special(owner, "__setattr__")
        {
            let text = self.new_text(self.name_text(name).to_owned());
            if let Some((callee, args)) =
                self.special(owner, "__setattr__", Args::of(&[text, value]))
            {
                return call_instead(callee, args);
            }
        }
        self.start_plain_set(owner, name, value)
    }

    fn property_of(&self, instance: Value, name: Name) -> Option<&Object> {
        let found = self.inherited(self.class_of(instance), name)?;
        self.object(found)
            .filter(|found| matches!(found, Object::Property { .. }))
    }

    /// The function and the receiver of a property's setter that is a bound method, if nothing comes before it.
    #[inline]
    pub(crate) fn native_setter(&self, owner: Value, name: Name) -> Option<(Value, Value)> {
        let is_plain = matches!(self.object(owner)?, Object::Instance(it) if !it.intercepts);
        match self.property_of(owner, name).filter(|_| is_plain)? {
            &Object::Property { set, .. }
                if let &Object::Method { function, receiver } = self.object(set)? =>
            {
                Some((function, receiver))
            }
            _ => None,
        }
    }

    /// `object.__setattr__`, which does not try the class's own.
    pub(crate) fn start_plain_set(&mut self, owner: Value, name: Name, value: Value) -> Outcome {
        if name.index() < self.quick_names
            && !self.overrides(self.class_of(owner), name)
            && let Some(Object::Instance(instance)) = self.object_mut(owner)
            && instance.set_native(name, value)
        {
            return Ok(Value::None);
        }
        if let Some(&Object::Property { set, .. }) = self.property_of(owner, name) {
            return self.use_property(owner, name, set, "setter", &[owner, value]);
        }
        // A library's class may refuse attributes of its own, while classes that extend it take them.
        if self.own_attributes(owner).is_empty()
            && let hook = self.tables.special_names.new_attribute
            && let Some(&refuse) = self.class(self.class_of(owner)).attributes.get(&hook)
        {
            let text = self.new_text(self.name_text(name).to_owned());
            return call_instead(refuse, Args::of(&[owner, text]));
        }
        let text = self.name_text(name);
        if matches!(text, "__class__" | "__dict__" | "__bases__")
            || self.own_attributes(owner).len() >= MOST_ATTRIBUTES
        {
            return unsupported(format!("setting {text} on this object"));
        }
        self.grow(
            if self
                .own_attributes(owner)
                .iter()
                .any(|(held, _)| *held == name)
            {
                0
            } else {
                2 * VALUE_BYTES
            },
        )?;
        if let Some(class) = self.changeable_class(owner) {
            self.change_class(class, name, Some(value));
            return Ok(Value::None);
        }
        let is_bare = !self.has_room_for(owner, name);
        match self.object_mut(owner) {
            Some(Object::Instance(instance)) if !is_bare => instance.attributes.set(name, value),
            Some(Object::Function(function)) => function.attributes.set(name, value),
            Some(&mut Object::Module(module)) => self.set_global_named(module, name, value),
            _ => return self.cannot_change(owner, name),
        }
        Ok(Value::None)
    }

    fn changeable_class(&self, value: Value) -> Option<Ref> {
        let is_written =
            matches!(self.object(value)?, Object::Class(class) if class.built_in.is_none());
        value.as_ref().filter(|_| is_written)
    }

    /// A plain `object` takes no attributes, and a class with `__slots__` only those listed.
    fn has_room_for(&self, instance: Value, name: Name) -> bool {
        let slots = self.tables.special_names.slots;
        let order = self
            .class(self.class_of(instance))
            .order
            .iter()
            .map(|&class| self.class(class));
        order.filter(|class| class.built_in.is_none()).any(|class| {
            let listed = class
                .attributes
                .get(&slots)
                .and_then(|&listed| self.sequence(listed));
            let is_wanted = |&slot: &Value| {
                self.text(slot)
                    .is_none_or(|slot| slot == self.name_text(name) || slot == "__dict__")
            };
            listed.is_none_or(|listed| listed.iter().any(is_wanted))
        })
    }

    fn cannot_change<T>(&self, owner: Value, name: Name) -> Outcome<T> {
        let (text, kind) = (self.name_text(name), self.type_name(owner));
        if let Some(Object::Class(class)) = self.object(owner) {
            return match class.built_in {
                Some(_) => type_error(format!(
                    "cannot set '{text}' attribute of immutable type '{}'",
                    class.name
                )),
                None => raise(
                    "AttributeError",
                    format!("type object '{}' has no attribute '{text}'", class.name),
                ),
            };
        }
        match self
            .find_attribute(owner, name)
            .filter(|_| !matches!(self.object(owner), Some(Object::Instance(_))))
        {
            Some(_) => raise(
                "AttributeError",
                format!("'{kind}' object attribute '{text}' is read-only"),
            ),
            None => raise(
                "AttributeError",
                format!("'{kind}' object has no attribute '{text}'"),
            ),
        }
    }

    pub fn delete_attribute(&mut self, owner: Value, name: Name) -> Outcome<()> {
        let text = self.new_text(self.name_text(name).to_owned());
        match self.call_special(owner, "__delattr__", &[text])? {
            Some(_) => Ok(()),
            None => self.plain_delete(owner, name),
        }
    }

    pub(crate) fn plain_delete(&mut self, owner: Value, name: Name) -> Outcome<()> {
        if let Some(&Object::Property { delete, .. }) = self.property_of(owner, name) {
            let outcome = self.use_property(owner, name, delete, "deleter", &[owner]);
            return self.settle(outcome).map(drop);
        }
        let class = self.changeable_class(owner);
        let removed = match self.object_mut(owner) {
            _ if let Some(class) = class => self.change_class(class, name, None),
            Some(Object::Instance(instance)) => instance.attributes.remove(name),
            Some(Object::Function(function)) => function.attributes.remove(name),
            Some(&mut Object::Module(module)) => self
                .global_named(module, name)
                .inspect(|_| self.set_global_named(module, name, Value::Unbound)),
            _ => None,
        };
        removed.map_or_else(|| self.cannot_change(owner, name), |_| Ok(()))
    }
}
