//! Functions that never run, or never answer.

use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};

use super::suspect::{Reading, Suspect, callee};
use crate::outline::{Outline, Statement, last_name};
use pgzero::HOOKS;

const NEVER_RUNS: &str = "One of your functions never runs.";
pub const NO_RETURN: &str = "no-return";

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    for (index, statement) in outline.statements.iter().enumerate() {
        let function = statement.definition();
        let function = function.filter(|function| function.decorator_list.is_empty());
        let suspects = [
            lambda_on_the_clock(outline, statement),
            function.and_then(|function| never_runs(reading, index, function)),
            function.and_then(|function| never_answers(outline, index, function)),
        ];
        for suspect in suspects.into_iter().flatten() {
            reading.report(suspect);
        }
    }
}

fn lambda_on_the_clock(outline: &Outline, statement: &Statement) -> Option<Suspect> {
    let calls = statement
        .expressions
        .iter()
        .filter_map(|it| it.as_call_expr());
    let lambda = calls
        .filter(|call| outline.text(&*call.func).starts_with("clock.schedule"))
        .find_map(|call| call.arguments.args.first()?.as_lambda_expr())?;
    let why = "gives the clock a lambda. \
        The clock does not keep what it is given, so this is gone before its time comes.";
    Some(Suspect::new(
        "lambda-on-the-clock",
        outline.line_of(lambda),
        "Something that you put on the clock never happens.",
        why.into(),
    ))
}

fn definitions<'o, 'a>(outline: &'o Outline<'a>, name: &str) -> Vec<&'o Statement<'a>> {
    let top_level = outline.statements.iter().filter(|it| it.parent.is_none());
    top_level
        .filter(|it| it.definition().is_some_and(|it| it.name.as_str() == name))
        .collect()
}

fn never_runs(reading: &Reading, index: usize, function: &StmtFunctionDef) -> Option<Suspect> {
    let outline = reading.outline;
    let statement = &outline.statements[index];
    let name = function.name.as_str();
    let suspect = |slip, why| Suspect::new(slip, statement.line, NEVER_RUNS, why).about(name);
    let is_main = reading.file == 0;
    let is_unused = !reading.usage.is_mentioned(name) && !name.starts_with("__");
    let is_used = !is_unused || is_main && HOOKS.contains(&name);
    let mut namesakes = definitions(outline, name).into_iter();
    if let Some(again) = namesakes.find(|other| other.line > statement.line)
        && statement.parent.is_none()
        && is_used
    {
        let line = again.line;
        let why = format!(
            "defines {name}, but line {line} defines it again, and only the last one counts."
        );
        return Some(Suspect {
            is_often_harmless: outline.text(again.stmt) == outline.text(statement.stmt),
            ..suspect("defined-twice", why)
        });
    }
    if let Some(why) = hidden_hook(reading, statement, name).filter(|_| is_main) {
        return Some(suspect("hook-never-called", why));
    }
    let is_forgotten = is_main && !is_used && is_a_chore(reading, index, function);
    let why = format!("defines {name}, but nothing calls it.");
    is_forgotten.then(|| suspect("never-called", why).often_harmless())
}

/// Why Pygame Zero will not call a function that was meant as a hook.
fn hidden_hook(reading: &Reading, statement: &Statement, name: &str) -> Option<String> {
    let outline = reading.outline;
    let is_missing = |hook: &str| definitions(outline, hook).is_empty();
    let is_unread = !reading.usage.variables_read.contains(name);
    if !HOOKS.contains(&name) {
        let mut hooks = HOOKS.into_iter();
        let meant = hooks.find(|hook| is_missing(hook) && is_like_hook(name, hook))?;
        return (statement.parent.is_none() && is_unread).then(|| {
            format!("defines {name}. Pygame Zero calls only names that it knows, such as {meant}.")
        });
    }
    let has_started = outline.statements.iter().any(|other| {
        let is_go = callee(other.stmt).is_some_and(|it| outline.text(it) == "pgzrun.go");
        is_go && other.parent.is_none() && other.line < statement.line
    });
    let place = match statement.parent {
        None if has_started => "after pgzrun.go(), where the game has already started",
        Some(_) if statement.parent == statement.function && is_missing(name) && is_unread => {
            "inside another function, where Pygame Zero cannot see it"
        }
        _ => return None,
    };
    Some(format!("defines {name} {place}."))
}

/// Its answer is used, but it has no `return` with one.
fn never_answers(outline: &Outline, index: usize, function: &StmtFunctionDef) -> Option<Suspect> {
    let name = function.name.as_str();
    let answers = outline.scope(Some(index)).any(|inner| {
        let yields = |expr: &&Expr| expr.is_yield_expr() || expr.is_yield_from_expr();
        matches!(inner.stmt, Stmt::Return(leave) if leave.value.is_some())
            || inner.expressions.iter().any(yields)
    });
    let is_the_only_one = outline.statements[index].parent.is_none()
        && definitions(outline, name).len() == 1
        && !outline.variables(None).contains(&name);
    if answers || function.is_async || !is_the_only_one {
        return None;
    }
    let is_its_call = |expr: &Expr| {
        let call = expr.as_call_expr();
        call.is_some_and(|call| outline.text(&*call.func) == name)
    };
    // To pass a call on with `return` or a lambda is only a way to make it.
    let uses_it = |user: &&Statement| match user.stmt {
        Stmt::Return(_) => false,
        _ if user.expressions.iter().any(|expr| expr.is_lambda_expr()) => false,
        Stmt::Expr(only) => {
            let calls = only.value.as_call_expr().into_iter();
            let appends = calls.filter(|call| last_name(&call.func) == Some("append"));
            appends
                .flat_map(|call| &call.arguments.args)
                .any(is_its_call)
        }
        _ => user.expressions.iter().copied().any(is_its_call),
    };
    let user = outline.statements.iter().find(uses_it)?.line;
    let why = format!("ends {name} with no return, so line {user} gets None as its answer.");
    let what = "One of your functions never gives its answer back.";
    let last_line = outline.statements[index].last_line;
    Some(Suspect::new(NO_RETURN, last_line, what, why).often_harmless())
}

fn is_like_hook(name: &str, hook: &str) -> bool {
    let folded = |name: &str| name.to_lowercase().replace('_', "");
    let (typed, meant) = (folded(name), folded(hook));
    let reworded = typed
        .replace("pressed", "down")
        .replace("press", "down")
        .replace("click", "down")
        .replace("release", "up");
    let most_slips = if meant.len() > 6 { 2 } else { 1 };
    name != hook
        && !HOOKS.contains(&name)
        && (strsim::osa_distance(&typed, &meant) <= most_slips
            || [meant.as_str(), &meant[2..]].contains(&&*reworded))
}

/// It takes nothing, gives nothing back, and changes the game. A spare helper is none of these.
fn is_a_chore(reading: &Reading, index: usize, function: &StmtFunctionDef) -> bool {
    let outline = reading.outline;
    let body = || outline.scope(Some(index));
    let gives_back = body()
        .any(|statement| matches!(statement.stmt, Stmt::Return(leave) if leave.value.is_some()));
    let sets_something = !outline.declared(Some(index)).is_empty()
        || body()
            .flat_map(|statement| statement.targets())
            .any(|target| !target.is_name_expr());
    let acts = body()
        .filter_map(|statement| callee(statement.stmt))
        .any(|callee| last_name(callee) != Some("print"));
    outline.statements[index].parent.is_none()
        && function.parameters.is_empty()
        && !gives_back
        && (sets_something || acts)
}
