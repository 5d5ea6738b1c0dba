//! What ought to be so at the end of a run, and how far a run is from that.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::backdrop::Backdrop;
use super::expectation;
use super::thing::{Follower, Reading, Thing};
use crate::debugger::path;
use crate::lab::Area;
use crate::search::{Recording, Seed};
use pgzero::ZeroGame;
use pgzero::paint::Imprint;
use python::{Fault, Target};

/// In pixels: a smaller move cannot be seen.
pub(super) const STILL: f64 = 1.5;
/// Of its pace. A smaller change is hard to see.
const CHANGE_OF_PACE: f64 = 0.1;
/// Two things that come this near have met.
pub(super) const TOUCHING: f64 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wish {
    /// Python that is true after the last frame.
    True(String),
    /// It does not move this way, which is one pixel along an axis.
    Still(Thing, [i8; 2]),
    Moves(Thing),
    /// Its pace is clearly under, or over, this. The flag is for up and down, and not across.
    Slower(Thing, bool, u32),
    Faster(Thing, bool, u32),
    /// Its centre comes within so many pixels of a point.
    At(Thing, [i32; 2], u32),
    Shows(Thing),
    Gone(Thing),
    Same(Thing),
    Changes(Thing),
    /// A number in a text goes up, or with false goes down.
    Counts(Thing, bool),
    /// They meet, and something comes of it. The number stands for how things ended when nothing did.
    Hit(Thing, Thing, u32),
}

