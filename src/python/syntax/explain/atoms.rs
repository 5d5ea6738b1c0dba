//! Literals and whatever stands in brackets, and the mistakes that CPython knows in them.

use super::reader::{GrammarReader, GrammarStop, Read, explained};
use super::shape::ExprShape;
use crate::syntax::literals;
use crate::syntax::scan::{LexemeKind, scan};

impl GrammarReader<'_> {
    pub fn atom(&mut self) -> Read<ExprShape> {
        let token = self.peek();
        let noun = match (token.kind, token.text) {
            (LexemeKind::Text, _) => return self.texts(),
            (_, "(") => return self.round_brackets(),
            (_, "[") => return self.display("]", "list", "list comprehension"),
            (_, "{") => return self.curly_brackets(),
            (LexemeKind::Name, _) => "name",
            (LexemeKind::Number, _) => "literal",
            (_, "True") => "True",
            (_, "False") => "False",
            (_, "None") => "None",
            (_, "...") => "ellipsis",
            _ => return Err(GrammarStop::NoMatch),
        };
        self.position += 1;
        Ok(ExprShape::new(noun, token.line))
    }

    fn texts(&mut self) -> Read<ExprShape> {
        let mut shape = ExprShape::new("literal", self.peek().line);
        let mut texts = Vec::new();
        while self.eat_kind(LexemeKind::Text) {
            texts.push(self.previous());
        }
        let next_line = self.peek().line;
        for text in texts {
            let fields = literals::check_escapes(text.text).and(literals::fields(text.text));
            for field in fields.or_else(|message| explained(next_line, message))? {
                check_field(field, text.line)?;
                shape = ExprShape::new("f-string expression", shape.line);
            }
        }
        Ok(shape)
    }

    fn round_brackets(&mut self) -> Read<ExprShape> {
        if self.ahead(1).text != "yield" {
            return self.display(")", "tuple", "generator expression");
        }
        self.position += 1;
        let shape = self.value()?;
        self.expect(")").map(|()| shape)
    }

    fn display(
        &mut self,
        closing: &str,
        noun: &'static str,
        comprehension: &'static str,
    ) -> Read<ExprShape> {
        let line = self.peek().line;
        self.position += 1;
        if self.eat(closing) {
            return Ok(ExprShape::holding(noun, line, &[]));
        }
        let first = self.element()?;
        let is_starred = first.noun == "starred";
        if closing == ")" && self.eat(")") {
            if is_starred {
                return self.hint(first.line, "cannot use starred expression here");
            }
            return Ok(first);
        }
        if self.loops()? {
            if is_starred {
                return self.hint(
                    first.line,
                    "iterable unpacking cannot be used in comprehension",
                );
            }
            return self
                .expect(closing)
                .map(|()| ExprShape::new(comprehension, line));
        }
        let items = self.more(first, Self::element)?;
        if closing != ")" && self.hints && self.loops()? {
            let message = "did you forget parentheses around the comprehension target?";
            return explained(first.line, message);
        }
        self.expect(closing)
            .map(|()| ExprShape::holding(noun, line, &items))
    }

    fn curly_brackets(&mut self) -> Read<ExprShape> {
        let line = self.peek().line;
        let dictionary = self.after("{", |reader| {
            if let Some(first) = reader.attempt(|reader| reader.entry(true))?
                && !reader.loops()?
            {
                reader.more(first, |reader| reader.entry(false))?;
            }
            reader.expect("}")
        })?;
        if dictionary.is_some() {
            return Ok(ExprShape::new("dict literal", line));
        }
        let set = self.display("}", "set display", "set comprehension")?;
        Ok(ExprShape::new(set.noun, line))
    }

    fn entry(&mut self, is_first: bool) -> Read<ExprShape> {
        if self.eat("**") {
            return self.arithmetic();
        }
        let key = if is_first {
            self.expression()?
        } else {
            self.without_hints(Self::expression)?
        };
        if !is_first && !self.at(&[":"]) {
            return explained(key.line, "':' expected after dictionary key");
        }
        self.expect(":")?;
        if self.at(&["}", ","]) {
            return explained(
                self.previous().line,
                "expression expected after dictionary key and ':'",
            );
        }
        self.expression()
    }

    /// Reads the `for` and `if` clauses of a comprehension, if there are any.
    pub fn loops(&mut self) -> Read<bool> {
        let start = self.position;
        let clause = |reader: &mut Self| {
            reader.eat("async");
            reader.expect("for")?;
            reader.loop_targets()?;
            reader.logic()?;
            while reader.after("if", Self::logic)?.is_some() {}
            Ok(())
        };
        while self.attempt(clause)?.is_some() {}
        Ok(self.position > start)
    }

    /// The targets of a `for`, and its `in`.
    pub fn loop_targets(&mut self) -> Read {
        let start = self.position;
        let targets = self.targets()?;
        if targets.unassignable.is_none() && self.eat("in") {
            return Ok(());
        }
        if self.hints {
            self.position = start;
            self.expressions()?;
        }
        self.assignable(targets, "assign to")?;
        self.hint_here("invalid syntax")
    }

    pub fn assignable(&self, shape: ExprShape, verb: &str) -> Read {
        match shape.unassignable {
            Some((noun, line)) => self.hint(line, format!("cannot {verb} {noun}")),
            None => Ok(()),
        }
    }
}

/// CPython reads each field of an f-string as a small program in brackets.
fn check_field(field: &str, line: usize) -> Read {
    let bracketed = format!("({field})");
    let scanned = scan(&bracketed);
    if let Some(fault) = scanned.fault {
        return explained(line, fault.error.message);
    }
    if GrammarReader::new(&scanned.tokens, false)
        .expression()
        .is_ok()
    {
        return Ok(());
    }
    match GrammarReader::new(&scanned.tokens, true).expression() {
        Err(GrammarStop::Explained(error)) => {
            explained(line, format!("f-string: {}", error.message))
        }
        Err(GrammarStop::GaveUp) => Err(GrammarStop::GaveUp),
        _ => explained(line, "f-string: invalid syntax"),
    }
}
