//! The picture of a moment, even one at which the program has not drawn yet.

use super::path;
use super::play::Play;
use pgzero::paint::{GameWindow, Imprint, Picture};
use pgzero::{ActorView, ZeroGame};
use python::{Args, Value};

const MOST_ACTORS: usize = 2000;

pub struct Tableau {
    pub window: GameWindow,
    /// The Actors in the picture, from back to front.
    pub actors: Vec<ActorView>,
    /// The program cannot draw yet, so its Actors stand on an empty window.
    pub is_bare: bool,
}

impl Tableau {
    /// In pixels. Until the game starts, the window has yet to get the size that the program asks for.
    pub fn size(&self, play: &Play) -> [f64; 2] {
        let asked = || {
            [("WIDTH", 800.0), ("HEIGHT", 600.0)]
                .map(|(name, usual)| path::number(play.game(), name).unwrap_or(usual))
        };
        let size = if self.is_bare {
            asked()
        } else {
            self.window.size().map(f64::from)
        };
        size.map(|side| side.max(1.0))
    }

    /// The window just as the program left it.
    pub fn as_drawn(play: &Play) -> Self {
        Self::of(play.game())
    }

    /// What `draw()` would show now. It runs on a copy, so the run is not touched.
    pub fn redrawn(play: &Play) -> Option<Self> {
        let mut copy = play.game().clone();
        let draw = copy.global("draw")?;
        let drawn = copy
            .machine_mut()
            .aside(|machine| machine.call_now(draw, Args::default()));
        drawn.ok().map(|_| Self::of(&copy))
    }

    pub fn bare(play: &Play) -> Self {
        let mut actors = play.game().actors();
        actors.truncate(MOST_ACTORS);
        Self {
            window: play.game().window().clone(),
            actors,
            is_bare: true,
        }
    }

    fn of(game: &ZeroGame) -> Self {
        let window = game.window().clone();
        let drawn = window
            .strokes()
            .iter()
            .filter_map(|stroke| stroke.source.actor)
            .map(Value::Ref);
        let actors = drawn
            .filter(|&actor| game.machine().holds(actor))
            .filter_map(|actor| game.actor(actor));
        Self {
            actors: actors.take(MOST_ACTORS).collect(),
            window,
            is_bare: false,
        }
    }

    /// Each image that an Actor drew, with its top left corner.
    pub fn sprites(&self) -> impl Iterator<Item = (&Picture, [i32; 2])> {
        let of_actors = self
            .window
            .strokes()
            .iter()
            .filter(|stroke| stroke.source.actor.is_some());
        of_actors.filter_map(|stroke| match &stroke.mark {
            Imprint::Picture { picture, at, .. } => Some((picture, *at)),
            _ => None,
        })
    }

    /// The frontmost Actor at a point.
    pub fn actor_at(&self, [x, y]: [f64; 2]) -> Option<&ActorView> {
        self.actors.iter().rfind(|actor| {
            let [left, top, width, height] = actor.rect;
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        })
    }
}
