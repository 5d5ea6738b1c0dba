//! Splits a program into CPython 3.11's tokens, as far as the first fault in its spelling or layout.

use ruff_python_parser::parse_expression;

use super::error::{SyntaxError, SyntaxKind};
use super::literals::number_length;
use crate::format::is_printable;

const KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield",
];
const LONG_SYMBOLS: [&str; 25] = [
    "**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==", "!=", "<>", "->",
    ":=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "@=",
];
const TEXT_PREFIXES: [&str; 8] = ["r", "u", "b", "f", "br", "rb", "fr", "rf"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LexemeKind {
    Name,
    Keyword,
    Number,
    Text,
    Symbol,
    Newline,
    Indent,
    Dedent,
    /// The end of the file, or the place of the fault.
    End,
}

#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    pub kind: LexemeKind,
    pub text: &'a str,
    pub line: usize,
    /// Whether a bracket is open after this token.
    pub bracketed: bool,
}

/// When a fault is reported in place of an earlier mistake in the grammar.
#[derive(Clone, Copy, PartialEq)]
pub enum Precedence {
    Always,
    /// If that mistake is on a later line than the bracket that was never closed.
    IfOpenedEarlier,
    Never,
}

pub struct ScanFault {
    pub error: SyntaxError,
    pub precedence: Precedence,
}

pub struct Scanned<'a> {
    /// The last is always `Kind::End`.
    pub tokens: Vec<Lexeme<'a>>,
    pub fault: Option<ScanFault>,
}

pub fn scan(source: &str) -> Scanned<'_> {
    let mut scanner = Scanner {
        rest: source,
        line: 1,
        tokens: Vec::new(),
        brackets: Vec::new(),
        indents: Vec::new(),
    };
    let fault = scanner.lines().err();
    scanner.push(LexemeKind::End, 0);
    Scanned {
        tokens: scanner.tokens,
        fault,
    }
}

/// Measured with a tab as 8 columns and as 1. The two must order the lines alike.
#[derive(Clone, Copy, Default)]
struct Indent {
    columns: usize,
    characters: usize,
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    tokens: Vec<Lexeme<'a>>,
    brackets: Vec<(char, usize)>,
    indents: Vec<Indent>,
}

