//! The objects, and their collector. A clone shares every object until one side changes it.
//!
//! Most collections look only at what is new or changed since the last full one.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::object::{Attributes, Iter, Object};
use super::value::{Ref, Value};

/// The same on every platform, so that a limit is met at the same place in the browser.
const OBJECT_BYTES: usize = 128;
pub const VALUE_BYTES: usize = 16;
pub const ENTRY_BYTES: usize = 64;
const FREED: &Object = &Object::Freed;
/// The serial number of a slot that is not in use.
const FREE: u32 = 0;
/// A dead object up to this size stays in its slot, so that the next one can use its memory.
const MOST_REUSED_BYTES: usize = 320;
const MOST_SPARE_SLOTS: usize = 2000;
const LEAST_GARBAGE: usize = 48_000;
/// In a larger heap each collection is full, so that garbage never counts toward the limit of memory.
const MOST_OLD_BYTES: usize = 8_000_000;

#[derive(Clone, Default)]
pub struct Heap {
    objects: Vec<Rc<Object>>,
    serials: Vec<u32>,
    free: Vec<u32>,
    made: u32,
    /// What the last full collection kept, with its slot. Sharing it makes a change show as a new address.
    old: Rc<[(u32, Rc<Object>)]>,
    old_bytes: usize,
    /// What the last collection kept.
    pub kept_bytes: usize,
    pub new_bytes: usize,
}

impl Index<Ref> for Heap {
    type Output = Object;

    #[inline(always)]
    fn index(&self, object: Ref) -> &Object {
        self.objects.get(object.slot()).map_or(FREED, |held| held)
    }
}

impl IndexMut<Ref> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, object: Ref) -> &mut Object {
        Rc::make_mut(&mut self.objects[object.slot()])
    }
}

impl Heap {
    #[inline]
    pub fn add(&mut self, object: Object) -> Ref {
        self.new_bytes += bytes(&object);
        let (added, room) = self.claim_slot();
        *room = object;
        added
    }

    /// Games make and drop these in every frame, so a dead one's items are written over.
    #[inline]
    pub fn add_tuple(&mut self, items: &[Value]) -> Ref {
        self.new_bytes += OBJECT_BYTES + items.len() * VALUE_BYTES;
        let (added, room) = self.claim_slot();
        match room {
            Object::Tuple(dead) => items.clone_into(dead),
            _ => *room = Object::Tuple(items.to_vec()),
        }
        added
    }

    #[inline]
    fn claim_slot(&mut self) -> (Ref, &mut Object) {
        self.made = self.made.wrapping_add(1).max(FREE + 1);
        let slot = match self.free.pop() {
            Some(slot) => slot as usize,
            None => {
                self.objects.push(Rc::new(Object::Freed));
                self.serials.push(FREE);
                self.objects.len() - 1
            }
        };
        self.serials[slot] = self.made;
        let held = &mut self.objects[slot];
        if Rc::strong_count(held) > 1 {
            *held = Rc::new(Object::Freed);
        }
        (Ref::new(slot, self.made), Rc::make_mut(held))
    }

    /// Whether a reference from another moment of the same run is to an object that is here now.
    pub fn holds(&self, object: Ref) -> bool {
        self.serials.get(object.slot()) == Some(&object.serial())
    }

    /// An object to read while the machine is in use.
    #[inline]
    pub fn share(&self, object: Ref) -> Rc<Object> {
        let held = self.objects.get(object.slot()).cloned();
        held.unwrap_or_else(|| Rc::new(Object::Freed))
    }

    pub fn slots(&self) -> usize {
        self.objects.len()
    }

    /// How large `new_bytes` may get before a collection is due.
    pub fn room_for_garbage(&self) -> usize {
        LEAST_GARBAGE.max(self.kept_bytes / 2)
    }

