//! Working through a list on every core.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use app::marking::{Job, Mark, Marker, Pile};

/// A hard search holds about 100 MB, and a greedy program 160.
const MOST_THREADS: usize = 4;
/// The interpreter's built-ins nest, and a new thread's stack is small.
const STACK_BYTES: usize = 16 << 20;
const OUR_FAULT: &str =
    "platlab went wrong on this file. That is not the pupil's fault: look at it yourself.";

/// Gives each result with its place in the list, as it is ready. Dropping it stops the work.
pub struct Workers<T> {
    results: Receiver<(usize, T)>,
    _next: Arc<AtomicUsize>,
}

impl<T: Send + 'static> Workers<T> {
    /// `work` takes a place in the list, and a way to ask whether its result is still wanted.
    pub fn start(
        count: usize,
        work: impl Fn(usize, &dyn Fn() -> bool) -> T + Send + Sync + 'static,
    ) -> Self {
        let (sender, results) = channel();
        let next = Arc::new(AtomicUsize::new(0));
        let work = Arc::new(work);
        let threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
        for _ in 0..threads {
            let sender = sender.clone();
            let work = work.clone();
            let next = Arc::downgrade(&next);
            let keep_working = move || {
                let take = || {
                    next.upgrade()
                        .map(|next| next.fetch_add(1, Ordering::Relaxed))
                };
                while let Some(index) = take().filter(|&index| index < count) {
                    sender
                        .send((index, work(index, &|| next.strong_count() > 0)))
                        .ok();
                }
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder
                .spawn(keep_working)
                .expect("a thread can be started");
        }
        Self {
            results,
            _next: next,
        }
    }
}

impl<T> Iterator for Workers<T> {
    type Item = (usize, T);

    fn next(&mut self) -> Option<Self::Item> {
        self.results.recv().ok()
    }
}

/// Each mark comes with its pupil's place in the class.
pub fn mark(pile: Pile) -> Workers<(usize, Mark)> {
    Workers::start(pile.hand_ins.len(), move |index, is_wanted| {
        let (place, hand_in) = &pile.hand_ins[index];
        let mark = || {
            let mut job = Job::new(hand_in, &pile.homework);
            while !job.advance() {
                if !is_wanted() {
                    return Mark::default();
                }
            }
            job.finish()
        };
        let mark = catch_unwind(AssertUnwindSafe(mark));
        (*place, mark.unwrap_or_else(|_| Mark::nothing(OUR_FAULT)))
    })
}

impl Marker for Workers<(usize, Mark)> {
    fn take(&mut self) -> Vec<(usize, Mark)> {
        self.results.try_iter().map(|(_, mark)| mark).collect()
    }

    fn rest(&self) -> f64 {
        0.2
    }
}
