//! Marking everybody, without holding up the window.

use super::hand_in::HandIn;
use super::homework::Homework;
use super::job::Job;
use super::mark::Mark;

/// Each is a few milliseconds.
const SLICES_AT_A_TIME: usize = 8;

/// All that is to be marked.
#[derive(Clone)]
pub struct Pile {
    /// Each with its pupil's place in the class.
    pub hand_ins: Vec<(usize, HandIn)>,
    pub homework: Homework,
}

/// Something that works through a pile. Dropping it stops the work.
pub trait Marker {
    /// The marks that have become ready, each with its pupil's place.
    fn take(&mut self) -> Vec<(usize, Mark)>;
    /// Seconds for which `take` need not be called.
    fn rest(&self) -> f64;
}

/// Marks a little in each call of `take`, for where there are no threads.
pub struct InSlices {
    pile: Pile,
    next: usize,
    job: Option<Job>,
}

impl InSlices {
    pub fn new(pile: Pile) -> Self {
        Self {
            pile,
            next: 0,
            job: None,
        }
    }
}

impl Marker for InSlices {
    fn take(&mut self) -> Vec<(usize, Mark)> {
        let Some((index, hand_in)) = self.pile.hand_ins.get(self.next) else {
            return Vec::new();
        };
        let job = self
            .job
            .get_or_insert_with(|| Job::new(hand_in, &self.pile.homework));
        let is_done = (0..SLICES_AT_A_TIME).any(|_| job.advance());
        self.next += usize::from(is_done);
        let done = self.job.take_if(|_| is_done);
        done.map(|job| (*index, job.finish())).into_iter().collect()
    }

    fn rest(&self) -> f64 {
        0.0
    }
}
