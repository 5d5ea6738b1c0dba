//! Executing instructions. `evident` does all that runs no other code and cannot fail, and `general` does the rest.
//! Both get the meaning of an operator or an attribute from `protocol`.

mod bind;
mod call;
mod class;
mod collect;
mod evident;
mod general;
mod generator;
mod import;
mod observe;
mod unwind;
mod variable;

use std::rc::Rc;

use super::budget::MOST_BYTES;
use super::data::code::Site;
use super::data::signal::{Limit, Outcome, over_limit};
use super::data::step::Step;
use super::machine::Machine;
use evident::{Exit, Until};

const MOST_LOOPS_NOTED: usize = 64;

impl Machine {
    /// Runs until only `floor` calls are left. The host's own run also pauses when the steps left
    /// fall to `pause_at`, collects garbage, and keeps the calls in which a crash happened.
    pub(super) fn drive(&mut self, floor: usize, pause_at: Option<i64>) -> Outcome<()> {
        let stop_at = pause_at.unwrap_or(0);
        while self.frames.len() > floor {
            if self.steps_left <= 0 {
                return over_limit(Limit::Steps);
            }
            if self.steps_left <= stop_at {
                return Ok(());
            }
            if self.steps_left <= self.last_steps {
                self.note_loop();
            }
            self.note_first_run();
            let until = Until {
                calls_left: floor,
                steps_left: stop_at.max(self.last_steps),
                new_bytes: match pause_at {
                    Some(_) => self.heap.room_for_garbage(),
                    None => MOST_BYTES.saturating_sub(self.heap.kept_bytes),
                },
            };
            let outcome = if self.observer.is_some() {
                self.step_observed(&until)
            } else if self.steps_left <= self.last_steps {
                self.execute_one(&until)
            } else {
                self.execute(&until)
            };
            if let Err(signal) = outcome {
                self.unwind(signal, floor, pause_at.is_some())?;
            }
            match pause_at {
                Some(_) => self.collect_if_due()?,
                None => self.reserve(0)?,
            }
        }
        Ok(())
    }

    /// Also stops before a statement that has never run.
    fn execute(&mut self, until: &Until) -> Outcome<()> {
        // An import on the way only adds steps, and one that has run meanwhile only stops this early.
        let steps = self.steps.clone();
        loop {
            let Some(first) = steps.get(self.frame().pc as usize) else {
                return Ok(());
            };
            if !self.execute_from(first, &steps, until)? {
                return Ok(());
            }
            if self.steps_left <= until.steps_left
                || self.heap.new_bytes >= until.new_bytes
                || self.frames.len() <= until.calls_left
            {
                return Ok(());
            }
        }
    }

    fn execute_one(&mut self, until: &Until) -> Outcome<()> {
        let pc = self.frame().pc as usize;
        let only = self.program.single_step_at(pc);
        self.execute_from(&only, &[], until).map(drop)
    }

    /// Runs the evident steps and the instruction after them. False if it stopped before that.
    #[inline(always)]
    fn execute_from(&mut self, first: &Step, steps: &[Step], until: &Until) -> Outcome<bool> {
        match self.run_evident(first, steps, until) {
            Exit::Call(count) => self.call_stacked(count.into())?,
            Exit::General(op) => self.perform(op)?,
            Exit::Stuck => self.perform_after_loads()?,
            Exit::Stop => return Ok(false),
        }
        Ok(true)
    }

    fn note_first_run(&mut self) {
        let pc = self.frame().pc as usize;
        if matches!(self.steps[pc], Step::Unrun) {
            Rc::make_mut(&mut self.steps)[pc] = self.program.step_at(pc);
            self.ran_count += 1;
        }
    }

    /// Where an instruction jumps back to, if it ends a loop.
    fn loop_start(&self, pc: u32) -> Option<u32> {
        let mut op = self.program.ops[pc as usize];
        op.target_mut().copied().filter(|&target| target <= pc)
    }

    fn note_loop(&mut self) {
        let depth = self.frames.len() - 1;
        let seen = (depth, self.frames[depth].pc);
        if self.loop_start(seen.1).is_some()
            && self.last_loops.len() < MOST_LOOPS_NOTED
            && !self.last_loops.contains(&seen)
        {
            self.last_loops.push(seen);
        }
    }

    /// Where the steps run out is chance. The loop to blame is the outermost one that was going
    /// round, and that the program is still in.
    pub(super) fn trace_to_endless_loop(&self) -> Option<Vec<Site>> {
        let still_inside = self.last_loops.iter().filter_map(|&(depth, jump)| {
            let start = self.loop_start(jump)?;
            let is_inside = (start..=jump + 1).contains(&self.frames.get(depth)?.pc);
            is_inside.then_some((depth, start, self.site_of(jump)?))
        });
        let (depth, _, site) = still_inside.min_by_key(|&(depth, start, _)| (depth, start))?;
        let callers = self
            .positions()
            .take(depth)
            .filter_map(|pc| self.site_of(pc));
        Some(callers.chain([site]).collect())
    }
}
