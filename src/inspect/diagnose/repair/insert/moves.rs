//! A speed that is added to nothing, or that nothing works out.

use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::purpose::Purpose;
use crate::diagnose::repair::sample::Sort;
use crate::diagnose::repair::vocabulary::{is_geometry, split_root};
use crate::outline::Statement;

/// Any fair numbers will do, since the edit is only there to find the place.
const USUAL_PULL: f64 = 0.5;
const USUAL_CAP: f64 = 15.0;
const USUAL_PACE: &str = "2";

impl Inserter<'_, '_> {
    pub(super) fn moves(&mut self, gap: Gap, scope: &InReach) {
        let is_a_number = |state: &str| {
            !self.vocabulary.flags.contains(state) && self.may_be(gap, state, Sort::Number)
        };
        let states = scope.states.iter().map(|(state, fit)| (&**state, *fit));
        let given = scope.given.iter().map(|name| (*name, 0.8));
        let numbers: Vec<_> = states.chain(given).filter(|it| is_a_number(it.0)).collect();
        for (number, likelihood) in numbers {
            let adders = self.adders(number);
            if !adders
                .iter()
                .any(|&adder| self.class_of(adder) == self.class_of(gap.beside))
            {
                let is_needed = if adders.is_empty() { 1.0 } else { 0.9 };
                self.add_to_a_place(
                    gap,
                    scope,
                    number,
                    likelihood * is_needed * self.fit_of_routine(gap),
                );
            }
            if !scope.states.contains_key(number) {
                continue;
            }
            if self.reads(gap.beside, number) {
                self.use_spares(gap, scope, number);
            }
            if !adders.is_empty() && !self.is_routine(gap) && !self.block_sets(gap, number) {
                let code = format!("{number} = {USUAL_PACE}");
                let weight = likelihood * if gap.is_after { 0.7 } else { 0.4 };
                self.add(gap, &code, number, Slip::MissingPlacing, weight)
                    .to(Purpose::Start);
            }
            if !adders.is_empty() && self.is_routine(gap) {
                self.pull_and_cap(gap, number, likelihood);
                self.steer(gap, scope, number, likelihood);
            }
        }
    }

    fn fit_of_routine(&self, gap: Gap) -> f64 {
        if self.is_routine(gap) { 1.0 } else { 0.3 }
    }

    pub(super) fn class_of(&self, index: usize) -> Option<usize> {
        let mut around = self.outline.ancestors(index);
        around.find(|&outer| self.outline.statements[outer].stmt.is_class_def_stmt())
    }

    /// The statements that move something by this speed.
    fn adders(&self, speed: &str) -> Vec<usize> {
        let adds = |&index: &usize| {
            self.outline.statements[index].blocks.is_empty()
                && self.places(index)
                && self.reads(index, speed)
        };
        (0..self.outline.statements.len()).filter(adds).collect()
    }

    /// It sets a speed, and is not where a collision is dealt with.
    fn works_out(&self, index: usize, speed: &str) -> bool {
        self.sets(index, speed)
            && !self.outline.inside(index).any(|inner| {
                self.places(inner) || self.outline.statements[inner].stmt.is_for_stmt()
            })
    }

    /// The course's order is to work the speed out, to move, and then to collide.
    fn fit_of_move(&self, gap: Gap, speed: &str) -> f64 {
        let is_unfinished =
            !gap.is_after && self.works_out(gap.beside, speed) && !self.turns(gap.beside, speed);
        match self.above(gap) {
            _ if is_unfinished => 0.4,
            Some(above) if self.works_out(above, speed) => {
                if gap.is_after {
                    0.8
                } else {
                    1.0
                }
            }
            None if self.function_reads(gap, speed) => 1.0,
            _ if self.reads(gap.beside, speed) => 0.5,
            _ => 0.3,
        }
    }

