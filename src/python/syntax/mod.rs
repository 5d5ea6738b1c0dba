//! Parsing, with the line and the wording that CPython 3.11 gives for a syntax error.
//!
//! Ruff builds the tree and decides whether the grammar is obeyed. Its messages differ from those that
//! a pupil sees in their own editor, so `explain` reads a rejected program again to find CPython's.

mod error;
mod explain;
mod limits;
mod literals;
mod patterns;
mod placement;
mod scan;
mod scopes;
#[cfg(test)]
mod tests;

use ruff_python_ast::{ModModule, PythonVersion};
use ruff_python_parser::{
    Mode, ParseErrorType, ParseOptions, UnsupportedSyntaxError, UnsupportedSyntaxErrorKind,
    parse_unchecked,
};

use error::line_at;
pub use error::{SyntaxError, SyntaxKind};
pub use limits::{MOST_SOURCE_BYTES, check_source_size};
pub use patterns::captured;

/// The tree of `source`, which has plain `\n` newlines and no byte order mark.
pub fn parse(source: &str) -> Result<ModModule, SyntaxError> {
    limits::check_size(source)?;
    let scanned = scan::scan(source);
    limits::check_depth(&scanned.tokens)?;
    if let Some(fault) = &scanned.fault {
        return Err(explain::explain(&scanned).unwrap_or_else(|| fault.error.clone()));
    }
    let parsed = parse_unchecked(source, options());
    let line = |range: ruff_text_size::TextRange| line_at(source, range.start().to_usize());
    let mut errors = parsed.errors().iter();
    if let Some(deep) = errors.find(|found| found.error == ParseErrorType::RecursionLimitExceeded) {
        return Err(limits::too_deep(line(deep.location)));
    }
    let broken = parsed.errors().first().map(|found| found.location);
    let too_new = parsed
        .unsupported_syntax_errors()
        .iter()
        .find(|it| !is_a_newer_f_string(it));
    let rejected = broken.or(too_new.map(|found| found.range)).map(line);
    if let Some(error) = rejected.and_then(|_| explain::explain(&scanned)) {
        return Err(error);
    }
    let module = parsed.into_syntax().expect_module();
    scopes::check(&module, source)?;
    placement::check(&module, source)?;
    match rejected {
        Some(line) => Err(SyntaxError::new(line, "invalid syntax")),
        None => Ok(module),
    }
}

fn options() -> ParseOptions {
    ParseOptions::from(Mode::Module)
        .with_target_version(PythonVersion::PY311)
        .with_max_recursion_depth(limits::DEEPEST_NESTING)
}

/// One that reuses its own quote mark works on many pupils' computers, so it works here.
fn is_a_newer_f_string(error: &UnsupportedSyntaxError) -> bool {
    matches!(error.kind, UnsupportedSyntaxErrorKind::Pep701FString(_))
}

/// For a source that [`parse`] accepts.
pub fn line_that_needs_3_12(source: &str) -> Option<usize> {
    let parsed = parse_unchecked(source, options());
    let newer = parsed.unsupported_syntax_errors().first()?;
    Some(line_at(source, newer.range.start().to_usize()))
}
