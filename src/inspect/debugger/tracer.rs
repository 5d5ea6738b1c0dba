//! The observer that writes a trace, and the one that stops inside it.

use std::cell::RefCell;
use std::rc::Rc;

use super::line_kinds::{LineKind, LineKinds, line_kinds};
use super::probes::Candidate;
use super::seen::Seen;
use super::trace::{CallResult, Compared, Fact, HitTest, Ran, TestShape, Tick, Trace, TraceStep};
use crate::sources::{Sources, Spot};
use base::prose::excerpt;
use pgzero::{Happening, Status, ZeroGame, box_of, happenings_so_far};
use python::{Flow, Machine, Object, Observed, Observer, Target, Value};

const MOST_STEPS: usize = 20_000;
const MOST_TICKS: Tick = 150_000;
/// Of each kind, in one statement. A comprehension could give thousands.
const MOST_FACTS: usize = 24;
/// An observed frame is given up after this many steps, so that asking never stalls the window.
pub(super) const MOST_OBSERVED_STEPS: i64 = 1_000_000;
/// The methods by which a list, a dict, a set or a Rect changes itself.
#[rustfmt::skip]
pub const CHANGING_METHODS: [&str; 17] = [
    "append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard", "setdefault",
    "popitem", "popleft", "appendleft", "move_ip", "inflate_ip", "clamp_ip",
];

pub struct Stopper(Tick);

impl Stopper {
    pub fn at(tick: Tick) -> Self {
        Self(tick)
    }
}

impl Observer for Stopper {
    fn see(&mut self, _: &Machine, _: Observed) -> Flow {
        if self.0 == 0 {
            return Flow::Stop;
        }
        self.0 -= 1;
        Flow::Go
    }
}

/// The statement that one call in progress is at.
struct Active {
    /// The machine's depth, which counts the library's calls too.
    depth: usize,
    ran: usize,
    offset: usize,
}

/// How much a trace holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The tests of points and boxes, which is all that a game in play shows. It is far cheaper.
    Tests,
    Everything,
}

pub struct Tracer {
    sources: Rc<Sources>,
    line_kinds: Rc<[LineKinds]>,
    depth: Depth,
    trace: Trace,
    tick: Tick,
    active: Vec<Active>,
    /// With the machine's depth in each.
    candidates: Vec<(usize, Candidate)>,
    is_in_draw: bool,
    happenings_seen: usize,
}

/// What a target holds now, if that can be told without running anything.
pub fn peek(machine: &Machine, target: Target) -> Option<Value> {
    match target {
        Target::Local(_) => None,
        Target::Global { module, name } => machine.global_named(module, name),
        Target::Attribute(owner, _) | Target::Item(owner, _) if !machine.holds(owner) => None,
        Target::Shared(_, cell) => match machine
            .object(cell.into())
            .filter(|_| machine.holds(cell.into()))?
        {
            Object::Cell(value) => value.bound(),
            _ => None,
        },
        Target::Attribute(owner, name) => match machine.object(owner)? {
            &Object::Module(module) => machine.global_named(module, name),
            _ => machine.peek_attribute(owner, machine.name_text(name)),
        },
        Target::Item(owner, key) => match (machine.object(owner)?, key) {
            (Object::Dict(dict), _) => {
                let text = machine.text(key).filter(|_| machine.holds(key));
                let is_key =
                    |known: Value| known == key || text.is_some() && machine.text(known) == text;
                dict.entries()
                    .take(1000)
                    .find(|(known, _)| is_key(known.value))
                    .map(|(_, value)| value)
            }
            (_, Value::Int(index)) => {
                let items = machine.sequence(owner)?;
                let from_start = if index < 0 {
                    index + items.len() as i64
                } else {
                    index
                };
                items.get(usize::try_from(from_start).ok()?).copied()
            }
            _ => None,
        },
    }
}

