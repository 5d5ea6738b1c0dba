//! The platformer and the dungeon as games.

use std::task::Poll;

use super::game::{Halt, Outlook};
use super::{AnyGame, Budget, CourseGame, Event, Events, Game, LineRun, Pace, Scene};
use crate::listing::{LineId, Listing, notes};
use crate::sim::dungeon::Dungeon;
use crate::sim::grid::CELL;
use crate::sim::{
    Detail, Edit, Feature, HEIGHT, Knob, LineReport, Listener, Platformer, Point, Series, Setup,
    Stmt, WIDTH,
};
use base::input::{Input, Key, Keys};

/// What a frame costs for each actor in it.
const ACTOR_COST: u64 = 4;

pub fn new_game(setup: &Setup) -> AnyGame {
    match &setup.maze {
        Some(maze) => Box::new(Dungeon::new(setup, maze)),
        None => Box::new(Platformer::new(setup)),
    }
}

/// A new game at frame 0, with these changes in it from the beginning. A program changes only through its text.
pub(super) fn restarted_with(game: &dyn Game, edits: &[Edit]) -> AnyGame {
    match game.setup() {
        Some(setup) => new_game(&setup.edited(edits)),
        None => game.restarted(),
    }
}

/// A game whose step sends a report for each line.
trait Reporting: Game + Clone {
    fn play(&mut self, keys: Keys, observer: &mut impl Listener<Self>);

    fn step_for_events(&mut self, input: Input) -> Poll<Events> {
        let mut events = Events::new();
        self.play(input.keys, &mut events);
        Poll::Ready(events)
    }

    fn reported_lines(&self, input: Input) -> Vec<LineRun> {
        let mut lines = Vec::new();
        let mut before = self.clone();
        self.clone()
            .play(input.keys, &mut |report: LineReport, after: &Self| {
                lines.push(LineRun {
                    id: match report.detail {
                        Detail::Reached { node, .. } => LineId::Node(node),
                        _ => report.stmt.into(),
                    },
                    who: report.who,
                    detail: report.detail,
                    event: Event::of(&report),
                    note: notes::of(&report, |series| {
                        before.value(series).zip(after.value(series))
                    }),
                });
                before = after.clone();
            });
        lines
    }

    fn after_report(&self, input: Input, index: usize) -> AnyGame {
        let mut found = self.clone();
        let mut count = 0;
        self.clone()
            .play(input.keys, &mut |_: LineReport, game: &Self| {
                if count == index {
                    found = game.clone();
                }
                count += 1;
            });
        Box::new(found)
    }
}

impl Reporting for Platformer {
    fn play(&mut self, keys: Keys, observer: &mut impl Listener<Self>) {
        self.step(keys, observer);
    }
}

impl Reporting for Dungeon {
    fn play(&mut self, keys: Keys, observer: &mut impl Listener<Self>) {
        self.step(keys, observer);
    }
}

impl Game for Platformer {
    fn step(&mut self, input: Input, budget: &mut Budget) -> Poll<Events> {
        budget.spend(ACTOR_COST * (1 + self.monsters.len() as u64));
        self.step_for_events(input)
    }

    fn lines(&self, input: Input) -> Vec<LineRun> {
        self.reported_lines(input)
    }

    fn after_line(&self, input: Input, index: usize) -> AnyGame {
        self.after_report(input, index)
    }

    fn restarted(&self) -> AnyGame {
        new_game(&self.setup())
    }