impl Scanner<'_> {
    fn skip(&mut self, length: usize) {
        self.line += self.rest[..length].matches('\n').count();
        self.rest = &self.rest[length..];
    }

    fn push(&mut self, kind: LexemeKind, length: usize) {
        self.tokens.push(Lexeme {
            kind,
            text: &self.rest[..length],
            line: self.line,
            bracketed: !self.brackets.is_empty(),
        });
        self.skip(length);
    }

    fn fault(&self, message: impl Into<String>) -> ScanFault {
        ScanFault {
            error: SyntaxError::new(self.line, message),
            precedence: Precedence::Always,
        }
    }

    fn layout_fault(&self, kind: SyntaxKind, message: &str) -> ScanFault {
        ScanFault {
            error: SyntaxError::new(self.line, message).of_kind(kind),
            precedence: Precedence::Never,
        }
    }

    fn lines(&mut self) -> Result<(), ScanFault> {
        let last_line = self.rest.lines().count().max(1);
        while !self.rest.is_empty() {
            let code = self.rest.trim_start_matches([' ', '\t', '\x0c']);
            if code.is_empty() || code.starts_with(['#', '\n']) {
                self.skip(self.rest.find('\n').map_or(self.rest.len(), |end| end + 1));
            } else {
                self.indentation(self.rest.len() - code.len())?;
                self.logical_line()?;
            }
        }
        self.line = last_line;
        while self.indents.pop().is_some() {
            self.push(LexemeKind::Dedent, 0);
        }
        Ok(())
    }

    fn indentation(&mut self, length: usize) -> Result<(), ScanFault> {
        let mut indent = Indent::default();
        for blank in self.rest[..length].bytes() {
            indent.characters += 1;
            match blank {
                b' ' => indent.columns += 1,
                b'\t' => indent.columns = (indent.columns / 8 + 1) * 8,
                _ => indent = Indent::default(),
            }
        }
        self.skip(length);
        if self.rest.starts_with('\\') {
            self.continuation()?;
        }
        let kept = self
            .indents
            .partition_point(|open| open.columns <= indent.columns);
        let enclosing = self.indents[..kept].last().copied().unwrap_or_default();
        let order = indent.columns.cmp(&enclosing.columns);
        if order.is_gt() && kept < self.indents.len() {
            let message = "unindent does not match any outer indentation level";
            return Err(self.layout_fault(SyntaxKind::Indentation, message));
        }
        if order != indent.characters.cmp(&enclosing.characters) {
            let message = "inconsistent use of tabs and spaces in indentation";
            return Err(self.layout_fault(SyntaxKind::Tab, message));
        }
        while self.indents.len() > kept {
            self.indents.pop();
            self.push(LexemeKind::Dedent, 0);
        }
        if order.is_gt() {
            self.indents.push(indent);
            self.push(LexemeKind::Indent, 0);
        }
        Ok(())
    }

    fn logical_line(&mut self) -> Result<(), ScanFault> {
        while let Some(first) = self.rest.chars().next() {
            let starts_fraction = || self.rest[1..].starts_with(|c: char| c.is_ascii_digit());
            match first {
                '\n' if self.brackets.is_empty() => break,
                ' ' | '\t' | '\x0c' | '\n' => self.skip(1),
                '#' => self.skip(self.rest.find('\n').unwrap_or(self.rest.len())),
                '\\' => self.continuation()?,
                '\'' | '"' => self.text(0)?,
                '0'..='9' => self.number()?,
                '.' if starts_fraction() => self.number()?,
                _ if is_word_character(first) => self.word()?,
                _ => self.symbol(first)?,
            }
        }
        if let Some(&(bracket, line)) = self.brackets.last() {
            return Err(ScanFault {
                error: SyntaxError::new(line, format!("'{bracket}' was never closed")),
                precedence: Precedence::IfOpenedEarlier,
            });
        }
        self.push(LexemeKind::Newline, self.rest.len().min(1));
        Ok(())
    }

    fn continuation(&mut self) -> Result<(), ScanFault> {
        let message = match self.rest {
            "\\" | "\\\n" => "unexpected EOF while parsing",
            rest if rest.starts_with("\\\n") => {
                self.skip(2);
                return Ok(());
            }
            _ => "unexpected character after line continuation character",
        };
        Err(self.layout_fault(SyntaxKind::Syntax, message))
    }

    fn number(&mut self) -> Result<(), ScanFault> {
        let length = number_length(self.rest).map_err(|message| self.fault(message))?;
        self.push(LexemeKind::Number, length);
        Ok(())
    }

    fn word(&mut self) -> Result<(), ScanFault> {
        let end = self.rest.find(|c| !is_word_character(c));
        let (word, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let is_prefix = || {
            TEXT_PREFIXES
                .iter()
                .any(|known| word.eq_ignore_ascii_case(known))
        };
        if after.starts_with(['\'', '"']) && is_prefix() {
            return self.text(word.len());
        }
        // The parser has Unicode's table of the characters that a name may hold.
        let is_foreign = |&(index, c): &(usize, char)| {
            let lead = if index == 0 { "" } else { "_" };
            !c.is_ascii() && (!is_printable(c) || parse_expression(&format!("{lead}{c}")).is_err())
        };
        if let Some((_, character)) = word.char_indices().find(is_foreign) {
            return Err(self.invalid_character(character));
        }
        let is_keyword = KEYWORDS.contains(&word);
        self.push(
            if is_keyword {
                LexemeKind::Keyword
            } else {
                LexemeKind::Name
            },
            word.len(),
        );
        Ok(())
    }

    fn invalid_character(&self, character: char) -> ScanFault {
        let code = character as u32;
        let mut fault = self.fault(match character {
            '\0' => "source code cannot contain null bytes".to_string(),
            _ if is_printable(character) => {
                format!("invalid character '{character}' (U+{code:04X})")
            }
            _ => format!("invalid non-printable character U+{code:04X}"),
        });
        if character == '\u{a0}' {
            fault.error.kind = SyntaxKind::NoBreakSpace;
        }
        fault
    }

    fn text(&mut self, prefix: usize) -> Result<(), ScanFault> {
        let bytes = self.rest.as_bytes();
        let is_triple = bytes[prefix..].starts_with(&[bytes[prefix]; 3]);
        let quotes = &bytes[prefix..prefix + if is_triple { 3 } else { 1 }];
        let mut end = prefix + quotes.len();
        while end < bytes.len() && (is_triple || bytes[end] != b'\n') {
            if bytes[end..].starts_with(quotes) {
                self.push(LexemeKind::Text, end + quotes.len());
                return Ok(());
            }
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        let detected = self.line + self.rest[..end.min(bytes.len())].lines().count() - 1;
        let kind = if is_triple { "triple-quoted " } else { "" };
        Err(self.fault(format!(
            "unterminated {kind}string literal (detected at line {detected})"
        )))
    }

    fn symbol(&mut self, first: char) -> Result<(), ScanFault> {
        match first {
            '(' | '[' | '{' => self.brackets.push((first, self.line)),
            ')' | ']' | '}' => self.close(first)?,
            _ if !is_printable(first) => return Err(self.invalid_character(first)),
            _ => {}
        }
        let long = LONG_SYMBOLS
            .iter()
            .find(|long| self.rest.starts_with(**long));
        self.push(LexemeKind::Symbol, long.map_or(1, |long| long.len()));
        Ok(())
    }

    fn close(&mut self, closing: char) -> Result<(), ScanFault> {
        let Some((opening, line)) = self.brackets.pop() else {
            return Err(self.fault(format!("unmatched '{closing}'")));
        };
        if matches!((opening, closing), ('(', ')') | ('[', ']') | ('{', '}')) {
            return Ok(());
        }
        let mut message = format!(
            "closing parenthesis '{closing}' does not match opening parenthesis '{opening}'"
        );
        if line != self.line {
            message += &format!(" on line {line}");
        }
        Err(self.fault(message))
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii()
}
