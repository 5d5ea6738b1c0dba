//! A missing call.

use indexmap::IndexSet;
use ruff_python_ast::{ExprCall, StmtFunctionDef};

use super::inserter::{Gap, Inserter};
use super::scope::InReach;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::purpose::Purpose;
use crate::diagnose::repair::sample::Sort;
use crate::outline::{Statement, last_name};

const MOST_ARGUMENT_LISTS: usize = 4;

/// One of the program's functions, or an Actor's `draw`.
pub(super) struct Callee<'a> {
    name: &'a str,
    /// Its `def`, among the statements.
    index: Option<usize>,
    is_a_method: bool,
    /// Those without a default, and without `self`.
    parameters: Vec<&'a str>,
    /// The line of its `def`, if nothing calls it for whoever failed.
    unused_at: Option<usize>,
    /// How likely it is that a call of it is missing.
    weight: f64,
    /// It is called in every frame already.
    is_routine: bool,
    draws: bool,
}

fn is_called_by_name(function: &StmtFunctionDef, is_a_method: bool) -> bool {
    let name = function.name.as_str();
    let is_a_hook = matches!(name, "update" | "draw") || name.starts_with("on_");
    !name.starts_with("__") && (is_a_method || !is_a_hook)
}

fn calls_in<'a>(statement: &Statement<'a>) -> impl Iterator<Item = &'a ExprCall> {
    statement
        .expressions
        .iter()
        .filter_map(|it| it.as_call_expr())
}