    fn scene(&self) -> Scene<'_> {
        Scene::Platformer(self)
    }

    fn size(&self) -> Point {
        [WIDTH, HEIGHT]
    }

    fn listing(&self) -> Listing {
        Listing::of(&self.setup(), false)
    }

    fn value(&self, series: Series) -> Option<f64> {
        self.value(series)
    }

    fn plots(&self) -> Vec<Series> {
        vec![Series::Vy, Series::Y, Series::Vx]
    }

    fn visible_numbers(&self) -> Vec<f64> {
        let values = Series::all(self.monsters.len()).filter_map(|series| self.value(series));
        let corners = self.tiles().iter().flat_map(|tile| [tile.left, tile.top]);
        values.chain(corners).collect()
    }

    fn key_for(&self, pressed: Key) -> Option<Key> {
        let is_driven = self.world.setup.driven;
        match pressed {
            Key::A | Key::Left if is_driven => Some(Key::Left),
            Key::D | Key::Right if is_driven => Some(Key::Right),
            Key::S | Key::Down if is_driven => Some(Key::Down),
            Key::A | Key::Left => Some(Key::A),
            Key::D | Key::Right => Some(Key::D),
            Key::Space | Key::Up => Some(Key::Space),
            Key::R => Some(Key::R),
            _ => None,
        }
    }

    fn limits(&self, series: Series) -> Vec<(String, f64)> {
        let knobs: &[_] = match series {
            Series::Vy if self.has(Feature::Gravity) => &[Knob::MaxFall],
            Series::Distance(_) => &[Knob::ChaseAt, Knob::GiveUpAt],
            _ => &[],
        };
        knobs
            .iter()
            .map(|&knob| (knob.to_string(), self.tuning.get(knob)))
            .collect()
    }

    fn events(&self) -> Events {
        let usual = Event::Landed
            | Event::Bumped
            | Event::Capped
            | Event::Tunnelled
            | Event::Turned
            | Event::Respawned;
        if self.has(Feature::Learn) {
            usual | Event::Fell
        } else if self.has(Feature::Think) {
            usual | Event::Decided | Event::Collected
        } else {
            usual
        }
    }

    fn outlook(&self) -> Outlook {
        let mut next = self.clone();
        next.step(Keys::new(), &mut ());
        let top = self.player.body.top;
        let is_gone = top > HEIGHT && self.tiles().iter().all(|tile| tile.bottom() <= top);
        let is_steady = self.player.vy > 0.0 && next.player.vy == self.player.vy;
        if is_gone && is_steady && !self.has(Feature::Respawn) {
            Outlook::FallsForEver
        } else if (next.player, &next.monsters, next.quest)
            == (self.player, &self.monsters, self.quest)
        {
            Outlook::Still
        } else {
            Outlook::Open
        }
    }

    fn course(&self) -> Option<&dyn CourseGame> {
        Some(self)
    }

    fn course_mut(&mut self) -> Option<&mut dyn CourseGame> {
        Some(self)
    }
}

impl Game for Dungeon {
    fn step(&mut self, input: Input, budget: &mut Budget) -> Poll<Events> {
        budget.spend(ACTOR_COST * 3);
        self.step_for_events(input)
    }

    fn lines(&self, input: Input) -> Vec<LineRun> {
        self.reported_lines(input)
    }

    fn after_line(&self, input: Input, index: usize) -> AnyGame {
        self.after_report(input, index)
    }

    fn restarted(&self) -> AnyGame {
        new_game(&self.setup)
    }

    fn scene(&self) -> Scene<'_> {
        Scene::Dungeon(self)
    }

    fn size(&self) -> Point {
        [self.map.width(), self.map.height()].map(|cells| f64::from(cells) * CELL)
    }

    fn listing(&self) -> Listing {
        Listing::of(&self.setup, false)
    }

    fn value(&self, series: Series) -> Option<f64> {
        self.value(series)
    }

    fn plots(&self) -> Vec<Series> {
        vec![Series::X, Series::Y]
    }

    fn visible_numbers(&self) -> Vec<f64> {
        self.columns()
            .into_iter()
            .filter_map(|series| self.value(series))
            .collect()
    }

    fn key_for(&self, pressed: Key) -> Option<Key> {
        match pressed {
            Key::A | Key::Left => Some(Key::A),
            Key::D | Key::Right => Some(Key::D),
            Key::W | Key::Up => Some(Key::W),
            Key::S | Key::Down => Some(Key::S),
            Key::Space => Some(Key::Space),
            _ => None,
        }
    }

    fn events(&self) -> Events {
        Event::Blocked | Event::Crashed | Event::Collected | Event::Decided | Event::Respawned
    }

    fn pace(&self) -> Pace {
        Pace::Presses
    }

    fn fault(&self) -> Option<Halt> {
        self.halted.then(|| Halt {
            line: Some(Stmt::LookUp.into()),
            message: "IndexError: index out of range".into(),
        })
    }

    fn course(&self) -> Option<&dyn CourseGame> {
        Some(self)
    }

    fn course_mut(&mut self) -> Option<&mut dyn CourseGame> {
        Some(self)
    }
}

impl CourseGame for Platformer {
    fn setup(&self) -> Setup {
        self.setup()
    }

    fn edit(&mut self, edit: &Edit) {
        self.edit(edit);
    }

    fn columns(&self) -> Vec<Series> {
        self.columns()
    }
}

impl CourseGame for Dungeon {
    fn setup(&self) -> Setup {
        Setup::clone(&self.setup)
    }

    fn edit(&mut self, edit: &Edit) {
        self.edit(edit);
    }

    fn columns(&self) -> Vec<Series> {
        self.columns()
    }
}
