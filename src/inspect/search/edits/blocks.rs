//! Edits to whole lines: their indent, their order, and whether they are there at all.

use ruff_python_ast::Stmt;

use super::Odds::{Possible, Remote, Usual};
use super::line::mirrored;
use super::{Edit, Editor, Odds, Slip};
use crate::outline::Outline;
use ruff_text_size::Ranged;

/// How many statements may move together.
const LONGEST_RUN: usize = 4;
/// How many others a statement may move past.
const FURTHEST_MOVE: usize = 3;

/// The lines from one statement to another, as if the first began with `indent`.
fn indented(outline: &Outline, [first, last]: [usize; 2], indent: &str) -> String {
    let old = outline.indent(first);
    let shifted = |line: &str| match line.strip_prefix(old) {
        Some(rest) => format!("{indent}{rest}\n"),
        None => format!("{line}\n"),
    };
    outline.source[span(outline, [first, last])]
        .lines()
        .map(shifted)
        .collect()
}

fn span(outline: &Outline, [first, last]: [usize; 2]) -> std::ops::Range<usize> {
    outline.lines(
        outline.statements[first].line,
        outline.statements[last].last_line,
    )
}

fn last_inside(outline: &Outline, index: usize) -> Option<usize> {
    outline.statements[index].blocks.last()?.last().copied()
}

fn is_movable(stmt: &Stmt) -> bool {
    !matches!(
        stmt,
        Stmt::FunctionDef(_)
            | Stmt::ClassDef(_)
            | Stmt::Global(_)
            | Stmt::Import(_)
            | Stmt::ImportFrom(_)
    )
}

