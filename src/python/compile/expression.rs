//! Expressions. Each leaves one value on the stack.

use std::rc::Rc;

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, ExprCall, ExprCompare, UnaryOp};
use ruff_text_size::Ranged;

use super::builder::Compiler;
use super::definition::Collecting;
use super::scope::CLASS_CELL;
use crate::data::code::{CodeKind, Comparison, Op, Operator, Unary};
use crate::data::signal::Outcome;
use crate::data::value::Value;

/// With more, a call passes them in a list.
const MOST_STACKED_ARGUMENTS: usize = 200;

pub fn operator(operator: ast::Operator) -> Operator {
    match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::MatMult => Operator::MatrixMultiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::Mod => Operator::Remainder,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::FloorDiv => Operator::FloorDivide,
    }
}

fn comparison(comparison: CmpOp) -> Comparison {
    match comparison {
        CmpOp::Eq => Comparison::Equal,
        CmpOp::NotEq => Comparison::NotEqual,
        CmpOp::Lt => Comparison::Less,
        CmpOp::LtE => Comparison::LessOrEqual,
        CmpOp::Gt => Comparison::Greater,
        CmpOp::GtE => Comparison::GreaterOrEqual,
        CmpOp::Is => Comparison::Is,
        CmpOp::IsNot => Comparison::IsNot,
        CmpOp::In => Comparison::In,
        CmpOp::NotIn => Comparison::NotIn,
    }
}

impl<'a> Compiler<'a> {
    pub fn expression_or_none(&mut self, expr: Option<&'a Expr>) -> Outcome<()> {
        match expr {
            Some(expr) => self.expression(expr)?,
            None => self.constant(Value::None),
        }
        Ok(())
    }

