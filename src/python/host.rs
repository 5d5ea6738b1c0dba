//! Loading a program and running it, for the code that owns a machine.

use std::cell::RefCell;
use std::rc::Rc;

use super::budget::MOST_STEPS;
use super::data::args::Args;
use super::data::signal::{Outcome, Signal};
use super::data::value::Value;
use super::fault::Fault;
use super::machine::{Folder, Machine, Observer, Printed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Done(Value),
    /// The slice is used up. `run` goes on from here.
    Paused,
    /// The observer stopped it. It can be looked at, but cannot go on.
    Stopped,
}

impl Machine {
    /// Starting a machine takes a while, so a host may keep one and give each clone its own folder.
    pub fn set_folder(&mut self, folder: Rc<dyn Folder>) {
        self.folder = folder;
    }

    /// Makes it cheaper to clone, and for its clones to compile more.
    pub fn prepare_for_cloning(&mut self) {
        self.collect();
        Rc::make_mut(&mut self.program).origins.share();
    }

    pub fn folder(&self) -> &Rc<dyn Folder> {
        &self.folder
    }

    /// Compiles the main file, and gives a function that runs it as the module `__main__`.
    pub fn load_main(&mut self, file: &str, source: &str) -> Result<Value, Box<Fault>> {
        self.or_fault(|machine| {
            let module = machine.add_module("__main__", Some(file), source);
            machine.compile_module(module, None)
        })
    }

    /// Imports a module at once, with its parents, and gives its index.
    pub fn import_now(&mut self, name: &str) -> Result<usize, Box<Fault>> {
        self.or_fault(|machine| machine.aside(|machine| machine.import_whole(name)))
    }

    /// Drops any calls in progress, and sets up this one for `run`. A value that a host keeps from
    /// one `run` to the next must also be in a module's variable, or it may be collected.
    pub fn start_call(&mut self, callee: Value, args: &[Value]) -> Result<(), Box<Fault>> {
        self.frames.clear();
        self.stack.top = 0;
        self.or_fault(|machine| machine.invoke(callee, &mut Args::of(args)))
    }

    /// Runs for about `slice` steps. After a fault the calls stay as they were, to be looked at.
    pub fn run(&mut self, slice: i64) -> Result<Progress, Box<Fault>> {
        match self.drive(0, Some(self.steps_left.saturating_sub(slice))) {
            Ok(()) if self.frames.is_empty() => Ok(Progress::Done(
                self.stack.live().last().copied().unwrap_or_default(),
            )),
            Ok(()) => Ok(Progress::Paused),
            Err(signal) if matches!(*signal, Signal::Stop) => Ok(Progress::Stopped),
            Err(signal) => Err(Box::new(self.fault(*signal))),
        }
    }

    /// Compiles an expression over a module's variables, and gives a function that works it out.
    pub fn compile_expression(&mut self, module: usize, source: &str) -> Result<Value, Box<Fault>> {
        self.or_fault(|machine| machine.compile_module(module, Some(source)))
    }

    /// Does a host's own work on the machine, such as `call_now` or `repr`. It has its own steps, is
    /// not observed, and leaves the calls in progress as they were.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let steps_left = std::mem::replace(&mut self.steps_left, MOST_STEPS / 10);
        let last_steps = std::mem::take(&mut self.last_steps);
        let observer = self.observer.take();
        let depth = self.frames.len();
        let top = self.stack.top;
        let outcome = work(self);
        self.frames.truncate(depth);
        self.stack.top = top;
        self.observer = observer;
        self.last_steps = last_steps;
        self.steps_left = steps_left;
        outcome
    }

    pub fn or_fault<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Result<T, Box<Fault>> {
        work(self).map_err(|signal| Box::new(self.fault(*signal)))
    }

    /// A clone shares the observer, so take it away again before keeping a snapshot.
    pub fn set_observer(&mut self, observer: Option<Rc<RefCell<dyn Observer>>>) {
        self.observer = observer;
    }

    pub fn take_printed(&mut self) -> Vec<Printed> {
        std::mem::take(&mut self.printed)
    }
}
