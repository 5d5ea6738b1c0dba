//! Writing instructions, labels and constants for the body being compiled.

use std::rc::Rc;

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::height;
use super::scope::{Scope, Scopes};
use crate::data::code::{Code, CodeKind, Op, Origin};
use crate::data::signal::{Outcome, unsupported};
use crate::data::step::Step;
use crate::data::value::Value;
use crate::machine::Machine;

const MOST_OPS: usize = 2_000_000;
const MOST_LOCALS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct JumpLabel(pub u32);

/// What `break`, `continue` and `return` must do on their way out of a statement.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Loop {
        next: JumpLabel,
        end: JumpLabel,
    },
    Try,
    Finally(&'a [Stmt]),
    /// The local holds `__exit__`.
    With(u16),
    Except {
        exception: u16,
        name: Option<&'a str>,
    },
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub exit: Exit<'a>,
    pub handler_outside: Option<JumpLabel>,
}

pub struct CodeBody<'a> {
    pub code: Code,
    pub scope: &'a Scope<'a>,
    pub slots: FxHashMap<&'a str, u16>,
    pub blocks: Vec<Block<'a>>,
    pub handler: Option<JumpLabel>,
    ops: Vec<Op>,
    origins: Vec<Origin>,
    labels: Vec<u32>,
    starting_line: Option<u32>,
}

