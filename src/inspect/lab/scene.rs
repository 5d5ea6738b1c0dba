//! A game at the moment where experiments start, with the way to get there.

use std::rc::Rc;

use super::area::Area;
use super::experiment::Experiment;
use super::meter::Meter;
use pgzero::{InputEvent, Program, Status, ZeroGame};

const LEAST_PATIENCE: u64 = 1_000_000;
/// For getting in and finding the roles.
const MOST_STEPS: u64 = 100_000_000;
const LEAST_LOAD_PATIENCE: u64 = 3_000_000;

#[derive(Clone)]
pub struct Scene {
    pub program: Rc<Program>,
    pub meter: Meter,
    /// Compiled, with none of it run.
    pub(super) unstarted: Rc<ZeroGame>,
    /// The keys and clicks that lead to `before`.
    pub way_in: Experiment,
    pub before: ZeroGame,
    /// One frame later, so that everything has been drawn.
    pub game: ZeroGame,
    /// A frame of more steps than this is given up, while roles are found.
    pub(super) patience: u64,
    /// And so is every frame, once the meter has come to this.
    pub(super) stop_at: u64,
}

impl Scene {
    /// None if the program stops on the way, or a frame takes more than `most_steps`.
    pub fn reach(
        program: &Program,
        way_in: &Experiment,
        meter: &Meter,
        most_steps: u64,
    ) -> Option<Self> {
        let unstarted = meter.load(program).ok()?;
        let mut game = unstarted.clone();
        (meter.run(&mut game, most_steps.max(LEAST_LOAD_PATIENCE)) == Ok(Status::Done))
            .then_some(())?;
        let loaded = Self {
            unstarted: Rc::new(unstarted),
            patience: most_steps,
            ..Self::of(program, game, meter)
        };
        loaded.followed_by(way_in)
    }

    /// A game that has run its top level, taken as it stands.
    pub fn of(program: &Program, game: ZeroGame, meter: &Meter) -> Self {
        Self {
            program: Rc::new(program.clone()),
            meter: meter.clone(),
            unstarted: Rc::new(game.clone()),
            way_in: Experiment::default(),
            before: game.clone(),
            game,
            patience: LEAST_PATIENCE,
            stop_at: meter.used() + MOST_STEPS,
        }
    }

    pub fn within(self, steps: u64) -> Self {
        Self {
            stop_at: self.meter.used() + steps,
            ..self
        }
    }

    /// The same way in, on another program or computer.
    pub fn of_another(&self, program: &Program, most_steps: u64) -> Option<Self> {
        Self::reach(program, &self.way_in, &self.meter, most_steps)
    }

    pub(super) fn has_time(&self) -> bool {
        self.meter.used() < self.stop_at
    }

    /// `way_in` goes on from this scene's own.
    pub fn followed_by(&self, way_in: &Experiment) -> Option<Self> {
        let mut before = self.before.clone();
        for frame in self.way_in.frame + 1..=way_in.frame {
            self.play(&mut before, &way_in.script.inputs(frame))?;
        }
        let (mut game, used) = (before.clone(), self.meter.used());
        self.play(&mut game, &way_in.script.inputs(way_in.frame + 1))?;
        Some(Self {
            program: self.program.clone(),
            meter: self.meter.clone(),
            unstarted: self.unstarted.clone(),
            way_in: way_in.clone(),
            before,
            game,
            patience: self
                .patience
                .min(LEAST_PATIENCE)
                .max(4 * (self.meter.used() - used)),
            stop_at: self.stop_at,
        })
    }

    /// Plays a whole frame of a clone. None if it does not get to the end.
    pub(crate) fn play(&self, game: &mut ZeroGame, inputs: &[InputEvent]) -> Option<()> {
        self.has_time().then_some(())?;
        game.begin_frame(inputs);
        let status = self.meter.run(game, self.patience);
        game.take_happenings();
        (status == Ok(Status::Done)).then_some(())
    }

    pub fn window(&self) -> Area {
        super::sight::window_of(&self.game)
    }
}
