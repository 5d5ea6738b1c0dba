//! Everything that can be said about a level: its findings and its patrols.

use super::budget::SearchBudget;
use super::field::{Field, with_only};
use super::finding::{LevelFinding, LevelKind, LevelPart};
use super::patrol::{self, Patrol};
use super::pit::{self, Crossing, Pit};
use super::reach::{Reach, ReachSearch};
use super::tunnel;
use crate::sim::{FRAMES_PER_SECOND, Feature, Platformer, Rect, Setup};
use crate::timeline::{Event, Events};
use base::input::Keys;
use base::numbers::exact;
use base::numbers::tidy;

/// Less than this between feet and floor is rounding.
const HAIR: f64 = 1e-6;
pub(super) const CAUGHT_AT_ONCE: &str =
    "A skeleton gets him within a second of landing. Move START_POS, or that skeleton.";

pub struct Review {
    pub field: Field,
    pub search: ReachSearch,
    pub patrols: Vec<Patrol>,
    pub(super) pits: Vec<Pit>,
    /// All but those that wait for the search.
    pub(super) settled: Vec<LevelFinding>,
    /// A sentence that says whose jump the verdicts assume.
    pub whose_jump: String,
}

impl Review {
    /// Makes the quick checks of the course's game with this level. `search.advance` does the rest.
    pub fn start(setup: &Setup) -> Self {
        let setup = with_only(setup, Feature::COURSE);
        let mut budget = SearchBudget::default();
        let patrols = budget.lend(|budget| patrol::measure_within(&setup, budget));
        let tunnel = budget.lend(|budget| tunnel_finding(&setup, budget));
        let mut review = Self::of_field(Field::of(&setup), patrols, budget);
        if review
            .search
            .landing
            .is_some_and(|landing| is_caught(&setup, landing + FRAMES_PER_SECOND))
        {
            review.note(
                LevelKind::UnsafeStart,
                LevelPart::Start,
                CAUGHT_AT_ONCE.into(),
            );
        }
        review.settled.extend(tunnel);
        review
    }

    pub(super) fn of_field(field: Field, patrols: Vec<Patrol>, budget: SearchBudget) -> Self {
        // With no keys held he falls straight down, so he lands on the side where he starts.
        let pits = pit::pits(&field, field.player.x());
        let speed = exact(field.tuning.jump_speed);
        let mut review = Self {
            search: ReachSearch::new(&field, budget),
            patrols,
            pits,
            settled: Vec::new(),
            whose_jump: format!(
                "Checked with platlab's jump: JUMP_SPEED {speed}, set before gravity."
            ),
            field,
        };
        review.check_monsters();
        review.check_window();
        review.check_start();
        if review.pits.is_empty() {
            let message =
                "The ground has no pit. Make it from two platforms, with a gap that he fits into.";
            review.note(LevelKind::NoPit, LevelPart::Level, message.into());
        }
        review
    }

    pub(super) fn note(&mut self, kind: LevelKind, place: LevelPart, message: String) {
        self.settled.push(LevelFinding {
            kind,
            place,
            message,
        });
    }

    fn check_monsters(&mut self) {
        for (index, body) in self.field.monsters.clone().into_iter().enumerate() {
            if let Some((kind, what)) = self.footing(body) {
                let message = format!(
                    "The skeleton at ({}, {}) {what}",
                    tidy(body.x()),
                    tidy(body.bottom())
                );
                self.note(kind, LevelPart::Monster(index), message);
            }
        }
    }

    /// What is wrong with where a skeleton stands.
    fn footing(&self, body: Rect) -> Option<(LevelKind, String)> {
        let x = body.x();
        let feet = body.bottom();
        if self.field.is_off_window(&body) || !(0.0..=self.field.window[0]).contains(&x) {
            return Some((
                LevelKind::OffWindow,
                "is outside the window. Move it onto a platform that you can see.".into(),
            ));
        }
        let mut rects = self.field.rects();
        if let Some(wall) = rects.find(|rect| rect.overlaps(&body) && feet - rect.top > HAIR) {
            let what = format!(
                "is inside a platform. Make its y {}, or move it.",
                exact(wall.top)
            );
            return Some((LevelKind::MonsterInWall, what));
        }
        let below = self
            .field
            .rects()
            .filter(|rect| rect.left <= x && x <= rect.right() && rect.top >= feet - HAIR);
        let what = match below.map(|rect| rect.top).reduce(f64::min) {
            Some(top) if top - feet <= HAIR => return None,
            Some(top) => format!(
                "floats {} px up. Make its y {}.",
                tidy(top - feet),
                exact(top)
            ),
            None => "has no platform under it. Move it onto one.".to_owned(),
        };
        Some((LevelKind::FloatingMonster, what))
    }

