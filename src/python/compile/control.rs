//! Statements that jump: choices, loops, `try` and `with`.

use ruff_python_ast::{
    BoolOp, ExceptHandler, Expr, StmtFor, StmtIf, StmtRaise, StmtReturn, StmtTry, StmtWhile,
    StmtWith, UnaryOp, WithItem,
};
use ruff_text_size::{Ranged, TextRange};

use super::builder::{Block, Compiler, Exit, JumpLabel};
use crate::data::code::Op;
use crate::data::signal::Outcome;
use crate::data::value::Value;

impl<'a> Compiler<'a> {
    pub fn jump_if(&mut self, test: &'a Expr, wanted: bool, target: JumpLabel) -> Outcome<()> {
        match test {
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => {
                self.jump_if(&unary.operand, !wanted, target)?
            }
            Expr::BoolOp(chain) => {
                let decisive = chain.op == BoolOp::Or;
                let past = self.label();
                for (index, part) in chain.values.iter().enumerate() {
                    if decisive == wanted || index + 1 == chain.values.len() {
                        self.jump_if(part, wanted, target)?;
                    } else {
                        self.jump_if(part, decisive, past)?;
                    }
                }
                self.place(past);
            }
            _ => {
                self.expression(test)?;
                self.at(test);
                self.emit(Op::JumpIf(wanted, target.0));
            }
        }
        Ok(())
    }

    pub fn if_statement(&mut self, choice: &'a StmtIf) -> Outcome<()> {
        let end = self.label();
        let mut next = self.label();
        self.jump_if(&choice.test, false, next)?;
        self.block(&choice.body)?;
        for clause in &choice.elif_else_clauses {
            self.jump(end);
            self.place(next);
            next = self.label();
            if let Some(test) = &clause.test {
                self.start_line(clause);
                self.jump_if(test, false, next)?;
            }
            self.block(&clause.body)?;
        }
        self.place(next);
        self.place(end);
        Ok(())
    }

    fn within(
        &mut self,
        exit: Exit<'a>,
        handler: Option<JumpLabel>,
        inside: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let body = self.body();
        let handler_outside = body.handler;
        body.blocks.push(Block {
            exit,
            handler_outside,
        });
        body.handler = handler.or(handler_outside);
        inside(self)?;
        self.body().blocks.pop();
        self.body().handler = handler_outside;
        Ok(())
    }

    pub fn while_statement(&mut self, repeat: &'a StmtWhile) -> Outcome<()> {
        let [test, next, otherwise, end] = [(); 4].map(|()| self.label());
        self.place(test);
        self.jump_if(&repeat.test, false, otherwise)?;
        self.within(Exit::Loop { next, end }, None, |compiler| {
            compiler.block(&repeat.body)
        })?;
        self.place(next);
        self.at(repeat);
        self.jump(test);
        self.place(otherwise);
        self.block(&repeat.orelse)?;
        self.place(end);
        Ok(())
    }

    /// Loops over the value on top of the stack. `round` finds each item there, and gets the label
    /// of the next round. Gives the loop's local.
    pub fn each(
        &mut self,
        header: TextRange,
        is_line: bool,
        round: impl FnOnce(&mut Self, JumpLabel) -> Outcome<()>,
    ) -> Outcome<u16> {
        let [start, next, done] = [(); 3].map(|()| self.label());
        let state = self.spare_local();
        self.spare_local();
        self.at(header);
        self.emit(Op::Iterate(state));
        self.emit(Op::Next(state, start.0));
        self.jump(done);
        self.place(start);
        round(self, next)?;
        self.place(next);
        if is_line {
            self.start_line(header)
        } else {
            self.at(header)
        }
        self.emit(Op::Next(state, start.0));
        self.place(done);
        Ok(state)
    }

    pub fn for_statement(&mut self, repeat: &'a StmtFor) -> Outcome<()> {
        let end = self.label();
        self.expression(&repeat.iter)?;
        self.each(
            TextRange::new(repeat.start(), repeat.iter.end()),
            true,
            |compiler, next| {
                compiler.assign(&repeat.target)?;
                compiler.within(Exit::Loop { next, end }, None, |compiler| {
                    compiler.block(&repeat.body)
                })
            },
        )?;
        self.block(&repeat.orelse)?;
        self.place(end);
        Ok(())
    }

    /// Tidies up after all but the outermost `kept` blocks, then writes the way out.
    fn leave(&mut self, kept: usize, way_out: impl FnOnce(&mut Self)) -> Outcome<()> {
        let blocks = self.body().blocks.clone();
        let handler = self.body().handler;
        for block in blocks[kept..].iter().rev() {
            self.body().blocks.pop();
            self.body().handler = block.handler_outside;
            self.tidy_up(block.exit)?;
        }
        way_out(self);
        self.body().blocks = blocks;
        self.body().handler = handler;
        Ok(())
    }

    fn tidy_up(&mut self, exit: Exit<'a>) -> Outcome<()> {
        match exit {
            Exit::Loop { .. } | Exit::Try | Exit::Except { name: None, .. } => {}
            Exit::Finally(statements) => self.block(statements)?,
            Exit::With(exit) => {
                self.emit(Op::Local(exit));
                (0..3).for_each(|_| self.constant(Value::None));
                self.emit(Op::Call(3));
                self.emit(Op::Pop);
            }
            Exit::Except {
                name: Some(name), ..
            } => {
                self.constant(Value::None);
                self.store(name);
                self.delete(name);
            }
        }
        Ok(())
    }

