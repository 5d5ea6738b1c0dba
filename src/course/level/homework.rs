//! The rules of the two homeworks that are set on a level.

use strum::{Display, EnumIter};

use super::check::Review;
use super::field::Field;
use super::finding::{LevelFinding, LevelKind, LevelPart};
use super::pit::Crossing;
use super::reach::Reach;
use crate::sim::{FRAMES_PER_SECOND, Rect};

/// The homework's limit on a step up.
const STEP_LIMIT: f64 = 160.0;
/// A ledge clear for less than this must be timed, and one clear for longer can be outrun.
const TIMING_FRAMES: usize = 2 * FRAMES_PER_SECOND;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Display, EnumIter, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum LevelTask {
    #[default]
    #[strum(to_string = "Own level")]
    Level,
    #[strum(to_string = "Own monsters")]
    Monsters,
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Rule {
    #[strum(to_string = "Your own platforms")]
    OwnPlatforms,
    #[strum(to_string = "Six platforms or more")]
    SixPlatforms,
    #[strum(to_string = "A pit to fall into and jump over")]
    Pit,
    #[strum(to_string = "Every step under 160 px")]
    Steps,
    #[strum(to_string = "Every platform in the window")]
    InWindow,
    #[strum(to_string = "No ledge out of reach")]
    InReach,
    #[strum(to_string = "Your own skeletons")]
    OwnMonsters,
    #[strum(to_string = "Three to five skeletons")]
    ThreeToFive,
    #[strum(to_string = "Each skeleton on a platform top")]
    OnTops,
    #[strum(to_string = "A ledge to time (clear under 2 s)")]
    ToTime,
    #[strum(to_string = "A ledge to outrun (clear for longer)")]
    ToOutrun,
}

impl LevelTask {
    /// For the pupil at work. Nothing is ticked while the level is still one that they were given.
    pub fn checklist(self, review: &Review, given: &[Field]) -> Vec<(Rule, Option<bool>)> {
        let mut list: Vec<_> = self
            .rules()
            .iter()
            .map(|&rule| (rule, rule.is_met(review, given)))
            .collect();
        if list[0].1 == Some(false) {
            list[1..]
                .iter_mut()
                .for_each(|(_, met)| _ = met.take_if(|met| *met));
        }
        list
    }

    pub fn rules(self) -> &'static [Rule] {
        use Rule::*;
        match self {
            Self::Level => &[OwnPlatforms, SixPlatforms, Pit, Steps, InWindow, InReach],
            Self::Monsters => &[OwnMonsters, ThreeToFive, OnTops, ToTime, ToOutrun],
        }
    }
}

impl Rule {
    /// Whether this finding is a reason why the rule is broken.
    pub fn is_broken_by(self, finding: &LevelFinding) -> bool {
        if matches!(finding.place, LevelPart::Monster(_)) {
            return self == Self::OnTops;
        }
        let kinds: &[_] = match self {
            Self::Pit => &[LevelKind::NoPit, LevelKind::PitTooWide],
            Self::InWindow => &[LevelKind::OffWindow],
            Self::InReach => &[LevelKind::UnsafeStart, LevelKind::Unreachable],
            _ => &[],
        };
        kinds.contains(&finding.kind)
    }

    /// None is "not sure". `given` holds the levels that the class was given, which are nobody's own.
    pub fn is_met(self, review: &Review, given: &[Field]) -> Option<bool> {
        let field = &review.field;
        let lacks_findings = || {
            !review
                .settled
                .iter()
                .any(|finding| self.is_broken_by(finding))
        };
        match self {
            Self::OwnPlatforms => Some(!has_given_platforms(field, given)),
            Self::SixPlatforms => Some(field.platforms.len() >= 6),
            Self::Pit => pit_is_met(review),
            Self::Steps => Some(highest_step(field) < STEP_LIMIT),
            Self::InWindow => Some(lacks_findings()),
            Self::InReach if review.search.landing.is_none() => Some(false),
            Self::InReach => all_of(review.search.rows.iter().map(is_reached)),
            Self::OwnMonsters => {
                let is_given = given.iter().any(|given| same(homes(given), homes(field)));
                Some(!field.monsters.is_empty() && !is_given)
            }
            Self::ThreeToFive => Some((3..=5).contains(&field.monsters.len())),
            Self::OnTops => Some(!field.monsters.is_empty() && lacks_findings()),
            Self::ToTime => has_ledge(review, |frames| (1..TIMING_FRAMES).contains(&frames)),
            Self::ToOutrun => has_ledge(review, |frames| frames >= TIMING_FRAMES),
        }
    }
}

pub fn has_given_platforms(field: &Field, given: &[Field]) -> bool {
    given
        .iter()
        .any(|given| same(corners(given), corners(field)))
}

fn corners(field: &Field) -> Vec<[f64; 2]> {
    field
        .rects()
        .flat_map(|rect| [[rect.left, rect.top], [rect.right(), rect.top]])
        .collect()
}

fn homes(field: &Field) -> Vec<[f64; 2]> {
    field
        .monsters
        .iter()
        .map(|body| [body.x().round(), body.bottom().round()])
        .collect()
}

/// In any order.
fn same(these: Vec<[f64; 2]>, those: Vec<[f64; 2]>) -> bool {
    these.iter().all(|point| those.contains(point))
        && those.iter().all(|point| these.contains(point))
}

/// The most that a platform is above the next one down.
pub fn highest_step(field: &Field) -> f64 {
    let ledges: Vec<_> = field.rects().filter(|rect| field.is_ledge(rect)).collect();
    let step_up = |rect: &Rect| {
        let rises = ledges.iter().map(|lower| lower.top - rect.top);
        rises.filter(|&rise| rise > 0.0).reduce(f64::min)
    };
    let visible = ledges.iter().filter(|rect| !field.is_off_window(rect));
    visible.filter_map(step_up).fold(0.0, f64::max)
}

/// One that is outside the window breaks another rule, and is not held against this one.
fn is_reached(reach: &Reach) -> Option<bool> {
    match reach {
        Reach::Route(_) | Reach::NotTried => Some(true),
        Reach::Never => Some(false),
        Reach::Searching | Reach::NotSure => None,
    }
}

fn all_of(mut verdicts: impl Iterator<Item = Option<bool>> + Clone) -> Option<bool> {
    if verdicts.clone().any(|verdict| verdict == Some(false)) {
        return Some(false);
    }
    verdicts.all(|verdict| verdict.is_some()).then_some(true)
}

fn pit_is_met(review: &Review) -> Option<bool> {
    if review.pits.is_empty() {
        return Some(false);
    }
    let crossings = review
        .pits
        .iter()
        .map(|pit| pit.crossing(&review.field, &review.search));
    all_of(crossings.map(|crossing| Some(crossing? == Crossing::Made)))
}

fn has_ledge(review: &Review, suits: impl Fn(usize) -> bool) -> Option<bool> {
    let patrols = &review.patrols;
    let has_one = patrols
        .iter()
        .any(|patrol| patrol.is_sure && suits(patrol.clear_frames));
    (has_one || patrols.iter().all(|patrol| patrol.is_sure)).then_some(has_one)
}
