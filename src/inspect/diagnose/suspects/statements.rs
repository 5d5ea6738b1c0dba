//! Statements that have no effect, and loops that cannot work.

use ruff_python_ast::{CmpOp, Expr, Stmt};

use super::suspect::{Reading, Suspect, callee};
use crate::outline::{Outline, last_name};
use base::prose::excerpt;

const ONLY_ANSWER: [&str; 8] = ["min", "max", "abs", "round", "sorted", "len", "int", "str"];
const DOES_NOTHING: &str = "One of your lines does nothing.";

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    for index in 0..outline.statements.len() {
        let found = [
            no_effect(outline, index),
            unreachable(outline, index),
            one_round(outline, index),
            changed_in_loop(outline, index),
        ];
        for suspect in found.into_iter().flatten() {
            reading.report(suspect);
        }
    }
}

pub(super) fn is_function(outline: &Outline, name: &str) -> bool {
    let is_defined = outline.statements.iter().any(|statement| {
        statement.definition().is_some_and(|function| {
            function.decorator_list.is_empty() && function.name.as_str() == name
        })
    });
    is_defined
        && !outline
            .statements
            .iter()
            .flat_map(|statement| statement.targets())
            .any(|target| last_name(target) == Some(name))
}

fn no_effect(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let text = excerpt(outline.text(statement.stmt));
    let is_a_probe = outline
        .ancestors(index)
        .any(|outer| outline.statements[outer].stmt.is_try_stmt());
    let calls_something = statement
        .expressions
        .iter()
        .any(|expr| expr.is_call_expr() || expr.is_yield_expr() || expr.is_named_expr());
    let why = match (
        statement.stmt.as_expr_stmt().map(|only| &*only.value),
        statement.assignment(),
    ) {
        (_, Some((target, value)))
            if outline.text(target) == outline.text(value)
                && target.is_name_expr()
                && statement.function.is_some() =>
        {
            format!("sets {} to itself.", outline.text(target))
        }
        (Some(Expr::Compare(test)), _) if test.ops[..] == [CmpOp::Eq] => {
            format!("is {text}, which only asks whether they are equal. It sets nothing.")
        }
        (Some(name @ (Expr::Name(_) | Expr::Attribute(_))), _) if !is_a_probe => {
            let is_call_meant = last_name(name).is_some_and(|name| {
                is_function(outline, name)
                    || matches!(name, "draw" | "clear" | "play" | "go" | "stop")
            });
            match is_call_meant {
                true => format!("names the function {text}, but does not call it."),
                false => format!("only names {text}, and does nothing with it."),
            }
        }
        (
            Some(
                Expr::BinOp(_)
                | Expr::UnaryOp(_)
                | Expr::Compare(_)
                | Expr::BoolOp(_)
                | Expr::If(_)
                | Expr::Tuple(_),
            ),
            _,
        ) if !calls_something && !is_a_probe => {
            format!("works out {text}, and then throws the answer away.")
        }
        (Some(Expr::Call(call)), _)
            if !is_a_probe
                && call.func.as_name_expr().is_some_and(|name| {
                    ONLY_ANSWER.contains(&&*name.id) && !is_function(outline, &name.id)
                }) =>
        {
            format!("works out {text}, and then throws the answer away.")
        }
        _ => return None,
    };
    Some(Suspect::new("no-effect", statement.line, DOES_NOTHING, why))
}

fn leaves(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::Return(_) | Stmt::Break(_) => true,
        Stmt::If(choice) => {
            let has_else = choice
                .elif_else_clauses
                .last()
                .is_some_and(|clause| clause.test.is_none());
            let mut bodies = [&choice.body]
                .into_iter()
                .chain(choice.elif_else_clauses.iter().map(|clause| &clause.body));
            has_else && bodies.all(|body| body.last().is_some_and(leaves))
        }
        _ => false,
    }
}

fn unreachable(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let next = &outline.statements[outline.following(index)?];
    let is_way_out = matches!(
        statement.stmt,
        Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_)
    );
    let is_trivial = match next.stmt {
        Stmt::Return(leave) => leave.value.is_none(),
        other => other.is_pass_stmt() || other.is_break_stmt(),
    };
    (is_way_out && !is_trivial).then(|| {
        let why = format!(
            "always leaves, so line {} under it can never run.",
            next.line
        );
        Suspect::new(
            "unreachable",
            statement.line,
            "Some of your lines can never run.",
            why,
        )
    })
}

/// A loop whose body always ends it.
fn one_round(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let body = &statement.stmt.as_for_stmt()?.body;
    let may_go_on = outline.statements[outline.inside(index)]
        .iter()
        .any(|inner| inner.stmt.is_continue_stmt());
    let only_takes_the_first =
        matches!(body[..], [Stmt::Return(_)]) && outline.following(index).is_none();
    let last = &outline.statements[outline.inside(index)];
    let way_out = last
        .iter()
        .rfind(|inner| matches!(inner.stmt, Stmt::Return(_) | Stmt::Break(_)))?;
    (leaves(body.last()?) && !may_go_on && !only_takes_the_first).then(|| {
        let why = format!("leaves the loop of line {} in its first round, whatever happens, so the other items are never looked at.", statement.line);
        Suspect::new("one-round", way_out.line, "One of your loops never goes round a second time.", why)
    })
}

fn changed_in_loop(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let repeat = statement.stmt.as_for_stmt()?;
    let list = outline.text(last_name(&repeat.iter).and(Some(&*repeat.iter))?);
    let removal = format!("{list}.remove");
    let goes_on_after = |inner: usize| {
        let around = [inner]
            .into_iter()
            .chain(outline.ancestors(inner))
            .take_while(|&outer| outer != index);
        let mut is_in_inner_loop = outline
            .ancestors(inner)
            .take_while(|&outer| outer != index)
            .any(|outer| outline.statements[outer].stmt.is_for_stmt());
        for outer in around {
            is_in_inner_loop &= !outline.statements[outer].stmt.is_for_stmt();
            let later = outline.statements[outer]
                .siblings
                .iter()
                .filter(|&&sibling| sibling > outer);
            let mut later = later.map(|&sibling| outline.statements[sibling].stmt);
            if later.any(|stmt| stmt.is_return_stmt() || stmt.is_break_stmt() && !is_in_inner_loop)
            {
                return false;
            }
        }
        true
    };
    let removes = |&inner: &usize| {
        callee(outline.statements[inner].stmt).is_some_and(|callee| outline.text(callee) == removal)
    };
    let inner = outline
        .inside(index)
        .filter(removes)
        .find(|&inner| goes_on_after(inner))?;
    let why = format!(
        "loops over {list}, and line {} removes from {list} while it does. The loop then skips the next item.",
        outline.statements[inner].line
    );
    Some(
        Suspect::new(
            "changed-in-loop",
            statement.line,
            "One of your loops skips some items.",
            why,
        )
        .about(list),
    )
}
