//! From a syntax tree to instructions. `syntax` has already refused what CPython would.

mod builder;
mod control;
mod definition;
mod expression;
mod literal;
mod scope;
mod statement;
mod variable;

use ruff_python_ast::Stmt;

use self::builder::Compiler;
use super::data::code::{CodeKind, Op};
use super::data::object::{Function, Object};
use super::data::signal::{Outcome, Signal, unsupported};
use super::data::value::Value;
use super::machine::Machine;
use super::syntax::{self, SyntaxKind};

impl Machine {
    /// Gives a function that runs the module's source, or else works out an expression in it.
    pub(super) fn compile_module(&mut self, module: usize, expression: Option<&str>) -> Outcome {
        let file = self.modules[module].file.clone();
        let source = match expression {
            Some(expression) => format!("({expression}\n)").into(),
            None => self.modules[module].source.clone(),
        };
        let tree = syntax::parse(&source).map_err(|error| Signal::Syntax {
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
        let hidden = file.is_none() || expression.is_some();
        let scopes = scope::analyse(&tree.body);
        let mut compiler = Compiler::new(self, module, &source, &scopes, hidden);
        compiler.open(CodeKind::Module, "<module>", scope::MODULE);
        match (expression, &tree.body[..]) {
            (None, body) => {
                compiler.block(body)?;
                compiler.constant(Value::None);
            }
            (Some(_), [Stmt::Expr(statement)]) => compiler.expression(&statement.value)?,
            (Some(_), _) => return unsupported("more than one expression here"),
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
