//! Splits a line of Python for syntax colouring.

use ruff_python_ast::PySourceType;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Plain,
    Keyword,
    Number,
    Text,
}

/// The whole line, piece by piece.
pub fn pieces(line: &str) -> Vec<(&str, Ink)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for token in ruff_python_parser::parse_unchecked_source(line, PySourceType::Python).tokens() {
        let start = token.start().to_usize();
        let end = token.end().to_usize();
        let ink = match token.kind() {
            TokenKind::Int | TokenKind::Float => Ink::Number,
            TokenKind::String | TokenKind::FStringMiddle => Ink::Text,
            kind if kind.is_keyword() => Ink::Keyword,
            _ => Ink::Plain,
        };
        if done <= start && start < end {
            pieces.extend([(&line[done..start], Ink::Plain), (&line[start..end], ink)]);
            done = end;
        }
    }
    pieces.push((&line[done..], Ink::Plain));
    pieces
}
