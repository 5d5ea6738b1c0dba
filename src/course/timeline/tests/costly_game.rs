//! A third game, as awkward as a pupil's program: it reads the mouse and any key, a frame can outlast
//! many slices, and it can crash.

use std::cell::Cell;
use std::rc::Rc;
use std::task::Poll;

use super::FRAME;
use crate::listing::{LineId, Listing};
use crate::sim::{Detail, Platformer, Point, Series};
use crate::timeline::game::Halt;
use crate::timeline::*;
use base::input::{Input, Key};

#[derive(Clone)]
struct Costly {
    cost: u64,
    /// What the suspended frame has been paid so far.
    paid: u64,
    x: f64,
    crashed: bool,
    backdrop: Platformer,
    /// All the work that it and its snapshots have done.
    meter: Rc<Cell<u64>>,
}

impl Game for Costly {
    fn step(&mut self, input: Input, budget: &mut Budget) -> Poll<Events> {
        let payment = budget.left().min(self.cost - self.paid);
        budget.spend(payment);
        self.meter.set(self.meter.get() + payment);
        self.paid = (self.paid + payment) % self.cost;
        if self.paid > 0 {
            return Poll::Pending;
        }
        self.x += input.pointer.map_or(1.0, |[x, _]| x.into());
        self.crashed = input.keys.contains(Key::Q);
        Poll::Ready(Events::new())
    }

    fn lines(&self, _: Input) -> Vec<LineRun> {
        (0..3)
            .map(|line| LineRun {
                id: LineId::Number(line),
                who: None,
                detail: Detail::Done,
                event: None,
                note: None,
            })
            .collect()
    }

    fn after_line(&self, _: Input, _: usize) -> AnyGame {
        Box::new(self.clone())
    }

    fn restarted(&self) -> AnyGame {
        Box::new(self.clone())
    }

    fn scene(&self) -> Scene<'_> {
        Scene::Platformer(&self.backdrop)
    }

    fn size(&self) -> Point {
        [300.0, 200.0]
    }

    fn listing(&self) -> Listing {
        Listing::default()
    }

    fn value(&self, series: Series) -> Option<f64> {
        (series == Series::X).then_some(self.x)
    }

    fn plots(&self) -> Vec<Series> {
        vec![Series::X]
    }

    fn visible_numbers(&self) -> Vec<f64> {
        vec![self.x]
    }

    fn key_for(&self, pressed: Key) -> Option<Key> {
        Some(pressed)
    }

    fn events(&self) -> Events {
        Events::new()
    }

    fn fault(&self) -> Option<Halt> {
        self.crashed.then(|| Halt {
            line: Some(LineId::Number(1)),
            message: "NameError".into(),
        })
    }
}

const SLICE: u64 = 400_000;

fn costly(cost: u64) -> Costly {
    assert_eq!(Budget::SLICE.left(), SLICE);
    Costly {
        cost,
        paid: 0,
        x: 0.0,
        crashed: false,
        backdrop: Platformer::new(&Default::default()),
        meter: Rc::default(),
    }
}

#[test]
fn no_repaint_seek_or_replay_does_more_than_a_few_slices_of_work() {
    for cost in [SLICE / 50, SLICE * 7 + 1] {
        let game = costly(cost);
        let meter = game.meter.clone();
        let within_bounds = || assert!(meter.take() <= 4 * SLICE);
        let mut playback = Playback::new(Run::unplayed(Box::new(game.clone())));
        let mut controls = Controls::default();
        controls.held.pointer = Some([3, 0]);
        playback.play();
        while playback.frame() < 300 || playback.is_stale() {
            playback.tick(FRAME, &mut controls);
            within_bounds();
        }
        playback.seek(255);
        within_bounds();
        assert_eq!(playback.game().value(Series::X), Some(765.0));
        playback.replay_on(Box::new(Costly { x: 1000.0, ..game }));
        assert!(playback.is_stale());
        while playback.is_catching_up() {
            within_bounds();
            playback.tick(FRAME, &mut controls);
        }
        assert_eq!(playback.game().value(Series::X), Some(1765.0));
        meter.take();
        assert_eq!(
            (playback.run().sample(Series::X, 100), meter.get()),
            (Some(1300.0), 0)
        );
    }
}

#[test]
fn a_crash_pauses_on_its_line_with_the_past_still_there() {
    let mut playback = Playback::new(Run::unplayed(Box::new(costly(SLICE * 2))));
    let mut controls = Controls::default();
    playback.play();
    for tick in 0..50 {
        if tick == 20 {
            controls.tapped = Key::Q.into();
        }
        playback.tick(FRAME, &mut controls);
    }
    assert_eq!(
        (playback.state(), playback.line()),
        (State::Paused, Some(1))
    );
    playback.seek(2);
    assert_eq!(
        (playback.game().value(Series::X), playback.game().fault()),
        (Some(2.0), None)
    );
}