    pub fn leave_loop(&mut self, choose: fn(JumpLabel, JumpLabel) -> JumpLabel) -> Outcome<()> {
        self.emit(Op::Nothing);
        let innermost = self
            .body()
            .blocks
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, block)| match block.exit {
                Exit::Loop { next, end } => Some((index, choose(next, end))),
                _ => None,
            });
        match innermost {
            Some((index, target)) => self.leave(index + 1, |compiler| compiler.jump(target))?,
            None => self.unsupported("break or continue outside a loop"),
        }
        Ok(())
    }

    pub fn return_statement(&mut self, leave: &'a StmtReturn) -> Outcome<()> {
        self.expression_or_none(leave.value.as_deref())?;
        self.at(leave);
        if self
            .body()
            .blocks
            .iter()
            .all(|block| matches!(block.exit, Exit::Loop { .. }))
        {
            self.emit(Op::Return);
            return Ok(());
        }
        let result = self.spare_local();
        self.emit(Op::StoreLocal(result));
        self.leave(0, |compiler| {
            compiler.at(leave);
            compiler.emit(Op::Local(result));
            compiler.emit(Op::Return);
        })
    }

    pub fn raise_statement(&mut self, raise: &'a StmtRaise) -> Outcome<()> {
        let handled = self
            .body()
            .blocks
            .iter()
            .rev()
            .find_map(|block| match block.exit {
                Exit::Except { exception, .. } => Some(exception),
                _ => None,
            });
        match (&raise.exc, &raise.cause, handled) {
            (Some(exception), None, _) => self.expression(exception)?,
            (Some(exception), Some(cause), _) => {
                self.load_built_in("_caused_by");
                self.expression(exception)?;
                self.expression(cause)?;
                self.at(raise);
                self.emit(Op::Call(2));
            }
            (None, _, Some(exception)) => self.emit(Op::Local(exception)),
            (None, _, None) => self.unsupported("a bare raise outside except"),
        }
        self.at(raise);
        self.emit(Op::Raise);
        Ok(())
    }

    /// Starts a handler, and gives the local that then holds the exception.
    fn catch(&mut self, handler: JumpLabel) -> u16 {
        let exception = self.spare_local();
        self.place(handler);
        self.emit(Op::StoreLocal(exception));
        exception
    }

    fn raise_again(&mut self, exception: u16) {
        self.emit(Op::Local(exception));
        self.emit(Op::Raise);
    }

    pub fn try_statement(&mut self, attempt: &'a StmtTry) -> Outcome<()> {
        self.emit(Op::Nothing);
        if attempt.finalbody.is_empty() {
            return self.try_except(attempt);
        }
        let [handler, end] = [(); 2].map(|()| self.label());
        self.within(
            Exit::Finally(&attempt.finalbody),
            Some(handler),
            |compiler| compiler.try_except(attempt),
        )?;
        self.block(&attempt.finalbody)?;
        self.jump(end);
        let exception = self.catch(handler);
        self.within(
            Exit::Except {
                exception,
                name: None,
            },
            None,
            |compiler| compiler.block(&attempt.finalbody),
        )?;
        self.raise_again(exception);
        self.place(end);
        Ok(())
    }

    fn try_except(&mut self, attempt: &'a StmtTry) -> Outcome<()> {
        if attempt.handlers.is_empty() {
            return self.block(&attempt.body);
        }
        let [handler, end] = [(); 2].map(|()| self.label());
        self.within(Exit::Try, Some(handler), |compiler| {
            compiler.block(&attempt.body)
        })?;
        self.block(&attempt.orelse)?;
        self.jump(end);
        let exception = self.catch(handler);
        for ExceptHandler::ExceptHandler(clause) in &attempt.handlers {
            let next = self.label();
            self.start_line(clause);
            self.emit(Op::Nothing);
            if let Some(classes) = &clause.type_ {
                self.emit(Op::Local(exception));
                self.expression(classes)?;
                self.emit(Op::Matches);
                self.emit(Op::JumpIf(false, next.0));
            }
            let name = clause.name.as_ref().map(|name| name.as_str());
            if let Some(name) = name {
                self.emit(Op::Local(exception));
                self.store(name);
            }
            let exit = Exit::Except { exception, name };
            self.within(exit, None, |compiler| compiler.block(&clause.body))?;
            self.tidy_up(exit)?;
            self.jump(end);
            self.place(next);
        }
        self.raise_again(exception);
        self.place(end);
        Ok(())
    }

    pub fn with_statement(&mut self, with: &'a StmtWith, items: &'a [WithItem]) -> Outcome<()> {
        let [item, rest @ ..] = items else {
            return self.block(&with.body);
        };
        let [handler, end] = [(); 2].map(|()| self.label());
        let exit = self.spare_local();
        self.load_built_in("_enter");
        self.expression(&item.context_expr)?;
        self.at(with);
        [Op::Call(1), Op::Unpack(2), Op::StoreLocal(exit)]
            .into_iter()
            .for_each(|op| self.emit(op));
        self.within(Exit::With(exit), Some(handler), |compiler| {
            match &item.optional_vars {
                Some(target) => compiler.assign(target)?,
                None => compiler.emit(Op::Pop),
            }
            compiler.with_statement(with, rest)
        })?;
        self.at(with);
        self.tidy_up(Exit::With(exit))?;
        self.jump(end);
        let exception = self.catch(handler);
        self.load_built_in("_exit_with");
        [
            Op::Local(exit),
            Op::Local(exception),
            Op::Call(2),
            Op::JumpIf(true, end.0),
        ]
        .into_iter()
        .for_each(|op| self.emit(op));
        self.raise_again(exception);
        self.place(end);
        Ok(())
    }
}
