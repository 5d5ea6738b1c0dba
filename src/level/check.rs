//! Everything that can be said about a level: findings, patrols and the homework's rules.

use strum::Display;

use super::patrol::{self, Patrol};
use super::reach::{Reach, Search, is_off_window};
use super::{PitRig, pit, tunnel, with_only};
use crate::sim::{
    FRAMES_PER_SECOND, Feature, HEIGHT, MONSTER_H, MONSTER_W, Point, Rect, Row, Setup, TILE_H,
    WIDTH,
};
use crate::timeline::{Event, Run, Script};
use crate::words::{exact, tidy};

/// The homework's limit on a step up.
const STEP_LIMIT: f64 = 160.0;
/// A ledge clear for less than this must be timed, and one clear for longer can be outrun.
const TIMING_FRAMES: usize = 2 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    FloatingMonster,
    MonsterInWall,
    OffWindow,
    UnsafeStart,
    NoPit,
    PitTooWide,
    CanTunnel,
    Unreachable,
    NotSure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Row(usize),
    Monster(usize),
    Start,
    Gap(Point),
    Level,
}

impl Place {
    pub fn rect(self, setup: &Setup) -> Option<Rect> {
        Some(match self {
            Self::Row(index) => setup.level.rows.get(index)?.rect(),
            Self::Monster(index) => {
                Rect::from_midbottom(setup.level.monsters.get(index)?.home, MONSTER_W, MONSTER_H)
            }
            Self::Start => setup.player_at(setup.start).body,
            Self::Gap([left, right]) => {
                Rect::from_topleft([left, HEIGHT - TILE_H], right - left, TILE_H)
            }
            Self::Level => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    pub place: Place,
    pub message: String,
}

pub struct Review {
    pub setup: Setup,
    pub search: Search,
    pub patrols: Vec<Patrol>,
    /// All but those that wait for the search.
    settled: Vec<Finding>,
}

fn name(row: &Row) -> String {
    format!("({}, {}, {})", exact(row.x), exact(row.y), row.tiles)
}

impl Review {
    /// Makes the quick checks. `search.advance` does the rest.
    pub fn start(setup: &Setup) -> Self {
        let setup = with_only(setup, Feature::COURSE);
        let mut review = Self {
            search: Search::new(&setup),
            patrols: patrol::measure(&setup),
            settled: Vec::new(),
            setup,
        };
        review.check_monsters();
        review.check_window();
        review.check_start();
        review.check_pit();
        review.check_tunnel();
        review
    }

    fn note(&mut self, kind: Kind, place: Place, message: String) {
        self.settled.push(Finding {
            kind,
            place,
            message,
        });
    }

    fn check_monsters(&mut self) {
        let level = self.setup.level.clone();
        for (index, monster) in level.monsters.iter().enumerate() {
            let [x, y] = monster.home;
            let place = Place::Monster(index);
            let who = format!("The skeleton at ({}, {})", exact(x), exact(y));
            let body = Rect::from_midbottom(monster.home, MONSTER_W, MONSTER_H);
            let rects = || level.rows.iter().map(Row::rect);
            let below = rects().filter(|rect| rect.left <= x && x <= rect.right() && rect.top >= y);
            match (
                rects().find(|rect| rect.overlaps(&body)),
                below.map(|rect| rect.top).reduce(f64::min),
            ) {
                (Some(wall), _) => {
                    let message = format!(
                        "{who} is inside a platform. Make its y {}, or move it.",
                        exact(wall.top)
                    );
                    self.note(Kind::MonsterInWall, place, message);
                }
                (None, Some(top)) if top == y => {}
                (None, Some(top)) => {
                    let message = format!(
                        "{who} floats {} px up. Make its y {}.",
                        tidy(top - y),
                        exact(top)
                    );
                    self.note(Kind::FloatingMonster, place, message);
                }
                (None, None) => self.note(
                    Kind::FloatingMonster,
                    place,
                    format!("{who} has no platform under it. Move it onto one."),
                ),
            }
        }
    }

    fn check_window(&mut self) {
        for (index, row) in self
            .setup
            .level
            .rows
            .clone()
            .iter()
            .enumerate()
            .filter(|(_, row)| is_off_window(&row.rect()))
        {
            let message = format!(
                "Platform {} is outside the window. Keep x from 0 to 799 and y from 0 to 599.",
                name(row)
            );
            self.note(Kind::OffWindow, Place::Row(index), message);
        }
    }

    fn check_start(&mut self) {
        let message = match self.search.landing {
            None => {
                "From the start he never lands. Put START_POS above a platform, and check GRAVITY and MAX_FALL."
            }
            Some(landing) => {
                let frames = landing + FRAMES_PER_SECOND;
                let run = Run::scripted(&self.setup, &Script::default(), frames);
                if run.find(0..=frames, Event::Respawned.into()).is_none() {
                    return;
                }
                "A skeleton gets him within a second of landing. Move START_POS, or that skeleton."
            }
        };
        self.note(Kind::UnsafeStart, Place::Start, message.into());
    }

    fn check_pit(&mut self) {
        let gaps = pit::gaps(&self.setup);
        if gaps.is_empty() {
            let message =
                "The ground has no pit. Make it from two platforms, with a gap that he fits into.";
            self.note(Kind::NoPit, Place::Level, message.into());
        }
        for [left, right] in gaps {
            if !PitRig::new(right - left, self.setup.player).clears(self.setup.tuning) {
                let message = format!(
                    "The pit at x {} is {} px wide, too far to jump. Make it narrower.",
                    tidy(left),
                    tidy(right - left)
                );
                self.note(Kind::PitTooWide, Place::Gap([left, right]), message);
            }
        }
    }

    fn check_tunnel(&mut self) {
        if let Some(tunnel::Tunnel { row, drop: [x, y] }) = tunnel::find(&self.setup) {
            let message = format!(
                "Dropped from ({}, {y}), he falls right through. Keep MAX_FALL under {}.",
                tidy(x),
                self.setup.tunnel_step()
            );
            self.note(Kind::CanTunnel, Place::Row(row), message);
        }
    }

    pub fn findings(&self) -> Vec<Finding> {
        let searched = self
            .search
            .rows
            .iter()
            .zip(&self.setup.level.rows)
            .enumerate()
            .filter_map(|(index, (reach, row))| {
                let (kind, verdict) = match reach {
                    Reach::Never => (
                        Kind::Unreachable,
                        "is out of reach. Lower it, or add a step near it",
                    ),
                    Reach::NotSure => (
                        Kind::NotSure,
                        "may be out of reach: platlab is not sure. Try it yourself",
                    ),
                    _ => return None,
                };
                Some(Finding {
                    kind,
                    place: Place::Row(index),
                    message: format!("Platform {} {verdict}.", name(row)),
                })
            });
        self.settled.iter().cloned().chain(searched).collect()
    }

    /// Each rule of the two homeworks, and whether it is met. None is "not sure".
    pub fn checklist(&self) -> Vec<(&'static str, Option<bool>)> {
        let rows = &self.setup.level.rows;
        let findings = self.findings();
        let lacks = |kinds: &[Kind]| !findings.iter().any(|finding| kinds.contains(&finding.kind));
        let step_up = |row: &Row| {
            rows.iter()
                .map(|lower| lower.y - row.y)
                .filter(|&rise| rise > 0.0)
                .reduce(f64::min)
        };
        let reached = lacks(&[Kind::Unreachable, Kind::OffWindow]) && self.search.landing.is_some();
        let sure = !reached || self.search.is_done() && lacks(&[Kind::NotSure]);
        let clear = || self.patrols.iter().map(|patrol| patrol.clear_frames);
        let count = self.patrols.len();
        vec![
            ("Six platforms or more", Some(rows.len() >= 6)),
            (
                "A pit to fall into and jump over",
                Some(lacks(&[Kind::NoPit, Kind::PitTooWide])),
            ),
            (
                "Every step under 160 px",
                Some(
                    rows.iter()
                        .filter_map(step_up)
                        .all(|rise| rise < STEP_LIMIT),
                ),
            ),
            (
                "No platform starts past x 800",
                Some(rows.iter().all(|row| row.x < WIDTH)),
            ),
            ("No ledge out of reach", sure.then_some(reached)),
            ("Three to five skeletons", Some((3..=5).contains(&count))),
            (
                "Each skeleton on a platform top",
                Some(count > 0 && lacks(&[Kind::FloatingMonster, Kind::MonsterInWall])),
            ),
            (
                "A ledge to time (clear under 2 s)",
                Some(clear().any(|frames| (1..TIMING_FRAMES).contains(&frames))),
            ),
            (
                "A ledge to outrun (clear for longer)",
                Some(clear().any(|frames| frames >= TIMING_FRAMES)),
            ),
        ]
    }

    /// The numbers of each skeleton's patrol, as a sentence.
    pub fn patrol_lines(&self) -> Vec<String> {
        let line = |(m, patrol): (usize, &Patrol)| {
            let seconds = patrol.clear_frames as f64 / FRAMES_PER_SECOND as f64;
            format!(
                "Skeleton {m} walks {} px. Its ledge stays clear for {seconds:.1} s.",
                tidy(patrol.length())
            )
        };
        self.patrols.iter().enumerate().map(line).collect()
    }

    pub fn whose_jump(&self) -> String {
        let speed = exact(self.setup.tuning.jump_speed);
        format!("Checked with platlab's jump: JUMP_SPEED {speed}, set before gravity.")
    }
}
