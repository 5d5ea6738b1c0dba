//! What a pupil can point at, named so that it is found again in a changed program.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::debugger::path;
use crate::lab::{Area, Census, sight};
use base::prose::excerpt;
use pgzero::paint::{Imprint, Stroke};
use pgzero::{ZeroGame, box_of, image_in};
use python::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thing {
    /// An Actor or a Rect, by its path.
    Named(String),
    /// By the point that places it.
    Text([i32; 2]),
    /// Drawn from bare numbers: its size, and its place among those of that size.
    Mark([i32; 2], usize),
}

/// A thing in one frame.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Reading {
    /// Where it is drawn, or else where the program has it.
    pub area: Option<Area>,
    pub is_shown: bool,
    /// A text's own, or the name of an Actor's picture.
    pub words: Option<Rc<str>>,
    /// The module and line that drew it.
    pub drawn_by: Option<[u32; 2]>,
}

impl Reading {
    /// Whether a number in its words is higher, or lower, than in an earlier reading.
    pub fn has_gone(&self, is_up: bool, earlier: &Self) -> bool {
        let [now, then] = [self, earlier].map(|it| numbers_in(it.words.as_deref().unwrap_or("")));
        let mut pairs = now.into_iter().zip(then);
        pairs.any(|(now, then)| if is_up { now > then } else { now < then })
    }
}

pub(super) fn numbers_in(words: &str) -> Vec<f64> {
    let pieces = words.split(|it: char| !it.is_ascii_digit() && !"-.".contains(it));
    pieces.filter_map(|it| it.parse().ok()).collect()
}

fn size_of(area: Area) -> [i32; 2] {
    [area.width as i32, area.height as i32]
}

fn anchor_of(stroke: &Stroke) -> Option<[i32; 2]> {
    match &stroke.mark {
        Imprint::Text(text) => Some(text.at.map(|it| it as i32)),
        _ => None,
    }
}

fn outline_of(stroke: &Stroke) -> Option<Area> {
    match &stroke.mark {
        Imprint::Text(text) => Some(text.area().into()),
        _ => sight::area_of(stroke),
    }
}

/// Follows one thing from frame to frame.
#[derive(Clone)]
pub(super) struct Follower {
    pub thing: Thing,
    pub value: Option<Value>,
}

impl Follower {
    pub fn of(thing: &Thing) -> Self {
        Self {
            thing: thing.clone(),
            value: None,
        }
    }

    pub fn read(&mut self, game: &ZeroGame) -> Reading {
        let (stroke, own) = match &self.thing {
            Thing::Named(path) => {
                // Another may take its place in a list.
                if self.value.is_none() || !path.contains('[') {
                    self.value = path::follow(game, path);
                }
                let value = self.value.filter(|&it| game.machine().holds(it));
                let own = value.and_then(|it| box_of(game.machine(), it));
                (
                    value.and_then(|it| sight::stroke_of(game, it)),
                    own.map(Area::from),
                )
            }
            Thing::Text(at) => {
                let mut strokes = game.window().strokes().iter();
                (strokes.rfind(|it| anchor_of(it) == Some(*at)), None)
            }
            Thing::Mark(size, place) => {
                let mut alike = sight::loose_marks(game).filter(|it| size_of(it.1) == *size);
                (alike.nth(*place).map(|it| it.0), None)
            }
        };
        let words = stroke.and_then(|stroke| match &stroke.mark {
            Imprint::Text(text) => Some(text.words.clone()),
            _ => None,
        });
        let drawn = stroke.and_then(sight::area_of);
        Reading {
            area: drawn.or(own),
            is_shown: words.is_some()
                || drawn.is_some_and(|it| it.overlaps(sight::window_of(game))),
            words: words.or_else(|| {
                Some(image_in(game.machine(), self.value.filter(|_| own.is_some())?)?.into())
            }),
            drawn_by: stroke.map(|it| [it.source.module, it.source.line]),
        }
    }
}

/// A thing as the pupil knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pointed {
    pub thing: Thing,
    pub name: String,
    /// On the screen. None if it is not showing.
    pub area: Option<Area>,
}

impl Pointed {
    /// What is in the picture from back to front, and then the Actors and Rects that are not.
    pub fn all(game: &ZeroGame) -> Vec<Self> {
        let window = sight::window_of(game);
        let boxes = Census::of(game).boxes().into_iter();
        let named = boxes.filter_map(|it| Some((it.path.clone()?, it.stroke_in(game))));
        let mut named = Vec::from_iter(named);
        let mut all = Vec::new();
        let mut sizes = Vec::new();
        for stroke in game.window().strokes() {
            let Some(area) = outline_of(stroke) else {
                continue;
            };
            let own = named
                .iter()
                .position(|it| it.1.is_some_and(|it| std::ptr::eq(it, stroke)));
            let alike = sizes.iter().filter(|&&size| size == size_of(area)).count();
            sizes.extend(
                sight::area_of(stroke)
                    .filter(|_| stroke.source.actor.is_none())
                    .map(size_of),
            );
            let (thing, name) = match (own, &stroke.mark, anchor_of(stroke)) {
                _ if area.fills(window) || !area.overlaps(window) => continue,
                (Some(own), ..) => {
                    let path = named.remove(own).0.to_string();
                    (Thing::Named(path.clone()), path)
                }
                (_, Imprint::Text(text), Some(at)) => {
                    (Thing::Text(at), format!("\"{}\"", excerpt(&text.words)))
                }
                _ if stroke.source.actor.is_some() => continue,
                _ => (
                    Thing::Mark(size_of(area), alike),
                    format!("the drawing on line {}", stroke.source.line),
                ),
            };
            all.push(Self {
                thing,
                name,
                area: Some(area),
            });
        }
        all.extend(named.into_iter().map(|(path, _)| Self {
            thing: Thing::Named(path.to_string()),
            name: path.to_string(),
            area: None,
        }));
        all
    }
}
