//! A file's top-level numbers and lists. Its plain statements are run, and whatever the others might change is unknown.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, Operator, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

use super::calculator::{Calculator, MARK, MOST_ITEMS, NEEDS_BRACKETS, TOO_LARGE, too_many_items};
use super::plain::{Inspection, Unknown, start, unknown};
use super::writes::Writes;
use base::prose;
use python::Ref;

/// A value, and the byte where it was written.
#[derive(Clone, Copy, Debug)]
pub struct TopValue {
    python: python::Value,
    pub at: usize,
}

impl TopValue {
    pub fn number(self) -> Option<f64> {
        self.python.as_number()
    }

    pub fn is_whole(self) -> bool {
        matches!(self.python, python::Value::Int(_))
    }
}

pub struct TopNames<'a> {
    pub values: BTreeMap<&'a str, Result<TopValue, Unknown>>,
    source: &'a str,
    calculator: Calculator,
    /// Lists whose items are no longer known. Two names can share one list.
    lost: BTreeMap<Ref, Unknown>,
    began_empty: BTreeSet<Ref>,
    /// Items that may still be looked at, so that many uses of a huge list are refused quickly.
    looks_left: Cell<usize>,
    functions: BTreeMap<&'a str, &'a StmtFunctionDef>,
}

/// A plain statement, as it is given to the interpreter.
struct Plain<'a> {
    before: String,
    value: &'a Expr,
    after: &'static str,
    /// The list that it changes in place.
    list: Option<&'a Expr>,
}

impl<'a> TopNames<'a> {
    /// `broken` holds each syntax error, from the start of its line. Nothing is taken from a statement there.
    pub fn of(source: &'a str, body: &'a [Stmt], broken: &[RangeInclusive<usize>]) -> Self {
        let mut names = Self {
            values: BTreeMap::new(),
            source,
            calculator: Calculator::new(),
            lost: BTreeMap::new(),
            began_empty: BTreeSet::new(),
            looks_left: Cell::new(50 * MOST_ITEMS),
            functions: BTreeMap::new(),
        };
        for stmt in body {
            let error = broken
                .iter()
                .find(|error| start(stmt) <= *error.end() && *error.start() < stmt.end().into());
            if let Stmt::FunctionDef(function) = stmt {
                names.functions.insert(function.name.as_str(), function);
            } else if let Some(error) = error {
                names.forget(
                    stmt,
                    *error.start(),
                    "this line has a syntax error. Correct it",
                );
            } else if names.follow(stmt).is_none() {
                names.forget(
                    stmt,
                    start(stmt),
                    "this code changes it, and platlab runs no code. Write the value out plainly",
                );
            }
        }
        names
    }

    pub fn items(&self, value: TopValue) -> Result<Vec<TopValue>, Unknown> {
        if let Some(why) = value.python.as_ref().and_then(|list| self.lost.get(&list)) {
            return Err(why.clone());
        }
        let Some(items) = self.calculator.items(value.python) else {
            return unknown(value.at, NEEDS_BRACKETS);
        };
        let placed = |&python: &python::Value| TopValue {
            python,
            at: self.calculator.written_at(python).unwrap_or(value.at),
        };
        Ok(items.iter().map(placed).collect())
    }

    pub fn began_empty(&self, value: TopValue) -> bool {
        value
            .python
            .as_ref()
            .is_some_and(|list| self.began_empty.contains(&list))
    }

    /// The name that an expression such as `LEVEL[0]` starts from, if that is a list or holds one.
    fn changeable(&self, expr: &'a Expr) -> Option<&'a str> {
        match expr {
            Expr::Name(name) => {
                let value = self.values.get(name.id.as_str())?.as_ref().ok()?;
                self.calculator
                    .is_list(value.python)
                    .then_some(name.id.as_str())
            }
            Expr::Subscript(subscript) => self.changeable(&subscript.value),
            _ => None,
        }
    }

    /// A target as the interpreter is to have it. What is put into an attribute is of no interest.
    fn target_text(&self, target: &'a Expr) -> Option<String> {
        let each = |targets: &'a [Expr]| {
            targets
                .iter()
                .map(|target| Some(self.target_text(target)? + ","))
                .collect::<Option<String>>()
        };
        match target {
            Expr::Name(name) => Some(name.id.to_string()),
            Expr::Attribute(_) => Some("__attribute__".into()),
            Expr::Subscript(_)
                if self.changeable(target).is_some() && self.inspect(target, false).is_ok() =>
            {
                Some(self.source[target.range()].replace('\n', " "))
            }
            Expr::Tuple(tuple) => Some(format!("({})", each(&tuple.elts)?)),
            Expr::List(list) => Some(format!("({})", each(&list.elts)?)),
            _ => None,
        }
    }

