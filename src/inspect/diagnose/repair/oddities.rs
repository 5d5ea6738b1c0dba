//! The traces that a lost or changed line leaves. Working programs have some too, so they are only
//! reasons to look there first.

use python::tokens;
use ruff_python_ast::{Expr, Stmt};

use super::edit::CodeEdit;
use super::sense::Sense;
use super::vocabulary::{Vocabulary, is_constant_name};
use crate::outline::{Outline, Statement};

pub fn is_odd(outline: &Outline, index: usize) -> bool {
    let statement = &outline.statements[index];
    has_slid_out(outline, index)
        || is_too_deep(outline, index)
        || unread_local(outline, index).is_some()
        || ignores_its_loop(outline, index)
        || gives_the_only_answer(outline, index)
        || is_senseless(outline, statement)
        || stray_item(outline, index).is_some()
}

/// A header that has slid out of the statement above it leaves its block too deep.
pub fn has_slid_out(outline: &Outline, index: usize) -> bool {
    let statement = &outline.statements[index];
    let has_blocks = |above: usize| !outline.statements[above].blocks.is_empty();
    statement.definition().is_none()
        && outline.previous(index).is_some_and(has_blocks)
        && (statement.blocks.first()).is_some_and(|block| is_too_deep(outline, block[0]))
}

/// The variables that nothing reads, each with its function. A lost line may have.
pub struct Orphans<'a>(Vec<(Option<usize>, &'a str)>);

impl<'a> Orphans<'a> {
    pub fn of(outline: &Outline<'a>, vocabulary: &Vocabulary<'a>) -> Self {
        let all = outline.statements.iter().enumerate();
        let locals =
            all.filter_map(|(index, it)| Some((it.function, unread_local(outline, index)?)));
        let globals = vocabulary.globals.iter().copied();
        let globals = globals.filter(|it| vocabulary.is_unread(it) && is_constant_name(it));
        Self(locals.chain(globals.map(|name| (None, name))).collect())
    }

    /// Whether the edit adds a line that reads one.
    pub fn are_adopted_by(&self, outline: &Outline, edit: &CodeEdit) -> bool {
        let function = outline.statements[edit.statement].function;
        edit.bytes.is_empty()
            && tokens::words(&edit.text)
                .skip(1)
                .any(|word| self.0.contains(&(function, word)) || self.0.contains(&(None, word)))
    }
}

/// How much deeper a block's first statement is than its header.
fn step_into(outline: &Outline, index: usize) -> Option<usize> {
    let parent = outline.statements[index].parent?;
    let is_first = outline.previous(index).is_none();
    let deeper = outline
        .indent(index)
        .len()
        .checked_sub(outline.indent(parent).len());
    deeper.filter(|&deeper| is_first && deeper > 0)
}

/// It starts its block two steps in, as if a header above it had gone.
pub fn is_too_deep(outline: &Outline, index: usize) -> bool {
    step_into(outline, index).is_some_and(|own| {
        let steps = (0..outline.statements.len()).filter_map(|it| step_into(outline, it));
        let votes = steps.map(|step| if 2 * step == own { 1 } else { -1 });
        votes.sum::<i32>() > 0
    })
}

/// The variable that this is the last to set, in a function that never reads it.
pub fn unread_local<'a>(outline: &Outline<'a>, index: usize) -> Option<&'a str> {
    let statement = &outline.statements[index];
    let function = statement.function?;
    let target = statement.targets().find(|it| it.is_name_expr())?;
    let name = outline.text(target);
    let is_it = |expr: &Expr| outline.text(expr) == name;
    let mut all = outline.within(function).iter();
    let is_used = all.any(|other| {
        let sets_it = other.targets().any(is_it);
        if sets_it {
            other.line > statement.line
        } else {
            other.reads().any(is_it)
        }
    });
    let is_plain = statement.stmt.is_assign_stmt() && statement.assignment()?.0.is_name_expr()
        || statement.stmt.is_aug_assign_stmt();
    (is_plain && !is_used && !outline.declared(Some(function)).contains(&name)).then_some(name)
}

/// It starts a loop over a list, in which nothing uses the item.
fn ignores_its_loop(outline: &Outline, index: usize) -> bool {
    let Some(parent) = outline.statements[index].parent else {
        return false;
    };
    let Stmt::For(repeat) = outline.statements[parent].stmt else {
        return false;
    };
    let mut reads = outline.within(parent).iter().flat_map(Statement::reads);
    outline.previous(index).is_none()
        && repeat.target.is_name_expr()
        && !repeat.iter.is_call_expr()
        && !reads.any(|read| outline.text(read) == outline.text(&*repeat.target))
}

/// It returns True, or False, and so does every other `return` of its function.
fn gives_the_only_answer(outline: &Outline, index: usize) -> bool {
    let answer = |statement: &Statement| {
        let value = statement.stmt.as_return_stmt()?.value.as_ref()?;
        Some(value.as_boolean_literal_expr().map(|truth| truth.value))
    };
    let statement = &outline.statements[index];
    answer(statement).is_some_and(|own| {
        let answers: Vec<_> = outline
            .scope(statement.function)
            .filter_map(answer)
            .collect();
        own.is_some() && answers.len() > 1 && answers.iter().all(|other| *other == own)
    })
}

/// Its first line breaks a habit, by itself or with the line under it.
fn is_senseless(outline: &Outline, statement: &Statement) -> bool {
    let broken = |first, last| Sense::of(&outline.source[outline.lines(first, last)]).broken;
    let tests = statement.tests().into_iter();
    let mut lines = tests.map(|test| outline.line_of(test));
    statement.blocks.is_empty() && broken(statement.line, statement.last_line) > 0
        || lines.any(|line| broken(line, line + 1) > broken(line + 1, line + 1))
}

/// In a function, the variable of a loop that is not around it, with that loop's list.
pub fn stray_item<'a>(outline: &Outline<'a>, index: usize) -> Option<(&'a str, &'a str)> {
    let statement = &outline.statements[index];
    let function = statement.function?;
    let loops = |index: usize| {
        let repeat = outline.statements[index].stmt.as_for_stmt()?;
        Some((outline.text(&*repeat.target), outline.text(&*repeat.iter)))
    };
    let is_set = |name: &str| {
        let is_it = |it: &Expr| outline.text(it) == name;
        let sets = |it: &Statement| it.targets().any(is_it);
        let parameters = outline.statements[function].definition();
        outline
            .scope(Some(function))
            .any(|it| !it.stmt.is_for_stmt() && sets(it))
            || parameters.is_some_and(|it| it.parameters.includes(name))
            || outline
                .ancestors(index)
                .any(|it| sets(&outline.statements[it]))
    };
    let is_read = |name: &str| statement.reads().any(|read| outline.text(read) == name);
    let all = (0..outline.statements.len()).rev();
    all.filter_map(loops)
        .find(|(item, _)| is_read(item) && !is_set(item))
}
