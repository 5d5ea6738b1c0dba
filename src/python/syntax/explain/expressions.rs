//! Expressions, and the mistakes that CPython knows in them.

use super::reader::{GrammarReader, GrammarStop, MEANT_EQUALS, Read, explained};
use super::shape::ExprShape;
use crate::syntax::scan::LexemeKind;

const ARITHMETIC: [&str; 13] = [
    "+", "-", "*", "/", "//", "%", "@", "**", "<<", ">>", "&", "|", "^",
];
const COMPARISONS: [&str; 7] = ["==", "!=", "<", "<=", ">", ">=", "in"];

pub type GrammarRule<'a> = fn(&mut GrammarReader<'a>) -> Read<ExprShape>;

impl<'a> GrammarReader<'a> {
    /// The right side of an assignment.
    pub fn value(&mut self) -> Read<ExprShape> {
        let line = self.peek().line;
        if !self.eat("yield") {
            return self.expressions();
        }
        if self.after("from", Self::expression)?.is_none() {
            self.attempt(Self::expressions)?;
        }
        Ok(ExprShape::new("yield expression", line))
    }

    pub fn expressions(&mut self) -> Read<ExprShape> {
        self.bare_tuple(|reader| reader.starred_or(Self::expression))
    }

    /// What stands between `for` and `in`, or after `del`.
    pub fn targets(&mut self) -> Read<ExprShape> {
        self.bare_tuple(|reader| reader.starred_or(Self::arithmetic))
    }

    pub fn elements(&mut self) -> Read<ExprShape> {
        self.bare_tuple(Self::element)
    }

    pub fn element(&mut self) -> Read<ExprShape> {
        self.starred_or(Self::condition)
    }

    fn bare_tuple(&mut self, rule: GrammarRule<'a>) -> Read<ExprShape> {
        let first = rule(self)?;
        if !self.at(&[","]) {
            return Ok(first);
        }
        Ok(ExprShape::holding(
            "tuple",
            first.line,
            &self.more(first, rule)?,
        ))
    }

    /// `first` and the items after it, with any comma at the end.
    pub fn more(&mut self, first: ExprShape, rule: GrammarRule<'a>) -> Read<Vec<ExprShape>> {
        let mut items = vec![first];
        while self.eat(",")
            && let Some(item) = self.attempt(rule)?
        {
            items.push(item);
        }
        Ok(items)
    }

    fn starred_or(&mut self, rule: GrammarRule<'a>) -> Read<ExprShape> {
        if !self.eat("*") {
            return rule(self);
        }
        let inner = self.arithmetic()?;
        Ok(ExprShape::holding("starred", inner.line, &[inner]))
    }

    /// An expression where `:=` may stand, and where `=` was probably meant as `==`.
    pub fn condition(&mut self) -> Read<ExprShape> {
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
        let is_name = first.kind == LexemeKind::Name && self.position == start + 1;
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
            fits.then_some(()).ok_or(GrammarStop::NoMatch)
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

    pub fn walrus_or_expression(&mut self) -> Read<ExprShape> {
        if !self.at_name_then(":=") {
            return self.expression();
        }
        self.position += 2;
        Ok(ExprShape::new("named expression", self.expression()?.line))
    }

    pub fn expression(&mut self) -> Read<ExprShape> {
        self.nested(|reader| {
            let first = reader.peek();
            if reader.eat("lambda") {
                reader.parameters(":")?;
                reader.expect(":")?;
                reader.expression()?;
                return Ok(ExprShape::new("lambda", first.line));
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
            Ok(choice.map_or(shape, |_| {
                ExprShape::new("conditional expression", shape.line)
            }))
        })
    }

    /// Two expressions side by side: a forgotten comma, or `print` with no brackets.
    fn look_for_missing_mark(&mut self, start: usize) -> Read {
        let end = std::mem::replace(&mut self.position, start);
        let first = self.peek();
        let second = self.ahead(1);
        let is_name = first.kind == LexemeKind::Name;
        let is_old_statement = ["print", "exec"].contains(&first.text);
        // CPython matches a soft keyword by its first letters, so `c` and `m` count too.
        let is_soft = ["match", "case", "_"]
            .iter()
            .any(|word| word.starts_with(first.text));
        let is_exempt = is_soft || is_name && second.kind == LexemeKind::Text;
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
        operand: GrammarRule<'a>,
    ) -> Read<ExprShape> {
        let mut shape = operand(self)?;
        let link = |reader: &mut Self| {
            if operator(reader) {
                operand(reader)
            } else {
                Err(GrammarStop::NoMatch)
            }
        };
        while self.attempt(link)?.is_some() {
            shape = ExprShape::new(noun, shape.line);
        }
        Ok(shape)
    }

    fn prefixed(&mut self, prefixes: &[&str], operand: GrammarRule<'a>) -> Read<ExprShape> {
        let line = self.peek().line;
        let is_prefixed = self.at(prefixes);
        while self.eat_any(prefixes) {}
        let shape = operand(self)?;
        Ok(if is_prefixed {
            ExprShape::new("expression", line)
        } else {
            shape
        })
    }

    pub fn logic(&mut self) -> Read<ExprShape> {
        let operator = |reader: &mut Self| reader.eat_any(&["and", "or"]);
        self.chain("expression", operator, |reader| {
            reader.prefixed(&["not"], Self::comparison)
        })
    }

    fn comparison(&mut self) -> Read<ExprShape> {
        let operator = |reader: &mut Self| {
            if reader.eat("is") {
                reader.eat("not");
                return true;
            }
            reader.eat_any(&COMPARISONS) || reader.eat("not") && reader.eat("in")
        };
        self.chain("comparison", operator, Self::arithmetic)
    }

    pub fn arithmetic(&mut self) -> Read<ExprShape> {
        let operator = |reader: &mut Self| reader.eat_any(&ARITHMETIC);
        self.chain("expression", operator, |reader| {
            reader.prefixed(&["+", "-", "~", "await"], Self::primary)
        })
    }

    fn primary(&mut self) -> Read<ExprShape> {
        let mut shape = self.nested(Self::atom)?;
        while let Some(noun) = self.attempt(Self::trailer)? {
            shape = ExprShape::new(noun, shape.line);
        }
        Ok(shape)
    }

    fn trailer(&mut self) -> Read<&'static str> {
        if self.eat(".") {
            return self.expect_kind(LexemeKind::Name).map(|()| "attribute");
        }
        if self.eat("[") {
            self.bare_tuple(Self::slice)?;
            return self.expect("]").map(|()| "subscript");
        }
        self.arguments().map(|()| "function call")
    }

    fn slice(&mut self) -> Read<ExprShape> {
        let start = self.position;
        let line = self.peek().line;
        self.attempt(Self::element)?;
        for _ in 0..2 {
            if self.eat(":") {
                self.attempt(Self::expression)?;
            }
        }
        (self.position > start)
            .then_some(ExprShape::new("slice", line))
            .ok_or(GrammarStop::NoMatch)
    }
}
