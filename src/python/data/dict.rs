//! A dict's table. Python's `==` can run code, so the machine compares the keys.

use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::value::Value;

#[derive(Clone, Copy, Debug)]
pub struct DictKey {
    pub hash: i64,
    pub value: Value,
}

pub type Candidates = SmallVec<[Value; 2]>;

#[derive(Clone, Default)]
pub struct Dict {
    map: IndexMap<DictKey, Value, FxBuildHasher>,
    /// Lets a loop notice that one key has been swapped for another.
    pub removals: u32,
}

/// A small int's hash is itself, and the table needs its high bits to vary.
fn spread(hash: i64) -> u64 {
    (hash as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(26)
}

impl Dict {
    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn keys_with(&self, hash: i64) -> Candidates {
        let mut found = Candidates::new();
        self.map
            .raw_entry_v1()
            .index_from_hash(spread(hash), |key| {
                found.extend((key.hash == hash).then_some(key.value));
                false
            });
        found
    }

    /// The value of the first key with this hash that is wanted.
    #[inline(always)]
    pub fn find(&self, hash: i64, is_wanted: impl Fn(Value) -> bool) -> Option<Value> {
        let is_key = |held: &DictKey| held.hash == hash && is_wanted(held.value);
        let (_, &value) = self.map.raw_entry_v1().from_hash(spread(hash), is_key)?;
        Some(value)
    }

    /// `key` is one that `keys_with` gave.
    pub fn position(&self, key: DictKey) -> Option<usize> {
        let entries = self.map.raw_entry_v1();
        entries.index_from_hash(spread(key.hash), |held| held.value.is(key.value))
    }

    pub fn entry(&self, position: usize) -> Option<(DictKey, Value)> {
        self.map
            .get_index(position)
            .map(|(key, value)| (*key, *value))
    }

    pub fn entries(&self) -> impl Iterator<Item = (DictKey, Value)> {
        self.map.iter().map(|(key, value)| (*key, *value))
    }

    pub fn insert(&mut self, key: DictKey, value: Value) {
        let hash = spread(key.hash);
        match self
            .map
            .raw_entry_mut_v1()
            .from_hash(hash, |held| held.value.is(key.value))
        {
            RawEntryMut::Occupied(mut entry) => *entry.get_mut() = value,
            RawEntryMut::Vacant(entry) => {
                entry.insert_hashed_nocheck(hash, key, value);
            }
        }
    }

    pub fn remove(&mut self, position: usize) -> Option<(DictKey, Value)> {
        self.removals = self.removals.wrapping_add(1);
        self.map.shift_remove_index(position)
    }
}
