//! Putting choices in an order that gives nothing away.

use crate::sim::Random;
use crate::sim::rules::MODULUS;

/// The same words always give the same order, so that the screen, a link and the printed page agree.
pub(super) fn shuffle<T>(items: &mut [T], words: &str) {
    let seed = words
        .bytes()
        .fold(0, |seed, byte| (seed * 257 + u32::from(byte)) % MODULUS);
    let mut random = Random(seed);
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last as u32 + 1) as usize);
    }
}
