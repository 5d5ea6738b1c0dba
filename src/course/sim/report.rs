//! What a step tells its observer: one report for each line of Python that would run.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumIter};

use super::brain::Mood;
use super::grid::Cell;
use super::{Point, Rect};
use crate::learn::{Action, Sensor};

/// The stable id of a line of the listing. Lesson files name these, so none is ever renamed.
#[derive(EnumSetType, Debug, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Stmt {
    // The top of the file, which runs once.
    Gravity, MoveSpeed, MaxFall, JumpSpeed, MonsterSpeed, ChaseAt, GiveUpAt, StartPos, Level, Monsters, Map,
    MakePlayer, EachRow, EachTile, PlaceTile, AppendTile, PlaceMonster, Overlaps, Update, DrawPlayer, DrawMonster, DrawCell,
    // The player.
    ResetVx, IfLeft, GoLeft, FaceLeft, IfRight, GoRight, FaceRight, IfJump, Jump, MoveX,
    WallScan, IfWallRight, WallRight, IfWallLeft, WallLeft, IfEdgeLeft, EdgeLeft, IfEdgeRight, EdgeRight,
    AddGravity, MoveY, ResetGround, LandScan, IfFalling, Land, SetGround, IfRising, Bump, CeilingGround, ResetVy,
    IfPitLife, PitLife, IfPit, PitRespawn, ToStart, StopVx, StopVy, EachHome, SendHome, HomeVx, HomeFace, HomeMood,
    // The skeletons.
    CallMonsters, EachMonster, CallThink, Remember, MonsterMove, Toes,
    Probe, LedgeTurn, MonsterScan, IfSnapRight, SnapRight, SnapLeft, WallTurn,
    IfOffLeft, OffLeft, LeftTurn, IfOffRight, OffRight, RightTurn, IfWait, Wait, IfTurn, Turn, MonsterFace,
    IfNoPower, HurtScan, HurtLife, HurtRespawn, HurtBreak,
    // Their brains.
    Distance, AtPost, IfMachine, IfSpotted, ToChase, IfLost, ToReturn, IfBack, ToPatrol,
    IfGuard, GuardLimit, Guard, IfTimid, Timid, KeepBrain,
    IfChase, Chase, IfFlee, Flee, IfReturn, Return, IfWander, Wander, IfStill, SetOff, IfMoving, SteerFace,
    // Skeletons that learn.
    Decide, Untaught, Feet, Standing, IfDropping, Drop, IfGone, BackHome, NextMonster,
    Way, SenseFloor, SenseWall, SenseAhead, SenseAbove, ReadBack, Choose, IfWalk,
    // The small whole game.
    IfOver, Over, Tick, PowerDown, ThingScan, CallTouch, ThingBreak, IfCoin, TakeCoin, Score,
    IfStar, TakeStar, PowerUp, IfSpikes, SpikesLife, SpikesRespawn,
    IfFlag, IfFirstLevel, NextLevel, BuildLevel, LevelRespawn, Win,
    // The dungeon.
    IfKey, Heading, CallMove, NewX, NewY, LookUp, StepX, StepY,
    CallGhosts, Countdown, IfPellet, EatPellet, Frighten, IfTimeUp, NextMode,
    EachGhost, IfHunting, AimAtPlayer, IfScatter, AimAtCorner, AimAnywhere, GhostWalk,
    IfMet, IfEdible, GhostHome, Caught,
    // No listing has these, but saved stage files name them.
    ResetTurn, IfToesRight, ToesRight, ToesLeft,
}

impl Stmt {
    /// The line that does this one's work in a listing that lacks it.
    pub fn stand_in(self) -> Option<Self> {
        match self {
            Self::IfToesRight | Self::ToesRight | Self::ToesLeft => Some(Self::Toes),
            Self::ResetTurn | Self::LedgeTurn => Some(Self::Probe),
            Self::AppendTile => Some(Self::PlaceTile),
            Self::FaceLeft => Some(Self::GoLeft),
            Self::FaceRight => Some(Self::GoRight),
            _ => None,
        }
    }
}

/// Why a skeleton turns.
#[derive(EnumSetType, Debug, Display)]
pub enum Reason {
    #[strum(to_string = "no floor ahead")]
    Ledge,
    #[strum(to_string = "a wall")]
    Wall,
    #[strum(to_string = "the window's edge")]
    Edge,
    #[strum(to_string = "its own choice")]
    Choice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Done,
    /// An `if`, or a `for` asking whether there is another item.
    Test(bool),
    /// The value given to a local name.
    Value(f64),
    /// An overlap loop run up to its next hit, with the misses on the way folded in.
    Scan {
        body: Rect,
        misses: usize,
        hit: Option<Rect>,
    },
    Accelerated {
        capped: bool,
    },
    /// The vertical move, and the tile that it jumped clean over.
    Fell {
        from: Rect,
        to: Rect,
        skipped: Option<Rect>,
    },
    /// A box pushed back out of a tile.
    Repaired {
        from: Rect,
        to: Rect,
        tile: Rect,
    },
    Probe {
        point: Point,
        hit: Option<Rect>,
    },
    Turned(EnumSet<Reason>),
    Mood {
        from: Mood,
        to: Mood,
    },
    /// A sensor's reading, and the spot that it was taken at.
    Sensed {
        sensor: Sensor,
        value: f64,
        point: Point,
    },
    Chose(Action),
    /// A node of the learnt tree, with the answer if it asks a question.
    Reached {
        node: usize,
        holds: Option<bool>,
    },
    /// `level[row][column]`, for the cell he wants. No symbol means an IndexError.
    Look {
        wanted: Cell,
        row: i32,
        column: i32,
        symbol: Option<char>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineReport {
    pub stmt: Stmt,
    /// The skeleton or ghost that the line is about; none for the player.
    pub who: Option<usize>,
    pub detail: Detail,
}

pub trait Listener<G> {
    /// Called just after the line has run, with the game as it is at that moment.
    fn see(&mut self, report: LineReport, game: &G);
}

/// Nobody listens, and the reports compile away.
impl<G> Listener<G> for () {
    #[inline(always)]
    fn see(&mut self, _: LineReport, _: &G) {}
}

impl<G, F: FnMut(LineReport, &G)> Listener<G> for F {
    #[inline(always)]
    fn see(&mut self, report: LineReport, game: &G) {
        self(report, game);
    }
}

/// One step in progress, for either game.
pub(super) struct Stepping<'a, G, O> {
    pub game: &'a mut G,
    pub observer: &'a mut O,
    pub who: Option<usize>,
}

impl<G, O: Listener<G>> Stepping<'_, G, O> {
    #[inline(always)]
    pub fn report(&mut self, stmt: Stmt, detail: Detail) {
        self.observer.see(
            LineReport {
                stmt,
                who: self.who,
                detail,
            },
            self.game,
        );
    }

    #[inline(always)]
    pub fn did(&mut self, stmt: Stmt) {
        self.report(stmt, Detail::Done);
    }

    #[inline(always)]
    pub fn test(&mut self, stmt: Stmt, holds: bool) -> bool {
        self.report(stmt, Detail::Test(holds));
        holds
    }

    /// A `for` loop over skeletons or ghosts.
    #[inline(always)]
    pub fn each(&mut self, stmt: Stmt, count: usize, mut body: impl FnMut(&mut Self, usize)) {
        for index in 0..count {
            self.who = Some(index);
            self.test(stmt, true);
            body(self, index);
        }
        self.who = None;
        self.test(stmt, false);
    }
}
