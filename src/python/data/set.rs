//! A set's table. It probes and grows as CPython's does, since a loop over a set shows that order.

use super::dict::{Candidates, DictKey};

const SMALLEST: usize = 8;
const NEIGHBOURS: usize = 9;

#[derive(Clone, Copy)]
enum Bucket {
    Empty,
    Removed,
    Holds(DictKey),
}

#[derive(Clone)]
pub struct Set {
    buckets: Vec<Bucket>,
    count: usize,
    /// Buckets that are not empty, counting the removed ones.
    used: usize,
    next_pop: usize,
    pub frozen: bool,
}

impl Default for Set {
    fn default() -> Self {
        let buckets = vec![Bucket::Empty; SMALLEST];
        Self {
            buckets,
            count: 0,
            used: 0,
            next_pop: 0,
            frozen: false,
        }
    }
}

impl Set {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn capacity(&self) -> usize {
        self.buckets.len()
    }

    /// Shows each bucket on the way to the first empty one, and gives that.
    fn probe(&self, hash: i64, mut visit: impl FnMut(usize, Bucket)) -> usize {
        let mask = self.buckets.len() - 1;
        let mut unused_bits = hash as u64;
        let mut start = hash as usize & mask;
        loop {
            let last = if start + NEIGHBOURS <= mask {
                start + NEIGHBOURS
            } else {
                start
            };
            for position in start..=last {
                match self.buckets[position] {
                    Bucket::Empty => return position,
                    bucket => visit(position, bucket),
                }
            }
            unused_bits >>= 5;
            start = (start as u64 * 5 + 1).wrapping_add(unused_bits) as usize & mask;
        }
    }

    pub fn keys_with(&self, hash: i64) -> Candidates {
        let mut found = Candidates::new();
        self.probe(hash, |_, bucket| match bucket {
            Bucket::Holds(key) if key.hash == hash => found.push(key.value),
            _ => {}
        });
        found
    }

    /// `key` is not in the set yet.
    pub fn insert(&mut self, key: DictKey) {
        let mut removed = None;
        let empty = self.probe(key.hash, |position, bucket| {
            if matches!(bucket, Bucket::Removed) {
                removed = Some(position);
            }
        });
        self.buckets[removed.unwrap_or(empty)] = Bucket::Holds(key);
        self.count += 1;
        if removed.is_none() {
            self.used += 1;
            if self.is_crowded_with(0) {
                self.resize(self.count * if self.count > 50_000 { 2 } else { 4 });
            }
        }
    }

    /// `key` is one that `keys_with` gave.
    pub fn remove(&mut self, key: DictKey) {
        let mut found = None;
        self.probe(key.hash, |position, bucket| match bucket {
            Bucket::Holds(held) if held.value.is(key.value) => found = Some(position),
            _ => {}
        });
        if let Some(position) = found {
            self.buckets[position] = Bucket::Removed;
            self.count -= 1;
        }
    }

    pub fn pop(&mut self) -> Option<DictKey> {
        let start = self.next_pop & (self.buckets.len() - 1);
        let (position, key) = self.next_from(start).or_else(|| self.next_from(0))?;
        self.next_pop = position + 1;
        self.remove(key);
        Some(key)
    }

    pub fn next_from(&self, start: usize) -> Option<(usize, DictKey)> {
        (start..self.buckets.len()).find_map(|position| match self.buckets[position] {
            Bucket::Holds(key) => Some((position, key)),
            _ => None,
        })
    }

    pub fn keys(&self) -> impl Iterator<Item = DictKey> {
        self.buckets.iter().filter_map(|bucket| match bucket {
            Bucket::Holds(key) => Some(*key),
            _ => None,
        })
    }

    /// Grows once, before another set's or dict's keys are added.
    pub fn expect(&mut self, more: usize) {
        if self.is_crowded_with(more) {
            self.resize((self.count + more) * 2);
        }
    }

    /// What `set(self)` gives.
    pub fn copied(&self) -> Self {
        let mut copy = Self::default();
        copy.expect(self.count);
        if copy.buckets.len() == self.buckets.len() && self.used == self.count {
            return Self {
                next_pop: 0,
                frozen: false,
                ..self.clone()
            };
        }
        self.keys().for_each(|key| copy.insert(key));
        copy
    }

    fn is_crowded_with(&self, more: usize) -> bool {
        (self.used + more) * 5 >= (self.buckets.len() - 1) * 3
    }

    fn resize(&mut self, more_than: usize) {
        let keys: Vec<DictKey> = self.keys().collect();
        self.buckets = vec![Bucket::Empty; (more_than + 1).next_power_of_two().max(SMALLEST)];
        self.used = self.count;
        for key in keys {
            let position = self.probe(key.hash, |_, _| {});
            self.buckets[position] = Bucket::Holds(key);
        }
    }
}
