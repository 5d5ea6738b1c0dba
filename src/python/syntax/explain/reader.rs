//! A place in the tokens that can be wound back.

use crate::syntax::error::SyntaxError;
use crate::syntax::limits::DEEPEST_NESTING;
use crate::syntax::scan::{Lexeme, LexemeKind};

pub const MEANT_EQUALS: &str = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";

pub enum GrammarStop {
    /// This reading does not fit. Another may.
    NoMatch,
    Explained(SyntaxError),
    /// Backtracking went on too long, or too deep.
    GaveUp,
}

pub type Read<T = ()> = Result<T, GrammarStop>;

pub fn explained<T>(line: usize, message: impl Into<String>) -> Read<T> {
    Err(GrammarStop::Explained(SyntaxError::new(line, message)))
}

pub struct GrammarReader<'a> {
    tokens: &'a [Lexeme<'a>],
    pub position: usize,
    pub furthest: usize,
    /// Whether to look for well-known mistakes, as CPython does on its second reading.
    pub hints: bool,
    depth: u16,
    patience: usize,
}

impl<'a> GrammarReader<'a> {
    pub fn new(tokens: &'a [Lexeme<'a>], hints: bool) -> GrammarReader<'a> {
        GrammarReader {
            tokens,
            position: 0,
            furthest: 0,
            hints,
            depth: 0,
            patience: 10_000 + 20 * tokens.len(),
        }
    }

    pub fn ahead(&mut self, distance: usize) -> Lexeme<'a> {
        let index = (self.position + distance).min(self.tokens.len() - 1);
        self.furthest = self.furthest.max(index);
        self.tokens[index]
    }

    pub fn peek(&mut self) -> Lexeme<'a> {
        self.ahead(0)
    }

    pub fn previous(&self) -> Lexeme<'a> {
        self.tokens[self.position.saturating_sub(1)]
    }

    /// The rest of the line, which does not count as having been read.
    pub fn rest_of_line(&self) -> &'a [Lexeme<'a>] {
        let rest = &self.tokens[self.position..];
        &rest[..rest
            .iter()
            .take_while(|token| token.kind != LexemeKind::Newline)
            .count()]
    }

    pub fn has_block_below(&self) -> bool {
        let below = self.position + self.rest_of_line().len() + 1;
        self.tokens
            .get(below)
            .is_some_and(|token| token.kind == LexemeKind::Indent)
    }

    pub fn at(&mut self, texts: &[&str]) -> bool {
        texts.contains(&self.peek().text)
    }

    pub fn at_name_then(&mut self, text: &str) -> bool {
        self.peek().kind == LexemeKind::Name && self.ahead(1).text == text
    }

    pub fn eat_any(&mut self, texts: &[&str]) -> bool {
        let found = self.at(texts);
        self.position += usize::from(found);
        found
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.eat_any(&[text])
    }

    pub fn eat_kind(&mut self, kind: LexemeKind) -> bool {
        let found = self.peek().kind == kind;
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Read {
        self.eat(text).then_some(()).ok_or(GrammarStop::NoMatch)
    }

    pub fn expect_kind(&mut self, kind: LexemeKind) -> Read {
        self.eat_kind(kind)
            .then_some(())
            .ok_or(GrammarStop::NoMatch)
    }

    /// Expects a token whose absence has its own message.
    pub fn insist(&mut self, text: &str) -> Read {
        let line = self.peek().line;
        self.expect(text)
            .or_else(|_| explained(line, format!("expected '{text}'")))
    }

    /// A well-known mistake, which is only a failure to match on the first reading.
    pub fn hint<T>(&self, line: usize, message: impl Into<String>) -> Read<T> {
        if self.hints {
            explained(line, message)
        } else {
            Err(GrammarStop::NoMatch)
        }
    }

    /// A well-known mistake, placed at the last token read.
    pub fn hint_here<T>(&self, message: impl Into<String>) -> Read<T> {
        self.hint(self.tokens[self.furthest].line, message)
    }

    /// Reads by `rule`, and winds back if it does not fit.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Read<T>) -> Read<Option<T>> {
        let start = self.position;
        match rule(self) {
            Err(GrammarStop::NoMatch) => {
                self.position = start;
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Whether `rule` fits here. The place is kept either way.
    pub fn fits<T>(&mut self, rule: impl FnOnce(&mut Self) -> Read<T>) -> Read<bool> {
        let start = self.position;
        let found = self.attempt(rule)?;
        self.position = start;
        Ok(found.is_some())
    }

    /// Reads `mark` and then by `rule`, or nothing at all.
    pub fn after<T>(
        &mut self,
        mark: &str,
        rule: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<Option<T>> {
        self.attempt(|reader| reader.expect(mark).and_then(|()| rule(reader)))
    }

    pub fn without_hints<T>(&mut self, rule: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let hints = std::mem::replace(&mut self.hints, false);
        let outcome = rule(self);
        self.hints = hints;
        outcome
    }

    /// Every recursive rule goes through here, which bounds both stack and time.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth == DEEPEST_NESTING || self.patience == 0 {
            return Err(GrammarStop::GaveUp);
        }
        self.patience -= 1;
        self.depth += 1;
        let outcome = rule(self);
        self.depth -= 1;
        outcome
    }
}
