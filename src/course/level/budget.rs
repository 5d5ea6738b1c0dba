//! One allowance of work for the whole check of a level. It counts, so a verdict never depends on the computer.

/// About two seconds. A step of the course's level costs 33.
const WHOLE: usize = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct SearchBudget(usize);

impl Default for SearchBudget {
    fn default() -> Self {
        Self(WHOLE)
    }
}

impl SearchBudget {
    /// False once it has run out.
    pub fn pay(&mut self, cost: usize) -> bool {
        self.0 = self.0.saturating_sub(cost);
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Lends a twentieth to a check that cannot be paused, and takes back what it leaves.
    pub fn lend<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let lent = self.0 / 20;
        let mut share = Self(lent);
        let result = check(&mut share);
        self.0 -= lent - share.0;
        result
    }
}

/// What one body's step among these platforms costs.
pub fn step_cost(level: &crate::sim::Level) -> usize {
    20 + level.rows.len() + level.tile_count() / 4
}
