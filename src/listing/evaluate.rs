//! Works out a file's top-level numbers and lists as Python would, without running it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, ExprCall, Number, Operator, Stmt, StmtFunctionDef, UnaryOp};
use ruff_text_size::Ranged;

use super::writes::Writes;

/// All the list items that one file may make.
const MOST_ITEMS: usize = 200_000;

/// Why a value is not known, and the byte where that starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub at: usize,
    pub why: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Number {
        value: f64,
        whole: bool,
    },
    /// By its place in `Names::lists`, since two names can share one list.
    List(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub kind: Kind,
    pub at: usize,
}

pub type Known = Result<Value, Unknown>;

struct List {
    items: Result<Vec<Value>, Unknown>,
    is_tuple: bool,
    began_empty: bool,
}

#[derive(Default)]
pub struct Names<'a> {
    pub values: BTreeMap<&'a str, Known>,
    lists: Vec<List>,
    functions: BTreeMap<&'a str, &'a StmtFunctionDef>,
    items_made: usize,
}

fn unknown<T>(at: usize, why: impl Into<String>) -> Result<T, Unknown> {
    Err(Unknown {
        at,
        why: why.into(),
    })
}

fn start(node: &impl Ranged) -> usize {
    node.start().to_usize()
}

fn number(value: f64, whole: bool, at: usize) -> Known {
    if !value.is_finite() || whole && value.abs() > 1e15 {
        return unknown(
            at,
            "this sum divides by zero or is far too large. Write a plain number",
        );
    }
    Ok(Value {
        kind: Kind::Number { value, whole },
        at,
    })
}

impl<'a> Names<'a> {
    /// `broken` holds each syntax error, from the start of its line. Nothing is taken from a statement there.
    pub fn of(body: &'a [Stmt], broken: &[RangeInclusive<usize>]) -> Self {
        let mut names = Self::default();
        for stmt in body {
            let error = broken
                .iter()
                .find(|error| start(stmt) <= *error.end() && *error.start() < stmt.end().into());
            if let Some(error) = error.filter(|_| !stmt.is_function_def_stmt()) {
                names.forget(
                    stmt,
                    *error.start(),
                    "this line has a syntax error. Correct it",
                );
            } else if names.run(stmt).is_none() {
                names.forget(
                    stmt,
                    start(stmt),
                    "this code changes it, and platlab runs no code. Write the value out plainly",
                );
            }
        }
        names
    }

    pub fn items(&self, value: Value) -> Result<&[Value], Unknown> {
        match value.kind {
            Kind::List(list) => self.lists[list].items.as_deref().map_err(Unknown::clone),
            Kind::Number { .. } => unknown(
                value.at,
                "this is one number where brackets are needed. Add them",
            ),
        }
    }

    pub fn began_empty(&self, value: Value) -> bool {
        matches!(value.kind, Kind::List(list) if self.lists[list].began_empty)
    }

    /// None for a statement whose effect cannot be followed.
    fn run(&mut self, stmt: &'a Stmt) -> Option<()> {
        match stmt {
            Stmt::FunctionDef(function) => {
                self.functions.insert(function.name.as_str(), function);
            }
            Stmt::Assign(assign) => self.run_assignment(stmt, &assign.targets, &assign.value)?,
            Stmt::AnnAssign(assign) => {
                if let Some(value) = &assign.value {
                    self.run_assignment(stmt, std::slice::from_ref(&assign.target), value)?;
                }
            }
            Stmt::AugAssign(assign) => {
                let old = self.evaluate(&assign.target);
                let new = self.evaluate(&assign.value);
                if let (Some(list), Operator::Add) = (self.changeable(&old), assign.op) {
                    self.extend(list, new);
                } else if self.changeable(&old).is_none() {
                    let result =
                        old.and_then(|old| self.operate(old, assign.op, new?, start(stmt)));
                    self.assign(&assign.target, result)?;
                } else {
                    return None;
                }
            }
            Stmt::Expr(expr) => self.run_method(expr.value.as_call_expr()?)?,
            _ => return None,
        }
        Some(())
    }

