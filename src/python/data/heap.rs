//! The objects, and their collector. A clone shares every object until one side changes it.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::object::{Attributes, Iter, Object};
use super::value::{Ref, Value};

/// The same on every platform, so that a limit is met at the same place in the browser.
const OBJECT_BYTES: usize = 128;
pub const VALUE_BYTES: usize = 16;
pub const ENTRY_BYTES: usize = 64;
const FREED: &Object = &Object::Freed;

#[derive(Clone, Default)]
pub struct Heap {
    objects: Vec<Option<Rc<Object>>>,
    serials: Vec<u32>,
    free: Vec<u32>,
    made: u32,
    /// What the last collection kept.
    pub kept_bytes: usize,
    pub new_bytes: usize,
}

impl Index<Ref> for Heap {
    type Output = Object;

    #[inline(always)]
    fn index(&self, object: Ref) -> &Object {
        match self.objects.get(object.slot()) {
            Some(Some(object)) => object,
            _ => FREED,
        }
    }
}

impl IndexMut<Ref> for Heap {
    #[inline]
    fn index_mut(&mut self, object: Ref) -> &mut Object {
        Rc::make_mut(self.objects[object.slot()].get_or_insert_with(|| Rc::new(Object::Freed)))
    }
}

impl Heap {
    pub fn add(&mut self, object: Object) -> Ref {
        self.new_bytes += bytes(&object);
        self.made = self.made.wrapping_add(1);
        let slot = self
            .free
            .pop()
            .map_or(self.objects.len(), |slot| slot as usize);
        if slot == self.objects.len() {
            self.objects.push(None);
            self.serials.push(0);
        }
        self.objects[slot] = Some(Rc::new(object));
        self.serials[slot] = self.made;
        Ref::new(slot, self.made)
    }

    /// Whether a reference from another moment of the same run is to an object that is here now.
    pub fn holds(&self, object: Ref) -> bool {
        self.serials.get(object.slot()) == Some(&object.serial())
            && self.objects[object.slot()].is_some()
    }

    /// An object to read while the machine is in use.
    pub fn share(&self, object: Ref) -> Rc<Object> {
        let held = self.objects.get(object.slot()).cloned().flatten();
        held.unwrap_or_else(|| Rc::new(Object::Freed))
    }

    pub fn slots(&self) -> usize {
        self.objects.len()
    }

    /// For each slot, the object in it if that can be reached from the roots.
    pub fn reachable(&self, mut waiting: Vec<Value>) -> Vec<Option<Ref>> {
        let mut reached = vec![None; self.objects.len()];
        while let Some(value) = waiting.pop() {
            if let Value::Ref(object) = value
                && reached[object.slot()].replace(object).is_none()
            {
                references(&self[object], &mut |value| {
                    if value
                        .as_ref()
                        .is_some_and(|inner| reached[inner.slot()].is_none())
                    {
                        waiting.push(value);
                    }
                });
            }
        }
        reached
    }

    pub fn collect(&mut self, roots: Vec<Value>) {
        let reached = self.reachable(roots);
        self.kept_bytes = 0;
        self.new_bytes = 0;
        for (held, _) in self
            .objects
            .iter_mut()
            .zip(&reached)
            .filter(|(_, kept)| kept.is_none())
        {
            *held = None;
        }
        for &object in reached.iter().flatten() {
            self.kept_bytes += bytes(&self[object]);
            if let Object::Weak(Value::Ref(target)) = self[object]
                && reached[target.slot()].is_none()
            {
                self[object] = Object::Weak(Value::None);
            }
        }
        let end = reached
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1);
        self.objects.truncate(end);
        self.serials.truncate(end);
        self.free.clear();
        self.free.extend(
            (0..end as u32)
                .rev()
                .filter(|&slot| reached[slot as usize].is_none()),
        );
    }
}

pub fn bytes(object: &Object) -> usize {
    OBJECT_BYTES
        + match object {
            Object::Text(text) => text.text.len(),
            Object::BigInt(number) => number.bits() as usize / 8,
            Object::List(items) | Object::Tuple(items) => items.len() * VALUE_BYTES,
            Object::Dict(dict) => dict.len() * ENTRY_BYTES,
            Object::Set(set) => set.capacity() * 2 * VALUE_BYTES,
            Object::Generator(generator) => generator.saved.len() * VALUE_BYTES,
            Object::Class(class) => (4 + class.attributes.len()) * ENTRY_BYTES,
            Object::Instance(instance) => {
                let native = instance.native.as_ref().map_or(0, |native| native.bytes());
                native + instance.attributes.all().len() * 2 * VALUE_BYTES
            }
            _ => 0,
        }
}

fn attribute_values(attributes: &Attributes) -> impl Iterator<Item = Value> {
    attributes.all().iter().map(|(_, value)| *value)
}

fn references(object: &Object, visit: &mut impl FnMut(Value)) {
    match object {
        Object::Freed
        | Object::Text(_)
        | Object::BigInt(_)
        | Object::Range(_)
        | Object::Module(_)
        | Object::Weak(_)
        | Object::Iterator(Iter::Done) => {}
        Object::List(items) | Object::Tuple(items) | Object::Iterator(Iter::Zip(items)) => {
            items.iter().copied().for_each(visit);
        }
        Object::Dict(dict) => dict
            .entries()
            .flat_map(|(key, value)| [key.value, value])
            .for_each(visit),
        Object::Set(set) => set.keys().map(|key| key.value).for_each(visit),
        Object::Slice(parts) => parts.iter().copied().for_each(visit),
        Object::View(_, source)
        | Object::Iterator(
            Iter::Forward { source, .. } | Iter::Dict { source, .. } | Iter::Set { source, .. },
        ) => visit(Value::Ref(*source)),
        Object::Cell(value)
        | Object::StaticMethod(value)
        | Object::ClassMethod(value)
        | Object::Iterator(Iter::Backward { source: value, .. }) => visit(*value),
        Object::Iterator(Iter::Enumerate { inner, count }) => {
            [*inner, *count].into_iter().for_each(visit)
        }
        Object::Method { function, receiver } => [*function, *receiver].into_iter().for_each(visit),
        Object::Super { after, receiver } => {
            [Value::Ref(*after), *receiver].into_iter().for_each(visit)
        }
        Object::Property { get, set, delete } => [*get, *set, *delete].into_iter().for_each(visit),
        Object::Generator(generator) => {
            visit(generator.returned);
            generator.saved.iter().copied().for_each(visit);
        }
        Object::Function(function) => {
            let held = function.defaults.iter().chain(&function.cells).copied();
            held.chain(attribute_values(&function.attributes))
                .for_each(visit);
        }
        Object::Class(class) => {
            let ancestors = class.order.iter().map(|&class| Value::Ref(class));
            ancestors
                .chain(class.attributes.values().copied())
                .for_each(visit);
        }
        Object::Instance(instance) => {
            visit(Value::Ref(instance.class));
            visit(instance.inner);
            if let Some(native) = &instance.native {
                native.references(visit);
            }
            attribute_values(&instance.attributes).for_each(visit);
        }
    }
}
