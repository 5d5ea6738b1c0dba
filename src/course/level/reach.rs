//! Finds the platforms he can get to, by trying key presses on the real core.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::budget::SearchBudget;
use super::field::{Field, FieldTrial, stands_on};
use crate::sim::{Player, Rect};
use base::input::{Key, Keys};

/// What a step of the course's level costs.
const USUAL_COST: usize = 33;
/// Past this many positions, which is about 100 MB, the rest is "not sure".
const MOST_STATES: usize = 2_000_000;
const MOST_FRAMES_TO_LAND: usize = 3600;
/// Keys are held this long in a first, quick pass. Only a pass of single frames can say "out of reach".
const HOLDS: [usize; 2] = [6, 1];

#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    Searching,
    /// The keys of each frame, from the start until he stands on it.
    Route(Vec<Keys>),
    Never,
    NotSure,
    /// It is no ledge. Or it is outside the window, or he never lands, and those have findings of their own.
    NotTried,
}

/// How a position was first reached.
struct Move {
    from: u32,
    keys: Keys,
    frames: u8,
}

pub struct ReachSearch {
    pub rows: Vec<Reach>,
    /// The frame at which he first lands with no keys held.
    pub landing: Option<usize>,
    tops: Vec<Rect>,
    trial: FieldTrial,
    budget: SearchBudget,
    /// The player as he lands, or else as he starts.
    pub first: Player,
    pass: usize,
    moves: Vec<Move>,
    queue: VecDeque<(Player, u32)>,
    seen: FxHashSet<[i32; 3]>,
}

/// Fine enough that only rounding noise is merged.
fn fingerprint(player: &Player) -> [i32; 3] {
    let [x, y, vy] =
        [player.body.left, player.body.top, player.vy].map(|value| (value * 4096.0).round() as i32);
    [x, y, vy.wrapping_mul(2) | i32::from(player.on_ground)]
}

impl ReachSearch {
    pub fn new(field: &Field, budget: SearchBudget) -> Self {
        let mut trial = FieldTrial::new(field);
        let start = trial.player();
        let mut falling = (1..=MOST_FRAMES_TO_LAND).map_while(|frame| {
            trial
                .step(Keys::new())
                .then(|| (frame, trial.player().on_ground))
        });
        let landing = falling.find(|&(_, landed)| landed).map(|(frame, _)| frame);
        let status = |top| {
            if landing.is_none() || field.is_off_window(&top) || !field.is_ledge(&top) {
                Reach::NotTried
            } else {
                Reach::Searching
            }
        };
        let mut search = Self {
            rows: field.rects().map(status).collect(),
            landing,
            tops: field.rects().collect(),
            first: landing.map_or(start, |_| trial.player()),
            trial,
            budget,
            pass: 0,
            moves: Vec::new(),
            queue: VecDeque::new(),
            seen: FxHashSet::default(),
        };
        search.start_pass();
        search
    }

    pub fn is_done(&self) -> bool {
        !self.rows.contains(&Reach::Searching)
    }

    fn start_pass(&mut self) {
        self.moves.clear();
        self.seen.clear();
        self.queue.clear();
        self.visit(
            self.first,
            Move {
                from: 0,
                keys: Keys::new(),
                frames: 0,
            },
        );
    }

    /// Goes on for about as long as this many steps of the course's level take.
    pub fn advance(&mut self, steps: usize) {
        let mut taken = 0;
        while taken < steps && !self.is_done() {
            let out_of_budget = self.moves.len() > MOST_STATES || self.budget.is_spent();
            let last_pass = self.pass + 1 == HOLDS.len();
            match self.queue.pop_front().filter(|_| !out_of_budget) {
                Some((player, from)) => {
                    let cost = self.expand(player, from) * self.trial.step_cost;
                    self.budget.pay(cost);
                    taken += cost.div_ceil(USUAL_COST);
                }
                None if last_pass => {
                    let verdict = if out_of_budget {
                        Reach::NotSure
                    } else {
                        Reach::Never
                    };
                    self.rows
                        .iter_mut()
                        .filter(|row| **row == Reach::Searching)
                        .for_each(|row| *row = verdict.clone());
                }
                None => {
                    self.pass += 1;
                    self.start_pass();
                }
            }
        }
        if self.is_done() {
            (self.moves, self.queue, self.seen) = Default::default();
        }
    }

    fn expand(&mut self, player: Player, from: u32) -> usize {
        let mut steps = 0;
        let jumps = [Keys::new(), Key::Space.into()];
        for &jump in &jumps[..if player.on_ground { 2 } else { 1 }] {
            for keys in [Keys::new(), Key::A.into(), Key::D.into()].map(|walk| walk | jump) {
                self.trial.set_player(player);
                for frames in 1..=HOLDS[self.pass] {
                    steps += 1;
                    if !self.trial.step(keys) {
                        break;
                    }
                    let now = self.trial.player();
                    if frames == HOLDS[self.pass] || now.on_ground && !player.on_ground {
                        self.visit(
                            now,
                            Move {
                                from,
                                keys,
                                frames: frames as u8,
                            },
                        );
                        break;
                    }
                }
            }
        }
        steps
    }

    fn visit(&mut self, player: Player, how: Move) {
        if !self.seen.insert(fingerprint(&player)) {
            return;
        }
        let index = self.moves.len();
        self.moves.push(how);
        self.queue.push_back((player, index as u32));
        if player.on_ground {
            for row in 0..self.rows.len() {
                if stands_on(&player.body, &self.tops[row]) && self.rows[row] == Reach::Searching {
                    self.rows[row] = Reach::Route(self.route_to(index));
                }
            }
        }
    }

    fn route_to(&self, mut index: usize) -> Vec<Keys> {
        let mut route = Vec::new();
        while index > 0 {
            let how = &self.moves[index];
            route.extend(std::iter::repeat_n(how.keys, how.frames.into()));
            index = how.from as usize;
        }
        route.extend(std::iter::repeat_n(Keys::new(), self.landing.unwrap_or(0)));
        route.reverse();
        route
    }
}
