//! Edits to whole lines: their depth, their order, and whether they are there at all.

use ruff_python_ast::Stmt;

use super::edit::{CodeEdit, Slip};
use super::oddities::{has_slid_out, is_too_deep};
use crate::outline::Outline;

/// How many statements may move together.
const LONGEST_RUN: usize = 3;

/// The lines from one statement to another, as if the first began with `indent`.
fn at_depth(outline: &Outline, first: usize, last: usize, indent: &str) -> String {
    let old = outline.indent(first);
    let lines = outline.source[outline.lines(
        outline.statements[first].line,
        outline.statements[last].last_line,
    )]
    .lines();
    lines
        .map(|line| {
            line.strip_prefix(old)
                .map_or_else(|| format!("{line}\n"), |rest| format!("{indent}{rest}\n"))
        })
        .collect()
}

fn edit(
    outline: &Outline,
    blamed: usize,
    span: (usize, usize),
    text: String,
    slip: Slip,
    weight: f64,
) -> CodeEdit {
    let statement = &outline.statements[blamed];
    let bytes = outline.lines(
        outline.statements[span.0].line,
        outline.statements[span.1].last_line,
    );
    CodeEdit {
        bytes,
        line: statement.line,
        ..CodeEdit::replacing(outline, blamed, statement.stmt, text, slip, weight)
    }
}

/// The last statement of a statement's last block.
fn last_inside(outline: &Outline, index: usize) -> Option<usize> {
    outline.statements[index].blocks.last()?.last().copied()
}

pub fn gather(outline: &Outline, index: usize, edits: &mut Vec<CodeEdit>) {
    let statement = &outline.statements[index];
    if matches!(
        statement.stmt,
        Stmt::FunctionDef(_)
            | Stmt::ClassDef(_)
            | Stmt::Global(_)
            | Stmt::Import(_)
            | Stmt::ImportFrom(_)
    ) {
        return;
    }
    slid_clauses(outline, index, edits);
    let later: Vec<usize> = statement
        .siblings
        .iter()
        .copied()
        .filter(|&sibling| sibling >= index)
        .collect();
    let earlier: Vec<usize> = statement
        .siblings
        .iter()
        .copied()
        .filter(|&sibling| sibling < index)
        .rev()
        .collect();
    for (length, &last) in (1..).zip(&later).take(LONGEST_RUN + 2) {
        change_depth(
            outline,
            (index, last),
            edits,
            if length == 1 {
                1.0
            } else {
                0.9 / f64::from(length)
            },
        );
    }
    if statement.function.is_none() {
        return;
    }
    let as_it_is = |first, last| at_depth(outline, first, last, outline.indent(first));
    for (length, &last) in later.iter().enumerate().take(LONGEST_RUN) {
        let weight = |distance: usize| 0.45 / (1.0 + 0.4 * (length + distance) as f64);
        for (distance, &over) in earlier.iter().enumerate().take(4) {
            let text = as_it_is(index, last) + &as_it_is(over, earlier[0]);
            edits.push(edit(
                outline,
                index,
                (over, last),
                text,
                Slip::Order,
                weight(distance),
            ));
        }
        for (distance, &over) in later.iter().skip(length + 1).enumerate().take(4) {
            let text = as_it_is(later[length + 1], over) + &as_it_is(index, last);
            edits.push(edit(
                outline,
                index,
                (index, over),
                text,
                Slip::Order,
                0.9 * weight(distance),
            ));
        }
    }
    if statement.blocks.is_empty() {
        let is_way_out = matches!(
            statement.stmt,
            Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_)
        );
        edits.push(CodeEdit::replacing(
            outline,
            index,
            statement.stmt,
            "pass",
            Slip::Extra,
            if is_way_out { 0.5 } else { 0.15 },
        ));
    }
}

/// An `else` or an `elif` that has slid out to the statement around its own leaves its block too deep.
fn slid_clauses(outline: &Outline, index: usize, edits: &mut Vec<CodeEdit>) {
    for block in outline.statements[index].blocks.iter().skip(1) {
        let first = &outline.statements[block[0]];
        let bytes = outline.lines(first.line - 1, first.line - 1);
        let header = outline.source[bytes.clone()].trim_start();
        if is_too_deep(outline, block[0]) && header.starts_with("el") {
            let (outer, own) = (outline.indent(index), outline.indent(block[0]));
            let text = format!("{}{header}", &own[..(outer.len() + own.len()) / 2]);
            edits.push(CodeEdit {
                bytes,
                line: first.line - 1,
                ..CodeEdit::replacing(outline, block[0], first.stmt, text, Slip::Indent, 2.5)
            });
        }
    }
}

/// Outside this class or function, a statement could only crash.
fn is_needed_inside(outline: &Outline, outer: usize, index: usize) -> bool {
    let stmt = outline.statements[outer].stmt;
    let uses_a_local = || {
        let locals = outline.variables(Some(outer));
        let mut reads = outline.statements[index].reads();
        reads.any(|read| locals.contains(&outline.text(read)))
    };
    stmt.is_class_def_stmt() || stmt.is_function_def_stmt() && uses_a_local()
}

/// Out of the blocks that the run ends, or into those that end just above it.
fn change_depth(
    outline: &Outline,
    (first, last): (usize, usize),
    edits: &mut Vec<CodeEdit>,
    weight: f64,
) {
    let mut add = |indent: &str, weight| {
        edits.push(edit(
            outline,
            first,
            (first, last),
            at_depth(outline, first, last, indent),
            Slip::Indent,
            weight,
        ));
    };
    let mut inner = last;
    for (levels, outer) in (1..).zip(outline.ancestors(last)) {
        if last_inside(outline, outer) != Some(inner)
            || outline.previous(first).is_none()
            || is_needed_inside(outline, outer, first)
        {
            break;
        }
        let leaves_its_function = outline.statements[outer].definition().is_some();
        let rarity = if leaves_its_function { 0.3 } else { 1.0 };
        add(outline.indent(outer), rarity * weight / f64::from(levels));
        inner = outer;
    }
    let above = std::iter::successors(outline.previous(first), |&outer| {
        last_inside(outline, outer)
    });
    let weight = if first == last && has_slid_out(outline, first) {
        4.0
    } else {
        weight
    };
    for (levels, neighbour) in (1..).zip(above.skip(1)) {
        add(outline.indent(neighbour), 0.95 * weight / f64::from(levels));
    }
}