    fn check_window(&mut self) {
        let [last_x, last_y] = self.field.window.map(|side| side - 1.0);
        for (index, platform) in self.field.platforms.clone().iter().enumerate() {
            if self.field.is_off_window(&platform.rect) {
                let message = format!(
                    "Platform {} is outside the window. Keep x from 0 to {last_x} and y from 0 to {last_y}.",
                    platform.name()
                );
                self.note(LevelKind::OffWindow, LevelPart::Row(index), message);
            }
        }
    }

    fn check_start(&mut self) {
        if self.search.landing.is_none() {
            let message = "From the start he never lands. Put START_POS above a platform, and check GRAVITY and MAX_FALL.";
            self.note(LevelKind::UnsafeStart, LevelPart::Start, message.into());
        }
    }

    fn pit_finding(&self, pit: &Pit) -> Option<LevelFinding> {
        let which = format!(
            "The pit at x {} is {} px wide",
            tidy(pit.left),
            tidy(pit.right - pit.left)
        );
        let rise = pit.rise(&self.field);
        let (kind, verdict) = match pit.crossing(&self.field, &self.search) {
            Some(Crossing::Impossible) if rise > 0.0 => (
                LevelKind::PitTooWide,
                format!(
                    " and its far side is {} px higher. No jump gets him across. Make it narrower, or lower that side.",
                    tidy(rise)
                ),
            ),
            Some(Crossing::Impossible) => (
                LevelKind::PitTooWide,
                ", and no jump gets him across. Make it narrower, or move what is in the way."
                    .into(),
            ),
            None if self.search.is_done() => (
                LevelKind::NotSure,
                ", and platlab is not sure that it can be jumped. Try it yourself.".into(),
            ),
            _ => return None,
        };
        Some(LevelFinding {
            kind,
            place: LevelPart::Gap([pit.left, pit.right]),
            message: which + &verdict,
        })
    }

    pub fn findings(&self) -> Vec<LevelFinding> {
        let searched = self
            .search
            .rows
            .iter()
            .zip(&self.field.platforms)
            .enumerate();
        let searched = searched.filter_map(|(index, (reach, platform))| {
            let (kind, verdict) = match reach {
                Reach::Never => (
                    LevelKind::Unreachable,
                    "is out of reach. Lower it, or add a step near it",
                ),
                Reach::NotSure => (
                    LevelKind::NotSure,
                    "may be out of reach: platlab is not sure. Try it yourself",
                ),
                _ => return None,
            };
            let message = format!("Platform {} {verdict}.", platform.name());
            Some(LevelFinding {
                kind,
                place: LevelPart::Row(index),
                message,
            })
        });
        let pits = self.pits.iter().filter_map(|pit| self.pit_finding(pit));
        self.settled
            .iter()
            .cloned()
            .chain(pits)
            .chain(searched)
            .collect()
    }

    /// The numbers of each skeleton's patrol, as a sentence.
    pub fn patrol_lines(&self) -> Vec<String> {
        let line = |(m, patrol): (usize, &Patrol)| {
            if !patrol.is_sure {
                return format!(
                    "Skeleton {m} had not settled into a patrol when platlab stopped watching."
                );
            }
            let seconds = patrol.clear_frames as f64 / FRAMES_PER_SECOND as f64;
            let ledge = if patrol.is_shared {
                "It shares its ledge, which"
            } else {
                "Its ledge"
            };
            format!(
                "Skeleton {m} walks {} px. {ledge} stays clear for {seconds:.1} s.",
                tidy(patrol.length())
            )
        };
        self.patrols.iter().enumerate().map(line).collect()
    }
}

fn is_caught(setup: &Setup, frames: usize) -> bool {
    let mut game = Platformer::new(setup);
    (0..frames).any(|_| {
        let mut events = Events::new();
        game.step(Keys::new(), &mut events);
        events.contains(Event::Respawned)
    })
}

fn tunnel_finding(setup: &Setup, budget: &mut SearchBudget) -> Option<LevelFinding> {
    let remedy = format!("Keep MAX_FALL under {}.", setup.tunnel_step());
    match tunnel::find_within(setup, budget) {
        Some(tunnel::Tunnel { row, drop: [x, y] }) => Some(LevelFinding {
            kind: LevelKind::CanTunnel,
            place: LevelPart::Row(row),
            message: format!(
                "Dropped from ({}, {y}), he falls right through. {remedy}",
                tidy(x)
            ),
        }),
        None => budget.is_spent().then(|| LevelFinding {
            kind: LevelKind::NotSure,
            place: LevelPart::Level,
            message: format!("He may fall right through a platform: platlab is not sure. {remedy}"),
        }),
    }
}
