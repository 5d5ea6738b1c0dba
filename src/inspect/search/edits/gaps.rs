//! Putting a function's new lines in the gaps beside one of its statements.

use ruff_python_ast::Stmt;

use super::line::{mirrored, turned};
use super::new_lines::NewLine;
use super::{Editor, Odds, Slip};
use crate::outline::Statement;

impl Editor<'_, '_> {
    pub(super) fn fill_the_gaps(&mut self, new_lines: &[NewLine]) {
        let (outline, statement) = (self.outline, self.statement());
        let is_in_a_class = statement.function.is_none()
            && statement
                .parent
                .is_some_and(|it| outline.statements[it].stmt.is_class_def_stmt());
        if statement.line != self.spot.line || statement.definition().is_some() || is_in_a_class {
            return;
        }
        let target = statement
            .targets()
            .next()
            .filter(|_| statement.blocks.is_empty());
        let twins = target.into_iter().flat_map(|target| {
            [mirrored, turned].map(|twin_of| NewLine {
                code: twin_of(outline.text(statement.stmt)),
                subject: twin_of(outline.text(target)),
                global: None,
                slip: Slip::MissingFeature,
                odds: Odds::Usual,
                distance: usize::MAX,
            })
        });
        let twins = Vec::from_iter(twins.filter(|it| {
            !outline.source.contains(&it.code)
                && !outline.text(statement.stmt).starts_with(&it.subject)
        }));
        twins.iter().for_each(|twin| self.insert(twin, true, true));
        let index = self.unit.statement;
        let above = outline
            .previous(index)
            .filter(|&it| !outline.statements[it].stmt.is_global_stmt());
        let leaves = matches!(
            statement.stmt,
            Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_)
        );
        let is_in_an_if = statement
            .parent
            .is_some_and(|it| outline.statements[it].stmt.is_if_stmt());
        for line in new_lines {
            let mentions = |it: usize| {
                outline
                    .text(outline.statements[it].stmt)
                    .contains(&line.subject)
            };
            let sets = |it: usize| {
                let mut targets = outline.within(it).iter().flat_map(Statement::targets);
                targets.any(|it| outline.text(it) == line.subject)
            };
            let is_a_call = matches!(line.slip, Slip::MissingCall | Slip::NeverCalled(_));
            let mut earlier = std::iter::successors(above, |&it| outline.previous(it));
            // A reset opens the lines that work a value out, or else belongs to some event.
            let is_usual = match line.slip {
                Slip::MissingReset => {
                    sets(index) && !earlier.any(sets) && !statement.blocks.is_empty()
                        || is_in_an_if && leaves
                }
                Slip::MissingFeature => is_in_an_if,
                _ => true,
            };
            // In any other gap it would do just what it does in one of these.
            let is_beside_it = mentions(index) || above.is_some_and(mentions);
            if is_a_call
                || is_beside_it
                || statement.parent.is_some() && (above.is_none() || leaves)
            {
                self.insert(line, false, is_usual);
            }
            if outline.following(index).is_none() && !leaves {
                self.insert(
                    line,
                    true,
                    is_in_an_if || is_usual && line.slip != Slip::MissingReset,
                );
            }
        }
    }

    fn insert(&mut self, line: &NewLine, is_after: bool, is_usual: bool) {
        let (outline, statement) = (self.outline, self.statement());
        let own = outline.lines(statement.line, statement.last_line);
        let indent = outline.indent(self.unit.statement);
        let mut text: String = line
            .code
            .lines()
            .map(|it| format!("{indent}{it}\n"))
            .collect();
        let at = if is_after { own.end } else { own.start };
        let mut start = at;
        if let Some((name, function)) = line.global.as_ref().zip(statement.function) {
            let first = outline.statements[function].blocks[0][0];
            start = outline
                .lines(
                    outline.statements[first].line,
                    outline.statements[first].line,
                )
                .start;
            text = format!(
                "{}global {name}\n{}{text}",
                outline.indent(first),
                &outline.source[start..at]
            );
        }
        let odds = if is_usual {
            line.odds
        } else {
            line.odds.longer()
        };
        let edit = self.add(start..at, text, line.slip, odds);
        (edit.new_line, edit.distance) = (Some(line.code.as_str().into()), line.distance);
        edit.subject = line.subject.clone();
        if is_after {
            edit.spot.line = statement.last_line;
        }
    }
}
