//! Picks the examples out of the frames of a drive.

use super::{Action, Senses};

/// While nothing changes, one frame in this many is an example.
const SAMPLE_EVERY: usize = 40;
/// Walking on for fewer frames than this, and then acting, is a late key press.
const REACTION_FRAMES: usize = 45;

#[derive(Default)]
pub struct Moments {
    /// The situation and the action of the last frame.
    last: Option<(usize, Action)>,
    frames_alike: usize,
    /// Walks that may yet turn out to be a late key press, each with its age in frames.
    doubtful: Vec<(usize, Senses)>,
}

impl Moments {
    /// Takes in one frame, and gives the examples that are now certain.
    pub fn see(&mut self, senses: Senses, action: Action) -> Vec<(Senses, Action)> {
        let now = (senses.situation(), action);
        let is_new = self.last.replace(now) != Some(now);
        self.frames_alike = if is_new { 0 } else { self.frames_alike + 1 };
        let is_example = action == Action::Turn || self.frames_alike.is_multiple_of(SAMPLE_EVERY);
        if action != Action::Walk {
            self.doubtful.retain(|(_, walk)| walk.situation() != now.0);
        }
        self.doubtful.iter_mut().for_each(|(age, _)| *age += 1);
        let is_certain = |(age, walk): &mut (usize, Senses)| {
            *age >= REACTION_FRAMES || walk.situation() != now.0
        };
        let walks = self.doubtful.extract_if(.., is_certain);
        let mut certain: Vec<_> = walks.map(|(_, walk)| (walk, Action::Walk)).collect();
        match action {
            _ if !is_example => {}
            Action::Walk => self.doubtful.push((0, senses)),
            _ => certain.push((senses, action)),
        }
        certain
    }

    /// It has fallen off, so no key press is coming, and its last walks count.
    pub fn fall(&mut self) -> Vec<(Senses, Action)> {
        let walks = std::mem::take(self).doubtful.into_iter();
        walks.map(|(_, walk)| (walk, Action::Walk)).collect()
    }
}