impl Editor<'_, '_> {
    pub(super) fn move_the_block(&mut self, has_run: bool) {
        let (outline, index, statement) = (self.outline, self.unit.statement, self.statement());
        if !is_movable(statement.stmt) || statement.line != self.spot.line {
            return;
        }
        let run = std::iter::successors(Some(index), |&it| outline.following(it));
        let run = run.take_while(|&it| is_movable(outline.statements[it].stmt));
        let run = Vec::from_iter(run.take(LONGEST_RUN));
        for &last in &run {
            self.change_the_indent([index, last], if last == index { Usual } else { Possible });
        }
        if !has_run {
            return;
        }
        self.drop_a_copy(&run);
        match statement.parent {
            None => self.move_into_update(&run),
            Some(_) => {
                self.reorder();
                self.split_the_block();
            }
        }
        if statement.function.is_some() {
            self.move_out_of_update();
            self.declare_a_global();
        }
        if statement.parent.is_some() {
            let is_way_out = matches!(
                statement.stmt,
                Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_)
            );
            let odds = if is_way_out { Possible } else { Remote };
            self.replace(statement.stmt, "pass", Slip::Extra, odds);
            let head = outline.text(self.unit.range);
            self.edits
                .last_mut()
                .into_iter()
                .for_each(|it| it.subject = head.into());
        }
    }

    fn rewrite(&mut self, run: [usize; 2], text: String, slip: Slip, odds: Odds) -> &mut Edit {
        self.add(span(self.outline, run), text, slip, odds)
    }

    /// Out of the blocks that the run ends, or into those that end just above it.
    fn change_the_indent(&mut self, run @ [first, last]: [usize; 2], odds: Odds) {
        let outline = self.outline;
        let (mut inner, mut slip) = (last, Slip::Indent);
        for outer in outline.ancestors(last).take(2) {
            let stmt = outline.statements[outer].stmt;
            if last_inside(outline, outer) != Some(inner)
                || outline.previous(first).is_none()
                || !is_movable(stmt)
            {
                break;
            }
            if stmt.is_for_stmt() && self.runs_in_a_frame > 1 {
                slip = Slip::InALoop(self.runs_in_a_frame);
            }
            self.rewrite(
                run,
                indented(outline, run, outline.indent(outer)),
                slip,
                odds,
            );
            inner = outer;
        }
        let above = outline.previous(first);
        let function = above.and_then(|it| outline.statements[it].definition());
        let slip = function.map_or(Slip::Indent, |_| Slip::OnlyOnce);
        let odds = if function.is_some_and(|it| it.name.id != "update") {
            Possible
        } else {
            odds
        };
        let inward = std::iter::successors(above, |&outer| last_inside(outline, outer));
        for (neighbour, odds) in inward.skip(1).zip([odds, Possible, Remote]) {
            let edit = self.rewrite(
                run,
                indented(outline, run, outline.indent(neighbour)),
                slip,
                odds,
            );
            edit.subject = function.map_or("", |it| &it.name).into();
        }
    }

    fn reorder(&mut self) {
        let (outline, index) = (self.outline, self.unit.statement);
        let as_it_is = |run: [usize; 2]| indented(outline, run, outline.indent(run[0]));
        let own = as_it_is([index, index]);
        let odds = [Possible].into_iter().chain([Remote; FURTHEST_MOVE - 1]);
        if let Some(above) = outline.previous(index) {
            let earlier = std::iter::successors(Some(above), |&it| outline.previous(it));
            for (over, odds) in earlier.zip(odds.clone()) {
                self.rewrite(
                    [over, index],
                    own.clone() + &as_it_is([over, above]),
                    Slip::Order,
                    odds,
                );
            }
        }
        if let Some(below) = outline.following(index) {
            let later = std::iter::successors(Some(below), |&it| outline.following(it));
            for (over, odds) in later.zip(odds) {
                self.rewrite(
                    [index, over],
                    as_it_is([below, over]) + &own,
                    Slip::Order,
                    odds,
                );
            }
        }
    }

    /// A run of statements that starts as an earlier one of its block does was probably pasted again.
    fn drop_a_copy(&mut self, run: &[usize]) {
        let (outline, index) = (self.outline, self.unit.statement);
        let text = |it: usize| outline.text(outline.statements[it].stmt);
        let mut earlier =
            std::iter::successors(outline.previous(index), |&it| outline.previous(it));
        let Some(first) = earlier.find(|&it| text(it) == text(index)) else {
            return;
        };
        for &last in run {
            let slip = Slip::Twice(outline.statements[first].line);
            self.rewrite([index, last], String::new(), slip, Usual);
        }
    }

    fn hook(&self, name: &str) -> Option<usize> {
        let mut statements = self.outline.statements.iter();
        statements.rposition(|it| {
            it.parent.is_none() && it.definition().is_some_and(|it| it.name.id == name)
        })
    }

    /// Lines that were added at the end of the file, or above `update()`.
    fn move_into_update(&mut self, run: &[usize]) {
        let (outline, index) = (self.outline, self.unit.statement);
        let is_a_function =
            |it: usize| [self.hook("update"), self.hook("draw")].contains(&Some(it));
        let is_stray = std::iter::successors(outline.previous(index), |&it| outline.previous(it))
            .take(LONGEST_RUN)
            .any(is_a_function);
        let acts = self.statement().stmt.is_if_stmt() || self.statement().stmt.is_aug_assign_stmt();
        if !is_stray && !acts {
            return;
        }
        for (name, odds) in [("update", Usual), ("draw", Possible)] {
            let Some((hook, inner)) = self
                .hook(name)
                .and_then(|it| Some((it, last_inside(outline, it)?)))
            else {
                continue;
            };
            let end = span(outline, [hook, hook]).end;
            for &last in run.iter().rev() {
                let (own, moved) = (
                    span(outline, [index, last]),
                    indented(outline, [index, last], outline.indent(inner)),
                );
                let (bytes, text) = match own.start < end {
                    true => (
                        own.start..end,
                        outline.source[own.end..end].to_owned() + &moved,
                    ),
                    false => (end..own.end, moved + &outline.source[end..own.start]),
                };
                self.add(bytes, text, Slip::OnlyOnce, odds).subject = name.into();
            }
        }
    }

    /// Lines that make things, and were pasted into `update()`.
    fn move_out_of_update(&mut self) {
        let (outline, index) = (self.outline, self.unit.statement);
        let Some(hook) = self
            .hook("update")
            .filter(|&it| self.statement().parent == Some(it))
        else {
            return;
        };
        let (own, start) = (
            span(outline, [index, index]),
            outline.statements[hook].stmt.start().to_usize(),
        );
        let text = indented(outline, [index, index], "") + &outline.source[start..own.start];
        self.add(start..own.end, text, Slip::EveryFrame, Remote)
            .subject = "update".into();
    }

    /// An `else` or an `elif` above a statement that shares an `if`'s block with another.
    fn split_the_block(&mut self) {
        let (outline, index) = (self.outline, self.unit.statement);
        let Some(choice) = self
            .statement()
            .parent
            .filter(|_| outline.previous(index).is_some())
        else {
            return;
        };
        let mut tests = outline.statements[choice].tests().into_iter();
        let Some(test) = tests.rfind(|it| outline.line_of(*it) < self.spot.line) else {
            return;
        };
        let at = span(outline, [index, index]).start;
        for header in [
            "else:".into(),
            format!("elif {}:", mirrored(outline.text(test))),
        ] {
            let text = format!("{}{header}\n", outline.indent(choice));
            self.add(at..at, text, Slip::MissingBranch, Possible);
        }
    }

    fn declare_a_global(&mut self) {
        let (outline, statement) = (self.outline, self.statement());
        let Some(function) = statement.function.filter(|_| !statement.stmt.is_for_stmt()) else {
            return;
        };
        let first = outline.statements[function].blocks[0][0];
        for name in statement.targets().filter_map(|it| it.as_name_expr()) {
            let writers = self.code.writers(&name.id).iter();
            let is_shared = writers
                .clone()
                .any(|&it| self.code.function(it).is_none() && !self.code.is_a_loop(it));
            if is_shared && !outline.declared(Some(function)).contains(&name.id.as_str()) {
                let head =
                    span(outline, [first, first]).start..span(outline, [first, first]).start + 1;
                let text = format!(
                    "{}global {}\n{}",
                    outline.indent(first),
                    name.id,
                    &outline.source[head.clone()]
                );
                self.add(head, text, Slip::MissingGlobal, Usual).subject = name.id.to_string();
            }
        }
    }
}