/// The code of the instruction that is running, on one line.
fn code_here(machine: &Machine) -> Option<String> {
    let site = machine.site()?;
    let code = machine.file_of(site.module)?.1.get(site.bytes)?;
    Some(if code.contains('\n') {
        excerpt(&code.split_whitespace().collect::<Vec<_>>().join(" "))
    } else {
        code.into()
    })
}

impl Tracer {
    pub fn of(sources: Rc<Sources>) -> Self {
        let line_kinds = sources.files.values().map(|it| line_kinds(it)).collect();
        Self::new(sources, line_kinds)
    }

    /// Another for the same program, which need not be read again.
    pub fn fresh(&self, depth: Depth) -> Self {
        Self {
            depth,
            ..Self::new(self.sources.clone(), self.line_kinds.clone())
        }
    }

    fn new(sources: Rc<Sources>, line_kinds: Rc<[LineKinds]>) -> Self {
        Self {
            sources,
            line_kinds,
            depth: Depth::Everything,
            trace: Trace::default(),
            tick: 0,
            active: Vec::new(),
            candidates: Vec::new(),
            is_in_draw: false,
            happenings_seen: 0,
        }
    }

    /// Plays the frame that the game has begun. The game may be unable to go on afterwards.
    pub fn follow(self, game: &mut ZeroGame) -> Trace {
        let tracer = Rc::new(RefCell::new(self));
        game.report_tests(true);
        game.machine_mut().set_observer(Some(tracer.clone()));
        let status = game.run(MOST_OBSERVED_STEPS);
        game.machine_mut().set_observer(None);
        let is_whole = !matches!(status, Ok(Status::Paused | Status::Stopped));
        tracer.borrow_mut().finish(game.machine(), is_whole)
    }

    fn finish(&mut self, machine: &Machine, is_whole: bool) -> Trace {
        self.collect_tests(machine);
        self.trace.is_cut = !is_whole;
        if self.trace.is_cut {
            self.end_step();
        }
        std::mem::take(&mut self.trace)
    }

    fn end_step(&mut self) {
        if let Some(step) = self.trace.steps.last_mut() {
            step.ends_at = step.ends_at.min(self.tick);
        }
    }

    fn begin_step(&mut self, ran: usize) {
        self.end_step();
        self.trace.runs[ran].last_step = self.trace.steps.len();
        self.trace.steps.push(TraceStep {
            ran,
            begins_at: self.tick,
            ends_at: Tick::MAX,
        });
    }

    /// A test held if the next statement of its call is in its block.
    fn settle(&mut self, done: &Active, next_offset: Option<usize>) {
        let ran = &mut self.trace.runs[done.ran];
        if let Some(LineKind::Test(block)) = self.line_kinds[ran.spot.file].get(&ran.spot.line)
            && !block.contains(&done.offset)
        {
            ran.outcome = Some(next_offset.is_some_and(|offset| block.contains(&offset)));
        }
    }

    fn line(&mut self, machine: &Machine, line: usize) -> Option<()> {
        let site = machine.site()?;
        let file = self.sources.index_of(machine.file_of(site.module)?.0)?;
        let depth = machine.depth();
        let before = self.active.pop_if(|active| active.depth == depth);
        if let Some(before) = &before {
            self.settle(before, Some(site.bytes.start));
        }
        let index = self.trace.runs.len();
        let sibling = before.map(|before| &self.trace.runs[before.ran]);
        let calling = self
            .active
            .last()
            .map(|outer| self.trace.runs[outer.ran].last_step);
        let (call, caller) =
            sibling.map_or((index, calling), |sibling| (sibling.call, sibling.caller));
        self.trace.runs.push(Ran {
            spot: Spot { file, line },
            depth: self.active.len(),
            call,
            caller,
            is_in_draw: self.is_in_draw,
            is_loop: self.line_kinds[file].get(&line) == Some(&LineKind::For),
            last_step: 0,
            reads: Vec::new(),
            writes: Vec::new(),
            changes: Vec::new(),
            answers: Vec::new(),
            compared: Vec::new(),
            outcome: None,
            returned: None,
        });
        self.active.push(Active {
            depth,
            ran: index,
            offset: site.bytes.start,
        });
        self.begin_step(index);
        Some(())
    }

