//! A missing `global` or `return`.

use ruff_python_ast::Stmt;

use super::inserter::{Gap, Inserter};
use crate::diagnose::repair::edit::{CodeEdit, Slip};
use crate::outline::{Statement, last_name};

impl Inserter<'_, '_> {
    pub(super) fn globals_and_returns(&mut self, function: usize) {
        let outline = self.outline;
        let body = &outline.statements[function].blocks[0];
        let declared = outline.declared(Some(function));
        let own = outline.variables(Some(function));
        for name in own
            .iter()
            .filter(|name| self.vocabulary.is_shared(name) && !declared.contains(name))
        {
            let sets_it = |statement: &&Statement| {
                !statement.stmt.is_for_stmt()
                    && statement
                        .targets()
                        .any(|target| outline.text(target) == *name)
            };
            if let Some(setting) = outline.scope(Some(function)).find(sets_it) {
                self.add(
                    Gap {
                        beside: body[0],
                        is_after: false,
                    },
                    &format!("global {name}"),
                    name,
                    Slip::MissingGlobal,
                    1.5,
                )
                .line = setting.line;
            }
        }
        let last = body[body.len() - 1];
        let is_asked = outline.statements[function]
            .definition()
            .is_some_and(|function| {
                let calls = outline
                    .statements
                    .iter()
                    .filter(|statement| !statement.stmt.is_expr_stmt())
                    .flat_map(|statement| &statement.expressions);
                calls
                    .filter_map(|expr| expr.as_call_expr())
                    .any(|call| last_name(&call.func) == Some(&function.name))
            });
        match outline.statements[last].stmt {
            Stmt::Return(_) => {}
            Stmt::Expr(only) if is_asked => {
                let text = format!("return {}", outline.text(only));
                self.edits.push(CodeEdit::replacing(
                    outline,
                    last,
                    only,
                    text,
                    Slip::MissingReturn,
                    1.5,
                ));
            }
            _ if is_asked => {
                let unread: Vec<&str> = own
                    .iter()
                    .copied()
                    .filter(|name| !self.reads(function, name))
                    .collect();
                for answer in own
                    .iter()
                    .map(|name| (*name).to_owned())
                    .chain(["True".into(), unread.join(" and ")])
                {
                    self.add(
                        Gap {
                            beside: last,
                            is_after: true,
                        },
                        &format!("return {answer}"),
                        "",
                        Slip::MissingReturn,
                        0.8,
                    );
                }
            }
            _ => {}
        }
    }
}
