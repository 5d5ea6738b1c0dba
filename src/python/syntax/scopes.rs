//! The errors that CPython finds while it works out which scope each name belongs to.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextSize};
use rustc_hash::FxHashMap;

use super::error::{SyntaxError, line_at};
use super::patterns::captured;

pub fn check(module: &ast::ModModule, source: &str) -> Result<(), SyntaxError> {
    let mut walk = ScopeCheck::default();
    walk.scopes.push(CheckedScope::default());
    walk.visit_body(&module.body);
    match walk.first_error.take().or_else(|| walk.bad_nonlocal()) {
        Some((place, message)) => Err(SyntaxError::new(line_at(source, place.into()), message)),
        None => Ok(()),
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ScopeKind {
    #[default]
    Module,
    Function,
    Class,
    /// With what CPython calls it.
    Comprehension(&'static str),
}

/// What a scope has done with a name so far.
#[derive(Clone, Copy, Default)]
struct Uses {
    parameter: bool,
    read: bool,
    assigned: bool,
    annotated: bool,
    imported: bool,
    global: bool,
    nonlocal: bool,
}

#[derive(Default)]
struct CheckedScope<'a> {
    kind: ScopeKind,
    parent: usize,
    names: FxHashMap<&'a str, Uses>,
    declarations: Vec<(&'a str, TextSize)>,
}

#[derive(Default)]
struct ScopeCheck<'a> {
    scopes: Vec<CheckedScope<'a>>,
    current: usize,
    first_error: Option<(TextSize, String)>,
}

impl<'a> ScopeCheck<'a> {
    fn fail(&mut self, node: &impl Ranged, message: impl Into<String>) {
        self.first_error
            .get_or_insert((node.start(), message.into()));
    }

    fn kind(&self) -> ScopeKind {
        self.scopes[self.current].kind
    }

    fn uses(&mut self, name: &'a str) -> &mut Uses {
        self.scopes[self.current].names.entry(name).or_default()
    }

    fn inside(&mut self, kind: ScopeKind, walk: impl FnOnce(&mut Self)) {
        let parent = std::mem::replace(&mut self.current, self.scopes.len());
        self.scopes.push(CheckedScope {
            kind,
            parent,
            ..CheckedScope::default()
        });
        walk(self);
        self.current = parent;
    }

    fn function(&mut self, parameters: Option<&'a ast::Parameters>, body: impl FnOnce(&mut Self)) {
        if let Some(parameters) = parameters {
            self.visit_parameters(parameters);
        }
        self.inside(ScopeKind::Function, |walk| {
            for parameter in parameters.into_iter().flatten() {
                let name = parameter.name();
                if std::mem::replace(&mut walk.uses(name).parameter, true) {
                    walk.fail(
                        name,
                        format!("duplicate argument '{name}' in function definition"),
                    );
                }
            }
            body(walk);
        });
    }

    fn comprehension(
        &mut self,
        noun: &'static str,
        loops: &'a [ast::Comprehension],
        results: impl IntoIterator<Item = &'a Expr>,
    ) {
        if let Some(first) = loops.first() {
            self.visit_expr(&first.iter);
        }
        self.inside(ScopeKind::Comprehension(noun), |walk| {
            for (index, clause) in loops.iter().enumerate() {
                walk.visit_expr(&clause.target);
                let later_source = (index > 0).then_some(&clause.iter);
                for part in later_source.into_iter().chain(&clause.ifs) {
                    walk.visit_expr(part);
                }
            }
            results
                .into_iter()
                .for_each(|result| walk.visit_expr(result));
        });
    }

    fn declare(&mut self, statement: &Stmt, names: &'a [ast::Identifier], word: &str) {
        for name in names {
            let uses = self.uses(name);
            let before = *uses;
            uses.global |= word == "global";
            uses.nonlocal |= word == "nonlocal";
            self.scopes[self.current]
                .declarations
                .push((name, statement.start()));
            let message = if before.parameter {
                format!("name '{name}' is parameter and {word}")
            } else if before.read {
                format!("name '{name}' is used prior to {word} declaration")
            } else if before.annotated {
                format!("annotated name '{name}' can't be {word}")
            } else if before.assigned {
                format!("name '{name}' is assigned to before {word} declaration")
            } else {
                continue;
            };
            self.fail(statement, message);
        }
    }

    fn annotate(&mut self, statement: &Stmt, name: &'a str) {
        let uses = self.uses(name);
        uses.annotated = true;
        let word = if uses.global { "global" } else { "nonlocal" };
        if (uses.global || uses.nonlocal) && self.kind() != ScopeKind::Module {
            self.fail(
                statement,
                format!("annotated name '{name}' can't be {word}"),
            );
        }
    }

    /// `:=` binds outside every comprehension that it is in.
    fn bind_outside_comprehensions(&mut self, target: &'a ast::ExprName) {
        let name = target.id.as_str();
        let start = self.current;
        while let ScopeKind::Comprehension(_) = self.kind() {
            if self.uses(name).assigned {
                let message =
                    "assignment expression cannot rebind comprehension iteration variable";
                self.fail(target, format!("{message} '{name}'"));
            }
            self.current = self.scopes[self.current].parent;
        }
        if self.current != start && self.kind() == ScopeKind::Class {
            let message =
                "assignment expression within a comprehension cannot be used in a class body";
            self.fail(target, message);
        }
        self.uses(name).assigned = true;
        self.current = start;
    }

    fn bad_nonlocal(&self) -> Option<(TextSize, String)> {
        for scope in &self.scopes {
            for &(name, place) in &scope.declarations {
                let uses = scope.names[name];
                let message = if !uses.nonlocal {
                    continue;
                } else if uses.global {
                    format!("name '{name}' is nonlocal and global")
                } else if scope.kind == ScopeKind::Module {
                    "nonlocal declaration not allowed at module level".to_string()
                } else if !self.is_bound_from(scope.parent, name) {
                    format!("no binding for nonlocal '{name}' found")
                } else {
                    continue;
                };
                return Some((place, message));
            }
        }
        None
    }

    fn is_bound_from(&self, index: usize, name: &str) -> bool {
        let scope = &self.scopes[index];
        let uses = scope.names.get(name).copied().unwrap_or_default();
        match scope.kind {
            ScopeKind::Module => false,
            ScopeKind::Class => name == "__class__" || self.is_bound_from(scope.parent, name),
            _ if uses.global => false,
            _ if uses.parameter || uses.assigned || uses.imported => true,
            _ => self.is_bound_from(scope.parent, name),
        }
    }
}

impl<'a> Visitor<'a> for ScopeCheck<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.uses(&function.name).assigned = true;
                for decorator in &function.decorator_list {
                    self.visit_decorator(decorator);
                }
                self.function(Some(&function.parameters), |walk| {
                    walk.visit_body(&function.body)
                });
            }
            Stmt::ClassDef(class) => {
                self.uses(&class.name).assigned = true;
                for decorator in &class.decorator_list {
                    self.visit_decorator(decorator);
                }
                if let Some(bases) = &class.arguments {
                    self.visit_arguments(bases);
                }
                self.inside(ScopeKind::Class, |walk| walk.visit_body(&class.body));
            }
            Stmt::Global(global) => self.declare(statement, &global.names, "global"),
            Stmt::Nonlocal(nonlocal) => self.declare(statement, &nonlocal.names, "nonlocal"),
            Stmt::AnnAssign(assignment) => {
                if let Expr::Name(name) = &*assignment.target {
                    self.annotate(statement, &name.id);
                }
                visitor::walk_stmt(self, statement);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Load => self.uses(&name.id).read = true,
            Expr::Name(name) => self.uses(&name.id).assigned = true,
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                if let Expr::Name(target) = &*named.target {
                    self.bind_outside_comprehensions(target);
                }
            }
            Expr::Lambda(lambda) => {
                self.function(lambda.parameters.as_deref(), |walk| {
                    walk.visit_expr(&lambda.body)
                });
            }
            Expr::ListComp(list) => {
                self.comprehension("list comprehension", &list.generators, [&*list.elt]);
            }
            Expr::SetComp(set) => {
                self.comprehension("set comprehension", &set.generators, [&*set.elt]);
            }
            Expr::DictComp(dict) => {
                let results = dict.key.as_deref().into_iter().chain([&*dict.value]);
                self.comprehension("dict comprehension", &dict.generators, results);
            }
            Expr::Generator(lazy) => {
                self.comprehension("generator expression", &lazy.generators, [&*lazy.elt]);
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => match self.kind() {
                ScopeKind::Comprehension(noun) => {
                    self.fail(expression, format!("'yield' inside {noun}"));
                }
                _ => visitor::walk_expr(self, expression),
            },
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        visitor::walk_pattern(self, pattern);
        if let Some(name) = captured(pattern) {
            self.uses(name).assigned = true;
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        if alias.name.as_str() == "*" && self.kind() != ScopeKind::Module {
            self.fail(alias, "import * only allowed at module level");
        }
        let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        self.uses(name.split('.').next().unwrap_or(name)).imported = true;
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        if let Some(name) = &clause.name {
            self.uses(name).assigned = true;
        }
        visitor::walk_except_handler(self, handler);
    }
}
