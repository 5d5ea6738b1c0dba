//! From a syntax tree to instructions. `syntax` has already refused what CPython would.

mod builder;
mod control;
mod definition;
mod expression;
mod height;
mod literal;
mod lower;
mod pattern;
mod scope;
mod statement;
mod variable;

use std::rc::Rc;

use ruff_python_ast::Stmt;

use self::builder::Compiler;
use super::data::code::{Code, CodeKind, Op};
use super::data::object::{Function, Object};
use super::data::signal::{Outcome, Signal, unsupported};
use super::data::value::Value;
use super::machine::Machine;
use super::syntax::{self, SyntaxKind};

impl Machine {
    /// Gives a function that runs the module's source, or else works out an expression in it.
    pub(super) fn compile_module(&mut self, module: usize, expression: Option<&str>) -> Outcome {
        let source = match expression {
            Some(expression) => format!("({expression}\n)").into(),
            None => self.modules[module].source.clone(),
        };
        self.compile(module, &source, expression.is_some())
    }

    /// Gives one function or method a new body, as if it had always had it. `source` is its `def`, in its
    /// class if it has one, on the lines where it stands. None if a running program cannot take it.
    pub fn redefine(&mut self, module: usize, source: &str) -> Option<()> {
        let known = self.program.codes.len();
        self.compile(module, source, false).ok()?;
        let program = Rc::make_mut(&mut self.program);
        let (old, new) = program.codes.split_at_mut(known);
        // A body is closed after those inside it.
        let new = new.iter().rfind(|code| code.kind == CodeKind::Function)?;
        let line = |code: &Code| program.origins[code.entry as usize].line;
        let namesakes = old
            .iter_mut()
            .filter(|old| old.module == module && old.qualified_name == new.qualified_name);
        let old = namesakes.min_by_key(|old| line(old).abs_diff(line(new)))?;
        (!old.is_generator && !new.is_generator && old.captures.len() == new.captures.len())
            .then(|| *old = new.clone())
    }

    fn compile(&mut self, module: usize, source: &str, is_expression: bool) -> Outcome {
        let file = self.modules[module].file.clone();
        let tree = syntax::parse(source).map_err(|error| Signal::Syntax {
            file: file
                .as_deref()
                .unwrap_or(&self.modules[module].name)
                .to_owned(),
            line: error.line,
            class: match error.kind {
                SyntaxKind::Syntax | SyntaxKind::NoBreakSpace => "SyntaxError",
                SyntaxKind::Indentation => "IndentationError",
                SyntaxKind::Tab => "TabError",
                SyntaxKind::TooLarge => "",
            },
            message: error.message,
        })?;
        let hidden = file.is_none() || is_expression;
        let scopes = scope::analyse(&tree.body);
        let mut compiler = Compiler::new(self, module, source, &scopes, hidden);
        compiler.open(CodeKind::Module, "<module>", scope::MODULE);
        match (is_expression, &tree.body[..]) {
            (false, body) => {
                compiler.block(body)?;
                compiler.constant(Value::None);
            }
            (true, [Stmt::Expr(statement)]) => compiler.expression(&statement.value)?,
            (true, _) => return unsupported("more than one expression here"),
        }
        compiler.emit(Op::Return);
        let code = compiler.close()?;
        let function = Function {
            code,
            defaults: Vec::new(),
            cells: Vec::new(),
            attributes: Default::default(),
        };
        Ok(self.add(Object::Function(function)))
    }
}
