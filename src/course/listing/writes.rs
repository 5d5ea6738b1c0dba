//! The names that a piece of Python might change, found without running it.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ExprContext, Stmt};

const READING_METHODS: [&str; 3] = ["copy", "count", "index"];

#[derive(Clone, Default)]
pub struct Writes<'a> {
    pub assigned: Vec<&'a str>,
    /// Lists that are changed in place.
    pub mutated: Vec<&'a str>,
    pub globals: Vec<&'a str>,
    pub called: Vec<&'a str>,
    /// Every name that is read, any of which a changed name might be another name for.
    pub read: Vec<&'a str>,
}

/// `LEVEL`, in `LEVEL[0][1]`.
fn root(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Name(name) => Some(name.id.as_str()),
        Expr::Subscript(subscript) => root(&subscript.value),
        _ => None,
    }
}

impl<'a> Visitor<'a> for Writes<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => return,
            Stmt::Global(global) => self
                .globals
                .extend(global.names.iter().map(|name| name.as_str())),
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx == ExprContext::Load => self.read.push(name.id.as_str()),
            Expr::Name(name) => self.assigned.push(name.id.as_str()),
            Expr::Subscript(subscript) if subscript.ctx != ExprContext::Load => {
                self.mutated.extend(root(expr))
            }
            Expr::Call(call) => match &*call.func {
                Expr::Attribute(method) if !READING_METHODS.contains(&method.attr.as_str()) => {
                    self.mutated.extend(root(&method.value));
                    if method.attr.as_str() == "shuffle" {
                        self.mutated
                            .extend(call.arguments.args.iter().filter_map(root));
                    }
                }
                other => self.called.extend(root(other)),
            },
            _ => {}
        }
        walk_expr(self, expr);
    }
}
