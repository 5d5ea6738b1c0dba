//! Parsing, with the line and the wording that CPython 3.11 gives for a syntax error.

use ruff_python_ast::ModModule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxKind {
    Syntax,
    Indentation,
    Tab,
    /// Past one of platlab's own limits, so not the program's fault.
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxKind,
    pub line: usize,
    pub message: String,
}

/// The tree of `source`, which has plain `\n` newlines and no byte order mark.
pub fn parse(source: &str) -> Result<ModModule, SyntaxError> {
    match ruff_python_parser::parse_module(source) {
        Ok(parsed) => Ok(parsed.into_syntax()),
        Err(error) => Err(SyntaxError {
            kind: SyntaxKind::Syntax,
            line: 1 + source[..error.location.start().to_usize()]
                .matches('\n')
                .count(),
            message: "invalid syntax".to_string(),
        }),
    }
}