impl<'a> Inserter<'_, 'a> {
    /// Those that do something, since a call whose answer is dropped mends nothing.
    pub(super) fn callees(&self) -> Vec<Callee<'a>> {
        let outline = self.outline;
        let callee = |(index, statement): (usize, &Statement<'a>)| {
            let is_a_method = statement.parent.is_some();
            let function = statement.definition()?;
            let acts = outline.within(index).iter().any(|inner| {
                inner.stmt.is_expr_stmt()
                    || inner.stmt.is_global_stmt()
                    || inner.targets().any(|target| !target.is_name_expr())
            });
            let needed = function.parameters.args.iter().skip(is_a_method.into());
            let needed = needed.filter(|parameter| parameter.default.is_none());
            let is_unused = self.vocabulary.is_unread(&function.name);
            let mut body = outline
                .inside(index)
                .map(|inner| outline.statements[inner].line);
            let has_run = body.clone().any(|line| self.spectrum.ever_ran(line));
            let has_namesake = outline
                .statements
                .iter()
                .filter_map(Statement::definition)
                .filter(|other| other.name.id == function.name.id)
                .count()
                > 1;
            // A method that the player and the skeletons both inherit, and only one of them uses.
            let first_line = body.clone().next().unwrap_or(statement.line);
            let is_the_others = is_a_method
                && !has_namesake
                && self.spectrum.ran_only_for_the_other(first_line)
                && self.things.party_has(self.party, &function.name);
            (acts && is_called_by_name(function, is_a_method)).then(|| Callee {
                name: &function.name,
                index: Some(index),
                is_a_method,
                parameters: needed.map(|parameter| parameter.name().as_str()).collect(),
                unused_at: (is_unused || is_the_others || has_namesake && !has_run)
                    .then_some(statement.line),
                weight: match () {
                    () if is_unused => 2.0,
                    () if has_namesake && !has_run => 1.6,
                    () if is_the_others => 1.5,
                    () => 0.8,
                },
                is_routine: body.any(|line| self.spectrum.is_routine(line)),
                draws: outline.text(statement.stmt).contains("draw"),
            })
        };
        let draw = Callee {
            name: "draw",
            index: None,
            is_a_method: true,
            parameters: Vec::new(),
            unused_at: None,
            weight: 0.5,
            is_routine: true,
            draws: true,
        };
        let own = outline.statements.iter().enumerate().filter_map(callee);
        own.chain([draw]).collect()
    }

    pub(super) fn calls(&mut self, gap: Gap, scope: &InReach, callees: &[Callee]) {
        let outline = self.outline;
        let statement = &outline.statements[gap.beside];
        let is_outermost = statement.parent == statement.function;
        let inside = self.function_name(gap).to_owned();
        let is_drawing = self.is_in_drawing(gap);
        if is_drawing && !Purpose::Draw.serves(&self.check.id) {
            return;
        }
        for callee in callees {
            let name = callee.name;
            if callee.draws != is_drawing {
                continue;
            }
            let mut ways: Vec<(String, String, f64)> = Vec::new();
            for arguments in self.argument_lists(gap, scope, callee) {
                if callee.is_a_method {
                    let call = format!("{name}({arguments})");
                    ways.extend(self.method_calls(gap, scope, &call, name == inside, is_outermost));
                } else if name != inside {
                    let fit = if is_outermost { 1.0 } else { 0.8 };
                    ways.push((format!("{name}({arguments})"), name.into(), fit));
                }
            }
            for (code, subject, fit) in ways {
                let fit = fit * self.fit_of_call(gap, &code, callee);
                self.call(gap, &code, &subject, callee, fit);
            }
        }
        self.keep_what_was_made(gap);
    }

    /// What runs in every frame is called from there, and what deals with an event is not.
    fn fit_of_call(&self, gap: Gap, code: &str, callee: &Callee) -> f64 {
        let outline = self.outline;
        let function = outline.statements[gap.beside].function;
        let is_there = outline.statements[gap.beside]
            .siblings
            .iter()
            .any(|&sibling| outline.text(outline.statements[sibling].stmt) == code);
        match () {
            () if is_there => 0.1,
            () if callee.draws => 2.0,
            () if callee.weight >= 1.0 || function.is_none() => 1.0,
            () if callee.is_routine != self.is_routine(gap) => 0.3,
            () if callee.is_routine => 0.6,
            () => 1.0,
        }
    }

    /// The code, what it is about, and how likely it is.
    fn method_calls(
        &self,
        gap: Gap,
        scope: &InReach,
        call: &str,
        is_an_override: bool,
        is_outermost: bool,
    ) -> Vec<(String, String, f64)> {
        let name = call.split('(').next().unwrap_or(call);
        let bodies = scope.bodies.iter().filter(|_| name == "draw");
        let has_it = |owner: &str| self.things.always_has(gap.beside, owner, name);
        let class = self
            .class_of(gap.beside)
            .map(|it| self.outline.statements[it].stmt);
        let has_a_base = class
            .and_then(|it| it.as_class_def_stmt())
            .is_some_and(|it| !it.bases().is_empty());
        let receivers = scope
            .owners
            .iter()
            .chain(bodies)
            .filter(|(it, _)| has_it(it) && (*it != "self" || !is_an_override || has_a_base));
        let mut ways: Vec<_> = receivers
            .map(|(receiver, near)| {
                let receiver = match receiver.as_str() {
                    "self" if is_an_override => "super()",
                    other => other,
                };
                let subject = format!("{receiver}.{name}");
                (format!("{receiver}.{call}"), subject, 0.3 + 0.8 * near)
            })
            .collect();
        let lists = self.vocabulary.lists.iter();
        for list in lists.filter(|list| is_outermost && scope.knows(list, self.vocabulary)) {
            if !has_it(&format!("{list}[0]")) {
                continue;
            }
            let code = format!("for each_one in {list}:\n    each_one.{call}");
            let function = self.outline.statements[gap.beside].function;
            let mut loops = self
                .outline
                .scope(function)
                .filter_map(|it| it.stmt.as_for_stmt());
            let has_a_loop = loops.any(|repeat| self.outline.text(&*repeat.iter) == *list);
            let fit = if has_a_loop { 0.1 } else { 0.5 };
            ways.push((code, format!("{name}, for the things in {list},"), fit));
        }
        ways
    }

    /// The parameters' own names, what its other calls and the calls nearby pass, or any one thing.
    fn argument_lists(&self, gap: Gap, scope: &InReach, callee: &Callee) -> Vec<String> {
        let outline = self.outline;
        if callee.parameters.is_empty() {
            return vec![String::new()];
        }
        let elsewhere = outline.statements.iter().flat_map(calls_in);
        let elsewhere = elsewhere.filter(|call| last_name(&call.func) == Some(callee.name));
        let siblings = outline.statements[gap.beside].siblings.iter();
        let nearby = siblings.flat_map(|&sibling| calls_in(&outline.statements[sibling]));
        let passed = elsewhere.chain(nearby).map(|call| -> Vec<&str> {
            let arguments = call.arguments.args.iter();
            arguments.map(|argument| outline.text(argument)).collect()
        });
        let given = scope.given.iter().rev().copied();
        let things = given.chain(scope.owners.keys().map(String::as_str));
        let wanted = callee
            .index
            .and_then(|it| self.things.party(it + 1, callee.parameters[0]));
        let is_like_the_first =
            |it: &&str| wanted.is_none() || self.things.party(gap.beside, it) == wanted;
        let lists: IndexSet<String> = [callee.parameters.clone()]
            .into_iter()
            .chain(passed)
            .chain(things.filter(is_like_the_first).map(|thing| vec![thing]))
            .filter(|list| list.len() == callee.parameters.len())
            .filter(|list| list.iter().all(|it| scope.knows(it, self.vocabulary)))
            .map(|list| list.join(", "))
            .collect();
        lists.into_iter().take(MOST_ARGUMENT_LISTS).collect()
    }

    /// A function that sets the game up, called once all has been made.
    pub(super) fn calls_at_the_start(&mut self, callees: &[Callee]) {
        let outline = self.outline;
        let last = outline
            .statements
            .iter()
            .rposition(|it| it.parent.is_none());
        let Some(beside) = last else {
            return;
        };
        let gap = Gap {
            beside,
            is_after: outline.text(outline.statements[beside].stmt) != "pgzrun.go()",
        };
        for callee in callees {
            if !callee.is_a_method && callee.parameters.is_empty() {
                let code = format!("{}()", callee.name);
                self.call(gap, &code, callee.name, callee, 1.0);
            }
        }
    }

    fn keep_what_was_made(&mut self, gap: Gap) {
        let outline = self.outline;
        let siblings = outline.statements[gap.beside].siblings.iter();
        let made = siblings
            .filter_map(|&sibling| outline.statements[sibling].assignment())
            .find(|(_, value)| value.is_call_expr());
        let is_a_thing = |text| [Sort::Body, Sort::Object].map(|it| self.may_be(gap, text, it));
        let made = made.filter(|(made, _)| is_a_thing(outline.text(*made)).contains(&true));
        let Some((made, _)) = made.filter(|_| gap.is_after) else {
            return;
        };
        for list in &self.vocabulary.lists {
            let code = format!("{list}.append({})", outline.text(made));
            self.add(gap, &code, list, Slip::MissingMove, 1.0)
                .to(Purpose::Keep);
        }
    }

    /// A function that is never called could be called from many places, so its `def` is shown.
    fn call(&mut self, gap: Gap, code: &str, subject: &str, callee: &Callee, fit: f64) {
        let edit = self.add(gap, code, subject, Slip::MissingCall, fit * callee.weight);
        let purpose = match () {
            () if callee.draws => Purpose::Draw,
            () if callee.weight > 1.0 => Purpose::Call,
            () if callee.is_routine => Purpose::Move,
            () => Purpose::Put,
        };
        edit.to(purpose).line = callee.unused_at.unwrap_or(edit.line);
    }
}
