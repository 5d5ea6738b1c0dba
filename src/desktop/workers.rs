//! Working through a list on every core.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use app::marking::{Job, Mark, Marker, Paper};

/// A hard search holds about 100 MB, and a greedy program 160.
const MOST_THREADS: usize = 4;
/// The interpreter's built-ins nest, and a new thread's stack is small.
const STACK_BYTES: usize = 16 << 20;
const OUR_FAULT: &str =
    "platlab went wrong on this file. That is not the pupil's fault: look at it yourself.";

pub fn threads() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
}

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
        for _ in 0..threads().min(count) {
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

pub fn mark(paper: Paper, is_wanted: &dyn Fn() -> bool) -> Mark {
    let mark = || {
        let mut job = Job::new(paper);
        let slices = std::iter::from_fn(|| is_wanted().then(|| job.advance()));
        slices.flatten().next().unwrap_or_default()
    };
    catch_unwind(AssertUnwindSafe(mark)).unwrap_or_else(|_| Mark::nothing(OUR_FAULT))
}

/// On a thread of its own.
pub fn start_marking(paper: Paper) -> Box<dyn Marker> {
    Box::new(Workers::start(1, move |_, is_wanted| {
        mark(paper.clone(), is_wanted)
    }))
}

impl Marker for Workers<Mark> {
    fn take(&mut self) -> Option<Mark> {
        self.results.try_recv().ok().map(|(_, mark)| mark)
    }

    fn rest(&self) -> f64 {
        0.05
    }
}
