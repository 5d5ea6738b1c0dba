//! Whether a name is about across or down.

use python::tokens;

const ACROSS: [&str; 8] = [
    "x", "vx", "dx", "left", "right", "centerx", "width", "xspeed",
];
const DOWN: [&str; 8] = [
    "y", "vy", "dy", "top", "bottom", "centery", "height", "yspeed",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    /// `left`, `WIDTH`, `vx` and `speed_x` are all across.
    pub fn of(name: &str) -> Option<Self> {
        name.split('_').find_map(|word| {
            let is_in = |words: [&str; 8]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
            match () {
                () if is_in(ACROSS) => Some(Self::Across),
                () => is_in(DOWN).then_some(Self::Down),
            }
        })
    }

    /// That of each name in some code that has one.
    pub fn all_in(code: &str) -> impl Iterator<Item = Self> {
        tokens::words(code).filter_map(Self::of)
    }

    pub fn are_mixed(code: &str) -> bool {
        let has = |axis| Self::all_in(code).any(|found| found == axis);
        has(Self::Across) && has(Self::Down)
    }
}