    fn add_to_a_place(&mut self, gap: Gap, scope: &InReach, speed: &str, likelihood: f64) {
        let fit = self.fit_of_move(gap, speed);
        for (body, is_near) in &scope.bodies {
            let is_its_own = !speed.contains('.') || split_root(speed).0 == split_root(body).0;
            for (axis, other_axis) in [("x", "y"), ("y", "x")] {
                let likeness = match () {
                    () if !is_its_own => 0.1,
                    () if speed.ends_with(other_axis) => 0.2,
                    () if speed.contains(axis) => 1.0,
                    () => 0.7,
                };
                let place = format!("{body}.{axis}");
                let weight = likelihood * is_near * fit * likeness;
                let code = format!("{place} += {speed}");
                self.add(gap, &code, &place, Slip::MissingMove, weight)
                    .to(Purpose::Move);
            }
        }
    }

    fn function_reads(&self, gap: Gap, text: &str) -> bool {
        let parent = self.outline.statements[gap.beside].parent;
        parent.is_some_and(|parent| {
            !self.outline.statements[parent].stmt.is_if_stmt() && self.reads(parent, text)
        })
    }

    /// Gravity comes before the first line of its block that uses the speed.
    fn fit_of_pull(&self, gap: Gap, speed: &str) -> f64 {
        let siblings = self.outline.statements[gap.beside].siblings.iter();
        let mut earlier = siblings.filter(|&&sibling| sibling < gap.beside);
        let is_first = !gap.is_after && !earlier.any(|&sibling| self.reads(sibling, speed));
        self.fit_of_routine(gap) * if is_first { 1.0 } else { 0.6 }
    }

    fn use_spares(&mut self, gap: Gap, scope: &InReach, speed: &str) {
        let fit = self.fit_of_pull(gap, speed);
        for pull in &scope.spares {
            let code = format!("{speed} += {pull}");
            self.add(gap, &code, speed, Slip::MissingMove, 0.9 * fit)
                .to(Purpose::Pull);
            let code = format!("{speed} = min({speed}, {pull})");
            self.add(
                gap,
                &code,
                speed,
                Slip::MissingPlacing,
                0.7 * self.fit_of_routine(gap),
            )
            .to(Purpose::Pull);
            for cap in scope.spares.iter().filter(|cap| *cap != pull) {
                let code = format!("{speed} = min({speed} + {pull}, {cap})");
                self.add(gap, &code, speed, Slip::MissingMove, 0.8 * fit)
                    .to(Purpose::Pull);
            }
        }
    }

    /// The same for a program whose numbers have no names.
    fn pull_and_cap(&mut self, gap: Gap, speed: &str, likelihood: f64) {
        if gap.is_after || !self.reads(gap.beside, speed) {
            return;
        }
        let weight = 0.5 * likelihood * self.fit_of_pull(gap, speed);
        let code = format!("{speed} = min({speed} + {USUAL_PULL}, {USUAL_CAP})");
        self.add(gap, &code, speed, Slip::MissingPlacing, weight)
            .to(Purpose::Pull);
    }

    /// A speed that is never worked out from the direction that the line above has chosen.
    fn steer(&mut self, gap: Gap, scope: &InReach, speed: &str, likelihood: f64) {
        let outline = self.outline;
        let function = outline.statements[gap.beside].function;
        let Some(above) = self
            .above(gap)
            .filter(|_| function.is_some_and(|it| !self.sets(it, speed)))
        else {
            return;
        };
        let chosen = outline.within(above).iter().flat_map(Statement::targets);
        let Some(direction) = chosen.filter(|it| !is_geometry(it)).last() else {
            return;
        };
        let direction = outline.text(direction);
        if !self.may_be(gap, direction, Sort::Number) {
            return;
        }
        for pace in scope.spares.iter().map(String::as_str).chain([USUAL_PACE]) {
            let code = format!("{speed} = {direction} * {pace}");
            self.add(gap, &code, speed, Slip::MissingPlacing, 0.7 * likelihood)
                .to(Purpose::Move);
        }
    }
}
