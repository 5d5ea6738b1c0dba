//! The numbers that can be read off a game, for plots, traces and lessons.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;

use strum::IntoEnumIterator;

use super::brain::Mood;
use super::dungeon::Dungeon;
use super::{Bug, Feature, PLAYER_H, Platformer, SPRITE_PADDING};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Series {
    X,
    Y,
    Vx,
    Vy,
    OnGround,
    /// Where his boots are drawn.
    Feet,
    /// How far his feet are inside a tile.
    Depth,
    Tiles,
    Score,
    Lives,
    Power,
    Level,
    /// The dungeon has stopped with an IndexError.
    Error,
    /// The ghosts' mode.
    Mode,
    MonsterX(usize),
    MonsterY(usize),
    MonsterVx(usize),
    MonsterFeet(usize),
    Distance(usize),
    State(usize),
    /// Whether its probe found floor. It is drawn on the plot of its x.
    Floor(usize),
    /// A number of a pupil's own program, by a path such as `player.vy`.
    Named(&'static str),
}

const PLAIN: [(&str, Series); 14] = [
    ("x", Series::X),
    ("y", Series::Y),
    ("vx", Series::Vx),
    ("vy", Series::Vy),
    ("on_ground", Series::OnGround),
    ("feet", Series::Feet),
    ("depth", Series::Depth),
    ("tiles", Series::Tiles),
    ("score", Series::Score),
    ("lives", Series::Lives),
    ("power", Series::Power),
    ("level", Series::Level),
    ("error", Series::Error),
    ("mode", Series::Mode),
];

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(path) => f.write_str(path),
            Self::MonsterX(m) => write!(f, "m{m}_x"),
            Self::MonsterY(m) => write!(f, "m{m}_y"),
            Self::MonsterVx(m) => write!(f, "m{m}_vx"),
            Self::MonsterFeet(m) => write!(f, "m{m}_feet"),
            Self::Distance(m) => write!(f, "m{m}_distance"),
            Self::Floor(m) => write!(f, "m{m}_floor"),
            Self::State(m) => write!(f, "m{m}_state"),
            plain => f.write_str(
                PLAIN
                    .iter()
                    .find(|(_, series)| series == plain)
                    .map_or("", |(name, _)| name),
            ),
        }
    }
}

impl Series {
    /// Every series of a game with this many skeletons.
    pub fn all(monsters: usize) -> impl Iterator<Item = Self> {
        let of = |m| {
            [
                Self::MonsterX,
                Self::MonsterY,
                Self::MonsterVx,
                Self::MonsterFeet,
                Self::Distance,
                Self::State,
            ]
            .map(|series| series(m))
        };
        PLAIN
            .map(|(_, series)| series)
            .into_iter()
            .chain((0..monsters).flat_map(of))
    }

    /// One of the player's or the game's own, by its name.
    pub fn named(name: &str) -> Option<Self> {
        PLAIN
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, series)| series)
    }

    /// Each path is kept once and for good, so that a series stays a plain value.
    pub fn at_path(path: &str) -> Self {
        thread_local! {
            static PATHS: RefCell<HashSet<&'static str>> = RefCell::default();
        }
        PATHS.with_borrow_mut(|paths| {
            let kept = paths
                .get(path)
                .copied()
                .unwrap_or_else(|| String::leak(path.into()));
            paths.insert(kept);
            Self::Named(kept)
        })
    }

    /// The course's value that the last part of a path is named after.
    pub fn kind_of(path: &str) -> Option<Self> {
        Self::named(path.rsplit('.').next()?)
    }

    /// The series whose colour and meaning this one has.
    pub fn kind(self) -> Self {
        match self {
            Self::Named(path) => Self::kind_of(path).unwrap_or(self),
            _ => self,
        }
    }

    /// The state that a value of this series stands for, if it is a series of states.
    pub fn mood(self, value: f64) -> Option<Mood> {
        Mood::iter()
            .find(|mood| mood.number() == value)
            .filter(|_| matches!(self, Self::State(_) | Self::Mode))
    }
}

impl Platformer {
    /// The columns of a trace, after `frame`.
    pub fn columns(&self) -> Vec<Series> {
        use Series::*;
        let setup = &self.world.setup;
        let later = setup.second.iter().filter(|_| setup.has(Feature::Goal));
        let most = later
            .chain([&setup.level])
            .map(|level| level.monsters.len())
            .max();
        let monsters = 0..most.filter(|_| setup.has(Feature::Monsters)).unwrap_or(0);
        let mut columns = vec![X, Y, Vx, Vy, OnGround];
        columns.extend(monsters.clone().flat_map(|m| [MonsterX(m), MonsterVx(m)]));
        if setup.is_quest() {
            columns.extend(
                [Score, Lives, Power, Level]
                    .into_iter()
                    .chain(monsters.map(State)),
            );
        }
        columns
    }

    pub fn value(&self, series: Series) -> Option<f64> {
        let player = &self.player;
        let body = &player.body;
        Some(match series {
            Series::X => body.x(),
            Series::Y => body.y(),
            Series::Vx => player.vx,
            Series::Vy => player.vy,
            Series::OnGround => player.on_ground.into(),
            Series::Feet => {
                body.bottom()
                    - if self.has_bug(Bug::PaddedSprite) {
                        SPRITE_PADDING * body.h / PLAYER_H
                    } else {
                        0.0
                    }
            }
            Series::Depth => self
                .world
                .terrain
                .next_overlap(body, 0)
                .map_or(0.0, |i| body.bottom() - self.tiles()[i].top),
            Series::Tiles => self.tiles().len() as f64,
            Series::Score => self.quest.score.into(),
            Series::Lives => self.quest.lives.into(),
            Series::Power => self.quest.power.into(),
            Series::Level => 1.0 + f64::from(self.quest.second),
            Series::MonsterX(m) => self.monsters.get(m)?.body.x(),
            Series::MonsterY(m) => self.monsters.get(m)?.body.y(),
            Series::MonsterVx(m) => self.monsters.get(m)?.vx,
            Series::MonsterFeet(m) => self.monsters.get(m)?.body.bottom(),
            Series::Distance(m) => self.monsters.get(m).map(|_| self.distance_to(m))?,
            Series::Floor(m) => self.monsters.get(m)?.found_floor?.into(),
            Series::State(m) => self.monsters.get(m)?.mood.number(),
            Series::Error | Series::Mode | Series::Named(_) => return None,
        })
    }
}

impl Dungeon {
    pub fn columns(&self) -> Vec<Series> {
        use Series::*;
        let mut columns = vec![X, Y, Error];
        if self.setup.has(Feature::Ghosts) {
            columns.extend([Mode, MonsterX(0), MonsterY(0), MonsterX(1), MonsterY(1)]);
        }
        columns
    }

    pub fn value(&self, series: Series) -> Option<f64> {
        let ghosts = self.setup.has(Feature::Ghosts).then_some(&self.ghosts);
        Some(match series {
            Series::X => self.cell[0].into(),
            Series::Y => self.cell[1].into(),
            Series::Error => self.halted.into(),
            Series::Mode => ghosts?.mode.number(),
            Series::MonsterX(g) => ghosts?.members.get(g)?.cell[0].into(),
            Series::MonsterY(g) => ghosts?.members.get(g)?.cell[1].into(),
            _ => return None,
        })
    }
}
