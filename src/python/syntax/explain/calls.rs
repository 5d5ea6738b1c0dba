//! Arguments and parameters, and the mistakes that CPython knows in them.

use super::reader::{GrammarReader, GrammarStop, MEANT_EQUALS, Read};
use super::shape::ExprShape;
use crate::syntax::scan::LexemeKind;

impl GrammarReader<'_> {
    /// A call's arguments, with their brackets.
    pub fn arguments(&mut self) -> Read {
        self.expect("(")?;
        let mut after_keyword = None;
        let mut misplaced = None;
        let mut count = 0;
        while let Some(argument) = self.attempt(Self::argument)? {
            count += 1;
            match (argument.noun, after_keyword) {
                ("**", _) => after_keyword = Some(" unpacking"),
                ("=", _) => after_keyword = after_keyword.or(Some("")),
                ("*", Some(" unpacking")) => {
                    let message = "iterable argument unpacking follows keyword argument unpacking";
                    return self.hint(argument.line, message);
                }
                ("*", _) | (_, None) => {}
                _ if !self.hints => return Err(GrammarStop::NoMatch),
                _ => misplaced = misplaced.or(after_keyword),
            }
            if self.loops()? && (count > 1 || self.at(&[","])) {
                return self.hint(argument.line, "Generator expression must be parenthesized");
            }
            if !self.eat(",") {
                break;
            }
        }
        match misplaced {
            Some(how) => {
                self.hint_here(format!("positional argument follows keyword argument{how}"))
            }
            None => self.expect(")"),
        }
    }

    /// The noun of an argument that is not plain is its mark: `*`, `**` or `=`.
    fn argument(&mut self) -> Read<ExprShape> {
        let first = self.peek();
        if let Some(mark) = ["*", "**"].into_iter().find(|mark| self.eat(mark)) {
            return self.expression().map(|_| ExprShape::new(mark, first.line));
        }
        if self.at_name_then("=") {
            self.position += 2;
            self.expression()?;
            if self.loops()? {
                return self.hint(first.line, MEANT_EQUALS);
            }
            return Ok(ExprShape::new("=", first.line));
        }
        let shape = self.walrus_or_expression()?;
        match shape.noun {
            _ if !self.at(&["="]) => Ok(shape),
            "True" | "False" | "None" => self.assignable(shape, "assign to").map(|()| shape),
            _ => self.hint(
                shape.line,
                "expression cannot contain assignment, perhaps you meant \"==\"?",
            ),
        }
    }

    /// The parameters of a `def` or a `lambda`, up to `closing`.
    pub fn parameters(&mut self, closing: &str) -> Read {
        let mut has_default = false;
        let mut last_star = None;
        while !self.at(&[closing]) {
            let line = self.peek().line;
            let star = ["*", "**"].into_iter().find(|mark| self.eat(mark));
            if last_star == Some("**") {
                return self.hint(line, "arguments cannot follow var-keyword argument");
            }
            if star == Some("*") && self.at(&[closing]) {
                return self.hint(line, "named arguments must follow bare *");
            }
            if star == Some("*") && last_star.is_some() {
                return self.hint(line, "* argument may appear only once");
            }
            if closing == ")" && self.fits(Self::bracketed_names)? {
                return self.hint(line, "Function parameters cannot be parenthesized");
            }
            last_star = star.or(last_star);
            let is_divider = self.eat("/") || star == Some("*") && self.at(&[","]);
            if !is_divider {
                self.expect_kind(LexemeKind::Name)?;
                if closing == ")" {
                    self.after(":", Self::expression)?;
                }
                if star.is_none() && self.eat("=") {
                    if self.at(&[")", ","]) {
                        return self.hint(line, "expected default value expression");
                    }
                    self.expression()?;
                    has_default = true;
                } else if has_default && last_star.is_none() && self.at(&[",", closing]) {
                    return self.hint(line, "non-default argument follows default argument");
                }
            }
            if !self.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn bracketed_names(&mut self) -> Read {
        self.expect("(")?;
        self.expect_kind(LexemeKind::Name)?;
        while self.eat(",") && self.eat_kind(LexemeKind::Name) {}
        self.expect(")")
    }
}
