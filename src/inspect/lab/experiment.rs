//! A run that can be played again: keys, clicks, and moves of the player by hand.

use std::sync::Arc;

use super::census::Figure;
use super::sight;
use crate::debugger::{controls, path};
use base::input::Input;
use pgzero::{Hold, InputEvent, InputScript, KeyCode, ZeroGame, box_of};
use python::Value;

const SIDES: [&str; 2] = ["left", "top"];

/// A number in a program that says where something is.
#[derive(Clone, Debug, PartialEq)]
pub enum LiftSlot {
    /// By its path.
    Number(Arc<str>),
    /// For a box that no path leads to. It has the axis.
    Side(Value, usize),
}

impl LiftSlot {
    pub(super) fn side(figure: &Figure, game: &ZeroGame, axis: usize) -> Option<Self> {
        let value = figure.value_in(game)?;
        Some(match &figure.path {
            Some(own) if path::follow(game, own) == Some(value) => {
                Self::Number(format!("{own}.{}", SIDES[axis]).into())
            }
            _ => Self::Side(value, axis),
        })
    }

    /// An int stays an int.
    pub(super) fn shift(&self, game: &mut ZeroGame, by: f64) -> Option<()> {
        let moved = |now: Value| match now {
            Value::Int(number) => number.checked_add(by.round() as i64).map(Value::Int),
            other => Some(Value::from(other.as_number()? + by)),
        };
        match *self {
            Self::Number(ref own) => path::set(game, own, moved(path::follow(game, own)?)?),
            Self::Side(owner, axis) => {
                game.machine().holds(owner).then_some(())?;
                let now = game.machine().peek_attribute(owner, SIDES[axis])?;
                game.set_attribute(owner, SIDES[axis], moved(now)?).ok()
            }
        }
    }
}

/// The player is picked up just before a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Lift {
    pub frame: u64,
    /// Where his centre is put.
    pub to: [f64; 2],
    pub(super) shifts: Vec<(LiftSlot, f64)>,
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
    /// A person's very input in frames 1, 2 and on, which the script only comes close to.
    pub played: Arc<[Input]>,
    pub moves: Vec<Lift>,
    /// The last frame, which is the one to look at.
    pub frame: u64,
    /// The Actor to look at.
    pub subject: Option<Value>,
}

impl Experiment {
    pub fn of_play(inputs: &[Input]) -> Self {
        Self {
            played: inputs.into(),
            ..controls::scripted(inputs)
        }
    }

    /// Makes this frame's moves in a game that has played the frames before, and gives its input.
    pub fn prepare(&self, game: &mut ZeroGame, frame: u64) -> Vec<InputEvent> {
        for lift in self.moves.iter().filter(|lift| lift.frame == frame) {
            lift.apply(game);
        }
        let held = |frame: u64| self.played.get((frame as usize).wrapping_sub(1)).copied();
        match held(frame) {
            Some(now) => controls::changes(held(frame - 1).unwrap_or_default(), now),
            None => self.script.inputs(frame),
        }
    }

    /// Makes the game's next frame ready to run.
    pub fn begin_next(&self, game: &mut ZeroGame) {
        let inputs = self.prepare(game, game.frame() + 1);
        game.begin_frame(&inputs);
    }

    /// Adds a frame in which these keys are held.
    pub(crate) fn extend(&mut self, keys: &[KeyCode]) {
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
    pub fn until(mut self, frame: u64) -> Self {
        self.frame = frame;
        if self.played.len() as u64 > frame {
            self.played = self.played[..frame as usize].into();
        }
        self.script.holds.retain(|hold| hold.first <= frame);
        self.script
            .holds
            .iter_mut()
            .for_each(|hold| hold.last = hold.last.min(frame));
        self.script.clicks.retain(|click| click.frame <= frame);
        self.moves.retain(|lift| lift.frame <= frame);
        self
    }

    /// The same, but after another's keys and clicks.
    pub(crate) fn after(mut self, first: &Self) -> Self {
        let script = &mut self.script;
        for hold in &mut script.holds {
            (hold.first, hold.last) = (hold.first + first.frame, hold.last + first.frame);
        }
        script
            .clicks
            .iter_mut()
            .for_each(|click| click.frame += first.frame);
        script
            .holds
            .splice(0..0, first.script.holds.iter().copied());
        script
            .clicks
            .splice(0..0, first.script.clicks.iter().copied());
        self.frame += first.frame;
        self
    }

    /// Where the subject is on the screen.
    pub fn subject_in(&self, game: &ZeroGame) -> Option<[f64; 4]> {
        let subject = self.subject.filter(|&it| game.machine().holds(it))?;
        let drawn = sight::own_stroke(game, subject).and_then(sight::area_of);
        let drawn = drawn.map(|area| [area.left, area.top, area.width, area.height]);
        drawn.or(box_of(game.machine(), subject))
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
