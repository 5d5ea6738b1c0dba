//! How things stood when a complaint's moment began. After an edit, the same keys may lead somewhere else.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::complaint::{TOUCHING, Wish};
use super::thing::{Follower, Pointed, Thing, numbers_in};
use crate::debugger::path;
use crate::lab::Area;
use pgzero::{ZeroGame, box_of};

const MOST_THINGS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backdrop {
    /// By path: left, top, width and height.
    boxes: BTreeMap<String, [i32; 4]>,
    /// What it said, for a complaint about a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<String>,
}

/// The program's own, so that a camera makes no difference.
fn box_at(game: &ZeroGame, own: &str) -> Option<[i32; 4]> {
    let area = Area::from(box_of(game.machine(), path::follow(game, own)?)?);
    Some([area.left, area.top, area.width, area.height].map(|it| it.round() as i32))
}

fn words_of(game: &ZeroGame, wish: &Wish) -> Option<String> {
    let text = wish
        .things()
        .into_iter()
        .find(|it| matches!(it, Thing::Text(_)))?;
    Some(Follower::of(text).read(game).words?.to_string())
}

/// Across, and up and down: whether mending the complaint is expected to change where this thing has got to.
fn is_at_issue(wish: &Wish, own: &str) -> [bool; 2] {
    let is_it = |thing: &Thing| matches!(thing, Thing::Named(path) if path == own);
    match wish {
        Wish::Still(it, way) if is_it(it) => way.map(|by| by != 0),
        Wish::Slower(it, is_upright, _) | Wish::Faster(it, is_upright, _) if is_it(it) => {
            [!is_upright, *is_upright]
        }
        Wish::Moves(it) | Wish::At(it, ..) | Wish::Shows(it) | Wish::Gone(it) => [is_it(it); 2],
        _ => [false; 2],
    }
}

impl Backdrop {
    /// `around` are the games of an earlier and a later frame. Of the things in lists, only those that move count.
    pub(super) fn of(game: &ZeroGame, around: [&ZeroGame; 2], wish: &Wish) -> Self {
        let shown = Pointed::all(game)
            .into_iter()
            .filter(|it| it.area.is_some());
        let mut boxes = Vec::from_iter(shown.filter_map(|it| match it.thing {
            Thing::Named(own) => Some((box_at(game, &own)?, own)),
            _ => None,
        }));
        boxes.retain(|(area, own)| {
            !own.contains('[') || around.iter().any(|then| box_at(then, own) != Some(*area))
        });
        boxes.sort_by_key(|(_, own)| own.contains('['));
        let boxes = boxes.into_iter().take(MOST_THINGS);
        Self {
            boxes: boxes.map(|(area, own)| (own, area)).collect(),
            words: words_of(game, wish),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A thing that is somewhere else, in a way that the wish is not about.
    pub(super) fn stray_in(&self, game: &ZeroGame, wish: &Wish) -> Option<String> {
        let has_strayed = |(own, then): &(&String, &[i32; 4])| {
            box_at(game, own).is_some_and(|now| {
                let [then, now] = [**then, now].map(|it| Area::from(it.map(f64::from)));
                let mut axes = then.step_to(now).into_iter().zip(is_at_issue(wish, own));
                axes.any(|(by, is_expected)| by.abs() > TOUCHING && !is_expected)
            })
        };
        self.boxes.iter().find(has_strayed).map(|it| it.0.clone())
    }

    /// Whether the text that the wish is about begins with other numbers.
    pub(super) fn has_other_numbers(&self, game: &ZeroGame, wish: &Wish) -> bool {
        let both = self.words.as_ref().zip(words_of(game, wish));
        both.is_some_and(|(then, now)| numbers_in(then) != numbers_in(&now))
    }
}
