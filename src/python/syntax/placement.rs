//! The errors that CPython finds while it compiles: things that are well formed, but out of place.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextSize};
use rustc_hash::FxHashSet;

use super::error::{SyntaxError, line_at};
use super::patterns;

const MOST_NESTED_BLOCKS: usize = 20;

pub fn check(module: &ast::ModModule, source: &str) -> Result<(), SyntaxError> {
    let mut walk = PlacementWalk::default();
    let is_preamble = |(index, statement): &(usize, &Stmt)| match statement {
        Stmt::Expr(docstring) => *index == 0 && docstring.value.is_string_literal_expr(),
        _ => is_future_import(statement),
    };
    for (_, statement) in module.body.iter().enumerate().skip_while(is_preamble) {
        walk.visit_stmt(statement);
    }
    match walk.first_error {
        Some((place, message)) => Err(SyntaxError::new(line_at(source, place.into()), message)),
        None => Ok(()),
    }
}

fn is_future_import(statement: &Stmt) -> bool {
    let module = statement
        .as_import_from_stmt()
        .and_then(|import| import.module.as_ref());
    module.is_some_and(|name| name.as_str() == "__future__")
}

#[derive(Clone, Copy, Default)]
struct Surroundings {
    in_function: bool,
    in_async_function: bool,
    in_loop: bool,
    /// Loops, `try` and `with` that are open in this function.
    blocks: usize,
}

#[derive(Default)]
struct PlacementWalk {
    place: Surroundings,
    first_error: Option<(TextSize, String)>,
}

impl PlacementWalk {
    fn fail(&mut self, node: &impl Ranged, message: impl Into<String>) {
        self.first_error
            .get_or_insert((node.start(), message.into()));
    }

    fn within(&mut self, place: Surroundings, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        walk(self);
        self.place = outer;
    }

    fn block(&mut self, statement: &Stmt, is_loop: bool, walk: impl FnOnce(&mut Self)) {
        let mut place = self.place;
        place.in_loop |= is_loop;
        place.blocks += 1;
        if place.blocks > MOST_NESTED_BLOCKS {
            self.fail(statement, "too many statically nested blocks");
        }
        self.within(place, walk);
    }

    fn function(&mut self, is_async: bool, walk: impl FnOnce(&mut Self)) {
        let place = Surroundings {
            in_function: true,
            in_async_function: is_async,
            ..Surroundings::default()
        };
        self.within(place, walk);
    }

    /// The items of a display or a call, where a star may stand.
    fn items(&mut self, items: &[Expr]) {
        for item in items {
            self.visit_expr(
                item.as_starred_expr()
                    .map_or(item, |starred| &starred.value),
            );
        }
    }

    fn sequence(&mut self, whole: &Expr, items: &[Expr], context: ExprContext) {
        let stars = items.iter().filter(|item| item.is_starred_expr()).count();
        if context == ExprContext::Store && stars > 1 {
            self.fail(whole, "multiple starred expressions in assignment");
        }
        self.items(items);
    }
}

impl Visitor<'_> for PlacementWalk {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let place = self.place;
        let walk_inside = |walk: &mut Self| visitor::walk_stmt(walk, statement);
        match statement {
            Stmt::FunctionDef(function) => {
                for decorator in &function.decorator_list {
                    self.visit_decorator(decorator);
                }
                self.visit_parameters(&function.parameters);
                self.function(function.is_async, |walk| walk.visit_body(&function.body));
            }
            Stmt::ClassDef(_) => self.within(Surroundings::default(), walk_inside),
            Stmt::For(ast::StmtFor { is_async: true, .. }) if !place.in_async_function => {
                self.fail(statement, "'async for' outside async function");
            }
            Stmt::With(ast::StmtWith { is_async: true, .. }) if !place.in_async_function => {
                self.fail(statement, "'async with' outside async function");
            }
            Stmt::For(each) => {
                self.visit_expr(&each.iter);
                self.visit_expr(&each.target);
                self.block(statement, true, |walk| walk.visit_body(&each.body));
                self.visit_body(&each.orelse);
            }
            Stmt::While(repeat) => {
                self.visit_expr(&repeat.test);
                self.block(statement, true, |walk| walk.visit_body(&repeat.body));
                self.visit_body(&repeat.orelse);
            }
            Stmt::With(with) => {
                // Each item is a block of its own.
                self.place.blocks += with.items.len().saturating_sub(1);
                self.block(statement, false, walk_inside);
                self.place = place;
            }
            Stmt::Try(attempt) => {
                self.block(statement, false, walk_inside);
                for ast::ExceptHandler::ExceptHandler(early) in
                    attempt.handlers.iter().rev().skip(1)
                {
                    if early.type_.is_none() {
                        self.fail(early, "default 'except:' must be last");
                    }
                }
            }
            Stmt::Match(choice) => {
                self.first_error = self.first_error.take().or(patterns::check(choice).err());
                walk_inside(self);
            }
            Stmt::Return(_) if !place.in_function => {
                self.fail(statement, "'return' outside function");
            }
            Stmt::Break(_) if !place.in_loop => self.fail(statement, "'break' outside loop"),
            Stmt::Continue(_) if !place.in_loop => {
                self.fail(statement, "'continue' not properly in loop");
            }
            _ if is_future_import(statement) => {
                let message = "from __future__ imports must occur at the beginning of the file";
                self.fail(statement, message);
            }
            _ => walk_inside(self),
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let place = self.place;
        let walk_inside = |walk: &mut Self| visitor::walk_expr(walk, expression);
        match expression {
            Expr::Lambda(lambda) => {
                if let Some(parameters) = &lambda.parameters {
                    self.visit_parameters(parameters);
                }
                self.function(false, |walk| walk.visit_expr(&lambda.body));
            }
            Expr::Yield(_) | Expr::YieldFrom(_) if !place.in_function => {
                self.fail(expression, "'yield' outside function");
            }
            Expr::Await(_) if !place.in_function => {
                self.fail(expression, "'await' outside function");
            }
            Expr::Await(_) if !place.in_async_function => {
                self.fail(expression, "'await' outside async function");
            }
            Expr::Name(name) if name.id == "__debug__" && name.ctx == ExprContext::Store => {
                self.fail(expression, "cannot assign to __debug__");
            }
            Expr::Starred(starred) if starred.ctx == ExprContext::Store => {
                self.fail(
                    expression,
                    "starred assignment target must be in a list or tuple",
                );
            }
            Expr::Starred(_) => self.fail(expression, "can't use starred expression here"),
            Expr::List(list) => self.sequence(expression, &list.elts, list.ctx),
            Expr::Tuple(tuple) => self.sequence(expression, &tuple.elts, tuple.ctx),
            Expr::Set(set) => self.items(&set.elts),
            _ => walk_inside(self),
        }
    }

    fn visit_arguments(&mut self, arguments: &ast::Arguments) {
        self.items(&arguments.args);
        let mut seen = FxHashSet::default();
        for keyword in &arguments.keywords {
            if let Some(name) = keyword
                .arg
                .as_ref()
                .filter(|name| !seen.insert(name.as_str()))
            {
                self.fail(keyword, format!("keyword argument repeated: {name}"));
            }
            self.visit_expr(&keyword.value);
        }
    }
}
