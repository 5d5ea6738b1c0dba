//! Whether a fall can pass through a platform, found by dropping him from every height.

use super::budget::{SearchBudget, step_cost};
use super::field::with_only;
use crate::sim::{Feature, HEIGHT, Platformer, Point, Rect, Setup, TILE_W, WIDTH};
use crate::timeline::{Event, Events};
use base::input::Keys;

const MOST_FRAMES: usize = 3600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunnel {
    pub row: usize,
    pub drop: Point,
}

fn in_level(setup: &Setup) -> Platformer {
    Platformer::new(&with_only(
        setup,
        Feature::Gravity | Feature::Platforms | Feature::Land,
    ))
}

/// Each step of a fall from rest that is long enough to skip a tile, until he has left the window.
fn long_steps(air: &mut Platformer, height: f64) -> Vec<(Rect, Rect)> {
    let needed = air.world.setup.tunnel_step();
    air.player = air.world.setup.player_at([0.0, height]);
    let steps = (0..MOST_FRAMES).map_while(|_| {
        let from = air.player.body;
        air.step(Keys::new(), &mut ());
        (from.bottom() <= HEIGHT).then_some((from, air.player.body))
    });
    steps
        .filter(|(from, to)| to.top - from.top >= needed)
        .collect()
}

fn tunnels_from(game: &mut Platformer, drop: Point, budget: &mut SearchBudget) -> bool {
    // A long step is held against every tile.
    let cost = step_cost(&game.world.level) + game.tiles().len();
    game.player = game.world.setup.player_at(drop);
    for _ in 0..MOST_FRAMES {
        if !budget.pay(cost) {
            return false;
        }
        let mut events = Events::new();
        game.step(Keys::new(), &mut events);
        if events.contains(Event::Tunnelled)
            || game.player.on_ground
            || game.player.body.top > HEIGHT
        {
            return events.contains(Event::Tunnelled);
        }
    }
    false
}

/// The first drop that tunnels, if there is one.
pub fn find(setup: &Setup) -> Option<Tunnel> {
    find_within(setup, &mut SearchBudget::default())
}

/// None proves nothing if the budget is spent.
pub(super) fn find_within(setup: &Setup, budget: &mut SearchBudget) -> Option<Tunnel> {
    // A fall from well above the window is faster than any from inside it.
    let mut air = Platformer::new(&with_only(setup, Feature::Gravity.into()));
    if long_steps(&mut air, -HEIGHT / 2.0).is_empty()
        && setup.tuning.gravity.min(setup.tuning.max_fall) < setup.tunnel_step()
    {
        return None;
    }
    let mut game = in_level(setup);
    (0..=HEIGHT as i32).map(f64::from).find_map(|height| {
        let steps = long_steps(&mut air, height);
        setup
            .level
            .rows
            .iter()
            .enumerate()
            .find_map(|(index, row)| {
                let rect = row.rect();
                steps
                    .iter()
                    .find(|(from, to)| from.bottom() <= rect.top && rect.bottom() <= to.top)?;
                // Another platform may be in the way over part of this one.
                let first = rect.left.max(0.0) - game.player.body.w / 2.0 + 1.0;
                let places = std::iter::successors(Some(first), |x| Some(x + TILE_W / 4.0));
                let last = rect.right().min(WIDTH) + game.player.body.w / 2.0;
                let middle_first = [rect.x()]
                    .into_iter()
                    .chain(places.take_while(|&x| x < last));
                let x = middle_first
                    .filter(|x| (0.0..=WIDTH).contains(x))
                    .find(|&x| tunnels_from(&mut game, [x, height], budget))?;
                Some(Tunnel {
                    row: index,
                    drop: [x, height],
                })
            })
    })
}

/// Of the drops from each whole-pixel height above the start, up to ten windows up, the share that tunnel.
pub fn share_of_drops(setup: &Setup) -> f64 {
    const DROPS: i32 = 10 * HEIGHT as i32;
    let mut game = in_level(setup);
    let [x, y] = setup.start;
    (0..DROPS)
        .filter(|&up| {
            tunnels_from(
                &mut game,
                [x, y - f64::from(up)],
                &mut SearchBudget::default(),
            )
        })
        .count() as f64
        / f64::from(DROPS)
}
