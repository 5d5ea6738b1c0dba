//! The few complaints that make sense about a thing, given what it has just done.

use std::rc::Rc;

use super::backdrop::Backdrop;
use super::complaint::{Complaint, STILL, TOUCHING, Wish, Witness, apart, pace};
use super::thing::{Follower, Pointed, Reading, Thing, numbers_in};
use crate::debugger::{Past, path};
use crate::lab::Area;
use pgzero::ZeroGame;

/// A pupil pauses up to two seconds after they see it.
const MOST_FRAMES: usize = 120;
const MOST_STEPS: i64 = 6_000_000;
/// What ought to have happened gets this long to do so.
const A_MOMENT: usize = 30;
/// In tenths of a pixel in a frame.
const LEAST_PACE: f64 = 10.0;
const MOST_HITS: usize = 2;
/// Of the things that might have been hit.
const MOST_NEIGHBOURS: usize = 12;

/// The game in each of the last frames up to a pause.
pub struct Lately {
    pub(super) games: Vec<ZeroGame>,
    pub things: Vec<Pointed>,
}

impl Lately {
    pub fn of(past: &dyn Past, frame: usize) -> Option<Self> {
        let steps = past.before(frame)?.0.steps_in_frame().max(1);
        let frames = MOST_FRAMES.min((MOST_STEPS / steps) as usize).max(2);
        let first = (frame + 1).saturating_sub(frames).max(1);
        let (mut play, _) = past.before(first)?;
        let mut games = Vec::new();
        for frame in first..=frame {
            while play.step(past.input(frame), i64::MAX).0.is_pending() {}
            games.push(play.game().clone());
        }
        Self::of_games(games)
    }

    pub(super) fn of_games(games: Vec<ZeroGame>) -> Option<Self> {
        Some(Self {
            things: Pointed::all(games.last()?),
            games,
        })
    }

    /// The frontmost, by its place among the things.
    pub fn thing_at(&self, [x, y]: [f64; 2]) -> Option<usize> {
        let point = Area::from([x, y, 0.0, 0.0]);
        // A bullet is hard to click.
        let is_on = |slack| {
            move |it: &Pointed| {
                it.area
                    .is_some_and(|area| area.grown(slack, slack).holds(point))
            }
        };
        [0.0, 8.0]
            .into_iter()
            .find_map(|slack| self.things.iter().rposition(is_on(slack)))
    }

    /// One for each of the games.
    pub(super) fn readings(&self, thing: &Thing) -> Vec<Reading> {
        let mut follower = Follower::of(thing);
        let mut readings = Vec::from_iter(self.games.iter().rev().map(|it| follower.read(it)));
        readings.reverse();
        readings
    }

    /// The thing as it was called in one of the games, since its place in a list may have changed.
    fn as_called_in(&self, thing: &Thing, index: usize) -> Thing {
        let earlier =
            |own: &str| path::to(&self.games[index], path::follow(self.games.last()?, own)?);
        match thing {
            Thing::Named(own) if own.contains('[') => {
                earlier(own).map_or(thing.clone(), Thing::Named)
            }
            _ => thing.clone(),
        }
    }

    fn complaint(
        &self,
        it: &Pointed,
        words: &str,
        since: usize,
        wish: impl Fn(Thing) -> Wish,
    ) -> Complaint {
        let wish = wish(self.as_called_in(&it.thing, since));
        let around = [&self.games[0], &self.games[self.games.len() - 1]];
        Complaint {
            words: format!("{} {words}", it.name),
            backdrop: Backdrop::of(&self.games[since], around, &wish),
            wish,
            since: self.games[since].frame(),
        }
    }

    /// The start of the last moment, or of the thing itself if it is newer.
    fn a_moment_ago(readings: &[Reading]) -> usize {
        let made = readings
            .iter()
            .position(|it| it.area.is_some() || it.is_shown);
        readings
            .len()
            .saturating_sub(A_MOMENT)
            .max(made.unwrap_or(0))
    }