    /// Each object that can be reached from the roots, once. A root is followed only when it is needed.
    pub fn reachable(&self, mut roots: impl Iterator<Item = Value>) -> impl Iterator<Item = Ref> {
        let mut walk = Walk::new(self.objects.len());
        std::iter::from_fn(move || {
            while walk.waiting.is_empty() {
                walk.meet(roots.next()?);
            }
            walk.follow_next(self)
        })
    }

    /// Makes the next collection a full one.
    pub fn forget_ages(&mut self) {
        (self.old, self.old_bytes) = Default::default();
    }

    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        if self.kept_bytes > self.old_bytes + self.old_bytes / 8 {
            self.forget_ages();
        }
        let mut walk = Walk::new(self.objects.len());
        (self.kept_bytes, self.new_bytes) = (self.old_bytes, 0);
        for (slot, before) in self.old.iter() {
            walk.met[*slot as usize] = true;
            if !Rc::ptr_eq(before, &self.objects[*slot as usize]) {
                self.kept_bytes -= bytes(before);
                let serial = self.serials[*slot as usize];
                walk.waiting.push(Ref::new(*slot as usize, serial));
            }
        }
        roots.for_each(|root| walk.meet(root));
        let mut weak = Vec::new();
        while let Some(object) = walk.follow_next(self) {
            self.kept_bytes += bytes(&self[object]);
            if let Object::Weak(Value::Ref(target)) = self[object] {
                weak.push((object, target));
            }
        }
        for (object, target) in weak {
            if !walk.met[target.slot()] {
                self[object] = Object::Weak(Value::None);
            }
        }
        self.free_all_but(&walk.met);
        if self.old.is_empty() && self.kept_bytes <= MOST_OLD_BYTES {
            let all = (0..).zip(&self.objects).zip(&walk.met);
            let kept = all.filter(|(_, is_kept)| **is_kept);
            self.old = kept.map(|((slot, held), _)| (slot, held.clone())).collect();
            self.old_bytes = self.kept_bytes;
        }
    }

    fn free_all_but(&mut self, kept: &[bool]) {
        let used = kept.iter().rposition(|&is_kept| is_kept);
        let end = kept.len().min(used.unwrap_or(0) + MOST_SPARE_SLOTS);
        self.objects.truncate(end);
        self.serials.truncate(end);
        self.free.clear();
        let freed = Rc::new(Object::Freed);
        for slot in (0..end).rev().filter(|&slot| !kept[slot]) {
            self.free.push(slot as u32);
            let was_in_use = std::mem::replace(&mut self.serials[slot], FREE) != FREE;
            if was_in_use && !is_small(&self.objects[slot]) {
                self.objects[slot] = freed.clone();
            }
        }
    }
}

/// A list or a table that has been emptied may still hold much memory.
fn is_small(object: &Object) -> bool {
    match object {
        Object::List(items) | Object::Tuple(items) => {
            items.capacity() * VALUE_BYTES <= MOST_REUSED_BYTES
        }
        Object::Dict(_) => false,
        _ => bytes(object) <= MOST_REUSED_BYTES,
    }
}

/// A way through the objects that meets each one once.
struct Walk {
    met: Vec<bool>,
    waiting: Vec<Ref>,
}

impl Walk {
    fn new(slots: usize) -> Self {
        Self {
            met: vec![false; slots],
            waiting: Vec::new(),
        }
    }

    #[inline(always)]
    fn meet(&mut self, value: Value) {
        if let Value::Ref(object) = value
            && !std::mem::replace(&mut self.met[object.slot()], true)
        {
            self.waiting.push(object);
        }
    }

    #[inline]
    fn follow_next(&mut self, heap: &Heap) -> Option<Ref> {
        let object = self.waiting.pop()?;
        references(&heap[object], &mut |value| self.meet(value));
        Some(object)
    }
}

#[inline]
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
                let native = instance
                    .native
                    .as_ref()
                    .map_or(0, |native| native.data().bytes());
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
                native.data().references(visit);
            }
            attribute_values(&instance.attributes).for_each(visit);
        }
    }
}
