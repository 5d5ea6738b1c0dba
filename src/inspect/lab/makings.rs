//! Actors that a program makes and then loses, as when `append` is outside its loop.

use std::cell::RefCell;
use std::rc::Rc;

use super::area::Area;
use super::census::{Census, Figure};
use super::meter::PER_LOAD;
use super::scene::Scene;
use pgzero::{Program, Status, box_of, image_in};
use python::{Flow, Machine, Observed, Observer, Target, Value};

const MOST_LOAD_STEPS: u64 = 2_000_000;

struct Made {
    value: Value,
    line: usize,
    area: Area,
}

/// Every Actor that the top level makes, and where it was when last seen.
#[derive(Default)]
struct Makings(Vec<Made>);

impl Observer for Makings {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        let is_new = |value: Value| {
            self.0
                .last()
                .is_none_or(|it| it.value.as_ref() < value.as_ref())
        };
        match event {
            Observed::Write(Target::Attribute(value, _), _) if is_new(value) => {
                if let (Some(_), Some(site)) = (image_in(machine, value), machine.site()) {
                    let (line, area) = (site.line, Area::default());
                    self.0.push(Made { value, line, area });
                }
            }
            Observed::Line(_) | Observed::Call { .. } => {
                if let Some(last) = self.0.last_mut().filter(|last| machine.holds(last.value)) {
                    last.area = box_of(machine, last.value).map_or(last.area, Area::from);
                }
            }
            _ => {}
        }
        Flow::Go
    }
}

impl Scene {
    /// How many more the lines that made these made elsewhere, which nothing kept.
    pub fn lost_fellows(&self, figures: &[Figure]) -> usize {
        let makings = Rc::new(RefCell::new(Makings::default()));
        self.meter.add(PER_LOAD);
        let mut game = (*self.unstarted).clone();
        game.machine_mut().set_observer(Some(makings.clone()));
        if self.meter.run(&mut game, MOST_LOAD_STEPS) != Ok(Status::Done) {
            return 0;
        }
        let made = &makings.borrow().0;
        let is_one = |it: &&Made| figures.iter().any(|one| one.value() == Some(it.value));
        let lines = Vec::from_iter(made.iter().filter(is_one).map(|it| it.line));
        let kept = Census::of(&game).boxes();
        // A level that is built twice loses nothing.
        let is_kept = |it: &Made| {
            kept.iter()
                .any(|one| one.value() == Some(it.value) || one.area == it.area)
        };
        let lost = made
            .iter()
            .filter(|it| lines.contains(&it.line) && !is_kept(it));
        match lost.count() {
            count if count > 0 && !self.is_left_to_chance(&kept) => count,
            _ => 0,
        }
    }

    /// A program that places things by chance may throw away those that do not fit.
    fn is_left_to_chance(&self, kept: &[Figure]) -> bool {
        let program = Program {
            seed: self.program.seed + 1,
            ..(*self.program).clone()
        };
        let other = Self::reach(&program, &Default::default(), &self.meter, MOST_LOAD_STEPS);
        other.is_none_or(|other| {
            let areas = Census::of(&other.before)
                .boxes()
                .into_iter()
                .map(|it| it.area);
            !areas.eq(kept.iter().map(|it| it.area))
        })
    }
}