    pub fn offers(&self, it: &Pointed) -> Vec<Complaint> {
        let readings = self.readings(&it.thing);
        let recent = Self::a_moment_ago(&readings);
        if it.area.is_none() {
            let since = readings
                .iter()
                .rposition(|it| it.is_shown)
                .map_or(0, |it| it + 1);
            let since = since.max(recent).min(readings.len() - 1);
            return vec![self.complaint(it, "should be showing", since, Wish::Shows)];
        }
        let mut offers = match it.thing {
            Thing::Text(_) => [
                self.about_numbers(it, &readings),
                self.about_words(it, &readings, ""),
            ]
            .concat(),
            _ => [
                self.about_moving(it, &readings),
                self.about_pace(it, &readings),
                self.about_hits(it, &readings),
                self.about_words(it, &readings, " its picture"),
            ]
            .concat(),
        };
        let shown = readings.iter().rposition(|it| !it.is_shown);
        let since = if shown.is_some() {
            readings.len() - 1
        } else {
            0
        };
        offers.push(self.complaint(it, "should be gone", since, Wish::Gone));
        offers
    }

    fn about_numbers(&self, it: &Pointed, readings: &[Reading]) -> Vec<Complaint> {
        let now = &readings[readings.len() - 1];
        if numbers_in(now.words.as_deref().unwrap_or("")).is_empty() {
            return Vec::new();
        }
        let before = readings.iter().rposition(|it| it.words != now.words);
        let offer = |(is_up, words)| {
            // If its last change was this way, the complaint is about the time since then.
            let since = before.map_or(0, |it| it + usize::from(now.has_gone(is_up, &readings[it])));
            self.complaint(it, words, since, |it| Wish::Counts(it, is_up))
        };
        [
            (false, "should have gone down"),
            (true, "should have gone up"),
        ]
        .map(offer)
        .into()
    }

    fn about_words(&self, it: &Pointed, readings: &[Reading], what: &str) -> Vec<Complaint> {
        let now @ Some(_) = &readings[readings.len() - 1].words else {
            return Vec::new();
        };
        let before = readings.iter().rposition(|it| it.words != *now);
        let other = before.filter(|&it| readings[it].words.is_some());
        let same = other.map(|since| {
            self.complaint(
                it,
                &format!("should not have changed{what}"),
                since,
                Wish::Same,
            )
        });
        let since = before.map_or(0, |it| it + 1);
        let changes = self.complaint(
            it,
            &format!("should have changed{what}"),
            since,
            Wish::Changes,
        );
        same.into_iter().chain([changes]).collect()
    }

    fn about_moving(&self, it: &Pointed, readings: &[Reading]) -> Vec<Complaint> {
        let step = |index: usize| Some(readings[index].area?.step_to(readings[index + 1].area?));
        let steps = 0..readings.len() - 1;
        let mut offers = Vec::new();
        for (axis, ways) in [["left", "right"], ["up", "down"]].into_iter().enumerate() {
            let way = |index: usize| {
                step(index)
                    .map(|by| by[axis])
                    .filter(|by| *by != 0.0)
                    .map(|by| by > 0.0)
            };
            let Some((last, is_forward)) = steps.clone().rev().find_map(|it| Some((it, way(it)?)))
            else {
                continue;
            };
            // A slow thing does not gain a pixel in every frame.
            let goes_on = |index: usize| {
                (index.saturating_sub(2)..=index).any(|it| way(it) == Some(is_forward))
            };
            let first = (0..last)
                .rev()
                .take_while(|&it| way(it) != Some(!is_forward) && goes_on(it))
                .last();
            let since = first.unwrap_or(last);
            let ends = readings[since].area.zip(it.area);
            if ends.is_some_and(|(from, to)| {
                from.step_to(to)[axis] * if is_forward { 1.0 } else { -1.0 } > STILL
            }) {
                let words = format!("should not have moved {}", ways[usize::from(is_forward)]);
                let mut way = [0; 2];
                way[axis] = if is_forward { 1 } else { -1 };
                offers.push(self.complaint(it, &words, since, |it| Wish::Still(it, way)));
            }
        }
        let stopped = steps
            .rev()
            .take_while(|&it| step(it) == Some([0.0; 2]))
            .last();
        offers.extend(
            stopped.map(|since| self.complaint(it, "should have moved", since, Wish::Moves)),
        );
        offers
    }

