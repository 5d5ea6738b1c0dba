//! What the library knows outside Python's objects, and what it tells the host.

use crate::computer::Computer;
use crate::paint::Effort;
use crate::sound::Voice;
use python::{Fault, Limit, Machine, Native, Outcome, Printed, Site, Value, over_limit};

/// Between two takings. A game that passes it is making noise in a loop.
const MOST_HAPPENINGS: usize = 100_000;

/// Something that a program did, apart from drawing.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Print(Printed),
    /// A sound, a tone or music began.
    Sound {
        name: String,
        site: Option<Site>,
    },
    /// An error in a clock's callback. Pygame Zero prints it and plays on.
    Ignored(Box<Fault>),
    /// Something that platlab assumed, in a sentence. Each is said once.
    Assumed(String),
    /// A `collidepoint`, `colliderect` or the like, once `Game::report_tests` is on. Both are left,
    /// top, width and height, and a point has no size.
    Test {
        own: [f64; 4],
        other: [f64; 4],
        is_point: bool,
        hit: bool,
        site: Option<Site>,
    },
}

#[derive(Clone, Default)]
pub struct LibraryState {
    pub effort: Effort,
    /// The window's Surface, and the class of it.
    pub window: Value,
    pub surface_class: Value,
    /// The dict of those that are loaded, by name.
    pub images: Value,
    /// The module with the defaults for text.
    pub ptext: Value,
    /// None until a sum needs it.
    pub vector_class: Value,
    /// Whether the program has got to `pgzrun.go()` or to its end.
    pub started: bool,
    /// The ids of the last pictures whose pixels the program looked at.
    pub pictures_read: [u64; 4],
    /// What the host has compiled, and will call again.
    pub kept: Vec<Value>,
    pub computer: Computer,
    pub has_stand_ins: bool,
    pub reports_tests: bool,
    pub happenings: Vec<Happening>,
    /// The music's, and then each channel's.
    pub voices: Vec<Option<Voice>>,
}

impl Native for LibraryState {
    fn references(&self, visit: &mut dyn FnMut(Value)) {
        visit(self.window);
        visit(self.surface_class);
        visit(self.images);
        visit(self.vector_class);
        self.kept.iter().copied().for_each(visit);
    }
}

#[inline(always)]
pub fn state(machine: &mut Machine) -> &mut LibraryState {
    machine.state_mut()
}

/// Brings the prints so far into the list, so that all stays in order.
pub fn happenings(machine: &mut Machine) -> &mut Vec<Happening> {
    let printed = machine.take_printed();
    let list = &mut state(machine).happenings;
    list.extend(printed.into_iter().map(Happening::Print));
    list
}

pub fn tell(machine: &mut Machine, happening: Happening) {
    let list = happenings(machine);
    if list.len() < MOST_HAPPENINGS {
        list.push(happening);
    }
}

/// Ends the program if the frame has now drawn too much.
#[inline(always)]
pub fn check_effort(effort: &Effort) -> Outcome<()> {
    if effort.work > Effort::MOST {
        draws_too_much()
    } else {
        Ok(())
    }
}

#[cold]
fn draws_too_much() -> Outcome<()> {
    over_limit(Limit::Other(format!(
        "This draws far too much. Is it in a loop that never ends? \
         platlab stops a frame after {} million pixels.",
        Effort::MOST / 1_000_000
    )))
}
