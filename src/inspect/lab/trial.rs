//! One experiment in progress.

use std::rc::Rc;

use super::Lab;
use super::area::Area;
use super::census::Figure;
use super::experiment::{Experiment, Lift, LiftSlot};
use pgzero::{Click, KeyCode, Status, ZeroGame};
use python::Fault;

const ABOUT_TO_TOUCH: f64 = 25.0;
const FAR_ABOVE: f64 = -50_000.0;

/// Why a frame did not come to its end.
#[derive(Clone)]
pub enum Halt {
    /// Its slice is used up, and `go_on` plays more of it.
    Unfinished,
    Quit,
    Fault(Box<Fault>),
}

#[derive(Clone)]
pub struct Trial {
    pub lab: Rc<Lab>,
    pub game: ZeroGame,
    pub experiment: Experiment,
    /// His box in the world, when he was last seen.
    pub player: Area,
    /// How far he moved in the last frame, across and down.
    pub step: [f64; 2],
    pub is_gone: bool,
    /// He met something that acts on him, so an odd move proves nothing.
    pub is_disturbed: bool,
    /// The most that his box has changed in size.
    pub blur: f64,
    was_near_a_hazard: bool,
    frame_cost: u64,
}

impl Trial {
    pub fn new(lab: Rc<Lab>) -> Self {
        let player = lab.cast.as_ref().map(|cast| &cast.player);
        Self {
            game: lab.scene.game.clone(),
            experiment: Experiment {
                frame: lab.scene.way_in.frame + 1,
                subject: player.and_then(Figure::value),
                ..lab.scene.way_in.clone()
            },
            player: player.map(|player| player.area).unwrap_or_default(),
            step: [0.0; 2],
            is_gone: player.is_none(),
            is_disturbed: false,
            blur: 0.0,
            was_near_a_hazard: false,
            frame_cost: 0,
            lab,
        }
    }

    /// One frame earlier, when nothing may have been drawn yet.
    pub fn before_the_first_frame(lab: Rc<Lab>) -> Self {
        let mut trial = Self::new(lab.clone());
        trial.game = lab.scene.before.clone();
        trial.experiment.frame -= 1;
        trial.player = lab.cast.as_ref().map_or(trial.player, |cast| cast.start);
        trial
    }

    pub fn area(&self, figure: &Figure) -> Option<Area> {
        self.lab.cast.as_ref()?.area(&self.game, figure)
    }

    /// The click is in the next frame.
    pub fn click(&mut self, at: [i32; 2]) {
        let frame = self.experiment.frame + 1;
        self.experiment.script.clicks.push(Click { at, frame });
    }

    /// Plays a frame with these keys held, as far as the scene's patience goes.
    pub fn play(&mut self, keys: &[KeyCode]) -> Result<(), Halt> {
        self.begin(keys);
        self.go_on(self.lab.scene.patience)
    }

    pub fn begin(&mut self, keys: &[KeyCode]) {
        self.experiment.extend(keys);
        let inputs = self.experiment.script.inputs(self.experiment.frame);
        self.game.begin_frame(&inputs);
        self.was_near_a_hazard = self.is_near_a_hazard(self.player, ABOUT_TO_TOUCH);
        self.frame_cost = 0;
    }

    /// How many steps the frame in progress has taken.
    pub fn frame_cost(&self) -> u64 {
        self.frame_cost
    }

    pub fn go_on(&mut self, slice: u64) -> Result<(), Halt> {
        let meter = &self.lab.scene.meter;
        let used = meter.used();
        let status = meter.run(&mut self.game, slice);
        self.frame_cost += meter.used() - used;
        self.game.take_happenings();
        match status.map_err(Halt::Fault)? {
            Status::Done => self.look(),
            Status::Paused => return Err(Halt::Unfinished),
            Status::Quit | Status::Stopped => return Err(Halt::Quit),
        }
        self.lab.longest_frame.update(|it| it.max(self.frame_cost));
        Ok(())
    }

    fn look(&mut self) {
        let Some(cast) = &self.lab.cast else { return };
        let (before, now) = (self.player, self.area(&cast.player));
        self.is_gone = now.is_none();
        self.player = now.unwrap_or(before);
        self.step = before.step_to(self.player);
        let usual = cast.player.area;
        let change = [
            usual.width - self.player.width,
            usual.height - self.player.height,
        ];
        self.blur = change
            .into_iter()
            .fold(self.blur, |most, by| most.max(by.abs()));
        // A touch may have sent them both away already.
        let has_leapt = before.distance(self.player) > ABOUT_TO_TOUCH;
        self.is_disturbed |= self.is_gone
            || has_leapt && self.was_near_a_hazard
            || self.is_near_a_hazard(before, 4.0)
            || self.is_near_a_hazard(self.player, 4.0);
    }

    fn is_near_a_hazard(&self, area: Area, reach: f64) -> bool {
        let room = area.grown(reach, reach);
        let mut hazards = self.lab.cast.iter().flat_map(|cast| &cast.hazards);
        !self.is_disturbed
            && hazards.any(|hazard| {
                let place = match hazard.is_still() {
                    true => Some(hazard.area),
                    false => self.area(hazard),
                };
                place.is_some_and(|place| place.overlaps(room))
            })
    }

    /// Picks him up, and puts him down within half a pixel of a place. He keeps his speed.
    pub fn put(&mut self, place: Area) -> Option<()> {
        let lab = self.lab.clone();
        let cast = lab.cast.as_ref()?;
        let by = [place.x() - self.player.x(), place.y() - self.player.y()];
        let slots = cast.handle.as_ref()?.slots.iter().zip(by);
        let shifts = slots.flat_map(|(slots, by)| slots.iter().map(move |it| (it.clone(), by)));
        self.lift(place, shifts.collect())?;
        // A mark stays where it is until the next frame is drawn.
        let own = cast.player.value().and_then(|_| self.area(&cast.player));
        self.player = own.unwrap_or(self.player.moved(by));
        Some(())
    }

    /// Moves another Actor or Rect, which the program may put straight back.
    pub fn shift(&mut self, figure: &Figure, by: [f64; 2]) -> Option<()> {
        let side = |axis: usize| Some((LiftSlot::side(figure, &self.game, axis)?, by[axis]));
        let shifts = vec![side(0)?, side(1)?];
        self.lift(self.area(figure)?.moved(by), shifts)
    }

    /// Far above the window, where it touches nothing.
    pub fn put_away(&mut self, figure: &Figure) -> Option<()> {
        self.shift(figure, [0.0, FAR_ABOVE - self.area(figure)?.top])
    }

    fn lift(&mut self, place: Area, shifts: Vec<(LiftSlot, f64)>) -> Option<()> {
        let lift = Lift {
            frame: self.experiment.frame + 1,
            to: [place.x(), place.y()],
            shifts,
        };
        lift.apply(&mut self.game)?;
        self.experiment.moves.push(lift);
        Some(())
    }
}