    fn run_assignment(
        &mut self,
        stmt: &'a Stmt,
        targets: &'a [Expr],
        value: &'a Expr,
    ) -> Option<()> {
        let value = self.evaluate(value);
        if value.is_err() {
            self.forget(
                stmt,
                start(stmt),
                "this line changes it, and platlab runs no code. Write the value out plainly",
            );
        }
        targets
            .iter()
            .try_for_each(|target| self.assign(target, value.clone()))
    }

    fn run_method(&mut self, call: &'a ExprCall) -> Option<()> {
        let method = call.func.as_attribute_expr()?;
        let owner = self.evaluate(&method.value);
        let (list, [argument]) = (self.changeable(&owner)?, &*call.arguments.args) else {
            return None;
        };
        let argument = self.evaluate(argument);
        let added = match method.attr.as_str() {
            "append" => argument.and_then(|item| self.make_list(vec![item], true, item.at)),
            "extend" => argument,
            _ => return None,
        };
        self.extend(list, added);
        Some(())
    }

    fn changeable(&self, value: &Known) -> Option<usize> {
        match value.as_ref().ok()?.kind {
            Kind::List(list) if !self.lists[list].is_tuple => Some(list),
            _ => None,
        }
    }

    fn extend(&mut self, list: usize, added: Known) {
        let added = added.and_then(|added| {
            self.spend(self.items(added)?.len(), added.at)?;
            Ok(self.items(added)?.to_vec())
        });
        match (&mut self.lists[list].items, added) {
            (Ok(items), Ok(added)) => items.extend(added),
            (items @ Ok(_), Err(unknown)) => *items = Err(unknown),
            (Err(_), _) => {}
        }
    }

    fn assign(&mut self, target: &'a Expr, value: Known) -> Option<()> {
        let targets = match target {
            Expr::Name(name) => {
                let placed = value.map(|value| Value {
                    at: start(target),
                    ..value
                });
                self.values.insert(name.id.as_str(), placed);
                return Some(());
            }
            Expr::Attribute(_) => return Some(()),
            Expr::Subscript(subscript) => {
                let owner = self.evaluate(&subscript.value);
                let list = self.changeable(&owner)?;
                let index = self.index(owner.ok()?, &subscript.slice).ok()?;
                self.lists[list].items.as_mut().ok()?[index] = value.ok()?;
                return Some(());
            }
            Expr::Tuple(tuple) => &tuple.elts,
            Expr::List(list) => &list.elts,
            _ => return None,
        };
        let items = value.and_then(|value| match self.items(value)? {
            items if items.len() == targets.len() => Ok(items.to_vec()),
            _ => unknown(
                value.at,
                "the two sides of = have different lengths. Give each name one value",
            ),
        });
        let item = |i: usize| items.as_ref().map(|items| items[i]).map_err(Unknown::clone);
        targets
            .iter()
            .enumerate()
            .try_for_each(|(i, target)| self.assign(target, item(i)))
    }

    /// Makes unknown whatever the statement, or a function that it calls, might change.
    fn forget(&mut self, stmt: &'a Stmt, at: usize, why: &str) {
        let unknown = Unknown {
            at,
            why: why.into(),
        };
        let mut writes = Writes::default();
        writes.visit_stmt(stmt);
        let mut through_another_name = writes
            .mutated
            .iter()
            .any(|name| writes.assigned.contains(name));
        let mut followed = std::collections::BTreeSet::new();
        while let Some(name) = writes.called.pop() {
            let Some(function) = self.functions.get(name).filter(|_| followed.insert(name)) else {
                continue;
            };
            let mut inner = Writes::default();
            inner.visit_body(&function.body);
            through_another_name |= inner
                .mutated
                .iter()
                .any(|name| function.parameters.includes(name));
            writes.assigned.extend(
                inner
                    .assigned
                    .iter()
                    .filter(|name| inner.globals.contains(name)),
            );
            writes.mutated.extend(inner.mutated);
            writes.called.extend(inner.called);
        }
        // `for row in LEVEL: row[1] -= 10` changes LEVEL, but `for home in MONSTERS: m.draw()` cannot change tuples.
        let shared = writes.read.iter().filter(|_| through_another_name);
        let shared: Vec<_> = shared
            .filter(|name| self.can_change_through_another_name(name, stmt))
            .collect();
        for name in writes.mutated.iter().chain(shared) {
            if let Some(Ok(Value {
                kind: Kind::List(list),
                ..
            })) = self.values.get(name)
                && self.lists[*list].items.is_ok()
            {
                self.lists[*list].items = Err(unknown.clone());
            }
        }
        for name in writes.assigned {
            self.values.insert(name, Err(unknown.clone()));
        }
    }

