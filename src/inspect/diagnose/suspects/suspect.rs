//! A suspect, and what the rules share.

use ruff_python_ast::{Expr, Stmt};
use rustc_hash::FxHashSet;

use crate::lab::Experiment;
use crate::outline::{Outline, last_name};

pub struct Suspect {
    pub slip: &'static str,
    /// Its place among the program's files. The main one is 0.
    pub file: usize,
    pub line: usize,
    /// It names no line.
    pub what: String,
    pub why: String,
    /// The variable, attribute or function that it is about.
    pub name: Option<String>,
    /// Working programs have these too, so it comes after the others.
    pub is_often_harmless: bool,
    pub experiment: Experiment,
}

impl Suspect {
    pub fn new(slip: &'static str, line: usize, what: impl Into<String>, why: String) -> Self {
        let why = format!("Line {line} {why}");
        Self {
            slip,
            file: 0,
            line,
            what: what.into(),
            why,
            name: None,
            is_often_harmless: false,
            experiment: Experiment::default(),
        }
    }

    pub fn about(self, name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            ..self
        }
    }

    pub fn often_harmless(self) -> Self {
        Self {
            is_often_harmless: true,
            ..self
        }
    }
}

/// How names are used, over all of a program's files.
#[derive(Default)]
pub struct Usage<'a> {
    pub variables_read: FxHashSet<&'a str>,
    pub attributes_read: FxHashSet<&'a str>,
    /// Texts and imported names, by which anything might be reached.
    pub quoted: FxHashSet<&'a str>,
}

impl<'a> Usage<'a> {
    pub fn of(outlines: &[Outline<'a>]) -> Self {
        let mut usage = Self::default();
        for statement in outlines.iter().flat_map(|outline| &outline.statements) {
            for read in statement.reads() {
                let names = if read.is_name_expr() {
                    &mut usage.variables_read
                } else {
                    &mut usage.attributes_read
                };
                names.extend(last_name(read));
            }
            let texts = statement
                .expressions
                .iter()
                .filter_map(|expr| expr.as_string_literal_expr());
            usage.quoted.extend(texts.map(|text| text.value.to_str()));
            if let Stmt::ImportFrom(import) = statement.stmt {
                usage
                    .quoted
                    .extend(import.names.iter().map(|alias| alias.name.as_str()));
            }
        }
        usage
    }

    pub fn is_mentioned(&self, name: &str) -> bool {
        [&self.variables_read, &self.attributes_read, &self.quoted]
            .iter()
            .any(|names| names.contains(name))
    }
}

pub struct Reading<'r, 'a> {
    pub outline: &'r Outline<'a>,
    pub file: usize,
    pub usage: &'r Usage<'a>,
    pub length_of: &'r dyn Fn(&str) -> Option<usize>,
    pub found: &'r mut Vec<Suspect>,
}

impl Reading<'_, '_> {
    pub fn report(&mut self, suspect: Suspect) {
        self.found.push(Suspect {
            file: self.file,
            ..suspect
        });
    }
}

/// What a statement calls, if it is only a call.
pub fn callee(stmt: &Stmt) -> Option<&Expr> {
    Some(&stmt.as_expr_stmt()?.value.as_call_expr()?.func)
}

/// Whether one name is likely to be a slip of the fingers for another. Twins such as `vx` and `vy`,
/// `player1` and `player2`, or `coin` and `coins` are not.
pub fn is_misspelling(typed: &str, meant: &str) -> bool {
    let folded = |name: &str| name.to_lowercase().replace('_', "");
    let stem = |name: &str| {
        folded(name).trim_end_matches('s').replace(
            |letter: char| "xyzwh".contains(letter) || letter.is_ascii_digit(),
            "",
        )
    };
    let sorted = |name: &str| {
        let mut letters: Vec<char> = folded(name).chars().collect();
        letters.sort_unstable();
        letters
    };
    let is_one_slip = strsim::osa_distance(&folded(typed), &folded(meant)) <= 1;
    typed != meant
        && is_one_slip
        && (sorted(typed) == sorted(meant) || meant.len() >= 4 && stem(typed) != stem(meant))
}