pub struct Compiler<'a> {
    pub machine: &'a mut Machine,
    pub module: usize,
    /// The innermost is last.
    pub bodies: Vec<CodeBody<'a>>,
    pub evaluates_annotations: bool,
    scopes: &'a Scopes<'a>,
    line_starts: Vec<u32>,
    hidden: bool,
    range: TextRange,
    line: u32,
    emitted: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(
        machine: &'a mut Machine,
        module: usize,
        source: &str,
        scopes: &'a Scopes<'a>,
        hidden: bool,
    ) -> Self {
        let later_lines = source.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self {
            machine,
            module,
            bodies: Vec::new(),
            evaluates_annotations: !hidden,
            scopes,
            line_starts: [0].into_iter().chain(later_lines).collect(),
            hidden,
            range: TextRange::default(),
            line: 1,
            emitted: 0,
        }
    }

    pub fn body(&mut self) -> &mut CodeBody<'a> {
        self.bodies.last_mut().expect("a body is open")
    }

    pub fn open(&mut self, kind: CodeKind, name: &str, range: TextRange) {
        let qualified_name = match self.bodies.last().map(|outer| &outer.code) {
            Some(Code {
                kind: CodeKind::Function,
                qualified_name,
                ..
            }) => format!("{qualified_name}.<locals>.{name}"),
            Some(Code {
                kind: CodeKind::Module,
                ..
            })
            | None => name.to_owned(),
            Some(outer) => format!("{}.{name}", outer.qualified_name),
        };
        let code = Code {
            kind,
            name: name.to_owned(),
            qualified_name,
            module: self.module,
            hidden: self.hidden,
            ..Code::default()
        };
        self.bodies.push(CodeBody {
            code,
            scope: &self.scopes[&range],
            slots: FxHashMap::default(),
            blocks: Vec::new(),
            handler: None,
            ops: Vec::new(),
            origins: Vec::new(),
            labels: Vec::new(),
            starting_line: None,
        });
    }

    /// Adds the body to the program, and gives its code's index.
    pub fn close(&mut self) -> Outcome<u32> {
        let CodeBody {
            mut code,
            mut ops,
            mut origins,
            labels,
            ..
        } = self.bodies.pop().expect("a body is open");
        if code.locals.len() > MOST_LOCALS {
            return unsupported(format!(
                "a function with over {MOST_LOCALS} variables and loops"
            ));
        }
        let program = Rc::make_mut(&mut self.machine.program);
        let index = program.codes.len() as u32;
        code.entry = program.ops.len() as u32;
        for target in ops.iter_mut().filter_map(Op::target_mut) {
            *target = code.entry + labels[*target as usize];
        }
        for origin in &mut origins {
            origin.code = index;
            origin.handler = origin
                .handler
                .map(|label| code.entry + labels[label as usize]);
        }
        let parameters = &code.parameters;
        let is_plain = parameters.keyword_only == 0
            && !(parameters.has_rest || parameters.has_named_rest || code.is_generator)
            && code.cells.is_empty()
            && code.captures.is_empty();
        let arity = parameters.positional as u16;
        code.forwards_to = forwarded_to(&ops, arity).filter(|_| is_plain && code.hidden);
        code.plain_arity = (is_plain && code.forwards_to.is_none()).then_some(arity);
        height::measure(&mut code, &ops, &mut origins, &program.codes);
        program.ops.extend(ops);
        program.origins.extend(origins);
        let steps = Rc::make_mut(&mut self.machine.steps);
        for pc in code.entry as usize..program.ops.len() {
            match program.origins[pc].starts_line.filter(|_| !code.hidden) {
                Some(line) => {
                    program.own_statements.push((pc, code.module, line));
                    steps.push(Step::Unrun);
                }
                None => steps.push(program.step_at(pc)),
            }
        }
        program.codes.push(Rc::new(code));
        Ok(index)
    }

    /// Each way out of a `try` has its own copy of the `finally`, so nesting can multiply code.
    pub fn check_size(&self) -> Outcome<()> {
        if self.emitted > MOST_OPS {
            unsupported("a program as long as this")
        } else {
            Ok(())
        }
    }

    fn line_of(&self, offset: TextSize) -> u32 {
        self.line_starts
            .partition_point(|&start| start <= offset.to_u32()) as u32
    }

    /// The next instructions belong to this node.
    pub fn at(&mut self, node: impl Ranged) {
        self.range = node.range();
        self.line = self.line_of(node.start());
    }

    /// CPython blames the line of an attribute's name, in an expression over several lines.
    pub fn at_name(&mut self, node: impl Ranged, name: impl Ranged) {
        self.at(node);
        self.line = self.line_of(name.start());
    }

    /// The next instruction is a stop for someone who steps through lines.
    pub fn start_line(&mut self, node: impl Ranged) {
        self.at(node);
        self.body().starting_line = Some(self.line);
    }

    pub fn emit(&mut self, op: Op) {
        let origin = Origin {
            code: 0,
            line: self.line,
            start: self.range.start().into(),
            end: self.range.end().into(),
            starts_line: self.body().starting_line.take(),
            handler: self.body().handler.map(|label| label.0),
            height: 0,
        };
        self.emitted += 1;
        self.body().ops.push(op);
        self.body().origins.push(origin);
    }

    pub fn label(&mut self) -> JumpLabel {
        let labels = &mut self.body().labels;
        labels.push(0);
        JumpLabel(labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: JumpLabel) {
        let body = self.body();
        body.labels[label.0 as usize] = body.ops.len() as u32;
    }

    pub fn jump(&mut self, label: JumpLabel) {
        self.emit(Op::Jump(label.0));
    }

    /// A local with no name.
    pub fn spare_local(&mut self) -> u16 {
        let locals = &mut self.body().code.locals;
        locals.push(None);
        (locals.len() - 1) as u16
    }

    fn keep(&mut self, value: Value) -> u32 {
        let constants = &mut Rc::make_mut(&mut self.machine.program).constants;
        constants.push(value);
        constants.len() as u32 - 1
    }

    pub fn constant(&mut self, value: Value) {
        let index = self.keep(value);
        self.emit(Op::Constant(index));
    }

    pub fn text(&mut self, text: &str) -> Value {
        let name = self.machine.name(text);
        if let Some(&value) = self.machine.texts.get(&name) {
            return value;
        }
        let value = self.machine.new_text(text);
        self.keep(value);
        Rc::make_mut(&mut self.machine.texts).insert(name, value);
        value
    }

    /// The program runs until it gets here.
    pub fn unsupported(&mut self, what: &str) {
        let text = self.machine.new_text(what);
        let index = self.keep(text);
        self.emit(Op::Unsupported(index));
    }
}

/// The global `f` of a body that is `return f(a, b, c)` with all its parameters.
fn forwarded_to(ops: &[Op], arity: u16) -> Option<u32> {
    let [Op::Global(global), rest @ ..] = ops else {
        return None;
    };
    let passing = (0..arity)
        .map(Op::Local)
        .chain([Op::Call(arity), Op::Return]);
    rest.starts_with(&passing.collect::<Vec<_>>())
        .then_some(*global)
}
