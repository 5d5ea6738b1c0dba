//! Functions, lambdas, classes and comprehensions: everything with a body of its own.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{
    Comprehension, Decorator, Expr, ExprLambda, Parameters, Stmt, StmtClassDef, StmtFunctionDef,
};
use ruff_text_size::{Ranged, TextRange};

use super::builder::Compiler;
use super::scope::CLASS_CELL;
use super::variable::CLASS_LOCAL;
use crate::data::code::{self, CodeKind, Op};
use crate::data::signal::Outcome;
use crate::data::value::Value;

/// What a comprehension makes, and from which expressions.
#[derive(Clone, Copy)]
pub enum Collecting<'a> {
    List(&'a Expr),
    Set(&'a Expr),
    Dict(&'a Expr, &'a Expr),
    Generator(&'a Expr),
}

fn docstring(body: &[Stmt]) -> Option<String> {
    let text = body
        .first()?
        .as_expr_stmt()?
        .value
        .as_string_literal_expr()?;
    Some(text.value.to_str().to_owned())
}

impl<'a> Compiler<'a> {
    /// An annotation matters only by naming something that does not exist.
    pub fn annotation(&mut self, annotation: &Expr) {
        let names = std::cell::RefCell::new(Vec::new());
        any_over_expr(annotation, &|part: &Expr| {
            names.borrow_mut().extend(part.as_name_expr().cloned());
            false
        });
        for name in names.take() {
            if self.evaluates_annotations {
                self.at(&name);
                self.load(&name.id);
                self.emit(Op::Pop);
            }
        }
    }

    /// The names that `dataclass` makes into fields.
    fn list_annotated(&mut self, body: &[Stmt]) {
        let is_class_wide = |part: &Expr| match part {
            Expr::Name(name) => name.id == "ClassVar",
            Expr::Attribute(dotted) => dotted.attr.id == "ClassVar",
            _ => false,
        };
        let annotated = body.iter().filter_map(Stmt::as_ann_assign_stmt);
        let fields = annotated.filter(|it| !any_over_expr(&it.annotation, &is_class_wide));
        let names = Vec::from_iter(fields.filter_map(|it| it.target.as_name_expr()));
        if !names.is_empty() {
            self.emit(Op::List(0));
            for name in names {
                self.piece(&name.id);
                self.emit(Op::Append);
            }
            let attribute = self.machine.name("__annotated__");
            self.emit(Op::Local(CLASS_LOCAL));
            self.emit(Op::StoreAttribute(attribute));
        }
    }

    fn decorated(
        &mut self,
        decorators: &'a [Decorator],
        name: &str,
        define: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        decorators
            .iter()
            .try_for_each(|decorator| self.expression(&decorator.expression))?;
        define(self)?;
        for decorator in decorators.iter().rev() {
            self.at(decorator);
            self.emit(Op::Call(1));
        }
        self.store(name);
        Ok(())
    }

    pub fn function_statement(&mut self, function: &'a StmtFunctionDef) -> Outcome<()> {
        self.decorated(&function.decorator_list, &function.name, |compiler| {
            let annotations = function
                .parameters
                .iter()
                .filter_map(|parameter| parameter.annotation());
            annotations
                .chain(function.returns.as_deref())
                .for_each(|it| compiler.annotation(it));
            let header = function.name.range();
            compiler.function(
                &function.name,
                function.range(),
                header,
                Some(&function.parameters),
                |compiler| {
                    compiler.body().code.docstring = docstring(&function.body);
                    compiler.block(&function.body)?;
                    compiler.constant(Value::None);
                    Ok(())
                },
            )
        })
    }

    pub fn lambda(&mut self, lambda: &'a ExprLambda) -> Outcome<()> {
        self.function(
            "<lambda>",
            lambda.range(),
            lambda.range(),
            lambda.parameters.as_deref(),
            |compiler| {
                compiler.start_line(&*lambda.body);
                compiler.expression(&lambda.body)
            },
        )
    }

    /// `result` writes the body, which ends with the value to return on the stack.
    fn function(
        &mut self,
        name: &str,
        whole: TextRange,
        header: TextRange,
        parameters: Option<&'a Parameters>,
        result: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let ordinary = || {
            parameters
                .into_iter()
                .flat_map(Parameters::iter_non_variadic_params)
        };
        ordinary()
            .filter_map(|parameter| parameter.default())
            .try_for_each(|it| self.expression(it))?;
        self.at(header);
        self.open(CodeKind::Function, name, whole);
        if let Some(parameters) = parameters {
            let rests = [&parameters.vararg, &parameters.kwarg]
                .into_iter()
                .flatten();
            for name in ordinary()
                .map(|it| it.name())
                .chain(rests.map(|it| it.name()))
            {
                self.declare(name);
            }
            let defaults = ordinary()
                .enumerate()
                .filter(|(_, it)| it.default.is_some());
            self.body().code.parameters = code::Parameters {
                positional_only: parameters.posonlyargs.len(),
                positional: parameters.posonlyargs.len() + parameters.args.len(),
                keyword_only: parameters.kwonlyargs.len(),
                has_rest: parameters.vararg.is_some(),
                has_named_rest: parameters.kwarg.is_some(),
                with_defaults: defaults.map(|(index, _)| index).collect(),
            };
        }
        self.declare_rest();
        result(self)?;
        self.finish_function(header)
    }

    fn finish_function(&mut self, header: TextRange) -> Outcome<()> {
        self.emit(Op::Return);
        let code = self.close()?;
        self.at(header);
        self.emit(Op::Function(code));
        Ok(())
    }

    /// Opens a body whose one parameter has no name.
    fn open_with_argument(&mut self, kind: CodeKind, name: &str, whole: TextRange) -> u16 {
        self.open(kind, name, whole);
        self.body().code.parameters.positional = 1;
        let argument = self.spare_local();
        self.declare_rest();
        argument
    }

    pub fn class_statement(&mut self, class: &'a StmtClassDef) -> Outcome<()> {
        self.decorated(&class.decorator_list, &class.name, |compiler| {
            compiler.at(&class.name);
            if !class.keywords().is_empty() {
                compiler.unsupported("a class with metaclass= or another keyword");
            }
            compiler.open_with_argument(CodeKind::Class, &class.name, class.range());
            if compiler.body().scope.cells.contains(CLASS_CELL) {
                compiler.emit(Op::Local(CLASS_LOCAL));
                compiler.store(CLASS_CELL);
            }
            compiler.block(&class.body)?;
            if !class.decorator_list.is_empty() {
                compiler.list_annotated(&class.body);
            }
            compiler.constant(Value::None);
            compiler.finish_function(class.name.range())?;
            compiler.tuple(class.bases())?;
            compiler.at(&class.name);
            let name = compiler.machine.name(&class.name);
            compiler.emit(Op::Class(name));
            compiler.emit(Op::FinishClass);
            Ok(())
        })
    }

    pub fn comprehension(
        &mut self,
        whole: &'a Expr,
        loops: &'a [Comprehension],
        making: Collecting<'a>,
    ) -> Outcome<()> {
        let (name, empty) = match making {
            Collecting::List(_) => ("<listcomp>", Some(Op::List(0))),
            Collecting::Set(_) => ("<setcomp>", Some(Op::Set)),
            Collecting::Dict(..) => ("<dictcomp>", Some(Op::Dict)),
            Collecting::Generator(_) => ("<genexpr>", None),
        };
        let source = self.open_with_argument(CodeKind::Comprehension, name, whole.range());
        self.body().code.is_generator = empty.is_none();
        match empty {
            Some(op) => self.emit(op),
            None => self.constant(Value::None),
        }
        self.emit(Op::Local(source));
        self.rounds(loops, making)?;
        self.finish_function(whole.range())?;
        self.expression(&loops[0].iter)?;
        self.at(whole);
        self.emit(Op::Call(1));
        Ok(())
    }

    /// What the first loop goes over is on the stack, above the collection being made.
    fn rounds(&mut self, loops: &'a [Comprehension], making: Collecting<'a>) -> Outcome<()> {
        let (outer, inner) = (&loops[0], &loops[1..]);
        self.each(outer.range(), false, |compiler, next| {
            compiler.assign(&outer.target)?;
            outer
                .ifs
                .iter()
                .try_for_each(|test| compiler.jump_if(test, false, next))?;
            if let Some(following) = inner.first() {
                compiler.expression(&following.iter)?;
                return compiler.rounds(inner, making);
            }
            match making {
                Collecting::List(item) | Collecting::Set(item) => {
                    compiler.expression(item)?;
                    compiler.emit(Op::Append);
                }
                Collecting::Dict(key, value) => {
                    compiler.expression(key)?;
                    compiler.expression(value)?;
                    compiler.emit(Op::Insert);
                }
                Collecting::Generator(item) => {
                    compiler.expression(item)?;
                    compiler.emit(Op::Yield);
                    compiler.emit(Op::Pop);
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