    fn can_change_through_another_name(&self, name: &str, stmt: &Stmt) -> bool {
        let Some(Ok(value)) = self.values.get(name) else {
            return false;
        };
        let holds_lists = |items: &[Value]| {
            items
                .iter()
                .any(|&item| self.changeable(&Ok(item)).is_some())
        };
        !stmt.is_for_stmt() || self.items(*value).is_ok_and(holds_lists)
    }

    fn spend(&mut self, items: usize, at: usize) -> Result<(), Unknown> {
        if self.items_made.saturating_add(items) > MOST_ITEMS {
            return unknown(
                at,
                format!(
                    "this makes more than {MOST_ITEMS} list items, which is the limit. Use fewer"
                ),
            );
        }
        self.items_made += items;
        Ok(())
    }

    fn make_list(&mut self, items: Vec<Value>, is_tuple: bool, at: usize) -> Known {
        self.spend(items.len(), at)?;
        self.lists.push(List {
            began_empty: items.is_empty(),
            items: Ok(items),
            is_tuple,
        });
        Ok(Value {
            kind: Kind::List(self.lists.len() - 1),
            at,
        })
    }

    fn index(&mut self, owner: Value, slice: &'a Expr) -> Result<usize, Unknown> {
        let index = self.evaluate(slice)?;
        let length = self.items(owner)?.len() as f64;
        match index.kind {
            Kind::Number { value, whole: true } if (-length..length).contains(&value) => {
                Ok(value.rem_euclid(length) as usize)
            }
            _ => unknown(
                index.at,
                "the list has no item with this index. Count from 0",
            ),
        }
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Known {
        let at = start(expr);
        let mut sequence = |items: &'a [Expr], is_tuple| {
            let items = items
                .iter()
                .map(|item| self.evaluate(item))
                .collect::<Result<_, _>>()?;
            self.make_list(items, is_tuple, at)
        };
        match expr {
            Expr::Tuple(tuple) => sequence(&tuple.elts, true),
            Expr::List(list) => sequence(&list.elts, false),
            Expr::NumberLiteral(literal) => match &literal.value {
                Number::Int(int) => number(
                    int.as_u64().map_or(f64::INFINITY, |int| int as f64),
                    true,
                    at,
                ),
                Number::Float(value) => number(*value, false, at),
                Number::Complex { .. } => {
                    unknown(at, "this is not an ordinary number. Remove the j")
                }
            },
            Expr::Name(name) => match self.values.get(name.id.as_str()) {
                Some(known) => known.clone().map(|value| Value { at, ..value }),
                None => unknown(
                    at,
                    format!(
                        "{} has no value above this line. Set it first",
                        crate::words::excerpt(&name.id)
                    ),
                ),
            },
            Expr::UnaryOp(unary) if matches!(unary.op, UnaryOp::USub | UnaryOp::UAdd) => {
                let sign = if unary.op == UnaryOp::USub { -1.0 } else { 1.0 };
                let operand = self.evaluate(&unary.operand)?;
                match operand.kind {
                    Kind::Number { value, whole } => number(sign * value, whole, at),
                    Kind::List(_) => {
                        unknown(at, "a sign stands before brackets. Move it inside them")
                    }
                }
            }
            Expr::BinOp(sum) => {
                let left = self.evaluate(&sum.left)?;
                let right = self.evaluate(&sum.right)?;
                self.operate(left, sum.op, right, at)
            }
            Expr::Subscript(subscript) if subscript.slice.is_tuple_expr() => unknown(
                start(&*subscript.slice),
                "a comma is missing before this row. Add it",
            ),
            Expr::Subscript(subscript) => {
                let owner = self.evaluate(&subscript.value)?;
                let index = self.index(owner, &subscript.slice)?;
                Ok(Value {
                    at,
                    ..self.items(owner)?[index]
                })
            }
            Expr::Call(call) => self.call(call, at),
            Expr::StringLiteral(_) => unknown(at, "this is text, not a number. Remove the quotes"),
            _ => unknown(
                at,
                "platlab reads only numbers, sums and lists, and runs no code. Write the value out plainly",
            ),
        }
    }

