//! Which function each variable belongs to.

use indexmap::IndexSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Alias, Comprehension, ExceptHandler, Expr, Parameters, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::data::code::CodeKind;
use crate::syntax::captured;

/// The cell through which `super()` finds its class.
pub const CLASS_CELL: &str = "__class__";
/// No definition has an empty range.
pub const MODULE: TextRange = TextRange::new(TextSize::new(0), TextSize::new(0));

type ScopeNames<'a> = IndexSet<&'a str, FxBuildHasher>;

#[derive(Default)]
pub struct Scope<'a> {
    kind: CodeKind,
    parent: Option<TextRange>,
    used: ScopeNames<'a>,
    nonlocals: ScopeNames<'a>,
    pub globals: ScopeNames<'a>,
    /// Its own variables.
    pub bound: ScopeNames<'a>,
    /// Those of them that inner functions use.
    pub cells: ScopeNames<'a>,
    /// The variables of outer functions that it, or an inner function, uses.
    pub free: ScopeNames<'a>,
}

/// By the range of the definition.
pub type Scopes<'a> = FxHashMap<TextRange, Scope<'a>>;

pub fn analyse(body: &[Stmt]) -> Scopes<'_> {
    let mut walk = ScopeWalk {
        scopes: Scopes::default(),
        current: MODULE,
        order: Vec::new(),
    };
    walk.visit_body(body);
    walk.scope();
    let ScopeWalk {
        mut scopes, order, ..
    } = walk;
    for scope in scopes.values_mut() {
        let Scope {
            bound,
            globals,
            nonlocals,
            ..
        } = scope;
        bound.retain(|name| !globals.contains(name) && !nonlocals.contains(name));
    }
    for range in order {
        for name in std::mem::take(&mut scopes.entry(range).or_default().used) {
            share(&mut scopes, range, name);
        }
    }
    scopes
}

/// If an outer function owns the name, makes it a cell there and passes it down.
fn share<'a>(scopes: &mut Scopes<'a>, user: TextRange, name: &'a str) {
    let mut between = Vec::new();
    let mut range = user;
    loop {
        let scope = &scopes[&range];
        let is_seen = range == user || scope.kind != CodeKind::Class;
        let Some(parent) = scope
            .parent
            .filter(|_| !(is_seen && scope.globals.contains(name)))
        else {
            return;
        };
        if if is_seen {
            scope.bound.contains(name)
        } else {
            name == CLASS_CELL
        } {
            break;
        }
        between.push(range);
        range = parent;
    }
    if range != user {
        scopes.entry(range).or_default().cells.insert(name);
    }
    for range in between {
        scopes.entry(range).or_default().free.insert(name);
    }
}

struct ScopeWalk<'a> {
    scopes: Scopes<'a>,
    current: TextRange,
    order: Vec<TextRange>,
}

impl<'a> ScopeWalk<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.entry(self.current).or_default()
    }

    fn bind(&mut self, name: &'a str) {
        self.scope().bound.insert(name);
    }

    fn inside(&mut self, range: TextRange, kind: CodeKind, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.current, range);
        self.order.push(range);
        self.scope().kind = kind;
        self.scope().parent = Some(outer);
        walk(self);
        self.current = outer;
    }

    fn function(
        &mut self,
        range: TextRange,
        parameters: Option<&'a Parameters>,
        body: impl FnOnce(&mut Self),
    ) {
        if let Some(parameters) = parameters {
            self.visit_parameters(parameters);
        }
        self.inside(range, CodeKind::Function, |walk| {
            for parameter in parameters.into_iter().flat_map(Parameters::iter) {
                walk.bind(parameter.name().as_str());
            }
            body(walk);
        });
    }

    fn comprehension(&mut self, whole: &'a Expr, loops: &'a [Comprehension], results: &[&'a Expr]) {
        self.visit_expr(&loops[0].iter);
        self.inside(whole.range(), CodeKind::Comprehension, |walk| {
            for (index, part) in loops.iter().enumerate() {
                if index > 0 {
                    walk.visit_expr(&part.iter);
                }
                walk.visit_expr(&part.target);
                part.ifs.iter().for_each(|test| walk.visit_expr(test));
            }
            results.iter().for_each(|result| walk.visit_expr(result));
        });
    }

    /// `:=` in a comprehension sets a variable of the function around it.
    fn bind_outside_comprehensions(&mut self, name: &'a str) {
        self.scope().used.insert(name);
        let inner = self.current;
        while self.scope().kind == CodeKind::Comprehension {
            self.current = self.scope().parent.unwrap_or(MODULE);
        }
        self.bind(name);
        self.current = inner;
    }
}

impl<'a> Visitor<'a> for ScopeWalk<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(function) => {
                self.bind(&function.name);
                function
                    .decorator_list
                    .iter()
                    .for_each(|it| self.visit_decorator(it));
                function.returns.iter().for_each(|it| self.visit_expr(it));
                self.function(stmt.range(), Some(&function.parameters), |walk| {
                    walk.visit_body(&function.body)
                });
            }
            Stmt::ClassDef(class) => {
                self.bind(&class.name);
                class
                    .decorator_list
                    .iter()
                    .for_each(|it| self.visit_decorator(it));
                class
                    .arguments
                    .iter()
                    .for_each(|it| self.visit_arguments(it));
                self.inside(stmt.range(), CodeKind::Class, |walk| {
                    walk.visit_body(&class.body)
                });
            }
            Stmt::Global(global) => self
                .scope()
                .globals
                .extend(global.names.iter().map(|it| it.as_str())),
            Stmt::Nonlocal(nonlocal) => {
                for name in &nonlocal.names {
                    self.scope().nonlocals.insert(name);
                    self.scope().used.insert(name);
                }
            }
            _ => visitor::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx.is_load() => {
                self.scope().used.insert(&name.id);
                if name.id == "super" {
                    self.scope().used.insert(CLASS_CELL);
                }
            }
            Expr::Name(name) => self.bind(&name.id),
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                if let Expr::Name(name) = &*named.target {
                    self.bind_outside_comprehensions(&name.id);
                }
            }
            Expr::Lambda(lambda) => {
                self.function(expr.range(), lambda.parameters.as_deref(), |walk| {
                    walk.visit_expr(&lambda.body)
                });
            }
            Expr::ListComp(list) => self.comprehension(expr, &list.generators, &[&list.elt]),
            Expr::SetComp(set) => self.comprehension(expr, &set.generators, &[&set.elt]),
            Expr::Generator(generator) => {
                self.comprehension(expr, &generator.generators, &[&generator.elt])
            }
            Expr::DictComp(dict) => {
                let key = dict.key.as_deref().unwrap_or(&dict.value);
                self.comprehension(expr, &dict.generators, &[key, &dict.value]);
            }
            _ => visitor::walk_expr(self, expr),
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        visitor::walk_pattern(self, pattern);
        if let Some(name) = captured(pattern) {
            self.bind(name);
        }
    }

    fn visit_alias(&mut self, alias: &'a Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        self.bind(name.split('.').next().unwrap_or(name));
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(inner) = handler;
        if let Some(name) = &inner.name {
            self.bind(name);
        }
        visitor::walk_except_handler(self, handler);
    }
}
