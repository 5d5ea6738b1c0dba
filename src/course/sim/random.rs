//! The one source of chance, small enough to write out in the Python too.

pub const SEED: u32 = 2024;
pub const MULTIPLIER: u32 = 75;
pub const INCREMENT: u32 = 74;
pub const MODULUS: u32 = 65537;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Random(pub u32);

impl Default for Random {
    fn default() -> Self {
        Self(SEED)
    }
}

impl Random {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 = (self.0 * MULTIPLIER + INCREMENT) % MODULUS;
        self.0 % limit
    }
}
