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
/// Up to this much garbage is left in its slots, unlooked at.
const MOST_UNSWEPT_BYTES: usize = 2_000_000;
const MOST_SPARE_SLOTS: usize = 2000;
const LEAST_GARBAGE: usize = 48_000;
/// In a larger heap each collection is full, so that garbage never counts toward the limit of memory.
const MOST_OLD_BYTES: usize = 8_000_000;

#[derive(Default)]
pub struct Heap {
    objects: Vec<Rc<Object>>,
    serials: Vec<u32>,
    free: Vec<u32>,
    made: u32,
    /// For each slot, whether the last full collection kept its object, which has not changed since.
    is_old: Vec<bool>,
    /// What it kept, but has changed.
    changed: Vec<Ref>,
    /// The slots that it did not keep, in order. Only these can be freed before the next.
    young: Vec<u32>,
    /// Of the objects that are old.
    old_bytes: usize,
    /// What the last full collection kept.
    settled_bytes: usize,
    unswept_bytes: usize,
    /// What the last collection kept.
    pub kept_bytes: usize,
    pub new_bytes: usize,
}

impl Clone for Heap {
    /// The garbage is not shared, so that the original can still write over it.
    fn clone(&self) -> Self {
        let freed = Rc::new(Object::Freed);
        let slots = self.objects.iter().zip(&self.serials);
        let objects =
            slots.map(|(held, &serial)| if serial == FREE { &freed } else { held }.clone());
        Self {
            objects: objects.collect(),
            serials: self.serials.clone(),
            free: self.free.clone(),
            is_old: self.is_old.clone(),
            changed: self.changed.clone(),
            young: self.young.clone(),
            ..*self
        }
    }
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
        if self.is_old[object.slot()] {
            self.note_change(object);
        }
        let held = &mut self.objects[object.slot()];
        if Rc::strong_count(held) > 1 {
            unshare(held);
        }
        Rc::get_mut(held).expect("nothing shares it now")
    }
}

#[cold]
fn unshare(held: &mut Rc<Object>) {
    Rc::make_mut(held);
}

impl Heap {
    /// Quicker than indexing, where the caller has a way out.
    #[inline(always)]
    pub fn get(&self, object: Ref) -> Option<&Object> {
        self.objects.get(object.slot()).map(|held| &**held)
    }

    #[cold]
    fn note_change(&mut self, object: Ref) {
        self.is_old[object.slot()] = false;
        self.old_bytes -= bytes(&self[object]);
        self.changed.push(object);
    }

    #[inline(always)]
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
            Object::Tuple(dead)
                if dead.len() == 2
                    && let &[first, second] = items =>
            {
                (dead[0], dead[1]) = (first, second);
            }
            Object::Tuple(dead) => items.clone_into(dead),
            _ => *room = Object::Tuple(items.to_vec()),
        }
        added
    }

    #[inline(always)]
    fn claim_slot(&mut self) -> (Ref, &mut Object) {
        self.made = self.made.wrapping_add(1).max(FREE + 1);
        let slot = self.free.pop().unwrap_or_else(|| self.new_slot()) as usize;
        self.serials[slot] = self.made;
        let held = &mut self.objects[slot];
        if Rc::strong_count(held) > 1 {
            std::hint::cold_path();
            *held = Rc::new(Object::Freed);
        }
        let room = Rc::get_mut(held).expect("nothing shares it now");
        (Ref::new(slot, self.made), room)
    }

    #[cold]
    fn new_slot(&mut self) -> u32 {
        let slot = self.objects.len() as u32;
        self.objects.push(Rc::new(Object::Freed));
        self.serials.push(FREE);
        self.is_old.push(false);
        self.young.push(slot);
        slot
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

    /// Whether the next collection had better look at everything.
    pub fn is_due_in_full(&self) -> bool {
        self.kept_bytes > MOST_OLD_BYTES.min(self.settled_bytes + self.settled_bytes / 8)
            || self.settled_bytes == 0
    }

    /// Unless it `is_full`, roots that the last full one had may be left out.
    pub fn collect(&mut self, roots: impl Iterator<Item = Value>, is_full: bool) {
        let bytes_before = self.kept_bytes + std::mem::take(&mut self.new_bytes);
        if is_full {
            self.is_old.fill(false);
            self.changed.clear();
            self.old_bytes = 0;
        }
        let kept = self.mark(roots);
        if is_full {
            let used = kept.iter().rposition(|&is_kept| is_kept);
            let end = kept.len().min(used.unwrap_or(0) + MOST_SPARE_SLOTS);
            self.objects.truncate(end);
            self.serials.truncate(end);
            self.is_old = kept[..end].to_vec();
            self.young = (0..end as u32).filter(|&it| !kept[it as usize]).collect();
            (self.old_bytes, self.settled_bytes) = (self.kept_bytes, self.kept_bytes);
        }
        self.free.clear();
        for &slot in self.young.iter().rev().filter(|&&it| !kept[it as usize]) {
            self.free.push(slot);
            self.serials[slot as usize] = FREE;
        }
        self.unswept_bytes += bytes_before.saturating_sub(self.kept_bytes);
        if is_full || self.unswept_bytes > MOST_UNSWEPT_BYTES {
            self.drop_large_garbage();
        }
    }

    /// Says for each slot whether it is kept.
    fn mark(&mut self, roots: impl Iterator<Item = Value>) -> Vec<bool> {
        let mut walk = Walk {
            met: self.is_old.clone(),
            waiting: Vec::with_capacity(2 * self.changed.len()),
        };
        self.changed.iter().for_each(|&it| walk.meet(it.into()));
        roots.for_each(|root| walk.meet(root));
        let (mut young_bytes, mut weak) = (0, Vec::new());
        while let Some(object) = walk.follow_next(self) {
            young_bytes += bytes(&self[object]);
            if let Object::Weak(Value::Ref(target)) = self[object] {
                weak.push((object, target));
            }
        }
        self.kept_bytes = self.old_bytes + young_bytes;
        for (object, target) in weak {
            if !walk.met[target.slot()] {
                self[object] = Object::Weak(Value::None);
            }
        }
        walk.met
    }

    fn drop_large_garbage(&mut self) {
        self.unswept_bytes = 0;
        let freed = Rc::new(Object::Freed);
        for &slot in &self.free {
            if !is_small(&self.objects[slot as usize]) {
                self.objects[slot as usize] = freed.clone();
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

#[inline(always)]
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
