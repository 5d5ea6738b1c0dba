//! Statements. Those that jump are in `control` and `pattern`.

use ruff_python_ast::{Alias, Expr, Stmt, StmtAssert, StmtAugAssign, StmtImportFrom};

use super::builder::Compiler;
use super::expression::operator;
use crate::data::code::{CodeKind, Op};
use crate::data::signal::Outcome;

impl<'a> Compiler<'a> {
    pub fn block(&mut self, statements: &'a [Stmt]) -> Outcome<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'a Stmt) -> Outcome<()> {
        self.check_size()?;
        match statement {
            Stmt::Global(_) | Stmt::Nonlocal(_) => return Ok(()),
            Stmt::Expr(only) if only.value.is_string_literal_expr() => return Ok(()),
            _ => self.start_line(statement),
        }
        match statement {
            Stmt::Expr(only) => {
                self.expression(&only.value)?;
                self.at(statement);
                self.emit(Op::Discard);
            }
            Stmt::Assign(assign) => {
                self.expression(&assign.value)?;
                for (index, target) in assign.targets.iter().enumerate() {
                    if index + 1 < assign.targets.len() {
                        self.emit(Op::Copy(0));
                    }
                    self.assign(target)?;
                }
            }
            Stmt::AnnAssign(assign) => {
                self.emit(Op::Nothing);
                if let Some(value) = &assign.value {
                    self.expression(value)?;
                    self.assign(&assign.target)?;
                }
                if self.body().code.kind != CodeKind::Function {
                    self.annotation(&assign.annotation);
                }
            }
            Stmt::AugAssign(assign) => self.augmented_assignment(assign)?,
            Stmt::Delete(delete) => {
                self.emit(Op::Nothing);
                delete
                    .targets
                    .iter()
                    .try_for_each(|target| self.delete_target(target))?;
            }
            Stmt::Pass(_) => self.emit(Op::Nothing),
            Stmt::If(choice) => self.if_statement(choice)?,
            Stmt::While(repeat) => self.while_statement(repeat)?,
            Stmt::For(repeat) if !repeat.is_async => self.for_statement(repeat)?,
            Stmt::Break(_) => self.leave_loop(|_, end| end)?,
            Stmt::Continue(_) => self.leave_loop(|next, _| next)?,
            Stmt::Return(leave) => self.return_statement(leave)?,
            Stmt::Raise(raise) => self.raise_statement(raise)?,
            Stmt::Try(attempt) if !attempt.is_star => self.try_statement(attempt)?,
            Stmt::With(with) if !with.is_async => self.with_statement(with, &with.items)?,
            Stmt::Assert(assert) => self.assertion(assert)?,
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::FunctionDef(function) if !function.is_async => {
                self.function_statement(function)?
            }
            Stmt::ClassDef(class) => self.class_statement(class)?,
            Stmt::Match(choice) => self.match_statement(choice)?,
            Stmt::Try(_) => self.unsupported("except*"),
            Stmt::FunctionDef(_) | Stmt::For(_) | Stmt::With(_) => self.unsupported("async"),
            _ => self.unsupported("this kind of statement"),
        }
        Ok(())
    }

    fn augmented_assignment(&mut self, assign: &'a StmtAugAssign) -> Outcome<()> {
        let combine = |compiler: &mut Self| -> Outcome<()> {
            compiler.expression(&assign.value)?;
            compiler.at(assign);
            compiler.emit(Op::InPlace(operator(assign.op)));
            compiler.at(&*assign.target);
            Ok(())
        };
        match &*assign.target {
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                self.emit(Op::Copy(0));
                self.attribute_op(attribute, Op::Attribute);
                combine(self)?;
                self.emit(Op::Swap(1));
                self.attribute_op(attribute, Op::StoreAttribute);
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                self.at(subscript);
                [Op::Copy(1), Op::Copy(1), Op::Item]
                    .into_iter()
                    .for_each(|op| self.emit(op));
                combine(self)?;
                [Op::Swap(2), Op::Swap(1), Op::StoreItem]
                    .into_iter()
                    .for_each(|op| self.emit(op));
            }
            target => {
                self.expression(target)?;
                combine(self)?;
                self.assign(target)?;
            }
        }
        Ok(())
    }

    fn assertion(&mut self, assert: &'a StmtAssert) -> Outcome<()> {
        let passed = self.label();
        self.jump_if(&assert.test, true, passed)?;
        self.at(assert);
        self.load_built_in("AssertionError");
        if let Some(message) = &assert.msg {
            self.expression(message)?;
            self.at(assert);
            self.emit(Op::Call(1));
        }
        self.emit(Op::Raise);
        self.place(passed);
        Ok(())
    }

    /// Pushes the last module of `a.b.c`, after loading each on the way.
    fn import_path(&mut self, path: &str) {
        for (dot, _) in path.match_indices('.') {
            let parent = self.machine.name(&path[..dot]);
            self.emit(Op::Import(parent));
            self.emit(Op::Pop);
        }
        let name = self.machine.name(path);
        self.emit(Op::Import(name));
    }

    fn import(&mut self, alias: &Alias) {
        self.import_path(&alias.name);
        match (&alias.asname, alias.name.split_once('.')) {
            (Some(name), _) => self.store(name),
            (None, Some((top, _))) => {
                self.emit(Op::Pop);
                self.import_path(top);
                self.store(top);
            }
            (None, None) => self.store(&alias.name),
        }
    }

    fn import_from(&mut self, import: &StmtImportFrom) {
        let tail = import.module.as_ref().map(|name| name.as_str());
        if tail == Some("__future__") {
            self.evaluates_annotations &= import
                .names
                .iter()
                .all(|alias| &alias.name != "annotations");
            return self.emit(Op::Nothing);
        }
        let Some(path) = self
            .machine
            .absolute_module(self.module, import.level as usize, tail)
        else {
            self.load_built_in("ImportError");
            let message = self.text("attempted relative import with no known parent package");
            self.constant(message);
            self.emit(Op::Call(1));
            return self.emit(Op::Raise);
        };
        self.import_path(&path);
        for alias in &import.names {
            self.emit(Op::Copy(0));
            if &alias.name == "*" {
                self.emit(Op::ImportAll);
            } else {
                let name = self.machine.name(&alias.name);
                self.emit(Op::ImportFrom(name));
                self.store(alias.asname.as_ref().unwrap_or(&alias.name));
            }
        }
        self.emit(Op::Pop);
    }
}
