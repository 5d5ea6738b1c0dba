//! Has the interpreter run one plain statement at a time, and remembers where each row was written.

use std::collections::HashMap;
use std::rc::Rc;

use super::plain::NOT_FOLLOWED;
use python::{Fault, FaultKind, Library, Machine, NoFolder, Object, Progress, Ref, Value};

/// All the list items that one value may hold.
pub const MOST_ITEMS: usize = 200_000;
/// One statement that takes all its steps leaves some for the rest of the file.
const MOST_STEPS: i64 = 2_000_000;
const MOST_STEPS_IN_A_FILE: i64 = 10 * MOST_STEPS;
/// A statement calls this with a byte and the item that was written there.
pub const MARK: &str = "__written_at__";
const MARKS: &str =
    "marks = []\ndef mark(at, item):\n    marks.append((at, item))\n    return item\n";

pub const TOO_LARGE: &str = "this sum divides by zero or is far too large. Write a plain number";
pub const NEEDS_BRACKETS: &str = "this is one number where brackets are needed. Add them";

pub fn too_many_items() -> String {
    format!("this makes more than {MOST_ITEMS} list items, which is the limit. Use fewer")
}

pub struct Calculator {
    machine: Machine,
    marks: usize,
    marks_read: usize,
    last_module: usize,
    steps_given: i64,
    written_at: HashMap<Ref, usize>,
}

/// What went wrong, and on which line of the statement, counting from 1.
pub struct Incalculable {
    pub line: usize,
    pub why: String,
}

fn explained(fault: &Fault) -> Incalculable {
    let mentions = |word| fault.message.contains(word);
    let why: &str = match fault.class.as_str() {
        _ if matches!(fault.kind, FaultKind::Limit(_)) => &too_many_items(),
        "ZeroDivisionError" | "OverflowError" => TOO_LARGE,
        _ if fault.class == "IndexError" || mentions("indices") => {
            "the list has no item with this index. Count from 0"
        }
        "ValueError" if mentions("unpack") => {
            "the two sides of = have different lengths. Give each name one value"
        }
        "TypeError" if mentions("unary") => "a sign stands before brackets. Move it inside them",
        "TypeError" if mentions("iterable") || mentions("subscriptable") => NEEDS_BRACKETS,
        _ => NOT_FOLLOWED,
    };
    Incalculable {
        line: fault.line,
        why: why.into(),
    }
}

impl Calculator {
    pub fn new() -> Self {
        let machine = Machine::new(&Library::NONE, Rc::new(NoFolder));
        let mut calculator = Self {
            machine,
            marks: 0,
            marks_read: 0,
            last_module: 0,
            steps_given: 0,
            written_at: HashMap::new(),
        };
        calculator.marks = calculator
            .run_as_module(MARKS, &[])
            .expect("the tests run this Python");
        calculator
    }

    fn run_as_module(
        &mut self,
        source: &str,
        names: &[(&str, Value)],
    ) -> Result<usize, Box<Fault>> {
        let used = self.steps_given - self.machine.steps_left().clamp(0, self.steps_given);
        let steps = MOST_STEPS.min(MOST_STEPS_IN_A_FILE - used);
        self.steps_given = used + steps;
        self.machine.refill_with(steps);
        let body = self.machine.load_main("statement.py", source);
        let is_own = |&module: &usize| self.machine.file_of(module).is_some();
        self.last_module = (self.last_module + 1..)
            .find(is_own)
            .expect("a module has just been added");
        for &(name, value) in names {
            self.machine.set_global(self.last_module, name, value);
        }
        self.machine.start_call(body?, &[])?;
        while self.machine.run(MOST_STEPS)? == Progress::Paused {}
        Ok(self.last_module)
    }

    /// Runs it with only these names, and gives its module.
    pub fn run(
        &mut self,
        statement: &str,
        mut names: Vec<(&str, Value)>,
    ) -> Result<usize, Incalculable> {
        names.extend(
            self.machine
                .global(self.marks, "mark")
                .map(|mark| (MARK, mark)),
        );
        let module = self.run_as_module(statement, &names);
        let marks = self
            .machine
            .global(self.marks, "marks")
            .and_then(|marks| self.machine.sequence(marks))
            .unwrap_or_default();
        for &mark in &marks[self.marks_read..] {
            if let Some(&[Value::Int(at), Value::Ref(item)]) = self.machine.sequence(mark) {
                self.written_at.entry(item).or_insert(at as usize);
            }
        }
        self.marks_read = marks.len();
        module.map_err(|fault| explained(&fault))
    }

    pub fn variable(&self, module: usize, name: &str) -> Option<Value> {
        self.machine.global(module, name)
    }

    /// Of a list or a tuple.
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        self.machine.sequence(value)
    }

    pub fn is_list(&self, value: Value) -> bool {
        matches!(self.machine.object(value), Some(Object::List(_)))
    }

    pub fn written_at(&self, value: Value) -> Option<usize> {
        self.written_at.get(&value.as_ref()?).copied()
    }
}
