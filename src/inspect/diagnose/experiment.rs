//! A run that can be played again: keys, clicks, and moves of the player by hand.

use pgzero::{Hold, InputEvent, InputScript, KeyCode, ZeroGame};
use python::Value;

/// A number in a program that says where something is.
#[derive(Clone, Debug, PartialEq)]
pub enum LiftSlot {
    Global(String),
    Attribute(Value, String),
    Item(Value, Value),
}

impl LiftSlot {
    pub(super) fn read(&self, game: &mut ZeroGame) -> Option<Value> {
        match self {
            Self::Global(name) => game.global(name),
            Self::Attribute(owner, name) => game.attribute(*owner, name).ok(),
            Self::Item(owner, key) => game
                .machine_mut()
                .aside(|machine| machine.item(*owner, *key))
                .ok(),
        }
    }

    /// An int stays an int.
    pub(super) fn shift(&self, game: &mut ZeroGame, by: i64) -> Option<()> {
        let moved = match self.read(game)? {
            Value::Int(number) => Value::Int(number.checked_add(by)?),
            other => Value::Float(other.as_number()? + by as f64),
        };
        let main = game.main();
        match self {
            Self::Global(name) => game.machine_mut().set_global(main, name, moved),
            Self::Attribute(owner, name) => game.set_attribute(*owner, name, moved).ok()?,
            Self::Item(owner, key) => game
                .machine_mut()
                .aside(|machine| machine.set_item(*owner, *key, moved))
                .ok()?,
        }
        Some(())
    }
}

/// The player is picked up just before a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Lift {
    pub frame: u64,
    /// Where his centre is put.
    pub to: [f64; 2],
    pub(super) shifts: Vec<(LiftSlot, i64)>,
}

impl Lift {
    pub(super) fn apply(&self, game: &mut ZeroGame) -> Option<()> {
        self.shifts
            .iter()
            .try_for_each(|(slot, by)| slot.shift(game, *by))
    }
}

/// It holds for the program that it was made on, from a fresh start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experiment {
    pub script: InputScript,
    pub moves: Vec<Lift>,
    /// The last frame, which is the one to look at.
    pub frame: u64,
    /// The Actor to look at.
    pub subject: Option<Value>,
}

impl Experiment {
    /// Makes this frame's moves in a game that has played the frames before, and gives its input.
    pub fn prepare(&self, game: &mut ZeroGame, frame: u64) -> Vec<InputEvent> {
        for lift in self.moves.iter().filter(|lift| lift.frame == frame) {
            lift.apply(game);
        }
        self.script.inputs(frame)
    }

    /// Adds a frame in which these keys are held.
    pub(super) fn extend(&mut self, keys: &[KeyCode]) {
        self.frame += 1;
        for &key in keys {
            let holds = &mut self.script.holds;
            match holds
                .iter_mut()
                .rfind(|hold| hold.key == key && hold.last + 1 == self.frame)
            {
                Some(hold) => hold.last = self.frame,
                None => holds.push(Hold {
                    key,
                    first: self.frame,
                    last: self.frame,
                }),
            }
        }
    }

    /// Drops whatever comes after a frame.
    pub(super) fn until(mut self, frame: u64) -> Self {
        self.frame = frame;
        self.script.holds.retain(|hold| hold.first <= frame);
        self.script
            .holds
            .iter_mut()
            .for_each(|hold| hold.last = hold.last.min(frame));
        self.script.clicks.retain(|click| click.frame <= frame);
        self.moves.retain(|lift| lift.frame <= frame);
        self
    }

    /// As `--keys` takes them.
    pub fn keys(&self) -> String {
        let written =
            self.script
                .holds
                .iter()
                .map(|Hold { key, first, last }| match first == last {
                    true => format!("{key}:{first}"),
                    false => format!("{key}:{first}-{last}"),
                });
        written.collect::<Vec<_>>().join(",")
    }

    /// As `--click` takes each.
    pub fn clicks(&self) -> Vec<String> {
        self.script
            .clicks
            .iter()
            .map(|click| format!("{},{}@{}", click.at[0], click.at[1], click.frame))
            .collect()
    }
}
