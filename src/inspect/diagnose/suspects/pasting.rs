//! Lines that were pasted twice, or where they run too seldom or too often.

use ruff_python_ast::Stmt;

use super::statements::is_function;
use super::suspect::{Reading, Suspect};
use crate::outline::{Outline, Statement, last_name};
use crate::search::SIDES;

const LONGEST_RUN: usize = 6;

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    let mut last_copy = 0;
    for index in 0..outline.statements.len() {
        let copy = twice(outline, index).filter(|_| index > last_copy);
        if let Some((end, _)) = copy {
            last_copy = end;
        }
        let found = [
            copy.map(|it| it.1),
            only_once(outline, index),
            in_a_loop(reading, index),
        ];
        found
            .into_iter()
            .flatten()
            .for_each(|it| reading.report(it));
    }
}

/// It changes a thing's place by some amount, so that twice is not the same as once.
fn moves_something(statement: &Statement) -> bool {
    let is_a_place = |name: &str| SIDES.as_flattened().contains(&name);
    let target = statement.stmt.as_aug_assign_stmt().map(|it| &*it.target);
    target.is_some_and(|it| it.is_attribute_expr() && last_name(it).is_some_and(is_a_place))
}

/// Statements that are the same as those just above them. It gives the last of them too.
fn twice(outline: &Outline, index: usize) -> Option<(usize, Suspect)> {
    let text = |it: &usize| outline.text(outline.statements[*it].stmt);
    let above = std::iter::successors(outline.previous(index), |&it| outline.previous(it));
    let above = Vec::from_iter(above.take(LONGEST_RUN));
    let length = 1 + above.iter().position(|it| text(it) == text(&index))?;
    let run = Vec::from_iter(
        std::iter::successors(Some(index), |&it| outline.following(it)).take(length),
    );
    let is_a_copy = run
        .iter()
        .map(text)
        .eq(above[..length].iter().rev().map(text));
    let matters = run
        .iter()
        .flat_map(|&it| outline.within(it))
        .any(moves_something);
    let (line, first) = (
        outline.statements[index].line,
        outline.statements[above[length - 1]].line,
    );
    let why = format!("does again what line {first} does: this block is there twice.");
    let suspect = Suspect::new("twice", line, "Something happens twice in each frame.", why);
    (is_a_copy && matters && outline.statements[index].function.is_some())
        .then(|| (outline.inside(run[length - 1]).end - 1, suspect))
}

fn only_once(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let asks_for_a_key = |it: &Statement| {
        it.stmt.is_if_stmt() && it.reads().any(|read| outline.text(read) == "keyboard")
    };
    let is_first = outline
        .previous(index)
        .is_none_or(|it| !asks_for_a_key(&outline.statements[it]));
    let why = "asks about a key, but these lines are outside update(), so they run only once.";
    (statement.parent.is_none() && asks_for_a_key(statement) && is_first).then(|| {
        Suspect::new(
            "only-once",
            statement.line,
            "One of your keys does nothing.",
            why.into(),
        )
    })
}

/// At the end of a loop over a list, a move or a call that has nothing to do with the item.
fn in_a_loop(reading: &Reading, index: usize) -> Option<Suspect> {
    let outline = reading.outline;
    let statement = &outline.statements[index];
    let outer = &outline.statements[statement.parent?];
    let repeat = outer.stmt.as_for_stmt()?;
    let times = (reading.length_of)(&repeat.iter.as_name_expr()?.id).filter(|&it| it > 1)?;
    let hook = outline.statements[outer.parent?].definition()?;
    let is_bare_call = match statement.stmt {
        Stmt::Expr(only) => only.value.as_call_expr().is_some_and(|call| {
            call.arguments.is_empty()
                && call
                    .func
                    .as_name_expr()
                    .is_some_and(|it| is_function(outline, &it.id))
        }),
        _ => false,
    };
    let set_inside = outline
        .within(statement.parent?)
        .iter()
        .flat_map(Statement::targets);
    let set_inside = Vec::from_iter(
        set_inside
            .filter(|it| it.is_name_expr())
            .map(|it| outline.text(it)),
    );
    let is_apart = statement
        .reads()
        .all(|it| !set_inside.contains(&outline.text(it)));
    let is_at_the_end = outline.previous(index).is_some() && outline.following(index).is_none();
    let list = outline.text(&*repeat.iter);
    let why = format!(
        "is inside the loop over {list}, so this runs {times} times a frame. Look at its indent."
    );
    (hook.name.id == "update"
        && (is_bare_call || moves_something(statement))
        && is_apart
        && is_at_the_end)
        .then(|| {
            Suspect::new(
                "in-a-loop",
                statement.line,
                "Something happens far too often.",
                why,
            )
        })
}
