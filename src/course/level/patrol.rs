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
    /// The longest that a player standing at one end goes untouched.
    pub clear_frames: usize,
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
        if self.is_enough() {
            return;
        }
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

    pub fn patrol(&self, player_width: f64) -> Patrol {
        let settled = &self.places[self.turns.get(TURNS_TO_SETTLE - 1).copied().unwrap_or(0)..];
        let left = settled.iter().copied().fold(f64::MAX, f64::min);
        let right = settled.iter().copied().fold(f64::MIN, f64::max);
        let clear_spells = settled.split(|x| *x < left + player_width);
        Patrol {
            left,
            right,
            feet: self.body.bottom(),
            clear_frames: clear_spells.map(<[_]>::len).max().unwrap_or(0),
            is_sure: self.is_enough(),
        }
    }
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
    walks
        .iter()
        .map(|walk| walk.patrol(setup.player[0]))
        .collect()
}
