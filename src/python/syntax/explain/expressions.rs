//! Expressions, and the mistakes that CPython knows in them.

use super::reader::{MEANT_EQUALS, Read, Reader, Stop, explained};
use super::shape::Shape;
use crate::syntax::scan::Kind;

const ARITHMETIC: [&str; 13] = [
    "+", "-", "*", "/", "//", "%", "@", "**", "<<", ">>", "&", "|", "^",
];
const COMPARISONS: [&str; 7] = ["==", "!=", "<", "<=", ">", ">=", "in"];

pub type Rule<'a> = fn(&mut Reader<'a>) -> Read<Shape>;

impl<'a> Reader<'a> {
    /// The right side of an assignment.
    pub fn value(&mut self) -> Read<Shape> {
        let line = self.peek().line;
        if !self.eat("yield") {
            return self.expressions();
        }
        if self.after("from", Self::expression)?.is_none() {
            self.attempt(Self::expressions)?;
        }
        Ok(Shape::new("yield expression", line))
    }

    pub fn expressions(&mut self) -> Read<Shape> {
        self.bare_tuple(|reader| reader.starred_or(Self::expression))
    }

    /// What stands between `for` and `in`, or after `del`.
    pub fn targets(&mut self) -> Read<Shape> {
        self.bare_tuple(|reader| reader.starred_or(Self::arithmetic))
    }

    pub fn elements(&mut self) -> Read<Shape> {
        self.bare_tuple(Self::element)
    }

    pub fn element(&mut self) -> Read<Shape> {
        self.starred_or(Self::condition)
    }

    fn bare_tuple(&mut self, rule: Rule<'a>) -> Read<Shape> {
        let first = rule(self)?;
        if !self.at(&[","]) {
            return Ok(first);
        }
        Ok(Shape::holding(
            "tuple",
            first.line,
            &self.more(first, rule)?,
        ))
    }

    /// `first` and the items after it, with any comma at the end.
    pub fn more(&mut self, first: Shape, rule: Rule<'a>) -> Read<Vec<Shape>> {
        let mut items = vec![first];
        while self.eat(",")
            && let Some(item) = self.attempt(rule)?
        {
            items.push(item);
        }
        Ok(items)
    }

    fn starred_or(&mut self, rule: Rule<'a>) -> Read<Shape> {
        if !self.eat("*") {
            return rule(self);
        }
        let inner = self.arithmetic()?;
        Ok(Shape::holding("starred", inner.line, &[inner]))
    }

    /// An expression where `:=` may stand, and where `=` was probably meant as `==`.
    pub fn condition(&mut self) -> Read<Shape> {
        let first = self.peek();
        let start = self.position;
        let shape = self.walrus_or_expression()?;
        if !self.hints {
            return Ok(shape);
        }
        let noun = shape.noun;
        if self.fits(|reader| reader.expect(":=").and_then(|()| reader.expression()))? {
            let message = format!("cannot use assignment expressions with {noun}");
            return explained(shape.line, message);
        }
        if !self.at(&["="]) {
            return Ok(shape);
        }
        let is_name = first.kind == Kind::Name && self.position == start + 1;
        let end = std::mem::replace(&mut self.position, start);
        let reads_as_test = self.fits(|reader| {
            let left = reader.attempt(Self::atom)?.map_or("", |atom| atom.noun);
            reader.position = start;
            reader.arithmetic()?;
            reader.expect("=")?;
            reader.arithmetic()?;
            let is_exempt = [
                "list",
                "tuple",
                "generator expression",
                "True",
                "False",
                "None",
            ];
            let fits = !is_exempt.contains(&left) && !reader.at(&["=", ":="]);
            fits.then_some(()).ok_or(Stop::NoMatch)
        })?;
        self.position = end;
        match (reads_as_test, is_name) {
            (false, _) => Ok(shape),
            (true, true) => explained(shape.line, MEANT_EQUALS),
            (true, false) => explained(
                shape.line,
                format!("cannot assign to {noun} here. Maybe you meant '==' instead of '='?"),
            ),
        }
    }

    pub fn walrus_or_expression(&mut self) -> Read<Shape> {
        if !self.at_name_then(":=") {
            return self.expression();
        }
        self.position += 2;
        Ok(Shape::new("named expression", self.expression()?.line))
    }

