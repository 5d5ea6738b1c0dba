//! A program made ready for experiments, and the places in its level where they can be held.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::area::{Area, Way};
use super::cast::Cast;
use super::trial::{Bench, Trial};
use crate::diagnose::experiment::Experiment;
use crate::diagnose::meter::{Meter, PER_LOAD};
use crate::diagnose::verdict::{Tried, not_sure, sure};
use pgzero::{Happening, KeyCode, Program, Status, ZeroGame};
use python::{Observer, Value};

/// How far from a tile's top his feet may rest. A pupil may allow for a sprite's empty rows.
pub const SLACK: f64 = 6.0;
const GRID: f64 = 20.0;
const LEAST_FRAME_STEPS: u64 = 300_000;
const MOST_LOAD_STEPS: u64 = 5_000_000;
/// How far a skeleton may walk while an experiment goes on.
const SKELETON_REACH: f64 = 140.0;

pub struct Lab {
    pub program: Program,
    bench: Rc<Bench>,
    /// The sizes of the images are platlab's guess.
    pub has_stand_ins: bool,
    landed: OnceCell<Tried<Trial>>,
    acceleration: OnceCell<f64>,
    pub jump_key: OnceCell<KeyCode>,
}

impl Lab {
    /// None if the program does not get through frame 1, or has nothing that could be a player.
    pub fn open(
        program: &Program,
        meter: &Meter,
        observer: Option<Rc<RefCell<dyn Observer>>>,
    ) -> Option<Self> {
        meter.add(PER_LOAD);
        let mut loaded = ZeroGame::load(program).ok()?;
        loaded.machine_mut().set_observer(observer);
        (meter.run(&mut loaded, MOST_LOAD_STEPS) == Ok(Status::Done)).then_some(())?;
        let mut base = loaded.clone();
        base.begin_frame(&[]);
        let used = meter.used();
        (meter.run(&mut base, MOST_LOAD_STEPS / 5) == Ok(Status::Done)).then_some(())?;
        let frame_steps = LEAST_FRAME_STEPS.max(20 * (meter.used() - used));
        let has_stand_ins = base
            .take_happenings()
            .iter()
            .any(|happening| matches!(happening, Happening::Assumed(_)))
            && program.folder.list("images").is_none();
        let cast = Cast::find(&loaded, &base, meter, frame_steps)?;
        let bench = Rc::new(Bench {
            cast,
            base,
            meter: meter.clone(),
            frame_steps,
            handle: OnceCell::new(),
            stalled: OnceCell::new(),
        });
        Some(Self {
            program: program.clone(),
            bench,
            has_stand_ins,
            landed: OnceCell::new(),
            acceleration: OnceCell::new(),
            jump_key: OnceCell::new(),
        })
    }

    pub fn cast(&self) -> &Cast {
        &self.bench.cast
    }

    /// Each skeleton's Actor, and the objects that have one as an attribute.
    pub fn skeletons_and_holders(&self) -> Vec<Value> {
        let machine = self.bench.base.machine();
        let is_one = |value: Value| self.cast().skeletons.iter().any(|it| it.value == value);
        let holds_one = |it: Value| machine.own_attributes(it).iter().any(|part| is_one(part.1));
        let mut objects = machine.live_objects();
        objects.retain(|&object| is_one(object) || holds_one(object));
        objects
    }

    pub fn meter(&self) -> &Meter {
        &self.bench.meter
    }

    /// A game that an experiment left in a frame that may be endless.
    pub fn stalled(&self) -> Option<(ZeroGame, Experiment)> {
        self.bench.stalled.get().cloned()
    }

    pub fn trial(&self) -> Trial {
        Trial::new(self.bench.clone())
    }

    pub fn trial_at(&self, place: Area) -> Tried<Trial> {
        let mut trial = self.trial();
        trial.put(place).map(|()| trial)
    }

    /// The player's box, to be placed.
    pub fn body(&self) -> Area {
        self.cast().player.area
    }

    /// Whether his picture's box may not be the one that collides.
    pub fn is_indirect(&self) -> bool {
        self.bench.handle().is_none_or(|handle| handle.is_indirect)
    }

    /// Nothing is in it, and no skeleton is about to be.
    pub fn is_clear(&self, room: Area) -> bool {
        let cast = self.cast();
        let reach = |is_still: bool| if is_still { 6.0 } else { 40.0 };
        !cast.ledges.iter().any(|ledge| ledge.overlaps(room))
            && !cast.others.iter().any(|other| {
                other
                    .area
                    .grown(reach(other.is_still()), 6.0)
                    .overlaps(room)
            })
    }

    pub fn is_in_view(&self, room: Area) -> bool {
        self.cast().window.holds(room) && self.is_clear(room)
    }

    /// The highest place in the window with this much room on each side of him, and under him.
    pub fn open_air(&self, beside: f64, below: f64) -> Option<Area> {
        let window = self.cast().window;
        let along = |length: f64| (1..(length / GRID) as i32).map(|index| f64::from(index) * GRID);
        let mut places =
            along(window.height).flat_map(|top| along(window.width).map(move |x| (x, top)));
        places.find_map(|(x, top)| {
            let place = self.body().with_x(x).with_top(top);
            self.is_in_view(place.grown(beside, 0.0).swept(0.0, below))
                .then_some(place)
        })
    }

