//! What each skeleton's walk comes to, measured by letting it walk.

use crate::sim::{Feature, Keys, MONSTER_W, Platformer, Setup};

/// Long enough to cross the window twice each way at half the usual speed.
const FRAMES: usize = 3200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patrol {
    /// The least and the greatest x of its centre.
    pub left: f64,
    pub right: f64,
    pub feet: f64,
    /// The longest that a player standing at one end goes untouched.
    pub clear_frames: usize,
}

impl Patrol {
    pub fn length(&self) -> f64 {
        self.right - self.left
    }
}

pub fn measure(setup: &Setup) -> Vec<Patrol> {
    let features = setup.features
        & (Feature::Platforms | Feature::Obstacles | Feature::Monsters | Feature::Patrol);
    let mut game = Platformer::new(&Setup {
        features,
        ..setup.clone()
    });
    let mut walks: Vec<_> = game
        .monsters
        .iter()
        .map(|monster| vec![monster.body.x()])
        .collect();
    for _ in 0..FRAMES {
        game.step(Keys::new(), &mut ());
        walks
            .iter_mut()
            .zip(&game.monsters)
            .for_each(|(walk, monster)| walk.push(monster.body.x()));
    }
    let patrol = |(walk, feet): (&Vec<f64>, f64)| {
        let (left, right) = walk.iter().fold((f64::MAX, f64::MIN), |(left, right), &x| {
            (left.min(x), right.max(x))
        });
        let players_right = left - MONSTER_W / 2.0 + setup.player[0];
        let clear_frames = walk
            .split(|x| x - MONSTER_W / 2.0 < players_right)
            .map(<[_]>::len)
            .max()
            .unwrap_or(0);
        Patrol {
            left,
            right,
            feet,
            clear_frames,
        }
    };
    walks
        .iter()
        .zip(game.monsters.iter().map(|monster| monster.body.bottom()))
        .map(patrol)
        .collect()
}
