//! Python cut into pieces by Ruff, whether or not it compiles.

use std::ops::Range;

use ruff_python_ast::PySourceType;
pub use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer, parse_unchecked_source};
use ruff_text_size::Ranged;

/// Ruff gives places only by parsing, and the tree of a longer statement could overflow the stack.
const LONGEST_STATEMENT: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A name, a keyword or a number, or what a plain string holds, such as the key in `state["vy"]`.
    pub fn word(&self) -> Option<&'a str> {
        match self.kind {
            TokenKind::String => Some(self.text.trim_matches(['"', '\''])),
            TokenKind::Name | TokenKind::Int | TokenKind::Float => Some(self.text),
            kind => kind.is_keyword().then_some(self.text),
        }
    }
}

fn is_safe_to_parse(source: &str) -> bool {
    let mut lexer = lexer::lex(source, Mode::Module);
    let mut length = 0;
    while length <= LONGEST_STATEMENT {
        match lexer.next_token() {
            TokenKind::EndOfFile => return true,
            TokenKind::Newline => length = 0,
            _ => length += 1,
        }
    }
    false
}

fn parsed(source: &str, offset: usize) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for token in parse_unchecked_source(source, PySourceType::Python).tokens() {
        let start = offset + token.start().to_usize();
        // Recovering from a syntax error can repeat a stretch.
        let is_new = tokens.last().is_none_or(|last| last.bytes().end <= start);
        if is_new && !token.range().is_empty() && token.kind() != TokenKind::Indent {
            let text = &source[token.range()];
            tokens.push(Token {
                kind: token.kind(),
                text,
                start,
            });
        }
    }
    tokens
}

/// In order, with comments and line ends but no spaces. A single line of thousands of tokens gives none.
pub fn of(source: &str) -> Vec<Token<'_>> {
    if source.len() <= LONGEST_STATEMENT || is_safe_to_parse(source) {
        return parsed(source, 0);
    }
    let mut tokens = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        if is_safe_to_parse(line) {
            tokens.extend(parsed(line, start));
        }
        start += line.len();
    }
    tokens
}

/// See [`Token::word`].
pub fn words(source: &str) -> impl Iterator<Item = &str> {
    of(source).into_iter().filter_map(|token| token.word())
}

/// The name or keyword at the very start of a line, or nothing.
pub fn first_word(line: &str) -> &str {
    let is_word = |token: &&Token| token.kind == TokenKind::Name || token.kind.is_keyword();
    let tokens = of(line);
    let first = tokens.first().filter(|token| token.start == 0);
    first.filter(is_word).map_or("", |token| token.text)
}

pub fn without_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let comment = of(line)
        .into_iter()
        .find(|token| token.kind == TokenKind::Comment);
    comment.map_or(line, |comment| &line[..comment.start])
}

/// Where the strings and the comments are, in order. It is quick enough for each keystroke in a long file.
pub fn prose(source: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (source.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at
            + bytes
                .get(at..)?
                .iter()
                .position(|byte| b"#'\"".contains(byte))?;
        let is_long = bytes[start] != b'#' && bytes[start..].starts_with(&[bytes[start]; 3]);
        let quote = &bytes[start..start + if is_long { 3 } else { 1 }];
        at = start + quote.len();
        while at < bytes.len() && (is_long || bytes[at] != b'\n') {
            if quote != b"#" && bytes[at..].starts_with(quote) {
                at += quote.len();
                break;
            }
            at += 1 + usize::from(quote != b"#" && bytes[at] == b'\\');
        }
        Some(start..at.min(bytes.len()))
    })
}

/// The rest, each stretch with its start.
pub fn outside_prose(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut done = 0;
    let ends = prose(source).chain(std::iter::once(source.len()..source.len()));
    ends.map(move |next| {
        let start = std::mem::replace(&mut done, next.end);
        (start, &source[start..next.start])
    })
}

/// A name in an `import` or a `from` statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Imported<'a> {
    pub name: &'a str,
    /// It is looked for beside the program, as `a` is in `import a.b` and `from a import b`.
    pub is_top: bool,
}

pub fn imports(source: &str) -> Vec<Imported<'_>> {
    let mut found = Vec::new();
    let mut statement = None;
    let mut awaits_top = false;
    for token in of(source) {
        match (token.kind, statement) {
            (TokenKind::Newline | TokenKind::Semi, _) => statement = None,
            (TokenKind::From | TokenKind::Import, None) => {
                statement = Some(token.kind);
                awaits_top = true;
            }
            (TokenKind::Import, Some(_)) => awaits_top = false,
            (TokenKind::Comma, Some(TokenKind::Import)) => awaits_top = true,
            (TokenKind::Name, Some(_)) => found.push(Imported {
                name: token.text,
                is_top: std::mem::take(&mut awaits_top),
            }),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_in_a_string_starts_no_comment() {
        assert_eq!(
            without_comment("if cell == '#':  # wall"),
            "if cell == '#':  "
        );
        assert_eq!(Vec::from_iter(words("a['vy'] += 1 # b")), ["a", "vy", "1"]);
    }

    #[test]
    fn prose_is_found_in_code_that_is_half_typed() {
        let source = "a = '#\\'' # it's\nb = \"é\nc = '''x\n'y''' + '\\";
        let found = Vec::from_iter(prose(source).map(|bytes| &source[bytes]));
        assert_eq!(found, ["'#\\''", "# it's", "\"é", "'''x\n'y'''", "'\\"]);
    }

    #[test]
    fn a_syntax_error_hides_no_import() {
        let source =
            "x = [1,\ndef f(:\n    pass\nimport a.b, c\nfrom d import (e,\n  f)\n# import g\n";
        let found = imports(source);
        let tops = found
            .iter()
            .filter(|found| found.is_top)
            .map(|found| found.name);
        assert_eq!(Vec::from_iter(tops), ["a", "c", "d"]);
        assert_eq!(
            found.iter().map(|found| found.name).collect::<String>(),
            "abcdef"
        );
    }

    #[test]
    fn a_chain_too_deep_to_parse_is_cut_line_by_line() {
        let source = format!("x = (1\n{})", "+1+1+1+1+1+1+1+1+1+1\n".repeat(15_000));
        let ones = of(&source).into_iter().filter(|token| token.text == "1");
        assert_eq!(ones.count(), 150_001);
    }
}
