//! Finding the keys that walk, by trying them.

use std::collections::BTreeSet;

use pgzero::KeyCode;

/// Keys whose names say which way they go: left, then right.
const PAIRS: [[&str; 2]; 5] = [
    ["a", "d"],
    ["left", "right"],
    ["q", "d"],
    ["j", "l"],
    ["z", "x"],
];
pub const MOST_KEYS: usize = 10;

pub fn named(names: &[&str]) -> Vec<KeyCode> {
    names
        .iter()
        .filter_map(|name| KeyCode::named(name))
        .collect()
}

/// What the keys do across the screen.
pub struct Steering {
    /// Keys whose names say what they should do, even if they do not.
    pub pair: Option<[KeyCode; 2]>,
    /// For each key tried, how much further right it sent each thing.
    pushes: Vec<(KeyCode, Vec<f64>)>,
    pub moved: Vec<bool>,
}

impl Steering {
    pub fn find(
        used: &BTreeSet<KeyCode>,
        count: usize,
        pushes: impl Fn(KeyCode) -> Option<Vec<f64>>,
    ) -> Self {
        let pairs = PAIRS
            .iter()
            .filter_map(|pair| <[KeyCode; 2]>::try_from(named(pair)).ok());
        let pairs: Vec<[KeyCode; 2]> = pairs
            .filter(|pair| pair.iter().all(|key| used.contains(key)))
            .collect();
        let tried = |pair, keys: &[KeyCode]| {
            let pushes: Vec<_> = keys
                .iter()
                .filter_map(|&key| Some((key, pushes(key)?)))
                .collect();
            let moved = (0..count)
                .map(|index| pushes.iter().any(|(_, push)| push[index] != 0.0))
                .collect();
            Self {
                pair,
                pushes,
                moved,
            }
        };
        let by_name = pairs
            .iter()
            .map(|pair| tried(Some(*pair), pair))
            .find(|steering| steering.moved.contains(&true));
        by_name.unwrap_or_else(|| {
            let any = tried(
                None,
                &used.iter().copied().take(MOST_KEYS).collect::<Vec<_>>(),
            );
            if any.moved.contains(&true) {
                any
            } else {
                Self {
                    pair: pairs.first().copied(),
                    ..any
                }
            }
        })
    }

    /// Left, then right.
    pub fn keys(&self, player: usize) -> [Option<KeyCode>; 2] {
        let going = |sign: f64| {
            self.pushes
                .iter()
                .find(|(_, push)| push[player] * sign > 0.0)
                .map(|(key, _)| *key)
        };
        self.pair
            .map_or_else(|| [going(-1.0), going(1.0)], |pair| pair.map(Some))
    }
}
