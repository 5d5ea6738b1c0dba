//! A program's files as lines that can run, and what decides whether each does.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::debugger::CHANGING_METHODS;
use crate::outline::{Outline, Statement, kept_name};
use crate::sources::Spot;

/// A statement without its blocks, an `elif` or a `case`.
#[derive(Clone, Copy)]
pub struct Unit {
    pub statement: usize,
    pub range: TextRange,
    /// The test or loop that decides whether it runs, in its own function.
    pub governor: Option<Spot>,
}

type Spots<'a> = FxHashMap<&'a str, Vec<Spot>>;

pub struct Code<'a> {
    /// In the order of the sources.
    pub outlines: Vec<Outline<'a>>,
    pub units: BTreeMap<Spot, Unit>,
    writers: Spots<'a>,
    readers: Spots<'a>,
    functions: FxHashSet<&'a str>,
}

/// The name of what a call such as `shots.append(…)` changes.
fn changed_by(expr: &Expr) -> Option<&str> {
    let method = expr.as_call_expr()?.func.as_attribute_expr()?;
    kept_name(&method.value).filter(|_| CHANGING_METHODS.contains(&method.attr.as_str()))
}

impl<'a> Code<'a> {
    pub fn new(outlines: Vec<Outline<'a>>) -> Self {
        let (mut units, mut writers, mut readers) =
            (BTreeMap::new(), Spots::default(), Spots::default());
        for (file, outline) in outlines.iter().enumerate() {
            let spot = |line| Spot { file, line };
            for (index, statement) in outline.statements.iter().enumerate() {
                let mut governor = governor(outline, index).map(spot);
                for (line, range) in clauses(outline, statement) {
                    let unit = Unit {
                        statement: index,
                        range,
                        governor: governor.replace(spot(line)),
                    };
                    units.entry(spot(line)).or_insert(unit);
                }
                let changed = statement.expressions.iter().filter_map(|it| changed_by(it));
                // `x == 1` by itself was meant to set x.
                let asked = statement
                    .stmt
                    .as_expr_stmt()
                    .and_then(|it| Some(&*it.value.as_compare_expr()?.left));
                for name in statement
                    .targets()
                    .chain(asked)
                    .filter_map(kept_name)
                    .chain(changed)
                {
                    writers.entry(name).or_default().push(spot(statement.line));
                }
                for name in statement.reads().filter_map(kept_name) {
                    readers.entry(name).or_default().push(spot(statement.line));
                }
            }
        }
        let statements = outlines.iter().flat_map(|outline| &outline.statements);
        let functions = statements.filter_map(Statement::definition);
        Self {
            functions: functions.map(|it| it.name.as_str()).collect(),
            outlines,
            units,
            writers,
            readers,
        }
    }

    pub fn writers(&self, name: &str) -> &[Spot] {
        self.writers.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn readers(&self, name: &str) -> &[Spot] {
        self.readers.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the program has a function or a method of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    pub fn is_a_loop(&self, spot: Spot) -> bool {
        self.statement(spot).is_some_and(|it| it.stmt.is_for_stmt())
    }

    /// The texts, as written, on the lines that set or read a name.
    pub fn texts_beside(&self, name: &str) -> IndexSet<&'a str> {
        let spots = self.writers(name).iter().chain(self.readers(name));
        let texts = spots.flat_map(|&spot| {
            let parts = self
                .statement(spot)
                .into_iter()
                .flat_map(|it| &it.expressions);
            let texts = parts.filter(|it| it.is_string_literal_expr());
            texts.map(move |it| self.outlines[spot.file].text(*it))
        });
        texts.collect()
    }

    pub fn statement(&self, spot: Spot) -> Option<&Statement<'a>> {
        Some(&self.outlines[spot.file].statements[self.units.get(&spot)?.statement])
    }

    pub fn governor(&self, spot: Spot) -> Option<Spot> {
        self.units.get(&spot)?.governor.filter(|&it| it < spot)
    }

    /// The `def` around a line, with its name.
    pub fn function(&self, spot: Spot) -> Option<(Spot, &'a str)> {
        let function = &self.outlines[spot.file].statements[self.statement(spot)?.function?];
        let line = function.line;
        Some((Spot { line, ..spot }, function.definition()?.name.as_str()))
    }

    /// The line on which the statement or `elif` that covers this one starts.
    pub fn start_of(&self, spot: Spot) -> Spot {
        let start = self.units.range(..=spot).next_back().map(|(&it, _)| it);
        start.filter(|it| it.file == spot.file).unwrap_or(spot)
    }
}

/// The line and text of a statement's head, and of each of its `elif`s or `case`s.
fn clauses(outline: &Outline, statement: &Statement) -> Vec<(usize, TextRange)> {
    let stmt = statement.stmt;
    let heads = statement.clauses().into_iter().zip(statement.tests());
    let head = |((clause, _), test): ((TextRange, _), &Expr)| {
        (
            outline.line_of(clause),
            TextRange::new(clause.start(), test.end()),
        )
    };
    let end = match stmt {
        Stmt::If(_) | Stmt::While(_) => return heads.map(head).collect(),
        Stmt::Match(choice) => {
            let cases = choice.cases.iter().map(|case| {
                let end = case
                    .guard
                    .as_deref()
                    .map_or(case.pattern.end(), Ranged::end);
                TextRange::new(case.start(), end)
            });
            let subject = TextRange::new(stmt.start(), choice.subject.end());
            let heads = [subject].into_iter().chain(cases);
            return heads.map(|head| (outline.line_of(head), head)).collect();
        }
        _ if statement.blocks.is_empty() => stmt.end(),
        _ => (statement.expressions.iter().map(Ranged::end).max()).unwrap_or(stmt.start()),
    };
    vec![(statement.line, TextRange::new(stmt.start(), end))]
}

/// The test of an earlier way out of its block, or else the head of that block.
fn governor(outline: &Outline, index: usize) -> Option<usize> {
    let statements = &outline.statements;
    let way_out = |sibling: usize| {
        let stmt = statements[sibling].stmt;
        outline
            .inside(sibling)
            .rfind(|&inner| match statements[inner].stmt {
                Stmt::Return(_) => statements[inner].function == statements[index].function,
                Stmt::Break(_) | Stmt::Continue(_) => stmt.is_if_stmt() || stmt.is_match_stmt(),
                _ => false,
            })
    };
    let earlier = std::iter::successors(outline.previous(index), |&it| outline.previous(it));
    let mut earlier = earlier.take_while(|_| statements[index].parent.is_some());
    let inner = earlier.find_map(way_out).unwrap_or(index);
    let parent = &statements[statements[inner].parent?];
    let heads = clauses(outline, parent).into_iter().map(|(line, _)| line);
    let head = heads
        .take_while(|&line| line <= statements[inner].line)
        .last();
    head.filter(|_| !matches!(parent.stmt, Stmt::FunctionDef(_) | Stmt::ClassDef(_)))
}