    fn about_pace(&self, it: &Pointed, readings: &[Reading]) -> Vec<Complaint> {
        let since = Self::a_moment_ago(readings);
        let [across, down] = [false, true].map(|it| pace(readings[since..].iter(), it));
        let is_upright = down > across;
        let main = if is_upright { down } else { across };
        let Some(pace) = main.filter(|it| *it >= LEAST_PACE) else {
            return Vec::new();
        };
        let was = pace.round() as u32;
        vec![
            self.complaint(it, "should be slower", since, |it| {
                Wish::Slower(it, is_upright, was)
            }),
            self.complaint(it, "should be faster", since, |it| {
                Wish::Faster(it, is_upright, was)
            }),
        ]
    }

    /// With the things that it went furthest into.
    fn about_hits(&self, it: &Pointed, readings: &[Reading]) -> Vec<Complaint> {
        let way = Vec::from_iter(readings.iter().filter_map(|it| it.area));
        let nearest = |other: &Pointed| {
            let gaps = way.iter().filter_map(|&own| Some(apart(own, other.area?)));
            gaps.reduce(f64::min).unwrap_or(f64::INFINITY)
        };
        let others = self
            .things
            .iter()
            .filter(|other| *other != it && !matches!(other.thing, Thing::Text(_)));
        let mut others = Vec::from_iter(others.map(|other| (nearest(other), other)));
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        let met = others
            .into_iter()
            .take(MOST_NEIGHBOURS)
            .filter_map(|(_, other)| {
                let theirs = self.readings(&other.thing);
                let gap = |index: usize| Some(apart(readings[index].area?, theirs[index].area?));
                let last =
                    (0..readings.len()).rfind(|&it| gap(it) < Some(-STILL) && gap(it).is_some())?;
                let apart_at = (0..last).rfind(|&it| gap(it) > Some(TOUCHING));
                Some((last, apart_at.unwrap_or(0), other))
            });
        let mut met = Vec::from_iter(met);
        met.sort_by_key(|&(last, ..)| std::cmp::Reverse(last));
        let hit = |(_, since, other): (usize, usize, &Pointed)| {
            let (words, theirs) = (
                format!("should have hit {}", other.name),
                self.as_called_in(&other.thing, since),
            );
            let complaint = |ending| {
                self.complaint(it, &words, since, |own| {
                    Wish::Hit(own, theirs.clone(), ending)
                })
            };
            let mut witness = Witness::of(&Rc::new(complaint(0)));
            self.games.iter().for_each(|game| witness.see(game));
            complaint(witness.ending(&self.games[self.games.len() - 1]))
        };
        met.into_iter().take(MOST_HITS).map(hit).collect()
    }

    /// It was dragged to have its centre there.
    pub fn over_there(&self, it: &Pointed, [x, y]: [f64; 2]) -> Option<Complaint> {
        let readings = self.readings(&it.thing);
        let off = |area: Area| (area.x() - x).hypot(area.y() - y);
        // A drag is a guess, so half way there will do.
        let within = (off(it.area?) / 2.0).clamp(4.0, 50.0);
        // It may have passed that place on its way here.
        let passed = readings
            .iter()
            .rposition(|it| it.area.is_some_and(|area| off(area) <= within + STILL));
        let since = passed.map_or(readings.len().saturating_sub(A_MOMENT / 3), |_| {
            readings.len() - 1
        });
        let wish = |thing| Wish::At(thing, [x as i32, y as i32], within as u32);
        let words = format!("should be at ({x:.0}, {y:.0})");
        (off(it.area?) > within + STILL)
            .then(|| self.complaint(it, &words, since.max(Self::a_moment_ago(&readings)), wish))
    }
}