    /// None for a statement whose effect cannot be followed.
    fn follow(&mut self, stmt: &'a Stmt) -> Option<()> {
        let assignment = |targets: &'a [Expr], value| {
            let before = targets
                .iter()
                .map(|target| Some(self.target_text(target)? + " = "))
                .collect::<Option<_>>()?;
            Some(Plain {
                before,
                value,
                after: "",
                list: None,
            })
        };
        let plain = match stmt {
            Stmt::Assign(assign) => assignment(&assign.targets, &assign.value)?,
            Stmt::AnnAssign(assign) => match &assign.value {
                Some(value) => assignment(std::slice::from_ref(&assign.target), value)?,
                None => return Some(()),
            },
            Stmt::AugAssign(assign) if assign.target.is_attribute_expr() => return Some(()),
            Stmt::AugAssign(assign) => {
                let list = Some(&*assign.target)
                    .filter(|target| target.is_name_expr() && self.changeable(target).is_some());
                if list.is_some() && assign.op != Operator::Add {
                    return None;
                }
                let before = format!(
                    "{} {}= ",
                    self.target_text(&assign.target)?,
                    assign.op.as_str()
                );
                Plain {
                    before,
                    value: &assign.value,
                    after: "",
                    list,
                }
            }
            Stmt::Expr(expr) => {
                let call = expr.value.as_call_expr()?;
                let method = call
                    .func
                    .as_attribute_expr()
                    .filter(|method| ["append", "extend"].contains(&method.attr.as_str()))?;
                let [value] = &*call.arguments.args else {
                    return None;
                };
                self.changeable(&method.value)?;
                Plain {
                    before: format!("{}.{}(", self.target_text(&method.value)?, method.attr),
                    value,
                    after: ")",
                    list: Some(&method.value),
                }
            }
            _ => return None,
        };
        let mut writes = Writes::default();
        writes.visit_stmt(stmt);
        let Err(why) = self.run(stmt, &plain, &writes) else {
            return Some(());
        };
        match plain.list {
            Some(list) => self.lose(self.changeable(list)?, &why),
            None if stmt
                .as_aug_assign_stmt()
                .is_some_and(|assign| assign.target.is_subscript_expr()) =>
            {
                return None;
            }
            None => {
                self.forget(
                    stmt,
                    start(stmt),
                    "this line changes it, and platlab runs no code. Write the value out plainly",
                );
                for name in targets(stmt).into_iter().map(|(name, _)| name) {
                    self.values.insert(name, Err(why.clone()));
                }
            }
        }
        Some(())
    }

    /// The places of the items in a plain expression. With `is_item`, it is one itself.
    fn inspect(&self, expr: &Expr, is_item: bool) -> Result<Vec<TextRange>, Unknown> {
        let check_name = |name: &str, at| match self.values.get(name) {
            // A second name for a list is right whatever is in the list.
            Some(known) if expr.is_name_expr() && !is_item => known.clone().map(drop),
            Some(known) => self.check_contents(known.clone()?),
            None => unknown(
                at,
                format!(
                    "{} has no value above this line. Set it first",
                    prose::excerpt(name)
                ),
            ),
        };
        let is_defined = |name: &str| self.functions.contains_key(name);
        let mut inspection = Inspection {
            check_name: &check_name,
            is_defined: &is_defined,
            items: Vec::new(),
        };
        if is_item {
            inspection.look_at_items(std::slice::from_ref(expr))?;
        } else {
            inspection.look_at(expr)?;
        }
        Ok(inspection.items)
    }

    /// Everything in it is known, and is a list or an ordinary number.
    fn check_contents(&self, value: TopValue) -> Result<(), Unknown> {
        let mut waiting = vec![value];
        for _ in 0..=MOST_ITEMS {
            let Some(next) = waiting.pop() else {
                return Ok(());
            };
            match next.number() {
                Some(number) if number.is_finite() && !(next.is_whole() && number.abs() > 1e15) => {
                }
                None if self.calculator.items(next.python).is_some() => {
                    waiting.extend(self.items(next)?)
                }
                _ => return unknown(next.at, TOO_LARGE),
            }
            self.looks_left.update(|left| left.saturating_sub(1));
            if waiting.len() > MOST_ITEMS || self.looks_left.get() == 0 {
                break;
            }
        }
        unknown(value.at, too_many_items())
    }

    fn run(
        &mut self,
        stmt: &'a Stmt,
        plain: &Plain<'a>,
        writes: &Writes<'a>,
    ) -> Result<(), Unknown> {
        let targets = targets(stmt);
        let is_alias = plain.value.is_name_expr()
            && stmt
                .as_assign_stmt()
                .is_some_and(|assign| assign.targets.iter().all(Expr::is_name_expr));
        if let Stmt::AugAssign(assign) = stmt {
            self.inspect(&assign.target, false)?;
        }
        let items = self.inspect(
            plain.value,
            !is_alias && !plain.value.is_tuple_expr()
                || plain.list.is_some() && !stmt.is_aug_assign_stmt(),
        )?;
        let text = format!(
            "{}({}){}\n",
            plain.before,
            marked(self.source, plain.value.range(), &items),
            plain.after
        );
        let known = |name: &&'a str| Some((*name, self.values.get(name)?.as_ref().ok()?.python));
        let names = writes
            .read
            .iter()
            .chain(&writes.assigned)
            .filter_map(known)
            .collect();
        let module = self.calculator.run(&text, names).map_err(|failure| {
            let lines = self.source[plain.value.range()].split_inclusive('\n');
            let offset: usize = lines
                .take(failure.line.saturating_sub(1))
                .map(str::len)
                .sum();
            Unknown {
                at: start(plain.value) + offset,
                why: failure.why,
            }
        })?;
        for (name, at) in targets {
            let Some(python) = self.calculator.variable(module, name) else {
                continue;
            };
            let value = TopValue { python, at };
            if plain.list.is_some() {
                continue;
            }
            if !is_alias {
                self.check_contents(value)?;
            }
            if self.calculator.items(python).is_some_and(<[_]>::is_empty) {
                self.began_empty.extend(python.as_ref());
            }
            self.values.insert(name, Ok(value));
        }
        Ok(())
    }

    /// The items of the list that has this name are unknown from now on.
    fn lose(&mut self, name: &str, why: &Unknown) {
        if let Some(Ok(value)) = self.values.get(name)
            && let Some(list) = value.python.as_ref()
            && self.calculator.items(value.python).is_some()
        {
            self.lost.entry(list).or_insert_with(|| why.clone());
        }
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
        let mut followed = BTreeSet::new();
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
            .copied()
            .collect();
        for name in writes.mutated.into_iter().chain(shared) {
            self.lose(name, &unknown);
        }
        for name in writes.assigned {
            self.values.insert(name, Err(unknown.clone()));
        }
    }

    fn can_change_through_another_name(&self, name: &str, stmt: &Stmt) -> bool {
        let Some(Ok(value)) = self.values.get(name) else {
            return false;
        };
        let holds_lists = |items: Vec<TopValue>| {
            items
                .iter()
                .any(|item| self.calculator.is_list(item.python))
        };
        !stmt.is_for_stmt() || self.items(*value).is_ok_and(holds_lists)
    }
}

