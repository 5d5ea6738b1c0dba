//! Statements, and the mistakes that CPython knows in them.

use super::reader::{GrammarReader, GrammarStop, Read, explained};
use crate::syntax::error::{SyntaxError, SyntaxKind};
use crate::syntax::scan::{Lexeme, LexemeKind};

const AUGMENTED: [&str; 13] = [
    "+=", "-=", "*=", "/=", "//=", "%=", "@=", "**=", "<<=", ">>=", "&=", "|=", "^=",
];

impl GrammarReader<'_> {
    pub fn program(&mut self) -> Read {
        while self.peek().kind != LexemeKind::End {
            self.statement()?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Read {
        let mut is_decorated = false;
        while self.eat("@") {
            self.condition()?;
            self.expect_kind(LexemeKind::Newline)?;
            is_decorated = true;
        }
        let is_async = self.eat("async");
        let keyword = self.peek();
        match keyword.text {
            "def" => self.function(keyword),
            "class" => self.class(keyword),
            _ if is_decorated => Err(GrammarStop::NoMatch),
            "for" | "while" => self.repetition(keyword),
            "with" => self.with(keyword),
            _ if is_async => Err(GrammarStop::NoMatch),
            "if" => self.choice(),
            "try" => self.try_and_handlers(),
            "match" | "case" if let Some(length) = self.match_header() => {
                self.position += length;
                self.colon_and_block(keyword)
            }
            _ => self.simple_statements(),
        }
    }

    /// How many tokens come before the colon, or before where it was left out. None where `match`
    /// or `case` is only a name.
    fn match_header(&self) -> Option<usize> {
        let line = self.rest_of_line();
        if ["=", ".", ":"].contains(&line.get(1)?.text) {
            return None;
        }
        let colon = line.iter().position(|it| it.text == ":" && !it.bracketed);
        colon.or(self.has_block_below().then_some(line.len()))
    }

    fn colon_and_block(&mut self, keyword: Lexeme) -> Read {
        if self.peek().kind == LexemeKind::Newline {
            return self.hint_here("expected ':'");
        }
        self.expect(":")?;
        self.block(keyword)
    }

    fn block(&mut self, keyword: Lexeme) -> Read {
        if !self.eat_kind(LexemeKind::Newline) {
            return self.simple_statements();
        }
        if !self.eat_kind(LexemeKind::Indent) {
            let owner = match keyword.text {
                "def" => "function definition".to_string(),
                "class" => "class definition".to_string(),
                other => format!("'{other}' statement"),
            };
            let message = format!(
                "expected an indented block after {owner} on line {}",
                keyword.line
            );
            let error = SyntaxError::new(self.peek().line, message);
            return Err(GrammarStop::Explained(
                error.of_kind(SyntaxKind::Indentation),
            ));
        }
        while !self.eat_kind(LexemeKind::Dedent) {
            self.nested(Self::statement)?;
        }
        Ok(())
    }

    /// An `else`, `try` or `finally` with its block, if it is there.
    fn bare_clause(&mut self, word: &str) -> Read {
        let keyword = self.peek();
        if self.eat(word) {
            self.insist(":")?;
            self.block(keyword)?;
        }
        Ok(())
    }

    fn function(&mut self, keyword: Lexeme) -> Read {
        self.expect("def")?;
        self.expect_kind(LexemeKind::Name)?;
        self.insist("(")?;
        self.parameters(")")?;
        self.expect(")")?;
        self.after("->", Self::expression)?;
        self.insist(":")?;
        self.block(keyword)
    }

    fn class(&mut self, keyword: Lexeme) -> Read {
        self.expect("class")?;
        self.expect_kind(LexemeKind::Name)?;
        self.attempt(Self::arguments)?;
        self.colon_and_block(keyword)
    }

    fn choice(&mut self) -> Read {
        loop {
            let keyword = self.peek();
            self.position += 1;
            self.condition()?;
            self.colon_and_block(keyword)?;
            if !self.at(&["elif"]) {
                return self.bare_clause("else");
            }
        }
    }

    fn repetition(&mut self, keyword: Lexeme) -> Read {
        if self.eat("for") {
            self.loop_targets()?;
            self.expressions()?;
        } else {
            self.expect("while")?;
            self.condition()?;
        }
        self.colon_and_block(keyword)?;
        self.bare_clause("else")
    }

    fn with(&mut self, keyword: Lexeme) -> Read {
        self.expect("with")?;
        let bracketed = self.after("(", |reader| {
            reader.with_items()?;
            reader.eat(",");
            reader.expect(")")?;
            reader
                .at(&[":", "\n"])
                .then_some(())
                .ok_or(GrammarStop::NoMatch)
        })?;
        if bracketed.is_none() {
            self.with_items()?;
        }
        self.colon_and_block(keyword)
    }

    fn with_items(&mut self) -> Read {
        let item = |reader: &mut Self| {
            reader.expression()?;
            let target = reader.after("as", Self::expression)?;
            target.map_or(Ok(()), |target| reader.assignable(target, "assign to"))
        };
        item(self)?;
        while self.after(",", item)?.is_some() {}
        Ok(())
    }

    fn try_and_handlers(&mut self) -> Read {
        self.bare_clause("try")?;
        if !self.at(&["except", "finally"]) {
            return self.hint_here("expected 'except' or 'finally' block");
        }
        while self.eat("except") {
            let keyword = self.previous();
            self.eat("*");
            if let Some(kind) = self.attempt(Self::expression)? {
                if self.after(",", Self::expressions)?.is_some() {
                    return self.hint(kind.line, "multiple exception types must be parenthesized");
                }
                self.alias()?;
            }
            self.colon_and_block(keyword)?;
        }
        self.bare_clause("else")?;
        self.bare_clause("finally")
    }

    fn simple_statements(&mut self) -> Read {
        self.simple_statement()?;
        while self.eat(";") && self.peek().kind != LexemeKind::Newline {
            self.simple_statement()?;
        }
        self.expect_kind(LexemeKind::Newline)
    }

    fn simple_statement(&mut self) -> Read {
        if self.eat("return") {
            self.attempt(Self::expressions)?;
        } else if self.eat("raise") {
            if self.attempt(Self::expression)?.is_some() {
                self.after("from", Self::expression)?;
            }
        } else if self.eat("assert") {
            self.expression()?;
            self.after(",", Self::expression)?;
        } else if self.eat("del") {
            let targets = self.expressions()?;
            self.assignable(targets, "delete")?;
        } else if self.eat_any(&["global", "nonlocal"]) {
            self.names(",")?;
        } else if self.eat("import") {
            self.names(".")?;
            self.alias()?;
            while self.eat(",") {
                self.names(".")?;
                self.alias()?;
            }
        } else if self.eat("from") {
            self.import_from()?;
        } else if !self.eat_any(&["pass", "break", "continue"]) {
            self.assignment_or_expression()?;
        }
        Ok(())
    }

    fn names(&mut self, separator: &str) -> Read {
        self.expect_kind(LexemeKind::Name)?;
        while self.eat(separator) {
            self.expect_kind(LexemeKind::Name)?;
        }
        Ok(())
    }

    fn alias(&mut self) -> Read {
        if self.eat("as") {
            self.expect_kind(LexemeKind::Name)
        } else {
            Ok(())
        }
    }

    fn import_from(&mut self) -> Read {
        let is_relative = self.at(&[".", "..."]);
        while self.eat_any(&[".", "..."]) {}
        if !(is_relative && self.at(&["import"])) {
            self.names(".")?;
        }
        self.expect("import")?;
        if self.eat("*") {
            return Ok(());
        }
        let is_bracketed = self.eat("(");
        loop {
            self.expect_kind(LexemeKind::Name)?;
            self.alias()?;
            if !self.eat(",") || is_bracketed && self.at(&[")"]) {
                break;
            }
            if self.peek().kind == LexemeKind::Newline {
                return self
                    .hint_here("trailing comma not allowed without surrounding parentheses");
            }
        }
        if is_bracketed {
            self.expect(")")
        } else {
            Ok(())
        }
    }

    fn assignment_or_expression(&mut self) -> Read {
        let start = self.position;
        if self.attempt(Self::assignment)?.is_some() {
            return Ok(());
        }
        if self.hints {
            // CPython tries the line as a tuple first, which finds `f(x) = 1`.
            self.fits(Self::elements)?;
            self.fits(Self::faulty_assignment)?;
        }
        self.position = start;
        self.value().map(drop)
    }

    fn assignment(&mut self) -> Read {
        let target = self.expressions()?;
        if target.is_single_target() && self.eat(":") {
            self.expression()?;
            return self.after("=", Self::value).map(drop);
        }
        if target.is_single_target() && self.eat_any(&AUGMENTED) {
            return self.value().map(drop);
        }
        let mut last = target;
        while last.unassignable.is_none() && self.eat("=") {
            last = self.value()?;
            if !self.at(&["="]) {
                return Ok(());
            }
        }
        Err(GrammarStop::NoMatch)
    }

    fn faulty_assignment(&mut self) -> Read {
        let mut target = self.value()?;
        let noun = target.noun;
        if self.after(":", Self::expression)?.is_some() {
            return match noun {
                "tuple" | "list" => explained(
                    target.line,
                    format!("only single target (not {noun}) can be annotated"),
                ),
                _ => explained(target.line, "illegal target for annotation"),
            };
        }
        if self.eat_any(&AUGMENTED) {
            self.value()?;
            let message = format!("'{noun}' is an illegal expression for augmented assignment");
            return explained(target.line, message);
        }
        while self.eat("=") {
            if target.noun == "yield expression" {
                return explained(target.line, "assignment to yield expression not possible");
            }
            self.assignable(target, "assign to")?;
            target = self.value()?;
        }
        Ok(())
    }
}