    /// The statement that is running. Back from a call, it gets a new step.
    fn resume(&mut self) -> Option<&mut Ran> {
        let ran = self.active.last()?.ran;
        if self.trace.steps.last()?.ran != ran {
            self.begin_step(ran);
        }
        Some(&mut self.trace.runs[ran])
    }

    /// In a lambda, or in a file that is not among the sources. Its locals mean nothing to the calling line.
    fn is_in_unseen_call(&self) -> bool {
        self.candidates.last().map(|(depth, _)| *depth)
            > self.active.last().map(|active| active.depth)
    }

    fn enter(&mut self, machine: &Machine) {
        self.resume();
        let trace = &self.trace;
        let first_step = trace
            .steps
            .len()
            .saturating_sub(usize::from(!self.active.is_empty()));
        if let Some(candidate) =
            Candidate::new(machine, first_step, trace.tests.len(), trace.compared.len())
        {
            if self.candidates.is_empty() {
                self.is_in_draw = candidate.function == "draw";
            }
            self.candidates.push((machine.depth(), candidate));
        }
    }

    fn leave(&mut self, machine: &Machine, answer: Value) {
        self.resume();
        let seen = self.wants_facts().and_then(|()| Seen::of(machine, answer));
        let step = self.trace.steps.len().saturating_sub(1);
        if let Some(done) = self.active.pop_if(|active| active.depth == machine.depth()) {
            self.settle(&done, None);
            self.end_step();
            let ran = &mut self.trace.runs[done.ran];
            if self.line_kinds[ran.spot.file].get(&ran.spot.line) == Some(&LineKind::Return) {
                ran.returned = seen.clone();
            }
        }
        let Some((_, call)) = self
            .candidates
            .pop_if(|(depth, _)| *depth == machine.depth())
        else {
            return;
        };
        let trace = &mut self.trace;
        let inner = &trace.tests[call.first_test..];
        if let Some((shape, hit)) = call.judge(
            machine,
            answer,
            &trace.compared[call.first_compared..],
            inner,
        ) {
            trace.tests.truncate(call.first_test);
            let compared = call.first_compared..trace.compared.len();
            let function = Some(call.function.clone());
            trace.tests.push(HitTest {
                shape,
                hit,
                function,
                steps: call.first_step..=step + 1,
                compared,
            });
        }
        if let (Some(outer), Some(seen)) = (self.active.last(), seen) {
            let answers = &mut trace.runs[outer.ran].answers;
            if answers.len() < MOST_FACTS {
                answers.push(CallResult {
                    function: call.function,
                    seen,
                    step,
                });
            }
        }
    }

    fn fact(&self, machine: &Machine, target: Target, value: Value) -> Option<Fact> {
        let seen = Seen::of(machine, value)?;
        let label = match target {
            Target::Local(name) | Target::Shared(name, _) | Target::Global { name, .. } => {
                machine.name_text(name).into()
            }
            Target::Attribute(_, name) => {
                let name = machine.name_text(name);
                code_here(machine)
                    .filter(|code| code.ends_with(name))
                    .unwrap_or_else(|| name.into())
            }
            Target::Item(..) => code_here(machine)?,
        };
        Some(Fact {
            at: self.tick,
            target,
            label,
            seen,
            was: None,
        })
    }

    fn wants_facts(&self) -> Option<()> {
        (self.depth == Depth::Everything).then_some(())
    }