/// The names that an assignment sets, each with its byte.
fn targets(stmt: &Stmt) -> Vec<(&str, usize)> {
    let mut waiting: Vec<&Expr> = match stmt {
        Stmt::Assign(assign) => assign.targets.iter().collect(),
        Stmt::AnnAssign(assign) => vec![&*assign.target],
        Stmt::AugAssign(assign) => vec![&*assign.target],
        _ => Vec::new(),
    };
    let mut names = Vec::new();
    while let Some(target) = waiting.pop() {
        match target {
            Expr::Name(name) => names.push((name.id.as_str(), start(name))),
            Expr::Tuple(tuple) => waiting.extend(&tuple.elts),
            Expr::List(list) => waiting.extend(&list.elts),
            _ => {}
        }
    }
    names
}

/// The text of an expression, with each of these items inside a call that notes where it was written.
fn marked(source: &str, whole: TextRange, items: &[TextRange]) -> String {
    let opens = items
        .iter()
        .map(|item| (start(item), format!("{MARK}({}, (", start(item))));
    let closes = items
        .iter()
        .map(|item| (item.end().to_usize(), "))".to_owned()));
    let mut insertions: Vec<_> = closes.chain(opens).collect();
    insertions.sort_by_key(|(at, _)| *at);
    let mut text = String::new();
    let mut done = start(&whole);
    for (at, insertion) in insertions {
        text += &source[done..at];
        text += &insertion;
        done = at;
    }
    text + &source[done..whole.end().to_usize()]
}