    pub fn expression(&mut self) -> Read<Shape> {
        self.nested(|reader| {
            let first = reader.peek();
            if reader.eat("lambda") {
                reader.parameters(":")?;
                reader.expect(":")?;
                reader.expression()?;
                return Ok(Shape::new("lambda", first.line));
            }
            let start = reader.position;
            let shape = reader.logic()?;
            if reader.hints {
                reader.look_for_missing_mark(start)?;
            }
            let choice = reader.after("if", |reader| {
                reader.logic()?;
                if !reader.at(&["else", ":"]) {
                    return reader.hint(shape.line, "expected 'else' after 'if' expression");
                }
                reader.expect("else")?;
                reader.expression()
            })?;
            Ok(choice.map_or(shape, |_| Shape::new("conditional expression", shape.line)))
        })
    }

    /// Two expressions side by side: a forgotten comma, or `print` with no brackets.
    fn look_for_missing_mark(&mut self, start: usize) -> Read {
        let end = std::mem::replace(&mut self.position, start);
        let first = self.peek();
        let second = self.ahead(1);
        let is_name = first.kind == Kind::Name;
        let is_old_statement = ["print", "exec"].contains(&first.text);
        // CPython matches a soft keyword by its first letters, so `c` and `m` count too.
        let is_soft = ["match", "case", "_"]
            .iter()
            .any(|word| word.starts_with(first.text));
        let is_exempt = is_soft || is_name && second.kind == Kind::Text;
        self.position = end;
        let in_brackets = self.previous().bracketed;
        if !is_exempt
            && self.fits(|reader| reader.without_hints(Self::expression))?
            && in_brackets
            && !(is_old_statement && end == start + 1)
        {
            return explained(first.line, "invalid syntax. Perhaps you forgot a comma?");
        }
        self.position = start + 1;
        let may_follow = is_name && second.text != "(" && (is_old_statement || end == start + 1);
        if may_follow && self.fits(Self::expressions)? && is_old_statement {
            let name = first.text;
            let message =
                format!("Missing parentheses in call to '{name}'. Did you mean {name}(...)?");
            return explained(first.line, message);
        }
        self.position = end;
        Ok(())
    }

    /// Operands joined by whatever `operator` reads. Their precedence changes no message.
    fn chain(
        &mut self,
        noun: &'static str,
        operator: fn(&mut Self) -> bool,
        operand: Rule<'a>,
    ) -> Read<Shape> {
        let mut shape = operand(self)?;
        let link = |reader: &mut Self| {
            if operator(reader) {
                operand(reader)
            } else {
                Err(Stop::NoMatch)
            }
        };
        while self.attempt(link)?.is_some() {
            shape = Shape::new(noun, shape.line);
        }
        Ok(shape)
    }

    fn prefixed(&mut self, prefixes: &[&str], operand: Rule<'a>) -> Read<Shape> {
        let line = self.peek().line;
        let is_prefixed = self.at(prefixes);
        while self.eat_any(prefixes) {}
        let shape = operand(self)?;
        Ok(if is_prefixed {
            Shape::new("expression", line)
        } else {
            shape
        })
    }

    pub fn logic(&mut self) -> Read<Shape> {
        let operator = |reader: &mut Self| reader.eat_any(&["and", "or"]);
        self.chain("expression", operator, |reader| {
            reader.prefixed(&["not"], Self::comparison)
        })
    }

    fn comparison(&mut self) -> Read<Shape> {
        let operator = |reader: &mut Self| {
            if reader.eat("is") {
                reader.eat("not");
                return true;
            }
            reader.eat_any(&COMPARISONS) || reader.eat("not") && reader.eat("in")
        };
        self.chain("comparison", operator, Self::arithmetic)
    }

    pub fn arithmetic(&mut self) -> Read<Shape> {
        let operator = |reader: &mut Self| reader.eat_any(&ARITHMETIC);
        self.chain("expression", operator, |reader| {
            reader.prefixed(&["+", "-", "~", "await"], Self::primary)
        })
    }

    fn primary(&mut self) -> Read<Shape> {
        let mut shape = self.nested(Self::atom)?;
        while let Some(noun) = self.attempt(Self::trailer)? {
            shape = Shape::new(noun, shape.line);
        }
        Ok(shape)
    }

    fn trailer(&mut self) -> Read<&'static str> {
        if self.eat(".") {
            return self.expect_kind(Kind::Name).map(|()| "attribute");
        }
        if self.eat("[") {
            self.bare_tuple(Self::slice)?;
            return self.expect("]").map(|()| "subscript");
        }
        self.arguments().map(|()| "function call")
    }

    fn slice(&mut self) -> Read<Shape> {
        let start = self.position;
        let line = self.peek().line;
        self.attempt(Self::element)?;
        for _ in 0..2 {
            if self.eat(":") {
                self.attempt(Self::expression)?;
            }
        }
        (self.position > start)
            .then_some(Shape::new("slice", line))
            .ok_or(Stop::NoMatch)
    }
}
