//! Limits that keep the parser, and every walk of its tree, inside the browser's 1 MB of stack.

use super::error::{SyntaxError, SyntaxKind};
use super::literals;
use super::scan::{Lexeme, LexemeKind, scan};

pub const MOST_SOURCE_BYTES: usize = 1_000_000;
/// Of blocks, brackets and prefix operators together.
pub const DEEPEST_NESTING: u16 = 100;
/// Of operators, dots and calls that each wrap all that came before, as in `a + b + c`.
const LONGEST_CHAIN: usize = 200;

/// For whatever takes a Python file in, before it is compiled.
pub fn check_source_size(bytes: usize) -> Result<(), String> {
    match bytes {
        ..=MOST_SOURCE_BYTES => Ok(()),
        _ => Err("A Python file can be at most 1 MB. Is this the right one?".into()),
    }
}

pub fn check_size(source: &str) -> Result<(), SyntaxError> {
    if source.len() > MOST_SOURCE_BYTES {
        return Err(too_large(1, "a file of more than 1 MB"));
    }
    Ok(())
}

pub fn too_deep(line: usize) -> SyntaxError {
    too_large(
        line,
        &format!("code nested more than {DEEPEST_NESTING} deep"),
    )
}

fn too_large(line: usize, what: &str) -> SyntaxError {
    SyntaxError::new(line, format!("platlab cannot run {what}.")).of_kind(SyntaxKind::TooLarge)
}

/// The parser builds a chain in a loop, so its own limit on recursion does not see it.
pub fn check_depth(tokens: &[Lexeme]) -> Result<(), SyntaxError> {
    deepest_chain(tokens).map(drop)
}

/// The chains inside one pair of brackets.
#[derive(Default)]
struct BracketLevel {
    links: usize,
    /// Of a comprehension, whose commas end no chain.
    loops: usize,
    deepest_operand: usize,
    deepest: usize,
}

fn deepest_chain(tokens: &[Lexeme]) -> Result<usize, SyntaxError> {
    let mut level = BracketLevel::default();
    let mut outer = Vec::new();
    for token in tokens {
        match (token.kind, token.text) {
            (LexemeKind::Symbol, "(" | "[" | "{") => {
                level.links += 1;
                outer.push(std::mem::take(&mut level));
            }
            (LexemeKind::Symbol, ")" | "]" | "}") => {
                let inner = level.deepest;
                level = outer.pop().unwrap_or_default();
                level.deepest_operand = level.deepest_operand.max(inner);
            }
            (LexemeKind::Symbol, "," | ":" | ";")
            | (LexemeKind::Keyword, "and" | "or")
            | (LexemeKind::Newline, _) => {
                level.links = 0;
                level.deepest_operand = 0;
            }
            (LexemeKind::Symbol, _) | (LexemeKind::Keyword, "if" | "in" | "is" | "not") => {
                level.links += 1
            }
            (LexemeKind::Keyword, "for") if !outer.is_empty() => level.loops += 1,
            (LexemeKind::Text, text) => {
                for field in literals::fields(text).unwrap_or_default() {
                    let inner = deepest_chain(&scan(&format!("({field})")).tokens);
                    let inner = inner.unwrap_or(LONGEST_CHAIN + 1);
                    level.deepest_operand = level.deepest_operand.max(inner);
                }
            }
            _ => {}
        }
        level.deepest = level
            .deepest
            .max(level.links + level.loops + level.deepest_operand);
        if level.deepest > LONGEST_CHAIN {
            let what = format!("an expression with more than {LONGEST_CHAIN} steps in a row");
            return Err(too_large(token.line, &what));
        }
    }
    Ok(level.deepest)
}
