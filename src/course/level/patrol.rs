//! What each skeleton's walk comes to, measured by letting it walk.

use super::budget::{SearchBudget, step_cost};
use crate::sim::{Feature, Platformer, Rect, Setup};
use base::input::Keys;

/// Long enough to cross the window five times at a tenth of the usual speed.
const MOST_FRAMES: usize = 20_000;
/// One that starts over the end of its ledge is on its true path by its second turn.
const TURNS_TO_SETTLE: usize = 2;
/// Three more turns hold a whole trip from either end and back.
const TURNS_TO_MEASURE: usize = TURNS_TO_SETTLE + 3;
/// One that has not moved for this long is standing.
const STILL_FRAMES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patrol {
    /// The least and the greatest x of its centre.
    pub left: f64,
    pub right: f64,
    pub feet: f64,
    /// The longest that a player standing at one end goes untouched, by it or by another on its ledge.
    pub clear_frames: usize,
    pub is_shared: bool,
    /// False if the watching ended before it had settled.
    pub is_sure: bool,
}

impl Patrol {
    pub fn length(&self) -> f64 {
        self.right - self.left
    }
}

/// One skeleton's x, frame by frame.
pub struct Walk {
    body: Rect,
    places: Vec<f64>,
    /// The frames at which it turned, and the last in which it moved.
    turns: Vec<usize>,
    last_move: Option<(usize, f64)>,
}

impl Walk {
    pub fn from(body: Rect) -> Self {
        Self {
            body,
            places: vec![body.x()],
            turns: Vec::new(),
            last_move: None,
        }
    }

    pub fn see(&mut self, body: Rect) {
        let frame = self.places.len();
        let step = body.x() - self.body.x();
        if step != 0.0 {
            if self.last_move.is_some_and(|(_, last)| last * step < 0.0) {
                self.turns.push(frame - 1);
            }
            self.last_move = Some((frame, step));
        }
        self.places.push(body.x());
        self.body = body;
    }

    pub fn is_enough(&self) -> bool {
        let still_for = self.places.len() - self.last_move.map_or(0, |(frame, _)| frame);
        self.turns.len() >= TURNS_TO_MEASURE || still_for > STILL_FRAMES
    }

    fn settled_from(&self) -> usize {
        self.turns.get(TURNS_TO_SETTLE - 1).copied().unwrap_or(0)
    }

    /// The least and the greatest x of its centre.
    fn range(&self) -> [f64; 2] {
        let settled = self.places[self.settled_from()..].iter().copied();
        [f64::min, f64::max].map(|pick| settled.clone().fold(self.body.x(), pick))
    }
}

/// The walks must have been watched over the same frames.
pub fn of_walks(walks: &[Walk], player_width: f64) -> Vec<Patrol> {
    let ranges: Vec<_> = walks.iter().map(Walk::range).collect();
    let patrol = |(walk, &[left, right]): (&Walk, &[f64; 2])| {
        let shares_ledge = |(other, range): &(&Walk, &[f64; 2])| {
            (other.body.bottom() - walk.body.bottom()).abs() < 1.0
                && range[0] <= right
                && left <= range[1]
        };
        let on_ledge = Vec::from_iter(
            walks
                .iter()
                .zip(&ranges)
                .filter(shares_ledge)
                .map(|pair| pair.0),
        );
        let first = on_ledge
            .iter()
            .map(|walk| walk.settled_from())
            .max()
            .unwrap_or(0);
        let is_clear = |frame: usize| {
            on_ledge
                .iter()
                .all(|walk| walk.places[frame] >= left + player_width)
        };
        let clear: Vec<_> = (first..walk.places.len()).map(is_clear).collect();
        Patrol {
            left,
            right,
            feet: walk.body.bottom(),
            clear_frames: clear
                .split(|is_clear| !is_clear)
                .map(<[_]>::len)
                .max()
                .unwrap_or(0),
            is_shared: on_ledge.len() > 1,
            is_sure: on_ledge.iter().all(|walk| walk.is_enough()),
        }
    };
    walks.iter().zip(&ranges).map(patrol).collect()
}

pub fn measure(setup: &Setup) -> Vec<Patrol> {
    SearchBudget::default().lend(|budget| measure_within(setup, budget))
}

pub(super) fn measure_within(setup: &Setup, budget: &mut SearchBudget) -> Vec<Patrol> {
    let walking = Feature::Platforms | Feature::Obstacles | Feature::Monsters | Feature::Patrol;
    let mut game = Platformer::new(&Setup {
        features: setup.features & walking,
        ..setup.clone()
    });
    let mut walks: Vec<_> = game
        .monsters
        .iter()
        .map(|monster| Walk::from(monster.body))
        .collect();
    let cost = step_cost(&setup.level) * walks.len();
    for _ in 0..MOST_FRAMES {
        if walks.iter().all(Walk::is_enough) || !budget.pay(cost) {
            break;
        }
        game.step(Keys::new(), &mut ());
        for (walk, monster) in walks.iter_mut().zip(&game.monsters) {
            walk.see(monster.body);
        }
    }
    of_walks(&walks, setup.player[0])
}
