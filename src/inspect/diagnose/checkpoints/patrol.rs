//! Stage 11b: skeletons pace their ledges, and face the way that they go.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagnose::lab::area::{Area, Way};
use crate::diagnose::lab::cast::stroke_of;
use crate::diagnose::lab::trial::Trial;
use crate::diagnose::lab::{Lab, SLACK};
use crate::diagnose::verdict::{Tried, Verdict, not_sure, sure};
use pgzero::paint::{Imprint, paint};
use python::Value;

const LONGEST_WATCH: usize = 900;
/// A skeleton may pause at an end, but not for longer.
const LONGEST_PAUSE: usize = 150;
const LEAP: f64 = 25.0;
const SHIVER_FRAMES: usize = 3;
const SHIVERS: usize = 8;
/// How often he is put back up, while he is kept out of the way.
const FRAMES_PARKED: usize = 200;

/// One skeleton's walk so far.
pub struct WatchedWalk {
    pub value: Value,
    pub home: Area,
    pub area: Area,
    pub step: f64,
    /// 1, -1, or 0 before it has moved.
    pub heading: f64,
    pub turns: usize,
    pub frames_since_turn: usize,
    frames_still: usize,
    /// How many turns in a row came straight after another.
    shivers: usize,
}

impl WatchedWalk {
    fn advance(&mut self, area: Area) {
        self.step = area.x() - self.area.x();
        self.area = area;
        self.frames_since_turn += 1;
        self.frames_still = if self.step == 0.0 {
            self.frames_still + 1
        } else {
            0
        };
        if self.step * self.heading < 0.0 {
            self.shivers = if self.frames_since_turn <= SHIVER_FRAMES {
                self.shivers + 1
            } else {
                0
            };
            self.turns += 1;
            self.frames_since_turn = 0;
        }
        if self.step != 0.0 {
            self.heading = self.step.signum();
        }
    }
}

/// Plays with no keys until `is_enough`, with the player out of the skeletons' way.
pub fn watch_until(
    lab: &Lab,
    mut is_enough: impl FnMut(&Trial, &[WatchedWalk]) -> Tried<bool>,
) -> Tried<Trial> {
    let cast = lab.cast();
    sure(cast.skeletons.first())?;
    let is_beside = |player: Area| {
        cast.skeletons.iter().any(|skeleton| {
            (skeleton.area.bottom() - player.bottom()).abs() < skeleton.area.height + player.height
        })
    };
    let is_safe = lab.landed().is_ok_and(|landed| {
        let ledge = cast
            .ledge_under(landed.player, SLACK)
            .unwrap_or(landed.player);
        !is_beside(landed.player)
            || !cast.skeletons.iter().any(|skeleton| {
                ledge
                    .grown(landed.player.width, 2.0)
                    .overlaps(skeleton.area)
            })
    });
    let mut trial = lab.trial();
    let mut walks: Vec<WatchedWalk> = Vec::new();
    for skeleton in &cast.skeletons {
        let (value, area) = (skeleton.value, skeleton.area);
        walks.push(WatchedWalk {
            value,
            home: area,
            area,
            step: 0.0,
            heading: 0.0,
            turns: 0,
            frames_since_turn: 0,
            frames_still: 0,
            shivers: 0,
        });
    }
    for frame in 0..LONGEST_WATCH {
        if !is_safe && frame % FRAMES_PARKED == 0 {
            trial.put(lab.high_up())?;
        }
        let step = trial.play(&[])?;
        // If he was sent back, so were they.
        sure((step.down > -2.0 * LEAP && step.across.abs() < LEAP).then_some(()))?;
        for walk in &mut walks {
            walk.advance(trial.area(walk.value)?);
        }
        if is_enough(&trial, &walks)? {
            return Ok(trial);
        }
        // Nothing more will be learnt from skeletons that have all stopped, or from one that is gone.
        let is_gone = |walk: &WatchedWalk| {
            let room = cast.window.grown(2.0 * walk.area.width, walk.area.height);
            walk.home.overlaps(cast.window) && !walk.area.overlaps(room)
        };
        if walks.iter().all(|walk| walk.frames_still > LONGEST_PAUSE) || walks.iter().any(is_gone) {
            break;
        }
    }
    not_sure()
}

pub fn keep_to_their_ledges(lab: &Lab) -> Verdict {
    let cast = lab.cast();
    let is_anyone_walking = cast.skeletons.iter().any(|skeleton| !skeleton.is_still());
    let mut ledges: Vec<Option<Area>> = vec![None; cast.skeletons.len()];
    let mut frames = 0;
    let watched = watch_until(lab, |trial, walks| {
        frames += 1;
        for (walk, ledge) in walks.iter().zip(&mut ledges) {
            *ledge = ledge.or_else(|| cast.ledge_under(walk.area, SLACK));
            if !is_anyone_walking
                && walks
                    .iter()
                    .all(|walk| walk.frames_still > LONGEST_PAUSE / 3)
            {
                return trial.about(walk.value).absent("stand");
            }
            if let Some((symptom, amount)) = ledge.and_then(|ledge| fault_in(lab, walk, ledge)) {
                return trial.about(walk.value).broken(symptom, amount);
            }
        }
        let has_been_round =
            |walk: &WatchedWalk| walk.turns >= 2 && walk.frames_since_turn > SHIVER_FRAMES;
        Ok(walks.iter().all(has_been_round) || frames == LONGEST_WATCH)
    });
    watched?.pass()
}

