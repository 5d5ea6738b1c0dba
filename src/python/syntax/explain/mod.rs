//! Reads a rejected program again, to find where CPython 3.11 gives up and what it says.
//!
//! This builds no tree and never accepts or rejects a program. CPython backtracks, and chooses its
//! message by what else would have fitted, so this does too.

mod atoms;
mod calls;
mod expressions;
mod reader;
mod shape;
mod statements;

use super::error::{SyntaxError, SyntaxKind};
use super::scan::{LexemeKind, Precedence, Scanned};
use reader::{GrammarReader, GrammarStop};

/// CPython's error, unless the grammar is obeyed or the reading takes too long.
pub fn explain(scanned: &Scanned) -> Option<SyntaxError> {
    let mut plain = GrammarReader::new(&scanned.tokens, false);
    let mut hinting = GrammarReader::new(&scanned.tokens, true);
    let outcome = match plain.program() {
        Err(GrammarStop::NoMatch) => hinting.program(),
        outcome => outcome,
    };
    let last_read = scanned.tokens[plain.furthest.max(hinting.furthest)];
    let stuck = scanned.tokens[plain.furthest];
    let layout = |message| SyntaxError::new(stuck.line, message).of_kind(SyntaxKind::Indentation);
    let error = match (outcome, stuck.kind) {
        (Ok(()) | Err(GrammarStop::GaveUp), _) => return None,
        _ if last_read.kind == LexemeKind::End && scanned.fault.is_some() => return None,
        (Err(GrammarStop::Explained(error)), _) => error,
        (_, LexemeKind::Indent) => return Some(layout("unexpected indent")),
        (_, LexemeKind::Dedent) => return Some(layout("unexpected unindent")),
        _ => SyntaxError::new(stuck.line, "invalid syntax"),
    };
    let graver = scanned
        .fault
        .as_ref()
        .filter(|fault| match fault.precedence {
            Precedence::Always => true,
            Precedence::IfOpenedEarlier => fault.error.line < last_read.line,
            Precedence::Never => false,
        });
    Some(graver.map_or(error, |fault| fault.error.clone()))
}
