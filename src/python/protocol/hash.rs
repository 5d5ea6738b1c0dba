//! Hashes, and the dicts and sets that use them. Numbers and tuples hash as in CPython, because
//! that decides the order of a set.

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive};
use smallvec::SmallVec;

use crate::data::dict::{Candidates, Dict, DictKey};
use crate::data::heap::ENTRY_BYTES;
use crate::data::object::{DictPart, Object};
use crate::data::set::Set;
use crate::data::signal::{Outcome, type_error};
use crate::data::value::Value;
use crate::machine::Machine;

const BITS: i64 = 61;
const MODULUS: i64 = (1 << BITS) - 1;
const INFINITY: i64 = 314_159;
/// The constants of xxHash, which mixes a tuple's items.
const PRIMES: [u64; 3] = [
    11_400_714_785_074_694_791,
    14_029_467_366_897_019_727,
    2_870_177_450_012_600_261,
];
const STEPS_PER_LOOK: usize = 4;

fn float_hash(number: f64) -> i64 {
    if !number.is_finite() {
        return if number.is_nan() {
            0
        } else {
            INFINITY * number.signum() as i64
        };
    }
    let (mantissa, exponent, sign) = number.integer_decode();
    let shifted = u128::from(mantissa) << i64::from(exponent).rem_euclid(BITS);
    (shifted % MODULUS as u128) as i64 * i64::from(sign)
}

fn never_minus_one(hash: i64) -> i64 {
    if hash == -1 { -2 } else { hash }
}

fn tuple_hash(hashes: &[i64]) -> i64 {
    let mixed = hashes.iter().fold(PRIMES[2], |mixed, &hash| {
        mixed
            .wrapping_add((hash as u64).wrapping_mul(PRIMES[1]))
            .rotate_left(31)
            .wrapping_mul(PRIMES[0])
    });
    mixed.wrapping_add(hashes.len() as u64 ^ PRIMES[2] ^ 3_527_539) as i64
}

impl Machine {
    /// With what it costs. None for any object but a text.
    #[inline(always)]
    fn evident_hash(&self, value: Value) -> Option<(i64, usize)> {
        let (hash, cost) = match value {
            Value::Int(number) => (number % MODULUS, 0),
            Value::False => (0, 0),
            Value::True => (1, 0),
            Value::Float(number) => (float_hash(number.get()), 0),
            Value::Builtin(index) => (index as i64, 0),
            Value::Ref(_) => match self.object(value)? {
                Object::Text(text) => (text.hash(), text.text.len() / 4),
                _ => return None,
            },
            Value::Unbound | Value::None | Value::NotImplemented | Value::Ellipsis => (0, 0),
        };
        Some((never_minus_one(hash), cost))
    }

    pub fn hash(&mut self, value: Value) -> Outcome<i64> {
        match self.evident_hash(value) {
            Some((hash, cost)) => self.spend(cost).map(|()| hash),
            None => self.hash_object(value).map(never_minus_one),
        }
    }

    fn hash_object(&mut self, value: Value) -> Outcome<i64> {
        let Value::Ref(object) = value else {
            return Ok(0);
        };
        let is_refused = matches!(self.heap[object], Object::Instance(_))
            && self.defined(self.class_of(value), "__hash__") == Some(Value::None);
        if !is_refused && let Some(hash) = self.call_special(value, "__hash__", &[])? {
            return match self.big_int(hash) {
                Some(hash) => Ok(hash.to_i64().unwrap_or_else(|| big_hash(&hash))),
                None => type_error("__hash__ method should return an integer"),
            };
        }
        match &*self.heap.share(object) {
            Object::BigInt(number) => self
                .spend(number.bits() as usize / 16)
                .map(|()| big_hash(number)),
            Object::Tuple(items) => self.hash_items(items),
            Object::Range(range) => Ok(range.len() as i64),
            Object::Method { function, .. } => self.nested(|machine| machine.hash(*function)),
            Object::Set(set) if set.frozen => {
                self.spend(set.capacity())?;
                Ok(set
                    .keys()
                    .fold(0, |mixed, key| mixed ^ tuple_hash(&[key.hash])))
            }
            Object::Instance(instance) if !is_refused && instance.inner != Value::Unbound => {
                self.hash(instance.inner)
            }
            Object::List(_)
            | Object::Dict(_)
            | Object::Set(_)
            | Object::Slice(_)
            | Object::View(DictPart::Keys | DictPart::Items, _) => self.unhashable(value),
            _ if is_refused => self.unhashable(value),
            _ => Ok(object.serial().into()),
        }
    }

    fn unhashable<T>(&self, value: Value) -> Outcome<T> {
        type_error(format!("unhashable type: '{}'", self.type_name(value)))
    }

    fn hash_items(&mut self, items: &[Value]) -> Outcome<i64> {
        self.spend(STEPS_PER_LOOK + items.len())?;
        let hashes = self.nested(|machine| {
            items
                .iter()
                .map(|&item| machine.hash(item))
                .collect::<Outcome<SmallVec<[_; 4]>>>()
        })?;
        Ok(tuple_hash(&hashes))
    }

    /// The key as the dict or set holds it, and whether it does.
    pub(crate) fn look_up(&mut self, table: Value, value: Value) -> Outcome<(DictKey, bool)> {
        let hash = self.hash(value)?;
        self.look_up_hashed(table, value, hash)
    }