    fn call(&mut self, call: &'a ExprCall, at: usize) -> Known {
        let name = match &*call.func {
            Expr::Name(name) if !self.functions.contains_key(name.id.as_str()) => name.id.as_str(),
            Expr::Tuple(_) | Expr::List(_) => {
                return unknown(
                    call.func.end().to_usize() - 1,
                    "a comma is missing after this row. Add it",
                );
            }
            Expr::Call(inner) => {
                return self
                    .call(inner, at)
                    .and_then(|_| unknown(at, "a comma is missing here. Add it"));
            }
            _ => "",
        };
        let argument = match &*call.arguments.args {
            [argument] if call.arguments.keywords.is_empty() => self.evaluate(argument).ok(),
            _ => None,
        };
        match (name, argument.map(|argument| argument.kind), argument) {
            ("int", Some(Kind::Number { value, .. }), _) => number(value.trunc(), true, at),
            ("round", Some(Kind::Number { value, .. }), _) => {
                number(value.round_ties_even(), true, at)
            }
            ("float", Some(Kind::Number { value, .. }), _) => number(value, false, at),
            ("abs", Some(Kind::Number { value, whole }), _) => number(value.abs(), whole, at),
            ("list" | "tuple", _, Some(list)) => {
                self.make_list(self.items(list)?.to_vec(), name == "tuple", at)
            }
            _ => unknown(
                at,
                "this calls a function, and platlab runs no code. Write the value out plainly",
            ),
        }
    }

    fn operate(&mut self, left: Value, op: Operator, right: Value, at: usize) -> Known {
        let not_followed = || {
            unknown(
                at,
                "platlab cannot follow this sum. Write the value out plainly",
            )
        };
        match (left.kind, op, right.kind) {
            (
                Kind::Number { value: a, whole },
                _,
                Kind::Number {
                    value: b,
                    whole: also,
                },
            ) => {
                let remainder = if a % b != 0.0 && (a < 0.0) != (b < 0.0) {
                    a % b + b
                } else {
                    a % b
                };
                let value = match op {
                    Operator::Add => a + b,
                    Operator::Sub => a - b,
                    Operator::Mult => a * b,
                    Operator::Div => a / b,
                    Operator::FloorDiv => ((a - remainder) / b).round(),
                    Operator::Mod => remainder,
                    Operator::Pow => a.powf(b),
                    _ => return not_followed(),
                };
                number(
                    value,
                    whole && also && op != Operator::Div && value.fract() == 0.0,
                    at,
                )
            }
            (Kind::List(a), Operator::Add, Kind::List(b))
                if self.lists[a].is_tuple == self.lists[b].is_tuple =>
            {
                self.make_list(
                    [self.items(left)?, self.items(right)?].concat(),
                    self.lists[a].is_tuple,
                    at,
                )
            }
            (Kind::List(list), Operator::Mult, Kind::Number { value, whole: true }) => {
                self.spend(self.items(left)?.len().saturating_mul(value as usize), at)?;
                self.make_list(
                    self.items(left)?.repeat(value as usize),
                    self.lists[list].is_tuple,
                    at,
                )
            }
            _ => not_followed(),
        }
    }
}
