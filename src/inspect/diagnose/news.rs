//! Whether play has got anywhere that no run has been before.

use rustc_hash::{FxHashMap, FxHashSet};

use pgzero::ZeroGame;
use python::{Name, Value};

/// A variable with more values than this counts frames or pixels, and not levels.
const MOST_VALUES: usize = 12;
const FRAMES_BETWEEN_LOOKS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    /// A small whole number has a new value, as a level or the lives do.
    Count,
    Line,
}

#[derive(Default)]
pub struct News {
    novelty: usize,
    lines: FxHashSet<(usize, usize)>,
    counts: FxHashMap<Name, Vec<i64>>,
}

impl News {
    pub fn see(&mut self, game: &ZeroGame) -> Option<Novelty> {
        let (machine, known) = (game.machine(), self.lines.len());
        if std::mem::replace(&mut self.novelty, machine.novelty()) != self.novelty {
            let lines = machine.lines_run().filter(|it| it.2);
            self.lines
                .extend(lines.map(|(module, line, _)| (module, line)));
        }
        let has_a_new_count = game.frame().is_multiple_of(FRAMES_BETWEEN_LOOKS) && self.count(game);
        let line = (self.lines.len() > known).then_some(Novelty::Line);
        line.or(has_a_new_count.then_some(Novelty::Count))
    }

    fn count(&mut self, game: &ZeroGame) -> bool {
        let machine = game.machine();
        let modules =
            (game.main()..machine.module_count()).filter(|&it| machine.file_of(it).is_some());
        let mut is_new = false;
        for (name, value) in modules.flat_map(|it| machine.variables(it)) {
            for &(name, value) in [(name, value)].iter().chain(machine.own_attributes(value)) {
                let Value::Int(count @ 0..=99) = value else {
                    continue;
                };
                let known = self.counts.entry(name).or_insert_with(|| vec![count]);
                if known.len() < MOST_VALUES && !known.contains(&count) {
                    known.push(count);
                    is_new = true;
                }
            }
        }
        is_new
    }
}