    fn look_up_hashed(
        &mut self,
        table: Value,
        value: Value,
        hash: i64,
    ) -> Outcome<(DictKey, bool)> {
        let candidates = match self.object(table) {
            Some(Object::Dict(dict)) => dict.keys_with(hash),
            Some(Object::Set(set)) => set.keys_with(hash),
            _ => Candidates::new(),
        };
        self.spend(STEPS_PER_LOOK + candidates.len())?;
        for candidate in candidates {
            if self.same_or_equal(candidate, value)? {
                return Ok((
                    DictKey {
                        hash,
                        value: candidate,
                    },
                    true,
                ));
            }
        }
        Ok((DictKey { hash, value }, false))
    }

    pub fn dict(&self, dict: Value) -> Option<&Dict> {
        match self.object(self.plain(dict))? {
            Object::Dict(dict) => Some(dict),
            _ => None,
        }
    }

    pub(crate) fn dict_mut(&mut self, dict: Value) -> Outcome<&mut Dict> {
        match self.object_mut(self.plain(dict)) {
            Some(Object::Dict(dict)) => Ok(dict),
            _ => type_error("a dict is needed"),
        }
    }

    /// What a dict holds for a number or a short text, and what the look costs. None also if it is not sure.
    #[inline(never)]
    pub(super) fn evident_entry(&self, dict: &Dict, key: Value) -> Option<(Value, usize)> {
        let (hash, cost) = self.evident_hash(key)?;
        let is_key = |held: Value| held.is(key) || self.same_short_text(held, key) == Some(true);
        Some((dict.find(hash, is_key)?, cost + STEPS_PER_LOOK + 1))
    }

    pub fn dict_get(&mut self, dict: Value, key: Value) -> Outcome<Option<Value>> {
        if let Some((value, cost)) = self.dict(dict).and_then(|it| self.evident_entry(it, key)) {
            return self.spend(cost).map(|()| Some(value));
        }
        let (key, is_held) = self.look_up(self.plain(dict), key)?;
        let dict = self.dict(dict).filter(|_| is_held);
        Ok(dict.and_then(|dict| dict.find(key.hash, |held| held.is(key.value))))
    }

    pub fn dict_set(&mut self, dict: Value, key: Value, value: Value) -> Outcome<()> {
        let (key, is_held) = self.look_up(self.plain(dict), key)?;
        if !is_held {
            self.grow(ENTRY_BYTES)?;
        }
        self.dict_mut(dict)?.insert(key, value);
        Ok(())
    }

    pub fn dict_remove(&mut self, dict: Value, key: Value) -> Outcome<Option<Value>> {
        let (key, _) = self.look_up(self.plain(dict), key)?;
        let table = self.dict_mut(dict)?;
        let Some(position) = table.position(key) else {
            return Ok(None);
        };
        let removed = table.remove(position);
        let moved = table.len() - position;
        self.spend(moved / 2)?;
        Ok(removed.map(|(_, value)| value))
    }

    /// The keys and values of a dict, or of anything with `keys()`.
    pub fn mapping_entries(&mut self, mapping: Value) -> Outcome<Option<Vec<(Value, Value)>>> {
        if let Some(dict) = self.dict(mapping) {
            let entries: Vec<_> = dict
                .entries()
                .map(|(key, value)| (key.value, value))
                .collect();
            self.spend(entries.len())?;
            return Ok(Some(entries));
        }
        let Some(keys) = self.call_special(mapping, "keys", &[])? else {
            return Ok(None);
        };
        self.items(keys)?
            .into_iter()
            .map(|key| Ok((key, self.item(mapping, key)?)))
            .collect::<Outcome<_>>()
            .map(Some)
    }

    pub(crate) fn set(&self, set: Value) -> Option<&Set> {
        match self.object(self.plain(set))? {
            Object::Set(set) => Some(set),
            _ => None,
        }
    }

    pub(crate) fn set_mut(&mut self, set: Value) -> Outcome<&mut Set> {
        match self.object_mut(self.plain(set)) {
            Some(Object::Set(set)) => Ok(set),
            _ => type_error("a set is needed"),
        }
    }

    pub fn new_set(&mut self, items: Value) -> Outcome {
        let set = self.add(Object::Set(Set::default()));
        self.set_update(set, items)?;
        Ok(set)
    }

    pub fn set_add(&mut self, set: Value, item: Value) -> Outcome<()> {
        if let (key, false) = self.look_up(self.plain(set), item)? {
            self.grow(2 * ENTRY_BYTES)?;
            self.set_mut(set)?.insert(key);
        }
        Ok(())
    }

    pub fn set_update(&mut self, set: Value, items: Value) -> Outcome<()> {
        if let Some(other) = self.set(items).filter(|_| {
            self.set(set)
                .is_some_and(|set| set.len() == 0 && !set.frozen)
        }) {
            let copy = other.copied();
            self.grow(copy.capacity() * ENTRY_BYTES)?;
            *self.set_mut(set)? = copy;
            return Ok(());
        }
        if let Some(count) = self
            .set(items)
            .map(Set::len)
            .or(self.dict(items).map(Dict::len))
        {
            self.set_mut(set)?.expect(count);
        }
        self.items(items)?
            .into_iter()
            .try_for_each(|item| self.set_add(set, item))
    }
}

fn big_hash(number: &BigInt) -> i64 {
    (number % MODULUS).to_i64().unwrap_or(0)
}
