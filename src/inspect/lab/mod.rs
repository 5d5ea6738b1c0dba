//! The one way to question a game: get into it, find who is who by what they do, and hold experiments.
//!
//! An [`Entrance`] gets past titles and menus, to a [`Scene`]. There `census` lists the things, `steering`
//! finds the one that the keys move, and `roles` tries the others on him. A [`Trial`] is one experiment.

mod area;
mod census;
mod entrance;
mod experiment;
mod handle;
mod makings;
mod meter;
mod roles;
mod scene;
pub mod sight;
mod steering;
mod trial;

use std::cell::Cell;
use std::rc::Rc;

use pgzero::Program;

pub use area::Area;
pub(crate) use census::Census;
pub use census::Figure;
pub use entrance::{Entrance, Pointers, things_to_click};
pub use experiment::Experiment;
pub use meter::{FRAME_SLICE, Meter, PER_LOAD};
pub use roles::{Cast, SLACK};
pub use scene::Scene;
pub use steering::Lead;
pub use trial::{Halt, Trial};

/// Finding the roles again may take as long as this many of the longest frames that are allowed.
const ROLES_AGAIN: u64 = 20;

/// A program made ready for experiments.
pub struct Lab {
    pub scene: Scene,
    /// None if nothing could be the player.
    pub cast: Option<Cast>,
    /// This may still be a title or a menu.
    pub may_be_outside: bool,
    /// The roles could not all be tried, so they may be wrong.
    pub is_out_of_time: bool,
    /// The most steps that a frame of any trial has taken.
    pub longest_frame: Cell<u64>,
}

impl Lab {
    /// `player` is the path of the thing that somebody pointed at.
    pub fn open(scene: Scene, player: Option<&str>) -> Rc<Self> {
        let lead = Lead::find(&scene, player);
        Self::led_by(scene, lead)
    }

    fn led_by(scene: Scene, lead: Option<Lead>) -> Rc<Self> {
        let may_be_outside = entrance::may_be_outside(&scene, lead.as_ref());
        let cast = lead.map(|lead| Cast::find(&scene, lead));
        Self::with(scene, cast, may_be_outside)
    }

    /// The same way in and the same player, on another program or computer.
    pub fn again(&self, program: &Program, patience: u64) -> Option<Rc<Self>> {
        let player = self
            .cast
            .as_ref()
            .and_then(|cast| cast.sprite.path.as_deref());
        Some(Self::open(
            (self.scene.of_another(program, patience)?).within(ROLES_AGAIN * patience),
            player,
        ))
    }

    /// Whether the view follows him past the side of the window.
    pub fn has_camera(self: &Rc<Self>) -> bool {
        let mut trial = Trial::new(self.clone());
        let far = trial
            .player
            .with_x(self.scene.window().right() + 100.0)
            .with_top(20.0);
        let is_played = (0..30).all(|_| trial.put(far).is_some() && trial.play(&[]).is_ok());
        is_played && sight::is_another_view(&self.scene.game, &trial.game)
    }

    /// For experiments that need only keys and expressions.
    pub fn without_roles(scene: Scene) -> Rc<Self> {
        Self::with(scene, None, false)
    }

    fn with(scene: Scene, cast: Option<Cast>, may_be_outside: bool) -> Rc<Self> {
        Rc::new(Self {
            is_out_of_time: !scene.has_time(),
            scene,
            cast,
            may_be_outside,
            longest_frame: Cell::new(0),
        })
    }
}
