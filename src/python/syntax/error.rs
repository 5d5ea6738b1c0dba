//! What is wrong with a program's text.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxKind {
    Syntax,
    Indentation,
    Tab,
    /// A no-break space, as copied from a web page. Python calls it a plain SyntaxError.
    NoBreakSpace,
    /// Past one of platlab's own limits, so not the program's fault.
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxKind,
    pub line: usize,
    pub message: String,
}

impl SyntaxError {
    pub(super) fn new(line: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError {
            kind: SyntaxKind::Syntax,
            line,
            message: message.into(),
        }
    }

    pub(super) fn of_kind(self, kind: SyntaxKind) -> SyntaxError {
        SyntaxError { kind, ..self }
    }
}

/// The line that holds a byte of `source`, counted from 1.
pub fn line_at(source: &str, offset: usize) -> usize {
    let before = source.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}
