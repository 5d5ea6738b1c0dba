//! A pupil's own program, behind the one interface.

use std::task::Poll;

use super::game::Halt;
use super::{AnyGame, Budget, Event, Events, Game, LineRun, Run, Scene};
use crate::listing::{LineId, Listing};
use crate::sim::{Detail, Point, Series};
use base::input::{Input, Key};
use inspect::debugger::{Past, Play, Spot, path};

/// One of the interpreter's steps is one unit of a budget. A frame costs this besides.
const FRAME_COST: u64 = 200;

impl From<Spot> for LineId {
    fn from(Spot { file, line }: Spot) -> Self {
        Self::Source { file, line }
    }
}

impl Game for Play {
    fn step(&mut self, input: Input, budget: &mut Budget) -> Poll<Events> {
        let slice = budget.left().min(i64::MAX as u64);
        let (progress, steps) = Play::step(self, input, slice as i64);
        budget.spend(steps as u64 + FRAME_COST);
        progress.map(|happened| {
            let kinds = [
                (happened.printed, Event::Printed),
                (happened.sounded, Event::Sounded),
                (happened.crashed, Event::Failed),
            ];
            kinds
                .into_iter()
                .filter_map(|(did, event)| did.then_some(event))
                .collect()
        })
    }

    fn lines(&self, input: Input) -> Vec<LineRun> {
        let trace = self.trace(input);
        let line = |spot: Spot| LineRun {
            id: spot.into(),
            who: None,
            detail: Detail::Done,
            event: None,
            note: None,
        };
        trace
            .steps
            .iter()
            .map(|step| line(trace.runs[step.ran].spot))
            .collect()
    }

    fn after_line(&self, input: Input, index: usize) -> AnyGame {
        Box::new(self.inside(input, index))
    }

    fn before_start(&self) -> Option<AnyGame> {
        Some(Box::new(self.unstarted()))
    }

    fn restarted(&self) -> AnyGame {
        if self.frame() == 0 {
            return Box::new(self.clone());
        }
        let mut start = self.unstarted();
        start.finish_step(Input::default());
        Box::new(start)
    }

    fn scene(&self) -> Scene<'_> {
        Scene::Program(self)
    }

    fn size(&self) -> Point {
        self.game().window().size().map(f64::from)
    }

    fn listing(&self) -> Listing {
        let sources = self.sources();
        let file = sources.index_of(&sources.main).unwrap_or(0);
        Listing::of_source(file, sources.text(file))
    }

    fn value(&self, series: Series) -> Option<f64> {
        match series {
            Series::Named(name) if !self.is_past_the_end() => self.number(name),
            _ => None,
        }
    }

    fn visible_numbers(&self) -> Vec<f64> {
        self.game()
            .actors()
            .iter()
            .flat_map(|actor| actor.rect)
            .collect()
    }

    fn key_for(&self, pressed: Key) -> Option<Key> {
        self.keys().contains(pressed).then_some(pressed)
    }

    fn reads_pointer(&self) -> bool {
        Play::reads_pointer(self)
    }

    fn limits(&self, series: Series) -> Vec<(String, f64)> {
        let cap = path::number(self.game(), "MAX_FALL").filter(|_| series.kind() == Series::Vy);
        cap.map(|cap| ("MAX_FALL".into(), cap))
            .into_iter()
            .collect()
    }

    fn events(&self) -> Events {
        Event::Printed | Event::Sounded
    }

    fn fault(&self) -> Option<Halt> {
        let message = Play::fault(self).map_or("The program called exit().".into(), |fault| {
            fault.headline()
        });
        self.has_ended().then_some(Halt {
            line: None,
            message,
        })
    }

    fn snapshot_bytes(&self) -> usize {
        self.game().machine().clone_bytes() + self.game().window().bytes()
    }
}

impl Past for Run {
    fn before(&self, frame: usize) -> Option<(Play, Input)> {
        let (game, input) = self.game_before(frame)?;
        Some((game.scene().program()?.clone(), input))
    }

    fn input(&self, frame: usize) -> Input {
        self.input_into(frame)
    }
}
