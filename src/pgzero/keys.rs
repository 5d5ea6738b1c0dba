//! The keys that Pygame Zero knows, by name and by code.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use base::names;

/// In the order of the `keys` enum, where a code's first name is its main one.
pub(super) static KEYS: LazyLock<Vec<(&str, KeyCode)>> = LazyLock::new(|| {
    include_str!("tables/keys.txt")
        .split_whitespace()
        .filter_map(|entry| entry.split_once('='))
        .filter_map(|(name, code)| Some((name, KeyCode(code.parse().ok()?))))
        .collect()
});

static BY_NAME: LazyLock<FxHashMap<String, KeyCode>> = LazyLock::new(|| {
    KEYS.iter()
        .map(|&(name, key)| (name.to_lowercase(), key))
        .collect()
});

/// A key, as pygame's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KeyCode(pub u32);

impl KeyCode {
    /// "a", "SPACE" and "k_1" are keys, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        BY_NAME
            .get(name)
            .or_else(|| BY_NAME.get(&name.to_lowercase()))
            .copied()
    }
}

impl FromStr for KeyCode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim();
        let known = || KEYS.iter().map(|(name, _)| name.to_lowercase());
        Self::named(name)
            .or_else(|| Self::named(&format!("k_{name}")))
            .ok_or_else(|| names::unknown("key", name, known()))
    }
}

impl fmt::Display for KeyCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match KEYS.iter().find(|(_, key)| key == self) {
            Some((name, _)) => f.write_str(&name.to_lowercase()),
            None => write!(f, "{}", self.0),
        }
    }
}