    fn operation(&mut self, whole: &Expr, operands: &[&'a Expr], op: Op) -> Outcome<()> {
        operands
            .iter()
            .try_for_each(|operand| self.expression(operand))?;
        self.at(whole);
        self.emit(op);
        Ok(())
    }

    pub fn expression(&mut self, expr: &'a Expr) -> Outcome<()> {
        self.at(expr);
        if let Some(value) = self.fold(expr) {
            self.constant(value);
            return Ok(());
        }
        match expr {
            Expr::Name(name) => self.load(&name.id),
            Expr::Attribute(attribute) => self.load_attribute(attribute)?,
            Expr::Subscript(item) => self.operation(expr, &[&item.value, &item.slice], Op::Item)?,
            Expr::BinOp(sum) => {
                self.operation(expr, &[&sum.left, &sum.right], Op::Binary(operator(sum.op)))?
            }
            Expr::UnaryOp(unary) => {
                let op = match unary.op {
                    UnaryOp::Not => Op::Not,
                    UnaryOp::USub => Op::Unary(Unary::Minus),
                    UnaryOp::UAdd => Op::Unary(Unary::Plus),
                    UnaryOp::Invert => Op::Unary(Unary::Invert),
                };
                self.operation(expr, &[&unary.operand], op)?;
            }
            Expr::BoolOp(chain) => {
                let end = self.label();
                for (index, part) in chain.values.iter().enumerate() {
                    if index > 0 {
                        self.emit(Op::JumpOrPop(chain.op == BoolOp::Or, end.0));
                    }
                    self.expression(part)?;
                    self.at(part);
                }
                self.place(end);
            }
            Expr::Compare(chain) => self.comparisons(chain)?,
            Expr::If(choice) => {
                let [otherwise, end] = [(); 2].map(|()| self.label());
                self.jump_if(&choice.test, false, otherwise)?;
                self.expression(&choice.body)?;
                self.jump(end);
                self.place(otherwise);
                self.expression(&choice.orelse)?;
                self.place(end);
            }
            Expr::Named(named) => {
                self.operation(expr, &[&named.value], Op::Copy(0))?;
                self.assign(&named.target)?;
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Lambda(lambda) => self.lambda(lambda)?,
            Expr::List(list) => self.list(&list.elts)?,
            Expr::Tuple(tuple) => self.tuple(&tuple.elts)?,
            Expr::Set(set) => self.set(&set.elts)?,
            Expr::Dict(dict) => self.dict(&dict.items)?,
            Expr::FString(string) => self.f_string(string)?,
            Expr::Slice(slice) => {
                for part in [&slice.lower, &slice.upper, &slice.step] {
                    self.expression_or_none(part.as_deref())?;
                }
                self.emit(Op::Slice);
            }
            Expr::ListComp(list) => {
                self.comprehension(expr, &list.generators, Collecting::List(&list.elt))?
            }
            Expr::SetComp(set) => {
                self.comprehension(expr, &set.generators, Collecting::Set(&set.elt))?
            }
            Expr::Generator(lazy) => {
                self.comprehension(expr, &lazy.generators, Collecting::Generator(&lazy.elt))?
            }
            Expr::DictComp(dict) => {
                let key = dict.key.as_deref().unwrap_or(&dict.value);
                self.comprehension(expr, &dict.generators, Collecting::Dict(key, &dict.value))?;
            }
            Expr::Yield(give) => {
                self.body().code.is_generator = true;
                self.expression_or_none(give.value.as_deref())?;
                self.emit(Op::Yield);
            }
            Expr::YieldFrom(give) => self.yield_from(give)?,
            Expr::BytesLiteral(_) => self.unsupported("bytes"),
            Expr::NumberLiteral(_) => self.unsupported("complex numbers"),
            _ => self.unsupported("this kind of expression"),
        }
        Ok(())
    }

    fn yield_from(&mut self, give: &'a ast::ExprYieldFrom) -> Outcome<()> {
        self.body().code.is_generator = true;
        self.body().code.delegates = true;
        self.expression(&give.value)?;
        let state = self.each(give.range(), false, |compiler, next| {
            compiler.emit(Op::Yield);
            compiler.constant(Value::None);
            compiler.emit(Op::Compare(Comparison::Is));
            compiler.emit(Op::JumpIf(true, next.0));
            compiler.unsupported("send() through yield from");
            Ok(())
        })?;
        self.emit(Op::Delegated(state));
        Ok(())
    }

    fn comparisons(&mut self, chain: &'a ExprCompare) -> Outcome<()> {
        let [failed, end] = [(); 2].map(|()| self.label());
        let mut left = &*chain.left;
        self.expression(left)?;
        for (index, (&how, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            let is_last = index + 1 == chain.ops.len();
            self.expression(right)?;
            self.at_name(left.range().cover(right.range()), chain);
            if is_last {
                self.emit(Op::Compare(comparison(how)));
            } else {
                self.emit(Op::Link(comparison(how)));
                self.emit(Op::JumpOrPop(false, failed.0));
            }
            left = right;
        }
        if chain.ops.len() > 1 {
            self.jump(end);
            self.place(failed);
            self.emit(Op::Swap(1));
            self.emit(Op::Pop);
            self.place(end);
        }
        Ok(())
    }

    /// `super()` is given its class and `self` here, where they are known.
    fn bare_super(&mut self, call: &ExprCall) -> bool {
        let is_super = call
            .func
            .as_name_expr()
            .is_some_and(|name| name.id == "super");
        let body = self.body();
        let is_method =
            body.code.kind == CodeKind::Function && body.scope.free.contains(CLASS_CELL);
        let receiver = body
            .slots
            .iter()
            .find(|(_, slot)| **slot == 0)
            .map(|(name, _)| *name);
        let has_receiver = body.code.parameters.positional > 0;
        match receiver
            .filter(|_| is_super && call.arguments.is_empty() && is_method && has_receiver)
        {
            Some(receiver) => {
                ["super", CLASS_CELL, receiver]
                    .into_iter()
                    .for_each(|name| self.load(name));
                self.emit(Op::Call(2));
                true
            }
            None => false,
        }
    }

    fn call(&mut self, call: &'a ExprCall) -> Outcome<()> {
        if self.bare_super(call) {
            return Ok(());
        }
        let (args, keywords) = (&call.arguments.args, &call.arguments.keywords);
        let count = call.arguments.len();
        let spreads = count > MOST_STACKED_ARGUMENTS
            || args.iter().any(Expr::is_starred_expr)
            || keywords.iter().any(|keyword| keyword.arg.is_none());
        if spreads {
            return self.spread_call(call);
        }
        let method = call.func.as_attribute_expr();
        match method {
            Some(method) => {
                self.expression(&method.value)?;
                self.attribute_op(method, Op::Method);
            }
            None => self.expression(&call.func)?,
        }
        let values = args
            .iter()
            .chain(keywords.iter().map(|keyword| &keyword.value));
        values
            .into_iter()
            .try_for_each(|value| self.expression(value))?;
        match method {
            Some(attribute) => self.at_name(call, &attribute.attr),
            None => self.at(call),
        }
        let op = match method {
            Some(_) if keywords.is_empty() => Op::CallMethod(count as u16),
            None if keywords.is_empty() => Op::Call(count as u16),
            _ => {
                let count = count + usize::from(method.is_some());
                let names = keywords.iter().filter_map(|keyword| keyword.arg.as_ref());
                let names = names.map(|name| self.machine.name(name)).collect();
                let lists = &mut Rc::make_mut(&mut self.machine.program).keywords;
                lists.push(names);
                Op::CallNamed(count as u16, lists.len() as u32 - 1)
            }
        };
        self.emit(op);
        Ok(())
    }

    fn spread_call(&mut self, call: &'a ExprCall) -> Outcome<()> {
        self.expression(&call.func)?;
        self.list(&call.arguments.args)?;
        self.emit(Op::Dict);
        for keyword in &call.arguments.keywords {
            if let Some(name) = &keyword.arg {
                self.emit(Op::Dict);
                let key = self.text(name);
                self.constant(key);
            }
            self.expression(&keyword.value)?;
            if keyword.arg.is_some() {
                self.emit(Op::Insert);
            }
            self.emit(Op::Merge { as_arguments: true });
        }
        self.at(call);
        self.emit(Op::CallSpread);
        Ok(())
    }
}