fn fault_in(lab: &Lab, walk: &WatchedWalk, ledge: Area) -> Option<(&'static str, f64)> {
    let past = |bounds: Area| {
        Way::BOTH
            .map(|way| (walk.area.x() - bounds.side(way)) * way.sign())
            .into_iter()
            .fold(f64::MIN, f64::max)
    };
    let allowed = SLACK + 2.0 * walk.step.abs();
    let has_room = ledge.width > walk.area.width + 16.0;
    let in_a_wall = lab
        .cast()
        .ledges
        .iter()
        .any(|wall| wall.overlaps(walk.area.grown(-walk.area.width / 2.0 + 1.0, -2.0 * SLACK)));
    let was_in_a_wall = lab
        .cast()
        .ledges
        .iter()
        .any(|wall| wall.overlaps(walk.home.grown(0.0, -SLACK)));
    Some(match walk.step.abs() {
        step if step > LEAP => ("leaps", step),
        _ if (walk.area.bottom() - ledge.top).abs() > 2.0 * SLACK => {
            ("up-or-down", walk.area.bottom() - ledge.top)
        }
        _ if past(ledge) > allowed && past(ledge) < walk.area.width => ("on-air", past(ledge)),
        _ if past(lab.cast().window) > allowed && walk.home.overlaps(lab.cast().window) => {
            ("leaves", 0.0)
        }
        _ if in_a_wall && !was_in_a_wall => ("through-wall", 0.0),
        _ if walk.shivers >= SHIVERS && has_room => ("shivers", 0.0),
        _ if walk.frames_still > LONGEST_PAUSE && has_room => ("stuck", 0.0),
        _ => return None,
    })
}

/// How the skeletons have looked while going each way.
#[derive(Default)]
pub struct Facing {
    /// By the picture's id. Two recipes can give the same pixels.
    looks: FxHashMap<u64, u64>,
    /// A skeleton, its look and its heading.
    seen: Vec<(Value, u64, f64)>,
    /// Each one's look and heading in the last two frames.
    recent: FxHashMap<usize, [Option<(u64, f64)>; 2]>,
    /// Its look changes as it walks, so a look may not be a facing.
    is_animated: bool,
}

impl Facing {
    fn look(&mut self, trial: &Trial, skeleton: Value) -> Option<u64> {
        let Imprint::Picture { picture, .. } = &stroke_of(&trial.game, skeleton)?.mark else {
            return None;
        };
        Some(
            *self
                .looks
                .entry(picture.id())
                .or_insert_with(|| FxBuildHasher.hash_one(&paint(picture).colours)),
        )
    }

    /// Only frames well between two turns count, since a program may turn before or after it moves.
    pub fn note(&mut self, trial: &Trial, walks: &[WatchedWalk]) {
        for (index, walk) in walks.iter().enumerate() {
            let now = self
                .look(trial, walk.value)
                .zip((walk.step != 0.0).then_some(walk.heading));
            let [older, old] = self.recent.insert(index, [None; 2]).unwrap_or_default();
            self.recent.insert(index, [old, now]);
            if let (Some(older), Some((look, heading)), Some(now)) = (older, old, now)
                && older.1 == heading
                && now.1 == heading
                && walk.frames_since_turn > SHIVER_FRAMES
            {
                self.is_animated |= older.0 != look;
                if !self.seen.contains(&(walk.value, look, heading)) {
                    self.seen.push((walk.value, look, heading));
                }
            }
        }
    }

    fn has_looked(&self, skeleton: Value, look: u64, heading: f64) -> bool {
        self.seen.contains(&(skeleton, look, heading))
    }

    fn changes(&self, skeleton: Value) -> bool {
        let mut looks = self
            .seen
            .iter()
            .filter(|(one, ..)| *one == skeleton)
            .map(|(_, look, _)| look);
        looks
            .next()
            .is_some_and(|first| looks.any(|look| look != first))
    }

    /// Whether it looks now as it did only when going the other way.
    pub fn is_backwards(&mut self, trial: &Trial, skeleton: Value, step: f64) -> bool {
        let heading = step.signum();
        let look = self
            .look(trial, skeleton)
            .filter(|_| step != 0.0 && !self.is_animated && self.changes(skeleton));
        look.is_some_and(|look| {
            self.has_looked(skeleton, look, -heading) && !self.has_looked(skeleton, look, heading)
        })
    }
}

/// Nobody can tell which way a picture faces. But if it changes, one look must go with each way.
pub fn face_their_way(lab: &Lab) -> Verdict {
    sure(
        lab.cast()
            .skeletons
            .iter()
            .find(|skeleton| !skeleton.is_still()),
    )?;
    let mut facing = Facing::default();
    let trial = watch_until(lab, |trial, walks| {
        facing.note(trial, walks);
        let is_two_faced = |&&(skeleton, look, heading): &&(Value, u64, f64)| {
            facing.changes(skeleton) && facing.has_looked(skeleton, look, -heading)
        };
        match facing
            .seen
            .iter()
            .find(is_two_faced)
            .filter(|_| !facing.is_animated)
        {
            Some(&(skeleton, ..)) => trial.about(skeleton).broken("backwards", 0.0),
            None => Ok(walks.iter().any(|walk| {
                let turns = if facing.changes(walk.value) { 3 } else { 2 };
                walk.turns >= turns && walk.frames_since_turn > 2 * SHIVER_FRAMES
            })),
        }
    })?;
    match lab
        .cast()
        .skeletons
        .iter()
        .find(|skeleton| facing.changes(skeleton.value))
    {
        Some(_) if facing.is_animated => not_sure(),
        Some(_) => trial.pass(),
        None => trial.about(lab.cast().skeletons[0].value).absent("never"),
    }
}
