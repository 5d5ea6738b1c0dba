//! A file as a flat list of statements, with what each reads and sets.

use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{ExceptHandler, Expr, ModModule, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

const NEAR_SIBLINGS: usize = 6;

pub struct Statement<'a> {
    pub stmt: &'a Stmt,
    pub line: usize,
    pub last_line: usize,
    /// The statement that it is inside.
    pub parent: Option<usize>,
    /// The `def` that it is inside.
    pub function: Option<usize>,
    /// The nearest statements of its own block, itself among them.
    pub siblings: Vec<usize>,
    /// Its blocks, such as an `if`'s body and its `else`.
    pub blocks: Vec<Vec<usize>>,
    /// Every expression in it but not in its blocks, each before its parts.
    pub expressions: Vec<&'a Expr>,
}

pub struct Outline<'a> {
    pub source: &'a str,
    line_starts: Vec<usize>,
    /// In the order of the file.
    pub statements: Vec<Statement<'a>>,
}

struct Gather<'a>(Vec<&'a Expr>);

impl<'a> Visitor<'a> for Gather<'a> {
    fn visit_body(&mut self, _: &'a [Stmt]) {}

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.0.push(expr);
        visitor::walk_expr(self, expr);
    }
}

fn blocks_of(stmt: &Stmt) -> Vec<&[Stmt]> {
    let blocks: Vec<&[Stmt]> = match stmt {
        Stmt::FunctionDef(function) => vec![&function.body],
        Stmt::ClassDef(class) => vec![&class.body],
        Stmt::For(repeat) => vec![&repeat.body, &repeat.orelse],
        Stmt::While(repeat) => vec![&repeat.body, &repeat.orelse],
        Stmt::With(with) => vec![&with.body],
        Stmt::If(choice) => [&choice.body[..]]
            .into_iter()
            .chain(
                choice
                    .elif_else_clauses
                    .iter()
                    .map(|clause| &clause.body[..]),
            )
            .collect(),
        Stmt::Match(choice) => choice.cases.iter().map(|case| &case.body[..]).collect(),
        Stmt::Try(attempt) => {
            let handlers = attempt
                .handlers
                .iter()
                .map(|ExceptHandler::ExceptHandler(handler)| &handler.body[..]);
            [&attempt.body[..]]
                .into_iter()
                .chain(handlers)
                .chain([&attempt.orelse[..], &attempt.finalbody])
                .collect()
        }
        _ => Vec::new(),
    };
    blocks
        .into_iter()
        .filter(|block| !block.is_empty())
        .collect()
}

/// The variable's name, or the name after the last dot.
pub fn last_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

/// The name under which a value is kept: `vy` for `hero.vy` or `state["vy"]`, and `speeds` for `speeds[i]`.
pub fn kept_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Subscript(item) => match item.slice.as_string_literal_expr() {
            Some(key) => Some(key.value.to_str()),
            None => kept_name(&item.value),
        },
        _ => last_name(expr),
    }
}

pub fn is_stored(expr: &Expr) -> bool {
    match expr {
        Expr::Name(name) => name.ctx.is_store(),
        Expr::Attribute(attribute) => attribute.ctx.is_store(),
        Expr::Subscript(item) => item.ctx.is_store(),
        _ => false,
    }
}

