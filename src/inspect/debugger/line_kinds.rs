//! What the tracer must know of a line, taken from its file's outline.

use std::collections::BTreeMap;
use std::ops::Range;

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::outline::Outline;

#[derive(Clone, Debug, PartialEq)]
pub enum LineKind {
    /// An `if`, an `elif`, a `while` or a `case`, with the bytes of its block.
    Test(Range<usize>),
    For,
    Return,
    Other,
}

/// By line, for the first statement that starts on each.
pub type LineKinds = BTreeMap<usize, LineKind>;

/// Empty for a file that does not compile.
pub fn line_kinds(text: &str) -> LineKinds {
    let mut kinds = LineKinds::new();
    let Ok(module) = python::parse(text) else {
        return kinds;
    };
    let outline = Outline::new(text, &module.body);
    for statement in &outline.statements {
        for (clause, block) in statement.clauses() {
            let ends = block.first().zip(block.last());
            let bytes = ends.map_or(0..0, |(first, last)| {
                first.start().into()..last.end().into()
            });
            kinds
                .entry(outline.line_of(clause))
                .or_insert(LineKind::Test(bytes));
        }
        kinds.entry(statement.line).or_insert(match statement.stmt {
            Stmt::For(_) => LineKind::For,
            Stmt::Return(_) => LineKind::Return,
            _ => LineKind::Other,
        });
    }
    kinds
}
