//! The things worth stopping for, read from a step's reports.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumIter};

use crate::sim::grid::FLOOR;
use crate::sim::{Detail, LineReport, Listener, Stmt};

pub type Events = EnumSet<Event>;

#[derive(EnumSetType, Debug, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    Crashed,
    Tunnelled,
    Respawned,
    Changed,
    Landed,
    Bumped,
    Capped,
    Collected,
    Decided,
    Blocked,
    Turned,
    /// A skeleton that learns has left its ledge.
    Fell,
    /// A pupil's own program has crashed.
    Failed,
    Printed,
    Sounded,
    /// Something in a pupil's own program looks wrong. It is found afterwards, so no step reports it.
    Odd,
}

impl Event {
    /// These go on frame after frame, and count only in the frame where they begin.
    pub(super) const LASTING: Events = enumset::enum_set!(
        Self::Landed | Self::Bumped | Self::Capped | Self::Fell | Self::Printed | Self::Sounded
    );

    #[inline(always)]
    pub fn of(report: &LineReport) -> Option<Self> {
        Some(match (report.stmt, report.detail) {
            (Stmt::Land, _) => Self::Landed,
            (Stmt::Drop, _) => Self::Fell,
            (Stmt::Bump, _) => Self::Bumped,
            (Stmt::ToStart | Stmt::Caught, _) => Self::Respawned,
            (
                Stmt::TakeCoin | Stmt::TakeStar | Stmt::EatPellet | Stmt::NextLevel | Stmt::Win,
                _,
            ) => Self::Collected,
            (_, Detail::Accelerated { capped: true }) => Self::Capped,
            (
                _,
                Detail::Fell {
                    skipped: Some(_), ..
                },
            ) => Self::Tunnelled,
            (_, Detail::Turned(_)) => Self::Turned,
            (_, Detail::Mood { from, to }) if from != to => Self::Decided,
            (_, Detail::Look { symbol: None, .. }) => Self::Crashed,
            (_, Detail::Look { symbol, .. }) if symbol != Some(FLOOR) => Self::Blocked,
            _ => return None,
        })
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Crashed => "IndexError",
            Self::Tunnelled => "tunnelled",
            Self::Respawned => "respawned",
            Self::Changed => "setup changed",
            Self::Landed => "landed",
            Self::Bumped => "bumped head",
            Self::Capped => "at MAX_FALL",
            Self::Collected => "picked up",
            Self::Decided => "changed state",
            Self::Blocked => "blocked",
            Self::Turned => "turned",
            Self::Fell => "fell off",
            Self::Failed => "crashed",
            Self::Odd => "looks odd",
            Self::Printed => "printed",
            Self::Sounded => "played a sound",
        }
    }

    /// The one to show, where a mark has room for only one.
    pub fn foremost(events: Events) -> Option<Self> {
        use Event::*;
        let by_importance = [
            Crashed, Failed, Odd, Tunnelled, Respawned, Fell, Changed, Landed, Bumped, Capped,
            Collected, Decided, Blocked, Turned, Sounded, Printed,
        ];
        by_importance
            .into_iter()
            .find(|&event| events.contains(event))
    }
}

impl<G> Listener<G> for Events {
    #[inline(always)]
    fn see(&mut self, report: LineReport, _: &G) {
        if let Some(event) = Event::of(&report) {
            self.insert(event);
        }
    }
}
