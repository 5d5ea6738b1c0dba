//! The statements of a file, and which is inside which.

use std::ops::Range;

use ruff_python_ast::{ExceptHandler, Stmt};
use ruff_text_size::{Ranged, TextRange};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Function(String),
    /// An `if`, an `elif` or a `while`, with the bytes of its block.
    Test(Range<usize>),
    For,
    /// `return`, `break`, `continue` or `raise`.
    Exit(&'static str),
    Other,
}

/// The part of its parent that a statement is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Branch {
    Body,
    Otherwise,
    Except,
}

pub struct Statement {
    pub line: usize,
    pub bytes: Range<usize>,
    pub kind: Kind,
    /// An `elif` is in the `Otherwise` of the test before it.
    pub parent: Option<(usize, Branch)>,
}

/// In the order of the file.
#[derive(Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    line_starts: Vec<usize>,
}

fn bytes(range: TextRange) -> Range<usize> {
    range.start().to_usize()..range.end().to_usize()
}

fn test_of(body: &[Stmt]) -> Kind {
    let ends = body.first().zip(body.last());
    Kind::Test(ends.map_or(0..0, |(first, last)| {
        bytes(first.range().cover(last.range()))
    }))
}

impl Outline {
    /// Empty for a file that does not compile.
    pub fn of(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut outline = Self {
            statements: Vec::new(),
            line_starts: [0].into_iter().chain(breaks).collect(),
        };
        if let Ok(module) = python::parse(text) {
            outline.block(&module.body, None);
        }
        outline
    }

    /// The first statement that starts on this line.
    pub fn starting_on(&self, line: usize) -> Option<usize> {
        let index = self
            .statements
            .partition_point(|statement| statement.line < line);
        self.statements
            .get(index)
            .filter(|statement| statement.line == line)
            .map(|_| index)
    }

    pub fn kind_on(&self, line: usize) -> Option<&Kind> {
        Some(&self.statements[self.starting_on(line)?].kind)
    }

    fn add(&mut self, range: TextRange, kind: Kind, parent: Option<(usize, Branch)>) -> usize {
        let bytes = bytes(range);
        let line = self
            .line_starts
            .partition_point(|&start| start <= bytes.start);
        self.statements.push(Statement {
            line,
            bytes,
            kind,
            parent,
        });
        self.statements.len() - 1
    }

    fn block(&mut self, body: &[Stmt], parent: Option<(usize, Branch)>) {
        body.iter()
            .for_each(|statement| self.statement(statement, parent));
    }

    fn statement(&mut self, statement: &Stmt, parent: Option<(usize, Branch)>) {
        let (kind, body, otherwise): (_, &[Stmt], &[Stmt]) = match statement {
            Stmt::Global(_) | Stmt::Nonlocal(_) => return,
            Stmt::FunctionDef(function) => (
                Kind::Function(function.name.to_string()),
                &function.body,
                &[],
            ),
            Stmt::ClassDef(class) => (Kind::Other, &class.body, &[]),
            Stmt::If(choice) => (test_of(&choice.body), &choice.body, &[]),
            Stmt::While(repeat) => (test_of(&repeat.body), &repeat.body, &repeat.orelse),
            Stmt::For(repeat) => (Kind::For, &repeat.body, &repeat.orelse),
            Stmt::With(with) => (Kind::Other, &with.body, &[]),
            Stmt::Try(attempt) => (Kind::Other, &attempt.body, &[]),
            Stmt::Return(_) => (Kind::Exit("return"), &[], &[]),
            Stmt::Break(_) => (Kind::Exit("break"), &[], &[]),
            Stmt::Continue(_) => (Kind::Exit("continue"), &[], &[]),
            Stmt::Raise(_) => (Kind::Exit("raise"), &[], &[]),
            _ => (Kind::Other, &[], &[]),
        };
        let mut index = self.add(statement.range(), kind, parent);
        self.block(body, Some((index, Branch::Body)));
        self.block(otherwise, Some((index, Branch::Otherwise)));
        match statement {
            Stmt::If(choice) => {
                for clause in &choice.elif_else_clauses {
                    let mut inside = (index, Branch::Otherwise);
                    if clause.test.is_some() {
                        index = self.add(clause.range, test_of(&clause.body), Some(inside));
                        inside = (index, Branch::Body);
                    }
                    self.block(&clause.body, Some(inside));
                }
            }
            Stmt::Try(attempt) => {
                for ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
                    self.block(&handler.body, Some((index, Branch::Except)));
                }
                self.block(&attempt.orelse, Some((index, Branch::Otherwise)));
                self.block(&attempt.finalbody, parent);
            }
            _ => {}
        }
    }
}