impl<'a> Statement<'a> {
    /// The variables, attributes and items that it sets.
    pub fn targets(&self) -> impl Iterator<Item = &'a Expr> {
        self.expressions
            .iter()
            .copied()
            .filter(|expr| is_stored(expr))
    }

    /// The variables, attributes and items that it reads, as `x += 1` reads `x`.
    pub fn reads(&self) -> impl Iterator<Item = &'a Expr> {
        let is_read = |expr: &&Expr| {
            kept_name(expr).is_some() && (!is_stored(expr) || self.stmt.is_aug_assign_stmt())
        };
        self.expressions.iter().copied().filter(is_read)
    }

    /// The one target and the value of a plain `=`.
    pub fn assignment(&self) -> Option<(&'a Expr, &'a Expr)> {
        match self.stmt {
            Stmt::Assign(assign) if assign.targets.len() == 1 => {
                Some((&assign.targets[0], &assign.value))
            }
            _ => None,
        }
    }

    /// The tests of an `if` and its `elif`s, of a `while`, or after the patterns of a `match`.
    pub fn tests(&self) -> Vec<&'a Expr> {
        match self.stmt {
            Stmt::If(choice) => [&*choice.test]
                .into_iter()
                .chain(
                    choice
                        .elif_else_clauses
                        .iter()
                        .filter_map(|clause| clause.test.as_ref()),
                )
                .collect(),
            Stmt::While(repeat) => vec![&repeat.test],
            Stmt::Match(choice) => {
                let cases = choice.cases.iter();
                cases.filter_map(|case| case.guard.as_deref()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each test of an `if`, an `elif`, a `while` or a `case`: where its clause starts, and its block.
    pub fn clauses(&self) -> Vec<(TextRange, &'a [Stmt])> {
        match self.stmt {
            Stmt::If(choice) => {
                let elifs = choice
                    .elif_else_clauses
                    .iter()
                    .filter(|clause| clause.test.is_some());
                let elifs = elifs.map(|clause| (clause.range, &clause.body[..]));
                [(choice.range, &choice.body[..])]
                    .into_iter()
                    .chain(elifs)
                    .collect()
            }
            Stmt::While(repeat) => vec![(repeat.range, &repeat.body)],
            Stmt::Match(choice) => {
                let cases = choice.cases.iter();
                cases.map(|case| (case.range, &case.body[..])).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn definition(&self) -> Option<&'a StmtFunctionDef> {
        self.stmt.as_function_def_stmt()
    }
}

impl<'a> Outline<'a> {
    /// A file that does not compile has no statements.
    pub fn of(source: &'a str, tree: &'a Option<ModModule>) -> Self {
        Self::new(source, tree.as_ref().map_or(&[], |tree| &tree.body))
    }

    pub fn new(source: &'a str, body: &'a [Stmt]) -> Self {
        let line_starts = [0]
            .into_iter()
            .chain(source.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let mut outline = Self {
            source,
            line_starts,
            statements: Vec::new(),
        };
        outline.add_block(body, None, None);
        outline
    }

    fn add_block(
        &mut self,
        block: &'a [Stmt],
        parent: Option<usize>,
        function: Option<usize>,
    ) -> Vec<usize> {
        let mut indexes = Vec::new();
        for stmt in block {
            let index = self.statements.len();
            let mut gathered = Gather(Vec::new());
            visitor::walk_stmt(&mut gathered, stmt);
            // The visitor meets an `elif`'s test twice.
            gathered
                .0
                .sort_by_key(|expr| (expr.start(), std::cmp::Reverse(expr.end())));
            gathered.0.dedup_by(|a, b| std::ptr::eq(*a, *b));
            self.statements.push(Statement {
                stmt,
                line: self.line_of(
                    stmt.as_function_def_stmt()
                        .map_or(stmt.range(), |function| function.name.range()),
                ),
                last_line: self.line_at(stmt.end().to_usize()),
                parent,
                function,
                siblings: Vec::new(),
                blocks: Vec::new(),
                expressions: gathered.0,
            });
            let inner = if stmt.is_function_def_stmt() {
                Some(index)
            } else {
                function
            };
            self.statements[index].blocks = blocks_of(stmt)
                .into_iter()
                .map(|block| self.add_block(block, Some(index), inner))
                .collect();
            indexes.push(index);
        }
        for (place, &index) in indexes.iter().enumerate() {
            let near =
                place.saturating_sub(NEAR_SIBLINGS)..indexes.len().min(place + NEAR_SIBLINGS + 1);
            self.statements[index].siblings = indexes[near].to_vec();
        }
        indexes
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn line_of(&self, node: impl Ranged) -> usize {
        self.line_at(node.start().to_usize())
    }

    pub fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[node.range()]
    }

    /// The bytes of whole lines, with the last one's newline.
    pub fn lines(&self, first: usize, last: usize) -> Range<usize> {
        let start = |index: usize| self.line_starts.get(index).copied();
        let [first, end] = [first - 1, last].map(|index| start(index).unwrap_or(self.source.len()));
        first..end
    }

    pub fn indent(&self, index: usize) -> &'a str {
        let line = self.statements[index].line;
        let text = &self.source[self.lines(line, line)];
        &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
    }

    /// The statements around one, the nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.statements[index].parent, |&parent| {
            self.statements[parent].parent
        })
    }

    /// All the statements in a statement's blocks, however deep.
    pub fn inside(&self, index: usize) -> Range<usize> {
        let end = self.statements[index].stmt.end();
        let later = &self.statements[index + 1..];
        index + 1..index + 1 + later.partition_point(|statement| statement.stmt.start() < end)
    }

    /// A statement and all that is inside it.
    pub fn within(&self, index: usize) -> &[Statement<'a>] {
        &self.statements[index..self.inside(index).end]
    }

    /// A function's statements, or the top level's.
    pub fn scope(&self, function: Option<usize>) -> impl Iterator<Item = &Statement<'a>> {
        let range = function.map_or(0..self.statements.len(), |function| self.inside(function));
        self.statements[range]
            .iter()
            .filter(move |statement| statement.function == function)
    }

    pub fn previous(&self, index: usize) -> Option<usize> {
        self.statements[index]
            .siblings
            .iter()
            .copied()
            .rfind(|&sibling| sibling < index)
    }

    pub fn following(&self, index: usize) -> Option<usize> {
        self.statements[index]
            .siblings
            .iter()
            .copied()
            .find(|&sibling| sibling > index)
    }

    /// The names in a function's `global` and `nonlocal` lines.
    pub fn declared(&self, function: Option<usize>) -> Vec<&'a str> {
        let names = self
            .scope(function)
            .flat_map(|statement| match statement.stmt {
                Stmt::Global(global) => &global.names[..],
                Stmt::Nonlocal(nonlocal) => &nonlocal.names[..],
                _ => &[],
            });
        names.map(|name| name.as_str()).collect()
    }

    /// The variables that a function, or the top level, sets.
    pub fn variables(&self, function: Option<usize>) -> Vec<&'a str> {
        let is_in_class = |statement: &&Statement| {
            statement
                .parent
                .is_some_and(|parent| self.statements[parent].stmt.is_class_def_stmt())
        };
        let targets = self
            .scope(function)
            .filter(|statement| !is_in_class(statement))
            .flat_map(Statement::targets);
        let parameters = function
            .and_then(|function| self.statements[function].definition())
            .into_iter();
        let parameters = parameters
            .flat_map(|function| function.parameters.iter())
            .map(|parameter| parameter.name().as_str());
        let names: indexmap::IndexSet<&str> = parameters
            .chain(targets.filter_map(|target| Some(target.as_name_expr()?.id.as_str())))
            .collect();
        names.into_iter().collect()
    }
}
