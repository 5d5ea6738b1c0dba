//! Whether a name is about across or down.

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
}