    fn read(&mut self, machine: &Machine, target: Target, value: Value) -> Option<()> {
        if let Target::Attribute(owner, _) = target
            && value.as_number().is_some()
            && box_of(machine, owner).is_some()
        {
            self.candidates
                .iter_mut()
                .rev()
                .take(2)
                .for_each(|(_, call)| call.measure(owner));
        }
        self.wants_facts()?;
        if let Target::Attribute(Value::Ref(owner), name) = target
            && CHANGING_METHODS.contains(&machine.name_text(name))
            && self.resume()?.changes.len() < MOST_FACTS
        {
            self.resume()?.changes.push(owner);
        }
        if self.resume()?.reads.len() < MOST_FACTS && !self.is_in_unseen_call() {
            let fact = self.fact(machine, target, value)?;
            self.resume()?.reads.push(fact);
        }
        Some(())
    }

    fn write(&mut self, machine: &Machine, target: Target, value: Value) -> Option<()> {
        if !matches!(target, Target::Local(_) | Target::Shared(..)) {
            self.candidates
                .iter_mut()
                .for_each(|(_, call)| call.has_changed_something = true);
        }
        self.wants_facts()?;
        let is_in_comprehension = self.active.last()?.depth != machine.depth();
        if self.resume()?.writes.len() < MOST_FACTS && !is_in_comprehension {
            let was = peek(machine, target).and_then(|old| Seen::of(machine, old));
            let fact = Fact {
                was,
                ..self.fact(machine, target, value)?
            };
            self.resume()?.writes.push(fact);
        }
        Some(())
    }

    fn compare(
        &mut self,
        machine: &Machine,
        symbol: &'static str,
        sides: [Value; 2],
        holds: bool,
    ) -> Option<()> {
        let index = self.trace.compared.len();
        let code = match self.depth {
            Depth::Everything => code_here(machine)?,
            Depth::Tests if symbol.starts_with(['<', '>']) => String::new(),
            Depth::Tests => return None,
        };
        let [left, right] = sides.map(|side| Seen::of(machine, side));
        self.trace.compared.push(Compared {
            code,
            left: left?,
            symbol,
            right: right?,
            holds,
        });
        self.wants_facts()?;
        let compared = &mut self.resume()?.compared;
        if compared.len() < MOST_FACTS {
            compared.push(index);
        }
        Some(())
    }

    /// Pygame Zero's own tests since the last event.
    fn collect_tests(&mut self, machine: &Machine) {
        let happenings = happenings_so_far(machine);
        let step = self.trace.steps.len().saturating_sub(1);
        for happening in happenings.get(self.happenings_seen..).unwrap_or_default() {
            if let &Happening::Test {
                own,
                other,
                is_point,
                hit,
                ..
            } = happening
            {
                let shape = if is_point {
                    TestShape::Point([other[0], other[1]])
                } else {
                    TestShape::Boxes(own, other)
                };
                self.trace.tests.push(HitTest {
                    shape,
                    hit,
                    function: None,
                    steps: step..=step,
                    compared: 0..0,
                });
            }
        }
        self.happenings_seen = happenings.len();
    }
}

impl Observer for Tracer {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        if self.trace.steps.len() >= MOST_STEPS || self.tick >= MOST_TICKS {
            return Flow::Stop;
        }
        self.collect_tests(machine);
        // An exception or a yield leaves a call without a word.
        let depth = machine.depth() - usize::from(event == Observed::Enter);
        while self.active.pop_if(|active| active.depth > depth).is_some() {}
        while self
            .candidates
            .pop_if(|(entered, _)| *entered > depth)
            .is_some()
        {}
        match event {
            Observed::Write(..) if machine.is_in_library() => {}
            Observed::Line(_) if self.depth == Depth::Tests => {}
            Observed::Line(line) => _ = self.line(machine, line),
            Observed::Enter => self.enter(machine),
            Observed::Leave(answer) => self.leave(machine, answer),
            Observed::Read(target, value) => _ = self.read(machine, target, value),
            Observed::Write(target, value) => _ = self.write(machine, target, value),
            Observed::Compare {
                how,
                left,
                right,
                result: result @ (Value::False | Value::True),
            } => {
                self.compare(machine, how.symbol(), [left, right], result == Value::True);
            }
            _ => _ = self.resume(),
        }
        self.tick += 1;
        Flow::Go
    }
}
