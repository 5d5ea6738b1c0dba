//! The course's checkpoints, as experiments. Their words are in the stage files.

mod borders;
mod falling;
mod jumping;
mod level;
mod patrol;
mod skeletons;
mod standing;
mod walking;

pub use walking::is_thrown_about;

use super::lab::Lab;
use super::verdict::Verdict;

/// Where to start looking when a checkpoint fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Across,
    Down,
    Both,
    Drawing,
    Looks,
}

pub struct Checkpoint {
    pub id: &'static str,
    pub focus: Focus,
    /// A stage is complete without it, but it must not be wrong.
    pub is_optional: bool,
    pub play: fn(&Lab) -> Verdict,
}

const fn checkpoint(id: &'static str, focus: Focus, play: fn(&Lab) -> Verdict) -> Checkpoint {
    Checkpoint {
        id,
        focus,
        is_optional: false,
        play,
    }
}

impl Checkpoint {
    pub fn is_about_skeletons(&self) -> bool {
        ["skeletons", "patrol", "facing", "home"].contains(&self.id)
    }
}

/// Each may assume that those before it are not broken.
pub static CHECKPOINTS: [Checkpoint; 19] = [
    checkpoint("player", Focus::Drawing, level::player_is_drawn),
    checkpoint("walk", Focus::Across, walking::walks),
    checkpoint("stop", Focus::Across, walking::stops),
    checkpoint("fall", Focus::Down, falling::speeds_up),
    checkpoint("cap", Focus::Down, falling::levels_off),
    checkpoint("platforms", Focus::Drawing, level::tiles_are_drawn),
    checkpoint("land", Focus::Down, standing::lands),
    checkpoint("ledge", Focus::Both, standing::drops_off_a_ledge),
    checkpoint("jump", Focus::Down, jumping::jumps),
    checkpoint("air", Focus::Down, jumping::cannot_jump_in_the_air),
    checkpoint("head", Focus::Down, jumping::bumps_his_head),
    checkpoint("walls", Focus::Across, borders::walls_stop_him),
    checkpoint("edges", Focus::Across, borders::stays_in_the_window),
    checkpoint("pit", Focus::Both, borders::comes_back_from_the_pit),
    checkpoint("skeletons", Focus::Drawing, skeletons::stand_on_ledges),
    checkpoint("patrol", Focus::Across, patrol::keep_to_their_ledges),
    Checkpoint {
        is_optional: true,
        ..checkpoint("facing", Focus::Looks, patrol::face_their_way)
    },
    checkpoint("hurt", Focus::Both, skeletons::send_him_back),
    checkpoint("home", Focus::Both, skeletons::go_home),
];

pub fn index_of(id: &str) -> usize {
    CHECKPOINTS
        .iter()
        .position(|checkpoint| checkpoint.id == id)
        .unwrap_or_default()
}
