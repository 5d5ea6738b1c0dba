//! A value that is put back too soon, or never.

use ruff_python_ast::Expr;

use super::suspect::{Reading, Suspect, callee};
use crate::outline::{Outline, Statement, last_name};

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    for index in 0..outline.statements.len() {
        let found = [put_back(outline, index), left_out(outline, index)];
        found
            .into_iter()
            .flatten()
            .for_each(|it| reading.report(it));
    }
}

/// Set, and set again after a sleep. Nothing is drawn in between.
fn put_back(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let (target, value) = statement
        .assignment()
        .filter(|_| statement.function.is_some())?;
    let name = outline.text(target);
    let sets_it = |it: &Statement| {
        it.assignment()
            .filter(|it| outline.text(it.0) == name)
            .map(|it| outline.text(it.1))
    };
    let is_idle = |it: &&Statement| {
        let called = callee(it.stmt).and_then(last_name);
        matches!(called, Some("sleep" | "play" | "print"))
            || it.stmt.is_assign_stmt() && it.reads().all(|it| outline.text(it) != name)
    };
    let later = std::iter::successors(outline.following(index), |&it| outline.following(it));
    let later = Vec::from_iter(later.map(|it| &outline.statements[it]).take_while(is_idle));
    let again = later
        .iter()
        .position(|it| sets_it(it).is_some_and(|it| it != outline.text(value)))?;
    let sleeps = later[..again]
        .iter()
        .any(|it| callee(it.stmt).and_then(last_name) == Some("sleep"));
    let why = format!(
        "sets {name}, but line {} sets it again before anything is drawn. Sleeping stops the drawing too.",
        later[again].line
    );
    sleeps.then(|| {
        Suspect::new(
            "put-back",
            statement.line,
            "A change is never seen, and the game freezes instead.",
            why,
        )
    })
}

/// A function puts some counts back to their start, and not one that goes up together with them.
fn left_out(outline: &Outline, index: usize) -> Option<Suspect> {
    let restart = &outline.statements[index];
    let name = &restart.definition()?.name;
    let sets = |it: &Statement, name: &str| it.targets().any(|it| outline.text(it) == name);
    let start_of = |name: &str| {
        let mut top = outline
            .statements
            .iter()
            .filter(|it| it.parent.is_none() && sets(it, name));
        top.next()?
            .assignment()
            .map(|it| it.1)
            .filter(|it| it.is_number_literal_expr())
    };
    let own = restart.blocks[0]
        .iter()
        .filter_map(|&it| outline.statements[it].assignment());
    let is_a_reset = |(target, value): &(&Expr, &Expr)| {
        start_of(outline.text(*target)).is_some_and(|it| outline.text(it) == outline.text(*value))
    };
    let reset = Vec::from_iter(own.filter(is_a_reset).map(|it| outline.text(it.0)));
    let counted = |it: &Statement| {
        it.stmt
            .as_aug_assign_stmt()
            .map(|it| outline.text(&*it.target))
    };
    let is_forgotten = |count: &Statement, name: &str| {
        let beside = count
            .siblings
            .iter()
            .filter_map(|&it| counted(&outline.statements[it]));
        let mut in_functions = outline.statements.iter().filter(|it| it.function.is_some());
        // A total that is only shown may be meant to last.
        let drives = |it: &Statement| {
            counted(it).is_some_and(|it| it != name)
                && it.reads().any(|it| outline.text(it) == name)
        };
        start_of(name).is_some()
            && beside.into_iter().any(|it| reset.contains(&it))
            && in_functions
                .clone()
                .all(|it| !sets(it, name) || counted(it).is_some())
            && in_functions.any(drives)
    };
    let mut counts = outline.statements.iter().filter(|_| reset.len() > 1);
    let (count, lost) =
        counts.find_map(|it| Some((it, counted(it).filter(|name| is_forgotten(it, name))?)))?;
    let why = format!(
        "starts {name}(), which puts {} back, but not {lost}. Line {} changes it in play.",
        reset.join(" and "),
        count.line
    );
    Some(
        Suspect::new(
            "left-out",
            restart.line,
            "A new game does not start as the first one did.",
            why,
        )
        .often_harmless(),
    )
}