    /// Trials with that much room: from his own start if it has, and then from a place found.
    pub fn trials_in_open_air(
        &self,
        beside: f64,
        below: f64,
    ) -> impl Iterator<Item = Tried<Trial>> {
        let has_room = self.is_in_view(self.body().grown(beside, -1.0).swept(0.0, below));
        let placed =
            std::iter::once_with(move || self.trial_at(sure(self.open_air(beside, below))?));
        has_room.then(|| Ok(self.trial())).into_iter().chain(placed)
    }

    /// High above the window, where nothing can be in his way.
    pub fn high_up(&self) -> Area {
        self.body()
            .with_x(self.cast().window.x())
            .with_top(-100_000.0)
    }

    /// How much faster he falls in each frame. It is 1 if that cannot be measured.
    pub fn acceleration(&self) -> f64 {
        let measured = || -> Tried<f64> {
            let steps = self.trial_at(self.high_up())?.play_for(6, &[])?;
            Ok((steps[5].down - steps[0].down) / 5.0)
        };
        *self
            .acceleration
            .get_or_init(|| measured().ok().filter(|gain| *gain > 0.0).unwrap_or(1.0))
    }

    /// The furthest that he can drop in the first frames of a fall from rest.
    pub fn gentle_drop(&self) -> f64 {
        let first = (self.body().y() - self.cast().start.y()).abs();
        3.0 * self.acceleration().max(first) + 2.5
    }

    /// How far he walks in a frame.
    pub fn pace(&self, way: Way) -> Tried<f64> {
        let key = sure(self.cast().key(way))?;
        let pace = |trial: Tried<Trial>| {
            Some(trial.ok()?.play_for(3, &[key]).ok()?[2].across * way.sign())
        };
        sure(
            self.trials_in_open_air(40.0, 0.0)
                .filter_map(pace)
                .find(|pace| *pace > 0.0),
        )
    }

    /// Plays until he has stood on a ledge for a few frames.
    pub fn settle(&self, trial: &mut Trial, most_frames: usize) -> Tried<Area> {
        let mut stood = 0;
        for _ in 0..most_frames {
            let step = trial.play(&[])?;
            let slack = if self.is_indirect() {
                self.body().height / 3.0
            } else {
                SLACK
            };
            let ledge = self
                .cast()
                .ledge_under(trial.player, slack)
                .filter(|_| step.down.abs() <= 1.0);
            stood = if ledge.is_some() { stood + 1 } else { 0 };
            if let Some(ledge) = ledge.filter(|_| stood >= 3) {
                return Ok(ledge);
            }
        }
        not_sure()
    }

    /// Standing where he lands by himself.
    pub fn landed(&self) -> Tried<Trial> {
        let land = || {
            let mut trial = self.trial();
            sure(self.ledge_below_start())?;
            self.settle(&mut trial, 200)?;
            if trial.is_disturbed {
                not_sure()
            } else {
                Ok(trial)
            }
        };
        self.landed.get_or_init(land).clone()
    }

    pub fn ledge_below_start(&self) -> Option<Area> {
        let body = self.body();
        let below =
            self.cast().ledges.iter().filter(|ledge| {
                ledge.shared_width(body) > 0.0 && ledge.top >= body.bottom() - SLACK
            });
        below.copied().min_by(|a, b| a.top.total_cmp(&b.top))
    }

    /// Places to stand with this much room overhead, away from skeletons first.
    pub fn footholds(&self, headroom: f64) -> Vec<Area> {
        let cast = self.cast();
        let on_tiles = cast
            .tiles
            .iter()
            .map(|tile| self.body().with_x(tile.area.x()).with_bottom(tile.area.top));
        let mut places: Vec<Area> = on_tiles
            .filter(|place| self.is_in_view(place.grown(2.0, 0.0).swept(0.0, -headroom)))
            .collect();
        places.sort_by_key(|&place| self.is_patrolled(place));
        places
    }

    pub fn is_patrolled(&self, place: Area) -> bool {
        let mut walkers = self.cast().others.iter().filter(|other| !other.is_still());
        walkers.any(|walker| walker.area.grown(SKELETON_REACH, 10.0).overlaps(place))
    }

    pub fn standing_at(&self, place: Area) -> Tried<Trial> {
        let mut trial = self.trial_at(place.with_bottom(place.bottom() - 2.0))?;
        self.settle(&mut trial, 30)?;
        Ok(trial)
    }

    /// Trials in which he stands with this much room overhead: where he lands, then elsewhere.
    pub fn trials_standing(&self, headroom: f64) -> impl Iterator<Item = Tried<Trial>> {
        let has_room = move |trial: &Trial| {
            self.is_clear(trial.player.grown(0.0, -SLACK).swept(0.0, -headroom))
        };
        let by_himself = self.landed().ok().filter(has_room).map(Ok);
        let placed = self
            .footholds(headroom)
            .into_iter()
            .take(3)
            .map(|place| self.standing_at(place));
        by_himself.into_iter().chain(placed)
    }
}
