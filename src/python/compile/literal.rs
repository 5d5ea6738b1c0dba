//! Constants, displays of lists, sets and dicts, and f-strings.

use num_bigint::BigInt;
use num_traits::Num;
use ruff_python_ast::{
    ConversionFlag, DictItem, Expr, ExprFString, FStringPart, Int, InterpolatedStringElement,
    InterpolatedStringElements, Number, UnaryOp,
};

use super::builder::Compiler;
use crate::data::code::{Conversion, Op};
use crate::data::signal::Outcome;
use crate::data::value::Value;

/// The parser keeps a large number as it was typed.
fn big_literal(number: &Int) -> Option<BigInt> {
    let typed = number.to_string().to_lowercase().replace('_', "");
    let (radix, digits) = match typed.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, &*typed),
    };
    BigInt::from_str_radix(digits, radix).ok()
}

/// Whether CPython would work it out while compiling.
fn is_constant(expr: &Expr) -> bool {
    match expr {
        Expr::UnaryOp(unary) => is_constant(&unary.operand),
        Expr::BinOp(binary) => is_constant(&binary.left) && is_constant(&binary.right),
        Expr::Tuple(tuple) => tuple.elts.iter().all(is_constant),
        _ => expr.is_literal_expr(),
    }
}

impl<'a> Compiler<'a> {
    /// The value of an expression that is always the same.
    pub fn fold(&mut self, expr: &Expr) -> Option<Value> {
        Some(match expr {
            Expr::NoneLiteral(_) => Value::None,
            Expr::EllipsisLiteral(_) => Value::Ellipsis,
            Expr::BooleanLiteral(truth) => Value::from(truth.value),
            Expr::StringLiteral(text) => self.text(text.value.to_str()),
            Expr::NumberLiteral(number) => match &number.value {
                Number::Int(int) => match int.as_i64() {
                    Some(small) => Value::Int(small),
                    None => self.machine.new_int(big_literal(int)?),
                },
                Number::Float(float) => Value::from(*float),
                Number::Complex { .. } => return None,
            },
            Expr::UnaryOp(unary)
                if unary.op == UnaryOp::USub && unary.operand.is_number_literal_expr() =>
            {
                match self.fold(&unary.operand)? {
                    Value::Int(int) => Value::Int(-int),
                    Value::Float(float) => Value::from(-float.get()),
                    _ => return None,
                }
            }
            Expr::Tuple(tuple) => self.fold_tuple(&tuple.elts)?,
            _ => return None,
        })
    }

    fn fold_tuple(&mut self, items: &[Expr]) -> Option<Value> {
        let items: Vec<Value> = items
            .iter()
            .map(|item| self.fold(item))
            .collect::<Option<_>>()?;
        Some(self.machine.new_tuple(items))
    }

    pub fn list(&mut self, items: &'a [Expr]) -> Outcome<()> {
        let plain = items
            .iter()
            .take_while(|item| !item.is_starred_expr())
            .count();
        items[..plain]
            .iter()
            .try_for_each(|item| self.expression(item))?;
        self.emit(Op::List(plain as u32));
        self.add_each(&items[plain..])
    }

    pub fn tuple(&mut self, items: &'a [Expr]) -> Outcome<()> {
        if items.iter().any(Expr::is_starred_expr) {
            self.list(items)?;
            self.emit(Op::ListToTuple);
        } else {
            items.iter().try_for_each(|item| self.expression(item))?;
            self.emit(Op::Tuple(items.len() as u32));
        }
        Ok(())
    }

    pub fn set(&mut self, items: &'a [Expr]) -> Outcome<()> {
        if items.len() > 2 && items.iter().all(is_constant) {
            self.tuple(items)?;
            self.emit(Op::ConstantSet);
            return Ok(());
        }
        self.emit(Op::Set);
        self.add_each(items)
    }

    fn add_each(&mut self, items: &'a [Expr]) -> Outcome<()> {
        for item in items {
            let (value, op) = match item {
                Expr::Starred(starred) => (&*starred.value, Op::Extend),
                _ => (item, Op::Append),
            };
            self.expression(value)?;
            self.emit(op);
        }
        Ok(())
    }

    pub fn dict(&mut self, items: &'a [DictItem]) -> Outcome<()> {
        self.emit(Op::Dict);
        for item in items {
            item.key.iter().try_for_each(|key| self.expression(key))?;
            self.expression(&item.value)?;
            self.emit(if item.key.is_some() {
                Op::Insert
            } else {
                Op::Merge {
                    as_arguments: false,
                }
            });
        }
        Ok(())
    }

    pub fn f_string(&mut self, string: &'a ExprFString) -> Outcome<()> {
        let mut pieces = 0;
        for part in &string.value {
            pieces += match part {
                FStringPart::Literal(literal) => self.piece(&literal.value),
                FStringPart::FString(inner) => self.pieces(&inner.elements)?,
            };
        }
        self.emit(Op::Join(pieces));
        Ok(())
    }

    pub fn piece(&mut self, text: &str) -> u32 {
        let text = self.text(text);
        self.constant(text);
        1
    }

    /// Pushes texts, and says how many.
    fn pieces(&mut self, elements: &'a InterpolatedStringElements) -> Outcome<u32> {
        let mut pieces = 0;
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Literal(literal) => {
                    pieces += self.piece(&literal.value);
                    continue;
                }
                InterpolatedStringElement::Interpolation(field) => field,
            };
            if let Some(typed) = &field.debug_text {
                pieces += self.piece(typed.as_str());
            }
            self.expression(&field.expression)?;
            if let Some(spec) = &field.format_spec {
                let parts = self.pieces(&spec.elements)?;
                self.emit(Op::Join(parts));
            }
            let has_spec = field.format_spec.is_some();
            let conversion = match field.conversion {
                ConversionFlag::None if field.debug_text.is_some() && !has_spec => Conversion::Repr,
                ConversionFlag::None => Conversion::None,
                ConversionFlag::Str => Conversion::Str,
                ConversionFlag::Repr => Conversion::Repr,
                ConversionFlag::Ascii => {
                    self.unsupported("!a in an f-string");
                    Conversion::Repr
                }
            };
            self.at(field);
            self.emit(Op::Format {
                conversion,
                has_spec,
            });
            pieces += 1;
        }
        Ok(pieces)
    }
}