impl Wish {
    pub(super) fn things(&self) -> Vec<&Thing> {
        use Wish::*;
        match self {
            True(_) => vec![],
            Still(it, _)
            | Moves(it)
            | Slower(it, ..)
            | Faster(it, ..)
            | At(it, ..)
            | Shows(it)
            | Gone(it)
            | Same(it)
            | Changes(it)
            | Counts(it, _) => vec![it],
            Hit(one, other, _) => vec![one, other],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Complaint {
    pub words: String,
    pub wish: Wish,
    /// It is about the frames from this one to the run's last.
    pub since: u64,
    #[serde(default, skip_serializing_if = "Backdrop::is_empty")]
    pub backdrop: Backdrop,
}

impl Complaint {
    pub fn expecting(expression: &str, frame: u64) -> Self {
        Self {
            words: format!("{expression} should be true"),
            wish: Wish::True(expression.into()),
            since: frame,
            backdrop: Backdrop::default(),
        }
    }
}

pub(super) fn apart(one: Area, other: Area) -> f64 {
    let down = one.top.max(other.top) - one.bottom().min(other.bottom());
    down.max(-one.shared_width(other))
}

/// In tenths of a pixel in a frame. The median leaves out a jump to a new place.
pub(super) fn pace<'r>(
    readings: impl Iterator<Item = &'r Reading>,
    is_upright: bool,
) -> Option<f64> {
    let areas = Vec::from_iter(readings.filter_map(|it| it.area));
    let steps = areas.windows(2).map(|pair| pair[0].step_to(pair[1]));
    let mut lengths = Vec::from_iter(steps.map(|by| by[usize::from(is_upright)].abs() * 10.0));
    lengths.sort_by(f64::total_cmp);
    lengths
        .get(lengths.len() / 2)
        .copied()
        .filter(|it| *it > 0.0)
}

/// Watches a run for one complaint.
#[derive(Clone)]
pub(super) struct Witness {
    complaint: Rc<Complaint>,
    followers: Vec<Follower>,
    /// For each frame, a reading of each thing.
    seen: Vec<Vec<Reading>>,
    /// How the moment began, beside the complaint's backdrop.
    stray: Option<String>,
    has_other_numbers: bool,
}

impl Witness {
    pub fn of(complaint: &Rc<Complaint>) -> Self {
        Self {
            followers: complaint
                .wish
                .things()
                .into_iter()
                .map(Follower::of)
                .collect(),
            complaint: complaint.clone(),
            seen: Vec::new(),
            stray: None,
            has_other_numbers: false,
        }
    }

    pub fn see(&mut self, game: &ZeroGame) {
        let Complaint {
            wish,
            since,
            backdrop,
            ..
        } = &*self.complaint;
        if game.frame() == *since {
            self.stray = backdrop.stray_in(game, wish);
            self.has_other_numbers = backdrop.has_other_numbers(game, wish);
        }
        if game.frame() >= *since {
            self.seen
                .push(self.followers.iter_mut().map(|it| it.read(game)).collect());
        }
    }

    /// Why this run cannot settle the complaint, if it has not come to the same moment.
    pub fn doubt(&self, is_met: bool) -> Option<String> {
        let difference = match &self.stray {
            Some(thing) if is_met => format!("{thing} is somewhere else"),
            _ if self.has_other_numbers && !is_met => "the number is a different one".into(),
            _ => return None,
        };
        Some(format!(
            "Your keys play out differently now: {difference} before this moment. Play the game to see if it is mended."
        ))
    }

    /// Where the things ended, and all the words on the screen. It is the same on any computer.
    pub fn ending(&self, game: &ZeroGame) -> u32 {
        let things = self.seen.last().into_iter().flatten();
        let things = things.map(|it| {
            format!(
                "{:?}",
                it.area.filter(|_| it.is_shown).map(|it| [it.left, it.top])
            )
        });
        let words = game
            .window()
            .strokes()
            .iter()
            .filter_map(|stroke| match &stroke.mark {
                Imprint::Text(text) => Some(text.words.to_string()),
                _ => None,
            });
        let all: String = things.chain(words).collect();
        all.bytes().fold(0, |sum: u32, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        })
    }

    /// 0 if the wish is met, and larger the further it is from that. `game` is after the last frame.
    pub fn gap(&self, game: &mut ZeroGame) -> Result<f64, Box<Fault>> {
        if let Wish::True(expression) = &self.complaint.wish {
            return expectation::gap(game, expression);
        }
        Ok(self.gap_of_things(game).unwrap_or(f64::INFINITY))
    }

    fn gap_of_things(&self, game: &ZeroGame) -> Option<f64> {
        let mut each = self.seen.iter().map(|things| &things[0]);
        let (first, last) = (each.clone().next()?, each.clone().next_back()?);
        let unless = |is_met: bool| f64::from(u8::from(!is_met));
        Some(match &self.complaint.wish {
            Wish::True(_) => return None,
            Wish::Still(_, [across, down]) => {
                let [x, y] = first.area?.step_to(last.area.filter(|_| last.is_shown)?);
                (x * f64::from(*across) + y * f64::from(*down) - STILL).max(0.0)
            }
            Wish::Moves(_) => {
                let start = first.area?;
                unless(
                    each.filter_map(|it| it.area)
                        .any(|it| start.step_to(it).iter().any(|by| by.abs() > STILL)),
                )
            }
            Wish::Slower(_, is_upright, was) => {
                (pace(each, *is_upright)? - f64::from(*was) * (1.0 - CHANGE_OF_PACE)).max(0.0)
            }
            Wish::Faster(_, is_upright, was) => {
                (f64::from(*was) * (1.0 + CHANGE_OF_PACE) - pace(each, *is_upright)?).max(0.0)
            }
            Wish::At(_, [x, y], within) => {
                let off = |it: Area| (it.x() - f64::from(*x)).hypot(it.y() - f64::from(*y));
                let nearest = each.filter_map(|it| it.area).map(off).reduce(f64::min)?;
                (nearest - f64::from(*within)).max(0.0)
            }
            Wish::Shows(_) => unless(each.any(|it| it.is_shown)),
            Wish::Gone(_) => unless(first.is_shown | (self.seen.len() == 1) && !last.is_shown),
            Wish::Same(_) => unless(last.words.is_some() && last.words == first.words),
            Wish::Changes(_) => {
                unless(each.any(|it| it.words.is_some() && it.words != first.words))
            }
            Wish::Counts(_, is_up) => {
                let mut steps = self.seen.windows(2);
                unless(steps.any(|pair| pair[1][0].has_gone(*is_up, &pair[0][0])))
            }
            Wish::Hit(.., unmended) => {
                let gaps = self
                    .seen
                    .iter()
                    .filter_map(|it| Some(apart(it[0].area?, it[1].area?)));
                let missed_by = (gaps.reduce(f64::min)? - TOUCHING).max(0.0);
                missed_by + unless(self.ending(game) != *unmended)
            }
        })
    }

    /// Where to start following the wrong value back.
    pub fn seeds(&self, recording: &Recording) -> Vec<Seed> {
        let (game, wish) = (&recording.game, &self.complaint.wish);
        if let Wish::True(expression) = wish {
            return expectation::seeds(game, expression);
        }
        let is_about_showing = matches!(wish, Wish::Shows(_) | Wish::Gone(_));
        let mut seeds = Vec::new();
        for (index, follower) in self.followers.iter().enumerate() {
            let drawn_by = self.seen.iter().rev().find_map(|it| it[index].drawn_by);
            let line =
                drawn_by.and_then(|[module, line]| recording.spot(module as usize, line as usize));
            let (Thing::Named(own), Some(value)) = (&follower.thing, follower.value) else {
                seeds.extend(line.map(Seed::Line));
                continue;
            };
            let picture = game
                .machine()
                .find_name("image")
                .filter(|_| matches!(wish, Wish::Same(_) | Wish::Changes(_)));
            seeds.push(match picture {
                Some(name) => Seed::Held(Target::Attribute(value, name), "image".into()),
                None => Seed::Whole(value, own.clone()),
            });
            if is_about_showing {
                let holder = path::parent(own);
                seeds.extend(path::follow(game, holder).map(|it| Seed::Whole(it, holder.into())));
                seeds.push(line.map_or(Seed::Uses("draw"), Seed::Line));
            }
        }
        if matches!(wish, Wish::Hit(..)) {
            seeds.extend(["colliderect", "collidelist", "collidepoint"].map(Seed::Uses));
        }
        seeds
    }
}

/// How many marks are in one picture and not in the other.
pub(super) fn marks_changed(one: &ZeroGame, other: &ZeroGame) -> usize {
    let [one, other] = [one, other].map(|game| {
        let strokes = game.window().strokes().iter();
        rustc_hash::FxHashSet::from_iter(strokes.map(|it| FxBuildHasher.hash_one(it)))
    });
    one.difference(&other)
        .count()
        .max(other.difference(&one).count())
}
