//! Which expressions are plain enough to trust without running the rest of the file.

use ruff_python_ast::{Expr, ExprCall, Number, Operator, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

const PURE_FUNCTIONS: [&str; 6] = ["int", "round", "float", "abs", "list", "tuple"];
pub const NOT_FOLLOWED: &str = "platlab cannot follow this sum. Write the value out plainly";

/// Why a value is not known, and the byte where that starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub at: usize,
    pub why: String,
}

pub fn unknown<T>(at: usize, why: impl Into<String>) -> Result<T, Unknown> {
    Err(Unknown {
        at,
        why: why.into(),
    })
}

pub fn start(node: &impl Ranged) -> usize {
    node.start().to_usize()
}

/// Looks over an expression, and works nothing out.
pub struct Inspection<'r> {
    /// Whether the name at this byte has a value that can be used.
    pub check_name: &'r dyn Fn(&str, usize) -> Result<(), Unknown>,
    /// Whether the file has a function of its own by this name.
    pub is_defined: &'r dyn Fn(&str) -> bool,
    /// The items of its lists and tuples that may be rows.
    pub items: Vec<TextRange>,
}

impl Inspection<'_> {
    pub fn look_at(&mut self, expr: &Expr) -> Result<(), Unknown> {
        use Operator::*;
        let at = start(expr);
        match expr {
            Expr::Tuple(tuple) => self.look_at_items(&tuple.elts),
            Expr::List(list) => self.look_at_items(&list.elts),
            Expr::NumberLiteral(literal) => match literal.value {
                Number::Complex { .. } => {
                    unknown(at, "this is not an ordinary number. Remove the j")
                }
                _ => Ok(()),
            },
            Expr::Name(name) => (self.check_name)(&name.id, at),
            Expr::UnaryOp(unary) if matches!(unary.op, UnaryOp::USub | UnaryOp::UAdd) => {
                self.look_at(&unary.operand)
            }
            Expr::BinOp(sum) => {
                self.look_at(&sum.left)?;
                self.look_at(&sum.right)?;
                if matches!(sum.op, Add | Sub | Mult | Div | FloorDiv | Mod | Pow) {
                    Ok(())
                } else {
                    unknown(at, NOT_FOLLOWED)
                }
            }
            Expr::Subscript(subscript) if subscript.slice.is_tuple_expr() => unknown(
                start(&*subscript.slice),
                "a comma is missing before this row. Add it",
            ),
            Expr::Subscript(subscript) => {
                self.look_at(&subscript.value)?;
                self.look_at(&subscript.slice)
            }
            Expr::Call(call) => self.look_at_call(call, at),
            Expr::StringLiteral(_) => unknown(at, "this is text, not a number. Remove the quotes"),
            _ => unknown(
                at,
                "platlab reads only numbers, sums and lists, and runs no code. Write the value out plainly",
            ),
        }
    }

    pub fn look_at_items(&mut self, items: &[Expr]) -> Result<(), Unknown> {
        for item in items {
            self.look_at(item)?;
            self.items
                .extend((!item.is_number_literal_expr()).then(|| item.range()));
        }
        Ok(())
    }

    fn look_at_call(&mut self, call: &ExprCall, at: usize) -> Result<(), Unknown> {
        match (&*call.func, &*call.arguments.args) {
            (Expr::Tuple(_) | Expr::List(_), _) => unknown(
                call.func.end().to_usize() - 1,
                "a comma is missing after this row. Add it",
            ),
            (Expr::Call(inner), _) => {
                self.look_at_call(inner, at)?;
                unknown(at, "a comma is missing here. Add it")
            }
            (Expr::Name(name), [argument])
                if PURE_FUNCTIONS.contains(&name.id.as_str())
                    && !(self.is_defined)(&name.id)
                    && call.arguments.keywords.is_empty()
                    && self.look_at(argument).is_ok() =>
            {
                Ok(())
            }
            _ => unknown(
                at,
                "this calls a function, and platlab runs no code. Write the value out plainly",
            ),
        }
    }
}
