//! Something that is wrong with a level, and where.

use strum::Display;

use super::field::Field;
use crate::sim::{Point, Rect, TILE_H};

#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum LevelKind {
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

impl LevelKind {
    /// Whether it comes of playing, and so depends on the tuning and the start.
    pub fn is_by_play(self) -> bool {
        !matches!(
            self,
            Self::FloatingMonster | Self::MonsterInWall | Self::OffWindow | Self::NoPit
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelPart {
    Row(usize),
    Monster(usize),
    Start,
    Gap(Point),
    Level,
}

impl LevelPart {
    pub fn rect(self, field: &Field) -> Option<Rect> {
        match self {
            Self::Row(index) => Some(field.platforms.get(index)?.rect),
            Self::Monster(index) => field.monsters.get(index).copied(),
            Self::Start => Some(field.player),
            Self::Gap([left, right]) => Some(Rect::from_topleft(
                [left, field.window[1] - TILE_H],
                right - left,
                TILE_H,
            )),
            Self::Level => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LevelFinding {
    pub kind: LevelKind,
    pub place: LevelPart,
    pub message: String,
}
