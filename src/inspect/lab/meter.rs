//! Counts the work of a check, so that its slices and its limits are the same on any computer.

use std::cell::Cell;
use std::rc::Rc;

use pgzero::{Program, Status, ZeroGame};
use python::Fault;

/// In the interpreter's steps: the work that they do not count themselves.
const PER_FRAME: u64 = 500;
pub const PER_LOAD: u64 = 150_000;
/// For compiling.
const PER_BYTE: u64 = 40;
/// The longest that one frame runs before a slice may end.
pub const FRAME_SLICE: u64 = 500_000;

#[derive(Clone, Default)]
pub struct Meter(Rc<Cell<u64>>);

impl Meter {
    pub fn used(&self) -> u64 {
        self.0.get()
    }

    pub fn add(&self, steps: u64) {
        self.0.set(self.0.get() + steps);
    }

    /// `Game::load`, counted.
    pub fn load(&self, program: &Program) -> Result<ZeroGame, Box<Fault>> {
        self.add(PER_LOAD.max(PER_BYTE * program.source.len() as u64));
        ZeroGame::load(program)
    }

    /// `Game::run`, counted.
    pub fn run(&self, game: &mut ZeroGame, slice: u64) -> Result<Status, Box<Fault>> {
        let before = game.work_left();
        let status = game.run(slice.min(i64::MAX as u64) as i64);
        let after = game.work_left();
        self.add(PER_FRAME + before.saturating_sub(after).max(0) as u64);
        status
    }
}
